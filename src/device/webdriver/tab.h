// The browser's tab: its page's scripts, and the DevTools protocol where the
// remote end passes that on.

#ifndef SCREENPROOF_DEVICE_WEBDRIVER_TAB_H_
#define SCREENPROOF_DEVICE_WEBDRIVER_TAB_H_

#include <string>

#include "device/webdriver/remote.h"

namespace screenproof::device {

class Tab {
 public:
  explicit Tab(const Remote& remote) : remote_(remote) {}

  // For each new session: finds out what the remote end allows.
  void Prepare();
  bool has_devtools() const { return has_devtools_; }

  Json DevTools(const char* command, const Json& parameters) const;
  // Calls a method of page_acts.js, and awaits its result.
  Json Call(const char* method, const Json& arguments) const;

  // The coordinates are divided, to give CSS pixels.
  void Touch(const Gesture& gesture, double divisor) const;
  // "Enter", "Escape", "Backspace" or "End".
  void Press(const std::string& key) const;
  void Type(const std::string& text) const;

 private:
  const Remote& remote_;
  bool has_devtools_ = false;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_WEBDRIVER_TAB_H_
