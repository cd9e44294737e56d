// The rules of the rule planner: what could be done next, and how promising it
// is.

#ifndef SCREENPROOF_PLAN_MOVES_H_
#define SCREENPROOF_PLAN_MOVES_H_

#include <vector>

#include "plan/planner.h"

namespace screenproof::plan {

struct Move {
  ui::Action action;
  // About 90 for a control that says just what is wanted, 50 for a likely way
  // to one, and 10 for a guess.
  int score = 0;
};

// With `fill_form`, a form's other empty fields get values before it is sent.
std::vector<Move> RankMoves(const Goal& goal, const ui::ScreenPtr& screen,
                            const Steps& steps, bool fill_form);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_MOVES_H_
