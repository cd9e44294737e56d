#ifndef SCREENPROOF_PLAN_RULE_PLANNER_H_
#define SCREENPROOF_PLAN_RULE_PLANNER_H_

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "plan/moves.h"
#include "plan/planner.h"
#include "plan/route_map.h"

namespace screenproof::plan {

// Plans with no model. The rules score each screen's moves, and the planner
// heads for the best one that it has not tried, on this screen or on one that
// it knows the way to.
class RulePlanner : public Planner {
 public:
  std::string name() const override { return "rules"; }
  std::optional<ui::Step> Next(const Situation& now) override;
  bool Retry(const Goal& goal, const ui::Trace& steps) override;
  std::vector<std::string> remarks() const override { return remarks_; }

 private:
  // A move of this attempt that was no mere filling of a form.
  struct Turn {
    std::string state;
    std::string move;
  };

  // The moves that may be made, by their keys.
  std::map<std::string, Move> Offered(const Situation& now,
                                      const std::vector<Move>& moves);
  void NoteArrival(const Situation& now, const std::string& state);
  std::optional<ui::Step> TurnBack(const Situation& now);
  void Remark(const std::string& remark);

  RouteMap map_;
  std::vector<Turn> turns_;
  // Whether it is still to be seen where the last turn has led.
  bool is_under_way_ = false;
  size_t steps_seen_ = 0;
  std::map<oracle::Operation, int> attempts_;
  std::vector<std::string> remarks_;
};

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_RULE_PLANNER_H_
