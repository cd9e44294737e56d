// The other kinds of item that an app offers beside one: folders beside files.

#ifndef SCREENPROOF_PLAN_SIBLINGS_H_
#define SCREENPROOF_PLAN_SIBLINGS_H_

#include <string>
#include <vector>

#include "model/chat.h"
#include "plan/planner.h"

namespace screenproof::plan {

// The kinds of item that a screen offers to make, such as "list" for a button
// "Create list".
std::vector<std::string> KindsMadeOn(const ui::Screen& screen);

// Looks at the screens on which `steps` made an item. A model, if one is given,
// adds kinds that the rules have no word for; each must be named on a screen.
std::vector<std::string> FindSiblings(const std::string& noun,
                                      const ui::Trace& steps, model::Chat* chat,
                                      base::Deadline deadline);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_SIBLINGS_H_
