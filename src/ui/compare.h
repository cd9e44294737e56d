// The one comparison of two screens. Its levels answer different questions.

#ifndef SCREENPROOF_UI_COMPARE_H_
#define SCREENPROOF_UI_COMPARE_H_

#include <set>
#include <string>

#include "ui/screen.h"

namespace screenproof::ui {

enum class Level {
  // Is it the same page, whatever its list holds?
  kPage,
  // Has it the very same controls around its lists?
  kControls,
  // Is it also the same list, by the page's title, tab and list widget?
  kList,
  // Does it show the same thing, in a window that may be larger or smaller?
  kContent,
  // The same, where the language may differ.
  kContentInAnyLanguage,
  // Does it offer the same to a walk, whatever data it shows?
  kState,
  // Is everything where it was? A text that changes by itself is no change.
  kLayout,
  // Could a person not tell the two apart by their widgets?
  kExact,
};

struct Comparison {
  bool same = false;
  // What only the first has at this level, and what only the second has.
  std::set<std::string> gone;
  std::set<std::string> came;
};

Comparison Compare(const Screen& a, const Screen& b, Level level);

inline bool Same(const Screen& a, const Screen& b, Level level) {
  return Compare(a, b, level).same;
}

// Equal for screens between which nothing is gone and nothing came.
std::string Identity(const Screen& screen, Level level);

// A widget in the app's own words, without data.
std::string ConstantName(const Screen& screen, const Node& node);

// The texts that say which list a page shows: its title and its selected tab.
std::vector<std::string> Heading(const Screen& screen);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_COMPARE_H_
