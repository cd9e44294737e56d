#ifndef SCREENPROOF_UI_WINDOW_MODE_H_
#define SCREENPROOF_UI_WINDOW_MODE_H_

#include <optional>
#include <string>

#include "screenproof/posture.h"

namespace screenproof::ui {

enum class Fold { kClosed, kHalfOpen, kOpen };

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

// The device's settings. One that is empty is as the device had it.
struct Configuration {
  std::optional<Fold> fold = {};
  // In dp.
  std::optional<Size> size = {};
  std::optional<bool> landscape = {};
  std::optional<double> font_scale = {};
  std::optional<std::string> locale = {};
  std::optional<bool> night = {};

  bool operator==(const Configuration&) const = default;

  // Throws Error for a value that no device takes.
  void Validate() const;
};

// One way to show the app's window. The default is full screen.
struct WindowMode {
  bool split = false;
  Pane pane = Pane::kTop;
  PaneSize size = PaneSize::kHalf;
  Configuration configuration = {};
  // Whether the keyboard stays up when the app shows it.
  bool keyboard = false;

  bool operator==(const WindowMode&) const = default;

  // This, with what the other sets. One that sets nothing ends a split.
  WindowMode With(const WindowMode& other) const;
  // What a device has to set up.
  WindowMode WithoutKeyboard() const {
    return {split, pane, size, configuration};
  }
  std::string name(bool with_size = true) const;
};

// What stands in for a posture that a device lacks, in dp: the screens of a
// book-style foldable, and a pane of a split display.
Size ScreenOf(Fold fold);
Size PaneOf(Size display, PaneSize size);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_WINDOW_MODE_H_
