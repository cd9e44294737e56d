#include "api/script.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/secrets.h"
#include "base/text.h"
#include "session/scrolling.h"
#include "ui/name.h"
#include "ui/survey.h"

namespace screenproof::api {

namespace {

// For as long as the app shows progress.
constexpr base::Millis kProgressTime(60'000);

// Waits longer while the app is busy with the last step. Running out of that
// time, or looking where the device cannot, says nothing about the app.
bool AwaitWidget(session::Session& session, const Selector& selector,
                 const session::Session::Condition& condition) {
  if (session.Await(kWidgetTime, condition)) return true;
  // What was busy before the last step is no work of that step's.
  ui::Screen at_launch;
  at_launch.requests = session.screen()->requests;
  const ui::ScreenPtr earlier =
      session.trace().empty() ? std::make_shared<const ui::Screen>(at_launch)
                              : session.trace().back().before;
  if (session.IsBusierThan(*earlier)) {
    const auto is_over = [&](const ui::ScreenPtr& screen) {
      return condition(screen) || !session.IsBusierThan(*earlier);
    };
    if (!session.Await(kProgressTime, is_over))
      throw base::Error(
          fmt::format("The wait for {} has run out, and the app is still "
                      "showing progress or waiting for its "
                      "backend. Check the backend, and run again.",
                      selector.ToString()));
    if (session.Await(kWidgetTime, condition)) return true;
  }
  const ui::Node* const undrawn = session.screen()->Undrawn();
  if (undrawn != nullptr && selector.query().FindAll(*session.screen()).empty())
    throw base::Error(fmt::format("{} was not found, but {}",
                                  selector.ToString(),
                                  DescribeBlindSpot(*undrawn)));
  return false;
}

// A field may format what it is given, as for a phone number. A number's sign
// and its decimal separator are no formatting.
std::string Essence(const std::string& text) {
  const std::string_view trimmed = base::Trim(text);
  const size_t first = trimmed.find_first_of("0123456789");
  const bool is_number = first != std::string_view::npos &&
                         base::Words(trimmed.substr(0, first)).empty() &&
                         std::ranges::count(trimmed, '-') <= 1;
  std::string essence = base::Join(base::Words(text), "");
  if (!is_number) return essence;
  if (base::Contains(trimmed.substr(0, first), "-") ||
      base::Contains(trimmed.substr(0, first), "\u2212"))
    essence.insert(0, "-");
  // Three digits after a separator may be thousands, and more are a phone
  // number.
  const size_t separator = trimmed.find_last_of(".,");
  const size_t last = trimmed.find_last_of("0123456789");
  constexpr size_t kMostDecimals = 2;
  if (separator < last && last - separator <= kMostDecimals)
    essence += fmt::format("e-{}", last - separator);
  return essence;
}

// Null if the screen has none. A list widget counts also while it is empty.
const ui::Node* ContainerFor(const ui::Screen& screen, const ui::Node* chosen) {
  const auto is_meant = [&](const ui::Node& node) {
    return chosen == nullptr || chosen->Holds(node);
  };
  for (const std::vector<ui::List>& lists :
       {ui::FindDataLists(screen), ui::FindLists(screen)}) {
    const auto list = std::ranges::find_if(
        lists, [&](const ui::List& one) { return is_meant(*one.container); });
    if (list != lists.end()) return list->container;
  }
  return nullptr;
}

}  // namespace

std::shared_ptr<const std::string> ReadForDevice(std::string_view local_path) {
  constexpr size_t kLargestFile = 256 * base::kMiB;
  return std::make_shared<const std::string>(
      base::ReadFile(local_path, kLargestFile));
}

session::Taken Take(check::AppRun& run, const ui::Step& step) {
  return run.session.Do(step, session::ByTest());
}

int Find(session::Session& session, const Selector& selector, bool to_act) {
  constexpr size_t kMostListed = 5;
  std::vector<const ui::Node*> found;
  session.LookUnlessFresh();
  if (AwaitWidget(session, selector, [&](const ui::ScreenPtr& screen) {
        return (found = selector.query().FindAll(*screen)).size() == 1 &&
               (!to_act || Widget(screen, found.front()->index).enabled());
      }))
    return found.front()->index;
  const ui::Screen& screen = *session.screen();
  if (found.empty()) {
    const std::vector<std::string> said = session.trace().empty()
                                              ? std::vector<std::string>()
                                              : session.trace().back().messages;
    throw ScriptFailure(
        "no such widget after 10 s. The screen has " +
        ui::DescribeAlternatives(screen, selector.query()) +
        (said.empty() ? ""
                      : ". The app said " + base::Quote(said.front(), 160) +
                            (session.toasts().empty()
                                 ? ""
                                 : " in a toast, which WaitForToast finds")) +
        (screen.ScrollsVertically()
             ? ". It scrolls, and ScrollTo finds a widget that is out of sight"
             : ""));
  }
  if (found.size() == 1)
    throw ScriptFailure(screen.Describe(*found.front()) +
                        " is still disabled after 10 s");
  std::string message = fmt::format(
      "{} widgets match. Narrow it with And, Inside, InRowWith or Nth:",
      found.size());
  for (size_t i = 0; i < std::min(kMostListed, found.size()); ++i)
    message += "\n          " + screen.Describe(*found[i]);
  throw ScriptFailure(message);
}

void AwaitGone(session::Session& session, const Selector& selector) {
  session.Look();
  if (!AwaitWidget(session, selector, [&](const ui::ScreenPtr& screen) {
        return selector.query().FindAll(*screen).empty();
      }))
    throw ScriptFailure("it is still there after 10 s");
}

void ScrollTo(session::Session& session, const Selector& selector) {
  const auto shows = [&](const ui::ScreenPtr& screen) {
    return !selector.query().FindAll(*screen).empty();
  };
  session.Look();
  if (!session::ScrollUntil(session, shows) &&
      !AwaitWidget(session, selector, shows))
    throw ScriptFailure(
        "no such widget from end to end. The screen has " +
        ui::DescribeAlternatives(*session.screen(), selector.query()));
}

void ActOn(check::AppRun& run, ui::Step::Kind kind, const Selector& selector) {
  Find(run.session, selector, true);
  Take(run, {kind, ui::Target{selector.query()}});
}

void TypeInto(check::AppRun& run, const Selector& selector,
              const std::string& text) {
  Find(run.session, selector, true);
  Take(run, {ui::Step::Kind::kType, ui::Target{selector.query()}, text});
  const std::optional<std::string> held = run.session.trace().back().held;
  if (!held)
    throw ScriptFailure(
        "no text field took the focus when the widget was tapped");
  // A field for money may add the decimals that were left out.
  const auto with_cents = [](const std::string& number) {
    return Essence(number + ".00");
  };
  if (Essence(*held) != Essence(text) && Essence(*held) != with_cents(text))
    throw base::Error(
        fmt::format("The text did not arrive: the field holds {}. Check its "
                    "length limit and input type.",
                    base::HoldsSecret(text) ? "something else than the secret"
                                            : base::Quote(*held)));
}

std::vector<Row> ReadRows(session::Session& session, const ui::Node* chosen) {
  const ui::ScreenPtr start = session.screen();
  const ui::Node* const container = ContainerFor(*start, chosen);
  if (container == nullptr) {
    if (const ui::Node* const undrawn = start->Undrawn())
      throw base::Error("No list was found, but " +
                        DescribeBlindSpot(*undrawn));
    throw base::Error(fmt::format(
        "{} has no list, so its rows are unknown. Where the app hides a list "
        "that is empty or has one "
        "row, assert on app().screen().",
        chosen == nullptr ? "The screen" : start->Describe(*chosen)));
  }
  // Every row is wanted, and not only as many as a check compares.
  ui::Survey survey = session::SurveyList(
      session,
      {.list = ui::TargetFor(*start, *container), .least_pages = SIZE_MAX});
  if (!survey.is_whole)
    throw base::Error(session::DescribeEndlessList(session.traits()));
  survey.compared_pages = SIZE_MAX;
  std::vector<Row> rows;
  for (const ui::SurveyedRow& surveyed : ui::RowsOf(survey, *start, *container))
    rows.push_back({surveyed.row.texts});
  return rows;
}

std::string DescribeBlindSpot(const ui::Node& undrawn) {
  return fmt::format(
      "a part of the screen is a {}, which this device cannot read. Run this "
      "test on an emulator or a phone.",
      undrawn.not_drawn);
}

}  // namespace screenproof::api
