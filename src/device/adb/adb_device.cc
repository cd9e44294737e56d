#include "device/adb/adb_device.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "base/text.h"
#include "device/adb/install.h"
#include "device/adb/output.h"
#include "ui/hierarchy.h"

namespace screenproof::device {
namespace {

using base::ShellQuote;

constexpr const char* kLauncherIntent =
    "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER";
constexpr const char* kDumpFile = "/data/local/tmp/screenproof-dump.xml";

std::string Property(const AdbClient& adb, const char* name) {
  return base::Clean(
      base::Trim(adb.Shell(fmt::format("getprop {}", name)).out));
}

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

AdbDevice::AdbDevice(AdbClient adb, const std::string& serial, const Apk& apk,
                     std::shared_ptr<void> lease, bool plain)
    : lease_(std::move(lease)),
      adb_(std::move(adb)),
      package_(apk.package),
      apk_path_(apk.path),
      api_level_(std::atoi(Property(adb_, "ro.build.version.sdk").c_str())),
      split_screen_(adb_, package_, api_level_),
      configuration_(adb_, package_, api_level_) {
  if (Property(adb_, "sys.boot_completed") != "1")
    throw base::Error(fmt::format(
        "The device {} has not finished booting. Wait for it, and run again.",
        serial));
  hosted_ =
      adb_.Shell("cmd screenproof abilities").out.starts_with("dump unicode");
  extended_ = hosted_ && !plain;
  name_ = fmt::format("{} ({}API {})", Property(adb_, "ro.product.model"),
                      hosted_ ? "" : serial + ", ", api_level_);
  const bool emulator = Property(adb_, "ro.kernel.qemu") == "1" ||
                        Property(adb_, "ro.boot.qemu") == "1";
  PrepareApp(adb_, apk, !hosted_ && !emulator);
  launcher_ = FindLauncher();
  if (!hosted_) adb_.Shell("input keyevent 224; wm dismiss-keyguard");
  configuration_.UndoLeftovers();
}

AdbDevice::~AdbDevice() {
  try {
    configuration_.Set({});
  } catch (const std::exception&) {
    // The next test finds what is left to undo.
  }
}

std::string AdbDevice::Run(const std::string& command) const {
  const ShellResult result = adb_.Shell(command);
  if (result.status != 0) {
    // The arguments may hold a secret.
    throw base::Error(
        fmt::format("`{}` failed on {}: {}. Check the device.",
                    command.substr(0, command.find(" '")), name_,
                    base::Quote(base::Trim(result.err + result.out), 300)));
  }
  return result.out;
}

std::string AdbDevice::FindLauncher() const {
  std::vector<std::string> launchers = ParseComponents(
      adb_.Shell(fmt::format("cmd package query-activities --brief {} {}",
                             kLauncherIntent, package_))
          .out);
  if (launchers.empty())
    throw base::Error(
        fmt::format("{} has no launcher activity. Use the APK of the app "
                    "itself, not of its tests or of a library.",
                    package_));
  // Debug tools add launchers of their own, outside the app's package.
  std::stable_partition(
      launchers.begin(), launchers.end(), [](const std::string& name) {
        return !base::Contains(base::Fold(name), "leakcanary");
      });
  std::stable_partition(
      launchers.begin(), launchers.end(),
      [](const std::string& name) { return base::Contains(name, "/."); });
  return launchers.front();
}

void AdbDevice::Start(const Launch& launch) {
  std::string command = "am start -W";
  for (const auto& [key, value] : launch.extras)
    command += fmt::format(" --es {} {}", ShellQuote(key), ShellQuote(value));
  // The flags are a launcher's: NEW_TASK and RESET_TASK_IF_NEEDED.
  command += launch.link.empty()
                 ? fmt::format(" {} -f 0x10200000 -n {}", kLauncherIntent,
                               ShellQuote(launcher_))
                 : fmt::format(" -a android.intent.action.VIEW -d {} {}",
                               ShellQuote(launch.link), package_);
  const ShellResult result = adb_.Shell(command + " 2>&1");
  // Up to API 34 a failure exits with 0.
  for (const std::string_view line : base::Lines(result.out)) {
    if (line.starts_with("Error:") || line.starts_with("Security exception") ||
        line.starts_with("java.lang.")) {
      throw base::Error(fmt::format(
          "The app did not start: {}. Check its manifest{}.",
          base::Quote(line, 300),
          launch.link.empty() ? ""
                              : " for an intent filter that takes the link"));
    }
  }
  if (result.status != 0)
    throw base::Error(
        fmt::format("The app did not start: {}. Check the device.",
                    base::Quote(result.out, 300)));
}

void AdbDevice::Stop() { Run("am force-stop " + package_); }

void AdbDevice::Reset() {
  if (!Run("pm clear " + package_).starts_with("Success"))
    throw base::Error(fmt::format(
        "The device did not clear the data of {}. Reinstall the app.",
        package_));
  if (hosted_) Run("cmd screenproof wipe-shared-storage");
  configuration_.Set({});
  ForgetIncidents();
}

bool AdbDevice::SaveData() {
  if (extended_)
    Run(fmt::format("cmd screenproof snapshot {} checkpoint", package_));
  return extended_;
}

void AdbDevice::RestoreData() {
  Run(fmt::format("cmd screenproof restore {} checkpoint", package_));
  configuration_.Set({});
  ForgetIncidents();
}

bool AdbDevice::IsConstant(std::string_view text) {
  if (!constants_) constants_.emplace(apk_path_);
  return constants_->Has(text);
}

void AdbDevice::PushFile(std::string_view bytes, const std::string& path) {
  adb_.Push(bytes, path);
}

std::string AdbDevice::Dump(Detail detail, bool split) const {
  // A failed dump exits with 0 and leaves the old file, so that is removed
  // first. In a split, a plain dump may show the other pane.
  const std::string command =
      extended_
          ? fmt::format("cmd screenproof dump{}",
                        detail == Detail::kWithPixels ? " --text-layout" : "")
          : fmt::format("rm -f {0}; uiautomator dump {1}{0} && cat {0}",
                        kDumpFile, split ? "--windows " : "");
  constexpr int kTries = 6;
  const base::Deadline deadline(base::Millis(25'000));
  ShellResult result;
  for (int i = 0; i < kTries && (i == 0 || !deadline.passed()); ++i) {
    if (i > 0) adb_.Shell("sleep 0.4");
    result = adb_.Shell(command);
    if (base::Contains(result.out, "<hierarchy")) return result.out;
  }
  const std::string said(base::Trim(result.err + result.out));
  const char* const fix =
      base::Contains(said, "idle state")
          ? "The screen never stops moving; turn its animation off for tests."
      : base::Contains(said, "already registered")
          ? "Stop the other UI automation (Appium, Maestro) on this device."
          : "Check that the screen is on and shows a window.";
  throw base::Error(fmt::format("Cannot read the screen of {}: {}. {}", name_,
                                base::Quote(said, 200), fix));
}

ui::Image AdbDevice::Screenshot() const {
  // Raw pixels are quicker on a local socket, and PNG over a cable.
  const ShellResult shot = adb_.Shell(extended_ ? "screencap" : "screencap -p");
  if (!base::Contains(shot.err, "Multiple displays"))
    return ParseScreencap(shot.out);
  // The first display of a folded device is the dark one.
  const std::string id =
      ParseActiveDisplayId(adb_.Shell("dumpsys display").out);
  return ParseScreencap(id.empty() ? shot.out
                                   : adb_.Shell("screencap -p -d " + id).out);
}

ui::Screen AdbDevice::Capture(Detail detail) {
  const auto read_display = [&] {
    return ParseDisplays(adb_.Shell("dumpsys window displays").out);
  };
  DisplayState state = read_display();
  const bool split = state.PartnerOf(package_) != nullptr;
  const std::string dump = Dump(detail, split);
  // A dump waits for the screen to settle, and the keyboard may have come
  // since.
  if (!extended_) state = read_display();
  const TaskState* const task = state.TaskOf(package_);
  ui::Screen screen = ui::ParseHierarchy(dump, split ? package_ : "");
  screen.activity = state.activity;
  screen.task = task != nullptr && task->visible ? task->bounds : state.display;
  if (split && task != nullptr && !screen.activity.starts_with(package_))
    screen.activity = "";
  screen.density = state.density;
  screen.status_bar = state.status_bar;
  screen.navigation_bar = state.navigation_bar;
  screen.keyboard = state.keyboard;
  screen.hinge = configuration_.Hinge(state.display);
  if (detail == Detail::kWithPixels) screen.image = Screenshot();
  return screen;
}

void AdbDevice::Touch(const Gesture& gesture) {
  const auto& [from_x, from_y, to_x, to_y, duration, comes_to_rest] = gesture;
  if (duration.count() == 0) {
    Run(fmt::format("input tap {} {}", from_x, from_y));
  } else if (comes_to_rest && api_level_ >= 29) {
    // The first move only gets past the touch slop.
    Run(
        fmt::format("input motionevent DOWN {0} {1}; input motionevent MOVE "
                    "{2} {3}; input motionevent MOVE {4} {5}; sleep 0.3; input "
                    "motionevent MOVE {4} {5}; input motionevent UP {4} {5}",
                    from_x, from_y, from_x + (to_x - from_x) / 8,
                    from_y + (to_y - from_y) / 8, to_x, to_y));
  } else {
    Run(fmt::format("input swipe {} {} {} {} {}", from_x, from_y, to_x, to_y,
                    duration.count()));
  }
}

void AdbDevice::Press(Key key) {
  constexpr int kKeyCodes[] = {4, 3, 66, 82};
  Run(fmt::format("input keyevent {}", kKeyCodes[static_cast<int>(key)]));
}

void AdbDevice::SetText(const std::string& text, size_t old_length) {
  if (extended_) {
    // The session reads the field back, so a refusal needs no second report.
    adb_.Shell("cmd screenproof set-text " + ShellQuote(text));
    return;
  }
  if (!std::ranges::all_of(
          text, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); })) {
    throw base::Error(
        fmt::format("Cannot type this text on {}: without a helper app, adb "
                    "types only ASCII. Use ASCII text, or hosted Android.",
                    name_));
  }
  // MOVE_END reaches only the end of a line, so delete in both directions.
  std::string command = "input keyevent 123";
  for (size_t i = 0; i < old_length; ++i) command += " 67 112";
  Run(command + TypingCommands(text));
}

void AdbDevice::Wait(base::Millis time) {
  Run(fmt::format("sleep {}.{:03}", time.count() / 1000, time.count() % 1000));
}

Reach AdbDevice::SetWindowMode(const ui::WindowMode& mode) {
  const ui::WindowMode window{mode.split, mode.pane, mode.size};
  const auto arrange = [&] {
    return split_screen_.Set(window, [this] { Start({}); });
  };
  // Full screen comes first and a split last, so that the app meets no mixture.
  if (!mode.split) arrange();
  configuration_.Set(mode.configuration);
  if (mode.split && !arrange()) return Reach::kNoSuchStop;
  return configuration_.AwaitOrientation() ? Reach::kReached
                                           : Reach::kOrientationLocked;
}

void AdbDevice::ForgetIncidents() {
  log_start_ = std::string(base::Trim(Run("date '+%m-%d %H:%M:%S'"))) + ".000";
  old_log_ = adb_.Shell("logcat -d -v threadtime -b events -b crash -T " +
                        ShellQuote(log_start_))
                 .out;
}

std::optional<Incident> AdbDevice::TakeIncident() {
  const std::string log =
      adb_.Shell("logcat -d -v threadtime -b events -b crash -T " +
                 ShellQuote(log_start_))
          .out;
  std::optional<Incident> incident =
      ParseIncident(std::string_view{log}.substr(
                        log.starts_with(old_log_) ? old_log_.size() : 0),
                    package_);
  if (incident) ForgetIncidents();
  return incident;
}

}  // namespace screenproof::device
