// Finds what the user can read and reach at full size, and a posture pushes out
// or squeezes flat with nothing to scroll. A layout that adapts by hiding a
// control that would have fitted is left alone.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/display/scene.h"
#include "ui/name.h"

namespace screenproof::oracle {
namespace {

using ui::Node;

bool CanScroll(const ui::Screen& screen, const Node& node) {
  for (const Node* at = &node; at != nullptr; at = screen.ScrollerOf(*at)) {
    if (at->IsScroller()) return true;
  }
  return false;
}

// By its id if that is the only one, so that another language finds it too.
const Node* Find(const ui::Screen& screen, const ui::Screen& full,
                 const Node& node) {
  const Node* const same = screen.CounterpartOf(full, node);
  return same != nullptr ? same : screen.NamesakeOf(full, node);
}

// Whether the control's place lies beyond the window, going by the nearest
// widget before it that is still shown, and nothing around it scrolls.
bool PushedOut(const Scene& scene, const Node& control) {
  const ui::Screen& full = *scene.context.full_size;
  // A translated control with no id cannot be told from one that is gone.
  if (scene.context.language_differs && control.id.empty()) return false;
  for (int i = control.index - 1; i >= 0; --i) {
    const Node& before = full[i];
    if (!before.children.empty() && !before.clickable) continue;
    const Node* const anchor =
        before.Holds(control) ||
                (full.LabelOf(before).empty() && before.id.empty())
            ? nullptr
            : Find(scene.screen, full, before);
    if (anchor == nullptr) continue;
    const Rect& window = scene.screen.Window();
    const int bottom = scene.screen.navigation_bar.Intersect(window).empty()
                           ? window.bottom
                           : scene.screen.navigation_bar.top;
    const bool below =
        control.bounds.top >= before.bounds.bottom &&
        anchor->bounds.top +
                std::max(anchor->bounds.height(), before.bounds.height()) +
                (control.bounds.bottom - before.bounds.bottom) >
            bottom;
    // An app bar moves its actions into a menu.
    const bool beside = control.bounds.left >= before.bounds.right &&
                        anchor->bounds.left == before.bounds.left &&
                        control.bounds.left > window.right &&
                        control.bounds.top > full.Window().top + full.Dp(72);
    // Content that sits at the bottom in both is anchored, not pushed.
    const bool flows =
        anchor->bounds.top - window.top >=
            before.bounds.top - full.Window().top - full.status_bar.height() ||
        anchor->bounds.height() < before.bounds.height() || full.IsPopup();
    return (below || beside) && flows && !CanScroll(scene.screen, *anchor);
  }
  return false;
}

// The device's word that the layout has left no room for it.
bool IsOutOfSight(const Scene& scene, const Node& node) {
  const std::string id = node.id + "|";
  const std::string key =
      id + (node.editable ? "" : base::ReplaceAll(node.text, "\n", " "));
  const auto names = [&](const std::string& line) {
    return line == key || (scene.context.language_differs && !node.id.empty() &&
                           line.starts_with(id));
  };
  return key != "|" && std::ranges::count_if(scene.screen.out_of_sight, names) >
                           std::ranges::count_if(
                               scene.context.full_size->out_of_sight, names);
}

// No layout adapts by dropping a field from its form.
bool IsLostField(const Scene& scene, const Node& node) {
  const auto fields = [](const ui::Screen& screen) {
    return std::ranges::count_if(screen.nodes, [](const Node& one) {
      return one.editable && !one.bounds.empty();
    });
  };
  return node.editable && !ui::IsSearchField(*scene.context.full_size, node) &&
         fields(scene.screen) > 0 &&
         fields(scene.screen) < fields(*scene.context.full_size) &&
         !scene.screen.ScrollsVertically();
}

// A sheet that rests half open can be dragged up. These are the names that
// Material's libraries give it.
bool HasSheetWithRoom(const ui::Screen& screen) {
  const Rect window = screen.Window();
  return std::ranges::any_of(screen.nodes, [&](const Node& node) {
    return (node.ShortId() == "design_bottom_sheet" ||
            base::Fold(node.description) == "drag handle") &&
           (node.bounds.top - window.top) * 3 > window.height();
  });
}

}  // namespace

std::vector<ui::Finding> FindLostControls(const Scene& scene) {
  std::vector<ui::Finding> findings;
  // Scrolling may hide an app bar or a floating button.
  if (scene.context.full_size == nullptr || scene.context.scrolled)
    return findings;
  const ui::Screen& full = *scene.context.full_size;
  for (const Node& control : full.nodes) {
    const bool is_control = control.clickable || control.editable;
    const bool is_out_of_sight =
        (is_control || Scene::IsLabel(control)) && IsOutOfSight(scene, control);
    // A snackbar goes away by itself.
    if (!control.enabled || base::Contains(control.id, "snackbar") ||
        (!is_out_of_sight &&
         (!is_control || CanScroll(full, control) ||
          (full.LabelOf(control).empty() && !control.editable))))
      continue;
    const Node* const now = Find(scene.screen, full, control);
    ui::Finding finding{.type = scene.context.mismatch,
                        .explanation =
                            "The layout needs more room than the window has, "
                            "and it does not scroll.",
                        .lacks_room = true};
    if (now == nullptr || now->bounds.empty()) {
      if (!is_out_of_sight && !IsLostField(scene, control) &&
          !PushedOut(scene, control))
        continue;
      finding.bounds = scene.screen.Window();
      finding.bounds.top = finding.bounds.bottom - scene.screen.Dp(8);
      finding.evidence =
          full.Describe(control) + " at full size is out of reach here";
      finding.full_size_nodes = {control.index};
    } else if (is_control && now->bounds.height() < scene.screen.Dp(20) &&
               now->bounds.height() * 2 < control.bounds.height() &&
               !CanScroll(scene.screen, *now)) {
      finding.bounds = now->bounds;
      finding.nodes = {now->index};
      finding.evidence =
          fmt::format("{} is {} px high, and {} px at full size",
                      scene.screen.Describe(*now), now->bounds.height(),
                      control.bounds.height());
    } else {
      continue;
    }
    if (HasSheetWithRoom(scene.screen)) {
      finding.severity = ui::Finding::Severity::kWarning;
      finding.explanation =
          "Its sheet rests half open. See whether dragging it up shows all of "
          "it.";
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace screenproof::oracle
