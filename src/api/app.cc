// The part of App that acts on the app itself.

#include "screenproof/app.h"

#include <fmt/core.h>

#include "api/current_test.h"
#include "api/guarded.h"
#include "api/script.h"
#include "base/secrets.h"
#include "base/text.h"
#include "check/wording.h"
#include "device/hosted.h"
#include "session/session.h"
#include "ui/query.h"

namespace screenproof {
namespace {

using api::Guarded;
using api::ScriptFailure;
using Kind = ui::Step::Kind;

void TakeOrExplain(check::AppRun& run, const ui::Step& step) {
  if (const session::Taken taken = api::Take(run, step); !taken)
    throw base::Error(taken.why + ". Run this test on hosted Android.");
}

Kind Toward(Direction direction, Kind up) {
  return static_cast<Kind>(static_cast<int>(up) + static_cast<int>(direction));
}

}  // namespace

App::App(const AppOptions& options, std::function<void(App&)> sign_in,
         Caller caller) {
  Guarded(run_, caller, "launch the app", [&] {
    session::Session::Options surroundings{options.extras,
                                           options.disposable_data,
                                           {},
                                           options.denied_permissions};
    for (const auto& [device_path, local_path] : options.seed_files)
      surroundings.seed_files[device_path] = api::ReadForDevice(local_path);
    const device::Target target = api::ResolveTarget(options);
    run_ = std::make_unique<check::AppRun>(
        device::OpenDevice(target), surroundings, api::CurrentEvidence(),
        [this, sign_in = std::move(sign_in)] {
          if (sign_in) sign_in(*this);
        });
    run_->target = target;
    run_->replayer.Begin();
  });
  api::SetCurrentSession(&run_->session);
}

App::~App() {
  api::SetCurrentSession(nullptr);
  run_->replayer.ReleaseSignIn();
  CleanUp();
}

void App::CleanUp() { run_->End(); }

int WorkerIndex() { return device::LeaseWorkerIndex(); }

void App::Tap(const Selector& widget, Caller caller) {
  Guarded(run_, caller, "tap " + widget.ToString(),
          [&] { api::ActOn(*run_, Kind::kTap, widget); });
}

void App::LongPress(const Selector& widget, Caller caller) {
  Guarded(run_, caller, "long-press " + widget.ToString(),
          [&] { api::ActOn(*run_, Kind::kLongPress, widget); });
}

void App::DoubleTap(const Selector& widget, Caller caller) {
  Guarded(run_, caller, "double-tap " + widget.ToString(),
          [&] { api::ActOn(*run_, Kind::kDoubleTap, widget); });
}

void App::Swipe(const Selector& widget, Direction direction, Caller caller) {
  Guarded(run_, caller, "swipe " + widget.ToString(), [&] {
    api::ActOn(*run_, Toward(direction, Kind::kSwipeUp), widget);
  });
}

void App::Drag(const Selector& widget, const Selector& destination,
               Caller caller) {
  Guarded(
      run_, caller,
      "drag " + widget.ToString() + " to " + destination.ToString(), [&] {
        api::Find(run_->session, destination, false);
        api::Find(run_->session, widget, true);
        if (!api::Take(*run_, {.kind = Kind::kDrag,
                               .target = ui::Target{widget.query()},
                               .destination = ui::Target{destination.query()}}))
          throw ScriptFailure("the two are not on the screen together");
      });
}

void App::TapAt(int x, int y, Caller caller) {
  Guarded(run_, caller, fmt::format("tap the point {}, {}", x, y), [&] {
    const Rect window = run_->session.Look()->task;
    if (!window.empty() && !window.Contains(x, y))
      throw base::Error(fmt::format(
          "The point {}, {} is outside the app's window {}. Give one in it.", x,
          y, ui::ToString(window)));
    api::Take(*run_, {.kind = Kind::kTapAt, .point = {x, y}});
  });
}

void App::Type(const Selector& field, std::string_view text, Caller caller) {
  Guarded(run_, caller,
          fmt::format("type {} into {}", base::Quote(text), field.ToString()),
          [&] { api::TypeInto(*run_, field, std::string(text)); });
}

void App::Type(const Selector& field, const Secret& secret, Caller caller) {
  Guarded(run_, caller, "type a secret into " + field.ToString(), [&] {
    if (base::Trim(secret.Reveal()).empty())
      throw base::Error(
          "The secret is empty. Set the variable that it comes from.");
    base::AddSecret(secret.Reveal());
    api::TypeInto(*run_, field, secret.Reveal());
  });
}

void App::PressEnter(Caller caller) {
  Guarded(run_, caller, "press Enter",
          [&] { api::Take(*run_, {Kind::kEnter}); });
}

void App::PressMenu(Caller caller) {
  Guarded(run_, caller, "press Menu", [&] { api::Take(*run_, {Kind::kMenu}); });
}

void App::Back(Caller caller) {
  Guarded(run_, caller, "press Back", [&] { api::Take(*run_, {Kind::kBack}); });
}

void App::Home(Caller caller) {
  Guarded(run_, caller, "press Home", [&] { api::Take(*run_, {Kind::kHome}); });
}

void App::Scroll(Direction direction, Caller caller) {
  Guarded(run_, caller, "scroll", [&] {
    run_->session.Look();
    if (!api::Take(*run_, {Toward(direction, Kind::kScrollUp)}))
      throw ScriptFailure("nothing on the screen scrolls");
  });
}

void App::ScrollTo(const Selector& widget, Caller caller) {
  Guarded(run_, caller, "scroll to " + widget.ToString(),
          [&] { api::ScrollTo(run_->session, widget); });
}

void App::Resume(Caller caller) {
  Guarded(run_, caller, "return to the app",
          [&] { api::Take(*run_, {Kind::kResume}); });
}

void App::Relaunch(Caller caller) {
  Guarded(run_, caller, "relaunch the app",
          [&] { api::Take(*run_, {Kind::kRelaunch}); });
}

void App::KillInBackground(Caller caller) {
  Guarded(run_, caller, "kill the app in the background",
          [&] { TakeOrExplain(*run_, {Kind::kKill}); });
}

void App::DestroyInBackground(Caller caller) {
  Guarded(run_, caller, "destroy the activity in the background",
          [&] { TakeOrExplain(*run_, {Kind::kDestroy}); });
}

void App::AdvanceClock(std::chrono::seconds time, Caller caller) {
  Guarded(run_, caller, "advance the clock", [&] {
    constexpr std::chrono::days kLongestJump(366);
    if (time.count() < 0 || time > kLongestJump)
      throw base::Error(
          "The clock moves only forward, and by at most a year. Give such a "
          "time.");
    api::Take(*run_, {.kind = Kind::kWait, .time = time});
  });
}

void App::OpenLink(std::string_view uri, Caller caller) {
  Guarded(run_, caller, "open " + base::Quote(uri), [&] {
    if (!base::Contains(uri, ":"))
      throw base::Error(fmt::format("{} is not a link. Give its scheme too.",
                                    base::Quote(uri)));
    api::Take(*run_, {.kind = Kind::kLink, .text = std::string(uri)});
  });
}

void App::PushFile(std::string_view local_path, std::string_view device_path,
                   Caller caller) {
  Guarded(run_, caller, "push a file", [&] {
    api::Take(*run_, {.kind = Kind::kPushFile,
                      .text = std::string(device_path),
                      .file = api::ReadForDevice(local_path)});
  });
}

Widget App::WaitFor(const Selector& widget, Caller caller) {
  return Guarded(run_, caller, "wait for " + widget.ToString(), [&] {
    const int index = api::Find(run_->session, widget, false);
    return Widget(run_->session.screen(), index);
  });
}

void App::WaitUntilGone(const Selector& widget, Caller caller) {
  Guarded(run_, caller, "wait until " + widget.ToString() + " is gone",
          [&] { api::AwaitGone(run_->session, widget); });
}

PostureScope App::Hold(const Posture& posture, Caller caller) {
  const ui::WindowMode before = run_->session.window_mode();
  Guarded(run_, caller, "enter " + posture.name(), [&] {
    const ui::WindowMode mode = before.With(posture.modes().front());
    if (const session::Taken taken =
            api::Take(*run_, {.kind = Kind::kPosture, .mode = mode});
        !taken)
      throw base::Error(taken.why + ". Hold a posture that it has.");
  });
  return PostureScope([this, before, caller] {
    // A destructor must not throw, so the test goes on after this failure.
    try {
      if (std::uncaught_exceptions() == 0)
        api::Take(*run_, {.kind = Kind::kPosture, .mode = before});
    } catch (const session::AppDied& death) {
      api::Report(caller,
                  check::Message(ui::Judgement::Found("crash", death.what()))
                      .Add("Action", "leave the posture")
                      .Add("Actual", death.what())
                      .Finish(run_->session));
    } catch (const base::Error& error) {
      api::Report(caller, api::Inconclusive(error.what()));
    }
  });
}

PostureScope::~PostureScope() { undo_(); }

Screen App::screen(Caller caller) {
  return Guarded(run_, caller, "capture the screen", [&] {
    const ui::ScreenPtr now =
        run_->session.Look(session::Session::Detail::kWithPixels);
    run_->session.evidence().Save("screen", {{"", now->image, {}}}, false);
    return Screen(now);
  });
}

std::vector<Row> App::rows(Caller caller) {
  screen(caller);
  return Guarded(run_, caller, "read the list",
                 [&] { return api::ReadRows(run_->session, nullptr); });
}

std::vector<Row> App::rows(const Selector& list, Caller caller) {
  WaitFor(list, caller);
  screen(caller);
  return Guarded(run_, caller, "read the list " + list.ToString(), [&] {
    const int index = api::Find(run_->session, list, false);
    const ui::ScreenPtr now = run_->session.screen();
    return api::ReadRows(run_->session, &(*now)[index]);
  });
}

}  // namespace screenproof
