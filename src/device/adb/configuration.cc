#include "device/adb/configuration.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/error.h"
#include "base/text.h"
#include "device/adb/output.h"

namespace screenproof::device {
namespace {

using base::ShellQuote;

constexpr const char* kUndoFile = "/data/local/tmp/screenproof-undo";
// The two screens of a book-style foldable, in dp.
constexpr ui::Size kCoverScreen{411, 797};
constexpr ui::Size kInnerScreen{841, 701};

[[noreturn]] void Refuse(const std::string& what, const std::string& said) {
  throw base::Error(fmt::format(
      "The device did not take {}: it reads back {}. Allow adb to change "
      "settings (some phones have a developer option for that), or use hosted "
      "Android.",
      what, base::Quote(said, 120)));
}

}  // namespace

std::string ConfigurationDriver::Ask(const std::string& command) const {
  const ShellResult result = adb_.Shell(command);
  return std::string(base::Trim(result.out.empty() ? result.err : result.out));
}

bool ConfigurationDriver::Await(const std::function<bool()>& condition) const {
  constexpr int kReads = 20;
  for (int i = 0; i < kReads; ++i) {
    if (condition()) return true;
    adb_.Shell("sleep 0.2");
  }
  return false;
}

void ConfigurationDriver::UndoLeftovers() const {
  const ShellResult stored = adb_.Shell(fmt::format("cat {}", kUndoFile));
  if (stored.status != 0 || stored.out.empty()) return;
  for (const std::string_view command : base::Lines(stored.out))
    adb_.Shell(std::string(command));
  adb_.Shell(fmt::format("rm -f {}", kUndoFile));
}

void ConfigurationDriver::StoreUndo() const {
  std::string commands;
  for (const auto& [setting, command] : undo_) commands += command + "\n";
  if (commands.empty()) {
    adb_.Shell(fmt::format("rm -f {}", kUndoFile));
  } else {
    adb_.Push(commands, kUndoFile);
  }
}

void ConfigurationDriver::Remember(Setting setting,
                                   const std::function<std::string()>& undo) {
  if (undo_.contains(setting)) return;
  undo_.emplace(setting, base::ReplaceAll(undo(), "\n", " "));
  StoreUndo();
}

void ConfigurationDriver::Undo(Setting setting) {
  if (!undo_.contains(setting)) return;
  adb_.Shell(undo_[setting]);
  undo_.erase(setting);
  StoreUndo();
}

std::string ConfigurationDriver::UndoOfSystemSetting(
    const std::string& key) const {
  const std::string value = Ask("settings get system " + key);
  return value == "null"
             ? "settings delete system " + key
             : fmt::format("settings put system {} {}", key, ShellQuote(value));
}

void ConfigurationDriver::Set(const ui::Configuration& wanted) {
  const std::optional<ui::Configuration> had =
      std::exchange(applied_, std::nullopt);
  if (!had || had->fold != wanted.fold || had->size != wanted.size ||
      had->landscape != wanted.landscape)
    SetShape(wanted);
  if (!had || had->font_scale != wanted.font_scale)
    wanted.font_scale ? SetFont(*wanted.font_scale) : Undo(Setting::kFont);
  if (!had || had->locale != wanted.locale)
    wanted.locale ? SetLocale(*wanted.locale) : Undo(Setting::kLocale);
  if (!had || had->night != wanted.night)
    wanted.night ? SetNight(*wanted.night) : Undo(Setting::kNight);
  applied_ = wanted;
}

void ConfigurationDriver::SetShape(const ui::Configuration& wanted) {
  if (!wanted.fold) Undo(Setting::kFold);
  emulated_ = wanted.fold && !SetFold(*wanted.fold);
  std::optional<ui::Size> size = wanted.size;
  if (!size && emulated_)
    size = wanted.fold == ui::Fold::kClosed ? kCoverScreen : kInnerScreen;
  size ? SetSize(*size) : Undo(Setting::kSize);

  landscape_ = wanted.landscape;
  if (!landscape_ && wanted.size)
    landscape_ = wanted.size->width > wanted.size->height;
  if (landscape_ || wanted.fold) natural_ = ParseWmSize(Ask("wm size")).current;
  if (!landscape_) return Undo(Setting::kRotation);
  SetRotation(*landscape_ == (natural_.width > natural_.height) ? 0 : 1);
}

bool ConfigurationDriver::SetFold(ui::Fold fold) {
  constexpr const char* kNames[] = {"CLOSED", "HALF_OPENED", "OPENED"};
  const std::string name = kNames[static_cast<int>(fold)];
  const std::optional<int> state = FindDeviceState(
      Ask("cmd device_state print-states"), "name='" + name + "'");
  if (!state) {
    Undo(Setting::kFold);
    return false;
  }
  Remember(Setting::kFold, [&] {
    const std::optional<int> held =
        FindDeviceState(Ask("cmd device_state state"), "Override state");
    return "cmd device_state state " + (held ? std::to_string(*held) : "reset");
  });
  adb_.Shell(fmt::format("cmd device_state state {}", *state));
  std::string said;
  if (!Await([&] {
        said = Ask("cmd device_state state");
        return FindDeviceState(said, "Committed state") == state;
      }))
    Refuse("the state " + name, said);
  // Folding may bring up the lock screen.
  adb_.Shell("input keyevent 224; wm dismiss-keyguard");
  return true;
}

void ConfigurationDriver::SetSize(ui::Size dp) {
  const Overridable<ui::Size> size = ParseWmSize(Ask("wm size"));
  const Overridable<int> density = ParseWmDensity(Ask("wm density"));
  Remember(Setting::kSize, [&] {
    return fmt::format(
        "wm size {}; wm density {}",
        size.current == size.physical
            ? "reset"
            : fmt::format("{}x{}", size.current.width, size.current.height),
        density.current == density.physical ? "reset"
                                            : std::to_string(density.current));
  });
  // An override may be at most twice the panel, so a large one is less dense.
  constexpr int kBaseDensity = 160;
  const int dpi = std::min(
      {density.physical, size.physical.width * 2 * kBaseDensity / dp.width,
       size.physical.height * 2 * kBaseDensity / dp.height});
  const ui::Size pixels{dp.width * dpi / kBaseDensity,
                        dp.height * dpi / kBaseDensity};
  adb_.Shell(fmt::format("wm size {}x{}; wm density {}", pixels.width,
                         pixels.height, dpi));
  const std::string said = Ask("wm size; wm density");
  if (pixels.width == 0 || ParseWmSize(said).current != pixels ||
      ParseWmDensity(said).current != dpi)
    Refuse(fmt::format("the size {}x{} dp", dp.width, dp.height), said);
}

void ConfigurationDriver::SetRotation(int quarter_turns) {
  Remember(Setting::kRotation, [&] {
    return UndoOfSystemSetting("user_rotation") + "; " +
           UndoOfSystemSetting("accelerometer_rotation");
  });
  const std::string said = Ask(fmt::format(
      "settings put system accelerometer_rotation 0; settings put system "
      "user_rotation {}; settings get system user_rotation",
      quarter_turns));
  if (said != std::to_string(quarter_turns)) Refuse("the rotation", said);
}

bool ConfigurationDriver::AwaitOrientation() const {
  return !landscape_ || Await([&] {
    const Rect display = ParseDisplays(Ask("dumpsys window displays")).display;
    return display.width() == display.height() ||
           (display.width() > display.height()) == *landscape_;
  });
}

void ConfigurationDriver::SetFont(double scale) {
  Remember(Setting::kFont, [&] {
    // Deleting the key does not always reach the running configuration.
    return "settings put system font_scale 1.0; " +
           UndoOfSystemSetting("font_scale");
  });
  const std::string value = fmt::format("{:.2f}", scale);
  const std::string said = Ask(fmt::format(
      "settings put system font_scale {}; settings get system font_scale",
      value));
  if (std::abs(std::atof(said.c_str()) - std::atof(value.c_str())) > 0.001)
    Refuse("the font scale " + value, said);
}

void ConfigurationDriver::SetLocale(const std::string& tag) {
  constexpr int kFirstApiLevel = 33;
  if (api_level_ < kFirstApiLevel)
    throw base::Error(fmt::format(
        "An app's language can be set from API 33 on, and the device has API "
        "{}. Use a newer device, or hosted Android.",
        api_level_));
  const std::string query = "cmd locale get-app-locales " + package_;
  const auto command = [&](const std::string& tags) {
    return "cmd locale set-app-locales " + package_ +
           (tags.empty() ? "" : " --locales " + ShellQuote(tags));
  };
  Remember(Setting::kLocale,
           [&] { return command(ParseAppLocales(Ask(query))); });
  adb_.Shell(command(tag));
  const std::string said = Ask(query);
  if (base::Fold(ParseAppLocales(said)) != base::Fold(tag))
    Refuse("the language " + tag, said);
}

void ConfigurationDriver::SetNight(bool on) {
  constexpr std::string_view kLead = "Night mode: ";
  Remember(Setting::kNight, [&] {
    const std::string said = Ask("cmd uimode night");
    return "cmd uimode night " + ShellQuote(said.starts_with(kLead)
                                                ? said.substr(kLead.size())
                                                : "no");
  });
  const char* const value = on ? "yes" : "no";
  adb_.Shell(fmt::format("cmd uimode night {}", value));
  const std::string said = Ask("cmd uimode night");
  if (said != fmt::format("{}{}", kLead, value)) Refuse("night mode", said);
}

Rect ConfigurationDriver::Hinge(const Rect& display) const {
  if (!applied_ || applied_->fold != ui::Fold::kHalfOpen) return {};
  // No command tells where it is. A book folds down its middle at rotation 0,
  // and a flip phone across its long side.
  const bool wide = display.width() > display.height();
  const bool flips = std::max(natural_.width, natural_.height) * 10 >
                     std::min(natural_.width, natural_.height) * 17;
  const bool upright =
      flips ? wide : wide == (natural_.width > natural_.height);
  return upright ? Rect{display.center_x() - 1, display.top,
                        display.center_x() + 1, display.bottom}
                 : Rect{display.left, display.center_y() - 1, display.right,
                        display.center_y() + 1};
}

}  // namespace screenproof::device
