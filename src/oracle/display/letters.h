// What a text looks like in an ordinary font, letter by letter.

#ifndef SCREENPROOF_ORACLE_DISPLAY_LETTERS_H_
#define SCREENPROOF_ORACLE_DISPLAY_LETTERS_H_

#include <string_view>
#include <vector>

namespace screenproof::oracle {

// Lengths are in ems, and heights from the baseline.
struct Letter {
  double width = 0;
  double ascent = 0;
  double descent = 0;
  // False for a symbol or a script whose shapes are not known here.
  bool known = true;
  // As in "B", which has two.
  int holes = 0;
  bool is_punctuation = false;
  bool begins_word = false;
  bool begins_line = false;
};

// One for each character that leaves ink.
std::vector<Letter> LettersOf(std::string_view text, bool in_capitals);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_LETTERS_H_
