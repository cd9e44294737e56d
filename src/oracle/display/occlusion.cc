// Finds a label or a control that another widget covers. Badges, drawers and
// whatever scrolling moves out from under a floating button are not defects.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/display/ink.h"
#include "oracle/display/scene.h"

namespace screenproof::oracle {
namespace {

using ui::Finding;
using ui::Node;

// A snackbar goes away by itself.
bool IsTransient(const ui::Screen& screen, const Node& node) {
  const Node* const parent = screen.ParentOf(node);
  const Node& family =
      parent != nullptr && parent->end - parent->index < 6 ? *parent : node;
  return std::any_of(
      &family, &family + (family.end - family.index),
      [](const Node& inner) { return base::Contains(inner.id, "snackbar"); });
}

// What of a widget must stay visible: a label's glyphs, or else all of it.
Rect Essential(const Node& node) {
  return node.layout.frame.value_or(node.layout.box.value_or(node.bounds))
      .Intersect(node.bounds);
}

// The covered part looks different from the same part at full size.
bool ChangedSinceFullSize(const Scene& scene, const Node& node,
                          const Node& twin, const Rect& covered) {
  const int dx = twin.bounds.center_x() - node.bounds.center_x();
  const int dy = twin.bounds.center_y() - node.bounds.center_y();
  const Rect before{covered.left + dx, covered.top + dy, covered.right + dx,
                    covered.bottom + dy};
  return Difference(scene.screen.image, covered, scene.full_size->image,
                    before) > 0.08;
}

// The cover's own edge runs across the widget, whose text shows on the far
// side.
bool EdgeCutsAcross(const ui::Image& image, const Rect& widget,
                    const Rect& cover) {
  const Rect covered = widget.Intersect(cover);
  Rect clear = widget;
  if (covered.width() == widget.width()) {
    (covered.top > widget.top ? clear.bottom : clear.top) =
        covered.top > widget.top ? covered.top : covered.bottom;
  } else {
    (covered.left > widget.left ? clear.right : clear.left) =
        covered.left > widget.left ? covered.left : covered.right;
  }
  const Ink outside(image, clear);
  const Rect& ink = outside.extent();
  const bool text_runs_under =
      !Rect{ink.left - 2, ink.top - 2, ink.right + 2, ink.bottom + 2}
           .Intersect(covered)
           .empty();
  return outside.LooksLikeText() && text_runs_under &&
         outside.StrokesInRow(ink.center_y()) >= 3 &&
         Contrasts(outside.background().data(),
                   Ink(image, covered).background().data());
}

}  // namespace

std::vector<Finding> FindOcclusion(const Scene& scene) {
  const ui::Screen& screen = scene.screen;
  std::vector<Finding> findings;
  for (const Node* const under : scene.marks.nodes()) {
    const bool is_control =
        (under->clickable || under->editable) &&
        under->bounds.area() * 5 < screen.RootOf(*under).bounds.area();
    if (!Scene::IsLabel(*under) && !is_control) continue;
    const Rect essential = under->clickable ? under->bounds : Essential(*under);
    for (const Node* const over : scene.marks.nodes()) {
      const Rect covered = essential.Intersect(over->bounds);
      if (covered.empty() || covered.area() * 100 < essential.area() * 30 ||
          under->Holds(*over) || over->Holds(*under) ||
          !scene.IsDrawnAfter(*over, *under) ||
          scene.ScrollApart(*under, *over) || IsTransient(screen, *over))
        continue;
      const Node* const twin_under = scene.AtFullSize(*under);
      const Node* const twin_over = scene.AtFullSize(*over);
      const bool compared = twin_under != nullptr && twin_over != nullptr;
      if (compared
              ? !twin_under->bounds.Intersect(twin_over->bounds).empty() ||
                    !ChangedSinceFullSize(scene, *under, *twin_under, covered)
              : !Scene::IsLabel(*under) ||
                    scene.OnDifferentSheets(*under, *over) ||
                    !EdgeCutsAcross(screen.image, essential, over->bounds))
        continue;
      findings.push_back(
          {"widget_occlusion",
           Finding::Severity::kError,
           covered,
           {under->index, over->index},
           {},
           fmt::format("{} is {} % covered by {}{}", screen.Describe(*under),
                       covered.area() * 100 / essential.area(),
                       screen.Describe(*over),
                       compared ? "; it is clear at full size" : ""),
           "One widget is drawn over another, and no scrolling uncovers it."});
      break;
    }
  }
  return findings;
}

}  // namespace screenproof::oracle
