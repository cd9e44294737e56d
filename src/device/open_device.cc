#include "device/open_device.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/settings.h"
#include "base/text.h"
#include "device/adb/adb_device.h"
#include "device/adb/pool.h"
#include "device/apk.h"
#include "device/hosted.h"

namespace screenproof::device {
namespace {

using base::Error;

Apk ReadApp(const std::string& app) {
  if (app.empty())
    throw Error(
        "No app is named. Pass APP to screenproof_discover_tests, or set "
        "SCREENPROOF_APP to the path of an APK.");
  if (base::Contains(app, "://"))
    throw Error(
        "This version tests Android apps only, not URLs. Give the path of an "
        "APK or the name of a package.");
  const std::string extension =
      base::Fold(base::Path(app).extension().string());
  const bool is_package = IsPackageName(app) && extension != ".apk" &&
                          extension != ".aab" && !std::filesystem::exists(app);
  return is_package ? Apk{"", app} : ReadApk(app);
}

}  // namespace

std::unique_ptr<Device> OpenDevice(const Target& target) {
  const Apk apk = ReadApp(target.app);
  const auto open = [&](AdbClient adb, std::shared_ptr<void> hold) {
    adb.Record(target.transcript);
    return std::make_unique<AdbDevice>(
        std::move(adb), apk, std::move(hold),
        AdbDevice::Options{
            base::EnvironmentFlag("SCREENPROOF_PLAIN_ADB", false),
            target.keeps_data});
  };
  const std::string android_serial = base::Environment("ANDROID_SERIAL");
  if (base::Contains(target.device, "://"))
    throw Error(
        "This version has no WebDriver device. Set SCREENPROOF_DEVICE to "
        "hosted, attached or a serial.");

  if (target.device == "hosted" ||
      (target.device.empty() && android_serial.empty() && !apk.bytes.empty())) {
    if (apk.bytes.empty())
      throw Error(fmt::format(
          "Hosted Android needs an APK, and {} is a package name. Give the "
          "APK's path, or set SCREENPROOF_DEVICE=attached.",
          apk.package));
    HostedLease lease = LeaseHostedDevice(target.loopback_only);
    return open(AdbClient(lease.server, "hosted"), std::move(lease.hold));
  }
  if (target.loopback_only)
    throw Error(
        "Only hosted Android can limit the app to loopback. Set "
        "SCREENPROOF_LOOPBACK_ONLY=0 and cut the device's network yourself.");
  const bool any = target.device.empty() || target.device == "attached";
  AttachedLease lease = LeaseAttachedDevice(
      any && !android_serial.empty() ? android_serial : target.device);
  return open(std::move(lease.adb), std::move(lease.hold));
}

}  // namespace screenproof::device
