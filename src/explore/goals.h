// Asks a model where to go when the search finds nothing new.

#ifndef SCREENPROOF_EXPLORE_GOALS_H_
#define SCREENPROOF_EXPLORE_GOALS_H_

#include <optional>
#include <string>
#include <vector>

#include "explore/offer.h"
#include "model/chat.h"

namespace screenproof::explore {

// The step that the model proposes on a screen, or nothing. `goal` is what it
// said that it was after, and is kept current.
std::optional<ui::Step> ProposeStep(model::Chat& chat, const Offer& offer,
                                    const std::string& unreached,
                                    std::string& goal);

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_GOALS_H_
