#include "plan/planner.h"

#include <fmt/format.h>

#include <algorithm>

#include "oracle/list/progress.h"
#include "ui/name.h"

namespace screenproof::plan {

using Kind = ui::Step::Kind;
using oracle::Operation;

namespace {

// The guard lets somebody's row be opened. That serves only to reach the list
// inside it, where a new item is wanted.
bool IsInOtherRow(const Goal& goal, const ui::Screen& screen,
                  const ui::Node& node) {
  const auto holds = [&](const ui::ListRow& row) {
    return row.node->Holds(node);
  };
  const std::vector<ui::ListRow> own = ui::FindRows(screen, goal.claim.item);
  if (goal.claim.Is(Operation::kCreate) || std::ranges::any_of(own, holds))
    return false;
  // A drawer has its commands in one list with the labels.
  if (std::ranges::all_of(screen.Subtree(node),
                          [](const ui::Node& part) {
                            return part.constant || part.text.empty();
                          }) &&
      !screen.TextsIn(node).empty() &&
      ui::Name(screen, node).Mentions(words::Noun(goal.noun)))
    return false;
  const auto is_beside = [&](const ui::ListRow& row) {
    const ui::Node* const list = screen.ParentOf(*row.node);
    // A search bar may scroll with the rows.
    constexpr size_t kLongestSearchHint = 30;
    return list != nullptr && list != &node && list->IsScroller() &&
           list->Holds(node) &&
           (!goal.claim.Is(Operation::kSearch) ||
            screen.LabelOf(node).size() > kLongestSearchHint ||
            !ui::Name(screen, node).Means(words::Meaning::kSearch));
  };
  return std::ranges::any_of(own, is_beside) ||
         std::ranges::any_of(ui::FindRows(screen, goal.claim.bystander), holds);
}

}  // namespace

ui::Step Situation::StepOn(Kind kind, const ui::Node* widget,
                           std::string text) const {
  ui::Step step{.kind = kind, .text = std::move(text)};
  if (widget != nullptr)
    step.target = ui::TargetFor(*screen, *widget,
                                {goal.claim.item, goal.claim.title_after()});
  return step;
}

bool WasTypedInto(const ui::Screen& screen, const ui::Node& field,
                  const ui::Trace& steps) {
  return std::ranges::any_of(steps, [&](const ui::Moment& moment) {
    return moment.Is(Kind::kType) &&
           screen.CounterpartOf(*moment.before, *moment.node()) == &field;
  });
}

ui::FormPtr Situation::form() const {
  if (steps.empty()) return nullptr;
  ui::FormPtr last = steps.back().form;
  if (steps.back().after != screen) {
    ui::Moment moment = steps.back();
    moment.after = screen;
    last = ui::FollowForm(std::span(steps).first(steps.size() - 1), moment);
  }
  return last != nullptr && last->is_open() ? last : nullptr;
}

bool IsSecondTryAfterNotice(const Situation& now, const std::string& key) {
  const ui::Trace& steps = now.steps;
  const auto same = [&](const ui::Moment& moment) {
    return KeyOf(moment) == key;
  };
  return now.goal.claim.Is(Operation::kCreate) && steps.size() >= 2 &&
         steps.back().before->IsPopup() && steps.back().Is(Kind::kTap) &&
         (ui::Name(*steps.back().before, *steps.back().node())
              .Means(words::Meaning::kConfirm) ||
          ui::Name(*steps.back().before, *steps.back().node())
              .Means(words::Meaning::kProceed)) &&
         steps[steps.size() - 2].Is(Kind::kTap) &&
         same(steps[steps.size() - 2]) &&
         std::ranges::count_if(steps, same) == 1 &&
         !oracle::WasAskedFor(now.goal.claim, steps);
}

std::string WhyNot(const Situation& now, Kind kind, const ui::Node* widget) {
  if (widget != nullptr && !widget->editable && !widget->IsScroller() &&
      IsInOtherRow(now.goal, *now.screen, *widget))
    return "that is another item";
  return now.guard.WhyNot(kind, widget);
}

}  // namespace screenproof::plan
