#ifndef SCREENPROOF_DEVICE_WEBDRIVER_APPIUM_H_
#define SCREENPROOF_DEVICE_WEBDRIVER_APPIUM_H_

#include <memory>
#include <string>

#include "device/apk.h"
#include "device/device.h"

namespace screenproof::device {

// An Android app through Appium's UiAutomator2 driver, also behind a Grid or a
// cloud. Where the server allows a shell, postures are set as over adb. With
// `keeps_data` the app is somebody's, and is never reset.
std::unique_ptr<Device> OpenAppium(const Apk& apk, const std::string& url,
                                   bool keeps_data);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_WEBDRIVER_APPIUM_H_
