#ifndef SCREENPROOF_DEVICE_WEBDRIVER_NATIVE_DIALOG_H_
#define SCREENPROOF_DEVICE_WEBDRIVER_NATIVE_DIALOG_H_

#include <optional>
#include <string>

#include "device/webdriver/remote.h"
#include "ui/screen.h"

namespace screenproof::device {

// An alert, confirm or prompt. The browser draws those outside the page and
// takes no screenshot meanwhile, so its widgets and its picture are made up.
class NativeDialog {
 public:
  static std::optional<NativeDialog> Find(const Remote& remote);

  ui::Screen Describe(const std::string& package, const Rect& window,
                      bool with_pixels) const;

  // These three close it, a tap only if it hits a button.
  bool Tap(const Remote& remote, const Rect& window, int x, int y) const;
  void Accept(const Remote& remote) const;
  static void Dismiss(const Remote& remote);

  void SetAnswer(const std::string& text) { answer_ = text; }

 private:
  std::string message_;
  std::string kind_;
  std::string answer_;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_WEBDRIVER_NATIVE_DIALOG_H_
