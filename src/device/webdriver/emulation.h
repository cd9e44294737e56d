// Makes a desktop Chromium's tab a phone's, in a posture. DevTools reports
// success for what it ignores, so only what the page reads back is believed.

#ifndef SCREENPROOF_DEVICE_WEBDRIVER_EMULATION_H_
#define SCREENPROOF_DEVICE_WEBDRIVER_EMULATION_H_

#include "device/webdriver/tab.h"
#include "screenproof/rect.h"
#include "ui/window_mode.h"

namespace screenproof::device {

// In CSS pixels, and the screenshot's pixels for each.
constexpr ui::Size kPhoneWindow{412, 915};
constexpr int kPixelRatio = 2;

// Throws Error if the remote end forbids it, or the page does not see it.
void Emulate(const Tab& tab, const ui::WindowMode& mode);

// Each navigation straightens a half-open device.
void Bend(const Tab& tab);

// In the screenshot's pixels. Empty unless the device is half open.
Rect HingeIn(const ui::WindowMode& mode);

// Whether a page's state() has the window of this mode.
bool HasSizeOf(const Json& state, const ui::WindowMode& mode);

// Has chromedriver emulate the phone, where DevTools are forbidden. It then
// undoes any other emulation at each navigation.
Json PhoneCapabilities();

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_WEBDRIVER_EMULATION_H_
