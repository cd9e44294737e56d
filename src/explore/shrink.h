#ifndef SCREENPROOF_EXPLORE_SHRINK_H_
#define SCREENPROOF_EXPLORE_SHRINK_H_

#include <functional>

#include "explore/move.h"

namespace screenproof::explore {

// A path's moves, after those that made its data.
Moves FromCleanStart(const Path& path);

// The moves without the rounds that came back to an earlier state. The last few
// stay, since a bug often needs what was entered just before it, and with
// `keeps_changes` so do those that changed something.
Moves Straighten(const Moves& moves, bool keeps_changes, size_t last_moves = 4);

// Leaves out and simplifies moves for as long as `still_fails` holds for the
// rest, and `goes_on` does.
Moves Shrink(Moves moves, const std::function<bool(const Moves&)>& still_fails,
             const std::function<bool()>& goes_on);

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_SHRINK_H_
