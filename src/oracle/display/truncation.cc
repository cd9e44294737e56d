// Finds text that is cut off. A row that a scroller clips is not a defect, and
// neither is an ellipsis, except on a button.

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/text.h"
#include "oracle/display/scene.h"
#include "ui/neighbors.h"

namespace screenproof::oracle {
namespace {

using ui::Finding;
using ui::Node;
using Severity = Finding::Severity;

struct Cut {
  std::string evidence;
  Severity severity = Severity::kError;
};

struct Side {
  const char* name;
  int Rect::*edge;
  // +1 where a greater coordinate is farther out.
  int outward;
  bool vertical;

  // How far the outer box reaches beyond the inner one.
  int Gap(const Rect& inner, const Rect& outer) const {
    return (outer.*edge - inner.*edge) * outward;
  }
};
constexpr Side kTop{"top", &Rect::top, -1, true};
constexpr Side kBottom{"bottom", &Rect::bottom, 1, true};
constexpr Side kRight{"right", &Rect::right, 1, false};
constexpr Side kLeft{"left", &Rect::left, -1, false};

// The height of a whole line of these letters, as a share of its width.
double ShapeOf(const std::vector<Letter>& letters) {
  double width = 0;
  double ascent = 0;
  double descent = 0;
  for (const Letter& letter : letters) {
    width += letter.width + (letter.begins_word && width > 0 ? 0.35 : 0.1);
    ascent = std::max(ascent, letter.ascent);
    descent = std::max(descent, letter.descent);
  }
  // Buttons space their letters more widely.
  return (ascent + descent) / (width * 1.15);
}

class Label {
 public:
  Label(const Scene& scene, const Node& node)
      : scene_(scene), screen_(scene.screen), node_(node) {}

  std::optional<Cut> FromLayout(const Rect& frame) const {
    const ui::TextLayout& layout = node_.layout;
    // Compose takes what an overlay covers out of a label's bounds.
    const Rect visible = layout.clip_is_of_canvas
                             ? layout.clip
                             : layout.clip.Intersect(node_.bounds);
    for (const Side& side : {kBottom, kTop, kRight, kLeft}) {
      const int lost = side.Gap(visible, frame);
      const bool by_itself = side.Gap(layout.clip, frame) >= lost;
      if (visible.empty() || lost < screen_.Dp(4) || node_.scrollable ||
          ((!by_itself || layout.clip_is_of_canvas) && ScrollerClips(side)))
        continue;
      return Cut{
          fmt::format("its text is laid out at {}, and the {} {} px of "
                      "that are not shown",
                      ui::ToString(frame), side.name, lost),
          by_itself && IsPreview() ? Severity::kWarning : Severity::kError};
    }
    if (layout.ellipsized) return Ellipsis();
    // Lines that are scrolled away are not drawn.
    if (layout.hidden_characters > 0 &&
        !(layout.clip_is_of_canvas &&
          (ScrollerClips(kBottom) || ScrollerClips(kTop))))
      return Hidden(layout.hidden_characters);
    return std::nullopt;
  }

  std::optional<Cut> FromPixels() const {
    const Reading& reading = scene_.Read(node_);
    if (reading.drawn.lines.empty() || reading.IsWhole() ||
        !reading.ink.LooksLikeText())
      return std::nullopt;
    // Compose takes what an overlay's touch area covers out of a label's
    // bounds.
    const Rect box = node_.layout.box.value_or(Rect{});
    const Rect& last = reading.drawn.lines.back().box;
    if ((!box.empty() && box.bottom > node_.bounds.bottom + 2) ||
        (last.bottom >= node_.bounds.bottom &&
         GoesOn(reading, {last.left, last.bottom - 1, last.right, last.bottom},
                kBottom)))
      return std::nullopt;
    // What is left of a row at a scroller's edge may look like anything.
    for (const Side& side : {kBottom, kTop}) {
      if (side.Gap(reading.ink.extent(), node_.bounds) <= 0 &&
          ScrollerClips(side))
        return std::nullopt;
    }
    for (const Side& side : {kBottom, kTop}) {
      if (IsSliced(reading, side) && !ScrollerClips(side))
        return Cut{fmt::format(
            "the glyphs of a line are cut off at the {}, at y = {}", side.name,
            (side.outward > 0 ? reading.drawn.lines.back()
                              : reading.drawn.lines.front())
                    .box.*
                side.edge)};
    }
    if (scene_.IsInWebView(node_)) return std::nullopt;
    if (const int lost = LostAtLineEnd(reading);
        lost > 0 && !ScrollerClips(kRight))
      return Cut{fmt::format(
          "{} letters of its first line are cut off at the right", lost)};
    if (!reading.IsSure() && !ShowsOnlyItsInitial(reading))
      return FromFullSize(reading.ink);
    if (reading.first == 0) return LostEnd(reading);
    const int lost = reading.CountLost(0, reading.first);
    // A marquee is cut at both ends, and a glyph may touch its box and be
    // whole.
    if (lost > 1 && reading.last == reading.letters.size() &&
        reading.Strays().size() <= 1 &&
        reading.ink.extent().left <= node_.bounds.left &&
        reading.places[reading.first].left - node_.bounds.left < reading.em &&
        !ScrollerClips(kLeft))
      return Cut{fmt::format("its first {} letters are cut off", lost)};
    return std::nullopt;
  }

 private:
  // A label that is one letter wide wraps all others out of sight. An icon font
  // also draws one glyph for a word, but its words are in small letters.
  bool ShowsOnlyItsInitial(const Reading& reading) const {
    return reading.first == 0 && reading.last == 1 &&
           reading.Strays().empty() && node_.text != base::Fold(node_.text) &&
           node_.bounds.width() < 2 * reading.em;
  }

  // For a text that cannot be read: ink is missing, and the rest reaches an
  // edge that has moved in.
  std::optional<Cut> FromFullSize(const Ink& ink) const {
    const Node* const twin = scene_.AtFullSize(node_);
    if (twin == nullptr) return std::nullopt;
    const Ink whole(scene_.context.full_size->image, twin->bounds);
    const int now = ink.CountIn(ink.region());
    const int before = whole.CountIn(whole.region());
    if (!whole.LooksLikeText() || now * 100 > before * 85) return std::nullopt;
    for (const Side& side : {kBottom, kTop, kRight, kLeft}) {
      const bool shrank = side.vertical
                              ? node_.bounds.height() < twin->bounds.height()
                              : node_.bounds.width() < twin->bounds.width();
      if (shrank && side.Gap(ink.extent(), ink.region()) == 0 &&
          side.Gap(whole.extent(), whole.region()) > 0 && !ScrollerClips(side))
        return Cut{
            fmt::format("its glyphs stop at its {} edge, and only {} % of "
                        "those drawn at full size are left",
                        side.name, now * 100 / before)};
    }
    return std::nullopt;
  }

  // Whether this side of the label lies on the edge of something that scrolls.
  bool ScrollerClips(const Side& side) const {
    if (node_.scrollable) return true;
    for (const Node* at = screen_.ScrollerOf(node_); at != nullptr;
         at = screen_.ScrollerOf(*at)) {
      const std::string_view kind = at->ShortClass();
      const bool other_way =
          side.vertical
              ? kind == "HorizontalScrollView"
              : kind == "ScrollView" || kind == "ListView" || FillsARow(*at);
      // Padding and fading edges clip a little inside the scroller.
      const int slack = !at->scrollable && kind != "WebView"
                            ? 0
                            : screen_.Dp(side.vertical ? 24 : 8);
      if (!other_way &&
          (at->scrollable || !base::Contains(kind, "ScrollView")) &&
          side.Gap(node_.bounds, at->bounds) <= slack)
        return true;
    }
    // Up to API 33, the dumper itself cuts bounds short of the window's bottom.
    return &side != &kTop && side.vertical && screen_.task.empty() &&
           node_.drawing_order == 0 &&
           node_.bounds.bottom >= screen_.RootOf(node_).bounds.bottom;
  }

  // Rows as wide as their list, one above the other, do not scroll sideways.
  bool FillsARow(const Node& list) const {
    return list.children.size() > 1 &&
           !base::Contains(list.class_name, "Pager") &&
           std::ranges::all_of(list.children,
                               [&](int row) {
                                 return screen_[row].bounds.width() ==
                                        list.bounds.width();
                               }) &&
           screen_[list.children[0]].bounds.top !=
               screen_[list.children[1]].bounds.top;
  }

  // A row often shows only the beginning of an item's text.
  bool IsPreview() const {
    const Node* const list = screen_.ScrollerOf(node_);
    if (node_.constant || scene_.IsButton(node_)) return false;
    if (scene_.ShowsTyped(node_)) return true;
    constexpr size_t kLongestLabel = 40;
    if (list == nullptr || base::CountCharacters(node_.text) <= kLongestLabel)
      return false;
    return node_.text.size() > 4 * kLongestLabel ||
           std::count_if(list, list + (list->end - list->index),
                         [&](const Node& other) {
                           return other.id == node_.id && !other.id.empty();
                         }) > 1;
  }

  std::optional<Cut> Ellipsis() const {
    if (scene_.IsButton(node_)) return Cut{"its text ends in an ellipsis"};
    const Node* const twin = scene_.AtFullSize(node_);
    if (twin == nullptr || !twin->layout.frame || twin->layout.ellipsized ||
        IsPreview())
      return std::nullopt;
    return Cut{"its text ends in an ellipsis, and is whole at full size",
               Severity::kWarning};
  }

  std::optional<Cut> Hidden(int count) const {
    return Cut{fmt::format("its last {} not shown, and no ellipsis says so",
                           count == 1 ? "letter is"
                                      : fmt::format("{} letters are", count)),
               IsPreview() ? Severity::kWarning : Severity::kError};
  }

  // Whether the first or last line has only a part of its glyphs' height.
  bool IsSliced(const Reading& reading, const Side& side) const {
    const std::vector<Line>& lines = reading.drawn.lines;
    const Line& line = side.outward > 0 ? lines.back() : lines.front();
    const int edge = line.box.*side.edge;
    const int row = side.outward > 0 ? edge - 1 : edge;
    const Rect cut{line.box.left, row, line.box.right, row + 1};
    const auto flush = std::ranges::count(line.glyphs, edge, side.edge);
    if (flush * 10 < std::ssize(line.glyphs) * 6 ||
        (reading.ink.ShareOf(cut) > 0.85 && cut.width() > screen_.Dp(6)))
      return false;
    const bool at_edge = side.Gap(line.box, node_.bounds) <= 0;
    if (at_edge && GoesOn(reading, cut, side)) return false;
    const int strokes = reading.ink.StrokesAcross(cut);
    if (lines.size() > 1) {
      const Line& next = side.outward > 0 ? lines[lines.size() - 2] : lines[1];
      const bool is_read = !line.box.Intersect(reading.FoundBox()).empty();
      // A page of text often scrolls by itself, and does not say so.
      constexpr size_t kMostLines = 8;
      if (lines.size() > kMostLines) return false;
      if (!reading.legible)
        return at_edge && strokes >= 3 &&
               line.box.height() * 10 < next.box.height() * 7;
      if (reading.IsSure() && reading.em >= screen_.Dp(8)) {
        const double pitch = side.outward > 0 ? line.baseline - next.baseline
                                              : next.baseline - line.box.top;
        return pitch < reading.em * (side.outward > 0 ? 1.05 : 1.75) &&
               pitch > reading.em * 0.3 &&
               (at_edge || (side.outward > 0 && !is_read && strokes >= 2 &&
                            line.box.height() < reading.em * 0.55)) &&
               (side.outward > 0
                    ? reading.CountLost(reading.last, reading.letters.size())
                    : reading.CountLost(0, reading.first)) > 0;
      }
      // With no letter found, these may be the blots of a picture.
      if (side.outward < 0 || strokes < 4 ||
          line.box.height() > next.box.height())
        return false;
    }
    // The glyphs of a whole line are at least as high as they are wide.
    const bool too_low = line.box.height() * std::ssize(reading.letters) * 100 <
                         int64_t{line.box.width()} * 95;
    if (!reading.legible) return at_edge && strokes >= 3 && too_low;
    const auto pieces = std::ssize(line.glyphs);
    const auto letters = std::ssize(reading.letters);
    if (pieces > 3 * letters) return false;
    // Of a sliver, only the tall letters are left.
    if (at_edge && lines.size() == 1 && line.box.height() < screen_.Dp(7))
      return strokes >= 2;
    if (line.box.width() > pieces * screen_.Dp(36) ||
        strokes < std::min<int64_t>(3, letters))
      return false;
    return at_edge ||
           (side.outward > 0 && lines.size() == 1 && !reading.IsSure() &&
            letters >= 2 && pieces * 10 >= letters * 7 && strokes > letters &&
            flush * 10 >= pieces * 8 &&
            line.box.height() <
                line.box.width() * ShapeOf(reading.letters) * 0.85);
  }

  // Strokes that go on beyond the edge belong to something else, or else the
  // label's bounds are not where it is drawn.
  bool GoesOn(const Reading& reading, const Rect& cut, const Side& side) const {
    const int y = cut.top + side.outward;
    if (y < 0 || y >= screen_.image.bounds().bottom) return false;
    int strokes = 0;
    int going_on = 0;
    int gaps = 0;
    int still_gaps = 0;
    for (int x = cut.left; x < cut.right; ++x) {
      const bool same =
          !Contrasts(screen_.image.at(x, cut.top), screen_.image.at(x, y));
      const bool inked =
          reading.ink.CountIn({x, cut.top, x + 1, cut.bottom}) > 0;
      ++(inked ? strokes : gaps);
      (inked ? going_on : still_gaps) += same ? 1 : 0;
    }
    return going_on * 3 > strokes && still_gaps * 2 > gaps &&
           !Ink(screen_.image, {cut.left, y, cut.right, y + 1})
                .extent()
                .empty();
  }

  // The text is there from its beginning, and then it stops.
  std::optional<Cut> LostEnd(const Reading& reading) const {
    const size_t count = reading.letters.size();
    const int lost = reading.CountLost(reading.last, count);
    if (lost == 0) return std::nullopt;
    if (HasEllipsis(reading)) return Ellipsis();
    // All that may follow is a part of one glyph, or a check box or an icon.
    const Rect& end = reading.places[reading.last - 1];
    const Rect found = reading.FoundBox();
    int after = 0;
    for (const Rect& stray : reading.Strays()) {
      const bool is_frame = stray.width() * 2 > node_.bounds.width() &&
                            (stray.height() < reading.em * 0.3 ||
                             stray.Intersect(found) == found ||
                             stray.width() == node_.bounds.width());
      if (is_frame || stray.right <= found.left ||
          (stray.bottom < end.top && reading.last > 6) ||
          (stray.left > end.right + reading.em &&
           stray.height() > reading.em * 0.8) ||
          (stray.right <= end.right && stray.center_y() < end.bottom &&
           stray.center_y() > found.top))
        continue;
      if (++after > 1 || stray.top > end.bottom ||
          stray.height() < reading.em * 0.3 ||
          stray.width() >
              reading.letters[reading.last].width * reading.em * 0.85 ||
          (lost < 3 && !AtRightEdge(reading)))
        return std::nullopt;
    }
    if (FadesOut(reading)) return std::nullopt;

    // What comes next must have had no room: neither beside nor below.
    size_t word_end = reading.last + 1;
    while (word_end < count && !reading.letters[word_end].begins_word)
      ++word_end;
    const bool mid_word = !reading.letters[reading.last].begins_word;
    const double padding = screen_.Dp(node_.clickable ? 48 : 24);
    if ((!reading.letters[reading.last].begins_line &&
         node_.bounds.right - end.right >
             padding + (mid_word ? reading.em
                                 : reading.WidthOf(reading.last, word_end))) ||
        node_.bounds.bottom - end.bottom > reading.em * 1.2 + screen_.Dp(24) ||
        (ScrollerClips(kBottom) && !(mid_word && AtRightEdge(reading))) ||
        (AtRightEdge(reading) && ScrollerClips(kRight)))
      return std::nullopt;
    return Hidden(lost);
  }

  // The letters between the first line, which is whole, and the second.
  static int LostAtLineEnd(const Reading& reading) {
    constexpr size_t kSure = 12;
    const std::vector<Line>& lines = reading.drawn.lines;
    const auto first_in = [&](const Line& line) {
      return static_cast<size_t>(
          std::ranges::find(reading.places, line.glyphs.front()) -
          reading.places.begin());
    };
    if (lines.size() < 2 || first_in(lines[0]) != 0 || HasEllipsis(reading))
      return 0;
    size_t shown = 0;
    while (shown < reading.last &&
           reading.places[shown].top < lines[0].baseline &&
           (!reading.places[shown].empty() ||
            reading.letters[shown].is_punctuation))
      ++shown;
    const size_t next = first_in(lines[1]);
    return shown >= kSure && shown + 1 >= lines[0].glyphs.size() &&
                   next > shown + 3 && next + kSure <= reading.last &&
                   reading.CountLost(next, next + kSure) == 0 &&
                   std::abs(lines[0].box.right - lines[1].box.right) <
                       reading.em / 2
               ? reading.CountLost(shown, next)
               : 0;
  }

  // Some versions of Android draw only two dots.
  static bool HasEllipsis(const Reading& reading) {
    int dots = 0;
    for (const Line& line : reading.drawn.lines) {
      for (const Rect& glyph : line.glyphs) {
        const bool is_dot =
            glyph.height() < reading.em * 0.25 &&
            glyph.width() < reading.em * 0.7 &&
            std::abs(glyph.bottom - line.baseline) < reading.em * 0.1;
        dots = is_dot ? dots + (glyph.width() > 2 * glyph.height() ? 2 : 1) : 0;
        if (dots >= 2) return true;
      }
    }
    return false;
  }

  // A fading edge says, as an ellipsis does, that the text goes on.
  bool FadesOut(const Reading& reading) const {
    const auto contrast = [&](const Rect& glyph) {
      int most = 0;
      for (int y = glyph.top; y < glyph.bottom; ++y) {
        for (int x = glyph.left; x < glyph.right; ++x)
          most = std::max(most, Distance(screen_.image.at(x, y),
                                         reading.ink.background().data()));
      }
      return most;
    };
    return contrast(reading.drawn.lines.back().glyphs.back()) * 10 <
           contrast(reading.places[reading.first]) * 7;
  }

  bool AtRightEdge(const Reading& reading) const {
    return node_.bounds.right - reading.ink.extent().right < reading.em * 0.35;
  }

  const Scene& scene_;
  const ui::Screen& screen_;
  const Node& node_;
};

// What looks like a cut may be where another widget begins.
bool IsCrossed(const Scene& scene, const Node& label) {
  const Rect ink =
      ui::Grown(scene.Read(label).ink.extent(), scene.screen.Dp(2));
  return std::ranges::any_of(scene.Meeting(label), [&](const Node* other) {
    // A drawer hides the page, and nothing there crosses its rows.
    if (scene.IsDrawnAfter(label, *other) && scene.IsUnderASheet(*other) &&
        scene.OnDifferentSheets(label, *other))
      return false;
    const bool covers =
        !Scene::IsLabel(*other) && scene.IsDrawnAfter(*other, label);
    const Rect shared = scene.Essential(*other)
                            .Intersect(label.bounds)
                            .Intersect(covers ? label.bounds : ink);
    return std::min(shared.width(), shared.height()) > scene.screen.Dp(3) &&
           !(Scene::IsLabel(*other) && scene.IsUnderASheet(*other)) &&
           !(Scene::IsLabel(*other) && scene.Read(*other).IsWhole() &&
             shared.area() * 8 < ink.area()) &&
           (other->bounds.area() < 4 * label.bounds.area() ||
            other->clickable || Scene::IsLabel(*other) ||
            scene.IsDrawnAfter(*other, label));
  });
}

}  // namespace

std::vector<Finding> FindTruncation(const Scene& scene) {
  constexpr int kMostlyCovered = 90;
  std::vector<Finding> findings;
  for (const Node* const node : scene.marks.nodes()) {
    if (!Scene::IsLabel(*node) || node->editable || node->layout.moves)
      continue;
    const Label label(scene, *node);
    const std::optional<Rect>& frame = node->layout.frame;
    const std::optional<Cut> cut =
        frame ? label.FromLayout(*frame) : label.FromPixels();
    if (!cut ||
        (node->layout.paint && node->layout.paint->covered > kMostlyCovered) ||
        scene.Read(*node).ink.extent().empty() ||
        scene.IsUnderASheet(*node, /*any_size=*/!frame) ||
        (!frame && IsCrossed(scene, *node)))
      continue;
    findings.push_back(
        {.type = "text_truncation",
         .severity = cut->severity,
         .bounds = node->bounds,
         .nodes = {node->index},
         .evidence = scene.screen.Describe(*node) + ": " + cut->evidence,
         .explanation = "The text needs more room than it gets, and no "
                        "scrolling shows the rest."});
  }
  return findings;
}

}  // namespace screenproof::oracle
