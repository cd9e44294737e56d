#ifndef SCREENPROOF_DEVICE_OPEN_DEVICE_H_
#define SCREENPROOF_DEVICE_OPEN_DEVICE_H_

#include <memory>
#include <string>
#include <vector>

#include "device/adb/transcript.h"
#include "device/device.h"

namespace screenproof::device {

struct Target {
  // The path of an APK, the name of an installed package, or a web app's URL.
  std::string app;
  // "hosted", "attached", serials with commas, a WebDriver server's URL, or
  // empty for the app's default.
  std::string device;
  bool loopback_only = false;
  // The app is somebody's, and is never reset.
  bool keeps_data = false;
  // Gets what is said over adb. It must outlive the device.
  Transcript* transcript = nullptr;
  // What a hosted app reaches in spite of `loopback_only`, with subdomains.
  std::vector<std::string> allowed_hosts = {};
};

// Whether OpenDevice would take hosted Android.
bool IsHosted(const Target& target);

// Throws the Error that OpenDevice would for an app that is none.
void ValidateApp(const std::string& app);

// Waits for a device to be free, and puts the app on it. One kind of device
// never stands in for another: what cannot be had is an Error.
std::unique_ptr<Device> OpenDevice(const Target& target);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_OPEN_DEVICE_H_
