#ifndef SCREENPROOF_DEVICE_ADB_POSTURES_H_
#define SCREENPROOF_DEVICE_ADB_POSTURES_H_

#include "device/adb/configuration.h"
#include "device/adb/split_screen.h"
#include "device/device.h"

namespace screenproof::device {

// Puts an Android app's window into a mode. Where the device has no fold or no
// route into split-screen, a size override stands in.
class Postures {
 public:
  Postures(const Shell& shell, Journal& journal, const InstalledApp& app,
           Remarks& remarks)
      : shell_(shell),
        api_level_(app.api_level),
        split_screen_(shell, journal, app, remarks),
        configuration_(shell, journal, app.package, app.api_level) {}

  Reach Set(const ui::WindowMode& mode);
  // Both are for an app that is stopped.
  void EndSplit() { split_screen_.StopPartner(); }
  void Clear();
  void KeepRotation(const Rect& display) {
    configuration_.KeepRotation(display);
  }

  bool is_emulated() const {
    return pane_is_emulated_ || configuration_.is_emulated();
  }
  Rect Hinge(const Rect& display) const {
    return configuration_.Hinge(display);
  }

 private:
  void EmulatePane(const ui::WindowMode& mode);

  const Shell& shell_;
  int api_level_;
  SplitScreenDriver split_screen_;
  ConfigurationDriver configuration_;
  bool pane_is_emulated_ = false;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_POSTURES_H_
