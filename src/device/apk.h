#ifndef SCREENPROOF_DEVICE_APK_H_
#define SCREENPROOF_DEVICE_APK_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace screenproof::device {

struct Apk {
  std::string bytes;
  std::string package;
  // Empty for an app that is already installed.
  base::Path path = {};
  // The other parts of a split app.
  std::vector<std::string> splits = {};
};

// Reads an APK, or a folder with the parts of a split app, of at most 1 GiB.
// Throws Error if it is missing or is no app.
Apk ReadApk(const base::Path& path);

// The package of an APK, or an empty string for any other file.
std::string PackageOf(const base::Path& apk);

// Its versionName, or an empty string.
std::string VersionOf(const base::Path& apk);

// The first bytes of a file in an APK: none if it lacks the file, and nothing
// if it is no zip archive.
std::optional<std::string> ReadEntry(const base::Path& apk,
                                     const std::string& name, size_t limit);

// A string of a ResStringPool chunk, or an empty one.
std::string PoolString(std::string_view pool, size_t index, size_t most_bytes);

// The package named in a binary AndroidManifest.xml, or an empty string.
std::string PackageInManifest(std::string_view manifest);

constexpr std::string_view kInternetPermission = "android.permission.INTERNET";

// Whether an APK's manifest names that permission.
bool AsksForInternet(const base::Path& apk);

bool IsPackageName(std::string_view text);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_APK_H_
