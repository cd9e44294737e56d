// Finds an app's crashes and hangs in the device's log, which is never cleared.

#ifndef SCREENPROOF_DEVICE_ADB_INCIDENTS_H_
#define SCREENPROOF_DEVICE_ADB_INCIDENTS_H_

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "device/adb/shell.h"
#include "device/device.h"

namespace screenproof::device {

// The first crash or ANR of a package in logcat's threadtime format.
std::optional<ui::Incident> ParseIncident(std::string_view log,
                                          std::string_view package);

class IncidentLog {
 public:
  IncidentLog(const Shell& shell, std::string package)
      : shell_(shell), package_(std::move(package)) {}

  // What has happened so far no longer counts.
  void Forget();
  // The command that prints the log, to send along with others.
  const std::string& Query();
  // The first incident in that command's answer. It is reported once.
  std::optional<ui::Incident> Take(std::string_view answer);

 private:
  const Shell& shell_;
  std::string package_;
  std::string query_;
  // What the log held at Forget, whose clock has only whole seconds.
  std::set<std::string, std::less<>> old_lines_;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_INCIDENTS_H_
