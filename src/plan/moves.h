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
  // Whether it gets past a notice or an introduction.
  bool passes = false;
};

struct Ranking {
  std::vector<Move> moves;
  // Why a form on the screen was passed over.
  std::string remark;
};

Ranking RankMoves(const Situation& now);

// The moves that say that they open the item or its editor, the likeliest
// first.
std::vector<Move> WaysToEditor(const Situation& now);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_MOVES_H_
