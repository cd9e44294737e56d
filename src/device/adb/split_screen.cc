#include "device/adb/split_screen.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/text.h"
#include "device/adb/scan.h"
#include "device/apk.h"

namespace screenproof::device {
namespace {

constexpr const char* kWmShell =
    "dumpsys activity service SystemUIService WMShell";
constexpr const char* kPartner = "partner";

}  // namespace

bool SplitScreenDriver::Await(const Condition& condition) const {
  std::optional<Rect> before;
  return shell_.Await([&] {
    const DisplayState state = Read();
    const TaskState* const task = state.TaskOf(app_.package);
    const Rect bounds = task == nullptr ? Rect{} : task->bounds;
    const bool met = condition(state);
    return std::exchange(before, met ? std::optional(bounds) : std::nullopt) ==
               bounds &&
           met;
  });
}

std::optional<ui::WindowMode> SplitScreenDriver::ModeIn(
    const DisplayState& state) const {
  const TaskState* const own = state.TaskOf(app_.package);
  const TaskState* const partner = state.PartnerOf(app_.package);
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

SplitScreenDriver::Outcome SplitScreenDriver::Set(const ui::WindowMode& mode) {
  const std::optional<ui::WindowMode> now = ModeIn(Read());
  if (now == mode) return Outcome::kReached;
  const bool is_split = now && now->split;
  if (!mode.split || (is_split && now->pane != mode.pane)) Leave();
  if (!mode.split) return Outcome::kReached;
  if ((!is_split || now->pane != mode.pane) && !Enter(mode.pane))
    return Outcome::kNoRoute;
  const bool reached = ModeIn(Read()) == mode || DragDivider(mode);
  // Keys go to the pane that has the focus.
  if (const DisplayState state = Read(); state.PartnerHasFocus(app_.package))
    shell_.Run(fmt::format("am task focus {}", state.TaskOf(app_.package)->id));
  return reached ? Outcome::kReached : Outcome::kNoSuchStop;
}

void SplitScreenDriver::StopPartner() { journal_.Undo(kPartner); }

std::vector<SplitScreenDriver::Route> SplitScreenDriver::Routes() const {
  if (route_) return {*route_};
  if (app_.api_level <= 27) return {Route::kDockedStack};
  if (app_.api_level <= 30) return {Route::kWindowingMode};
  if (app_.api_level == 31) return {Route::kWindowingMode, Route::kShell};
  if (app_.api_level == 32) return {Route::kShell};
  if (app_.api_level == 33) return {Route::kSplitScreenShell, Route::kShell};
  return {Route::kSplitScreenShell};
}

std::optional<TaskState> SplitScreenDriver::StartPartner(const char* options) {
  const std::string said =
      shell_.Ask(fmt::format("am start -W {}-a {}", options,
                             app_.package == "com.android.settings"
                                 ? "android.intent.action.VIEW_DOWNLOADS"
                                 : "android.settings.SETTINGS"));
  const std::string package(Before(ValueOf(said, "\nActivity: "), "/"));
  if (!IsPackageName(package) || package == app_.package) return std::nullopt;
  journal_.Remember(kPartner, [&] { return "am force-stop " + package; });
  std::optional<TaskState> partner;
  shell_.Await([&] {
    const DisplayState state = Read();
    const TaskState* const task = state.TaskOf(package);
    if (task != nullptr && task->visible) partner = *task;
    return partner.has_value();
  });
  return partner;
}

// Only a new task takes the mode that it is started with. So the partner is
// started anew to make a docked stack, into which the app's task can move.
void SplitScreenDriver::DockByWindowingMode(int own, Pane pane) {
  StopPartner();
  const std::optional<TaskState> docked = StartPartner("--windowingMode 3 ");
  if (!docked || docked->mode != "split-screen-primary") return;
  if (pane == Pane::kBottom) {
    shell_.Run(fmt::format("am task focus {}", own));
    return;
  }
  shell_.Run(fmt::format("am stack move-task {} {} true", own, docked->root));
  StopPartner();
  StartPartner("--windowingMode 4 ");
}

void SplitScreenDriver::Take(Route route, int own, int partner, Pane pane) {
  const bool first = pane == Pane::kTop;
  if (route == Route::kWindowingMode) {
    DockByWindowingMode(own, pane);
  } else if (route == Route::kDockedStack) {
    shell_.Run(fmt::format("am stack move-task {} 3 true; am task focus {}",
                           first ? own : partner, first ? partner : own));
  } else {
    // The other pane takes the top task, which is the partner's.
    shell_.Run(
        fmt::format("{}{} moveToSideStage {} {}", kWmShell,
                    route == Route::kSplitScreenShell ? " splitscreen" : "",
                    own, first ? 0 : 1));
  }
}

bool SplitScreenDriver::Enter(Pane pane) {
  constexpr const char* kRouteNames[] = {"the docked stack", "windowing modes",
                                         "WMShell", "WMShell splitscreen"};
  if (has_no_route_) return false;
  const DisplayState before = Read();
  const TaskState* const task = before.TaskOf(app_.package);
  if (task == nullptr)
    throw base::Error(
        "The app has no window to put into split-screen. Launch it first.");
  for (const Route route : Routes()) {
    const std::optional<TaskState> partner = StartPartner();
    if (!partner) break;
    Take(route, task->id, partner->id, pane);
    if (Await([&](const DisplayState& state) {
          const TaskState* const beside = state.PartnerOf(app_.package);
          return beside != nullptr && beside->package == partner->package &&
                 ModeIn(state).value_or(ui::WindowMode{}).pane == pane;
        })) {
      if (!std::exchange(route_, route))
        remarks_.push_back({fmt::format("Split-screen is entered through {}.",
                                        kRouteNames[static_cast<int>(route)])});
      return true;
    }
    Leave();
  }
  Leave();
  if (RefusesToResize(shell_.Ask("dumpsys activity activities"), app_.package))
    throw base::Error(
        "The app refuses to resize, so Android keeps it out of split-screen. "
        "Set android:resizeableActivity=\"true\" in its manifest, or leave "
        "this posture out.");
  if (route_)
    throw base::Error(
        "The window did not enter split-screen, though it did before. Check "
        "that nothing else is using the device.");
  has_no_route_ = true;
  return false;
}

void SplitScreenDriver::Leave() {
  const auto is_full = [&](const DisplayState& state) {
    return ModeIn(state) == ui::WindowMode{};
  };
  const DisplayState state = Read();
  if (is_full(state)) return;
  const TaskState* const own = state.TaskOf(app_.package);
  const TaskState* const partner = state.PartnerOf(app_.package);
  if (partner != nullptr && app_.api_level >= 35) {
    shell_.Run(
        fmt::format("{} splitscreen exitSplitScreen {}", kWmShell, own->id));
    if (Await(is_full)) return;
  }
  // A docked task stays docked when its partner goes. Up to API 27 the
  // full-screen stack is number 1, and later the partner's serves.
  if (own != nullptr && own->mode == "split-screen-primary") {
    const int stack =
        app_.api_level <= 27
            ? 1
            : StartPartner("--windowingMode 4 ").value_or(TaskState{}).root;
    shell_.Run(fmt::format("am stack move-task {} {} true", own->id, stack));
    if (Await(is_full)) return;
  }
  StopPartner();
  // A start would send the launcher's intent again, which may close screens.
  if (own != nullptr) shell_.Run(fmt::format("am task focus {}", own->id));
  const DisplayState alone = Read();
  if (const TaskState* const task = alone.TaskOf(app_.package);
      task == nullptr || !task->visible)
    app_.Start(shell_);
  if (!Await(is_full))
    throw base::Error(
        "The window did not return to full screen. Leave split-screen on the "
        "device by hand.");
}

bool SplitScreenDriver::DragDivider(const ui::WindowMode& mode) const {
  const DisplayState state = Read();
  const TaskState* const partner = state.PartnerOf(app_.package);
  if (partner == nullptr) return false;
  const Rect& own = state.TaskOf(app_.package)->bounds;
  const Rect& first = mode.pane == Pane::kTop ? own : partner->bounds;
  const Rect& second = mode.pane == Pane::kTop ? partner->bounds : own;
  const bool sideways = first.left != second.left;
  // Only its middle takes a drag.
  const Rect handle =
      sideways ? Rect{first.right, first.top, second.left, first.bottom}
               : Rect{first.left, first.bottom, first.right, second.top};
  // The divider snaps to the nearest stop.
  const int percent =
      mode.size == PaneSize::kHalf                                   ? 50
      : (mode.size == PaneSize::kSmall) == (mode.pane == Pane::kTop) ? 30
                                                                     : 70;
  shell_.Run(fmt::format(
      "input swipe {} {} {} {} 1200", handle.center_x(), handle.center_y(),
      sideways ? state.display.width() * percent / 100 : handle.center_x(),
      sideways ? handle.center_y() : state.display.height() * percent / 100));
  return Await([&](const DisplayState& next) { return ModeIn(next) == mode; });
}

}  // namespace screenproof::device
