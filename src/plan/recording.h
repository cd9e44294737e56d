// From actions on one run's screens to a flow's steps, and back on another's.

#ifndef SCREENPROOF_PLAN_RECORDING_H_
#define SCREENPROOF_PLAN_RECORDING_H_

#include <optional>

#include "plan/flow.h"
#include "plan/planner.h"

namespace screenproof::plan {

// The goal's titles become parameters. Values that the test gives are left out.
Route Record(const Goal& goal, const Steps& steps);

// The step as an action on this screen, if its widget is here.
std::optional<ui::Action> Locate(const FlowStep& step, const Goal& goal,
                                 const ui::ScreenPtr& screen);

// Whether it types the title, the new title or the query.
bool TypesGoalText(const FlowStep& step);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_RECORDING_H_
