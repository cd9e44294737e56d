// Requests and replies of the W3C WebDriver protocol. No request is ever sent
// twice: a repeated action would be a second tap.

#ifndef SCREENPROOF_DEVICE_WEBDRIVER_WIRE_H_
#define SCREENPROOF_DEVICE_WEBDRIVER_WIRE_H_

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <utility>

#include "base/deadline.h"
#include "base/error.h"
#include "base/socket.h"

namespace screenproof::device {

using Json = nlohmann::json;

// The remote end answered with one of the protocol's errors.
class WireError : public base::Error {
 public:
  WireError(const std::string& message, std::string code)
      : base::Error(message), code_(std::move(code)) {}

  // Such as "no such alert".
  const std::string& code() const { return code_; }

 private:
  std::string code_;
};

class Wire {
 public:
  static constexpr base::Millis kCommandTime{60'000};

  struct Session {
    std::string id;
    // Such as "chrome 156.0", from the capabilities that came back.
    std::string product;
    // Of an Android device.
    std::string serial;
  };

  // `name` is for messages. A `tunnel` makes each connection in place of the
  // network.
  Wire(std::string url, std::string name,
       std::function<base::Socket()> tunnel = {})
      : url_(std::move(url)),
        name_(std::move(name)),
        tunnel_(std::move(tunnel)) {}

  // Each returns the reply's value. They throw WireError, or Error if no such
  // reply came.
  Json Get(const std::string& path, base::Millis time = kCommandTime) const;
  Json Post(const std::string& path, const Json& body,
            base::Millis time = kCommandTime) const;
  void Delete(const std::string& path, base::Millis time) const;
  Session NewSession(const Json& capabilities,
                     base::Millis time = kCommandTime) const;

 private:
  Json Call(const char* method, const std::string& path, std::string body,
            base::Millis time) const;

  std::string url_;
  std::string name_;
  std::function<base::Socket()> tunnel_;
};

// A string, or an empty one for any other value.
std::string TextOf(const Json& value);
// A number, or 0.
double NumberOf(const Json& value);
// The id in a reference to an element.
std::string ElementIn(const Json& value);
// A member of an object, or null.
const Json& MemberOf(const Json& value, const char* name);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_WEBDRIVER_WIRE_H_
