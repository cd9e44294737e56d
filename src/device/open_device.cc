#include "device/open_device.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/http.h"
#include "base/settings.h"
#include "base/text.h"
#include "device/adb/adb_device.h"
#include "device/adb/pool.h"
#include "device/apk.h"
#include "device/hosted.h"
#include "device/webdriver/appium.h"
#include "device/webdriver/browser.h"

namespace screenproof::device {
namespace {

using base::Error;

constexpr const char* kNotLoopback =
    "Only hosted Android and a local browser can limit the app to loopback. "
    "Set SCREENPROOF_LOOPBACK_ONLY=0 and cut the device's network yourself.";

bool IsUrl(const std::string& text, const char* what) {
  const bool is_url = base::Contains(text, "://");
  if (is_url && !text.starts_with("http://") && !text.starts_with("https://"))
    throw Error(fmt::format(
        "{} is {}. Give a URL that begins with http:// or https://.", what,
        base::Quote(base::PublicUrl(text))));
  return is_url;
}

// A key that is not where a URL has it would be quoted as a host or a serial.
void RequirePlacedKey(const std::string& device) {
  const size_t at = device.rfind('@');
  const size_t scheme = device.find("://");
  if (at != std::string::npos &&
      (scheme > at || device.find_first_of("/?#", scheme + 3) < at))
    throw Error(
        "SCREENPROOF_DEVICE has an @ and is not of the form "
        "https://USER:KEY@HOST/PATH. "
        "Begin it with https://, and in the key write / as %2F, ? as %3F and # "
        "as %23.");
}

bool IsOrHoldsApk(const base::Path& path) {
  std::error_code error;
  for (const auto& file : std::filesystem::directory_iterator(path, error)) {
    if (base::Fold(file.path().extension().string()) == ".apk") return true;
  }
  return std::filesystem::is_regular_file(path, error);
}

Apk ReadApp(const std::string& app) {
  if (app.empty())
    throw Error(
        "No app is named. Pass APP to screenproof_discover_tests, or set "
        "SCREENPROOF_APP, or \"app\" in screenproof.json, to the path of an "
        "APK.");
  const std::string extension =
      base::Fold(base::Path(app).extension().string());
  const bool is_package = IsPackageName(app) && extension != ".apk" &&
                          extension != ".aab" && !IsOrHoldsApk(app);
  return is_package ? Apk{"", app} : ReadApk(app);
}

}  // namespace

bool IsHosted(const Target& target) {
  return target.device == "hosted" ||
         (target.device.empty() &&
          base::Environment("ANDROID_SERIAL").empty() &&
          IsOrHoldsApk(target.app));
}

void ValidateApp(const std::string& app) {
  if (!IsUrl(app, "The app")) ReadApp(app);
}

std::unique_ptr<Device> OpenDevice(const Target& target) {
  RequirePlacedKey(target.device);
  const bool is_remote = IsUrl(target.device, "SCREENPROOF_DEVICE");
  if (is_remote && target.loopback_only) throw Error(kNotLoopback);
  if (IsUrl(target.app, "The app")) {
    if (!is_remote && !target.device.empty())
      throw Error(
          fmt::format("A web app needs a browser, and the device is {}. Leave "
                      "SCREENPROOF_DEVICE out for a "
                      "local Chromium, or give the URL of a WebDriver server.",
                      base::Quote(target.device)));
    return OpenBrowser(target.app, target.device, target.loopback_only);
  }
  const Apk apk = ReadApp(target.app);
  if (is_remote) return OpenAppium(apk, target.device, target.keeps_data);
  const auto open = [&](AdbClient adb, std::shared_ptr<void> hold) {
    adb.Record(target.transcript);
    return std::make_unique<AdbDevice>(
        std::move(adb), apk, std::move(hold),
        AdbDevice::Options{base::SettingFlag("SCREENPROOF_PLAIN_ADB", false),
                           target.keeps_data, target.allowed_hosts});
  };
  const std::string android_serial = base::Environment("ANDROID_SERIAL");
  if (IsHosted(target)) {
    if (apk.bytes.empty())
      throw Error(fmt::format(
          "Hosted Android needs an APK, and {} is a package name. Give the "
          "APK's path, or set SCREENPROOF_DEVICE=attached.",
          apk.package));
    HostedLease lease = LeaseHostedDevice(target.loopback_only);
    return open(AdbClient(lease.server, "hosted"), std::move(lease.hold));
  }
  if (target.loopback_only) throw Error(kNotLoopback);
  const bool any = target.device.empty() || target.device == "attached";
  AttachedLease lease = LeaseAttachedDevice(
      any && !android_serial.empty() ? android_serial : target.device);
  return open(std::move(lease.adb), std::move(lease.hold));
}

}  // namespace screenproof::device
