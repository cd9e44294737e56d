#ifndef SCREENPROOF_DEVICE_APK_H_
#define SCREENPROOF_DEVICE_APK_H_

#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"

namespace screenproof::device {

struct Apk {
  std::string bytes;
  std::string package;
  // Empty for an app that is already installed.
  base::Path path = {};
};

// Reads an APK of at most 1 GiB. Throws Error if it is missing or is no APK.
Apk ReadApk(const base::Path& path);

// The first bytes of a file in an APK: none if it lacks the file, and nothing
// if it is no zip archive.
std::optional<std::string> ReadEntry(const base::Path& apk,
                                     const std::string& name, size_t limit);

// A string of a ResStringPool chunk, or an empty one.
std::string PoolString(std::string_view pool, size_t index, size_t most_bytes);

// The package named in a binary AndroidManifest.xml, or an empty string.
std::string PackageInManifest(std::string_view manifest);

bool IsPackageName(std::string_view text);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_APK_H_
