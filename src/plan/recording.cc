#include "plan/recording.h"

#include <algorithm>
#include <cstdlib>
#include <random>

#include "base/text.h"
#include "plan/values.h"

namespace screenproof::plan {
namespace {

using Kind = ui::Action::Kind;
using ui::Node;

constexpr std::string_view kItemSlot = "${item}";
constexpr std::string_view kValueSlot = "${value}";
constexpr std::string_view kNumberSlot = "${number}";

std::string PageOf(const ui::Screen& screen) {
  return screen.IsPopup()
             ? "dialog"
             : screen.activity.substr(screen.activity.find_last_of("./") + 1);
}

// A query is a part of the item's title, so the title goes first.
std::string WithParameters(const std::string& text,
                           const oracle::Claim& claim) {
  return base::ReplaceAll(base::ReplaceAll(text, claim.item, kItemSlot),
                          claim.value, kValueSlot);
}

std::string LabelOf(const ui::Screen& screen, const Node& node,
                    const oracle::Claim& claim) {
  std::string label = screen.LabelOf(node);
  // The rest of a row's text, such as its date, is not the same next time.
  if (oracle::TextShows(node.editable ? node.Value() : label, claim.item) &&
      !oracle::TextShows(node.description, claim.item))
    return std::string(kItemSlot);
  if (node.editable && label == node.text && !node.showing_hint) label.clear();
  return base::Shorten(WithParameters(label, claim), 80);
}

// `rows` are those of the item.
Target Describe(const ui::Screen& screen, const Node& node,
                const oracle::Claim& claim,
                const std::vector<oracle::ListRow>& rows) {
  const Rect window = screen.Window();
  const auto in_row = [&](const oracle::ListRow& row) {
    return row.node->Holds(node);
  };
  return {std::string(node.ShortId()),
          LabelOf(screen, node, claim),
          std::string(node.ShortClass()),
          node.editable,
          std::ranges::any_of(rows, in_row),
          static_cast<int>(
              std::count_if(screen.nodes.data(), &node,
                            [](const Node& other) { return other.editable; })),
          100 * (node.bounds.center_x() - window.left) /
              std::max(1, window.width()),
          100 * (node.bounds.center_y() - window.top) /
              std::max(1, window.height())};
}

// Counters and times in a label change.
std::string Letters(const std::string& label) {
  std::string letters = base::Fold(label);
  std::erase_if(letters, [](char c) { return c >= '0' && c <= '9'; });
  return base::Trim(letters).empty() ? label : letters;
}

// How well a widget fits, or 0. Its label or its id is enough, so either may
// change.
int Fit(const Target& wanted, const Target& found, const ui::Screen& screen,
        const Node& node) {
  if (wanted.in_item_row && !found.in_item_row) return 0;
  const bool same_label =
      !wanted.label.empty() && Letters(wanted.label) == Letters(found.label);
  const bool same_id = !wanted.id.empty() && wanted.id == found.id;
  // Every dialog has a button1, and every entry of a menu the same id.
  const bool id_tells =
      same_id && !base::Contains(wanted.label, kItemSlot) &&
      (wanted.label.empty() ||
       (!node.id.starts_with("android:") && !screen.IsPopup() &&
        std::ranges::count(screen.nodes, node.id, &Node::id) == 1));
  constexpr int kFarthest = 20;
  const int distance =
      wanted.is_field
          ? kFarthest * std::abs(wanted.nth - found.nth)
          : std::abs(wanted.x - found.x) +
                (wanted.in_item_row ? 0 : std::abs(wanted.y - found.y));
  const bool same_class = wanted.class_name == found.class_name;
  const bool unnamed_twin =
      wanted.label.empty() && wanted.id.empty() && found.label.empty() &&
      same_class && distance < kFarthest && (node.clickable || node.editable);
  if (!same_label && !id_tells && !unnamed_twin) return 0;
  return (same_label ? 4000 : 0) + (same_id ? 2000 : 0) +
         (same_class ? 1000 : 0) + 500 - std::min(distance, 400);
}

}  // namespace

Route Record(const Goal& goal, const Steps& steps) {
  Route route;
  for (const Step& step : steps) {
    const ui::Action& action = step.action;
    const bool was_idle = action.kind != Kind::kTap &&
                          action.kind != Kind::kType &&
                          action.kind != Kind::kEnter &&
                          !step.changed_screen() && &step != &steps.back();
    if (step.given || was_idle) continue;
    FlowStep& recorded = route.emplace_back();
    recorded.kind = action.kind;
    recorded.text = action.text.starts_with(kLinkStart)
                        ? std::string(kLinkStart) + std::string(kNumberSlot)
                        : WithParameters(action.text, goal.claim);
    // A field may have kept less than it was given, and the goal has followed
    // it.
    if (action.kind == Kind::kType &&
        oracle::TextShows(action.text, goal.text()) &&
        recorded.text != kItemSlot)
      recorded.text = goal.claim.operation == oracle::Operation::kCreate
                          ? kItemSlot
                          : kValueSlot;
    if (action.node() == nullptr) {
      recorded.page = PageOf(*action.screen);
    } else if (!action.IsScroll()) {
      recorded.target =
          Describe(*action.screen, *action.node(), goal.claim,
                   goal.claim.RowsShowing(*action.screen, goal.claim.item));
    }
  }
  return route;
}

std::optional<ui::Action> Locate(const FlowStep& step, const Goal& goal,
                                 const ui::ScreenPtr& screen) {
  ui::Action action{step.kind, screen, -1, step.text};
  for (const auto& [name, value] :
       {std::pair{kItemSlot, goal.claim.item},
        {kValueSlot, goal.claim.value},
        {kNumberSlot, std::to_string(std::random_device{}() % 100000)}})
    action.text = base::ReplaceAll(action.text, name, value);
  if (ui::Action::Scrolls(step.kind)) {
    if (screen->MainScroller() == nullptr) return std::nullopt;
    action.target = screen->MainScroller()->index;
    return action;
  }
  if (!step.target)
    return step.page.empty() || step.page == PageOf(*screen)
               ? std::optional(action)
               : std::nullopt;
  const std::vector<oracle::ListRow> rows =
      goal.claim.RowsShowing(*screen, goal.claim.item);
  int best = 0;
  for (const Node& node : screen->nodes) {
    const bool can_be_touched = node.clickable || node.long_clickable ||
                                node.scrollable || node.children.empty() ||
                                (screen->ParentOf(node) != nullptr &&
                                 screen->ParentOf(node)->IsScroller());
    if (node.editable != step.target->is_field || !node.enabled ||
        node.bounds.empty() || (!node.editable && !can_be_touched))
      continue;
    const Target found = Describe(*screen, node, goal.claim, rows);
    if (const int fit = Fit(*step.target, found, *screen, node); fit > best) {
      best = fit;
      action.target = node.index;
    }
  }
  return best > 0 ? std::optional(action) : std::nullopt;
}

bool TypesGoalText(const FlowStep& step) {
  return step.text == kItemSlot || step.text == kValueSlot;
}

}  // namespace screenproof::plan
