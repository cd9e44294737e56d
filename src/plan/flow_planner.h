#ifndef SCREENPROOF_PLAN_FLOW_PLANNER_H_
#define SCREENPROOF_PLAN_FLOW_PLANNER_H_

#include <string>
#include <utility>

#include "plan/flow.h"
#include "plan/planner.h"

namespace screenproof::plan {

// Replays a route. Where a step's widget is missing, it scrolls for it, then
// skips to a later step whose widget is there, and else lets the healer act
// until the route can be joined again.
class FlowPlanner : public Planner {
 public:
  // With no healer, it follows the route to the letter or stops.
  FlowPlanner(Route route, Planner* healer)
      : route_(std::move(route)), healer_(healer) {}

  std::string name() const override;
  bool needs_pixels() const override {
    return departed_ && healer_ != nullptr && healer_->needs_pixels();
  }
  bool IsReady(const Goal& goal, const ui::ScreenPtr& screen,
               const Steps& steps) const override;
  std::optional<ui::Action> Next(const Goal& goal, const ui::ScreenPtr& screen,
                                 const Steps& steps,
                                 base::Deadline deadline) override;
  bool Retry(const Goal& /*goal*/, const Steps& /*steps*/) override {
    return false;
  }
  std::string remark() const override { return remark_; }

  // Whether it left the route, at a step or after the last.
  bool departed() const { return departed_; }
  // Whether every step was done as it stands, and nothing between them.
  bool replayed_whole() const {
    return next_ == route_.size() && remark_.empty();
  }

 private:
  // The first step from `next_` on that can be done here, and its action.
  std::optional<std::pair<size_t, ui::Action>> FindStep(
      const Goal& goal, const ui::ScreenPtr& screen, const Steps& steps) const;

  Route route_;
  Planner* healer_;
  size_t next_ = 0;
  int scrolls_ = 0;
  bool departed_ = false;
  bool healing_ = false;
  std::string remark_;
};

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_FLOW_PLANNER_H_
