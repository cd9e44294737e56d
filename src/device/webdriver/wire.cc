#include "device/webdriver/wire.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "base/http.h"
#include "base/text.h"

namespace screenproof::device {
namespace {

// A screenshot comes as base64.
constexpr size_t kLargestReply = 96 * base::kMiB;
constexpr int kDeepest = 64;

}  // namespace

std::string TextOf(const Json& value) {
  return value.is_string() ? value.get<std::string>() : "";
}

double NumberOf(const Json& value) {
  constexpr double kLargest = 1 << 24;
  return value.is_number()
             ? std::clamp(value.get<double>(), -kLargest, kLargest)
             : 0;
}

std::string ElementIn(const Json& value) {
  return base::UrlEscape(
      TextOf(MemberOf(value, "element-6066-11e4-a52e-4f735466cecf")));
}

const Json& MemberOf(const Json& value, const char* name) {
  static const Json* const kNull = new Json;
  return value.is_object() && value.contains(name) ? value[name] : *kNull;
}

Json Wire::Call(const char* method, const std::string& path, std::string body,
                base::Millis time) const {
  const std::optional<base::Socket> tunnel =
      tunnel_ ? std::optional(tunnel_()) : std::nullopt;
  const base::HttpResponse response =
      base::Send({.method = method,
                  .url = url_ + path,
                  .json = std::move(body),
                  .largest_body = kLargestReply,
                  .connection = tunnel ? tunnel->descriptor() : -1,
                  .names_charset = true},
                 base::Deadline(time));
  if (response.status == 0)
    throw base::Error(fmt::format(
        "No answer came from {}: {}. Check that it is running and can be "
        "reached.",
        name_,
        response.timed_out
            ? fmt::format("it was silent for {} s after the command {}",
                          time.count() / 1000, path.substr(path.rfind('/') + 1))
            : response.failure));
  Json reply = Json::parse(
      response.body,
      [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        return depth <= kDeepest;
      },
      false);
  const Json& value = MemberOf(reply, "value");
  const std::string code = TextOf(MemberOf(value, "error"));
  if (response.status == 401 || response.status == 403)
    throw base::Error(fmt::format(
        "Access to {} was denied (HTTP {}). Put the user name and key into its "
        "URL, as https://USER:KEY@HOST.",
        name_, response.status));
  if (response.status >= 400 && !code.empty()) {
    const std::string message = TextOf(MemberOf(value, "message"));
    throw WireError(
        fmt::format(
            "The answer of {} is \"{}\": {}.", name_,
            base::Shorten(base::Clean(code), 40),
            base::Quote(message.substr(0, message.find("Host info:")), 400)),
        code);
  }
  if (response.status != 200 || !reply.is_object() || !reply.contains("value"))
    throw base::Error(fmt::format(
        "What answered for {} does not speak WebDriver: HTTP {}, {}. Check its "
        "URL; some servers need /wd/hub at the end.",
        name_, response.status, base::Quote(response.body)));
  return reply;
}

Json Wire::Get(const std::string& path, base::Millis time) const {
  return std::move(Call("GET", path, "", time)["value"]);
}

Json Wire::Post(const std::string& path, const Json& body,
                base::Millis time) const {
  return std::move(Call(
      "POST", path, body.dump(-1, ' ', false, Json::error_handler_t::replace),
      time)["value"]);
}

void Wire::Delete(const std::string& path, base::Millis time) const {
  Call("DELETE", path, "", time);
}

Wire::Session Wire::NewSession(const Json& capabilities,
                               base::Millis time) const {
  const Json value = Post("/session", {{"capabilities", capabilities}}, time);
  const Json& granted = MemberOf(value, "capabilities");
  Session session{TextOf(MemberOf(value, "sessionId")), "",
                  TextOf(MemberOf(granted, "deviceUDID"))};
  // The id becomes part of each URL.
  if (session.id.empty() || session.id != base::FileNameFor(session.id))
    throw base::Error(fmt::format(
        "No usable session id came from {}. Check that it speaks W3C "
        "WebDriver.",
        name_));
  for (const char* const key :
       {"browserName", "browserVersion", "deviceModel"}) {
    const std::string word = TextOf(MemberOf(granted, key));
    if (!word.empty())
      session.product += (session.product.empty() ? "" : " ") +
                         base::Shorten(base::Clean(word), 40);
  }
  return session;
}

}  // namespace screenproof::device
