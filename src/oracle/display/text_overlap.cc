// Finds two texts drawn over each other. Overlapping bounds only propose a
// pair: most of a label's box is empty, and a dump keeps what a drawer covers.

#include <fmt/core.h>

#include <algorithm>

#include "oracle/display/scene.h"
#include "ui/neighbors.h"

namespace screenproof::oracle {
namespace {

using ui::Finding;
using ui::Node;

// The ink in the shared part that is a letter of neither text. Strokes that
// cross enclose more holes than letters have.
Rect Tangle(const Reading& a, const Reading& b, const Rect& shared) {
  Rect tangle;
  const auto add = [&](const Reading& reading, const Reading& other) {
    for (const Rect& stray : reading.Strays()) {
      const Rect inside = stray.Intersect(shared);
      const bool is_others =
          other.IsSure() &&
          std::ranges::any_of(other.places, [&](const Rect& place) {
            return place.Intersect(inside).area() * 10 > inside.area() * 8;
          });
      const double filled = reading.ink.ShareOf(inside);
      const int holes = reading.CountHoles(stray);
      const bool crossed =
          holes >= 3 ||
          (holes >= 1 && stray.width() * 10 > stray.height() * 14) ||
          (holes >= 1 && reading.IsSure() &&
           stray.height() > reading.em * 1.05) ||
          (holes == 2 && stray.width() * 10 > stray.height() * 9);
      if (!is_others && filled > 0.2 && filled < 0.8 && crossed &&
          inside.area() * 3 > stray.area())
        tangle = ui::Around(tangle, inside);
    }
  };
  add(a, b);
  add(b, a);
  return tangle;
}

// Where strokes of a second colour run through a text that was read. Beside
// dark strokes, pale ones do not count as ink, so Tangle misses them.
Rect SecondColour(const Scene& scene, const Reading& reading,
                  const Rect& shared) {
  // Strokes fill this much of a line. A fill has more, and noise less.
  constexpr double kLeastShare = 0.03;
  constexpr double kMostShare = 0.3;
  // The rest of a line of text is soft edges. A photograph has no flat parts.
  constexpr double kFlatShare = 0.55;
  constexpr int kWidthOfTwoLetters = 12;
  const Rect place = reading.FoundBox().Intersect(shared);
  if (!reading.IsSure() || place.height() < reading.em * 0.6) return {};
  const std::vector<Patch> patches = FindPatches(scene.screen.image, place);
  if (patches.size() < 3 ||
      patches[0].share + patches[1].share + patches[2].share < kFlatShare ||
      patches[1].share > kMostShare || patches[2].share < kLeastShare ||
      !Contrasts(patches[1].color.data(), patches[2].color.data()))
    return {};
  // A word in another colour shares no columns with the rest, and an underline
  // no rows.
  int columns = 0;
  for (int x = 0; x < place.width(); ++x)
    columns += patches[1].columns[x] && patches[2].columns[x] ? 1 : 0;
  const Rect both = patches[1].extent.Intersect(patches[2].extent);
  return columns >= scene.screen.Dp(kWidthOfTwoLetters) &&
                 both.height() > reading.em * 0.4
             ? both
             : Rect{};
}

// A bar's title is drawn over whatever has scrolled under the bar.
bool IsOfThirdLabel(const Scene& scene, const Node& a, const Node& b,
                    const Rect& place) {
  return std::ranges::any_of(
      scene.marks.Meeting(place), [&](const Node* other) {
        return other != &a && other != &b && Scene::IsLabel(*other) &&
               scene.Read(*other).IsWhole() &&
               scene.Read(*other).FoundBox().Intersect(place).area() * 2 >
                   place.area();
      });
}

// Where both texts are drawn, by the pixels alone.
Rect ByPixels(const Scene& scene, const Node& a, const Node& b,
              const Rect& shared) {
  const Reading& first = scene.Read(a);
  const Reading& second = scene.Read(b);
  if (first.IsWhole() && second.IsWhole()) return {};
  // A tab has its label in two sizes, and draws one.
  if (a.text == b.text && (shared == a.bounds || shared == b.bounds)) return {};
  for (const Reading* const reading : {&first, &second}) {
    if (const Rect both = SecondColour(scene, *reading, shared); !both.empty())
      return both;
  }
  const Rect tangle = Tangle(first, second, shared);
  const auto objects = [&](const Reading& reading) {
    // A text of two letters is soon found by accident.
    return (!reading.legible &&
            !(Scene::KnowsItsBox(a) && Scene::KnowsItsBox(b))) ||
           (reading.IsWhole() &&
            ((reading.letters.size() > 3 &&
              reading.CountLost(0, reading.last) == 0) ||
             ui::Grown(reading.FoundBox(), scene.screen.Dp(4))
                 .Intersect(tangle)
                 .empty()));
  };
  return objects(first) || objects(second) ||
                 tangle.height() < scene.screen.Dp(3) ||
                 tangle.width() < scene.screen.Dp(5) ||
                 IsOfThirdLabel(scene, a, b, tangle)
             ? Rect{}
             : tangle;
}

// The device has put the glyphs of both in the shared part, and there is ink.
bool ByLayout(const Scene& scene, const Node& a, const Node& b,
              const Rect& shared) {
  return Scene::KnowsItsBox(a) && Scene::KnowsItsBox(b) &&
         shared.width() >= scene.screen.Dp(5) &&
         shared.height() >= scene.screen.Dp(5) &&
         shared.height() * 2 >=
             std::min({Scene::BoxOf(a).height(), Scene::BoxOf(b).height(),
                       scene.screen.Dp(24)}) &&
         !(scene.Read(a).IsWhole() && scene.Read(b).IsWhole()) &&
         scene.Read(a).ink.ShareOf(shared) > 0.08 &&
         scene.Read(b).ink.ShareOf(shared) > 0.08;
}

// The largest place that two runs of text share. `is_graze` if it spoils less
// than a letter.
struct Clash {
  Rect bounds;
  bool is_graze = true;
};

Clash ByDrawing(const ui::Paint& a, const ui::Paint& b) {
  // Descenders may reach between the next line's ascenders by a quarter of a
  // line.
  constexpr double kTouching = 0.25;
  constexpr double kSpoiling = 0.4;
  Clash clash;
  if (!a.IsInFront() || !b.IsInFront() || a.runs == b.runs) return clash;
  for (const Rect& first : a.runs) {
    for (const Rect& second : b.runs) {
      const Rect shared = first.Intersect(second);
      const int line = std::min(first.height(), second.height());
      // Where one has a background of its own, it covers the other.
      if (shared.height() > kTouching * line &&
          shared.width() > kTouching * line &&
          shared.area() > clash.bounds.area() &&
          std::max(a.covered_at.Intersect(shared).area(),
                   b.covered_at.Intersect(shared).area()) *
                  2 <
              shared.area())
        clash = {shared,
                 shared.height() < kSpoiling * line || shared.width() < line};
    }
  }
  return clash;
}

}  // namespace

std::vector<Finding> FindTextOverlap(const Scene& scene) {
  const ui::Screen& screen = scene.screen;
  std::vector<Finding> findings;
  for (const Node* const a : scene.marks.nodes()) {
    if (!Scene::IsLabel(*a)) continue;
    for (const Node* const b : scene.Meeting(*a)) {
      const Rect shared = Scene::BoxOf(*a).Intersect(Scene::BoxOf(*b));
      if (a->index >= b->index || !Scene::IsLabel(*b) ||
          std::min(shared.width(), shared.height()) < screen.Dp(3) ||
          (a->text == b->text && a->bounds == b->bounds) ||
          scene.ScrollApart(*a, *b) || scene.IsInWebView(*a))
        continue;
      const Node* const twin_a = scene.AtFullSize(*a);
      const Node* const twin_b = scene.AtFullSize(*b);
      const bool apart_before =
          twin_a != nullptr && twin_b != nullptr &&
          Scene::BoxOf(*twin_a).Intersect(Scene::BoxOf(*twin_b)).empty();
      const bool is_drawn = a->layout.paint && b->layout.paint;
      const auto [both, is_graze] =
          is_drawn ? ByDrawing(*a->layout.paint, *b->layout.paint)
                   : Clash{apart_before && ByLayout(scene, *a, *b, shared)
                               ? shared
                               : ByPixels(scene, *a, *b, shared),
                           false};
      if (both.empty() ||
          (!is_drawn &&
           (scene.IsFilledOver(*a, *b) || scene.IsFilledOver(*b, *a) ||
            scene.IsUnderASheet(*a) || scene.IsUnderASheet(*b) ||
            (!apart_before && scene.OnDifferentSheets(*a, *b)))))
        continue;
      findings.push_back(
          {.type = "text_overlap",
           .severity = is_graze ? Finding::Severity::kWarning
                                : Finding::Severity::kError,
           .bounds = both,
           .nodes = {a->index, b->index},
           .evidence = fmt::format(
               "{} and {} both draw text in {}{}", screen.Describe(*a),
               screen.Describe(*b), ui::ToString(both),
               apart_before ? "; they are apart at full size" : ""),
           .explanation = "Two texts share the same place, so neither can be "
                          "read there."});
    }
  }
  return findings;
}

}  // namespace screenproof::oracle
