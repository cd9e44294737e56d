// Reads an Android device's screen in one round trip where it can: through
// hosted Android's own dump, the UiAutomator2 server, or `uiautomator dump`.

#ifndef SCREENPROOF_DEVICE_ADB_SCREEN_READER_H_
#define SCREENPROOF_DEVICE_ADB_SCREEN_READER_H_

#include <optional>
#include <string>

#include "device/adb/automator.h"
#include "device/adb/client.h"
#include "device/adb/installed_app.h"
#include "device/adb/windows.h"
#include "device/device.h"

namespace screenproof::device {

class ScreenReader {
 public:
  struct Reading {
    ui::Screen screen;
    DisplayState state;
    // The answer to the command that was sent along.
    std::string also;
  };

  // `extended` is hosted Android with its own commands.
  ScreenReader(const AdbClient& adb, Journal& journal, InstalledApp app,
               bool extended, Remarks& remarks);

  // Starts the UiAutomator2 server if the user has it, and says which way is in
  // use. Throws Error if someone else's automation holds the device.
  void ChooseWay();
  // Null unless the server runs.
  const Automator* automator() const {
    return automator_ ? &*automator_ : nullptr;
  }

  Reading Read(Device::Detail detail, const std::string& also);
  // Empty if the device gives no picture that the bounds fit.
  ui::Image Screenshot(const DisplayState& state);

  int dumps() const { return dumps_; }

 private:
  void StartAutomator();
  // Empty if the server has to be done without.
  std::optional<ui::Screen> ReadFromAutomator();
  Reading ReadOnce(Device::Detail detail, const std::string& also,
                   bool all_windows);

  const AdbClient& adb_;
  Journal& journal_;
  InstalledApp app_;
  bool extended_;
  Remarks& remarks_;
  std::optional<AutomatorApks> apks_;
  std::optional<Automator> automator_;
  bool restarted_ = false;
  // The id of the panel that was lit when the display had this size.
  ui::Size panel_;
  std::string panel_id_;
  int dumps_ = 0;
};

// Up to API 33 the dumper clips bounds to the display less its navigation bar
// and cutout, as if that began at the origin. This gives widgets back the part
// of `area` that was taken from them.
void MendDumperCut(ui::Size dumper_area, const Rect& area, ui::Screen& screen);

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_SCREEN_READER_H_
