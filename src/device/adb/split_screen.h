// Split-screen through the window manager's shell, as on API 34 and later. Its
// commands say nothing when they fail, so only the read-back is believed.

#ifndef SCREENPROOF_DEVICE_ADB_SPLIT_SCREEN_H_
#define SCREENPROOF_DEVICE_ADB_SPLIT_SCREEN_H_

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "device/adb/client.h"
#include "device/adb/output.h"
#include "ui/window_mode.h"

namespace screenproof::device {

class SplitScreenDriver {
 public:
  SplitScreenDriver(const AdbClient& adb, std::string package, int api_level)
      : adb_(adb), package_(std::move(package)), api_level_(api_level) {}

  // False if the divider has no such stop. `bring_to_front` resumes the app's
  // task.
  bool Set(const ui::WindowMode& mode,
           const std::function<void()>& bring_to_front);

 private:
  using Condition = std::function<bool(const DisplayState&)>;

  DisplayState Read() const;
  // The first state that meets the condition and equals the one before it.
  std::optional<DisplayState> Await(const Condition& condition) const;
  std::optional<ui::WindowMode> ModeIn(const DisplayState& state) const;
  void Enter(Pane pane, const std::function<void()>& bring_to_front) const;
  void Leave(const std::function<void()>& bring_to_front) const;
  bool DragDivider(const ui::WindowMode& mode) const;

  const AdbClient& adb_;
  std::string package_;
  int api_level_;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_SPLIT_SCREEN_H_
