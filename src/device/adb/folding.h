// Folds a device: an emulator by its console, since a device state may leave it
// on the old panel, and any other by the state's name.

#ifndef SCREENPROOF_DEVICE_ADB_FOLDING_H_
#define SCREENPROOF_DEVICE_ADB_FOLDING_H_

#include "device/adb/journal.h"
#include "device/adb/shell.h"
#include "ui/window_mode.h"

namespace screenproof::device {

// False if the device has no such posture. Throws Error if it has, and does not
// take it.
bool SetFold(const Shell& shell, Journal& journal, int api_level,
             ui::Fold fold);

void UndoFold(const Shell& shell, Journal& journal);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_FOLDING_H_
