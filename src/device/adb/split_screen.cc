#include "device/adb/split_screen.h"

#include <fmt/core.h>

#include "base/error.h"

namespace screenproof::device {
namespace {

constexpr const char* kShell =
    "dumpsys activity service SystemUIService WMShell splitscreen";
constexpr const char* kPartner = "com.android.settings";
constexpr int kFirstApiLevel = 33;
constexpr int kReads = 20;

bool SideBySide(const Rect& a, const Rect& b) { return a.left != b.left; }

}  // namespace

DisplayState SplitScreenDriver::Read() const {
  return ParseDisplays(adb_.Shell("dumpsys window displays").out);
}

std::optional<DisplayState> SplitScreenDriver::Await(
    const Condition& condition) const {
  std::optional<Rect> before;
  for (int i = 0; i < kReads; ++i) {
    const DisplayState state = Read();
    const TaskState* const task = state.TaskOf(package_);
    const Rect bounds = task == nullptr ? Rect{} : task->bounds;
    const bool met = condition(state);
    if (met && before == bounds) return state;
    before = met ? std::optional(bounds) : std::nullopt;
    adb_.Shell("sleep 0.2");
  }
  return std::nullopt;
}

std::optional<ui::WindowMode> SplitScreenDriver::ModeIn(
    const DisplayState& state) const {
  const TaskState* const own = state.TaskOf(package_);
  const TaskState* const partner = state.PartnerOf(package_);
  if (own == nullptr || !own->visible) return std::nullopt;
  if (partner == nullptr)
    return own->mode == "fullscreen" ? std::optional(ui::WindowMode{})
                                     : std::nullopt;
  const bool first = own->bounds.left < partner->bounds.left ||
                     own->bounds.top < partner->bounds.top;
  const int64_t percent =
      own->bounds.area() * 100 / (own->bounds.area() + partner->bounds.area());
  return ui::WindowMode{true, first ? Pane::kTop : Pane::kBottom,
                        percent < 43   ? PaneSize::kSmall
                        : percent > 57 ? PaneSize::kLarge
                                       : PaneSize::kHalf};
}

bool SplitScreenDriver::Set(const ui::WindowMode& mode,
                            const std::function<void()>& bring_to_front) {
  std::optional<ui::WindowMode> now = ModeIn(Read());
  if (now == mode) return true;
  if (!mode.split || (now && now->split && now->pane != mode.pane))
    Leave(bring_to_front);
  if (!mode.split) return true;
  if (!now || !now->split || now->pane != mode.pane)
    Enter(mode.pane, bring_to_front);
  return ModeIn(Read()) == mode || DragDivider(mode);
}

void SplitScreenDriver::Enter(
    Pane pane, const std::function<void()>& bring_to_front) const {
  if (api_level_ < kFirstApiLevel) {
    throw base::Error(fmt::format(
        "This version enters split-screen only on API 34 and later, and the "
        "device has API {}. Use a newer device, or hosted Android.",
        api_level_));
  }
  const DisplayState before = Read();
  const TaskState* const task = before.TaskOf(package_);
  if (task == nullptr)
    throw base::Error(
        "The app has no window to put into split-screen. Launch it first.");
  // The other pane takes the top task, so the app must not be that.
  adb_.Shell("am start -W -a android.settings.SETTINGS");
  adb_.Shell(fmt::format("{} moveToSideStage {} {}", kShell, task->id,
                         pane == Pane::kTop ? 0 : 1));
  if (Await([&](const DisplayState& state) {
        return state.PartnerOf(package_) != nullptr &&
               ModeIn(state)->pane == pane;
      }))
    return;
  Leave(bring_to_front);
  throw base::Error(
      "The window did not enter split-screen. Either the app refuses to resize "
      "(android:resizeableActivity, or a fixed orientation with a target SDK "
      "below 24), or this device's System UI does not take the command.");
}

void SplitScreenDriver::Leave(
    const std::function<void()>& bring_to_front) const {
  const auto is_full = [&](const DisplayState& state) {
    return ModeIn(state) == ui::WindowMode{};
  };
  const DisplayState state = Read();
  if (state.PartnerOf(package_) != nullptr && api_level_ >= 35) {
    adb_.Shell(fmt::format("{} exitSplitScreen {}", kShell,
                           state.TaskOf(package_)->id));
    if (Await(is_full)) return;
  }
  adb_.Shell(fmt::format("am force-stop {}", kPartner));
  bring_to_front();
  if (!Await(is_full))
    throw base::Error(
        "The window did not return to full screen. Leave split-screen on the "
        "device by hand.");
}

bool SplitScreenDriver::DragDivider(const ui::WindowMode& mode) const {
  const DisplayState state = Read();
  const TaskState* const partner = state.PartnerOf(package_);
  if (partner == nullptr) return false;
  const Rect& own = state.TaskOf(package_)->bounds;
  const Rect& first = mode.pane == Pane::kTop ? own : partner->bounds;
  const Rect& second = mode.pane == Pane::kTop ? partner->bounds : own;
  const bool sideways = SideBySide(first, second);
  const Rect gap =
      sideways ? Rect{first.right, first.top, second.left, first.bottom}
               : Rect{first.left, first.bottom, first.right, second.top};
  const Rect handle =
      ParseDividerHandle(adb_.Shell("dumpsys window windows").out)
          .value_or(gap);
  // The divider snaps to the nearest stop.
  const int percent =
      mode.size == PaneSize::kHalf                                   ? 50
      : (mode.size == PaneSize::kSmall) == (mode.pane == Pane::kTop) ? 30
                                                                     : 70;
  adb_.Shell(fmt::format(
      "input swipe {} {} {} {} 1200", handle.center_x(), handle.center_y(),
      sideways ? state.display.width() * percent / 100 : handle.center_x(),
      sideways ? handle.center_y() : state.display.height() * percent / 100));
  return Await([&](const DisplayState& next) { return ModeIn(next) == mode; })
      .has_value();
}

}  // namespace screenproof::device
