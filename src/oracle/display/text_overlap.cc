// Finds two texts drawn over each other. Overlapping bounds only propose a
// pair: most of a label's box is empty, and a dump keeps what a drawer covers.

#include <fmt/core.h>

#include "oracle/display/ink.h"
#include "oracle/display/scene.h"

namespace screenproof::oracle {
namespace {

using ui::Finding;
using ui::Node;

std::optional<Rect> KnownTextBox(const Node& node) {
  const std::optional<Rect>& box =
      node.layout.frame ? node.layout.frame : node.layout.box;
  return box ? std::optional(box->Intersect(node.bounds)) : std::nullopt;
}

// Where a label's glyphs are, if the device or the full-size capture tells.
std::optional<Rect> TextBox(const Scene& scene, const Node& node) {
  if (const std::optional<Rect> known = KnownTextBox(node)) return known;
  const Node* const twin = scene.AtFullSize(node);
  if (twin == nullptr || twin->bounds.width() != node.bounds.width() ||
      twin->bounds.height() != node.bounds.height())
    return std::nullopt;
  const Rect ink = Ink(scene.full_size->image, twin->bounds).extent();
  const int dx = node.bounds.left - twin->bounds.left;
  const int dy = node.bounds.top - twin->bounds.top;
  return Rect{ink.left + dx, ink.top + dy, ink.right + dx, ink.bottom + dy};
}

// If one label's background hid the other, the shared part would hold no more
// ink than either has alone.
bool BothAreDrawn(const ui::Image& image, const Rect& a, const Rect& b) {
  const Ink ink(image,
                {std::min(a.left, b.left), std::min(a.top, b.top),
                 std::max(a.right, b.right), std::max(a.bottom, b.bottom)});
  const Rect shared = a.Intersect(b);
  const int in_shared = ink.CountIn(shared);
  const auto drawn_outside = [&](const Rect& box) {
    const int64_t area = box.area() - shared.area();
    return area * 5 < box.area() ||
           int64_t{ink.CountIn(box) - in_shared} * 25 > area;
  };
  return int64_t{in_shared} * 8 > shared.area() &&
         int64_t{in_shared} * 10 < shared.area() * 8 && drawn_outside(a) &&
         drawn_outside(b);
}

// Two one-line labels, one partly above the other, whose lines merge into one
// band of ink that is higher than either label could fill.
bool LinesMerge(const ui::Image& image, const Rect& a, const Rect& b) {
  const Rect& upper = a.top < b.top ? a : b;
  const Rect& lower = a.top < b.top ? b : a;
  const Rect shared = a.Intersect(b);
  const Ink ink(image, {shared.left, upper.top, shared.right, lower.bottom});
  const std::vector<Ink::Band> bands = ink.Bands();
  return upper.bottom < lower.bottom && ink.LooksLikeText() &&
         bands.size() == 1 && bands[0].top < lower.top &&
         bands[0].bottom > upper.bottom &&
         (bands[0].bottom - bands[0].top) * 10 >
             std::max(a.height(), b.height()) * 9 &&
         ink.StrokesInRow(shared.center_y()) >= 4 &&
         ink.StrokesInRow(bands[0].top + 3) >= 2 &&
         ink.StrokesInRow(bands[0].bottom - 4) >= 2;
}

}  // namespace

std::vector<Finding> FindTextOverlap(const Scene& scene) {
  const ui::Screen& screen = scene.screen;
  std::vector<Finding> findings;
  for (const Node* const a : scene.marks.nodes()) {
    for (const Node* const b : scene.marks.nodes()) {
      if (a->index >= b->index || a->bounds.Intersect(b->bounds).empty() ||
          !Scene::IsLabel(*a) || !Scene::IsLabel(*b) || a->text == b->text ||
          scene.ScrollApart(*a, *b))
        continue;
      const Node* const twin_a = scene.AtFullSize(*a);
      const Node* const twin_b = scene.AtFullSize(*b);
      const bool apart_before =
          twin_a != nullptr && twin_b != nullptr &&
          twin_a->bounds.Intersect(twin_b->bounds).empty();
      if (!apart_before && scene.OnDifferentSheets(*a, *b)) continue;

      const std::optional<Rect> box_a = TextBox(scene, *a);
      const std::optional<Rect> box_b = TextBox(scene, *b);
      const Rect shared =
          box_a.value_or(a->bounds).Intersect(box_b.value_or(b->bounds));
      if (shared.height() < screen.Dp(5) || shared.width() < screen.Dp(5))
        continue;
      if (box_a && box_b ? !BothAreDrawn(screen.image, *box_a, *box_b)
                         : !LinesMerge(screen.image, a->bounds, b->bounds))
        continue;
      findings.push_back(
          {"text_overlap",
           Finding::Severity::kError,
           shared,
           {a->index, b->index},
           {},
           fmt::format("{} and {} both draw text in {}{}", screen.Describe(*a),
                       screen.Describe(*b), ui::ToString(shared),
                       apart_before ? "; they are apart at full size" : ""),
           "Two texts share the same place, so neither can be read there."});
    }
  }
  return findings;
}

}  // namespace screenproof::oracle
