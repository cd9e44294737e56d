// Folds, resizes and turns the display, and sets font, language and night mode.
// Only the read-back is believed.

#ifndef SCREENPROOF_DEVICE_ADB_CONFIGURATION_H_
#define SCREENPROOF_DEVICE_ADB_CONFIGURATION_H_

#include <optional>
#include <string>
#include <utility>

#include "device/adb/journal.h"
#include "screenproof/rect.h"
#include "ui/window_mode.h"

namespace screenproof::device {

class ConfigurationDriver {
 public:
  ConfigurationDriver(const Shell& shell, Journal& journal, std::string package,
                      int api_level)
      : shell_(shell),
        journal_(journal),
        package_(std::move(package)),
        api_level_(api_level) {}

  // Throws Error if a setting does not take.
  void Set(const ui::Configuration& wanted);
  // False if the app holds the display in another orientation.
  bool AwaitOrientation() const;
  // Asks for the rotation again if the display is not in it.
  void KeepRotation(const Rect& display);

  // Whether a size override stands in for a fold.
  bool is_emulated() const { return emulated_; }
  // Empty unless the device is half open.
  Rect Hinge(const Rect& display) const;

 private:
  void SetShape(const ui::Configuration& wanted);
  void SetSize(ui::Size dp);
  void SetRotation(bool landscape);
  void SetFont(double scale);
  void SetLocale(const std::string& tag);
  void SetNight(bool on);

  std::string UndoOfSystemSetting(const std::string& key) const;

  const Shell& shell_;
  Journal& journal_;
  std::string package_;
  int api_level_;
  // Empty after a change that failed halfway.
  std::optional<ui::Configuration> applied_ = ui::Configuration{};
  // The display's size at rotation 0, and whether it has to be wider than high.
  ui::Size natural_;
  std::optional<bool> landscape_;
  bool emulated_ = false;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_CONFIGURATION_H_
