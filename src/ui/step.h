// The one record of a run. Tests, planners, flows and explorers all make steps,
// and a trace holds them with what came of each.

#ifndef SCREENPROOF_UI_STEP_H_
#define SCREENPROOF_UI_STEP_H_

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "screenproof/system.h"
#include "ui/incident.h"
#include "ui/target.h"
#include "ui/warrant.h"
#include "ui/window_mode.h"

namespace screenproof::ui {

// Something that is done to the app. It is plain data, and refers to no
// capture.
struct Step {
  // A scroll is named for where the hidden content is, a swipe for where the
  // finger goes.
  enum class Kind {
    kTap,
    kLongPress,
    kDoubleTap,
    kType,
    kEnter,
    kBack,
    kHome,
    kMenu,
    kScrollUp,
    kScrollDown,
    kScrollLeft,
    kScrollRight,
    kSwipeUp,
    kSwipeDown,
    kSwipeLeft,
    kSwipeRight,
    // Scrolls up by less than a pull to refresh takes.
    kNudgeUp,
    // Moves a slider to another value.
    kSlide,
    // Holds a widget, moves it onto another, and lets go.
    kDrag,
    // Taps a point of the display.
    kTapAt,
    // In a flow: chooses a date or a time in whichever picker is open.
    kPick,
    kRelaunch,
    kResume,
    // Home, the end of the process or of its activities, and back with the
    // saved state.
    kKill,
    kDestroy,
    kLink,
    kPosture,
    kPushFile,
    kWait,
    // From here to kGoOnline, steps act on the system around the app.
    kSendIntent,
    // Answers a picker with a file of the device, or for no text with one that
    // suits it.
    kAnswer,
    kGrant,
    kRevoke,
    kDeny,
    kSetClock,
    kSetZone,
    kTapNotification,
    kUpgrade,
    kGoOffline,
    kGoOnline,
    // In a trace that another tool recorded.
    kUnknown,
  };

  Kind kind = Kind::kTap;
  // Empty for a key. A scroll without one moves the main list.
  std::optional<Target> target = std::nullopt;
  // What is typed, the link, where a file goes, or what a step of the system
  // names.
  std::string text = {};
  // For a key, the page that it is pressed on, if that matters. For a
  // notification, its action.
  std::string page = {};
  WindowMode mode = {};
  std::shared_ptr<const std::string> file = nullptr;
  // How much of the app's time a wait lets pass, or the time since 1970 for the
  // clock.
  std::chrono::seconds time{0};
  // Where a drag ends, the point that is tapped, and the intent that is sent.
  std::optional<Target> destination = std::nullopt;
  std::pair<int, int> point = {};
  std::optional<Intent> intent = std::nullopt;

  bool Scrolls() const;
  bool IsOfSystem() const {
    return kind >= Kind::kSendIntent && kind <= Kind::kGoOnline;
  }
  bool SwipesSideways() const {
    return kind == Kind::kSwipeLeft || kind == Kind::kSwipeRight;
  }
  // Such as: tap "Save"
  std::string ToString() const;
};

// What each kind of step needs, and what it is called.
struct StepKind {
  enum class Needs { kWidget, kScroller, kNothing };

  Step::Kind kind;
  Needs needs;
  // In a message, in a flow and in a saved trace. A flow has no step whose name
  // is empty.
  std::string_view words;
  std::string_view in_flow;
  std::string_view in_trace;
  // The call on app() that does it, with {widget}, {other}, {text} and
  // {seconds}.
  std::string_view code;
};
std::span<const StepKind> StepKinds();
const StepKind& About(Step::Kind kind);

// The name by which a step knows its page: the activity, or "dialog".
std::string PageOf(const Screen& screen);

// A row that an operation has added to its list, or taken out of it.
struct Effect {
  std::string title;
  bool is_listed = true;

  bool operator==(const Effect&) const = default;
};

struct Form;
using FormPtr = std::shared_ptr<const Form>;

// A step that was taken.
struct Moment {
  Step step;
  ScreenPtr before;
  // The same as `before` if the app died.
  ScreenPtr after;
  // The widget on `before`, or -1.
  int widget = -1;
  // What the step was allowed to touch. A replay is held to the same.
  WarrantPtr warrant = nullptr;
  // What a field held after typing, if one took the focus.
  std::optional<std::string> held = std::nullopt;
  // The toasts, snackbars and field errors that came after it.
  std::vector<std::string> messages = {};
  // Whether the system asked for a permission, after which the app may not have
  // gone on.
  bool brought_system_dialog = false;
  // Of the operation that the step was a part of.
  std::optional<Effect> effect = std::nullopt;
  std::optional<Incident> incident = std::nullopt;
  // The form that was last touched, as it is after the step.
  FormPtr form = nullptr;
  // A small JPEG of `before` with the widget outlined, or null.
  std::shared_ptr<const std::string> frame = nullptr;

  const Node* node() const { return widget < 0 ? nullptr : &(*before)[widget]; }
  bool Is(Step::Kind kind) const { return step.kind == kind; }
  bool ChangedScreen() const;
};

using Trace = std::vector<Moment>;

// Such as: tap "New note", type "Milk" into "Title"
std::string DescribeSteps(const Trace& trace);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_STEP_H_
