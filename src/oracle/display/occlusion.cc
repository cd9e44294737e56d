// Finds a widget over a text, a text over a widget, and a widget over a
// control. Badges, drawers and whatever scrolling moves out from under a
// floating button are not defects.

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

// A snackbar goes away by itself.
bool IsTransient(const ui::Screen& screen, const Node& node) {
  const Node* const parent = screen.ParentOf(node);
  const Node& family =
      parent != nullptr && parent->end - parent->index < 6 ? *parent : node;
  return std::any_of(
      &family, &family + (family.end - family.index),
      [](const Node& inner) { return base::Contains(inner.id, "snackbar"); });
}

// The bar of a selection is meant to cover the title bar.
bool IsInSelectionBar(const ui::Screen& screen, const Node& node) {
  const Node* at = &node;
  while (at != nullptr && at->ShortId() != "action_mode_bar")
    at = screen.ParentOf(*at);
  return at != nullptr;
}

// Whether the window and the widget's surroundings both have another colour, as
// after a change of theme. Then every pixel differs.
bool IsRecoloured(const Scene& scene, const Node& node, const Node& twin) {
  const ui::Screen& now = scene.screen;
  const ui::Screen& before = *scene.context.full_size;
  const auto differ = [](const Ink& a, const Ink& b) {
    return Contrasts(a.background().data(), b.background().data());
  };
  return differ(Ink(now.image, ui::Grown(node.bounds, 2), node.bounds),
                Ink(before.image, ui::Grown(twin.bounds, 2), twin.bounds)) &&
         differ(Ink(now.image, now.Window()),
                Ink(before.image, before.Window()));
}

// The part of a widget that is covered here, was clear at full size, and looks
// different now.
Rect CoveredSinceFullSize(const Scene& scene, const Node& under,
                          const Node& over) {
  const Rect essential =
      under.clickable ? under.bounds : scene.Essential(under);
  // Compose lets a small control's touch area reach out of its list.
  const Node* const list = scene.screen.ScrollerOf(under);
  const Rect covered =
      essential.Intersect(over.bounds)
          .Intersect(list == nullptr ? essential : list->bounds);
  if (covered.area() * 100 < essential.area() * 30 ||
      !scene.IsDrawnAfter(over, under) ||
      (Scene::IsLabel(under) && scene.Read(under).IsWhole()))
    return {};
  const Node* const twin = scene.AtFullSize(under);
  const Node* const twin_over = scene.AtFullSize(over);
  if (twin == nullptr || twin_over == nullptr ||
      twin->bounds.Intersect(twin_over->bounds).area() * 10 >
          twin->bounds.area() ||
      IsRecoloured(scene, over, *twin_over))
    return {};
  const int dx = twin->bounds.center_x() - under.bounds.center_x();
  const int dy = twin->bounds.center_y() - under.bounds.center_y();
  const Rect before{covered.left + dx, covered.top + dy, covered.right + dx,
                    covered.bottom + dy};
  // An empty box covers nothing.
  const Ink ink(scene.screen.image, ui::Grown(over.bounds, 2), over.bounds);
  return ink.ShareOf(covered) > 0.05 &&
                 PixelDifference(scene.screen.image, covered,
                                 scene.context.full_size->image, before) > 0.08
             ? covered
             : Rect{};
}

// Whether a piece of ink is more than letters that were not recognised: the
// other widget's ink goes on outside the label, or the piece is too large, too
// solid or of another colour.
bool IsForeign(const Scene& scene, const Reading& reading, const Rect& piece,
               const Node& label, const Node& other) {
  const ui::Image& image = scene.screen.image;
  if (Scene::IsLabel(other)) return true;
  const Rect inside = piece.Intersect(other.bounds);
  if (reading.ink.ShareOf(inside) > 0.7 && inside.width() > scene.screen.Dp(8))
    return true;
  const Ink own(image, other.bounds);
  // Its own fill, however pale.
  if (reading.last > reading.first + 6 &&
      Distance(own.background().data(), reading.ink.background().data()) > 12 &&
      reading.CountLost(reading.first, reading.last) >= 2)
    return true;
  const bool at_edge =
      inside.top <= label.bounds.top || inside.bottom >= label.bounds.bottom;
  if (at_edge &&
      std::max(other.bounds.width(), other.bounds.height()) <=
          scene.screen.Dp(72) &&
      own.extent().Intersect(label.bounds) != own.extent())
    return true;
  return other.bounds.area() <
             4 * label.bounds.area() +
                 int64_t{scene.screen.Dp(64)} * scene.screen.Dp(64) &&
         reading.IsSure() &&
         (piece.height() > reading.em * 1.05 ||
          reading.CountHoles(piece) > piece.width() / (reading.em * 0.45) ||
          (piece.width() > reading.em * 1.1 && reading.CountHoles(piece) >= 2 &&
           piece.width() < other.bounds.width() + reading.em));
}

// Whether letters are missing next to a box, or none was found that could tell.
bool BreaksOffAt(const Reading& reading, const Rect& box) {
  if (!reading.IsSure()) return true;
  const Rect near{box.left - static_cast<int>(reading.em * 1.2), box.top,
                  box.right + static_cast<int>(reading.em * 1.2),
                  box.bottom + static_cast<int>(reading.em)};
  for (size_t i = 1; i < reading.places.size(); ++i) {
    const Rect& before = reading.places[i - 1];
    const Rect& after = reading.places[i];
    if (before.empty() != after.empty() &&
        !ui::Grown(ui::Around(before, after), reading.drawn.lines.size() > 1
                                                  ? static_cast<int>(reading.em)
                                                  : 0)
             .Intersect(near)
             .empty())
      return true;
  }
  return false;
}

// Whether text lies level with a box, or goes on above or below a filled one.
// An icon that only comes close to a line covers nothing.
bool IsInTheLine(const Scene& scene, const Reading& reading, const Rect& box) {
  const int reach = scene.screen.Dp(20);
  const bool filled =
      reading.ink.ShareOf(box) > 0.7 && box.width() > reach * 3 / 2;
  const auto has_text = [&](const Rect& part) {
    const double share =
        reading.ink.ShareOf(part.Intersect(reading.ink.region()));
    return share > 0.03 && share < 0.6;
  };
  // Glyphs that touch a fill are one piece with it.
  if (filled &&
      (has_text({box.left - reach, box.top, box.left, box.bottom}) ||
       has_text({box.right, box.top, box.right + reach, box.bottom}) ||
       has_text({box.left, box.top - reach / 6, box.right, box.top}) ||
       has_text({box.left, box.bottom, box.right, box.bottom + reach / 6})))
    return true;
  const Rect level{box.left - reach, box.top, box.right + reach, box.bottom};
  return std::ranges::any_of(
      reading.ink.FindPieces().boxes, [&](const Rect& piece) {
        return piece.Intersect(box).area() * 4 < piece.area() * 3 &&
               piece.height() >= scene.screen.Dp(4) &&
               piece.Intersect(level).height() * 2 >= piece.height();
      });
}

// The part of a label where its text runs into another widget's ink, and cannot
// be read there.
Rect RunsInto(const Scene& scene, const Node& label, const Node& other) {
  const Rect shared = scene.Essential(label).Intersect(other.bounds);
  if (std::min(shared.width(), shared.height()) < scene.screen.Dp(3) ||
      !scene.Read(label).legible || scene.Read(label).IsWhole())
    return {};
  const Rect inner = label.bounds.Intersect(other.bounds);
  // A text that lies wholly on a picture is meant to.
  const bool is_icon = std::max(other.bounds.width(), other.bounds.height()) <=
                       scene.screen.Dp(64);
  if (inner.area() * 10 > label.bounds.area() * 9 && !is_icon) return {};
  const Reading reading(
      Ink(scene.screen.image, label.bounds,
          inner.area() * 10 > label.bounds.area() * 9 ? Rect{} : inner),
      label.text);
  const Rect& all = label.bounds;
  if (reading.IsWhole()) return {};
  for (const Rect& rest : {Rect{all.left, all.top, inner.left, all.bottom},
                           {inner.right, all.top, all.right, all.bottom},
                           {all.left, all.top, all.right, inner.top},
                           {all.left, inner.bottom, all.right, all.bottom}}) {
    if (Reading(Ink(scene.screen.image, rest), label.text).IsWhole()) return {};
  }

  Rect foreign;
  for (const Rect& stray : reading.Strays()) {
    const Rect inside = stray.Intersect(shared);
    if (std::min(inside.width(), inside.height()) >= scene.screen.Dp(3) &&
        IsForeign(scene, reading, stray, label, other))
      foreign = ui::Around(foreign, inside);
  }
  if (foreign.empty() || !BreaksOffAt(reading, foreign)) return {};
  return IsInTheLine(scene, reading, foreign) ? foreign : Rect{};
}

// At the end of a list, its last control stays under the floating button.
Rect CoveredAtTheEnd(const Scene& scene, const Node& under, const Node& over) {
  const Rect covered = under.bounds.Intersect(over.bounds);
  return scene.context.at_end && scene.IsSmallControl(under) &&
                 scene.IsSmallControl(over) &&
                 scene.screen.ScrollerOf(under) ==
                     scene.screen.MainScroller() &&
                 scene.screen.ScrollerOf(under) !=
                     scene.screen.ScrollerOf(over) &&
                 covered.area() * 10 > under.bounds.area() * 7
             ? covered
             : Rect{};
}

// Whether a label, such as the one in the middle of an empty list, has neither
// glyphs nor a fill where another text is covered.
bool IsClearAt(const Node& over, const ui::Paint& under) {
  const std::optional<ui::Paint>& own = over.layout.paint;
  return own && own->colors && under.colors && !over.clickable &&
         own->colors->second == under.colors->second &&
         std::ranges::all_of(own->runs, [&](const Rect& run) {
           return run.Intersect(under.covered_at).empty();
         });
}

// The part of a label's glyphs that a widget is known to be painted over.
Rect PaintedOver(const Scene& scene, const Node& label, const Node& over) {
  // A text that is wholly hidden may be meant to be, unless it shows at full
  // size.
  constexpr int kWhollyHidden = 85;
  const ui::Paint& paint = *label.layout.paint;
  const Node* const twin = scene.AtFullSize(label);
  const bool was_clear =
      twin != nullptr && twin->layout.paint && twin->layout.paint->covered == 0;
  // In a view that has nearly faded out, any pixel may pass for covered.
  constexpr int kFadedOut = 25;
  return paint.covered > 0 && !IsClearAt(over, paint) &&
                 (paint.strength > kFadedOut ||
                  paint.covered >= kWhollyHidden) &&
                 (!paint.StandsBack() || !scene.IsUnderASheet(label)) &&
                 (paint.covered < kWhollyHidden || was_clear) &&
                 paint.covered_at.Intersect(over.bounds).area() * 2 >
                     paint.covered_at.area() &&
                 (was_clear || !scene.OnDifferentSheets(label, over))
             ? paint.covered_at
             : Rect{};
}

// Whether the covered part is too small to cost the reader a letter.
bool IsGraze(const Scene& scene, const Rect& covered) {
  constexpr int kWidthOfLetter = 8;
  constexpr int kHalfOfLine = 5;
  return covered.width() < scene.screen.Dp(kWidthOfLetter) ||
         covered.height() < scene.screen.Dp(kHalfOfLine);
}

std::optional<Finding> Judge(const Scene& scene, const Node& under,
                             const Node& over) {
  const ui::Screen& screen = scene.screen;
  if (Scene::IsSystems(over) || over.IsScroller() ||
      scene.ScrollApart(under, over) || IsTransient(screen, over) ||
      scene.IsInWebView(under) ||
      IsInSelectionBar(screen, over) != IsInSelectionBar(screen, under))
    return std::nullopt;
  const bool is_known = under.layout.paint && scene.IsDrawnAfter(over, under);
  Rect covered = is_known ? PaintedOver(scene, under, over) : Rect{};
  const bool is_painted_over = !covered.empty();
  if (!is_painted_over && is_known && !scene.IsSmallControl(under))
    return std::nullopt;
  if (!is_painted_over) covered = CoveredSinceFullSize(scene, under, over);
  const bool compared = !is_painted_over && !covered.empty();
  if (covered.empty()) {
    if (scene.OnDifferentSheets(under, over)) return std::nullopt;
    covered = CoveredAtTheEnd(scene, under, over);
    // Two bare texts are an overlap, and a field has icons of its own.
    if (covered.empty() && Scene::IsLabel(under) && !under.editable &&
        (!Scene::IsLabel(over) || scene.IsFilledOver(over, under)))
      covered = RunsInto(scene, under, over);
    if (covered.empty() || scene.IsUnderASheet(under)) return std::nullopt;
  }
  const bool on_top = !compared && !is_painted_over && Scene::IsLabel(under) &&
                      under.drawing_order > 0 &&
                      scene.IsDrawnAfter(under, over);
  return Finding{
      .type = "widget_occlusion",
      .severity = IsGraze(scene, covered) ? Finding::Severity::kWarning
                                          : Finding::Severity::kError,
      .bounds = covered,
      .nodes = {under.index, over.index},
      .evidence = fmt::format("{} is {} {} in {}{}", screen.Describe(under),
                              on_top ? "drawn over" : "covered by",
                              screen.Describe(over), ui::ToString(covered),
                              compared ? "; it is clear at full size" : ""),
      .explanation =
          fmt::format("A {} is drawn over a {}, and no scrolling parts them.",
                      on_top ? "text" : "widget",
                      !on_top && Scene::IsLabel(under) ? "text" : "widget")};
}

}  // namespace

std::vector<Finding> FindOcclusion(const Scene& scene) {
  std::vector<Finding> findings;
  for (const Node* const under : scene.marks.nodes()) {
    if (!Scene::IsLabel(*under) && !scene.IsSmallControl(*under)) continue;
    const std::vector<const Node*> others = scene.Meeting(*under);
    // A page over another may repeat its bar, and then nothing is lost.
    if (!under->text.empty() &&
        std::ranges::count(others, under->text, &Node::text) > 0)
      continue;
    for (const Node* const over : others) {
      if (std::optional<Finding> finding = Judge(scene, *under, *over)) {
        findings.push_back(std::move(*finding));
        break;
      }
    }
  }
  return findings;
}

}  // namespace screenproof::oracle
