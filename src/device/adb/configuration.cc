#include "device/adb/configuration.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/error.h"
#include "base/text.h"
#include "device/adb/folding.h"
#include "device/adb/output.h"
#include "device/adb/windows.h"

namespace screenproof::device {
namespace {

using base::ShellQuote;

constexpr const char* kSize = "size";
constexpr const char* kRotation = "rotation";
constexpr const char* kFont = "font";
constexpr const char* kLocale = "locale";
constexpr const char* kNight = "night";

[[noreturn]] void Refuse(const std::string& what, const std::string& said) {
  throw base::Error(fmt::format(
      "The device did not take {}: it reads back {}. Allow adb to change "
      "settings (some phones have a developer option for that), or use hosted "
      "Android.",
      what, base::Quote(said, 120)));
}

}  // namespace

std::string ConfigurationDriver::UndoOfSystemSetting(
    const std::string& key) const {
  return UndoOfSetting("system " + key,
                       shell_.Ask("settings get system " + key));
}

void ConfigurationDriver::Set(const ui::Configuration& wanted) {
  const std::optional<ui::Configuration> had =
      std::exchange(applied_, std::nullopt);
  if (!had || had->fold != wanted.fold || had->size != wanted.size ||
      had->landscape != wanted.landscape)
    SetShape(wanted);
  if (!wanted.font_scale) journal_.Undo(kFont);
  if (!wanted.locale) journal_.Undo(kLocale);
  if (!wanted.night) journal_.Undo(kNight);
  if (wanted.font_scale && (!had || had->font_scale != wanted.font_scale))
    SetFont(*wanted.font_scale);
  if (wanted.locale && (!had || had->locale != wanted.locale))
    SetLocale(*wanted.locale);
  if (wanted.night && (!had || had->night != wanted.night))
    SetNight(*wanted.night);
  applied_ = wanted;
}

void ConfigurationDriver::SetShape(const ui::Configuration& wanted) {
  // An old emulator folds by a size override of its own, which ours would hide.
  if (api_level_ <= 30) journal_.Undo(kSize);
  if (!wanted.fold) UndoFold(shell_, journal_);
  emulated_ =
      wanted.fold && !SetFold(shell_, journal_, api_level_, *wanted.fold);
  if (wanted.size) {
    SetSize(*wanted.size);
  } else if (wanted.fold && emulated_) {
    SetSize(ui::ScreenOf(*wanted.fold));
  } else {
    journal_.Undo(kSize);
  }

  landscape_ = wanted.landscape;
  if (!landscape_ && wanted.size)
    landscape_ = wanted.size->width > wanted.size->height;
  if (landscape_ || wanted.fold)
    natural_ = ParseWmSize(shell_.Ask("wm size")).current;
  if (landscape_) {
    SetRotation(*landscape_);
  } else {
    journal_.Undo(kRotation);
  }
}

void ConfigurationDriver::SetSize(ui::Size dp) {
  const Overridable<ui::Size> size = ParseWmSize(shell_.Ask("wm size"));
  const Overridable<int> density = ParseWmDensity(shell_.Ask("wm density"));
  journal_.Remember(kSize, [&] {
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
  shell_.Run(fmt::format("wm size {}x{}; wm density {}", pixels.width,
                         pixels.height, dpi));
  const std::string said = shell_.Ask("wm size; wm density");
  if (pixels.width == 0 || ParseWmSize(said).current != pixels ||
      ParseWmDensity(said).current != dpi)
    Refuse(fmt::format("the size {}x{} dp", dp.width, dp.height), said);
}

void ConfigurationDriver::KeepRotation(const Rect& display) {
  if (landscape_ && *landscape_ != (display.width() > display.height()))
    SetRotation(*landscape_);
}

void ConfigurationDriver::SetRotation(bool landscape) {
  const int quarter_turns =
      landscape == (natural_.width > natural_.height) ? 0 : 1;
  journal_.Remember(kRotation, [&] {
    return UndoOfSystemSetting("user_rotation") + "; " +
           UndoOfSystemSetting("accelerometer_rotation");
  });
  const std::string said = shell_.Ask(fmt::format(
      "settings put system accelerometer_rotation 0; settings put system "
      "user_rotation {}; settings get system user_rotation",
      quarter_turns));
  if (said != std::to_string(quarter_turns)) Refuse("the rotation", said);
}

bool ConfigurationDriver::AwaitOrientation() const {
  return !landscape_ || shell_.Await([&] {
    const Rect display =
        ParseDisplays(shell_.Ask("dumpsys window displays")).display;
    return display.width() == display.height() ||
           (display.width() > display.height()) == *landscape_;
  });
}

void ConfigurationDriver::SetFont(double scale) {
  journal_.Remember(kFont, [&] {
    // Deleting the key does not always reach the running configuration.
    return "settings put system font_scale 1.0; " +
           UndoOfSystemSetting("font_scale");
  });
  const std::string value = fmt::format("{:.2f}", scale);
  const std::string said = shell_.Ask(fmt::format(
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
  journal_.Remember(
      kLocale, [&] { return command(ParseAppLocales(shell_.Ask(query))); });
  shell_.Run(command(tag));
  const std::string said = shell_.Ask(query);
  if (base::Fold(ParseAppLocales(said)) != base::Fold(tag))
    Refuse("the language " + tag, said);
}

void ConfigurationDriver::SetNight(bool on) {
  constexpr std::string_view kLead = "Night mode: ";
  journal_.Remember(kNight, [&] {
    const std::string said = shell_.Ask("cmd uimode night");
    return "cmd uimode night " + ShellQuote(said.starts_with(kLead)
                                                ? said.substr(kLead.size())
                                                : "no");
  });
  const char* const value = on ? "yes" : "no";
  shell_.Run(fmt::format("cmd uimode night {}", value));
  const std::string said = shell_.Ask("cmd uimode night");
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
