// What a search types: plain values first, and then the edges that users really
// come to.

#ifndef SCREENPROOF_EXPLORE_ENTRY_H_
#define SCREENPROOF_EXPLORE_ENTRY_H_

#include <string>
#include <vector>

#include "ui/step.h"

namespace screenproof::explore {

enum class Entry {
  kPlain,
  // Quotes, slashes and brackets.
  kPunctuation,
  kNegative,
  kCleared,
  kFirstAlone,
  kHuge,
  // What the app shows already, and a fraction.
  kDuplicate,
  // A very long text with an emoji, and zero.
  kLong,
  kSmallLetters,
  kBlanks,
  // For a search field: the first word of a row.
  kQuery,
};

// The steps that fill a screen's fields. `title` is the text of a new item, and
// `known` one that the app has listed.
std::vector<ui::Step> Fill(const ui::Screen& screen, Entry entry,
                           const std::string& title, const std::string& known);

// What to type into a search field.
std::string QueryFor(Entry entry, const std::string& known);

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_ENTRY_H_
