// Folds, resizes and turns the display, and sets font, language and night mode.
// Only the read-back is believed. The command that undoes each change is stored
// on the device first, so the next test undoes what a killed one left.

#ifndef SCREENPROOF_DEVICE_ADB_CONFIGURATION_H_
#define SCREENPROOF_DEVICE_ADB_CONFIGURATION_H_

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "device/adb/client.h"
#include "screenproof/rect.h"
#include "ui/window_mode.h"

namespace screenproof::device {

class ConfigurationDriver {
 public:
  ConfigurationDriver(const AdbClient& adb, std::string package, int api_level)
      : adb_(adb), package_(std::move(package)), api_level_(api_level) {}

  void UndoLeftovers() const;

  // Throws Error if a setting does not take.
  void Set(const ui::Configuration& wanted);
  // False if the app holds the display in another orientation.
  bool AwaitOrientation() const;

  // Whether a size override stands in for a fold.
  bool is_emulated() const { return emulated_; }
  // Empty unless the device is half open.
  Rect Hinge(const Rect& display) const;

 private:
  enum class Setting { kFold, kSize, kRotation, kFont, kLocale, kNight };

  void SetShape(const ui::Configuration& wanted);
  // False if the device has no such state.
  bool SetFold(ui::Fold fold);
  void SetSize(ui::Size dp);
  void SetRotation(int quarter_turns);
  void SetFont(double scale);
  void SetLocale(const std::string& tag);
  void SetNight(bool on);

  std::string Ask(const std::string& command) const;
  std::string UndoOfSystemSetting(const std::string& key) const;
  void Remember(Setting setting, const std::function<std::string()>& undo);
  void Undo(Setting setting);
  void StoreUndo() const;
  bool Await(const std::function<bool()>& condition) const;

  const AdbClient& adb_;
  std::string package_;
  int api_level_;
  // Empty after a change that failed halfway.
  std::optional<ui::Configuration> applied_ = ui::Configuration{};
  std::map<Setting, std::string> undo_;
  // The display's size at rotation 0, and whether it has to be wider than high.
  ui::Size natural_;
  std::optional<bool> landscape_;
  bool emulated_ = false;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_CONFIGURATION_H_
