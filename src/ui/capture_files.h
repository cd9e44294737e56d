// Captures on disk. docs/formats.md describes them.

#ifndef SCREENPROOF_UI_CAPTURE_FILES_H_
#define SCREENPROOF_UI_CAPTURE_FILES_H_

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "ui/screen.h"
#include "ui/step.h"

namespace screenproof::ui {

// A recorded operation on a list. For a search, `item` is the query.
struct RecordedClaim {
  std::string kind;
  std::string item;
  std::string new_value;
};

// A trace with the screen that it ends on. Screens are numbered from 0, and
// each but the last has a step.
struct Recording {
  Trace trace;
  ScreenPtr last;
  std::optional<RecordedClaim> claim = std::nullopt;

  size_t size() const { return trace.size() + 1; }
  const Screen& screen(size_t number) const {
    return number < trace.size() ? *trace[number].before : *last;
  }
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
Recording LoadTrace(const base::Path& folder);

// Writes at most the last kMostTraceSteps screens.
void SaveTrace(const Recording& recording, const base::Path& folder);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_CAPTURE_FILES_H_
