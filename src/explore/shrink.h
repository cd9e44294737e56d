#ifndef SCREENPROOF_EXPLORE_SHRINK_H_
#define SCREENPROOF_EXPLORE_SHRINK_H_

#include <functional>

#include "explore/move.h"

namespace screenproof::explore {

// Leaves out and simplifies moves for as long as `still_fails` holds for the
// rest, and `goes_on` does.
Moves Shrink(Moves moves, const std::function<bool(const Moves&)>& still_fails,
             const std::function<bool()>& goes_on);

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_SHRINK_H_
