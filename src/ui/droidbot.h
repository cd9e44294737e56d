// Reads the states that DroidBot and Kea save.

#ifndef SCREENPROOF_UI_DROIDBOT_H_
#define SCREENPROOF_UI_DROIDBOT_H_

#include <nlohmann/json_fwd.hpp>

#include "ui/screen.h"

namespace screenproof::ui {

// Throws Error if it is no state, or is beyond a hierarchy's limits.
Screen ParseDroidBotState(const nlohmann::json& state);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_DROIDBOT_H_
