#include "device/adb/shell_system.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "device/adb/output.h"
#include "device/adb/scan.h"

namespace screenproof::device {

namespace {

using base::ShellQuote;

// The permissions that a user grants in Settings. `appops` knows them by the
// same names.
constexpr std::array<std::string_view, 5> kSpecialPermissions = {
    "SCHEDULE_EXACT_ALARM", "MANAGE_EXTERNAL_STORAGE", "SYSTEM_ALERT_WINDOW",
    "WRITE_SETTINGS", "REQUEST_INSTALL_PACKAGES"};

std::vector<nlohmann::json> JsonLines(const std::string& text) {
  std::vector<nlohmann::json> objects;
  for (const std::string_view line : base::Lines(text)) {
    if (nlohmann::json json = nlohmann::json::parse(line, nullptr, false);
        json.is_object())
      objects.push_back(std::move(json));
  }
  return objects;
}

}  // namespace

std::vector<Notification> ParseNotifications(std::string_view dump,
                                             std::string_view package) {
  std::vector<Notification> all;
  bool is_own = false;
  for (std::string_view line : base::Lines(dump)) {
    line = base::Trim(line);
    // The list of those that show comes first, and snoozed and archived ones
    // follow.
    if (line.starts_with("Snoozed notifications") ||
        line.starts_with("mArchive") ||
        line.starts_with("Enqueued Notification List"))
      break;
    if (line.starts_with("NotificationRecord(")) {
      is_own = ValueOf(line, " pkg=") == package;
      if (is_own) all.emplace_back();
    }
    if (!is_own) continue;
    // Such as: android.title=String (Pay the rent)
    const std::string_view value = After(line, " (");
    const std::string text = base::Clean(value.substr(0, value.rfind(')')));
    if (line.starts_with("android.title=")) all.back().title = text;
    if (line.starts_with("android.text=")) all.back().text = text;
    // Such as: [0] "Snooze" -> PendingIntent{...}
    if (line.starts_with('[') && base::Contains(line, "\" -> "))
      all.back().actions.push_back(
          base::Clean(Before(After(line, "\""), "\"")));
  }
  return all;
}

void ShellSystem::Require(bool is_able, const std::string& what) const {
  if (!is_able)
    throw base::Error(fmt::format(
        "This device has no command to {}. Run this test on hosted Android.",
        what));
}

std::string ShellSystem::Do(const std::string& command,
                            const std::string& what) {
  on_change_();
  const ShellResult result = shell_.Run(command);
  if (result.status != 0)
    throw base::Error(fmt::format(
        "The device did not {}: {}. Check the test's arguments.", what,
        base::Quote(base::Trim(result.err + result.out), 300)));
  return result.out;
}

void ShellSystem::UndoAtReset(const std::string& what,
                              const std::function<std::string()>& undo) {
  if (kind_ != Kind::kPhone) return;
  journal_.Remember(what, undo);
  changed_.push_back(what);
}

void ShellSystem::Reset() {
  for (const std::string& what : std::exchange(changed_, {}))
    journal_.Undo(what);
}

std::vector<Intent> ShellSystem::SentIntents() {
  Require(kind_ == Kind::kHosted, "list the intents that an app sent");
  std::vector<Intent> intents;
  for (const nlohmann::json& json :
       JsonLines(shell_.Ask("cmd screenproof intents")))
    intents.push_back({json.at("action"), json.at("data"), json.at("type"),
                       json.at("extras")});
  return intents;
}

void ShellSystem::Send(const Intent& intent) {
  std::string command = "am start -W -a " + ShellQuote(intent.action);
  if (!intent.data.empty()) command += " -d " + ShellQuote(intent.data);
  if (!intent.type.empty()) command += " -t " + ShellQuote(intent.type);
  for (const auto& [key, value] : intent.extras)
    command += fmt::format(" --e{} {} {}",
                           key == "android.intent.extra.STREAM" ? 'u' : 's',
                           ShellQuote(key), ShellQuote(value));
  on_change_();
  const std::string said =
      shell_.Run(fmt::format("{} -p {} 2>&1", command, app_.package)).out;
  if (const std::string error = ParseStartError(said); !error.empty())
    throw base::Error(
        fmt::format("The app did not take the intent: {}. Check its manifest "
                    "for a filter with that action and type.",
                    base::Quote(error, 300)));
}

bool ShellSystem::Answer(const std::string& path) {
  Require(kind_ == Kind::kHosted, "answer for another app");
  return !Do("cmd screenproof answer " + ShellQuote(path),
             "answer with " + base::Quote(path))
              .empty();
}

void ShellSystem::SetPermission(const std::string& name, Permit permit) {
  if (name == "*") {
    Require(kind_ == Kind::kHosted, "take all permissions at once");
    const std::string names =
        shell_.Ask("cmd screenproof permissions " + app_.package);
    for (const std::string_view one : base::Lines(names)) {
      if (!one.empty()) SetPermission(std::string(one), permit);
    }
    return;
  }
  const std::string what =
      fmt::format("{} {}", permit == Permit::kGrant ? "grant" : "take away",
                  base::Quote(name));
  const std::string last = name.substr(name.rfind('.') + 1);
  if (std::ranges::count(kSpecialPermissions, last) > 0) {
    const std::string set =
        fmt::format("appops set {} {} ", app_.package, last);
    UndoAtReset(last, [&] { return set + "default"; });
    Do(set + (permit == Permit::kGrant ? "allow" : "deny"), what);
    return;
  }
  const std::string subject =
      app_.package + " " +
      ShellQuote(last == name ? "android.permission." + name : name);
  constexpr int kLevelWithFlags = 31;
  Require(permit != Permit::kDenyForGood || app_.api_level >= kLevelWithFlags,
          "deny a permission for good before API 31");
  if (app_.api_level >= kLevelWithFlags)
    Do(fmt::format("pm {}-permission-flags {} user-set user-fixed",
                   permit == Permit::kDenyForGood ? "set" : "clear", subject),
       what);
  Do(fmt::format("pm {} {}", permit == Permit::kGrant ? "grant" : "revoke",
                 subject),
     what);
}

void ShellSystem::SetClock(std::chrono::seconds since_epoch) {
  if (kind_ == Kind::kPhone) {
    // Only the network's time can be had again.
    UndoAtReset("clock", [&] {
      if (shell_.Ask("settings get global auto_time") != "1")
        throw base::Error(
            "The clock of this device could not be put back. Turn on its "
            "automatic time, or use hosted Android.");
      return "settings put global auto_time 1";
    });
    Do("settings put global auto_time 0", "stop setting its time");
  }
  Do(fmt::format("cmd alarm set-time {}000", since_epoch.count()),
     "set its clock");
}

void ShellSystem::SetTimeZone(const std::string& zone) {
  UndoAtReset("time zone", [&] {
    return fmt::format(
        "cmd alarm set-timezone {}; {}",
        ShellQuote(shell_.Ask("getprop persist.sys.timezone")),
        UndoOfSetting("global auto_time_zone",
                      shell_.Ask("settings get global auto_time_zone")));
  });
  if (kind_ == Kind::kPhone)
    Do("settings put global auto_time_zone 0", "stop setting its time zone");
  Do("cmd alarm set-timezone " + ShellQuote(zone),
     "set the time zone " + base::Quote(zone));
}

void ShellSystem::SetOnline(bool online) {
  constexpr int kLevelWithAirplaneMode = 30;
  Require(!is_wireless_ && app_.api_level >= kLevelWithAirplaneMode,
          "go offline, since that needs API 30 and a cable");
  const std::string command = "cmd connectivity airplane-mode ";
  UndoAtReset("network", [&] {
    return command + (shell_.Ask("settings get global airplane_mode_on") == "1"
                          ? "enable"
                          : "disable");
  });
  Do(command + (online ? "disable" : "enable"), "switch its airplane mode");
}

std::vector<Notification> ShellSystem::Notifications() {
  if (kind_ != Kind::kHosted)
    return ParseNotifications(shell_.Ask("dumpsys notification --noredact"),
                              app_.package);
  std::vector<Notification> all;
  for (const nlohmann::json& json :
       JsonLines(shell_.Ask("cmd screenproof notifications")))
    all.push_back({json.at("title"), json.at("text"), json.at("actions")});
  return all;
}

bool ShellSystem::TapNotification(size_t position, int action) {
  Require(kind_ != Kind::kPlainHosted, "open its notifications");
  Do(kind_ == Kind::kHosted
         ? fmt::format("cmd screenproof tap-notification {} {}", position,
                       action)
         : "cmd statusbar expand-notifications",
     "open its notifications");
  return kind_ == Kind::kHosted;
}

bool ShellSystem::NeedsRunAs(const std::string& path) const {
  return kind_ == Kind::kPhone &&
         (path.starts_with("/data/data/") || path.starts_with("/data/user"));
}

std::string ShellSystem::PullFile(const std::string& path) {
  return Do(fmt::format("{}cat {}",
                        NeedsRunAs(path) ? "run-as " + app_.package + " " : "",
                        ShellQuote(path)),
            "read " + base::Quote(path));
}

void ShellSystem::PushFile(std::string_view bytes, const std::string& path) {
  if (!NeedsRunAs(path)) return shell_.Push(bytes, path);
  const std::string parked = "/data/local/tmp/screenproof-pushed";
  shell_.Push(bytes, parked);
  Do(fmt::format("run-as {0} mkdir -p {1} && run-as {0} cp {2} {3} && rm {2}",
                 app_.package,
                 ShellQuote(base::Path(path).parent_path().string()), parked,
                 ShellQuote(path)),
     "write into the app's folder, for which the app must be debuggable");
}

}  // namespace screenproof::device
