#ifndef SCREENPROOF_PLAN_RULE_PLANNER_H_
#define SCREENPROOF_PLAN_RULE_PLANNER_H_

#include <map>
#include <set>
#include <string>

#include "plan/planner.h"

namespace screenproof::plan {

// Plans with no model. An attempt takes the best-ranked move on each screen.
// When it leads nowhere its moves lose rank, the late ones most, so the next
// attempt turns off where this one most likely went wrong.
class RulePlanner : public Planner {
 public:
  std::string name() const override { return "rules"; }
  std::optional<ui::Action> Next(const Goal& goal, const ui::ScreenPtr& screen,
                                 const Steps& steps,
                                 base::Deadline deadline) override;
  bool Retry(const Goal& goal, const Steps& steps) override;

 private:
  std::map<std::string, int> blame_;
  std::set<std::string> failed_routes_;
  std::map<oracle::Operation, int> attempts_;
  int repeats_ = 0;
};

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_RULE_PLANNER_H_
