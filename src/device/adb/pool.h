// Shares the attached devices among the tests of this machine.

#ifndef SCREENPROOF_DEVICE_ADB_POOL_H_
#define SCREENPROOF_DEVICE_ADB_POOL_H_

#include <memory>
#include <string>

#include "device/adb/client.h"

namespace screenproof::device {

struct AttachedLease {
  AdbClient adb;
  // The device is this test's until the last copy goes, or the process dies.
  std::shared_ptr<void> hold;
};

// Takes the first free device of `choice`: serials with commas, "attached" for
// all that are ready, or empty for the only one.
AttachedLease LeaseAttachedDevice(const std::string& choice);

// Whether a test holds it now.
bool IsHeld(const std::string& serial);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_POOL_H_
