// The part of Attempt that acts.

#include "check/attempt.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "oracle/list/postcondition.h"
#include "oracle/list/progress.h"
#include "plan/values.h"
#include "ui/compare.h"
#include "ui/name.h"

namespace screenproof::check {

namespace {

using Kind = ui::Step::Kind;
using oracle::Operation;

bool IsAsserted(const Task& task) {
  return task.purpose <= Task::Purpose::kExploring;
}

ui::WarrantPtr WarrantFor(const Task& task, const oracle::Claim& claim) {
  std::vector<std::string> titles = {claim.item};
  if (claim.Is(Operation::kUpdate)) titles.push_back(claim.value);
  if (claim.Is(Operation::kCreate))
    titles.push_back(plan::PrerequisiteFor(task.goal.claim.text()));
  std::vector<ui::Query> given;
  for (const auto& [field, value] : task.goal.fields) given.push_back(field);
  return ui::Issue({.author = ui::Warrant::Author::kOperation,
                    .titles = titles,
                    .deletes = claim.Is(Operation::kDelete),
                    .noun = task.goal.noun,
                    .hint = task.goal.hint,
                    .allowed = given,
                    .avoided = task.avoided});
}

}  // namespace

Attempt::Attempt(AppRun& run, const Task& task)
    : run_(run),
      session_(run.session),
      replayer_(run.replayer),
      task_(task),
      evidence_{
          .claim = task.goal.claim,
          .noun = task.goal.noun,
          .list_is_named = task.goal.list_is_named,
          .noun_is_foreign = !task.goal.must_name_noun &&
                             session_.device().HasWord(
                                 base::Words(task.goal.noun).back()) == false,
          .may_miss_messages = !session_.device().traits().sees_messages,
          .prepares = !IsAsserted(task),
          // An exploration relaunches between operations, as a move.
          .must_persist = !task.lives_in_memory &&
                          task.purpose != Task::Purpose::kExploring,
          .lives_in_memory = task.lives_in_memory,
          .on_results = task.home.has_value(),
          .split =
              session_.window_mode().split ? session_.window_mode().name() : "",
          .earlier = task.earlier,
          .made = task.made,
          .judges_values = task.purpose == Task::Purpose::kAsserting},
      warrant_(WarrantFor(task, evidence_.claim)),
      reader_(session_, evidence_.claim, task.goal.noun,
              {.reads_all = IsAsserted(task),
               .takes_pictures = task.purpose == Task::Purpose::kAsserting ||
                                 task.purpose == Task::Purpose::kPreparing}) {}

plan::Goal Attempt::goal() const {
  plan::Goal goal = task_.goal;
  goal.claim = evidence_.claim;
  goal.title = task_.goal.claim.text();
  return goal;
}

void Attempt::Begin() {
  const oracle::Claim& claim = evidence_.claim;
  session_.Look();
  session_.AwaitLoaded();
  if (claim.kind().changes && task_.purpose != Task::Purpose::kTidying)
    evidence_.stored_before = session_.device().ReadStorage();
  if (claim.Is(Operation::kCreate) && IsAsserted(task_)) {
    reader_.OpenDrawer();
    if (reader_.has_opened_drawer()) drawer_ = reader_.ReadBefore();
    reader_.CloseDrawer();
  }
  passed_ = {reader_.ReadBefore()};
  if (!claim.Is(Operation::kCreate) && !claim.Is(Operation::kSearch) &&
      !passed_.front().PageShowing(claim.item)) {
    reader_.OpenDrawer();
    if (reader_.has_opened_drawer()) passed_ = {reader_.ReadBefore()};
  }
  evidence_.page = start_ = session_.screen();
  evidence_.before = task_.home.value_or(passed_.front());
}

// Any page on the way to a form may turn out to be the list.
void Attempt::ReadListOnTheWay() {
  const ui::ScreenPtr screen = session_.screen();
  const auto is_read = [&](const ui::Survey& survey) {
    return ui::Same(*survey.pages.front(), *screen, ui::Level::kList);
  };
  if (!evidence_.claim.Is(Operation::kCreate)) {
    // Another page lists the item too, and the operation is done there.
    if (!evidence_.claim.Is(Operation::kSearch) && !task_.home &&
        !screen->IsPopup() &&
        !oracle::ItemIsChosen(evidence_.claim, evidence_.steps) &&
        !ui::Same(*start_, *screen, ui::Level::kPage) &&
        !ui::FindRows(*screen, evidence_.claim.item).empty()) {
      reader_.ForgetDrawer();
      evidence_.before = reader_.ReadBefore();
      evidence_.page = start_ = session_.screen();
    }
    return;
  }
  const bool is_form = ui::FindDataLists(*screen).empty() &&
                       std::ranges::any_of(screen->nodes, &ui::Node::editable);
  if (!screen->IsPopup() && !is_form &&
      !oracle::WasAskedFor(evidence_.claim, evidence_.steps) &&
      std::ranges::none_of(passed_, is_read))
    passed_.push_back(reader_.ReadBefore());
}

oracle::Ruling Attempt::Run(plan::Planner& planner, base::Deadline deadline) {
  // No route in the benchmarks takes half as many outside its forms, and a flow
  // holds 100.
  constexpr int kMostTurns = 28;
  constexpr size_t kMostSteps = 96;
  constexpr size_t kMostStepsToList = 8;
  constexpr base::Millis kWidgetPatience(3000);
  // A model's last answer may come a little late.
  constexpr base::Millis kGrace(5000);
  Begin();
  const ui::Trace& steps = evidence_.steps;
  // A title that leads to another site is not tapped.
  if (evidence_.claim.Is(Operation::kRead) &&
      oracle::RowIsWholeItem(*start_, evidence_.claim.item) &&
      std::ranges::any_of(start_->nodes, [&](const ui::Node& node) {
        return ui::TextShows(node.text, evidence_.claim.item) &&
               ui::LeadsOutward(*start_, node);
      }))
    return Observe();
  std::string seen;
  // What the page that came after the form has shown, if that was not the item.
  std::optional<oracle::Ruling> not_here;
  for (int turns = 0;
       turns < kMostTurns &&
       steps.size() <
           std::min(kMostSteps, evidence_.sought_from.value_or(kMostSteps) +
                                    kMostStepsToList) &&
       !deadline.passed();
       turns +=
       steps.back().form != nullptr && steps.back().form->is_open() ? 0 : 1) {
    if (FillGivenField()) continue;
    ReadListOnTheWay();
    const auto ask = [&](auto question) {
      const ui::ScreenPtr screen = session_.screen();
      return (planner.*question)(
          plan::Situation{goal(), screen, steps, session_.GuardFor(warrant_),
                          run_.memory, base::Deadline(deadline.left() + kGrace),
                          !session_.device().MayReachNetwork(),
                          evidence_.sought_from.has_value()});
    };
    session_.Await(kWidgetPatience, [&](const ui::ScreenPtr& /*screen*/) {
      return ask(&plan::Planner::IsReady);
    });
    if (planner.needs_pixels())
      session_.Look(session::Session::Detail::kWithPixels);
    const std::optional<ui::Step> step = ask(&plan::Planner::Next);
    if (!step || !Take(*step, warrant_)) break;
    if (!session_.IsInApp()) return not_here.value_or(oracle::Ruling());
    // A route that has passed before knows where the list is.
    if (!evidence_.sought_from && evidence_.claim.Is(Operation::kCreate) &&
        oracle::WasSent(evidence_.claim, steps, *start_) &&
        !session_.screen()->IsPopup() &&
        ui::FindRows(*session_.screen(), evidence_.claim.item).empty() &&
        ask(&plan::Planner::GoesOn) &&
        oracle::EarlierListPage(evidence_.claim, steps, {}) != nullptr)
      evidence_.sought_from = steps.size();
    std::optional<oracle::Ruling> ruling =
        evidence_.sought_from ? ObserveIfFound() : ObserveIfDue();
    if (!ruling) continue;
    if (!evidence_.sought_from && MayBeElsewhere(*ruling)) {
      evidence_.sought_from = steps.size();
      not_here = std::move(ruling);
    } else if (ruling->need != oracle::Ruling::Need::kMoreSteps) {
      return *ruling;
    } else {
      seen = ruling->judgement.summary();
    }
  }
  if (not_here) {
    evidence_.steps.resize(*evidence_.sought_from);
    return *not_here;
  }
  evidence_.is_last_chance = true;
  std::optional<oracle::Ruling> ruling =
      steps.empty() ? std::nullopt : ObserveIfDue();
  if (ruling) return *ruling;
  return seen.empty() ? oracle::Ruling()
                      : oracle::Ruling{ui::Judgement::CouldNotTell(seen)};
}

oracle::Ruling Attempt::RunOwn(const std::function<void()>& steps) {
  Begin();
  const size_t start = session_.position();
  steps();
  session_.Look();
  AwaitBackend();
  evidence_.steps = session_.TraceSince(start);
  evidence_.steps_are_tests = evidence_.is_last_chance = true;
  Listen();
  if (!evidence_.steps.empty() && evidence_.claim.kind().changes)
    ChoosePage(oracle::EarlierListPage(
        evidence_.claim, evidence_.steps,
        {start_, task_.home ? task_.home->pages.front() : nullptr}));
  return Observe();
}

bool Attempt::Take(const ui::Step& step, const ui::WarrantPtr& warrant) {
  const size_t position = session_.position();
  try {
    if (!session_.Do(step, warrant)) return false;
    AwaitBackend();
  } catch (const std::runtime_error&) {
    // The step is listed even if the app dies of it.
    if (session_.position() > position)
      evidence_.steps.push_back(session_.trace()[position]);
    throw;
  }
  FollowTitle(evidence_.steps.emplace_back(session_.trace()[position]));
  Listen();
  return true;
}

// A field may keep less than it is given, or take only a number.
void Attempt::FollowTitle(const ui::Moment& moment) {
  // A field that keeps less has kept nothing that could be known again.
  constexpr size_t kShortestTitle = 4;
  const std::string& title = task_.goal.claim.text();
  const std::string& typed = moment.step.text;
  const std::optional<plan::Shape> shape = plan::ShapeOfTitle(typed);
  if (!moment.held || !evidence_.claim.kind().changes ||
      (typed != title && (!shape || typed != plan::TitleAs(*shape, title))))
    return;
  std::string& text = evidence_.claim.text();
  if (ui::TextShows(*moment.held, typed)) {
    text = typed;
  } else if (const std::vector<base::Number> numbers =
                 base::NumbersIn(*moment.held);
             base::ParseNumber(typed) && numbers.size() == 1 &&
             !numbers.front().Is(0)) {
    text = fmt::format("{}", numbers.front().readings.back());
  } else if (moment.held->size() >= kShortestTitle &&
             ui::TextShows(typed, *moment.held)) {
    text = *moment.held;
  }
  if (std::ranges::count(warrant_->titles, text) == 0)
    warrant_ = WarrantFor(task_, evidence_.claim);
}

// The app may list its items in another tab than the one that makes them.
bool Attempt::MayBeElsewhere(const oracle::Ruling& ruling) const {
  const oracle::Claim& claim = evidence_.claim;
  if (!claim.Is(Operation::kCreate) ||
      ruling.need != oracle::Ruling::Need::kNothing || ruling.is_final ||
      ruling.other_kind ||
      ui::VerdictOf(ruling.judgement) != Verdict::kInconclusive ||
      !evidence_.obstacle.empty() || evidence_.after.PageShowing(claim.item) ||
      !session_.IsInApp())
    return false;
  const std::optional<ui::Stored> stored =
      evidence_.data_may_have_left ? std::nullopt
                                   : session_.device().ReadStorage();
  return stored ? stored->Holds(claim.item) ||
                      (base::ParseNumber(claim.item) &&
                       stored->records != evidence_.stored_before->records)
                : oracle::SendingStep(claim, evidence_.steps) > 0;
}

// The test's own values are typed wherever their fields show, whoever plans.
bool Attempt::FillGivenField() {
  const oracle::Claim& claim = evidence_.claim;
  const ui::ScreenPtr screen = session_.screen();
  const bool has_title = oracle::WasAskedFor(claim, evidence_.steps);
  if (!claim.Is(Operation::kCreate) &&
      (!claim.Is(Operation::kUpdate) || !has_title))
    return false;
  // A form that has been sent and has stayed is empty again.
  if (has_title && ui::FieldHolding(*screen, claim.text()) == nullptr &&
      ui::Same(*screen, *start_, ui::Level::kPage))
    return false;
  for (const auto& [query, value] : task_.goal.fields) {
    for (const ui::Node* const field : query.FindAll(*screen)) {
      const bool is_title =
          has_title ? ui::TextShows(field->Value(), claim.text())
                    : ui::Name(*screen, *field).Means(words::Meaning::kTitle);
      if (field->editable && !is_title &&
          !plan::WasTypedInto(*screen, *field, evidence_.steps) &&
          field->Value() != value &&
          Take({Kind::kType, ui::TargetFor(*screen, *field), value}, warrant_))
        return true;
    }
  }
  return false;
}

// An indicator that never goes is waited for once.
void Attempt::AwaitBackend() {
  if (has_stalled_ || session_.AwaitBackend(*start_)) return;
  has_stalled_ = true;
  if (evidence_.obstacle.empty())
    evidence_.obstacle =
        "the app was still waiting or showing progress after half a minute";
}

void Attempt::Listen() {
  constexpr size_t kLongestQuoted = 160;
  const auto note = [&](const std::string& text, bool is_message) {
    const bool is_trouble = words::Says(text, words::Meaning::kNetworkTrouble);
    if (is_trouble)
      evidence_.obstacle = "the app said " + base::Quote(text, kLongestQuoted);
    if ((is_trouble || is_message) && std::ranges::count(messages_, text) == 0)
      messages_.push_back(text);
  };
  for (const ui::Moment& moment : evidence_.steps) {
    for (const std::string& message : moment.messages) note(message, true);
  }
  if (!session_.trace().empty() && !evidence_.steps.empty()) {
    for (const std::string& message : session_.trace().back().messages)
      note(message, true);
  }
  for (const ui::Node& node : session_.screen()->nodes) {
    if (!node.text.empty() && !node.editable &&
        std::ranges::count(start_->nodes, node.text, &ui::Node::text) == 0)
      note(node.text, false);
  }
}

}  // namespace screenproof::check
