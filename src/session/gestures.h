#ifndef SCREENPROOF_SESSION_GESTURES_H_
#define SCREENPROOF_SESSION_GESTURES_H_

#include "device/device.h"
#include "ui/action.h"

namespace screenproof::session {

// Where a finger goes for a tap, long press, scroll or swipe. It keeps off the
// system's bars and off controls that float over the target.
device::Gesture GestureFor(const ui::Action& action);

}  // namespace screenproof::session

#endif  // SCREENPROOF_SESSION_GESTURES_H_
