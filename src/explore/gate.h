#ifndef SCREENPROOF_EXPLORE_GATE_H_
#define SCREENPROOF_EXPLORE_GATE_H_

#include "check/ledger.h"
#include "explore/explorer.h"
#include "plan/flow_store.h"

namespace screenproof::explore {

// Runs the display check on each screen of the saved map, and on each other
// that a walk reaches.
Outcome CheckEveryScreen(check::AppRun& run, check::Ledger& ledger,
                         plan::FlowStore& flows,
                         const internal::DisplayOptions& options);

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_GATE_H_
