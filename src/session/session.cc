// The part of Session that acts.

#include "session/session.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/settings.h"
#include "base/text.h"
#include "session/gestures.h"

namespace screenproof::session {
namespace {

using Kind = ui::Action::Kind;
using device::Key;

const ui::Node* FocusedField(const ui::Screen& screen) {
  const auto found = std::ranges::find_if(
      screen.nodes,
      [](const ui::Node& node) { return node.editable && node.focused; });
  return found == screen.nodes.end() ? nullptr : &*found;
}

}  // namespace

Session::Session(std::unique_ptr<device::Device> device,
                 std::map<std::string, std::string> extras,
                 std::shared_ptr<Evidence> evidence)
    : device_(std::move(device)),
      extras_(std::move(extras)),
      evidence_(std::move(evidence)) {
  evidence_->Note("Device: " + device_->name());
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

void Session::RecordRemarks() {
  for (const device::Remark& remark : device_->TakeRemarks()) {
    remark.is_warning ? evidence_->Warn(Mask(remark.text))
                      : evidence_->Note(Mask(remark.text));
  }
}

void Session::Begin(std::function<void()> sign_in) {
  sign_in_ = std::move(sign_in);
  Rewind(0);
}

void Session::StartAndLook(const std::string& link) {
  device_->Start({link, extras_});
  ThrowIfDied();
  Look();
  // A splash screen has nothing to act on.
  Await(base::Millis(3000), [this](const ui::ScreenPtr& screen) {
    return IsInApp() &&
           std::ranges::any_of(screen->nodes, [](const ui::Node& node) {
             return node.clickable || node.editable || node.IsScroller();
           });
  });
  if (mode_ != ui::WindowMode{}) {
    device_->SetWindowMode(mode_);
    Look();
  }
}

// Leaving first lets the app save, as it would before the system ends it.
void Session::Background() {
  device_->Press(Key::kHome);
  device_->Wait(base::Millis(500));
  ThrowIfDied();
}

void Session::Pause(base::Millis time) {
  device_->Wait(time);
  Look();
}

void Session::End() {
  std::vector<Evidence::Step> steps;
  for (Event& event : Events()) {
    if (!event.action) {
      steps.push_back({event.kind == "posture" ? event.mode.name() : event.kind,
                       event.before,
                       {}});
      continue;
    }
    event.action->text = Mask(event.action->text);
    const ui::Node* const node = event.action->node();
    steps.push_back({event.action->ToString(), event.before,
                     node == nullptr ? Rect{} : node->bounds});
  }
  if (screen_ != nullptr) steps.push_back({"the last screen", screen_, {}});
  evidence_->SetSteps(std::move(steps));
  for (const std::function<void()>& task : std::exchange(last_tasks_, {}))
    task();
}

void Session::Relaunch() {
  log_.push_back({std::nullopt,
                  [this] { Relaunch(); },
                  "",
                  {{}, "relaunch", {}, screen_}});
  Background();
  device_->Stop();
  StartAndLook("");
}

void Session::Open(const std::string& link) {
  log_.push_back({std::nullopt,
                  [this, link] { Open(link); },
                  "",
                  {{}, link.empty() ? "resume" : "link", {}, screen_}});
  StartAndLook(link);
}

void Session::PushFile(const std::string& bytes, const std::string& path) {
  log_.push_back(
      {std::nullopt, [this, bytes, path] { PushFile(bytes, path); }});
  device_->PushFile(bytes, path);
}

device::Reach Session::SetWindowMode(const ui::WindowMode& mode) {
  mode.configuration.Validate();
  log_.push_back({std::nullopt,
                  [this, mode] { SetWindowMode(mode); },
                  "",
                  {{}, "posture", mode, screen_}});
  if (pinned_) return device::Reach::kReached;
  device::Reach reach = device::Reach::kReached;
  mode_ = {};
  try {
    reach = device_->SetWindowMode(mode);
  } catch (const base::Error&) {
    ThrowIfDied();  // A crash on resizing also ends the split.
    throw;
  }
  mode_ = mode;
  if (reach == device::Reach::kNoSuchStop) mode_.size = PaneSize::kHalf;
  if (device_->is_emulated()) {
    const std::string faked = fmt::format(
        "{} does not {}, so {} is only emulated by a size override",
        device_->name(),
        mode.configuration.fold ? "fold" : "enter split-screen from a shell",
        mode.name());
    if (base::IsGate())
      throw base::Error(faked +
                        ", and a gate does not accept that. Use a device that "
                        "does, or hosted Android.");
    evidence_->Note(faked);
  }
  Look();
  return reach;
}

void Session::HideKeyboard() {
  if (device_->HideKeyboard()) Look();
}

std::optional<std::string> Session::Perform(const ui::Action& action,
                                            Detail detail) {
  log_.push_back({action, {}});
  std::optional<std::string> read_back;
  switch (action.kind) {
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
    default: {
      ui::Action visible = action;
      if (!screen_->keyboard.Intersect(action.node()->bounds).empty()) {
        HideKeyboard();
        visible = Relocate(action).value_or(action);
      }
      if (action.kind == Kind::kType) {
        read_back = Type(visible);
        if (detail == Detail::kHierarchy) return read_back;
      } else {
        device_->Touch(GestureFor(visible));
      }
    }
  }
  Look(detail);
  return read_back;
}

std::optional<std::string> Session::Type(const ui::Action& action) {
  // The first tap may only dismiss a tip that lies over the field.
  std::optional<ui::Action> tap = action;
  for (int i = 0; i < 2 && tap && !tap->node()->focused &&
                  (i == 0 || FocusedField(*screen_) == nullptr);
       ++i) {
    device_->Touch(GestureFor(*tap));
    Look();
    tap = Relocate(action);
  }
  typed_.push_back(action.text);
  std::optional<std::string> held;
  // A keyboard may lose characters, so a wrong result gets a second try.
  for (int i = 0; i < 2 && held != Mask(action.text); ++i) {
    const ui::Node* field = FocusedField(*screen_);
    if (field == nullptr) break;
    const bool password = field->password;
    const ui::ScreenPtr before = screen_;
    device_->SetText({action.text,
                      base::CountCharacters(field->Value()) +
                          (secrets_.empty() ? 0 : action.text.size()),
                      password || Mask(action.text) != action.text});
    if (!before->keyboard.empty()) device_->HideKeyboard();
    // The focus may move on by itself when a field is full.
    const ui::Node* const same = Look()->CounterpartOf(*before, *field);
    field = same != nullptr ? same : FocusedField(*screen_);
    held = field == nullptr ? Mask(action.text) : std::string(field->Value());
    if (password &&
        base::CountCharacters(*held) == base::CountCharacters(action.text))
      held = Mask(action.text);
    // Without the hint attribute, an empty field cannot be told from its hint.
    if (action.text.empty() && field != nullptr && field->hint.empty())
      held = "";
  }
  if (!screen_->keyboard.empty()) HideKeyboard();
  return held;
}

std::optional<ui::Action> Session::Relocate(const ui::Action& action) const {
  ui::Action moved = action;
  moved.screen = screen_;
  if (action.node() == nullptr) return moved;
  const ui::Node* node = screen_->CounterpartOf(*action.screen, *action.node());
  // Another posture may word a control differently.
  if (node == nullptr && pinned_)
    node = screen_->NamesakeOf(*action.screen, *action.node());
  if (node == nullptr) {
    // A row's label may hold a time that has changed.
    const auto in_place =
        std::ranges::find_if(screen_->nodes, [&](const ui::Node& other) {
          return other.bounds == action.node()->bounds &&
                 other.class_name == action.node()->class_name &&
                 other.id == action.node()->id &&
                 other.clickable == action.node()->clickable &&
                 other.text.empty();
        });
    if (in_place == screen_->nodes.end()) return std::nullopt;
    node = &*in_place;
  }
  moved.target = node->index;
  return moved;
}

std::vector<ui::Action> Session::Actions(size_t start) const {
  std::vector<ui::Action> actions;
  for (const Entry& entry : std::span(log_).subspan(start)) {
    if (entry.action) actions.push_back(*entry.action);
  }
  return actions;
}

std::vector<Event> Session::Events(size_t start) const {
  std::vector<Event> events;
  for (const Entry& entry : std::span(log_).subspan(start)) {
    if (entry.action)
      events.push_back({entry.action, "", {}, entry.action->screen});
    if (entry.event.before != nullptr) events.push_back(entry.event);
  }
  return events;
}

}  // namespace screenproof::session
