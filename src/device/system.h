// The system around the app: other apps, permissions, time and the network.

#ifndef SCREENPROOF_DEVICE_SYSTEM_H_
#define SCREENPROOF_DEVICE_SYSTEM_H_

#include <chrono>
#include <string>
#include <vector>

#include "screenproof/system.h"

namespace screenproof::device {

enum class Permit { kGrant, kRevoke, kDenyForGood };

// Each call throws base::Error, with the reason, where this device cannot do
// it.
class System {
 public:
  virtual ~System() = default;

  // The intents that the app has sent to other apps since its reset, the oldest
  // first.
  virtual std::vector<Intent> SentIntents() = 0;
  virtual void Send(const Intent& intent) = 0;
  // Answers the open picker or camera with a file of the device, or for an
  // empty path with one that suits it. False if none is open.
  virtual bool Answer(const std::string& path) = 0;

  // "*" stands for all runtime permissions. Taking one away ends the app's
  // process.
  virtual void SetPermission(const std::string& name, Permit permit) = 0;

  virtual void SetClock(std::chrono::seconds since_epoch) = 0;
  virtual void SetTimeZone(const std::string& zone) = 0;
  virtual void SetOnline(bool online) = 0;

  virtual std::vector<Notification> Notifications() = 0;
  // Taps one of those, or its action if that is not -1. False if it has only
  // opened the shade, where the caller must tap.
  virtual bool TapNotification(size_t position, int action) = 0;

  virtual std::string PullFile(const std::string& path) = 0;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_SYSTEM_H_
