#include "device/open_device.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/settings.h"
#include "base/text.h"
#include "device/adb/adb_device.h"
#include "device/apk.h"
#include "device/hosted.h"

namespace screenproof::device {
namespace {

using base::Error;

constexpr std::chrono::minutes kLongestQueue(20);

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
                          extension != ".aab" &&
                          !std::filesystem::is_regular_file(app);
  return is_package ? Apk{"", app} : ReadApk(app);
}

// An empty serial takes the only device that is ready.
std::string ChooseSerial(const std::vector<ListedDevice>& devices,
                         const std::string& serial) {
  std::vector<std::string> ready;
  for (const ListedDevice& device : devices) {
    if (device.state == "device") ready.push_back(device.serial);
  }
  if (std::ranges::find(ready, serial) != ready.end()) return serial;
  if (serial.empty() && ready.size() == 1) return ready.front();
  if (serial.empty() && ready.size() > 1) {
    throw Error(
        fmt::format("Cannot choose a device: {} are attached ({}). Set "
                    "SCREENPROOF_DEVICE to one of them.",
                    ready.size(), base::Join(ready, ", ")));
  }
  const auto unready =
      std::ranges::find_if(devices, [&](const ListedDevice& device) {
        return serial.empty() || device.serial == serial;
      });
  if (unready != devices.end()) {
    throw Error(
        fmt::format("The device {} is {}. {}", unready->serial, unready->state,
                    unready->state == "unauthorized"
                        ? "Unlock it and accept the USB debugging prompt."
                        : "Reconnect it, and check it with `adb devices`."));
  }
  if (serial.empty())
    throw Error(
        "No device is attached. Connect a phone or start an emulator, or set "
        "SCREENPROOF_DEVICE=hosted.");
  throw Error(fmt::format(
      "There is no device {} (attached: {}). Set SCREENPROOF_DEVICE to hosted, "
      "attached or a serial from `adb devices`.",
      base::Quote(serial), ready.empty() ? "none" : base::Join(ready, ", ")));
}

}  // namespace

std::unique_ptr<Device> OpenDevice(const Target& target) {
  const Apk apk = ReadApp(target.app);
  const bool plain = base::EnvironmentFlag("SCREENPROOF_PLAIN_ADB", false);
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
    return std::make_unique<AdbDevice>(AdbClient(lease.server, "hosted"),
                                       "hosted", apk, std::move(lease.hold),
                                       plain);
  }
  if (target.loopback_only)
    throw Error(
        "Only hosted Android can limit the app to loopback. Set "
        "SCREENPROOF_LOOPBACK_ONLY=0 and cut the device's network yourself.");
  const std::string server = AdbClient::ServerFromEnvironment();
  const std::string serial = ChooseSerial(
      AdbClient(server).Devices(),
      target.device.empty() || target.device == "attached" ? android_serial
                                                           : target.device);
  // A file lock holds across ctest runs, and a kill releases it.
  std::optional<base::Descriptor> lock =
      base::Lock(base::PrivateFolder() / (base::FileNameFor(serial) + ".lock"),
                 base::Deadline(kLongestQueue));
  if (!lock)
    throw Error(
        fmt::format("Other tests have held {} for {} minutes. Run fewer at "
                    "once, or add a device.",
                    serial, kLongestQueue.count()));
  return std::make_unique<AdbDevice>(
      AdbClient(server, serial), serial, apk,
      std::make_shared<base::Descriptor>(std::move(*lock)), plain);
}

}  // namespace screenproof::device
