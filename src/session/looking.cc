// The part of Session that captures screens and waits for them.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/secrets.h"
#include "base/text.h"
#include "session/gestures.h"
#include "session/session.h"
#include "ui/drawing.h"
#include "ui/form.h"
#include "ui/name.h"
#include "ui/picker.h"

namespace screenproof::session {

namespace {

using base::Millis;

const ui::Node* WithIdEnding(const ui::Screen& screen,
                             std::initializer_list<std::string_view> endings) {
  for (const std::string_view ending : endings) {
    for (const ui::Node& node : screen.nodes) {
      if (node.id.ends_with(ending)) return &node;
    }
  }
  return nullptr;
}

bool ShowsSecret(const ui::Node& node) {
  return base::HoldsSecret(node.text) || base::HoldsSecret(node.description) ||
         base::HoldsSecret(node.error);
}

// The same for a clock or a counter at any time.
std::string PatternOf(const ui::Node& node) {
  return node.id + "|" + base::WithoutDigits(node.text);
}

std::vector<std::string> MessagesOn(const ui::Screen& screen) {
  std::vector<std::string> messages = {screen.toast};
  for (const ui::Node& node : screen.nodes) {
    messages.push_back(node.error);
    if (base::Contains(node.id, "snackbar_text") ||
        base::Contains(node.id, "textinput_error"))
      messages.push_back(node.text);
  }
  std::erase(messages, "");
  return messages;
}

// Short at first, for an app that is nearly done.
Millis PauseAfter(Millis waited) {
  constexpr Millis kShortPause(400);
  constexpr Millis kLongPause(1500);
  constexpr Millis kTimeOfShortPauses(4000);
  return waited < kTimeOfShortPauses ? kShortPause : kLongPause;
}

}  // namespace

ui::Screen Session::Capture(Detail detail) {
  ui::Screen screen = device_->Capture(
      always_pixels_ ? std::max(detail, Detail::kWithPixels) : detail);
  std::vector<Rect> secrets;
  for (ui::Node& node : screen.nodes) {
    if (std::optional<std::string> name = device_->LookUp(node.text)) {
      node.constant = true;
      if (!node.editable) node.resource_name = std::move(*name);
    }
    if (node.text.empty() && !node.description.empty())
      node.resource_name = device_->LookUp(node.description).value_or("");
    if (!screen.image.empty() && ShowsSecret(node))
      secrets.push_back(node.bounds);
  }
  // A toast has no bounds, and lies in the lowest third.
  if (base::HoldsSecret(screen.toast)) {
    const Rect whole = screen.image.bounds();
    secrets.push_back({0, whole.bottom * 2 / 3, whole.right, whole.bottom});
  }
  screen.image = screen.image.Veiled(std::move(secrets));
  MarkRestless(screen);
  ui::MarkKeypadDisplay(screen);
  return screen;
}

std::string Session::Film(const ui::Node* widget) {
  constexpr int kPercent = 40;
  const Rect box = widget == nullptr ? Rect{} : widget->bounds;
  // Only a capture veils a secret.
  const bool shows_secret = base::HoldsSecret(screen_->toast) ||
                            std::ranges::any_of(screen_->nodes, &ShowsSecret);
  try {
    const ui::Image small =
        shows_secret ? ui::Image() : device_->Glimpse(kPercent);
    if (small.empty())
      return ui::FrameOf(Capture(Detail::kWithPixels).image, box);
    return ui::FrameOf(
        small, {box.left * kPercent / 100, box.top * kPercent / 100,
                box.right * kPercent / 100, box.bottom * kPercent / 100});
  } catch (const base::Error&) {
    return "";  // The step itself finds out what is wrong.
  }
}

void Session::MarkRestless(ui::Screen& screen) {
  // One change may be a late answer to the last step.
  constexpr int kChangesOfRestlessText = 2;
  std::set<std::string> changed;
  if (!acted_since_look_ && screen_->nodes.size() == screen.nodes.size()) {
    for (const ui::Node& node : screen.nodes) {
      const ui::Node& earlier = (*screen_)[node.index];
      if (node.text != earlier.text && PatternOf(node) == PatternOf(earlier))
        changed.insert(PatternOf(node));
    }
  }
  for (const std::string& pattern : changed) ++unprompted_changes_[pattern];
  if (unprompted_changes_.empty()) return;
  for (ui::Node& node : screen.nodes) {
    const auto found = unprompted_changes_.find(PatternOf(node));
    node.restless = found != unprompted_changes_.end() &&
                    found->second >= kChangesOfRestlessText;
  }
}

void Session::ThrowIfDied() {
  std::optional<ui::Incident> incident = device_->TakeIncident();
  if (!incident) return;
  evidence_->AddCrashLog(incident->log);
  if (incident->kind == ui::Incident::Kind::kHostLimit) {
    throw HostLimit(fmt::format(
        "Hosted Android cannot run this part of the app: {}. Run this test on "
        "an emulator or a phone (SCREENPROOF_DEVICE=attached).",
        base::Mask(incident->summary)));
  }
  if (!trace_.empty()) trace_.back().incident = incident;
  throw AppDied(std::move(*incident));
}

bool Session::DismissSystemDialog() {
  if (IsInApp()) return false;
  // The app's own crash or ANR has been reported by now, so this is another's.
  const ui::Node* button = WithIdEnding(
      *screen_,
      {":id/permission_allow_foreground_only_button",
       ":id/permission_allow_button", ":id/permission_allow_all_button",
       ":id/permission_allow_one_time_button", ":id/continue_button",
       "android:id/aerr_wait", "android:id/aerr_close"});
  // After each reset, Android warns again of an app with an old target or old
  // libraries.
  if (button == nullptr &&
      std::ranges::all_of(screen_->nodes, [](const ui::Node& node) {
        return node.package == "android";
      }))
    button = WithIdEnding(*screen_, {"android:id/button1"});
  if (button == nullptr) return false;
  evidence_->Note(
      fmt::format("Answered {} to the system's {}", base::Quote(button->text),
                  base::Quote(screen_->LabelOf(screen_->RootOf(*button)))));
  has_met_system_dialog_ = true;
  if (!trace_.empty()) trace_.back().brought_system_dialog = true;
  Touch(ui::Step::Kind::kTap, *screen_, *button);
  return true;
}

// What the keyboard covers or pushes out is in no hierarchy. An app may bring
// it straight back.
bool Session::ClearKeyboard(bool& has_tried) {
  return !is_typing_ && !mode_.keyboard && !screen_->keyboard.empty() &&
         !std::exchange(has_tried, true) && device_->HideKeyboard();
}

void Session::RecordRemarks() {
  for (const device::Remark& remark : device_->TakeRemarks())
    remark.is_warning ? evidence_->Warn(remark.text)
                      : evidence_->Note(remark.text);
}

// What shows until the next step is the last one's result.
void Session::Listen() {
  if (trace_.empty()) return;
  ui::Moment& moment = trace_.back();
  moment.after = screen_;
  const std::vector<std::string> old = MessagesOn(*moment.before);
  for (std::string& message : MessagesOn(*screen_)) {
    if (std::ranges::count(moment.messages, message) == 0 &&
        std::ranges::count(old, message) == 0)
      moment.messages.push_back(std::move(message));
  }
  moment.form =
      ui::FollowForm(std::span(trace_).first(trace_.size() - 1), moment);
}

ui::ScreenPtr Session::Look(Detail detail) {
  constexpr int kMostDialogs = 8;
  // Less than it takes to read a screen, so a new reading would be no newer.
  constexpr Millis kFreshTime(10);
  int dialogs = 0;
  bool has_hidden_keyboard = false;
  do {
    try {
      screen_ = std::make_shared<const ui::Screen>(Capture(detail));
    } catch (const base::Error&) {
      ThrowIfDied();
      throw;
    }
    acted_since_look_ = false;
    ThrowIfDied();
  } while ((DismissSystemDialog() || ClearKeyboard(has_hidden_keyboard)) &&
           ++dialogs < kMostDialogs);
  RecordRemarks();
  if (!screen_->toast.empty() &&
      std::ranges::count(toasts_, screen_->toast) == 0)
    toasts_.push_back(screen_->toast);
  Listen();
  fresh_ = base::Deadline(kFreshTime);
  return screen_;
}

void Session::LookUnlessFresh() {
  if (fresh_.passed() || !traits_.settles_when_acting) Look();
}

ui::ScreenPtr Session::Photograph() {
  ui::ScreenPtr photograph = Look(Detail::kWithPixels);
  if (always_pixels_) return photograph;
  ui::Screen widgets = *photograph;
  widgets.image = {};
  screen_ = std::make_shared<const ui::Screen>(std::move(widgets));
  Listen();
  return photograph;
}

bool Session::IsInApp() const {
  return std::ranges::any_of(screen_->nodes, [this](const ui::Node& node) {
    return node.package == traits_.package;
  });
}

bool Session::Await(Millis time, const Condition& condition) {
  // On a device, captures take the app's time too. A hosted app's clock runs at
  // its real rate while it waits for the network.
  const base::Deadline real(time);
  int looks = 0;
  for (Millis waited(0); !condition(screen_); ++looks) {
    if (waited >= time ||
        (!traits_.has_virtual_time && looks > 1 && real.passed()))
      return false;
    const Millis pause = PauseAfter(waited);
    Pause(pause);
    waited += pause;
  }
  return true;
}

bool Session::IsBusierThan(const ui::Screen& earlier) const {
  return screen_->requests > earlier.requests ||
         ui::CountProgress(*screen_) > ui::CountProgress(earlier);
}

bool Session::AwaitBackend(const ui::Screen& earlier) {
  return Await(kBackendTime, [&](const ui::ScreenPtr& /*screen*/) {
    return !IsBusierThan(earlier);
  });
}

bool Session::AwaitLoaded() {
  const auto resting = resting_.find(screen_->activity);
  if (AwaitBackend(resting == resting_.end() ? ui::Screen() : *resting->second))
    return true;
  resting_[screen_->activity] = screen_;
  return false;
}

void Session::Pause(Millis time) {
  device_->Wait(time);
  Look();
}

}  // namespace screenproof::session
