// What a screen tells its user, apart from where it stands and how it looks.

#ifndef SCREENPROOF_ORACLE_BEHAVIOR_FACTS_H_
#define SCREENPROOF_ORACLE_BEHAVIOR_FACTS_H_

#include <map>
#include <string>
#include <vector>

#include "ui/screen.h"

namespace screenproof::oracle {

struct Fact {
  enum class Kind {
    // What a field holds.
    kField,
    // Whether a box, a switch or a radio button is on, or where a slider
    // stands.
    kChoice,
    // That a tab or a row is selected.
    kSelection,
    // A text that can be known again by its id, by its pattern or by the
    // setting that it sums up.
    kLabel,
    // An item of a list. Its name is its first text, and its value the others.
    kRow,
  };

  Kind kind = Kind::kLabel;
  std::string name;
  std::string value;
  const ui::Node* node = nullptr;
  // Whether it lies in an item's row.
  bool is_of_item = false;

  // Such as: "Amount" holds "12"
  std::string ToString() const;
};

// By a key that is the same in any capture. Widgets that cannot be told apart
// are left out.
using Facts = std::map<std::string, Fact>;

// The screen must outlive them.
Facts FactsOf(const ui::Screen& screen);

struct Difference {
  std::string key;
  // One may be null.
  const Fact* first;
  const Fact* second;

  const Fact& either() const { return first != nullptr ? *first : *second; }
  bool is_on_both() const { return first != nullptr && second != nullptr; }
};

std::vector<Difference> Differences(const Facts& first, const Facts& second);

// The rows among them, from the top down.
std::vector<const Fact*> RowsAmong(const Facts& facts);

// The item whose row holds a widget, or null.
const Fact* RowAround(const Facts& facts, const ui::Node& widget);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_BEHAVIOR_FACTS_H_
