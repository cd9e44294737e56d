// A copy of a debuggable app's private files, taken through run-as and kept in
// this process's memory.

#ifndef SCREENPROOF_DEVICE_ADB_SNAPSHOT_H_
#define SCREENPROOF_DEVICE_ADB_SNAPSHOT_H_

#include <optional>
#include <string>
#include <utility>

#include "device/adb/client.h"

namespace screenproof::device {

class Snapshot {
 public:
  Snapshot(const AdbClient& adb, std::string package)
      : adb_(adb), package_(std::move(package)) {}

  // False for a release build.
  bool IsPossible();
  // Both need the app stopped, and are false if they did not work.
  bool Save();
  bool Restore();
  // For after `pm clear`, which also takes the keys and the permissions that
  // the files may need.
  void Drop() { archive_.reset(); }

 private:
  // The app's own top-level names, each quoted and after a space.
  std::optional<std::string> ListData() const;

  const AdbClient& adb_;
  std::string package_;
  std::optional<bool> possible_;
  // A tar archive, or empty for an app that had no files.
  std::optional<std::string> archive_;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_SNAPSHOT_H_
