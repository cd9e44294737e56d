#include "oracle/display/lines.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "ui/neighbors.h"

namespace screenproof::oracle {
namespace {

// More than a page of text has, so it is a photograph.
constexpr size_t kMostPieces = 4000;

bool IsFrameOrRule(const Rect& piece, const std::vector<Rect>& pieces,
                   const Rect& region) {
  // What shows beside the round corners of a background.
  const bool at_end = piece.top == region.top || piece.bottom == region.bottom;
  const bool at_corner =
      at_end && (piece.left == region.left || piece.right == region.right);
  constexpr int kLargestCrumb = 8;
  if (at_corner && std::max(piece.width(), piece.height()) <= kLargestCrumb)
    return true;
  if (at_corner && std::ranges::any_of(pieces, [&](const Rect& other) {
        return std::abs(other.top - piece.top) +
                       std::abs(other.bottom - piece.bottom) <=
                   4 &&
               std::abs(other.left + piece.right - region.left -
                        region.right) <= 2 &&
               std::abs(other.width() - piece.width()) <= 2;
      }))
    return true;
  if (piece.width() * 2 < region.width()) return false;
  if (at_end && piece.width() == region.width() && pieces.size() > 2)
    return true;
  return piece.width() > piece.height() * 15 ||
         std::ranges::any_of(pieces, [&](const Rect& inner) {
           return inner.height() * 7 > piece.height() &&
                  inner.height() * 5 < piece.height() * 4 &&
                  ui::Grown(inner, 1).Intersect(piece) == ui::Grown(inner, 1);
         });
}

int CommonestBottom(const std::vector<Rect>& glyphs, int least_height) {
  std::map<int, int> votes;
  for (const Rect& glyph : glyphs) {
    if (glyph.height() < least_height) continue;
    votes[glyph.bottom] += 3;
    // Round letters reach a little lower.
    votes[glyph.bottom - 1] += 2;
  }
  // Of equals the highest wins, as the other is a descender.
  return std::ranges::max_element(votes, {},
                                  [](const auto& vote) { return vote.second; })
      ->first;
}

void Finish(Line& line) {
  std::ranges::sort(line.glyphs, {}, &Rect::left);
  std::vector<Rect> glyphs;
  int highest = 0;
  for (const Rect& piece : line.glyphs) {
    line.box = ui::Around(line.box, piece);
    const bool stacked =
        !glyphs.empty() &&
        (std::min(glyphs.back().right, piece.right) - piece.left) * 2 >=
            std::min(glyphs.back().width(), piece.width()) &&
        (glyphs.back().Intersect(piece).empty() ||
         glyphs.back().right >= piece.right);
    if (!stacked) glyphs.emplace_back();
    glyphs.back() = ui::Around(glyphs.back(), piece);
    highest = std::max(highest, glyphs.back().height());
  }
  line.glyphs = std::move(glyphs);
  line.baseline = CommonestBottom(line.glyphs, highest / 3);
}

}  // namespace

Lines FindLines(const std::vector<Rect>& pieces, const Rect& region) {
  Lines found;
  if (pieces.size() > kMostPieces) return found;
  std::vector<Rect> kept;
  for (const Rect& piece : pieces)
    (IsFrameOrRule(piece, pieces, region) ? found.others : kept)
        .push_back(piece);
  if (kept.empty()) return found;
  std::ranges::sort(kept, {}, &Rect::height);
  const int height = kept[(kept.size() - 1) * 7 / 10].height();

  // The bodies of letters make the lines, and the small marks join them.
  std::ranges::sort(kept, {}, &Rect::center_y);
  std::vector<Rect> marks;
  for (const Rect& piece : kept) {
    if (piece.height() * 10 > height * 22 && piece.height() > 8) {
      found.others.push_back(piece);
    } else if (piece.height() * 100 < height * 55) {
      marks.push_back(piece);
    } else {
      if (found.lines.empty() ||
          (piece.center_y() - found.lines.back().glyphs.back().center_y()) * 2 >
              height)
        found.lines.emplace_back();
      found.lines.back().glyphs.push_back(piece);
      found.lines.back().box = ui::Around(found.lines.back().box, piece);
    }
  }
  for (const Rect& mark : marks) {
    auto line = std::ranges::find_if(found.lines, [&](const Line& candidate) {
      return mark.top < candidate.box.bottom &&
             mark.bottom > candidate.box.top - height * 2 / 5;
    });
    // What is left of a line that was cut.
    if (line == found.lines.end())
      line = found.lines.insert(line, {mark, 0, {}});
    line->glyphs.push_back(mark);
  }
  // The slivers of a line that was cut have all heights, and one lower edge.
  for (size_t i = found.lines.size(); i-- > 1;) {
    Line& upper = found.lines[i - 1];
    const Line& lower = found.lines[i];
    const bool are_its_dots =
        upper.glyphs.size() * 3 <= lower.glyphs.size() &&
        upper.box.height() <= lower.box.height() &&
        std::abs(lower.box.top - upper.box.bottom) <= upper.box.height() * 2 &&
        upper.glyphs.front().width() < upper.box.height() * 2 &&
        upper.box.height() < 10;
    if (upper.box.bottom != lower.box.bottom && !are_its_dots) continue;
    upper.box = ui::Around(upper.box, lower.box);
    std::ranges::copy(lower.glyphs, std::back_inserter(upper.glyphs));
    found.lines.erase(found.lines.begin() + static_cast<std::ptrdiff_t>(i));
  }
  for (Line& line : found.lines) Finish(line);
  std::ranges::sort(found.lines, {}, &Line::baseline);
  return found;
}

}  // namespace screenproof::oracle
