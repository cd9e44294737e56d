// The moves that make an item: to its form, through it, and on to its list.

#ifndef SCREENPROOF_PLAN_CREATING_H_
#define SCREENPROOF_PLAN_CREATING_H_

#include "plan/ranker.h"

namespace screenproof::plan {

// Before the title is typed.
void OpenForm(Ranker& ranker);

// After that, for an update too.
void SendForm(Ranker& ranker);

// The item was made, and the page that came is not its list.
void SeekList(Ranker& ranker);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_CREATING_H_
