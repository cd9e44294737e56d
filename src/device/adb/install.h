#ifndef SCREENPROOF_DEVICE_ADB_INSTALL_H_
#define SCREENPROOF_DEVICE_ADB_INSTALL_H_

#include <string>

#include "device/adb/client.h"
#include "device/apk.h"

namespace screenproof::device {

// Throws Error if somebody else installed the package, unless the user has
// allowed its data to be erased.
void RequireLeaveToReset(const AdbClient& adb, const std::string& package);

// Sends the APK unless the device has this very file from us. An APK with no
// bytes names a package that must be installed already.
void Install(const AdbClient& adb, const Apk& apk, int api_level);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_INSTALL_H_
