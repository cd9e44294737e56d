// The calls between native code and screenproof.hosted.runtime.NativeCode.

#ifndef SCREENPROOF_HOSTED_NATIVE_LOADER_JAVA_H_
#define SCREENPROOF_HOSTED_NATIVE_LOADER_JAVA_H_

#include <jni.h>

#include <optional>
#include <string>

#include "loader/guarded.h"

namespace screenproof::hosted {

// Calls the static method of NativeCode that takes a name and an object, either
// of which may be null, and returns bytes or null. Any thread may.
std::optional<std::string> AskJava(const char* method, const char* name,
                                   jobject object = nullptr);

// Whether the network setting lets the app reach a host.
inline bool MayReach(const char* host) {
  return AskJava("reach", host).has_value();
}

// For a thread that native code has started, and that has not come to its own
// end.
void ReportEndOfThread(const Ending& ending);

}  // namespace screenproof::hosted

#endif  // SCREENPROOF_HOSTED_NATIVE_LOADER_JAVA_H_
