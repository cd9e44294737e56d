// Sorts pieces of ink into lines of glyphs.

#ifndef SCREENPROOF_ORACLE_DISPLAY_LINES_H_
#define SCREENPROOF_ORACLE_DISPLAY_LINES_H_

#include <vector>

#include "screenproof/rect.h"

namespace screenproof::oracle {

struct Line {
  Rect box;
  // The row below most of its glyphs.
  int baseline = 0;
  // From left to right, each with its dots and accents. Letters that touch are
  // one glyph.
  std::vector<Rect> glyphs;
};

struct Lines {
  // From the top down.
  std::vector<Line> lines;
  // Frames, rules and icons.
  std::vector<Rect> others;
};

Lines FindLines(const std::vector<Rect>& pieces, const Rect& region);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_LINES_H_
