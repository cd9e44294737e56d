#include "device/adb/installed_app.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "device/adb/output.h"

namespace screenproof::device {
namespace {

using base::ShellQuote;

constexpr const char* kLauncherIntent =
    "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER";

}  // namespace

InstalledApp InstalledApp::Find(const Shell& shell, const std::string& package,
                                int api_level) {
  std::vector<std::string> launchers = ParseComponents(shell.Ask(fmt::format(
      "cmd package query-activities --brief {} {}", kLauncherIntent, package)));
  if (launchers.empty())
    throw base::Error(
        fmt::format("{} has no launcher activity. Use the APK of the app "
                    "itself, not of its tests or of a library.",
                    package));
  // Debug tools add launchers of their own, outside the app's package.
  std::stable_partition(
      launchers.begin(), launchers.end(), [](const std::string& name) {
        return !base::Contains(base::Fold(name), "leakcanary");
      });
  std::stable_partition(
      launchers.begin(), launchers.end(),
      [](const std::string& name) { return base::Contains(name, "/."); });
  return {
      package,
      fmt::format("{} -n {}", kLauncherIntent, ShellQuote(launchers.front())),
      api_level};
}

void InstalledApp::Start(const Shell& shell, const Launch& launch) const {
  std::string command = "am start -W";
  for (const auto& [key, value] : launch.extras)
    command += fmt::format(" --es {} {}", ShellQuote(key), ShellQuote(value));
  // The flags are a launcher's: NEW_TASK and RESET_TASK_IF_NEEDED.
  command += launch.link.empty()
                 ? " -f 0x10200000 " + intent
                 : fmt::format(" -a android.intent.action.VIEW -d {} {}",
                               ShellQuote(launch.link), package);
  const ShellResult result = shell.Run(command + " 2>&1");
  if (const std::string error = ParseStartError(result.out); !error.empty()) {
    throw base::Error(fmt::format(
        "The app did not start: {}. Check its manifest{}.",
        base::Quote(error, 300),
        launch.link.empty() ? ""
                            : " for an intent filter that takes the link"));
  }
  if (result.status != 0)
    throw base::Error(
        fmt::format("The app did not start: {}. Check the device.",
                    base::Quote(result.out, 300)));
}

}  // namespace screenproof::device
