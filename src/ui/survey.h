// A list as it was read, from its top down.

#ifndef SCREENPROOF_UI_SURVEY_H_
#define SCREENPROOF_UI_SURVEY_H_

#include <optional>
#include <string>
#include <vector>

#include "ui/lists.h"
#include "ui/screen.h"

namespace screenproof::ui {

struct Survey {
  // The screen at each scroll position. Empty if the list was not found.
  std::vector<ScreenPtr> pages = {};
  // False if the list goes on beyond the last page.
  bool is_whole = true;
  // How many pages are from within the limit on rows. Later ones were read only
  // to find one row.
  size_t compared_pages = SIZE_MAX;

  // The first page with a row that shows a title.
  std::optional<size_t> PageShowing(const std::string& title) const;
};

struct SurveyedRow {
  // The screen keeps the row's widgets alive.
  ScreenPtr screen;
  ListRow row;
  size_t page = 0;
};

// The rows of the list in this container, each once, headings too. `screen`
// holds the container, and need not be one of the pages.
std::vector<SurveyedRow> RowsOf(const Survey& survey, const Screen& screen,
                                const Node& container);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_SURVEY_H_
