#include "device/adb/adb_device.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "device/adb/install.h"
#include "device/adb/output.h"
#include "device/adb/scan.h"

namespace screenproof::device {
namespace {

using base::ShellQuote;

constexpr int kOldestApiLevel = 24;
constexpr const char* kWakeUp = "input keyevent 224; wm dismiss-keyguard";

// `input text` turns "%s" into a space and has no escape for it, and keyboards
// lose characters of long bursts. So the text goes in pieces.
std::string TypingCommands(const std::string& text) {
  constexpr size_t kPiece = 8;
  std::string commands;
  for (size_t at = 0; at < text.size();) {
    if (text[at] == '\n') {
      commands += " && input keyevent 66";
      ++at;
      continue;
    }
    std::string piece =
        text.substr(at, std::min(kPiece, text.find('\n', at) - at));
    if (const size_t percent = piece.find("%s"); percent != std::string::npos)
      piece.resize(percent + 1);
    commands += " && input text " + ShellQuote(piece);
    at += piece.size();
  }
  return commands;
}

}  // namespace

AdbDevice::AdbDevice(AdbClient adb, const Apk& apk, std::shared_ptr<void> lease,
                     Options options)
    : lease_(std::move(lease)),
      adb_(std::move(adb)),
      options_(std::move(options)),
      facts_(ReadFacts(adb_)),
      extended_(facts_.hosted && !options_.plain),
      journal_(adb_),
      app_(Prepare(apk)),
      postures_(adb_, journal_, app_, remarks()),
      log_(adb_, app_.package),
      snapshot_(adb_, app_.package),
      reader_(adb_, journal_, app_, extended_, remarks()),
      constants_(apk.path),
      system_(adb_, journal_, app_,
              extended_       ? ShellSystem::Kind::kHosted
              : facts_.hosted ? ShellSystem::Kind::kPlainHosted
                              : ShellSystem::Kind::kPhone,
              !facts_.emulator && (base::Contains(adb_.serial(), ":") ||
                                   base::Contains(adb_.serial(), "._tcp")),
              [this] {
                last_.reset();
                last_log_.reset();
              }),
      first_apk_(apk.splits.empty() ? apk.path : apk.path.parent_path()) {
  if (!apk.path.empty()) {
    has_internet_ = AsksForInternet(apk.path);
    build_ = base::Sha256(apk.bytes);
    version_ = VersionOf(apk.path);
  }
  if (facts_.hosted) {
    std::string command = "cmd screenproof watch-network";
    for (const std::string& host : options_.allowed_hosts)
      command += " " + ShellQuote(host);
    Run(command);
    return;
  }
  Quieten();
  reader_.ChooseWay();
}

AdbDevice::Facts AdbDevice::ReadFacts(const AdbClient& adb) {
  const std::vector<std::string> said =
      adb.AskAll({"getprop sys.boot_completed", "getprop ro.build.version.sdk",
                  "getprop ro.product.model", "cmd screenproof abilities",
                  "getprop ro.kernel.qemu", "getprop ro.boot.qemu"});
  if (said[0] != "1")
    throw base::Error(fmt::format(
        "The device {} has not finished booting. Wait for it, and run again.",
        adb.serial()));
  Facts facts{"", Number(said[1]), said[3].starts_with("dump unicode"),
              said[4] == "1" || said[5] == "1"};
  facts.name =
      fmt::format("{} ({}API {})", base::Clean(said[2]),
                  facts.hosted ? "" : adb.serial() + ", ", facts.api_level);
  if (facts.api_level < kOldestApiLevel)
    throw base::Error(
        fmt::format("{} is too old. Use API 26 or later.", facts.name));
  return facts;
}

InstalledApp AdbDevice::Prepare(const Apk& apk) const {
  if (!facts_.hosted && !facts_.emulator && !options_.keeps_data)
    RequireLeaveToReset(adb_, apk.package);
  Install(adb_, apk, facts_.api_level);
  return InstalledApp::Find(adb_, apk.package, facts_.api_level);
}

// Keeps the device awake, and turns off its animations and what would come
// between the test and the app. The rotation is recorded too, since each UI
// automation sets that as it disconnects.
void AdbDevice::Quieten() {
  const std::vector<std::pair<std::string, std::string>> wanted = {
      {"global window_animation_scale", "0"},
      {"global transition_animation_scale", "0"},
      {"global animator_duration_scale", "0"},
      // On any charger.
      {"global stay_on_while_plugged_in", "7"},
      {"global heads_up_notifications_enabled", "0"},
      {"secure stylus_handwriting_enabled", "0"},
      {"secure autofill_service", "''"},
      {"secure immersive_mode_confirmations", "confirmed"}};
  journal_.Remember("settings", [&] {
    std::vector<std::string> settings = {"system user_rotation",
                                         "system accelerometer_rotation"};
    for (const auto& [setting, value] : wanted)
      settings.insert(settings.end() - 2, setting);
    std::vector<std::string> commands(settings.size());
    for (size_t i = 0; i < settings.size(); ++i)
      commands[i] = "settings get " + settings[i];
    const std::vector<std::string> values = adb_.AskAll(commands);
    for (size_t i = 0; i < settings.size(); ++i)
      commands[i] = UndoOfSetting(settings[i], values[i]);
    return base::Join(commands, "; ");
  });
  std::string command = kWakeUp;
  for (const auto& [setting, value] : wanted)
    command += fmt::format("; settings put {} {}", setting, value);
  adb_.Run(command);
}

void AdbDevice::RequireUnlocked() {
  adb_.Run(kWakeUp);
  if (!adb_.Await(
          [&] { return !ReadWindows(adb_, facts_.api_level).is_locked; }))
    throw base::Error(name() +
                      " shows its lock screen. Unlock the phone, and turn its "
                      "screen lock off while tests run.");
}

std::string AdbDevice::Run(const std::string& command) {
  last_.reset();
  last_log_.reset();
  const ShellResult result = adb_.Run(command);
  if (result.status != 0) {
    const std::string said(base::Trim(result.err + result.out));
    // The arguments may hold a secret.
    throw base::Error(fmt::format(
        "`{}` failed on {}: {}. {}", command.substr(0, command.find(" '")),
        name(), base::Quote(said, 300),
        base::Contains(said, "INJECT_EVENTS")
            ? "Allow simulated input in the device's developer options."
            : "Check the device."));
  }
  return result.out;
}

void AdbDevice::Input(const std::string& command) {
  ++inputs_;
  // The server takes a screen for idle until the app's first reaction.
  Run(reader_.automator() == nullptr ? command : command + " && sleep 0.3");
}

void AdbDevice::Start(const Launch& launch) {
  last_.reset();
  last_log_.reset();
  log_.Query();  // What came before the first start is not the test's.
  app_.Start(adb_, launch);
}

void AdbDevice::Stop() {
  Run("am force-stop " + app_.package);
  postures_.EndSplit();
}

void AdbDevice::Reset() {
  if (options_.keeps_data)
    throw base::Error("The data of " + app_.package + " is not ours to erase.");
  if (std::exchange(is_upgraded_, false)) {
    // A phone takes no older version over a newer one.
    if (!facts_.hosted) Run("pm uninstall " + app_.package);
    Replace(ReadApk(first_apk_));
  }
  system_.Reset();
  if (!Run("pm clear " + app_.package).starts_with("Success"))
    throw base::Error(fmt::format(
        "The device did not clear the data of {}. Reinstall the app.",
        app_.package));
  if (facts_.hosted) Run("cmd screenproof wipe-shared-storage");
  snapshot_.Drop();
  postures_.Clear();
  log_.Forget();
}

void AdbDevice::Replace(const Apk& apk) {
  Install(adb_, apk, facts_.api_level);
  app_ = InstalledApp::Find(adb_, apk.package, facts_.api_level);
  constants_ = StringConstants(apk.path);
}

void AdbDevice::Upgrade(const std::string& apk) {
  const Apk next = ReadApk(apk);
  if (next.package != app_.package)
    throw base::Error(fmt::format(
        "{} is the app {}, and the test's is {}. Give a build of the same app.",
        apk, next.package, app_.package));
  if (first_apk_.empty())
    throw base::Error(
        "After an upgrade, the installed app could not be put back. Name the "
        "test's app by its APK.");
  const std::string ask = "cmd screenproof signer " + app_.package;
  const std::string signer = extended_ ? adb_.Ask(ask) : "";
  if (!facts_.hosted)
    journal_.Remember("upgrade",
                      [&] { return "pm uninstall " + app_.package; });
  Stop();
  is_upgraded_ = true;
  Replace(next);
  if (extended_ && adb_.Ask(ask) != signer)
    remarks().push_back(
        {"the new APK is signed otherwise than the old one, so a phone would "
         "refuse this upgrade",
         true});
}

BuildFacts AdbDevice::ReadBuild() {
  if (!extended_) return {};
  WatchCode();
  const std::vector<std::string> said =
      adb_.AskAll({"pm list packages --show-versioncode " + app_.package,
                   "cmd screenproof signer " + app_.package,
                   "cmd screenproof digests " + app_.package});
  BuildFacts facts{
      std::atoll(std::string(After(said[0],
                                   "package:" + app_.package + " versionCode:"))
                     .c_str()),
      said[1]};
  for (const std::string_view line : base::Lines(said[2]))
    facts.classes.emplace(Before(line, " "), After(line, " "));
  return facts;
}

bool AdbDevice::Save(int number) {
  if (!extended_) {
    Stop();
    return number == 0 && snapshot_.Save();
  }
  Run(fmt::format("cmd screenproof snapshot {} {}", app_.package, number));
  return true;
}

bool AdbDevice::Restore(int number) {
  if (extended_) {
    Run(fmt::format("cmd screenproof restore {} {}", app_.package, number));
  } else {
    Stop();
    if (options_.keeps_data || number != 0 || !snapshot_.Restore())
      return false;
  }
  postures_.Clear();
  log_.Forget();
  return true;
}

bool AdbDevice::WatchCode() {
  if (extended_) Run("cmd screenproof watch-code " + app_.package);
  return extended_;
}

Coverage AdbDevice::ReadCoverage() {
  Coverage coverage;
  const std::string said =
      extended_ ? adb_.Ask("cmd screenproof coverage " + app_.package) : "";
  for (const std::string_view line : base::Lines(said)) {
    const std::string value(line.substr(line.find(' ') + 1));
    if (line.starts_with("methods "))
      coverage.methods = std::strtoul(value.c_str(), nullptr, 10);
    if (line.starts_with("reached "))
      coverage.reached.insert(std::strtoul(value.c_str(), nullptr, 10));
    if (line.starts_with("activity ")) coverage.activities.push_back(value);
    if (line.starts_with("started ")) coverage.started.push_back(value);
    if (line.starts_with("entry "))
      coverage.entries.push_back(base::Clean(value));
  }
  return coverage;
}

bool AdbDevice::Reclaim(Reclaimed what) {
  // A phone reads the setting for "Don't keep activities" only when it boots.
  if (what == Reclaimed::kActivities) {
    if (extended_)
      Run("settings put global always_finish_activities 1; input keyevent 3; "
          "settings put global always_finish_activities 0");
    return extended_;
  }
  Press(Key::kHome);
  // It spares a process whose activity has not stopped yet, or that runs a
  // foreground service.
  return adb_.Await([&] {
    Run("am kill " + app_.package);
    return adb_.Run("pidof " + app_.package).status != 0;
  });
}

Traits AdbDevice::traits() const {
  return {.name = facts_.name,
          .package = app_.package,
          .build = build_,
          .version = version_,
          .has_virtual_time = extended_,
          .is_quick = extended_,
          .may_cause_crashes = facts_.hosted,
          .sees_messages = extended_ || reader_.automator() != nullptr};
}

bool AdbDevice::MayReachNetwork() {
  if (!has_internet_) {
    const std::string said = adb_.Ask("dumpsys package " + app_.package);
    has_internet_ = base::Contains(said, kInternetPermission) ||
                    !base::Contains(said, "Package [");
  }
  return *has_internet_;
}

Traffic AdbDevice::ReadTraffic() {
  if (!extended_) return {MayReachNetwork()};
  const std::string said = adb_.Ask("cmd screenproof network");
  const std::vector<std::string_view> lines = base::Lines(said);
  if (lines.empty()) return {};
  return {lines.front() != "unused", {lines.begin() + 1, lines.end()}};
}

std::optional<ui::Stored> AdbDevice::ReadStorage() {
  if (!extended_) return std::nullopt;
  return ui::Stored::Parse(adb_.Ask("cmd screenproof stored " + app_.package));
}

void AdbDevice::PushFile(std::string_view bytes, const std::string& path) {
  system_.PushFile(bytes, path);
}

void AdbDevice::AllowForAutomation(ScreenReader::Reading& reading) {
  ui::Screen& screen = reading.screen;
  // Each dump locks the rotation that the display has, which is not ours while
  // an activity holds another.
  postures_.KeepRotation(reading.state.display);
  if (screen.keyboard.empty() &&
      std::ranges::any_of(screen.nodes, [](const ui::Node& node) {
        return node.editable && node.focused;
      }))
    screen.keyboard = ReadFullScreenKeyboard(adb_, reading.state);
  // The server repeats a toast for 3.5 seconds, also after the next input.
  if (screen.toast != toast_) {
    toast_ = screen.toast;
    inputs_at_toast_ = inputs_;
  }
  if (inputs_ != inputs_at_toast_) screen.toast.clear();
}

ui::Screen AdbDevice::Capture(Detail detail) {
  std::optional<ScreenReader::Reading> reading = std::exchange(last_, {});
  if (!reading || detail == Detail::kHierarchy || last_is_stale_.passed()) {
    reading = reader_.Read(detail, log_.Query());
    if (reading->state.is_locked) {
      RequireUnlocked();
      reading = reader_.Read(detail, log_.Query());
    }
    last_log_ = std::move(reading->also);
    reading->screen.hinge = postures_.Hinge(reading->state.display);
    if (!facts_.hosted) AllowForAutomation(*reading);
  }
  if (detail != Detail::kHierarchy) {
    reading->screen.image = reader_.Screenshot(reading->state);
  } else if (!extended_) {
    last_ = reading;
    last_is_stale_ = base::Deadline(base::Millis(2000));
  }
  return std::move(reading->screen);
}

ui::Image AdbDevice::Glimpse(int percent) {
  return extended_
             ? ParseScreencap(
                   adb_.Run(fmt::format("screencap --percent {}", percent)).out)
             : ui::Image();
}

void AdbDevice::Touch(const Gesture& gesture) {
  const auto& [from_x, from_y, to_x, to_y, duration, comes_to_rest, twice,
               drags] = gesture;
  if (duration.count() == 0) {
    const std::string tap = fmt::format("input tap {} {}", from_x, from_y);
    // The second tap must come after 40 ms and before 300. Up to API 30 each
    // `input` starts a JVM, which takes longer than that.
    Input(!twice ? tap
          : extended_
              ? fmt::format("cmd screenproof double-tap {} {}", from_x, from_y)
              : fmt::format(fmt::runtime(facts_.api_level <= 30
                                             ? "{0} & sleep 0.1; {0}; wait"
                                             : "{0} && sleep 0.06 && {0}"),
                            tap));
  } else if (drags && facts_.api_level >= 31) {
    // A list swaps one row at a time, as the finger passes it.
    constexpr int kMoves = 12;
    std::string command =
        fmt::format("input motionevent DOWN {} {}; sleep 0.8", from_x, from_y);
    for (int i = 1; i <= kMoves; ++i)
      command += fmt::format("; input motionevent MOVE {} {}; sleep 0.1",
                             from_x + (to_x - from_x) * i / kMoves,
                             from_y + (to_y - from_y) * i / kMoves);
    Input(command +
          fmt::format("; sleep 0.3; input motionevent UP {} {}", to_x, to_y));
  } else if (drags) {
    Input(fmt::format("input draganddrop {} {} {} {} {}", from_x, from_y, to_x,
                      to_y, duration.count()));
  } else if (comes_to_rest && facts_.api_level >= 31) {
    // Earlier levels have no such command, or make no one gesture of its calls.
    // The first move only gets past the touch slop.
    Input(
        fmt::format("input motionevent DOWN {0} {1}; input motionevent MOVE "
                    "{2} {3}; input motionevent MOVE {4} {5}; sleep 0.3; input "
                    "motionevent MOVE {4} {5}; input motionevent UP {4} {5}",
                    from_x, from_y, from_x + (to_x - from_x) / 8,
                    from_y + (to_y - from_y) / 8, to_x, to_y));
  } else {
    // A swipe lifts while it moves, so only a slow one flings little.
    Input(fmt::format("input swipe {} {} {} {} {}", from_x, from_y, to_x, to_y,
                      duration.count() * (comes_to_rest ? 3 : 1)));
  }
}

void AdbDevice::Press(Key key) {
  Input(fmt::format("input keyevent {}", KeyCodeOf(key)));
  // Android stops an activity only once the launcher is idle, and an app may
  // save as it stops.
  if (key == Key::kHome && !facts_.hosted)
    adb_.Await([&] {
      return HasStopped(adb_.Ask("dumpsys activity activities"), app_.package);
    });
}

void AdbDevice::SetText(const Typing& typing) {
  last_.reset();
  last_log_.reset();
  const Automator* const automator = reader_.automator();
  // The session reads the field back, so a refusal needs no second report.
  if (extended_) {
    adb_.Run("cmd screenproof set-text " + ShellQuote(typing.text));
    return;
  }
  if (automator != nullptr && !typing.secret &&
      automator->SetText(typing.text)) {
    ++inputs_;
    return;
  }
  if (!std::ranges::all_of(typing.text, [](char c) {
        return c == '\n' || (c >= ' ' && c <= '~');
      })) {
    throw base::Error(fmt::format(
        "Cannot type this text on {}: adb types only ASCII{}", name(),
        automator == nullptr ? ". Use ASCII text, or set "
                               "SCREENPROOF_UIAUTOMATOR2."
        : typing.secret      ? ", and the UiAutomator2 server would log a "
                               "secret. Use an ASCII secret."
                             : ", and the field does not let the UiAutomator2 "
                               "server set its text. Use ASCII text."));
  }
  // MOVE_END reaches only the end of a line, so delete in both directions.
  std::string command = "input keyevent 123";
  for (size_t i = 0; i < typing.old_length; ++i) command += " 67 112";
  Input(command + TypingCommands(typing.text));
}

bool AdbDevice::HideKeyboard() {
  if (extended_) return !Run("cmd screenproof hide-keyboard").empty();
  const auto shows = [&] {
    const DisplayState state = ReadWindows(adb_, facts_.api_level);
    return !state.keyboard.empty() ||
           !ReadFullScreenKeyboard(adb_, state).empty();
  };
  // Back would leave the screen if the keyboard were not there, or on its way
  // out.
  if (!shows()) return false;
  if (!base::Contains(adb_.Ask("dumpsys input_method"), "mInputShown=false"))
    Run(fmt::format("input keyevent {}", KeyCodeOf(Key::kBack)));
  last_.reset();
  adb_.Await([&] { return !shows(); });
  return true;
}

void AdbDevice::Wait(base::Millis time) {
  Run(fmt::format("sleep {}.{:03}", time.count() / 1000, time.count() % 1000));
}

Reach AdbDevice::SetWindowMode(const ui::WindowMode& mode) {
  last_.reset();
  last_log_.reset();
  return postures_.Set(mode);
}

std::optional<ui::Incident> AdbDevice::TakeIncident() {
  const std::optional<std::string> log = std::exchange(last_log_, {});
  return log_.Take(log ? *log : adb_.Ask(log_.Query()));
}

std::string AdbDevice::DescribeCost() const {
  return extended_ ? ""
                   : fmt::format("{} inputs, {} dumps, {} round trips", inputs_,
                                 reader_.dumps(), adb_.round_trips());
}

}  // namespace screenproof::device
