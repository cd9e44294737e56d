#ifndef SCREENPROOF_SESSION_GESTURES_H_
#define SCREENPROOF_SESSION_GESTURES_H_

#include <vector>

#include "device/device.h"
#include "ui/step.h"

namespace screenproof::session {

// Where a finger goes for a step on a widget. It keeps off the system's bars
// and off controls that float over the target.
std::vector<device::Gesture> GesturesFor(ui::Step::Kind kind,
                                         const ui::Screen& screen,
                                         const ui::Node& target);

// Picks a widget up, by the handle of its row if that has one, and puts it in
// the place of another.
device::Gesture DragGesture(const ui::Screen& screen, const ui::Node& from,
                            const ui::Node& to);

}  // namespace screenproof::session

#endif  // SCREENPROOF_SESSION_GESTURES_H_
