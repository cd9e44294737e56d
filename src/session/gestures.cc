#include "session/gestures.h"

#include <algorithm>

#include "ui/name.h"

namespace screenproof::session {
namespace {

using Kind = ui::Step::Kind;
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

// The way that the finger goes. To scroll, that is away from the hidden
// content.
std::pair<int, int> WayOf(Kind kind) {
  switch (kind) {
    case Kind::kSwipeUp:
    case Kind::kScrollDown:
      return {0, -1};
    case Kind::kSwipeLeft:
    case Kind::kScrollRight:
      return {-1, 0};
    case Kind::kSwipeRight:
    case Kind::kScrollLeft:
      return {1, 0};
    default:
      return {0, 1};
  }
}

device::Gesture Scroll(Kind kind, const Rect& area, int percent) {
  constexpr Millis kScrollTime(700);
  const auto [dx, dy] = WayOf(kind);
  device::Gesture gesture = Stroke(area, dx, dy, percent, kScrollTime);
  gesture.comes_to_rest = true;
  return gesture;
}

// A box that scrolls by itself would take the stroke, so it starts beside that.
device::Gesture ScrollOuter(Kind kind, const ui::Screen& screen,
                            const ui::Node& scroller, int percent) {
  const Rect area = Touchable(screen, scroller.bounds);
  const device::Gesture middle = Scroll(kind, area, percent);
  if (WayOf(kind).first != 0) return middle;
  // In percent of the area. A web page has no drawer at its edge.
  const int edge = scroller.is_web() ? -48 : -40;
  for (const auto& [across, down] : {std::pair{0, 0},
                                     {0, 8},
                                     {0, -8},
                                     {0, 15},
                                     {0, -15},
                                     {edge, 0},
                                     {-edge, 0}}) {
    device::Gesture gesture = middle;
    gesture.from_x = gesture.to_x += area.width() * across / 100;
    gesture.from_y += area.height() * down / 100;
    gesture.to_y += area.height() * down / 100;
    if (std::ranges::none_of(
            screen.Subtree(scroller).subspan(1), [&](const ui::Node& part) {
              return part.scrollable && part.bounds.area() * 2 < area.area() &&
                     part.bounds.Contains(gesture.from_x, gesture.from_y);
            }))
      return gesture;
  }
  return middle;
}

device::Gesture Swipe(Kind kind, const ui::Screen& screen,
                      const ui::Node& target) {
  // Far and quick enough to dismiss a row.
  constexpr int kSwipePercent = 76;
  constexpr Millis kSwipeTime(220);
  const auto [dx, dy] = WayOf(kind);
  Rect area = Touchable(screen, target.bounds);
  // A label is too narrow to swipe its row away.
  const ui::Node* row =
      screen.ControlOf(target) != nullptr ? screen.ControlOf(target) : &target;
  if (const ui::Node* const list = screen.ScrollerOf(target);
      list != nullptr && dx != 0 && (row == &target || !list->Holds(*row)))
    row = list;
  if (dx != 0)
    area = {row->bounds.left, area.top, row->bounds.right, area.bottom};
  return Stroke(area, dx, dy, kSwipePercent, kSwipeTime);
}

}  // namespace

device::Gesture DragGesture(const ui::Screen& screen, const ui::Node& from,
                            const ui::Node& to) {
  constexpr Millis kDragTime(1200);
  const auto row_of = [&](const ui::Node& node) {
    const ui::Node* row = &node;
    const ui::Node* const list = screen.ScrollerOf(node);
    while (list != nullptr && row->parent != list->index)
      row = screen.ParentOf(*row);
    // Compose and a page have no widget for a row.
    return row->Holds(from) && row->Holds(to) ? &node : row;
  };
  const Rect start = row_of(from)->bounds;
  const Rect end = row_of(to)->bounds;
  const auto parts = screen.Subtree(*row_of(from));
  const auto handle = std::ranges::find_if(parts, [&](const ui::Node& part) {
    return part.text.empty() && part.children.empty() && !part.bounds.empty() &&
           ui::Name(screen, part)
               .HasAnyOf({"drag", "handle", "reorder", "grip"});
  });
  const Rect grip = handle == parts.end() ? from.bounds : handle->bounds;
  // A list swaps two rows only once the moved one has passed the other's far
  // edge.
  const auto way = [&](int near, int far, int other_near, int other_far) {
    const int beyond = std::min(far - near, other_far - other_near) / 4;
    return other_near > near   ? other_far - far + beyond
           : other_near < near ? other_near - near - beyond
                               : 0;
  };
  const Rect window = screen.Window();
  const bool is_in_column = start.left < end.right && end.left < start.right;
  return {.from_x = grip.center_x(),
          .from_y = grip.center_y(),
          .to_x = std::clamp(
              grip.center_x() + (is_in_column ? 0
                                              : way(start.left, start.right,
                                                    end.left, end.right)),
              window.left, window.right),
          .to_y = std::clamp(grip.center_y() + way(start.top, start.bottom,
                                                   end.top, end.bottom),
                             window.top, window.bottom),
          .duration = kDragTime,
          .comes_to_rest = true,
          .drags = true};
}

std::vector<device::Gesture> GesturesFor(Kind kind, const ui::Screen& screen,
                                         const ui::Node& target) {
  // Twice Android's usual timeout for a long press.
  constexpr Millis kLongPressTime(1000);
  // A third of a page stays in sight, so that pages overlap by whole rows.
  constexpr int kScrollPercent = 64;
  // AndroidX refreshes after a pull of 128 dp, and Compose after 160.
  constexpr int kNudgeDp = 96;
  constexpr size_t kStrokesInNudge = 3;
  const Rect area = Touchable(screen, target.bounds);
  switch (kind) {
    case Kind::kTap:
    case Kind::kType:
    case Kind::kDoubleTap: {
      device::Gesture press = Press(screen, target, Millis(0));
      press.twice = kind == Kind::kDoubleTap;
      return {press};
    }
    case Kind::kSlide: {
      // Sliders seldom begin there.
      constexpr int kSlidePercent = 72;
      const int x = area.left + area.width() * kSlidePercent / 100;
      return {{x, area.center_y(), x, area.center_y(), Millis(0)}};
    }
    case Kind::kLongPress:
      return {Press(screen, target, kLongPressTime)};
    case Kind::kNudgeUp:
      return std::vector(kStrokesInNudge,
                         ScrollOuter(kind, screen, target,
                                     std::min(kScrollPercent,
                                              100 * screen.Dp(kNudgeDp) /
                                                  std::max(1, area.height()))));
    default:
      return {ui::About(kind).needs == ui::StepKind::Needs::kScroller
                  ? ScrollOuter(kind, screen, target, kScrollPercent)
                  : Swipe(kind, screen, target)};
  }
}

}  // namespace screenproof::session
