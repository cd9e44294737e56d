// Captures on disk. docs/formats.md describes them.

#ifndef SCREENPROOF_UI_CAPTURE_FILES_H_
#define SCREENPROOF_UI_CAPTURE_FILES_H_

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "ui/screen.h"

namespace screenproof::ui {

// A recorded operation on a list. For a search, `item` is the query.
struct RecordedClaim {
  std::string kind;
  std::string item;
  std::string new_value;
};

// What was done on a screen. `input` and `posture` have a text.
struct RecordedAction {
  std::string kind;
  std::string text;
  // Of its widget, or empty.
  Rect bounds = {};
};

struct Trace {
  std::vector<Screen> screens;
  // One for each screen; that of the last has no kind.
  std::vector<RecordedAction> actions;
  std::optional<RecordedClaim> claim;
};

constexpr size_t kMostTraceSteps = 500;

bool IsTraceFolder(const base::Path& path);

// The captures at or under a path, sorted: trace folders, hierarchies, and
// images that have no hierarchy.
std::vector<base::Path> FindCaptures(const base::Path& path);

// Reads a hierarchy or an image, with its partner of the same stem if there is
// one. These throw Error for what they cannot read.
Screen LoadScreen(const base::Path& file);
// Of the screenshots, only the last is read, and none for a claim.
Trace LoadTrace(const base::Path& folder);

void SaveTrace(const Trace& trace, const base::Path& folder);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_CAPTURE_FILES_H_
