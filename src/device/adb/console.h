#ifndef SCREENPROOF_DEVICE_ADB_CONSOLE_H_
#define SCREENPROOF_DEVICE_ADB_CONSOLE_H_

#include <string>

namespace screenproof::device {

// Sends a command to the console of an emulator on this machine, as `adb emu`
// does. False if the serial is no emulator's, or the console refuses.
bool TellConsole(const std::string& serial, const std::string& command);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_CONSOLE_H_
