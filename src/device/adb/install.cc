#include "device/adb/install.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/settings.h"
#include "base/text.h"

namespace screenproof::device {

void PrepareApp(const AdbClient& adb, const Apk& apk, bool is_physical) {
  // The receipt holds the install's path, which is new for each install, and
  // the APK's hash.
  const std::string receipt_path = "/data/local/tmp/screenproof-" + apk.package;
  const std::string where_command = "pm path " + apk.package;
  const std::string where = adb.Shell(where_command).out;
  const std::string receipt = adb.Shell("cat " + receipt_path).out;
  const bool installed = where.starts_with("package:");
  if (!installed && apk.bytes.empty()) {
    throw base::Error(
        fmt::format("The package {} is not installed on the device. Install "
                    "it, or give the path of its APK.",
                    apk.package));
  }
  if (installed && is_physical && !receipt.starts_with(where) &&
      !base::EnvironmentFlag("SCREENPROOF_ALLOW_RESET", false)) {
    throw base::Error(fmt::format(
        "{} is already on this phone, and a test would erase its data. "
        "Uninstall it, or set SCREENPROOF_ALLOW_RESET=1 if the data may go.",
        apk.package));
  }
  const std::string hash = base::Sha256(apk.bytes);
  if (apk.bytes.empty() || (installed && receipt == where + hash)) return;

  const std::string answer = adb.Feed(
      fmt::format("cmd package install -r -t -d -S {}", apk.bytes.size()),
      apk.bytes);
  if (!base::Contains(answer, "Success")) {
    const bool other_key = base::Contains(answer, "UPDATE_INCOMPATIBLE");
    throw base::Error(fmt::format(
        "The device did not install the APK: {}. {}",
        base::Quote(base::Trim(answer), 300),
        other_key ? "The installed app has another signing key; uninstall it, "
                    "which erases its data."
                  : "Build a complete APK for this device's Android version."));
  }
  adb.Push(adb.Shell(where_command).out + hash, receipt_path);
}

}  // namespace screenproof::device
