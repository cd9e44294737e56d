#include "device/webdriver/remote.h"

#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/http.h"
#include "base/process.h"
#include "base/settings.h"
#include "base/text.h"

namespace screenproof::device {
namespace {

// Longer than a Grid's own five minutes, so that its answer comes first.
constexpr std::chrono::minutes kLongestQueue(11);
constexpr base::Millis kClosingTime(15'000);

// The session has expired, or its node has died.
class SessionLost : public base::Error {
 public:
  using base::Error::Error;
};

void Overlay(Json& ours, const Json& theirs) {
  if (ours.is_object() && theirs.is_object()) {
    for (const auto& [key, value] : theirs.items()) Overlay(ours[key], value);
  } else if (ours.is_array() && theirs.is_array()) {
    ours.insert(ours.end(), theirs.begin(), theirs.end());
  } else {
    ours = theirs;
  }
}

void Tell(const base::Descriptor& reaper, const std::string& text) {
  send(reaper.get(), text.data(), text.size(), MSG_NOSIGNAL);
}

}  // namespace

Json WithUsersCapabilities(Json ours) {
  constexpr size_t kLongest = 1 << 14;
  const std::string given = base::Setting("SCREENPROOF_CAPABILITIES", "{}");
  const std::string text =
      base::Contains(given, "{") ? given : base::ReadText(given, base::kMiB);
  const Json theirs = Json::parse(text.substr(0, kLongest), nullptr, false);
  // The text may hold a key, so it is not quoted.
  if (!theirs.is_object())
    throw base::Error(
        "SCREENPROOF_CAPABILITIES is not a JSON object of at most 16 KiB. Give "
        "one such as {\"appium:udid\": \"emulator-5554\"}, or the path of a "
        "file that holds it.");
  Overlay(ours, theirs);
  return ours;
}

Json TouchActions(const Gesture& gesture, double divisor) {
  const auto move = [&](int x, int y, int64_t millis) {
    return Json{{"type", "pointerMove"},
                {"origin", "viewport"},
                {"x", std::lround(x / divisor)},
                {"y", std::lround(y / divisor)},
                {"duration", millis}};
  };
  const auto pause = [](int64_t millis) {
    return Json{{"type", "pause"}, {"duration", millis}};
  };
  const Json down = {{"type", "pointerDown"}, {"button", 0}};
  const Json up = {{"type", "pointerUp"}, {"button", 0}};
  const bool moves =
      gesture.from_x != gesture.to_x || gesture.from_y != gesture.to_y;
  Json steps = {move(gesture.from_x, gesture.from_y, 0), down,
                moves
                    ? move(gesture.to_x, gesture.to_y, gesture.duration.count())
                    : pause(std::max<int64_t>(40, gesture.duration.count()))};
  if (gesture.drags) steps.insert(steps.begin() + 2, pause(800));
  if (gesture.comes_to_rest) steps.push_back(pause(300));
  steps.push_back(up);
  if (gesture.twice)
    steps.insert(steps.end(), {pause(80), down, pause(40), up});
  return {{"actions", Json::array({{{"type", "pointer"},
                                    {"id", "finger"},
                                    {"parameters", {{"pointerType", "touch"}}},
                                    {"actions", steps}}})}};
}

void ReapSession(int descriptor) {
  std::string said;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0;
       (size = read(descriptor, buffer.data(), buffer.size())) > 0;)
    said.append(buffer.data(), static_cast<size_t>(size));
  if (base::Lines(said).size() == 1)
    base::Send({.method = "DELETE",
                .url = std::string(base::Trim(said)),
                .names_charset = true},
               base::Deadline(kClosingTime));
}

Remote::Remote(std::string url, const std::string& name,
               const Json& capabilities)
    : url_(url.ends_with('/') ? url.substr(0, url.size() - 1) : std::move(url)),
      wire_(url_, name),
      capabilities_(std::make_unique<Json>(capabilities)) {
  Open();
}

Remote::~Remote() { Close(); }

void Remote::Open() {
  try {
    session_ = wire_.NewSession({{"alwaysMatch", *capabilities_},
                                 {"firstMatch", Json::array({Json::object()})}},
                                kLongestQueue);
  } catch (const WireError& error) {
    throw base::Error(fmt::format(
        "No session was opened. {} {}", error.what(),
        base::Contains(base::Fold(error.what()), "timed out")
            ? "No slot came free, or none has these capabilities. Add a node, "
              "run fewer tests at once, or check SCREENPROOF_CAPABILITIES."
        : error.code() == "unknown command"
            ? "Check the URL's path: Appium 2 and later have no /wd/hub, and "
              "most clouds do."
            : "Check the server, its browser or device, and "
              "SCREENPROOF_CAPABILITIES."));
  }
  // ctest ends a slow test with SIGKILL. The URL may hold a key, so it is no
  // argument.
  if (const std::optional<base::Path> command =
          base::FindNearOwnBinary("bin/screenproof")) {
    reaper_ = base::StartDetached({*command, "reap"},
                                  base::PrivateFolder() / "reap.log");
    Tell(reaper_, fmt::format("{}/session/{}\n", url_, session_.id));
  }
}

void Remote::Close() {
  if (session_.id.empty()) return;
  try {
    wire_.Delete("/session/" + std::exchange(session_.id, ""), kClosingTime);
  } catch (const std::exception&) {
    // It is gone already.
  }
  Tell(reaper_, "ended\n");
  reaper_ = base::Descriptor();
}

Json Remote::Guarded(const std::function<Json()>& call) const {
  try {
    return call();
  } catch (const WireError& error) {
    // A Grid that cannot reach a node says so only in Java's words.
    const bool lost =
        error.code() == "invalid session id" ||
        base::Contains(error.what(), "request for an existing session") ||
        base::Contains(error.what(), "ConnectException") ||
        base::Contains(error.what(), "java.io.IOException") ||
        base::Contains(error.what(), "not reachable") ||
        base::Contains(error.what(), "tab crashed");
    if (!lost) throw;
    throw SessionLost(fmt::format(
        "The WebDriver session is gone: it has expired, or its node, browser "
        "or device has died. {} Run the test again.",
        error.what()));
  }
}

Json Remote::Get(const std::string& path) const {
  return Guarded([&] { return wire_.Get("/session/" + session_.id + path); });
}

Json Remote::Post(const std::string& path, const Json& body) const {
  return Guarded([&] {
    return wire_.Post("/session/" + session_.id + path, body,
                      std::chrono::minutes(2));
  });
}

void Remote::Delete(const std::string& path) const {
  Guarded([&] {
    wire_.Delete("/session/" + session_.id + path, Wire::kCommandTime);
    return Json();
  });
}

void Remote::ReopenWith(Json more) {
  Overlay(more, *capabilities_);
  *capabilities_ = std::move(more);
  Close();
  Open();
}

void Remote::BeginAfresh(const std::function<void()>& prepare,
                         const std::function<void()>& begin, Remarks& remarks) {
  try {
    begin();
  } catch (const SessionLost&) {
    remarks.push_back(
        {"the WebDriver session was lost, and the test went on in a new one",
         true});
    Close();
    Open();
    prepare();
    begin();
  }
}

}  // namespace screenproof::device
