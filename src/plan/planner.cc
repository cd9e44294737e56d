#include "plan/planner.h"

#include <algorithm>

#include "base/text.h"
#include "oracle/list/dum.h"
#include "plan/vocabulary.h"
#include "ui/web.h"

namespace screenproof::plan {

using Kind = ui::Action::Kind;
using oracle::Operation;

Steps::const_iterator FindTyping(const Goal& goal, const Steps& steps) {
  return std::ranges::find_if(steps, [&](const Step& step) {
    return step.action.kind == Kind::kType &&
           oracle::TextShows(step.action.text, goal.text()) &&
           FieldHolding(*step.after, goal.text()) != nullptr;
  });
}

const ui::Node* FieldHolding(const ui::Screen& screen,
                             const std::string& text) {
  const auto found =
      std::ranges::find_if(screen.nodes, [&](const ui::Node& node) {
        return node.editable && oracle::TextShows(node.Value(), text);
      });
  return found == screen.nodes.end() ? nullptr : &*found;
}

bool WasTypedInto(const ui::Screen& screen, const ui::Node& field,
                  const Steps& steps) {
  return std::ranges::any_of(steps, [&](const Step& step) {
    return step.action.kind == Kind::kType &&
           screen.CounterpartOf(*step.action.screen, *step.action.node()) ==
               &field;
  });
}

bool AsksToDelete(const Step& step) {
  const ui::Action& action = step.action;
  if (action.kind == Kind::kSwipeLeft || action.kind == Kind::kSwipeRight)
    return true;
  return action.kind == Kind::kTap &&
         Name(*action.screen, *action.node()).Means(Meaning::kDelete);
}

bool ItemIsChosen(const Goal& goal, const Steps& steps) {
  return std::ranges::any_of(steps, [&](const Step& step) {
    const auto holds = [&](const oracle::ListRow& row) {
      return row.node->Holds(*step.action.node());
    };
    return step.action.node() != nullptr && step.changed_screen() &&
           std::ranges::any_of(
               oracle::FindRows(*step.action.screen, goal.claim.item), holds);
  });
}

bool IsSecondTryAfterNotice(const Goal& goal, const Steps& steps,
                            const ui::Action& action) {
  const auto same = [&](const Step& step) {
    return step.action.Key() == action.Key();
  };
  return goal.claim.operation == Operation::kCreate &&
         action.kind == Kind::kTap && steps.size() >= 2 &&
         steps.back().action.screen->IsPopup() &&
         steps.back().action.kind == Kind::kTap &&
         same(steps[steps.size() - 2]) &&
         std::ranges::count_if(steps, same) == 1 &&
         FindTyping(goal, steps) == steps.end();
}

bool IsTappable(const ui::Screen& screen, const ui::Node& node) {
  const ui::Node* const parent = screen.ParentOf(node);
  // The items of a ListView, and so of menus, often do not say that they take
  // taps.
  const bool item = parent != nullptr && !ui::IsWebPage(screen) &&
                    (parent->ShortClass().ends_with("ListView") ||
                     parent->ShortClass() == "GridView");
  return (node.clickable || item) && node.enabled && !node.editable &&
         !node.IsScroller() && !node.bounds.empty() &&
         !ui::LeadsOutward(screen, node);
}

bool IsInOtherRow(const Goal& goal, const ui::Screen& screen,
                  const ui::Node& node) {
  if (goal.claim.operation == Operation::kCreate) return false;
  const auto holds = [&](const oracle::ListRow& row) {
    return row.node->Holds(node);
  };
  const std::vector<oracle::ListRow> own =
      oracle::FindRows(screen, goal.claim.item);
  if (std::ranges::any_of(own, holds)) return false;
  const auto is_beside = [&](const oracle::ListRow& row) {
    const ui::Node* const list = screen.ParentOf(*row.node);
    return list != nullptr && list != &node && list->IsScroller() &&
           list->Holds(node) &&
           // A search bar may scroll with the rows.
           (goal.claim.operation != Operation::kSearch ||
            screen.LabelOf(node).size() > 30 ||
            !Name(screen, node).Means(Meaning::kSearch));
  };
  return std::ranges::any_of(own, is_beside) ||
         std::ranges::any_of(oracle::FindRows(screen, goal.claim.bystander),
                             holds);
}

std::string WhyNot(const Goal& goal, const Steps& steps,
                   const ui::Action& action) {
  const ui::Node* const node = action.node();
  if (node == nullptr || node->editable || node->IsScroller()) return "";
  const ui::Screen& screen = *action.screen;
  if (IsInOtherRow(goal, screen, *node)) return "that is another item";
  const auto holds = [&](const oracle::ListRow& row) {
    return row.node->Holds(*node);
  };
  const bool in_own_row =
      std::ranges::any_of(oracle::FindRows(screen, goal.claim.item), holds);
  const ui::Node* const control = screen.ControlOf(*node);
  const Name name(screen, screen.LabelOf(*node).empty() && control != nullptr
                              ? *control
                              : *node);
  if (!in_own_row && name.IsDangerous()) return "that is off limits";
  if (!in_own_row && name.LabelMeans(Meaning::kDelete) &&
      name.LabelMeans(Meaning::kMany))
    return "that could delete other items";
  const bool swipes_a_row =
      action.kind >= Kind::kSwipeLeft && screen.ScrollerOf(*node) != nullptr &&
      !base::Contains(screen.ScrollerOf(*node)->class_name, "Pager");
  const bool deletes =
      swipes_a_row ||
      (action.kind == Kind::kTap && name.LabelMeans(Meaning::kDelete) &&
       name.CountUnrelated(Meaning::kDelete, {}) <= 2);
  if (deletes && !in_own_row &&
      (goal.claim.operation != Operation::kDelete ||
       !ItemIsChosen(goal, steps)))
    return "that could delete another item";
  return "";
}

}  // namespace screenproof::plan
