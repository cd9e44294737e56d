#ifndef SCREENPROOF_DEVICE_ADB_INSTALL_H_
#define SCREENPROOF_DEVICE_ADB_INSTALL_H_

#include <string>

#include "device/adb/client.h"
#include "device/apk.h"

namespace screenproof::device {

// Makes sure that the app is on the device and may be reset. An APK with no
// bytes names a package that must be installed already.
//
// An APK is sent only if the device does not have this very file from us. An
// app that somebody else put on a physical phone is left alone, with an Error,
// unless the user has allowed it to be reset.
void PrepareApp(const AdbClient& adb, const Apk& apk, bool is_physical);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_INSTALL_H_
