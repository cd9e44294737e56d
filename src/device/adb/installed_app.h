#ifndef SCREENPROOF_DEVICE_ADB_INSTALLED_APP_H_
#define SCREENPROOF_DEVICE_ADB_INSTALLED_APP_H_

#include <string>

#include "device/adb/shell.h"
#include "device/device.h"

namespace screenproof::device {

// The app under test, as a device's shell reaches it.
struct InstalledApp {
  std::string package;
  // The arguments of `am start` that name its launcher activity.
  std::string intent;
  // The device's.
  int api_level = 0;

  // Throws Error if the package has no launcher activity.
  static InstalledApp Find(const Shell& shell, const std::string& package,
                           int api_level);

  // Starts it, or resumes its task. Throws Error if Android does not.
  void Start(const Shell& shell, const Launch& launch = {}) const;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_INSTALLED_APP_H_
