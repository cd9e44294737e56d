// Finds what lies on the hinge of a half-open device. A wide control can be
// tapped on either side, and a text can still be read, so only a small control
// is an error.

#include <fmt/core.h>

#include "oracle/display/scene.h"

namespace screenproof::oracle {

std::vector<ui::Finding> FindUnderHinge(const Scene& scene) {
  const ui::Screen& screen = scene.screen;
  const Rect& hinge = screen.hinge;
  const bool upright = hinge.height() > hinge.width();
  std::vector<ui::Finding> findings;
  bool has_warned = false;
  for (const ui::Node* const node : scene.marks.Meeting(hinge)) {
    const bool is_control = scene.IsSmallControl(*node);
    if (!is_control && !Scene::IsLabel(*node)) continue;
    const Rect box = is_control ? node->bounds : scene.Essential(*node);
    const int across = upright ? box.width() : box.height();
    const int off_center =
        std::abs(upright ? box.center_x() - hinge.center_x()
                         : box.center_y() - hinge.center_y());
    const bool is_error = is_control && across <= screen.Dp(72);
    if (off_center * 4 > across || (!is_error && (is_control || has_warned)) ||
        (!upright && scene.ScrollsClear(*node, hinge)) ||
        scene.IsUnderASheet(*node))
      continue;
    has_warned |= !is_error;
    findings.push_back(
        {.type = "fold_mismatch",
         .severity = is_error ? ui::Finding::Severity::kError
                              : ui::Finding::Severity::kWarning,
         .bounds = box,
         .nodes = {node->index},
         .evidence = fmt::format("{} lies on the hinge at {}",
                                 screen.Describe(*node), ui::ToString(hinge)),
         .explanation = "The layout ignores the fold, where a half-open device "
                        "is hard to read and to tap.",
         .widget = "the hinge under "});
  }
  return findings;
}

}  // namespace screenproof::oracle
