// From one run's steps to a route for any run, and back.

#ifndef SCREENPROOF_PLAN_RECORDING_H_
#define SCREENPROOF_PLAN_RECORDING_H_

#include "plan/flow.h"
#include "plan/planner.h"

namespace screenproof::plan {

// The goal's titles become parameters. Values that the test gives are left out.
Route Record(const Goal& goal, const ui::Trace& steps);

// A route's step with the goal's titles in place of its parameters.
ui::Step Fill(ui::Step step, const Goal& goal);

// The value for a field, if a step's text names a shape, and else that text.
std::string TextFor(const std::string& slot, const Situation& now,
                    const ui::Node& field);

// Whether it types the title, the new title or the query.
bool TypesGoalText(const ui::Step& step);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_RECORDING_H_
