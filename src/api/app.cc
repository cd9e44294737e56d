// Scripted actions: they turn a selector into a widget, and what goes wrong
// into a failure at the caller's line.

#include "screenproof/app.h"

#include <fmt/core.h>

#include <algorithm>

#include "api/current_test.h"
#include "base/text.h"
#include "check/wording.h"
#include "device/hosted.h"
#include "oracle/list/dum.h"
#include "session/session.h"
#include "ui/query.h"

namespace screenproof {
namespace {

using Kind = ui::Action::Kind;
using session::Session;

constexpr base::Millis kWidgetTime(10'000);

// The screen is not as the script says.
class ScriptFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::string PictureOfNow(Session& session) {
  try {
    return session.evidence().Save(
        "failure",
        {{"", session.Look(Session::Detail::kWithPixels)->image, {}}}, true);
  } catch (const std::runtime_error&) {
    return "(the screen could not be captured)";
  }
}

// `session` is a reference to the owner, as it may be made inside `step`.
template <typename Step>
auto Guarded(const std::unique_ptr<Session>& session, Caller caller,
             const std::string& what, Step step) {
  const auto failure = [&](const char* actual) {
    return check::Message()
        .Add("Action", what)
        .Add("Actual", actual)
        .Add("picture", PictureOfNow(*session))
        .Finish(Verdict::kFail, *session)
        .message();
  };
  try {
    return step();
  } catch (const ScriptFailure& error) {
    // A wrong password and a backend that is down look the same as a broken
    // form.
    api::ReportAndEndTest(
        caller,
        session->is_signing_in()
            ? fmt::format(
                  "{}could not sign in. Check the account and the backend.\n{}",
                  check::kInconclusive, failure(error.what()))
            : failure(error.what()));
  } catch (const session::AppDied& error) {
    api::ReportAndEndTest(caller, failure(error.what()));
  } catch (const base::Error& error) {
    api::ReportAndEndTest(
        caller, fmt::format("{}{}", check::kInconclusive,
                            session == nullptr ? error.what()
                                               : session->Mask(error.what())));
  }
}

// Waits for exactly one widget. To be acted on, it must also be enabled.
int Find(Session& session, const Selector& selector, bool to_act) {
  std::vector<const ui::Node*> found;
  const auto enabled = [&](const ui::ScreenPtr& screen) {
    return !to_act || Widget(screen, found.front()->index).enabled();
  };
  session.LookUnlessFresh();
  const std::string toast = session.screen()->toast;
  // A connection that was open before the last action is no request of its.
  const std::vector<ui::Action> last = session.Actions(
      session.position() - std::min<size_t>(1, session.position()));
  const int requests =
      last.empty() ? session.screen()->requests : last.back().screen->requests;
  if (session.Await(kWidgetTime, [&](const ui::ScreenPtr& screen) {
        return (found = selector.query().FindAll(*screen)).size() == 1 &&
               enabled(screen);
      }))
    return found.front()->index;

  const ui::Screen& screen = *session.screen();
  if (found.empty() && screen.requests > requests)
    throw base::Error(
        fmt::format("{} has not appeared, and the app is still waiting for its "
                    "backend. Check the backend, and run again.",
                    selector.ToString()));
  if (found.empty())
    throw ScriptFailure(
        "no such widget after 10 s. The screen has " +
        ui::DescribeAlternatives(screen, selector.query()) +
        (toast.empty() ? "" : ". The app said " + base::Quote(toast, 160)));
  if (found.size() == 1)
    throw ScriptFailure(screen.Describe(*found.front()) +
                        " is still disabled after 10 s");
  constexpr size_t kMostListed = 5;
  std::string message = fmt::format(
      "{} widgets match. Narrow it with And, Inside, InRowWith or Nth:",
      found.size());
  for (size_t i = 0; i < std::min(kMostListed, found.size()); ++i)
    message += "\n          " + screen.Describe(*found[i]);
  throw ScriptFailure(message);
}

void ActOn(Session& session, Kind kind, const Selector& selector) {
  const int target = Find(session, selector, true);
  session.Perform({kind, session.screen(), target, ""});
}

void TypeInto(Session& session, const Selector& selector,
              const std::string& text) {
  const int target = Find(session, selector, true);
  const std::optional<std::string> held =
      session.Perform({Kind::kType, session.screen(), target, text});
  if (!held)
    throw ScriptFailure(
        "no text field took the focus when the widget was tapped");
  // A field may format what it is given, as for a phone number.
  if (base::Join(base::Words(*held), "") !=
      base::Join(base::Words(session.Mask(text)), "")) {
    const bool secret = session.Mask(text) != text;
    throw base::Error(fmt::format(
        "The text did not arrive: the field holds {}. Check its length limit "
        "and input type.",
        secret ? "something else than the secret" : base::Quote(*held)));
  }
}

Kind Toward(Direction direction, Kind up) {
  return static_cast<Kind>(static_cast<int>(up) + static_cast<int>(direction));
}

// Pages overlap, so each adds the rows after those that repeat the last page's.
std::vector<Row> CollectRows(Session& session, const ui::Node* chosen) {
  const ui::ScreenPtr start = session.screen();
  const std::vector<oracle::Dum> lists = oracle::FindLists(*start);
  const auto list = std::ranges::find_if(lists, [&](const oracle::Dum& dum) {
    return chosen == nullptr || chosen->Holds(*dum.container);
  });
  if (list == lists.end()) return {};
  const ui::Node* const scroller = list->container->scrollable
                                       ? list->container
                                       : start->ScrollerOf(*list->container);
  std::vector<Row> rows;
  for (const ui::ScreenPtr& page :
       scroller == nullptr ? std::vector{start} : session.Scan({}, scroller)) {
    const std::vector<oracle::Dum> now = oracle::FindLists(*page);
    const auto same =
        std::ranges::find(now, page->CounterpartOf(*start, *list->container),
                          &oracle::Dum::container);
    if (same == now.end()) continue;
    // A row that the edge clips has only some of its texts.
    const auto alike = [](const Row& a, const oracle::ListRow& b) {
      const auto holds = [](const auto& whole, const auto& part) {
        return !part.empty() &&
               std::search(whole.begin(), whole.end(), part.begin(),
                           part.end()) != whole.end();
      };
      return holds(a.texts, b.texts) || holds(b.texts, a.texts);
    };
    auto overlap =
        static_cast<std::ptrdiff_t>(std::min(rows.size(), same->rows.size()));
    while (!std::equal(rows.end() - overlap, rows.end(), same->rows.begin(),
                       alike))
      --overlap;
    if (overlap > 0) rows.pop_back();
    for (auto row =
             same->rows.begin() + std::max(std::ptrdiff_t{0}, overlap - 1);
         row != same->rows.end(); ++row)
      rows.push_back({row->texts});
  }
  return rows;
}

}  // namespace

App::App(const AppOptions& options, std::function<void(App&)> sign_in,
         Caller caller) {
  Guarded(session_, caller, "launch the app", [&] {
    session_ = std::make_unique<Session>(
        device::OpenDevice(api::ResolveTarget(options)), options.extras,
        api::CurrentEvidence());
    session_->Begin([this, sign_in = std::move(sign_in)] {
      if (sign_in) sign_in(*this);
    });
  });
}

App::~App() { session_->End(); }

int WorkerIndex() { return device::LeaseWorkerIndex(); }

void App::Tap(const Selector& widget, Caller caller) {
  Guarded(session_, caller, "tap " + widget.ToString(),
          [&] { ActOn(*session_, Kind::kTap, widget); });
}

void App::LongPress(const Selector& widget, Caller caller) {
  Guarded(session_, caller, "long-press " + widget.ToString(),
          [&] { ActOn(*session_, Kind::kLongPress, widget); });
}

void App::DoubleTap(const Selector& widget, Caller caller) {
  Guarded(session_, caller, "double-tap " + widget.ToString(),
          [&] { ActOn(*session_, Kind::kDoubleTap, widget); });
}

void App::Swipe(const Selector& widget, Direction direction, Caller caller) {
  Guarded(session_, caller, "swipe " + widget.ToString(),
          [&] { ActOn(*session_, Toward(direction, Kind::kSwipeUp), widget); });
}

void App::Type(const Selector& field, std::string_view text, Caller caller) {
  Guarded(session_, caller,
          fmt::format("type {} into {}", base::Quote(text), field.ToString()),
          [&] { TypeInto(*session_, field, std::string(text)); });
}

void App::Type(const Selector& field, const Secret& secret, Caller caller) {
  Guarded(session_, caller, "type a secret into " + field.ToString(), [&] {
    if (base::Trim(secret.Reveal()).empty())
      throw base::Error(
          "The secret is empty. Set the variable that it comes from.");
    session_->AddSecret(secret.Reveal());
    TypeInto(*session_, field, secret.Reveal());
  });
}

void App::PressEnter(Caller caller) {
  Guarded(session_, caller, "press Enter", [&] {
    session_->Perform({Kind::kEnter, session_->screen(), -1, ""});
  });
}

void App::PressMenu(Caller caller) {
  Guarded(session_, caller, "press Menu", [&] {
    session_->Perform({Kind::kMenu, session_->screen(), -1, ""});
  });
}

void App::Back(Caller caller) {
  Guarded(session_, caller, "press Back", [&] {
    session_->Perform({Kind::kBack, session_->screen(), -1, ""});
  });
}

void App::Home(Caller caller) {
  Guarded(session_, caller, "press Home", [&] {
    session_->Perform({Kind::kHome, session_->screen(), -1, ""});
  });
}

void App::Scroll(Direction direction, Caller caller) {
  Guarded(session_, caller, "scroll", [&] {
    const ui::ScreenPtr screen = session_->Look();
    if (screen->MainScroller() == nullptr)
      throw ScriptFailure("nothing on the screen scrolls");
    session_->Perform({Toward(direction, Kind::kScrollUp), screen,
                       screen->MainScroller()->index, ""});
  });
}

void App::ScrollTo(const Selector& widget, Caller caller) {
  Guarded(session_, caller, "scroll to " + widget.ToString(), [&] {
    const auto shows = [&](const ui::ScreenPtr& screen) {
      return !widget.query().FindAll(*screen).empty();
    };
    session_->Look();
    session_->Scan(shows);
    if (!session_->Await(kWidgetTime, shows))
      throw ScriptFailure(
          "no such widget from end to end. The screen has " +
          ui::DescribeAlternatives(*session_->screen(), widget.query()));
  });
}

void App::Resume(Caller caller) {
  Guarded(session_, caller, "return to the app", [&] { session_->Open(); });
}

void App::Relaunch(Caller caller) {
  Guarded(session_, caller, "relaunch the app", [&] { session_->Relaunch(); });
}

void App::OpenLink(std::string_view uri, Caller caller) {
  Guarded(session_, caller, "open " + base::Quote(uri), [&] {
    if (!base::Contains(uri, ":"))
      throw base::Error(fmt::format("{} is not a link. Give its scheme too.",
                                    base::Quote(uri)));
    session_->Open(std::string(uri));
  });
}

void App::PushFile(std::string_view local_path, std::string_view device_path,
                   Caller caller) {
  Guarded(session_, caller, "push a file", [&] {
    session_->PushFile(base::ReadFile(local_path, 256 * base::kMiB),
                       std::string(device_path));
  });
}

Widget App::WaitFor(const Selector& widget, Caller caller) {
  return Guarded(session_, caller, "wait for " + widget.ToString(), [&] {
    const int index = Find(*session_, widget, false);
    return Widget(session_->screen(), index);
  });
}

void App::WaitUntilGone(const Selector& widget, Caller caller) {
  Guarded(session_, caller, "wait until " + widget.ToString() + " is gone",
          [&] {
            session_->Look();
            if (!session_->Await(kWidgetTime, [&](const ui::ScreenPtr& screen) {
                  return widget.query().FindAll(*screen).empty();
                }))
              throw ScriptFailure("it is still there after 10 s");
          });
}

PostureScope App::Hold(const Posture& posture, Caller caller) {
  const ui::WindowMode before = session_->window_mode();
  Guarded(session_, caller, "enter " + posture.name(), [&] {
    const ui::WindowMode mode = before.With(posture.modes().front());
    const device::Reach reach = session_->SetWindowMode(mode);
    if (reach != device::Reach::kReached)
      throw base::Error(Explain(reach, mode) + ". Hold a posture that it has.");
  });
  return PostureScope([this, before, caller] {
    // A destructor must not throw, so the test goes on after this failure.
    try {
      if (std::uncaught_exceptions() == 0) session_->SetWindowMode(before);
    } catch (const session::AppDied& death) {
      api::Report(caller,
                  fmt::format("On leaving the posture, {}", death.what()));
    } catch (const base::Error& error) {
      api::Report(caller,
                  fmt::format("{}{}", check::kInconclusive, error.what()));
    }
  });
}

PostureScope::~PostureScope() { undo_(); }

Screen App::screen(Caller caller) {
  return Guarded(session_, caller, "capture the screen", [&] {
    const ui::ScreenPtr now = session_->Look(Session::Detail::kWithPixels);
    session_->evidence().Save("screen", {{"", now->image, {}}}, false);
    return Screen(now);
  });
}

std::vector<Row> App::rows(Caller caller) {
  screen(caller);
  return Guarded(session_, caller, "read the list",
                 [&] { return CollectRows(*session_, nullptr); });
}

std::vector<Row> App::rows(const Selector& list, Caller caller) {
  WaitFor(list, caller);
  screen(caller);
  return Guarded(session_, caller, "read the list " + list.ToString(), [&] {
    const int index = Find(*session_, list, false);
    const ui::ScreenPtr now = session_->screen();
    return CollectRows(*session_, &(*now)[index]);
  });
}

}  // namespace screenproof
