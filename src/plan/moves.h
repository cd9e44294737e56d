// The rules of the rule planner: what could be done next, and how promising it
// is.

#ifndef SCREENPROOF_PLAN_MOVES_H_
#define SCREENPROOF_PLAN_MOVES_H_

#include <string>
#include <vector>

#include "plan/planner.h"
#include "plan/scores.h"

namespace screenproof::plan {

// A step that is being considered. Its widget is on the situation's screen.
struct Move {
  ui::Step::Kind kind;
  const ui::Node* widget = nullptr;
  int score = 0;
  std::string text = {};
};

struct Ranking {
  std::vector<Move> moves;
  // Why a form on the screen was passed over.
  std::string remark;
};

// With `fill_form`, a form's other empty fields get values before it is sent.
Ranking RankMoves(const Situation& now, bool fill_form);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_MOVES_H_
