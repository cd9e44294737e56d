// Finds the lists on a screen: LDMDroid's "data under manipulation".

#ifndef SCREENPROOF_ORACLE_LIST_DUM_H_
#define SCREENPROOF_ORACLE_LIST_DUM_H_

#include <string>
#include <string_view>
#include <vector>

#include "ui/screen.h"

namespace screenproof::oracle {

struct ListRow {
  const ui::Node* node = nullptr;
  std::vector<std::string> texts;

  bool Shows(std::string_view value) const;
};

struct Dum {
  const ui::Node* container = nullptr;
  std::vector<ListRow> rows;
};

// Whether a text on the screen holds a value, ignoring case, the amount of
// space, and an end that an ellipsis replaces.
bool TextHolds(std::string_view text, std::string_view value);

// Also takes a title whose words are joined as in a file's name or a tag.
bool TextShows(std::string_view text, std::string_view value);

// The distance between two subtrees by class, as a share of the larger one.
double StructuralDistance(const ui::Screen& screen, const ui::Node& a,
                          const ui::Node& b);

// The screen's lists, largest first: the children of a list class, however few,
// and elsewhere siblings that are alike and aligned (the paper's Algorithm 1).
std::vector<Dum> FindLists(const ui::Screen& screen);

// The same without headers, and without lists that show only the APK's own
// texts, such as menus.
std::vector<Dum> FindDataLists(const ui::Screen& screen);

// The rows that show a value. A list of one row has no siblings to be known by,
// so a text in a tappable card counts too; a title, a field or a message does
// not.
std::vector<ListRow> FindRows(const ui::Screen& screen, std::string_view value);

// Whether two captures are the same page, whatever its list holds.
bool IsSamePage(const ui::Screen& a, const ui::Screen& b);

// Whether two captures have the very same controls around their lists.
bool HasSameControls(const ui::Screen& a, const ui::Screen& b);

// Whether two pages also have the same title, selected tab and list widget, and
// so the same list.
bool IsSameList(const ui::Screen& a, const ui::Screen& b);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_DUM_H_
