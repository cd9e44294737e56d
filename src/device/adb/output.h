// Parsers for what Android's shell commands print. They only read text.

#ifndef SCREENPROOF_DEVICE_ADB_OUTPUT_H_
#define SCREENPROOF_DEVICE_ADB_OUTPUT_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/image.h"
#include "ui/window_mode.h"

namespace screenproof::device {

// The physical id of the lit panel in `dumpsys display`, or an empty string.
std::string ParseActiveDisplayId(std::string_view dump);

// Why `am start` failed, or an empty string. Up to API 34 it still exits with
// 0.
std::string ParseStartError(std::string_view answer);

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
