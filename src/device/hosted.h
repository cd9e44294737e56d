// Starts and shares hosted Android devices. Each lives in a folder of the
// run's, serves one test at a time, and exits by itself when the run is over.

#ifndef SCREENPROOF_DEVICE_HOSTED_H_
#define SCREENPROOF_DEVICE_HOSTED_H_

#include <memory>
#include <string>

namespace screenproof::device {

struct HostedLease {
  // As AdbClient takes it.
  std::string server;
  // The device is this test's until the last copy goes.
  std::shared_ptr<void> hold;
};

// Takes a warm device that is free, or starts one. A new device also listens on
// the loopback `port`, unless that is 0.
HostedLease LeaseHostedDevice(bool loopback_only, int port = 0);

// The lowest number that no other running program of this run holds. This one
// holds it until it ends.
int LeaseWorkerIndex();

// Stops the run's devices that no test holds, and removes their folders.
void StopHostedDevices();

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_HOSTED_H_
