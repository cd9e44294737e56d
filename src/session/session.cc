// The part of Session that acts.

#include "session/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/numbers.h"
#include "base/secrets.h"
#include "base/settings.h"
#include "base/text.h"
#include "session/gestures.h"
#include "ui/lists.h"
#include "ui/name.h"
#include "ui/picker.h"

namespace screenproof::session {

namespace {

using Kind = ui::Step::Kind;
using device::Key;

const ui::Node* FocusedField(const ui::Screen& screen) {
  const auto found = std::ranges::find_if(
      screen.nodes,
      [](const ui::Node& node) { return node.editable && node.focused; });
  return found == screen.nodes.end() ? nullptr : &*found;
}

}  // namespace

const ui::WarrantPtr& ByTest() {
  static const auto* const warrant =
      new ui::WarrantPtr(ui::Issue({ui::Warrant::Author::kTest}));
  return *warrant;
}

const ui::WarrantPtr& ToLook() {
  static const auto* const warrant = new ui::WarrantPtr(ui::Issue({}));
  return *warrant;
}

Session::Session(std::unique_ptr<device::Device> device, Options options,
                 std::shared_ptr<Evidence> evidence)
    : device_(std::move(device)),
      traits_(device_->traits()),
      options_(std::move(options)),
      evidence_(std::move(evidence)) {
  for (const auto& [key, value] : options_.extras) base::AddExtraValue(value);
  evidence_->Note(fmt::format(
      "{}{}", Evidence::kAppNote,
      base::Trim(base::Clean(traits_.package + " " + traits_.version))));
  evidence_->Note("Device: " + traits_.name);
}

Session::~Session() {
  try {
    RecordRemarks();
    if (const std::string cost = device_->DescribeCost(); !cost.empty())
      evidence_->Note("Cost: " + cost);
    device_->Stop();  // This also ends split-screen.
  } catch (const base::Error&) {
    // The next test's reset does it.
  }
}

bool Session::DataLasts() {
  if (options_.data_is_disposable) return false;
  if (!signed_in_ && !has_sent_)
    has_sent_ = device_->ReadTraffic().may_have_sent;
  return signed_in_ || has_sent_;
}

std::vector<std::string> Session::RefusedHosts() {
  try {
    return device_->ReadTraffic().refused_hosts;
  } catch (const base::Error&) {
    return {};
  }
}

Guard Session::GuardFor(const ui::WarrantPtr& warrant) {
  return {screen_, trace_, warrant, DataLasts()};
}

Taken Session::Do(Kind kind, const ui::Node* widget,
                  const ui::WarrantPtr& warrant) {
  ui::Step step{kind};
  if (widget != nullptr)
    step.target = ui::TargetFor(*screen_, *widget, warrant->titles);
  return Do(step, warrant);
}

Taken Session::Do(const ui::Step& step, const ui::WarrantPtr& warrant,
                  Detail detail) {
  // An app that keeps its data is not launched before its first step.
  if (screen_ == nullptr) screen_ = std::make_shared<const ui::Screen>();
  const ui::ScreenPtr before = screen_;
  ui::Located found =
      step.target ? ui::Locate(*step.target, *before) : ui::Located();
  // A scroller has the label of what it shows, and so may be taken for that.
  if (step.Scrolls() && (found.node == nullptr ||
                         (!found.node->IsScroller() && !step.target->selector)))
    found = {before->MainScroller()};
  if (ui::About(step.kind).needs == ui::StepKind::Needs::kNothing
          ? !step.IsOfSystem() && !step.page.empty() &&
                step.page != ui::PageOf(*before)
          : found.node == nullptr)
    return {Taken::State::kNotFound};
  if (step.destination &&
      ui::Locate(*step.destination, *before).node == nullptr)
    return {Taken::State::kNotFound};
  if (found.is_ambiguous && !step.Scrolls() && DataLasts())
    return {Taken::State::kRefused, "several rows look the same"};
  if (!warrant->is_tests() && !step.Scrolls()) {
    if (std::string why = GuardFor(warrant).WhyNot(step.kind, found.node);
        !why.empty())
      return {Taken::State::kRefused, std::move(why)};
  }

  ui::Moment moment{step, before, before, -1, warrant};
  if (found.node != nullptr) {
    moment.widget = found.node->index;
    moment.step.target = ui::TargetFor(*before, *found.node, warrant->titles);
    if (step.target) moment.step.target->selector = step.target->selector;
  }
  if (films_ && before->image.empty() && !before->nodes.empty() &&
      (warrant != ToLook() || !step.Scrolls()))
    moment.frame = std::make_shared<const std::string>(Film(found.node));
  // The step is in the trace even if the app dies of it.
  trace_.push_back(moment);
  toasts_.clear();
  acted_since_look_ = true;
  Taken taken = Act(moment.step, found.node);
  if (acted_since_look_ || detail != Detail::kHierarchy) Look(detail);
  return taken;
}

Taken Session::Act(const ui::Step& step, const ui::Node* widget) {
  if (step.IsOfSystem()) return ActOnSystem(step);
  switch (step.kind) {
    case Kind::kTapAt:
      device_->Touch({step.point.first, step.point.second, step.point.first,
                      step.point.second});
      break;
    case Kind::kDrag:
      device_->Touch(
          DragGesture(*screen_, *widget,
                      *ui::Locate(step.destination.value(), *screen_).node));
      break;
    case Kind::kEnter:
      device_->Press(Key::kEnter);
      break;
    case Kind::kBack:
      device_->HideKeyboard();
      device_->Press(Key::kBack);
      break;
    case Kind::kHome:
      device_->Press(Key::kHome);
      break;
    case Kind::kMenu:
      device_->Press(Key::kMenu);
      break;
    case Kind::kRelaunch:
      Background();
      device_->Stop();
      if (const std::optional<int> number =
              std::exchange(due_copy_, std::nullopt))
        device_->snapshots()->Save(*number);
      Start("");
      break;
    case Kind::kKill:
      return Reclaim(device::Reclaimed::kProcess);
    case Kind::kDestroy:
      return Reclaim(device::Reclaimed::kActivities);
    case Kind::kResume:
    case Kind::kLink:
      Start(step.text);
      break;
    case Kind::kPosture:
      return SetPosture(step.mode);
    case Kind::kPushFile:
      device_->PushFile(*step.file, step.text);
      break;
    case Kind::kWait:
      LetPass(step.time);
      break;
    case Kind::kPick:
    case Kind::kUnknown:
      break;
    default: {
      ui::ScreenPtr screen = screen_;
      if (!screen->keyboard.Intersect(widget->bounds).empty()) {
        HideKeyboard();
        if (const ui::Node* const moved =
                ui::Locate(*step.target, *screen_).node) {
          widget = moved;
          screen = screen_;
        }
      }
      if (step.kind == Kind::kType) {
        const std::optional<std::string> held =
            Type(*step.target, *screen, *widget, step.text);
        trace_.back().held = held;
      } else {
        Touch(step.kind, *screen, *widget);
      }
    }
  }
  return {};
}

void Session::Touch(Kind kind, const ui::Screen& screen,
                    const ui::Node& widget) {
  acted_since_look_ = true;
  for (const device::Gesture& gesture : GesturesFor(kind, screen, widget))
    device_->Touch(gesture);
}

std::optional<std::string> Session::Type(const ui::Target& target,
                                         const ui::Screen& screen,
                                         const ui::Node& widget,
                                         const std::string& text) {
  if (widget.is_keyed) return TypeOnKeypad(screen, widget, text);
  const std::unique_ptr<bool, void (*)(bool*)> over(
      &is_typing_, [](bool* flag) { *flag = false; });
  is_typing_ = true;
  // The first tap may only dismiss a tip that lies over the field.
  if (!widget.focused) {
    Touch(Kind::kTap, screen, widget);
    const ui::ScreenPtr now = Look();
    // The field has opened a picker, which may have a field of its own.
    if (ui::PageOf(*now) != ui::PageOf(screen) &&
        !ui::IsSearchField(screen, widget) &&
        ui::Locate(target, *now).node == nullptr && widget.input_type == 0)
      return std::nullopt;
    if (FocusedField(*now) == nullptr) {
      if (const ui::Node* const again = ui::Locate(target, *now).node) {
        Touch(Kind::kTap, *now, *again);
        Look();
      }
    }
  }
  typed_.push_back(text);
  std::optional<std::string> held;
  // A keyboard may lose characters, so a wrong result gets a second try.
  for (int i = 0; i < 2 && held != text; ++i) {
    const ui::ScreenPtr before = screen_;
    const ui::Node* field = FocusedField(*before);
    if (field == nullptr) break;
    const bool password = field->password;
    acted_since_look_ = true;
    device_->SetText({text, base::CountCharacters(field->Value()),
                      password || base::HoldsSecret(text)});
    if (!before->keyboard.empty() && !mode_.keyboard) device_->HideKeyboard();
    // The focus may move on by itself when a field is full.
    const ui::Node* const same = Look()->CounterpartOf(*before, *field);
    field = same != nullptr ? same : FocusedField(*screen_);
    held = field == nullptr ? text : std::string(field->Value());
    if (password && base::CountCharacters(*held) == base::CountCharacters(text))
      held = text;
    // Without the hint attribute, an empty field cannot be told from its hint.
    if (text.empty() && field != nullptr && field->hint.empty()) held = "";
  }
  if (!screen_->keyboard.empty() && !mode_.keyboard) HideKeyboard();
  return held;
}

std::optional<std::string> Session::TypeOnKeypad(const ui::Screen& screen,
                                                 const ui::Node& display,
                                                 const std::string& text) {
  const std::optional<ui::Keypad> pad = ui::FindKeypad(screen);
  if (!pad) return std::nullopt;
  for (size_t i = 0;
       pad->erase != nullptr && !base::ShowsNumber(display.text, 0) &&
       i < display.text.size();
       ++i)
    Touch(Kind::kTap, screen, *pad->erase);
  typed_.push_back(text);
  for (const char c : text) {
    const ui::Node* const key = c >= '0' && c <= '9' ? pad->digits[c - '0']
                                : c == '.'           ? pad->point
                                                     : nullptr;
    if (key != nullptr) Touch(Kind::kTap, screen, *key);
  }
  const std::optional<ui::Keypad> now = ui::FindKeypad(*Look());
  return now && now->display != nullptr ? std::optional(now->display->text)
                                        : std::nullopt;
}

Taken Session::SetPosture(const ui::WindowMode& mode) {
  mode.configuration.Validate();
  device::Reach reach = device::Reach::kReached;
  mode_ = {};
  try {
    reach = device_->SetWindowMode(mode.WithoutKeyboard());
  } catch (const base::Error&) {
    ThrowIfDied();  // A crash on resizing also ends the split.
    throw;
  }
  mode_ = mode;
  if (reach == device::Reach::kNoSuchStop) mode_.size = PaneSize::kHalf;
  if (device_->is_emulated()) {
    const std::string faked = fmt::format(
        "{} does not {}, so {} is only emulated by a size override",
        traits_.name,
        mode.configuration.fold ? "fold" : "enter split-screen from a shell",
        mode.name());
    if (base::IsGate())
      throw base::Error(faked +
                        ", and a gate does not accept that. Use a device that "
                        "does, or hosted Android.");
    evidence_->Note(faked);
  }
  if (reach == device::Reach::kReached) return {};
  return {Taken::State::kNotFound, Explain(reach, mode)};
}

Taken Session::Reclaim(device::Reclaimed what) {
  const bool is_done = device_->Reclaim(what);
  ThrowIfDied();
  if (!is_done) Look();
  if (is_done || !IsInApp()) Start("");
  if (is_done) return {};
  trace_.pop_back();
  return {
      Taken::State::kNotFound,
      fmt::format("{} cannot {} in the background", traits_.name,
                  what == device::Reclaimed::kProcess ? "kill this app"
                                                      : "destroy an activity")};
}

void Session::LetPass(std::chrono::seconds time) {
  constexpr std::chrono::minutes kLongestRealWait(1);
  if (time > kLongestRealWait && !traits_.has_virtual_time)
    throw base::Error(
        fmt::format("The clock of {} cannot be moved, and a test waits there "
                    "for at most a minute. Use hosted Android.",
                    traits_.name));
  if (time.count() > 0) device_->Wait(time);
}

void Session::Start(const std::string& link) {
  // A splash screen has nothing to act on, and seldom stays longer.
  constexpr base::Millis kSplashTime(3000);
  acted_since_look_ = true;
  device_->Start({link, options_.extras});
  ThrowIfDied();
  Look();
  Await(kSplashTime, [this](const ui::ScreenPtr& screen) {
    return IsInApp() &&
           std::ranges::any_of(screen->nodes, [](const ui::Node& node) {
             return node.clickable || node.editable || node.IsScroller();
           });
  });
  if (mode_.WithoutKeyboard() != ui::WindowMode{}) {
    device_->SetWindowMode(mode_.WithoutKeyboard());
    Look();
  }
}

// Leaving first lets the app save, as it would before the system ends it.
void Session::Background() {
  constexpr base::Millis kTimeToStop(500);
  device_->Press(Key::kHome);
  device_->Wait(kTimeToStop);
  ThrowIfDied();
}

void Session::StartClean(const ui::WindowMode& mode) {
  trace_.clear();
  toasts_.clear();
  mode_ = mode;
  device_->Reset();
  for (const auto& [path, bytes] : options_.seed_files)
    device_->PushFile(*bytes, path);
  for (const std::string& name : options_.denied_permissions)
    system().SetPermission(name, device::Permit::kDenyForGood);
  if (mode != ui::WindowMode{}) device_->SetWindowMode(mode.WithoutKeyboard());
  Start("");
}

bool Session::StartFromCopy(const ui::WindowMode& mode, int number) {
  if (!device_->snapshots()->Restore(number)) return false;
  trace_.clear();
  mode_ = mode;
  Start("");
  return true;
}

bool Session::SaveCopy() {
  Background();
  return device_->snapshots()->Save(0);
}

ui::Trace Session::TraceSince(size_t position) const {
  return {trace_.begin() + std::min(position, trace_.size()), trace_.end()};
}

void Session::NoteEffect(size_t position, const ui::Effect& effect) {
  for (size_t i = position; i < trace_.size(); ++i) trace_[i].effect = effect;
}

void Session::HideKeyboard() {
  if (device_->HideKeyboard()) Look();
}

}  // namespace screenproof::session
