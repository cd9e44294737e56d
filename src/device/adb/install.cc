#include "device/adb/install.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/settings.h"
#include "base/text.h"
#include "device/adb/scan.h"

namespace screenproof::device {
namespace {

// A receipt holds the install's paths, which are new for each install, and the
// APK's hash.
std::string ReceiptOf(const std::string& package) {
  return "/data/local/tmp/screenproof-" + package;
}

struct Installation {
  Installation(const AdbClient& adb, const std::string& package) {
    const std::vector<std::string> said =
        adb.AskAll({"pm path " + package, "cat " + ReceiptOf(package)});
    exists = said[0].starts_with("package:");
    is_ours = exists && said[1].starts_with(said[0] + "\n");
    if (is_ours) hash = said[1].substr(said[0].size() + 1);
  }

  bool exists = false;
  bool is_ours = false;
  std::string hash;
};

// All parts go into one session, since none runs without the others.
std::string InstallParts(const AdbClient& adb, const Apk& apk,
                         const std::string& flags) {
  std::vector<std::string_view> parts = {apk.bytes};
  parts.insert(parts.end(), apk.splits.begin(), apk.splits.end());
  size_t total = 0;
  for (const std::string_view part : parts) total += part.size();
  std::string answer =
      adb.Ask(fmt::format("cmd package install-create {} -S {}", flags, total));
  if (!answer.starts_with("Success")) return answer;
  const std::string session(Before(After(answer, "["), "]"));
  for (size_t i = 0; i < parts.size(); ++i) {
    answer =
        adb.Exec(fmt::format("cmd package install-write -S {} {} part{}.apk -",
                             parts[i].size(), base::ShellQuote(session), i),
                 parts[i]);
    if (answer.starts_with("Success")) continue;
    adb.Run("cmd package install-abandon " + base::ShellQuote(session));
    return answer;
  }
  return adb.Ask("cmd package install-commit " + base::ShellQuote(session));
}

const char* FixForInstall(const std::string& answer) {
  for (const auto& [cause, fix] :
       {std::pair{"UPDATE_INCOMPATIBLE",
                  "The installed app has another signing key; uninstall it, "
                  "which erases its data."},
        {"MISSING_SPLIT",
         "The app is split; name a folder that holds all of its APKs."},
        {"NO_MATCHING_ABIS",
         "The APK has no native libraries for this device's processor; build "
         "them, or use another device."},
        {"USER_RESTRICTED",
         "Allow installs over USB in the device's developer options."},
        {"INSUFFICIENT_STORAGE", "Free some space on the device."}}) {
    if (base::Contains(answer, cause)) return fix;
  }
  return "Build a complete APK for this device's Android version.";
}

}  // namespace

void RequireLeaveToReset(const AdbClient& adb, const std::string& package) {
  const Installation installed(adb, package);
  if (installed.exists && !installed.is_ours &&
      !base::SettingFlag("SCREENPROOF_ALLOW_RESET", false)) {
    throw base::Error(fmt::format(
        "{} is already on this phone, and a test would erase its data. "
        "Uninstall it, or set SCREENPROOF_ALLOW_RESET=1 if the data may go.",
        package));
  }
}

void Install(const AdbClient& adb, const Apk& apk, int api_level) {
  const Installation installed(adb, apk.package);
  if (!installed.exists && apk.bytes.empty()) {
    throw base::Error(
        fmt::format("The package {} is not installed on the device. Install "
                    "it, or give the path of its APK.",
                    apk.package));
  }
  std::string hash = base::Sha256(apk.bytes);
  for (const std::string& split : apk.splits) hash += base::Sha256(split);
  if (apk.bytes.empty() || installed.hash == hash) return;

  // From Android 14 on, an app with a low target SDK is refused without this.
  const std::string flags =
      api_level >= 34 ? "-r -t -d --bypass-low-target-sdk-block" : "-r -t -d";
  const std::string answer =
      apk.splits.empty() ? adb.Exec(fmt::format("cmd package install {} -S {}",
                                                flags, apk.bytes.size()),
                                    apk.bytes)
                         : InstallParts(adb, apk, flags);
  if (!base::Contains(answer, "Success"))
    throw base::Error(fmt::format("The device did not install the APK: {}. {}",
                                  base::Quote(base::Trim(answer), 300),
                                  FixForInstall(answer)));
  adb.Push(adb.Ask("pm path " + apk.package) + "\n" + hash,
           ReceiptOf(apk.package));
}

}  // namespace screenproof::device
