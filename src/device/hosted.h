// Starts and shares hosted Android devices. A device serves one test at a time.
// When its run is over, it rests for a few minutes, so that the next run finds
// it warm, and then ends by itself.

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

// Takes a warm device that is free, or starts one.
HostedLease LeaseHostedDevice(bool loopback_only);

// Starts a device that ends with this run. It also listens on the loopback
// `port`, unless that is 0.
HostedLease StartHostedDevice(bool loopback_only, int port = 0);

// The lowest number that no other running program of this run holds. This one
// holds it until it ends.
int LeaseWorkerIndex();

// Ends the run's use of the devices that no test holds. Each is erased, and
// then rests or stops.
void ReleaseHostedDevices();

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_HOSTED_H_
