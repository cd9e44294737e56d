#include "plan/flow_planner.h"

#include <fmt/core.h>

#include "plan/recording.h"

namespace screenproof::plan {

using Kind = ui::Action::Kind;

std::string FlowPlanner::name() const {
  return departed_ && healer_ != nullptr
             ? "flow, healed by the " + healer_->name()
             : "flow";
}

std::optional<std::pair<size_t, ui::Action>> FlowPlanner::FindStep(
    const Goal& goal, const ui::ScreenPtr& screen, const Steps& steps) const {
  const bool typed = FindTyping(goal, steps) != steps.end();
  for (size_t i = next_; i < route_.size(); ++i) {
    const FlowStep& step = route_[i];
    if (TypesGoalText(step) && typed) continue;
    // A key can be pressed anywhere, so it is no sign of being on the route.
    if (step.target || (i == next_ && !healing_)) {
      const std::optional<ui::Action> action = Locate(step, goal, screen);
      if (action && WhyNot(goal, steps, *action).empty()) return {{i, *action}};
    }
    if (TypesGoalText(step)) break;
  }
  return std::nullopt;
}

bool FlowPlanner::IsReady(const Goal& goal, const ui::ScreenPtr& screen,
                          const Steps& steps) const {
  return healing_ || next_ == route_.size() || !route_[next_].target ||
         FindStep(goal, screen, steps);
}

std::optional<ui::Action> FlowPlanner::Next(const Goal& goal,
                                            const ui::ScreenPtr& screen,
                                            const Steps& steps,
                                            base::Deadline deadline) {
  // A window may be tall enough now.
  while (next_ < route_.size() && route_[next_].kind == Kind::kScrollDown &&
         !screen->ScrollsVertically())
    ++next_;
  const auto found = FindStep(goal, screen, steps);
  const bool on_route = found && found->first == next_;
  constexpr int kMostScrolls = 3;
  const bool scroll_helps = scrolls_ == 0 || (scrolls_ < kMostScrolls &&
                                              steps.back().changed_screen());
  if (!found && !healing_ && next_ < route_.size() &&
      screen->ScrollsVertically() && scroll_helps) {
    ++scrolls_;
    return ui::Action{Kind::kScrollDown, screen, screen->MainScroller()->index,
                      ""};
  }
  if (!on_route && remark_.empty() && next_ < route_.size())
    remark_ = fmt::format("The flow broke at step {}, {}", next_ + 1,
                          route_[next_].ToString());
  if (found && (on_route || healer_ != nullptr)) {
    departed_ |= !on_route;
    healing_ = false;
    scrolls_ = 0;
    next_ = found->first + 1;
    return found->second;
  }
  if (healer_ == nullptr) return std::nullopt;
  healing_ = true;
  std::optional<ui::Action> action =
      healer_->Next(goal, screen, steps, deadline);
  departed_ |= action.has_value();
  return action;
}

}  // namespace screenproof::plan
