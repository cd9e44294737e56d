// Reads view hierarchies: uiautomator's dumps, with or without --windows, and
// Appium's page source.

#ifndef SCREENPROOF_UI_HIERARCHY_H_
#define SCREENPROOF_UI_HIERARCHY_H_

#include <functional>
#include <optional>
#include <string_view>

#include "base/files.h"
#include "ui/screen.h"

namespace screenproof::ui {

constexpr size_t kLargestHierarchy = 32 * base::kMiB;
constexpr size_t kMostNodes = 50'000;

// Text around the XML is ignored. Of a dump of several windows, it keeps the
// top one of `package`, or else the focused one. Throws Error if there is no
// hierarchy or it is beyond the limits.
Screen ParseHierarchy(std::string_view dump, std::string_view package = {});

// For a source that does not wait long itself: reads until no widget has moved
// since the last time, and four times at most.
Screen ReadUntilStill(const std::function<std::string()>& read);

// Reads "[l,t][r,b]" at the start of the text.
std::optional<Rect> ParseBounds(std::string_view text);

// A dump that ParseHierarchy reads back, without the facts of text layout and
// without secrets.
std::string WriteHierarchy(const Screen& screen);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_HIERARCHY_H_
