// One session on a WebDriver remote end: chromedriver, Appium, a Grid or a
// cloud. It is ended also when this process is killed.

#ifndef SCREENPROOF_DEVICE_WEBDRIVER_REMOTE_H_
#define SCREENPROOF_DEVICE_WEBDRIVER_REMOTE_H_

#include <functional>
#include <memory>
#include <string>

#include "base/files.h"
#include "device/device.h"
#include "device/webdriver/wire.h"

namespace screenproof::device {

class Remote {
 public:
  // Waits in the remote end's queue. `name` is for messages.
  Remote(std::string url, const std::string& name, const Json& capabilities);
  ~Remote();

  const std::string& product() const { return session_.product; }
  const std::string& serial() const { return session_.serial; }

  // Paths are those under the session. Nothing is ever sent twice.
  Json Get(const std::string& path) const;
  Json Post(const std::string& path, const Json& body) const;
  void Delete(const std::string& path) const;

  // Takes a new session, with these capabilities unless the first had others.
  void ReopenWith(Json more);

  // Runs `begin`, which must bear being run again. If the session turns out to
  // be gone, it runs `prepare` and `begin` in a new one.
  void BeginAfresh(const std::function<void()>& prepare,
                   const std::function<void()>& begin, Remarks& remarks);

 private:
  void Open();
  void Close();
  Json Guarded(const std::function<Json()>& call) const;

  std::string url_;
  Wire wire_;
  std::unique_ptr<Json> capabilities_;
  Wire::Session session_;
  // Leads to the process that ends the session if this one dies.
  base::Descriptor reaper_;
};

// The user's SCREENPROOF_CAPABILITIES laid over ours. Lists, such as a
// browser's arguments, are joined.
Json WithUsersCapabilities(Json ours);

// A finger's path in the protocol's words, with its coordinates divided.
Json TouchActions(const Gesture& gesture, double divisor);

// What `screenproof reap` does: it reads a session's URL from a descriptor, and
// ends that session when the other side closes without a further word.
void ReapSession(int descriptor);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_WEBDRIVER_REMOTE_H_
