#include "device/adb/windows.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "device/adb/scan.h"
#include "ui/hierarchy.h"

namespace screenproof::device {
namespace {

using base::Contains;
using std::string_view;

Rect RectAfter(string_view text, string_view key) {
  return ui::ParseBounds(After(text, key)).value_or(Rect{});
}

ui::Size SizeAfter(string_view line, string_view key) {
  const string_view size = ValueOf(line, key);
  return {Number(size), Number(After(size, "x"))};
}

// "ActivityRecord{hash u0 package/class t104}" has "package/class" third.
string_view ComponentIn(string_view line) {
  return Before(After(After(After(line, "ActivityRecord{"), " "), " "), " }");
}

void ReadInsets(string_view line, DisplayState& state) {
  const Rect frame = RectAfter(line, " frame=");
  const string_view type = ValueOf(line, "type=");
  if (type == "tappableElement" || type.ends_with("_TAPPABLE_ELEMENT"))
    (state.tappable ? *state.tappable : state.tappable.emplace())
        .push_back(frame);
  if (ValueOf(line, " visible=") != "true" || frame.empty()) return;
  if (type == "statusBars" || type == "ITYPE_STATUS_BAR")
    state.status_bar = frame;
  if (type == "navigationBars" || type == "ITYPE_NAVIGATION_BAR" ||
      type == "ITYPE_EXTRA_NAVIGATION_BAR")
    state.navigation_bar = frame;
  if (type == "ime" || type == "ITYPE_IME") state.keyboard = frame;
}

// "boundingRect={Bounds=[Rect(0, 0 - 0, 0), Rect(492, 0 - 610, 136), ...]}" has
// one for each side.
Rect CutoutIn(string_view line) {
  for (string_view rest = Before(After(line, "Bounds=["), "]");
       Contains(rest, "Rect(");) {
    rest = After(rest, "Rect(");
    const string_view far = After(rest, " - ");
    const Rect hole{Number(rest), Number(After(rest, ", ")), Number(far),
                    Number(After(far, ", "))};
    if (!hole.empty()) return hole;
  }
  return {};
}

// "init=1080x2400 420dpi base=720x1600 280dpi cur=...": an override comes last.
void ReadSize(string_view line, DisplayState& state) {
  const ui::Size size = SizeAfter(line, " cur=");
  state.display = {0, 0, size.width, size.height};
  state.panel = SizeAfter(line, "init=");
  state.app_area = SizeAfter(line, " app=");
  state.density = Number(
      After(After(line, Contains(line, " base=") ? " base=" : "init="), " "));
}

// A window's part of `dumpsys window windows`.
string_view WindowEndingIn(string_view dump, const std::string& title) {
  const string_view window = After(dump, title + "}:");
  return window.substr(0, window.find("Window #"));
}

// A keyboard's window may be taller than its keys, and then says by how much.
Rect ShownFrame(string_view dump, const std::string& title) {
  const string_view window = WindowEndingIn(dump, " " + title);
  if (ValueOf(window, "mViewVisibility=") != "0x0" ||
      ValueOf(window, "mHasSurface=") != "true" ||
      Contains(window, "mPolicyVisibility=false"))
    return {};
  Rect frame = RectAfter(window, "mFrame=");
  frame.top += RectAfter(window, "mGivenContentInsets=").top;
  return frame.empty() ? Rect{} : frame;
}

// Up to API 29 there are no inset sources.
void ReadOldWindows(string_view dump, DisplayState& state) {
  state.status_bar = ShownFrame(dump, "StatusBar");
  // With the shade open, that window fills the display.
  if (state.status_bar.height() * 4 > state.display.height())
    state.status_bar = {};
  state.navigation_bar = ShownFrame(dump, "NavigationBar0");
  if (state.navigation_bar.empty())
    state.navigation_bar = ShownFrame(dump, "NavigationBar");
  state.keyboard = ShownFrame(dump, "InputMethod");
  if (state.activity.empty())
    state.activity =
        base::Clean(ComponentIn(Before(After(dump, "mFocusedApp="), "\n")));
}

}  // namespace

const TaskState* DisplayState::TaskOf(string_view package) const {
  const auto found = std::ranges::find(tasks, package, &TaskState::package);
  return found == tasks.end() ? nullptr : &*found;
}

const TaskState* DisplayState::PartnerOf(string_view package) const {
  const auto is_pane = [&](const TaskState& task) {
    return task.visible &&
           (task.mode == "multi-window" ||
            task.mode.starts_with("split-screen")) &&
           !task.bounds.empty() && task.bounds.area() < display.area();
  };
  const TaskState* const own = TaskOf(package);
  if (own == nullptr || !is_pane(*own)) return nullptr;
  const auto found = std::ranges::find_if(tasks, [&](const TaskState& task) {
    return is_pane(task) && task.bounds.Intersect(own->bounds).empty();
  });
  return found == tasks.end() ? nullptr : &*found;
}

bool DisplayState::PartnerHasFocus(string_view package) const {
  const TaskState* const partner = PartnerOf(package);
  return partner != nullptr && Before(activity, "/") == partner->package;
}

void DisplayState::Describe(string_view package, ui::Screen& screen) const {
  const TaskState* const task = TaskOf(package);
  screen.activity = PartnerHasFocus(package) ? "" : activity;
  screen.task = task != nullptr && task->visible && !task->bounds.empty()
                    ? task->bounds
                    : display;
  screen.density = density;
  screen.status_bar = status_bar;
  screen.navigation_bar = navigation_bar;
  screen.keyboard = keyboard;
  screen.cutout = cutout;
  screen.has_gesture_bar =
      tappable && std::ranges::all_of(*tappable, [&](const Rect& area) {
        return area.Intersect(navigation_bar).empty();
      });
  // Accessibility calls a widget invisible when a bar covers all of it.
  for (ui::Node& node : std::exchange(screen.undisplayed, {})) {
    if (node.package != package ||
        (status_bar.Intersect(node.bounds) != node.bounds &&
         navigation_bar.Intersect(node.bounds) != node.bounds))
      continue;
    node.index = static_cast<int>(screen.nodes.size());
    node.end = node.index + 1;
    screen.nodes.push_back(std::move(node));
  }
}

std::vector<std::string> WindowQueries(int api_level) {
  std::vector<std::string> queries = {"dumpsys window displays"};
  // On 30 that lists tasks too, but with the mode that they had when first
  // printed.
  if (api_level <= 30) queries.emplace_back("am stack list");
  if (api_level <= 29) queries.emplace_back("dumpsys window windows");
  return queries;
}

DisplayState ParseWindows(std::span<const std::string> answers) {
  DisplayState state = ParseDisplays(answers[0]);
  if (answers.size() > 1) state.tasks = ParseStacks(answers[1]);
  if (answers.size() > 2) ReadOldWindows(answers[2], state);
  return state;
}

DisplayState ParseDisplays(string_view dump) {
  DisplayState state;
  TaskState task;
  bool on_display = true;
  for (string_view line : base::Lines(dump)) {
    line = base::Trim(line);
    if (line.starts_with("Display: mDisplayId="))
      on_display = ValueOf(line, "mDisplayId=") == "0";
    if (!on_display) continue;
    if (line.starts_with("init=")) {
      ReadSize(line, state);
    } else if (line.starts_with("mFocusedApp=")) {
      state.activity = base::Clean(ComponentIn(line));
    } else if (line.starts_with("* Task{")) {
      const int id = Number(After(line, " #"));
      task = {id,
              Contains(line, " rootTaskId=")
                  ? Number(After(line, " rootTaskId="))
                  : id,
              "",
              std::string(ValueOf(line, " mode=")),
              ValueOf(line, " visible=") == "true",
              {}};
    } else if (line.starts_with("bounds=") && task.bounds.empty()) {
      task.bounds = RectAfter(line, "=");
    } else if (line.starts_with("* ActivityRecord{") && task.id >= 0) {
      // One task may be listed for each package in it, so that the app's own is
      // found under a permission dialog.
      task.package = Before(ComponentIn(line), "/");
      if (state.tasks.empty() || state.tasks.back().id != task.id ||
          state.tasks.back().package != task.package)
        state.tasks.push_back(task);
    } else if (line.starts_with("mDisplayCutout=")) {
      state.cutout = CutoutIn(line);
    } else if (Contains(line, "isKeyguardShowing=true")) {
      state.is_locked = true;
    } else if (line.starts_with("InsetsSource ")) {
      ReadInsets(line, state);
    }
  }
  return state;
}

std::vector<TaskState> ParseStacks(string_view listing) {
  // Up to API 27 a stack's id is its mode, and the one beside the docked stack
  // only has smaller bounds.
  constexpr const char* kModesById[] = {"", "", "freeform",
                                        "split-screen-primary", "pinned"};
  const char* const ordinary = Contains(listing, "Stack id=3 ")
                                   ? "split-screen-secondary"
                                   : "fullscreen";
  std::vector<TaskState> tasks;
  TaskState stack;
  size_t top = 0;
  for (string_view line : base::Lines(listing)) {
    line = base::Trim(line);
    if (line.starts_with("Stack id=")) {
      const int id = Number(After(line, "="));
      stack = {-1,    ValueOf(line, " displayId=") == "0" ? id : -1,
               "",    id >= 2 && id <= 4 ? kModesById[id] : ordinary,
               false, RectAfter(line, " bounds=")};
      top = tasks.size();
    } else if (line.starts_with("configuration=")) {
      stack.mode = ValueOf(line, " mWindowingMode=");
    } else if (line.starts_with("taskId=") && stack.root >= 0 &&
               Contains(line, "/")) {
      TaskState task = stack;
      task.id = Number(After(line, "="));
      task.package = Before(After(line, ": "), "/ ");
      task.visible = ValueOf(line, " visible=") == "true";
      if (!RectAfter(line, " bounds=").empty())
        task.bounds = RectAfter(line, " bounds=");
      // A stack's tasks come bottom first, and `visible` is the stack's.
      if (top < tasks.size()) tasks[top].visible = false;
      tasks.insert(tasks.begin() + static_cast<std::ptrdiff_t>(top), task);
    }
  }
  return tasks;
}

Rect ReadFullScreenKeyboard(const Shell& shell, const DisplayState& state) {
  if (state.display.width() <= state.display.height()) return {};
  const std::string dump = shell.Ask("dumpsys input_method");
  return Contains(dump, "mInputShown=true") &&
                 Contains(dump, "mInFullscreenMode=true")
             ? state.display
             : Rect{};
}

bool HasStopped(string_view dump, string_view package) {
  bool is_own = false;
  for (string_view line : base::Lines(dump)) {
    line = base::Trim(line);
    if (line.starts_with("* Hist "))
      is_own = Before(ComponentIn(line), "/") == package;
    const string_view state =
        line.starts_with("state=") ? ValueOf(line, "state=") : "";
    if (is_own && (state == "RESUMED" || state.starts_with("PAUS") ||
                   state == "STOPPING"))
      return false;
  }
  return true;
}

bool RefusesToResize(string_view dump, string_view package) {
  return ValueOf(After(dump, "packageName=" + std::string(package) + " "),
                 " resizeMode=") == "RESIZE_MODE_UNRESIZEABLE";
}

}  // namespace screenproof::device
