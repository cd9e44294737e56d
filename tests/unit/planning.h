#ifndef SCREENPROOF_TESTS_UNIT_PLANNING_H_
#define SCREENPROOF_TESTS_UNIT_PLANNING_H_

#include <string>

#include "plan/planner.h"

namespace screenproof::test {

// A planner's next step in words, or "nothing".
inline std::string Choice(plan::Planner& planner, const plan::Goal& goal,
                          const ui::ScreenPtr& screen,
                          const ui::Trace& steps = {}) {
  const session::Guard guard(
      screen, steps,
      ui::Issue({.author = ui::Warrant::Author::kOperation,
                 .titles = {goal.claim.item},
                 .deletes = goal.claim.Is(oracle::Operation::kDelete),
                 .noun = goal.noun}),
      false);
  plan::Goal titled = goal;
  titled.title = goal.claim.text();
  const std::optional<ui::Step> step =
      planner.Next({titled, screen, steps, guard, plan::Memory(),
                    base::Deadline(std::chrono::minutes(1))});
  return step ? step->ToString() : "nothing";
}

}  // namespace screenproof::test

#endif  // SCREENPROOF_TESTS_UNIT_PLANNING_H_
