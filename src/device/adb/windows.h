// Where the display, the tasks, the bars and the keyboard are. Each API level
// prints that in other places.

#ifndef SCREENPROOF_DEVICE_ADB_WINDOWS_H_
#define SCREENPROOF_DEVICE_ADB_WINDOWS_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "device/adb/shell.h"
#include "screenproof/rect.h"
#include "ui/screen.h"
#include "ui/window_mode.h"

namespace screenproof::device {

struct TaskState {
  int id = -1;
  // The stack or root task that holds it.
  int root = -1;
  // Of an activity in it.
  std::string package;
  std::string mode;
  bool visible = false;
  Rect bounds;
};

struct DisplayState {
  Rect display;
  // The lit panel's own size, at rotation 0.
  ui::Size panel;
  // The display without the navigation bar and the cutout.
  ui::Size app_area;
  int density = 0;
  // The focused activity, as "package/class".
  std::string activity;
  // Only tasks that hold an activity, top first.
  std::vector<TaskState> tasks;
  Rect status_bar;
  Rect navigation_bar;
  Rect keyboard;
  // The camera's hole.
  Rect cutout;
  // Where the bars take taps, if the device says. A gesture bar takes none.
  std::optional<std::vector<Rect>> tappable;
  bool is_locked = false;

  const TaskState* TaskOf(std::string_view package) const;
  // The visible task beside the package's, if the two share the display.
  const TaskState* PartnerOf(std::string_view package) const;
  bool PartnerHasFocus(std::string_view package) const;
  // Gives a screen of the package's what its hierarchy does not tell.
  void Describe(std::string_view package, ui::Screen& screen) const;
};

// The commands that tell the state, and the state from their answers.
std::vector<std::string> WindowQueries(int api_level);
DisplayState ParseWindows(std::span<const std::string> answers);

inline DisplayState ReadWindows(const Shell& shell, int api_level) {
  return ParseWindows(shell.AskAll(WindowQueries(api_level)));
}

// `dumpsys window displays`, of which only display 0 is read.
DisplayState ParseDisplays(std::string_view dump);

// `am stack list` up to API 30, where a stack has one windowing mode.
std::vector<TaskState> ParseStacks(std::string_view listing);

// The display, if a keyboard has taken it over. That happens in landscape, and
// makes no inset.
Rect ReadFullScreenKeyboard(const Shell& shell, const DisplayState& state);

// Whether `dumpsys activity activities` has no activity of the package that has
// yet to stop.
bool HasStopped(std::string_view dump, std::string_view package);

// Whether `dumpsys activity activities` calls the package's top activity
// unresizable.
bool RefusesToResize(std::string_view dump, std::string_view package);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_WINDOWS_H_
