#include "oracle/display/reading.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "ui/neighbors.h"

namespace screenproof::oracle {
namespace {

constexpr size_t kMostLetters = 400;
constexpr size_t kMostTouching = 5;
// A misfit, in ems, up to which a glyph counts as its letter.
constexpr double kNearEnough = 0.05;

struct Glyph {
  Rect box;
  int baseline = 0;
  int holes = 0;
  // To the glyph before it in its line, or else 0.
  int gap = 0;
};

// How far a glyph is from one letter or from several that touch, beyond what
// fonts differ by.
double Misfit(const Glyph& glyph, std::span<const Letter> letters, double em) {
  Letter all = letters.front();
  for (const Letter& letter : letters.subspan(1)) {
    all.width += letter.width + 0.05;
    all.ascent = std::max(all.ascent, letter.ascent);
    all.descent = std::max(all.descent, letter.descent);
    all.known &= letter.known;
    all.holes += letter.holes;
  }
  if (!all.known) return letters.size() == 1 ? kNearEnough : 1;
  const auto beyond = [&](int pixels, double expected, double slack) {
    return std::max(0.0, std::abs(pixels / em - expected) - slack - 0.7 / em);
  };
  // Letters that touch may enclose something, and small print loses its holes.
  const int more =
      glyph.holes - all.holes - static_cast<int>(letters.size() / 2);
  const int fewer = em > 24 ? all.holes - glyph.holes : 0;
  return 0.045 * std::max(0, more) + 0.03 * std::max(0, fewer) +
         beyond(glyph.box.width(), all.width, 0.04 + 0.09 * all.width) +
         beyond(glyph.baseline - glyph.box.top, all.ascent, 0.04) +
         beyond(glyph.box.bottom - glyph.baseline, all.descent, 0.04);
}

struct Alignment {
  double score = 0;
  std::vector<Rect> places;

  // In a font that is guessed too small, any blot passes for several letters.
  bool IsPlausible() const {
    int letters = 0;
    int glyphs = 0;
    for (size_t i = 0; i < places.size(); ++i) {
      letters += places[i].empty() ? 0 : 1;
      glyphs +=
          places[i].empty() || (i > 0 && places[i] == places[i - 1]) ? 0 : 1;
    }
    return glyphs * 10 > letters * 6;
  }
};

// Smith-Waterman: the best stretch of glyphs for the best stretch of letters.
class Aligner {
 public:
  Aligner(const std::vector<Glyph>& glyphs, const std::vector<Letter>& letters,
          double em)
      : glyphs_(glyphs),
        letters_(letters),
        em_(em),
        cells_((glyphs.size() + 1) * (letters.size() + 1)) {}

  Alignment Run() {
    // A long text stays near the diagonal.
    const size_t spare =
        40 + glyphs_.size() - std::min(glyphs_.size(), letters_.size());
    std::pair<size_t, size_t> best;
    for (size_t g = 0; g <= glyphs_.size(); ++g) {
      // A text is likeliest to show from its beginning.
      At(g, 0).score = 1;
      for (size_t l = g > spare ? g - spare : 1;
           g > 0 && l <= std::min(letters_.size(), g * 3 / 2 + 40); ++l) {
        Fill(g, l);
        if (At(g, l).found &&
            At(g, l).score > At(best.first, best.second).score)
          best = {g, l};
      }
    }
    Alignment alignment{At(best.first, best.second).score,
                        std::vector<Rect>(letters_.size())};
    for (auto [g, l] = best; At(g, l).glyphs + At(g, l).letters > 0;) {
      const Cell& cell = At(g, l);
      for (size_t i = l - cell.letters; cell.found && i < l; ++i)
        alignment.places[i] =
            ui::Around(glyphs_[g - cell.glyphs].box, glyphs_[g - 1].box);
      g -= cell.glyphs;
      l -= cell.letters;
    }
    return alignment;
  }

 private:
  // The best way to here, and how much its last step took.
  struct Cell {
    double score = 0;
    uint8_t glyphs = 0;
    uint8_t letters = 0;
    bool found = false;
  };

  Cell& At(size_t g, size_t l) { return cells_[g * (letters_.size() + 1) + l]; }

  void Fill(size_t g, size_t l) {
    const auto offer = [&](size_t glyphs, size_t letters, double gain,
                           bool found) {
      const double score = At(g - glyphs, l - letters).score + gain;
      if (score > At(g, l).score)
        At(g, l) = {score, static_cast<uint8_t>(glyphs),
                    static_cast<uint8_t>(letters), found};
    };
    const Glyph& glyph = glyphs_[g - 1];
    for (size_t count = 1; count <= std::min(l, kMostTouching); ++count) {
      const auto size = static_cast<double>(count);
      if (count > 1 && (letters_[l - count + 1].begins_word ||
                        glyph.box.width() < 0.2 * size * em_))
        break;
      const bool torn =
          l > count &&
          glyph.gap > em_ * (letters_[l - count].begins_word ? 2 : 0.5);
      const double misfit =
          (torn ? 0.2 : 0) +
          Misfit(glyph, std::span(letters_).subspan(l - count, count), em_);
      offer(1, count, std::max(-0.6 * size, 0.8 + 0.2 * size - 10 * misfit),
            misfit <= kNearEnough);
    }
    // A quotation mark is two pieces, and a thin letter may fall apart.
    if (g > 1 && glyphs_[g - 2].baseline == glyph.baseline &&
        glyph.gap < 0.12 * em_) {
      const double misfit =
          Misfit({ui::Around(glyphs_[g - 2].box, glyph.box), glyph.baseline,
                  glyph.holes + glyphs_[g - 2].holes},
                 std::span(letters_).subspan(l - 1, 1), em_);
      if (letters_[l - 1].known)
        offer(2, 1, 0.6 - 10 * misfit, misfit <= kNearEnough);
    }
    offer(1, 0, -0.6, false);
    offer(0, 1, letters_[l - 1].is_punctuation ? -0.3 : -1, false);
  }

  const std::vector<Glyph>& glyphs_;
  const std::vector<Letter>& letters_;
  double em_;
  std::vector<Cell> cells_;
};

// A line's tall glyphs are capitals or else small letters, and so are its usual
// ones. The likeliest comes first.
std::vector<double> GuessEms(const std::vector<Line>& lines) {
  std::vector<double> ems;
  const auto add = [&](double em) {
    if (em >= 9 && std::ranges::none_of(ems, [&](double other) {
          return std::abs(em - other) < 0.07 * em;
        }))
      ems.push_back(em);
  };
  const Line& longest = *std::ranges::max_element(
      lines, {}, [](const Line& line) { return line.glyphs.size(); });
  for (const Line* const line : {&longest, &lines.front(), &lines.back()}) {
    std::vector<int> heights;
    for (const Rect& glyph : line->glyphs)
      heights.push_back(line->baseline - glyph.top);
    std::ranges::sort(heights);
    const int usual = heights[heights.size() / 2];
    add(heights[heights.size() * 9 / 10] / 0.73);
    add(usual / 0.54);
    add(usual / 0.72);
  }
  constexpr size_t kMostGuesses = 4;
  ems.resize(std::min(ems.size(), kMostGuesses));
  return ems;
}

}  // namespace

Reading::Reading(Ink drawn_ink, std::string_view text)
    : ink(std::move(drawn_ink)),
      letters(LettersOf(text, false)),
      places(letters.size()) {
  Pieces pieces = ink.FindPieces();
  drawn = FindLines(pieces.boxes, ink.region());
  holes = ui::Neighbors(std::move(pieces.holes));
  std::vector<Glyph> glyphs;
  for (const Line& line : drawn.lines) {
    for (const Rect& box : line.glyphs)
      glyphs.push_back({box, line.baseline, CountHoles(box),
                        &box == line.glyphs.data()
                            ? 0
                            : box.left - glyphs.back().box.right});
  }
  legible = letters.size() <= kMostLetters &&
            glyphs.size() <= 2 * kMostLetters &&
            std::ranges::count(letters, true, &Letter::known) * 4 >
                std::ssize(letters) * 3;
  if (!legible || glyphs.empty()) return;
  double best = 0;
  // Old dumps give a button's text as it was before the theme capitalised it.
  for (const bool in_capitals : {false, true}) {
    const std::vector<Letter> shapes = LettersOf(text, in_capitals);
    for (const double guess : GuessEms(drawn.lines)) {
      Alignment alignment = Aligner(glyphs, shapes, guess).Run();
      if (alignment.score <= best || !alignment.IsPlausible()) continue;
      best = alignment.score;
      places = std::move(alignment.places);
      letters = shapes;
      em = guess;
      first = last = 0;
      for (size_t i = 0; i < places.size(); ++i) {
        if (places[i].empty()) continue;
        if (last == 0) first = i;
        last = i + 1;
      }
      if (IsWhole()) return;
    }
  }
}

int Reading::CountHoles(const Rect& glyph) const {
  return static_cast<int>(std::ranges::count_if(
      holes.Meeting(glyph),
      [&](size_t i) { return holes[i].Intersect(glyph) == holes[i]; }));
}

int Reading::CountLost(size_t begin, size_t end) const {
  int lost = 0;
  for (size_t i = begin; i < end; ++i)
    lost += places[i].empty() && letters[i].known && !letters[i].is_punctuation
                ? 1
                : 0;
  return lost;
}

bool Reading::IsWhole() const {
  return last > 0 &&
         CountLost(0, first) + CountLost(last, letters.size()) == 0 &&
         CountLost(first, last) <= std::ssize(letters) / 25 && !RunsOn();
}

bool Reading::RunsOn() const {
  const auto joins = [&](const Rect& left, const Rect& right) {
    return right.left - left.right < em * 0.2 &&
           std::min(left.height(), right.height()) > em * 0.4;
  };
  for (const Line& line : drawn.lines) {
    for (size_t i = 1; i < line.glyphs.size(); ++i) {
      const Rect& left = line.glyphs[i - 1];
      const Rect& right = line.glyphs[i];
      if ((left == places.back() || right == places.front()) &&
          joins(left, right))
        return true;
    }
  }
  return false;
}

bool Reading::IsSure() const {
  const auto found = std::ranges::count(places, false, &Rect::empty);
  const bool is_all =
      drawn.lines.size() == 1 && std::ssize(drawn.lines[0].glyphs) == found;
  if (is_all && first == 0 && letters.size() <= 5 && drawn.others.empty())
    return true;
  return found >= (first > 0                       ? 5
                   : letters.size() <= 4 || is_all ? 2
                                                   : 3) &&
         int64_t{CountLost(first, last)} * 5 <= found;
}

Rect Reading::FoundBox() const {
  Rect box;
  for (const Rect& place : places) box = ui::Around(box, place);
  return box;
}

std::vector<Rect> Reading::Strays() const {
  const ui::Neighbors found(places);
  std::vector<Rect> strays = drawn.others;
  for (const Line& line : drawn.lines) {
    for (const Rect& glyph : line.glyphs) {
      if (std::ranges::none_of(found.Meeting(glyph), [&](size_t i) {
            return places[i].Intersect(glyph) == glyph;
          }))
        strays.push_back(glyph);
    }
  }
  return strays;
}

double Reading::WidthOf(size_t begin, size_t end) const {
  double width = 0;
  for (size_t i = begin; i < end; ++i)
    width +=
        letters[i].width + (letters[i].begins_word && i > begin ? 0.35 : 0.1);
  return width * em;
}

}  // namespace screenproof::oracle
