// What starts a hosted device, and what of this machine that may see.

#ifndef SCREENPROOF_DEVICE_HOSTED_COMMAND_H_
#define SCREENPROOF_DEVICE_HOSTED_COMMAND_H_

#include <string>
#include <vector>

#include "base/process.h"

namespace screenproof::device {

struct HostedCommand {
  // The program comes first.
  std::vector<std::string> words;
  base::Surroundings surroundings;
};

// Also lays out the device's home. Throws if Java, the runtime or confinement
// is missing.
HostedCommand PrepareHostedDevice(const base::Path& home, bool loopback_only);

// A digest of all that a device takes from the run that starts it: the build,
// the settings, and the network and rights of its namespaces. A later run may
// use the device only if it has the same.
std::string KindOfHostedDevice(bool loopback_only);

// For a machine that allows none.
std::string CannotConfine(std::string_view why);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_HOSTED_COMMAND_H_
