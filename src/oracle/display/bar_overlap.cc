// Finds texts and controls under the status bar or the navigation bar.
// Backgrounds belong there, and so do rows that scroll out from under them.

#include <fmt/core.h>

#include <algorithm>

#include "oracle/display/scene.h"

namespace screenproof::oracle {
namespace {

using ui::Finding;
using ui::Node;

struct Bar {
  const char* name;
  Rect bounds;
};

// A bar that no dump tells of: black from side to side, between other colours,
// as high as a bar is, and not a widget of the app.
void AddBarsFromPixels(const Scene& scene, std::vector<Bar>& bars) {
  const ui::Image& image = scene.screen.image;
  const Rect all = image.bounds();
  const auto is_black = [&](int y) {
    constexpr Color kBlack{};
    for (int x = 0; x < all.right; x += 3) {
      if (Distance(image.at(x, y), kBlack.data()) > 6) return false;
    }
    return true;
  };
  const auto is_lit = [&](int y) {
    const Color color = Ink(image, {0, y, all.right, y + 1}).background();
    return color[0] + color[1] + color[2] > 200;
  };
  const Rect window = scene.screen.Window().Intersect(all);
  for (int y = window.center_y(); y < window.bottom; ++y) {
    const int top = y;
    while (y < window.bottom && is_black(y)) ++y;
    const Rect band{0, top, all.right, y};
    if (band.height() >= scene.screen.Dp(12) &&
        band.height() <= scene.screen.Dp(56) && y + 2 < window.bottom &&
        is_lit(top - 2) && is_lit(y + 1) &&
        std::ranges::none_of(scene.screen.nodes, [&](const Node& node) {
          return node.bounds.top == band.top ||
                 node.bounds.bottom == band.bottom;
        }))
      bars.push_back({"navigation bar", band});
  }
}

std::vector<Bar> BarsOf(const Scene& scene) {
  const ui::Screen& screen = scene.screen;
  std::vector<Bar> bars = {{"status bar", screen.status_bar},
                           {"navigation bar", screen.navigation_bar},
                           {"camera's cutout", screen.cutout}};
  if (!screen.cutout.Intersect(screen.status_bar).empty()) bars[2].bounds = {};
  if (scene.context.moved) bars[0].bounds = {};
  if (!screen.task.empty()) return bars;
  for (const Node& node : screen.nodes) {
    if (Scene::IsSystems(node) && node.ShortId() == "status_bar")
      bars[0].bounds = node.bounds;
    if (Scene::IsSystems(node) && node.ShortId() == "navigation_bar_frame")
      bars[1].bounds = node.bounds;
  }
  AddBarsFromPixels(scene, bars);
  return bars;
}

}  // namespace

std::vector<Finding> FindBarOverlap(const Scene& scene) {
  const ui::Screen& screen = scene.screen;
  std::vector<Finding> findings;
  for (const auto& [name, bar] : BarsOf(scene)) {
    const bool stray = bar != screen.cutout &&
                       bar.bottom < screen.Window().bottom &&
                       bar.top > screen.Window().center_y();
    for (const Node* const node : scene.marks.Meeting(bar)) {
      if (!Scene::IsLabel(*node) && !scene.IsSmallControl(*node)) continue;
      const Rect essential =
          Scene::IsLabel(*node) ? scene.Essential(*node) : node->bounds;
      const Rect covered = essential.Intersect(bar);
      // A turned phone has its bar at the side.
      const auto across =
          bar.height() > bar.width() ? &Rect::width : &Rect::height;
      // The line of a gesture bar leaves most of a control within reach.
      if ((covered.*across)() * 100 <
              (essential.*across)() * (stray ? 15 : 45) ||
          std::min(covered.width(), covered.height()) < screen.Dp(6) ||
          (!stray && scene.ScrollsClear(*node, bar)) ||
          Ink(screen.image, node->bounds).extent().empty() ||
          scene.IsUnderASheet(*node))
        continue;
      findings.push_back(
          {.type = "nav_bar_overlap",
           .severity = screen.has_gesture_bar && bar == screen.navigation_bar
                           ? Finding::Severity::kWarning
                           : Finding::Severity::kError,
           .bounds = covered,
           .nodes = {node->index},
           .evidence =
               fmt::format("{} lies under the {} at {}", screen.Describe(*node),
                           name, ui::ToString(bar)),
           .explanation =
               "The layout ignores the window's insets, so the system "
               "draws over the widget and takes its taps."});
    }
  }
  return findings;
}

}  // namespace screenproof::oracle
