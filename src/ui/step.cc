#include "ui/step.h"

#include <array>
#include <span>

#include "base/text.h"
#include "ui/compare.h"

namespace screenproof::ui {

namespace {

using StepNeeds = StepKind::Needs;

constexpr auto kStepKinds = std::to_array<StepKind>({
    {Step::Kind::kTap, StepNeeds::kWidget, "tap", "tap", "click",
     "Tap({widget})"},
    {Step::Kind::kLongPress, StepNeeds::kWidget, "long-press", "long_press",
     "long_click", "LongPress({widget})"},
    {Step::Kind::kDoubleTap, StepNeeds::kWidget, "double-tap", "double_tap",
     "double_click", "DoubleTap({widget})"},
    {Step::Kind::kType, StepNeeds::kWidget, "type", "type", "input",
     "Type({widget}, {text})"},
    {Step::Kind::kEnter, StepNeeds::kNothing, "press Enter", "enter", "enter",
     "PressEnter()"},
    {Step::Kind::kBack, StepNeeds::kNothing, "press Back", "back", "back",
     "Back()"},
    {Step::Kind::kHome, StepNeeds::kNothing, "press Home", "home", "home",
     "Home()"},
    {Step::Kind::kMenu, StepNeeds::kNothing, "press Menu", "menu", "menu",
     "PressMenu()"},
    {Step::Kind::kScrollUp, StepNeeds::kScroller, "scroll up", "scroll_up",
     "swipe", "Scroll(Direction::kUp)"},
    {Step::Kind::kScrollDown, StepNeeds::kScroller, "scroll down",
     "scroll_down", "swipe", "Scroll(Direction::kDown)"},
    {Step::Kind::kScrollLeft, StepNeeds::kScroller, "scroll left",
     "scroll_left", "swipe", "Scroll(Direction::kLeft)"},
    {Step::Kind::kScrollRight, StepNeeds::kScroller, "scroll right",
     "scroll_right", "swipe", "Scroll(Direction::kRight)"},
    {Step::Kind::kSwipeUp, StepNeeds::kWidget, "swipe up on", "swipe_up",
     "swipe", "Swipe({widget}, Direction::kUp)"},
    {Step::Kind::kSwipeDown, StepNeeds::kWidget, "swipe down on", "swipe_down",
     "swipe", "Swipe({widget}, Direction::kDown)"},
    {Step::Kind::kSwipeLeft, StepNeeds::kWidget, "swipe left on", "swipe_left",
     "swipe", "Swipe({widget}, Direction::kLeft)"},
    {Step::Kind::kSwipeRight, StepNeeds::kWidget, "swipe right on",
     "swipe_right", "swipe", "Swipe({widget}, Direction::kRight)"},
    {Step::Kind::kNudgeUp, StepNeeds::kScroller, "scroll up a little", "",
     "swipe", "Scroll(Direction::kUp)"},
    {Step::Kind::kSlide, StepNeeds::kWidget, "slide", "slide", "click",
     "Tap({widget})"},
    {Step::Kind::kDrag, StepNeeds::kWidget, "drag", "", "drag",
     "Drag({widget}, {other})"},
    {Step::Kind::kTapAt, StepNeeds::kNothing, "tap a point", "", "click",
     "TapAt({other})"},
    {Step::Kind::kPick, StepNeeds::kNothing, "pick a date or a time", "pick",
     "wait", ""},
    {Step::Kind::kRelaunch, StepNeeds::kNothing, "relaunch", "relaunch",
     "relaunch", "Relaunch()"},
    {Step::Kind::kResume, StepNeeds::kNothing, "return to the app", "",
     "resume", "Resume()"},
    {Step::Kind::kKill, StepNeeds::kNothing,
     "have the process killed in the background", "", "kill",
     "KillInBackground()"},
    {Step::Kind::kDestroy, StepNeeds::kNothing,
     "have the activity destroyed in the background", "", "destroy",
     "DestroyInBackground()"},
    {Step::Kind::kLink, StepNeeds::kNothing, "open a link", "", "link",
     "OpenLink({text})"},
    {Step::Kind::kPosture, StepNeeds::kNothing, "enter", "", "posture", ""},
    {Step::Kind::kPushFile, StepNeeds::kNothing, "push a file", "", "wait", ""},
    {Step::Kind::kWait, StepNeeds::kNothing, "wait", "wait", "wait",
     "AdvanceClock(std::chrono::seconds({seconds}))"},
    {Step::Kind::kSendIntent, StepNeeds::kNothing, "send the intent", "",
     "link", "SendIntent({other})"},
    {Step::Kind::kAnswer, StepNeeds::kNothing, "answer the picker", "",
     "system", "Answer({text})"},
    {Step::Kind::kGrant, StepNeeds::kNothing, "grant the permission", "",
     "system", "GrantPermission({text})"},
    {Step::Kind::kRevoke, StepNeeds::kNothing, "revoke the permission", "",
     "system", "RevokePermission({text})"},
    {Step::Kind::kDeny, StepNeeds::kNothing, "deny the permission", "",
     "system", "DenyPermission({text})"},
    {Step::Kind::kSetClock, StepNeeds::kNothing, "set the clock to", "",
     "system", "SetClock(std::chrono::system_clock::from_time_t({seconds}))"},
    {Step::Kind::kSetZone, StepNeeds::kNothing, "set the time zone", "",
     "system", "SetTimeZone({text})"},
    {Step::Kind::kTapNotification, StepNeeds::kNothing, "tap the notification",
     "", "system", "TapNotification({text}, {other})"},
    {Step::Kind::kUpgrade, StepNeeds::kNothing, "upgrade to", "", "system",
     "Upgrade({text})"},
    {Step::Kind::kGoOffline, StepNeeds::kNothing, "go offline", "", "system",
     "GoOffline()"},
    {Step::Kind::kGoOnline, StepNeeds::kNothing, "go online", "", "system",
     "GoOnline()"},
    {Step::Kind::kUnknown, StepNeeds::kNothing, "do something", "", "", ""},
});

}  // namespace

std::span<const StepKind> StepKinds() { return kStepKinds; }

const StepKind& About(Step::Kind kind) {
  return *std::ranges::find(kStepKinds, kind, &StepKind::kind);
}

bool Step::Scrolls() const { return About(kind).needs == StepNeeds::kScroller; }

std::string Step::ToString() const {
  std::string words(About(kind).words);
  if (kind == Kind::kPosture) return words + " " + mode.name();
  if (time.count() > 0)
    return words + " " + std::to_string(time.count()) + " s";
  if (IsOfSystem() && !text.empty()) return words + " " + base::Quote(text);
  if (!target || Scrolls()) return words;
  if (destination)
    return words + " " + target->ToString() + " to " + destination->ToString();
  if (kind == Kind::kType) words += " " + base::Quote(text) + " into";
  return words + " " + target->ToString();
}

std::string PageOf(const Screen& screen) {
  return screen.IsPopup() ? "dialog" : screen.ShortActivity();
}

bool Moment::ChangedScreen() const {
  return !Same(*before, *after, Level::kExact);
}

std::string DescribeSteps(const Trace& trace) {
  std::vector<std::string> words;
  words.reserve(trace.size());
  for (const Moment& moment : trace) words.push_back(moment.step.ToString());
  return words.empty() ? "nothing to act on" : base::Join(words, ", ");
}

}  // namespace screenproof::ui
