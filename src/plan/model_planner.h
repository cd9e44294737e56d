#ifndef SCREENPROOF_PLAN_MODEL_PLANNER_H_
#define SCREENPROOF_PLAN_MODEL_PLANNER_H_

#include <string>

#include "model/chat.h"
#include "plan/planner.h"

namespace screenproof::plan {

// Plans as LDMDroid does, with one call for each step: the model sees the
// general steps, what each earlier action changed, and the marked widgets. Its
// "done" never ends in a verdict; the oracle decides what was done.
class ModelPlanner : public Planner {
 public:
  explicit ModelPlanner(model::Chat& chat) : chat_(chat) {}

  std::string name() const override { return "model"; }
  bool needs_pixels() const override { return chat_.has_vision(); }
  std::optional<ui::Step> Next(const Situation& now) override;
  bool Retry(const Goal& goal, const ui::Trace& steps) override;
  std::vector<std::string> remarks() const override;

 private:
  model::Chat& chat_;
  int progress_ = 0;
  // The route of an attempt that failed, for the second and last one.
  std::string failed_route_;
  std::string stop_reason_;
  bool gave_up_ = false;
  // Whether it has asked for the form to be filled, and that goes on.
  bool filling_ = false;
};

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_MODEL_PLANNER_H_
