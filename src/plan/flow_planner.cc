#include "plan/flow_planner.h"

#include <fmt/format.h>

#include "oracle/list/progress.h"
#include "plan/picking.h"
#include "plan/recording.h"

namespace screenproof::plan {

using Kind = ui::Step::Kind;

std::string FlowPlanner::name() const {
  return departed_ && healer_ != nullptr
             ? "flow, healed by the " + healer_->name()
             : "flow";
}

std::optional<std::pair<size_t, ui::Step>> FlowPlanner::FindStep(
    const Situation& now) const {
  const bool typed =
      oracle::FindTyping(now.goal.claim, now.steps) != now.steps.end();
  for (size_t i = next_; i < route_.size(); ++i) {
    if (route_[i].kind == Kind::kPick ||
        (TypesGoalText(route_[i]) && typed &&
         route_[i].text.find(':') == std::string::npos))
      continue;
    ui::Step step = Fill(route_[i], now.goal);
    const ui::Node* const widget =
        step.target      ? ui::Locate(*step.target, *now.screen).node
        : step.Scrolls() ? now.screen->MainScroller()
                         : nullptr;
    // A key can be pressed anywhere, so it is no sign of being on the route.
    const bool fits =
        step.target
            ? widget != nullptr
            : i == next_ && !healing_ &&
                  (step.Scrolls() ? widget != nullptr
                                  : step.page.empty() ||
                                        step.page == ui::PageOf(*now.screen));
    if (fits && WhyNot(now, step.kind, widget).empty()) {
      if (step.kind == Kind::kType)
        step.text = TextFor(step.text, now, *widget);
      return {{i, std::move(step)}};
    }
    if (TypesGoalText(route_[i])) break;
  }
  return std::nullopt;
}

bool FlowPlanner::IsReady(const Situation& now) const {
  return healing_ || next_ == route_.size() || !route_[next_].target ||
         FindStep(now);
}

bool FlowPlanner::GoesOn(const Situation& now) const {
  if (healing_ || next_ == route_.size() || !route_[next_].target) return false;
  const auto found = FindStep(now);
  return found && found->first == next_;
}

std::optional<ui::Step> FlowPlanner::Pick(const Situation& now) const {
  const ui::Form form =
      now.form() != nullptr ? *now.form() : ui::FormOn(now.screen);
  std::optional<Move> move;
  if (form.place == ui::Form::Place::kInPicker) move = NextPick(now, form);
  for (const ui::Entry& entry : form.entries) {
    if (!move && form.place == ui::Form::Place::kOnIt &&
        entry.input.is_inline && entry.touches == 0 && form.Shows(entry))
      move = PickDateOrTime(now, entry, now.screen->Subtree(*entry.input.node));
  }
  return move ? std::optional(now.StepOn(move->kind, move->widget, move->text))
              : std::nullopt;
}

std::optional<ui::Step> FlowPlanner::Next(const Situation& now) {
  if (next_ < route_.size() && route_[next_].kind == Kind::kPick) {
    if (std::optional<ui::Step> step = Pick(now)) return step;
    ++next_;
  }
  constexpr int kMostScrolls = 3;
  const bool scrolls = now.screen->ScrollsVertically();
  // A window may be tall enough now.
  while (next_ < route_.size() && route_[next_].kind == Kind::kScrollDown &&
         !scrolls)
    ++next_;
  const auto found = FindStep(now);
  const bool on_route = found && found->first == next_;
  const bool scroll_helps = scrolls_ == 0 || (scrolls_ < kMostScrolls &&
                                              now.steps.back().ChangedScreen());
  if (!found && !healing_ && next_ < route_.size() && scrolls && scroll_helps) {
    ++scrolls_;
    return ui::Step{Kind::kScrollDown};
  }
  if (!on_route && remarks_.empty() && next_ < route_.size())
    remarks_ = {fmt::format("The flow broke at step {}, {}", next_ + 1,
                            route_[next_].ToString())};
  if (found && (on_route || healer_ != nullptr)) {
    departed_ |= !on_route;
    healing_ = false;
    scrolls_ = 0;
    next_ = found->first + 1;
    return found->second;
  }
  if (healer_ == nullptr) return std::nullopt;
  healing_ = true;
  std::optional<ui::Step> step = healer_->Next(now);
  departed_ |= step.has_value();
  return step;
}

}  // namespace screenproof::plan
