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
  bool IsReady(const Situation& now) const override;
  bool GoesOn(const Situation& now) const override;
  std::optional<ui::Step> Next(const Situation& now) override;
  bool Retry(const Goal& /*goal*/, const ui::Trace& /*steps*/) override {
    return false;
  }
  std::vector<std::string> remarks() const override { return remarks_; }

  // Whether it left the route, at a step or after the last.
  bool departed() const { return departed_; }

 private:
  // The first step from `next_` on that can be done here.
  std::optional<std::pair<size_t, ui::Step>> FindStep(
      const Situation& now) const;

  // The next step in a calendar or a clock, or nothing when that is done.
  std::optional<ui::Step> Pick(const Situation& now) const;

  Route route_;
  Planner* healer_;
  size_t next_ = 0;
  int scrolls_ = 0;
  bool departed_ = false;
  bool healing_ = false;
  std::vector<std::string> remarks_;
};

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_FLOW_PLANNER_H_
