#include "session/gestures.h"

#include <algorithm>

namespace screenproof::session {
namespace {

using Kind = ui::Action::Kind;
using base::Millis;

Rect Touchable(const ui::Screen& screen, const Rect& bounds) {
  Rect rest = bounds;
  if (!screen.status_bar.Intersect(rest).empty())
    rest.top = screen.status_bar.bottom;
  const Rect& bar = screen.navigation_bar;
  if (!bar.Intersect(rest).empty() && bar.width() > bar.height())
    rest.bottom = bar.top;
  return rest.empty() ? bounds : rest;
}

device::Gesture Press(const ui::Screen& screen, const ui::Node& target,
                      Millis duration) {
  const Rect area = Touchable(screen, target.bounds);
  for (const auto& [across, down] : {std::pair{50, 50},
                                     {25, 50},
                                     {75, 50},
                                     {50, 20},
                                     {50, 80},
                                     {8, 50},
                                     {92, 50}}) {
    const int x = area.left + area.width() * across / 100;
    const int y = area.top + area.height() * down / 100;
    const auto intercepts = [&](const ui::Node& other) {
      return other.clickable && other.index > target.index &&
             other.bounds.Contains(x, y) && other.bounds != target.bounds;
    };
    if (std::ranges::none_of(screen.nodes, intercepts))
      return {x, y, x, y, duration};
  }
  return {area.center_x(), area.center_y(), area.center_x(), area.center_y(),
          duration};
}

// A stroke through the middle of an area, in the direction (dx, dy). It starts
// away from the edges, where drawers and the Back gesture live.
device::Gesture Stroke(const Rect& area, int dx, int dy, int percent,
                       Millis duration) {
  const int reach_x = dx * area.width() * percent / 200;
  const int reach_y = dy * area.height() * percent / 200;
  return {area.center_x() - reach_x, area.center_y() - reach_y,
          area.center_x() + reach_x, area.center_y() + reach_y, duration};
}

}  // namespace

device::Gesture GestureFor(const ui::Action& action) {
  const ui::Screen& screen = *action.screen;
  const ui::Node& target = *action.node();
  if (action.kind < Kind::kScrollUp) {
    device::Gesture press = Press(
        screen, target, Millis(action.kind == Kind::kLongPress ? 1000 : 0));
    press.twice = action.kind == Kind::kDoubleTap;
    return press;
  }

  const bool scroll = action.kind <= Kind::kScrollRight;
  // Up, down, left, right. To scroll, the finger goes the other way.
  constexpr std::pair<int, int> kDirections[] = {
      {0, -1}, {0, 1}, {-1, 0}, {1, 0}};
  const auto [dx, dy] =
      kDirections[static_cast<int>(action.kind) -
                  static_cast<int>(scroll ? Kind::kScrollUp : Kind::kSwipeUp)];
  Rect area = Touchable(screen, target.bounds);
  if (scroll) {
    device::Gesture gesture = Stroke(area, -dx, -dy, 64, Millis(700));
    gesture.comes_to_rest = true;
    return gesture;
  }
  // A label is too narrow to swipe its row away.
  const ui::Node* row =
      screen.ControlOf(target) != nullptr ? screen.ControlOf(target) : &target;
  if (const ui::Node* const list = screen.ScrollerOf(target);
      list != nullptr && dx != 0 && (row == &target || !list->Holds(*row)))
    row = list;
  if (dx != 0)
    area = {row->bounds.left, area.top, row->bounds.right, area.bottom};
  return Stroke(area, dx, dy, 76, Millis(220));
}

}  // namespace screenproof::session
