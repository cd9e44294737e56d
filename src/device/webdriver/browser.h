#ifndef SCREENPROOF_DEVICE_WEBDRIVER_BROWSER_H_
#define SCREENPROOF_DEVICE_WEBDRIVER_BROWSER_H_

#include <memory>
#include <string>

#include "device/device.h"

namespace screenproof::device {

// A web app in a Chromium that is made to act as a phone's. With an empty
// `remote_url`, a chromedriver is started here.
std::unique_ptr<Device> OpenBrowser(const std::string& app_url,
                                    const std::string& remote_url,
                                    bool loopback_only);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_WEBDRIVER_BROWSER_H_
