// Finds image views that show no picture: nothing, a flat fill, or a small sign
// in a large frame. Swatches, rules and spacers are image views too, so only a
// view that is meant to show something is an error.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/display/scene.h"
#include "ui/neighbors.h"

namespace screenproof::oracle {
namespace {

using ui::Finding;
using ui::Node;

bool NamedAs(const Node& node, std::initializer_list<std::string_view> names) {
  const std::vector<std::string> words =
      base::Words(std::string(node.ShortId()) + " " + node.description);
  return std::ranges::any_of(names, [&](std::string_view name) {
    return std::ranges::any_of(
        words, [&](const std::string& word) { return word.starts_with(name); });
  });
}

// The box of one colour around the view's centre, if sharp edges bound it.
Rect FlatFill(const ui::Image& image, const Rect& view) {
  const int x = view.center_x();
  const int y = view.center_y();
  const auto is_same = [&](int at_x, int at_y) {
    return view.Contains(at_x, at_y) &&
           Distance(image.at(at_x, at_y), image.at(x, y)) < 6;
  };
  Rect fill{x, y, x, y};
  while (is_same(fill.left - 1, y)) --fill.left;
  while (is_same(fill.right, y)) ++fill.right;
  while (is_same(x, fill.top - 1)) --fill.top;
  while (is_same(x, fill.bottom)) ++fill.bottom;
  // A shape with round corners or a second part has other ink around it.
  const Rect ring = ui::Grown(fill, 4);
  const Ink outside(image, ring, ui::Grown(fill, 1));
  const bool centered = std::abs(fill.center_x() - x) * 4 < view.width() &&
                        std::abs(fill.center_y() - y) * 8 < view.height();
  return centered && fill.area() * 8 > view.area() &&
                 Ink(image, fill).extent().empty() &&
                 outside.ShareOf(fill) > 0.98 &&
                 outside.CountIn(ring) <= ui::Grown(fill, 1).area()
             ? fill
             : Rect{};
}

// Whether a view begins with the sign that Chromium, and so each WebView, draws
// for an image that did not load: a green hill under a pale sky.
bool ShowsBrowsersSign(const ui::Screen& screen, const Rect& view) {
  constexpr Color kSky{0xc5, 0xd6, 0xf3};
  constexpr Color kHill{0x58, 0xae, 0x39};
  constexpr int kSideOfSign = 17;
  constexpr int kSameColor = 8;
  const Rect sign =
      view.Intersect({view.left, view.top, view.left + screen.Dp(kSideOfSign),
                      view.top + screen.Dp(kSideOfSign)});
  int64_t sky = 0;
  int64_t hill = 0;
  for (int y = sign.top; y < sign.bottom; ++y) {
    for (int x = sign.left; x < sign.right; ++x) {
      const uint8_t* const pixel = screen.image.at(x, y);
      sky += Distance(pixel, kSky.data()) < kSameColor ? 1 : 0;
      hill += y > sign.center_y() && Distance(pixel, kHill.data()) < kSameColor
                  ? 1
                  : 0;
    }
  }
  // In the sign itself, each takes over a tenth.
  constexpr int kLeastPart = 20;
  return std::min(sky, hill) * kLeastPart > sign.area();
}

enum class Shown { kPicture, kNothing, kBareButton, kFill, kSign };

Shown WhatIsShown(const ui::Screen& screen, const Node& node) {
  const Rect& view = node.bounds;
  if (ShowsBrowsersSign(screen, view)) return Shown::kSign;
  const Ink ink(screen.image, view);
  const Rect& drawn = ink.extent();
  const Rect fill = FlatFill(screen.image, view);
  if (std::min(fill.width(), fill.height()) >= screen.Dp(12))
    return Shown::kFill;
  if (drawn.empty()) return Shown::kNothing;
  const int least = std::min(view.width(), view.height());
  if (node.clickable && least >= screen.Dp(32) && ink.ShareOf(view) > 0.04 &&
      std::abs(drawn.center_x() - view.center_x()) < screen.Dp(2) &&
      Ink(screen.image, ui::Grown(view, -least / 5)).extent().empty())
    return Shown::kBareButton;
  const Rect middle = Ink(screen.image, ui::Grown(view, -least / 4)).extent();
  const bool lone_sign =
      least >= screen.Dp(96) && !node.clickable && !middle.empty() &&
      ink.CountIn(middle) * 5 > ink.CountIn(view) &&
      std::max(middle.width(), middle.height()) <= screen.Dp(32) &&
      std::abs(middle.center_x() - view.center_x()) < screen.Dp(4) &&
      std::abs(middle.center_y() - view.center_y()) < screen.Dp(4);
  return lone_sign ? Shown::kSign : Shown::kPicture;
}

bool HasLikeSibling(const ui::Screen& screen, const Node& node) {
  const Node* const parent = screen.ParentOf(node);
  return parent != nullptr &&
         std::ranges::count_if(parent->children, [&](int child) {
           return screen[child].class_name == node.class_name &&
                  screen[child].bounds.area() == node.bounds.area();
         }) > 1;
}

// Whether at least two other rows have this view, and all show a picture in it.
bool OtherRowsHaveOne(const ui::Screen& screen, const Node& list,
                      const Node& node) {
  int others = 0;
  for (int i = list.index; i < list.end && !node.id.empty(); ++i) {
    if (i == node.index || screen[i].id != node.id) continue;
    if (Ink(screen.image, screen[i].bounds).extent().empty()) return false;
    ++others;
  }
  return others >= 2;
}

// Whether the same view had a picture at full size, or before scrolling.
bool HadPicture(const Scene& scene, const Node& node) {
  const Node* const twin = scene.AtFullSize(node);
  if (twin == nullptr || scene.context.night_differs) return false;
  const Ink before(scene.context.full_size->image, twin->bounds);
  return before.ShareOf(twin->bounds) > 0.05 &&
         before.ShareOf(before.extent()) < 0.95;
}

}  // namespace

std::vector<Finding> FindMissingImages(const Scene& scene) {
  const ui::Screen& screen = scene.screen;
  std::vector<Finding> findings;
  for (const Node* const node : scene.marks.nodes()) {
    const int least = std::min(node->bounds.width(), node->bounds.height());
    if (!base::Contains(node->ShortClass(), "Image") ||
        !node->children.empty() || Scene::IsSystems(*node) ||
        least < screen.Dp(12) ||
        std::max(node->bounds.width(), node->bounds.height()) > 4 * least ||
        NamedAs(*node, {"colo", "swatch", "stop", "indicator", "overlay",
                        "mask", "gradient", "spacer", "bg", "background"}))
      continue;
    if (node->bounds.Intersect(screen.image.bounds()) != node->bounds) continue;
    const Shown shown = WhatIsShown(screen, *node);
    if (shown == Shown::kPicture ||
        scene.IsUnderASheet(*node, /*any_size=*/true))
      continue;
    // Of a picture that scrolls out, a plain strip may be all that is left.
    const Node* const list = screen.ScrollerOf(*node);
    if (list != nullptr && list->scrollable &&
        (node->bounds.top <= list->bounds.top ||
         node->bounds.bottom >= list->bounds.bottom))
      continue;
    if (std::ranges::any_of(scene.Meeting(*node), [&](const Node* other) {
          return other->bounds.Intersect(node->bounds).area() * 2 >
                     node->bounds.area() &&
                 !scene.IsUnderASheet(*other) &&
                 (scene.ScrollApart(*node, *other) ||
                  scene.IsDrawnAfter(*other, *node));
        }))
      continue;
    const bool had_picture = HadPicture(scene, *node);
    // Rows keep a blank view for what only some of them show.
    const bool is_slot =
        shown == Shown::kNothing && list != nullptr &&
        list->ShortClass() != "ScrollView" &&
        (least < screen.Dp(40) || node->clickable) &&
        (node->clickable || !OtherRowsHaveOne(screen, *list, *node));
    const uint8_t* const color =
        screen.image.at(node->bounds.center_x(), node->bounds.center_y());
    const bool is_swatch =
        (shown == Shown::kFill || shown == Shown::kBareButton) &&
        (least < screen.Dp(48) || HasLikeSibling(screen, *node)) &&
        node->description.empty() &&
        std::max({color[0], color[1], color[2]}) -
                std::min({color[0], color[1], color[2]}) >
            60;
    const bool meant = had_picture || (!is_slot && !is_swatch);
    constexpr const char* kWords[] = {
        "", "nothing but one colour", "no icon", "only a flat fill",
        "only a small sign, as for a broken image"};
    findings.push_back(
        {.type = "missing_image",
         .severity =
             meant ? Finding::Severity::kError : Finding::Severity::kDoubt,
         .bounds = node->bounds,
         .nodes = {node->index},
         .evidence =
             fmt::format("{} shows {}{}", screen.Describe(*node),
                         kWords[static_cast<int>(shown)],
                         had_picture ? ", and had a picture before" : ""),
         .explanation =
             "The picture that belongs here was not loaded or not drawn."});
  }
  return findings;
}

}  // namespace screenproof::oracle
