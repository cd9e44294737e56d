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
  std::optional<ui::Step> Next(const Situation& now) override;
  bool Retry(const Goal& goal, const ui::Trace& steps) override;

  std::vector<std::string> remarks() const override { return remarks_; }

 private:
  void Remark(const std::string& remark);

  std::vector<std::string> remarks_;
  std::map<std::string, int> blame_;
  std::set<std::string> failed_routes_;
  std::map<oracle::Operation, int> attempts_;
  int repeats_ = 0;
};

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_RULE_PLANNER_H_
