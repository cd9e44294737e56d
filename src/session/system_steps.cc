// The part of Session that acts on the system around the app.

#include <algorithm>

#include "base/text.h"
#include "session/session.h"
#include "ui/query.h"

namespace screenproof::session {

device::System& Session::system() {
  device::System* const system = device_->system();
  if (system == nullptr)
    throw base::Error(traits_.name +
                      " gives a test no hold on the system around the app. Run "
                      "this test on hosted Android.");
  return *system;
}

Taken Session::ActOnSystem(const ui::Step& step) {
  using StepKind = ui::Step::Kind;
  switch (step.kind) {
    case StepKind::kSendIntent:
      system().Send(*step.intent);
      break;
    case StepKind::kAnswer:
      if (step.file != nullptr) device_->PushFile(*step.file, step.text);
      if (system().Answer(step.text)) break;
      trace_.pop_back();
      return {Taken::State::kNotFound,
              "the app has opened no file picker and no camera"};
    case StepKind::kGrant:
      system().SetPermission(step.text, device::Permit::kGrant);
      break;
    case StepKind::kRevoke:
    case StepKind::kDeny:
      // The user does this in Settings, and comes back.
      Background();
      system().SetPermission(step.text, step.kind == StepKind::kDeny
                                            ? device::Permit::kDenyForGood
                                            : device::Permit::kRevoke);
      Start("");
      break;
    case StepKind::kSetClock:
      ThrowIfDied();
      system().SetClock(step.time);
      break;
    case StepKind::kSetZone:
      system().SetTimeZone(step.text);
      break;
    case StepKind::kTapNotification:
      return TapNotification(step.text, step.page);
    case StepKind::kUpgrade:
      Background();
      device_->Upgrade(step.text);
      Start("");
      break;
    default:
      system().SetOnline(step.kind == StepKind::kGoOnline);
  }
  return {};
}

Taken Session::TapNotification(const std::string& part,
                               const std::string& action) {
  const std::vector<Notification> shown = system().Notifications();
  for (size_t i = 0; i < shown.size(); ++i) {
    const Notification& one = shown[i];
    const auto button =
        std::ranges::find(one.actions, base::Fold(action), &base::Fold);
    if (!base::Contains(base::Fold(one.title + "\n" + one.text),
                        base::Fold(part)) ||
        (!action.empty() && button == one.actions.end()))
      continue;
    if (system().TapNotification(
            i, action.empty() ? -1
                              : static_cast<int>(button - one.actions.begin())))
      return {};
    const ui::Query label{ui::Query::Kind::kText,
                          !action.empty()     ? action
                          : one.title.empty() ? one.text
                                              : one.title,
                          0,
                          {}};
    constexpr base::Millis kTimeToOpenShade(3000);
    Look();
    if (!Await(kTimeToOpenShade, [&](const ui::ScreenPtr& shade) {
          return !label.FindAll(*shade).empty();
        }))
      throw base::Error("The notification shade does not show " +
                        base::Quote(label.value) +
                        ", perhaps because the notification is folded. Run "
                        "this test on hosted Android.");
    Touch(ui::Step::Kind::kTap, *screen_, *label.FindAll(*screen_).front());
    return {};
  }
  trace_.pop_back();
  return {Taken::State::kNotFound, "there is no such notification"};
}

}  // namespace screenproof::session
