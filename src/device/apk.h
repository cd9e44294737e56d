#ifndef SCREENPROOF_DEVICE_APK_H_
#define SCREENPROOF_DEVICE_APK_H_

#include <string>
#include <string_view>

#include "base/files.h"

namespace screenproof::device {

struct Apk {
  std::string bytes;
  std::string package;
};

// Reads an APK of at most 1 GiB. Throws Error if it is missing or is no APK.
Apk ReadApk(const base::Path& path);

// The package named in a binary AndroidManifest.xml, or an empty string.
std::string PackageInManifest(std::string_view manifest);

bool IsPackageName(std::string_view text);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_APK_H_
