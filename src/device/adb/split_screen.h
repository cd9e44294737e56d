// Split-screen beside a partner app. Android has no public command for it, and
// those that it has say nothing when they fail. So each route of the API level
// is tried, and only the read-back is believed.

#ifndef SCREENPROOF_DEVICE_ADB_SPLIT_SCREEN_H_
#define SCREENPROOF_DEVICE_ADB_SPLIT_SCREEN_H_

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "device/adb/installed_app.h"
#include "device/adb/journal.h"
#include "device/adb/windows.h"
#include "device/device.h"
#include "ui/window_mode.h"

namespace screenproof::device {

class SplitScreenDriver {
 public:
  enum class Outcome { kReached, kNoSuchStop, kNoRoute };

  SplitScreenDriver(const Shell& shell, Journal& journal, InstalledApp app,
                    Remarks& remarks)
      : shell_(shell),
        journal_(journal),
        app_(std::move(app)),
        remarks_(remarks) {}

  // Throws Error if the app refuses to resize, or a split does not end.
  Outcome Set(const ui::WindowMode& mode);
  // For when the app is stopped: its next start would join a partner's split.
  void StopPartner();

 private:
  enum class Route { kDockedStack, kWindowingMode, kShell, kSplitScreenShell };
  using Condition = std::function<bool(const DisplayState&)>;

  DisplayState Read() const { return ReadWindows(shell_, app_.api_level); }
  // Whether a state meets the condition and equals the one before it.
  bool Await(const Condition& condition) const;
  std::optional<ui::WindowMode> ModeIn(const DisplayState& state) const;
  std::vector<Route> Routes() const;
  std::optional<TaskState> StartPartner(const char* options = "");
  void DockByWindowingMode(int own, Pane pane);
  // `own` and `partner` are tasks.
  void Take(Route route, int own, int partner, Pane pane);
  bool Enter(Pane pane);
  void Leave();
  bool DragDivider(const ui::WindowMode& mode) const;

  const Shell& shell_;
  Journal& journal_;
  InstalledApp app_;
  Remarks& remarks_;
  // The route that has worked.
  std::optional<Route> route_;
  bool has_no_route_ = false;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_SPLIT_SCREEN_H_
