// Parsers for what Android's shell commands print. They only read text.

#ifndef SCREENPROOF_DEVICE_ADB_OUTPUT_H_
#define SCREENPROOF_DEVICE_ADB_OUTPUT_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "device/device.h"
#include "screenproof/rect.h"
#include "ui/image.h"

namespace screenproof::device {

struct TaskState {
  int id = -1;
  // Of its top activity.
  std::string package;
  std::string mode;
  bool visible = false;
  Rect bounds;
};

struct DisplayState {
  Rect display;
  int density = 0;
  // The focused activity, as "package/class".
  std::string activity;
  // Only tasks that hold an activity, top first.
  std::vector<TaskState> tasks;
  Rect status_bar;
  Rect navigation_bar;
  Rect keyboard;

  const TaskState* TaskOf(std::string_view package) const;
  // The visible task beside the package's, if the two share the display.
  const TaskState* PartnerOf(std::string_view package) const;
};

// `dumpsys window displays`, of which only display 0 is read.
DisplayState ParseDisplays(std::string_view dump);

// The divider's touchable region in `dumpsys window windows`.
std::optional<Rect> ParseDividerHandle(std::string_view dump);

// The physical id of the lit panel in `dumpsys display`, or an empty string.
std::string ParseActiveDisplayId(std::string_view dump);

// The first crash or ANR of a package in logcat's threadtime format.
std::optional<Incident> ParseIncident(std::string_view log,
                                      std::string_view package);

// The "package/class" lines of `cmd package query-activities --brief`.
std::vector<std::string> ParseComponents(std::string_view listing);

template <typename Value>
struct Overridable {
  Value physical{};
  Value current{};
};

// `wm size` and `wm density`.
Overridable<ui::Size> ParseWmSize(std::string_view answer);
Overridable<int> ParseWmDensity(std::string_view answer);

// The identifier on the first line of `cmd device_state` that has these words.
std::optional<int> FindDeviceState(std::string_view answer,
                                   std::string_view words);

// The tags of `cmd locale get-app-locales`, with commas.
std::string ParseAppLocales(std::string_view answer);

// What `screencap` writes, raw or as PNG. Empty if it holds no picture.
ui::Image ParseScreencap(std::string_view bytes);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_OUTPUT_H_
