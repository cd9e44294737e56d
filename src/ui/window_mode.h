#ifndef SCREENPROOF_UI_WINDOW_MODE_H_
#define SCREENPROOF_UI_WINDOW_MODE_H_

#include <string>

#include "screenproof/posture.h"

namespace screenproof::ui {

// One way to show the app's window. The default is full screen.
struct WindowMode {
  bool split = false;
  Pane pane = Pane::kTop;
  PaneSize size = PaneSize::kHalf;

  bool operator==(const WindowMode&) const = default;

  std::string name() const {
    if (!split) return "full_screen";
    constexpr const char* kSizes[] = {"small", "half", "large"};
    return std::string(pane == Pane::kTop ? "split_top_" : "split_bottom_") +
           kSizes[static_cast<int>(size)];
  }
};

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_WINDOW_MODE_H_
