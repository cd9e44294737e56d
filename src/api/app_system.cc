// The part of App that controls the system around the app.

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "api/guarded.h"
#include "base/text.h"
#include "screenproof/app.h"

namespace screenproof {

namespace {

using api::Guarded;

// Waits until the app is ready for a step, such as by opening its picker.
void TakeOnceReady(const std::unique_ptr<check::AppRun>& run, Caller caller,
                   const ui::Step& step) {
  Guarded(run, caller, step.ToString(), [&] {
    session::Taken taken;
    if (run->session.Await(
            api::kWidgetTime, [&](const ui::ScreenPtr& /*screen*/) {
              return static_cast<bool>(taken = api::Take(*run, step));
            }))
      return;
    std::ostringstream shown;
    if (step.kind == ui::Step::Kind::kTapNotification) {
      for (const Notification& one : run->session.system().Notifications())
        shown << " " << one;
    }
    throw api::ScriptFailure(
        taken.why + " after 10 s" +
        (shown.str().empty() ? "" : ". The app shows" + shown.str()));
  });
}

}  // namespace

std::vector<Intent> App::sent_intents(Caller caller) {
  return Guarded(run_, caller, "read the intents", [&] {
    run_->session.Look();
    return run_->session.system().SentIntents();
  });
}

void App::SendIntent(const Intent& intent, Caller caller) {
  TakeOnceReady(run_, caller,
                {.kind = ui::Step::Kind::kSendIntent,
                 .text = intent.action,
                 .intent = intent});
}

void App::ShareText(std::string_view text, Caller caller) {
  SendIntent({"android.intent.action.SEND",
              "",
              "text/plain",
              {{"android.intent.extra.TEXT", std::string(text)}}},
             caller);
}

void App::Answer(std::string_view device_path, Caller caller) {
  TakeOnceReady(
      run_, caller,
      {.kind = ui::Step::Kind::kAnswer, .text = std::string(device_path)});
}

void App::AnswerWithFile(std::string_view local_path, Caller caller) {
  const auto file = Guarded(run_, caller, "read a file",
                            [&] { return api::ReadForDevice(local_path); });
  TakeOnceReady(
      run_, caller,
      {.kind = ui::Step::Kind::kAnswer,
       .text = "/sdcard/Download/" + base::Path(local_path).filename().string(),
       .file = file});
}

void App::CancelIntent(Caller caller) {
  Guarded(run_, caller, "cancel the other app", [&] {
    run_->session.Look();
    if (!run_->session.Await(api::kWidgetTime,
                             [&](const ui::ScreenPtr& /*screen*/) {
                               return !run_->session.IsInApp();
                             }))
      throw api::ScriptFailure("the app has opened no other app after 10 s");
    api::Take(*run_, {ui::Step::Kind::kBack});
  });
}

void App::GrantPermission(std::string_view name, Caller caller) {
  TakeOnceReady(run_, caller,
                {.kind = ui::Step::Kind::kGrant, .text = std::string(name)});
}

void App::RevokePermission(std::string_view name, Caller caller) {
  TakeOnceReady(run_, caller,
                {.kind = ui::Step::Kind::kRevoke, .text = std::string(name)});
}

void App::DenyPermission(std::string_view name, Caller caller) {
  TakeOnceReady(run_, caller,
                {.kind = ui::Step::Kind::kDeny, .text = std::string(name)});
}

void App::SetClock(std::chrono::system_clock::time_point time, Caller caller) {
  const auto since_epoch =
      std::chrono::floor<std::chrono::seconds>(time.time_since_epoch());
  constexpr std::chrono::years kLatest(130);
  if (since_epoch.count() <= 0 || since_epoch > kLatest)
    api::ReportAndEndTest(
        caller,
        api::Inconclusive(
            "The clock takes the years 1970 to 2099. Give such a time."));
  TakeOnceReady(run_, caller,
                {.kind = ui::Step::Kind::kSetClock, .time = since_epoch});
}

void App::SetTimeZone(std::string_view zone, Caller caller) {
  TakeOnceReady(run_, caller,
                {.kind = ui::Step::Kind::kSetZone, .text = std::string(zone)});
}

std::vector<Notification> App::notifications(Caller caller) {
  return Guarded(run_, caller, "read the notifications", [&] {
    run_->session.Look();
    return run_->session.system().Notifications();
  });
}

void App::TapNotification(std::string_view part, std::string_view action,
                          Caller caller) {
  TakeOnceReady(run_, caller,
                {.kind = ui::Step::Kind::kTapNotification,
                 .text = std::string(part),
                 .page = std::string(action)});
}

void App::GoOffline(Caller caller) {
  TakeOnceReady(run_, caller, {ui::Step::Kind::kGoOffline});
}
void App::GoOnline(Caller caller) {
  TakeOnceReady(run_, caller, {ui::Step::Kind::kGoOnline});
}

void App::Upgrade(std::string_view apk, Caller caller) {
  TakeOnceReady(run_, caller,
                {.kind = ui::Step::Kind::kUpgrade, .text = std::string(apk)});
}

std::string App::PullFile(std::string_view device_path, Caller caller) {
  return Guarded(run_, caller, "pull a file", [&] {
    return run_->session.system().PullFile(std::string(device_path));
  });
}

std::string App::WaitForToast(std::string_view part, Caller caller) {
  return Guarded(
      run_, caller, "wait for a toast with " + base::Quote(part), [&] {
        session::Session& session = run_->session;
        if (!session.device().traits().sees_messages)
          throw base::Error(
              "`uiautomator dump` shows no toast. Set "
              "SCREENPROOF_UIAUTOMATOR2, or use hosted Android.");
        const auto wanted = [&] {
          return std::ranges::find_if(
              session.toasts(), [&](const std::string& toast) {
                return base::Contains(base::Fold(toast), base::Fold(part));
              });
        };
        if (session.Await(api::kWidgetTime,
                          [&](const ui::ScreenPtr& /*screen*/) {
                            return wanted() != session.toasts().end();
                          }))
          return *wanted();
        throw api::ScriptFailure(
            session.toasts().empty()
                ? "there was no toast in 10 s"
                : "the app said only " +
                      base::Quote(base::Join(session.toasts(), "; "), 300));
      });
}

bool App::WaitUntil(const std::function<bool()>& condition,
                    std::chrono::seconds time, Caller caller) {
  return Guarded(run_, caller, "wait for a condition", [&] {
    return run_->session.Await(
        time, [&](const ui::ScreenPtr& /*screen*/) { return condition(); });
  });
}

}  // namespace screenproof
