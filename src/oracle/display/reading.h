// Finds a known text in pixels. OCR has to guess the text, and takes a tenth of
// a second for it. Here the hierarchy gives it, so it is enough to line up the
// glyphs' widths and heights with those that its letters have.

#ifndef SCREENPROOF_ORACLE_DISPLAY_READING_H_
#define SCREENPROOF_ORACLE_DISPLAY_READING_H_

#include <optional>
#include <string_view>
#include <vector>

#include "oracle/display/ink.h"
#include "oracle/display/letters.h"
#include "oracle/display/lines.h"
#include "ui/neighbors.h"

namespace screenproof::oracle {

struct Reading {
  Reading(Ink drawn, std::string_view text);

  // Whether every letter was found, but for the odd one of a long text.
  bool IsWhole() const;
  // Whether the word goes on beyond the text's ends, so that it is another.
  bool RunsOn() const;
  // Whether so much was found that it is no accident.
  bool IsSure() const;
  // The letters and digits in a range that were not found.
  int CountLost(size_t begin, size_t end) const;
  int CountHoles(const Rect& glyph) const;
  // The box around the letters that were found.
  Rect FoundBox() const;
  // The pieces of ink that are none of the letters.
  std::vector<Rect> Strays() const;
  // The width in pixels that a range of letters would have.
  double WidthOf(size_t begin, size_t end) const;

  Ink ink;
  Lines drawn;
  ui::Neighbors holes{{}};
  std::vector<Letter> letters;
  // False for a long text, or one in a script whose letters are not known.
  bool legible = false;
  // The glyph of each letter, or an empty box.
  std::vector<Rect> places;
  // The range from the first letter that was found to the last.
  size_t first = 0;
  size_t last = 0;
  // The font's size in pixels.
  double em = 0;
};

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_READING_H_
