// Finds the lists on a screen: LDMDroid's "data under manipulation".

#ifndef SCREENPROOF_UI_LISTS_H_
#define SCREENPROOF_UI_LISTS_H_

#include <string>
#include <string_view>
#include <vector>

#include "ui/screen.h"

namespace screenproof::ui {

struct ListRow {
  const Node* node = nullptr;
  std::vector<std::string> texts;

  bool Shows(std::string_view value) const;
};

struct List {
  const Node* container = nullptr;
  std::vector<ListRow> rows;
};

// Whether a text on the screen holds a value, ignoring case, the amount of
// space, and an end that an ellipsis replaces.
bool TextHolds(std::string_view text, std::string_view value);

// Also takes a title whose words are joined as in a file's name or a tag, and a
// number however it is formatted.
bool TextShows(std::string_view text, std::string_view value);

// The distance between two subtrees by class, as a share of the larger one.
double StructuralDistance(const Screen& screen, const Node& a,
                          const Screen& other, const Node& b);

// Whether two rows are made alike, as two items are and an item and a heading
// are not.
bool AreOfOneKind(const Screen& screen, const Node& a, const Screen& other,
                  const Node& b);

// The screen's lists, largest first: the children of a list class, however few,
// and elsewhere siblings that are alike and aligned (the paper's Algorithm 1).
std::vector<List> FindLists(const Screen& screen);

// The same without headers, and without lists that show only the APK's own
// texts, such as menus.
std::vector<List> FindDataLists(const Screen& screen);

// The rows that show a value. A list of one row has no siblings to be known by,
// so a text in a tappable card counts too; a title, a field or a message does
// not.
std::vector<ListRow> FindRows(const Screen& screen, std::string_view value);

// The innermost row of these lists that holds a widget, or null.
const ListRow* RowHolding(const std::vector<List>& lists, const Node& node);

// The texts of a row that stay as they are while nobody changes it.
std::vector<std::string> SteadyTexts(const Screen& screen, const Node& row);

// The widget whose children are the rows beside this one, or null.
const Node* ContainerOf(const Screen& screen, const Node& row);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_LISTS_H_
