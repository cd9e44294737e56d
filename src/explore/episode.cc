#include "explore/episode.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/text.h"
#include "check/behavior_check.h"
#include "check/list_pictures.h"
#include "check/search.h"
#include "explore/script.h"
#include "oracle/behavior/behavior_oracle.h"
#include "oracle/list/progress.h"
#include "plan/flow_planner.h"
#include "plan/values.h"
#include "session/scrolling.h"
#include "ui/name.h"

namespace screenproof::explore {
namespace {

using oracle::Operation;
using Kind = ui::Step::Kind;

// Follows a route, and lets something happen once the text is typed.
class Interrupted : public plan::FlowPlanner {
 public:
  Interrupted(const plan::Route& route,
              std::function<ui::ScreenPtr()> interrupt)
      : FlowPlanner(route, nullptr), interrupt_(std::move(interrupt)) {}

  std::optional<ui::Step> Next(const plan::Situation& now) override {
    if (!interrupt_ || !oracle::WasAskedFor(now.goal.claim, now.steps))
      return FlowPlanner::Next(now);
    const ui::ScreenPtr after = std::exchange(interrupt_, nullptr)();
    if (ui::FieldHolding(*after, now.goal.claim.text()) == nullptr)
      throw Lost();
    return FlowPlanner::Next({now.goal, after, now.steps, now.guard.On(after),
                              now.memory, now.deadline});
  }

  // The draft is not to be seen, and the trace tells whether that is a bug.
  struct Lost : std::exception {};

 private:
  std::function<ui::ScreenPtr()> interrupt_;
};

std::string Assertion(const std::string& title, bool shown) {
  const std::string shows =
      fmt::format("Shows(TextContaining({}))", Literal(title));
  return fmt::format("EXPECT_THAT(app().screen(), {});",
                     shown ? shows : "testing::Not(" + shows + ")");
}

std::vector<std::string> AssertionsFor(const oracle::Claim& claim,
                                       const oracle::Ruling& ruling) {
  if (!ruling.damage.empty())
    return {fmt::format("EXPECT_THAT(app().rows(), HasRow({}));",
                        Literal(ruling.damage.front().is_gone()
                                    ? ruling.damage.front().texts.front()
                                    : ruling.damage.front().from))};
  const Operation operation = claim.operation;
  std::vector<std::string> lines = {Assertion(
      claim.item,
      operation != Operation::kDelete && operation != Operation::kUpdate)};
  if (operation == Operation::kUpdate)
    lines.push_back(Assertion(claim.value, true));
  if (!claim.bystander.empty() && operation != Operation::kRead)
    lines.push_back(
        Assertion(claim.bystander, operation != Operation::kSearch));
  return lines;
}

}  // namespace

Episode::Episode(check::AppRun& run, size_t start,
                 std::vector<KnownList>& lists, std::vector<std::string> titles,
                 ui::Warrant walking)
    : run_(run),
      session_(run.session),
      start_(start),
      lists_(lists),
      titles_(std::move(titles)) {
  if (walking.author != ui::Warrant::Author::kOfflineWalk)
    walking.titles.insert(walking.titles.end(), titles_.begin(), titles_.end());
  warrant_ = ui::Issue(std::move(walking));
  Follow();
}

void Episode::Follow() {
  judged_ = std::min(
      judged_, story_.Follow({session_.TraceSince(start_), session_.screen()}));
}

bool Episode::has_changed() const {
  for (size_t step = last_step_; step + 1 < story_.size(); ++step) {
    if (story_.Changes(step)) return true;
  }
  return false;
}

Bug Episode::BugFor(const ui::Finding& finding, Bug::Kind kind) const {
  const ui::Finding::Compared compared =
      finding.compared.value_or(ui::Finding::Compared());
  // What is lost on one page has one cause, whichever interruption shows it.
  const std::string type =
      finding.type == "data_loss" ? "state_loss" : finding.type;
  const std::string page = session_.screen()->ShortActivity();
  return BugWith(
      {.kind = kind,
       .signature = type + finding.widget,
       .name = NameFrom(fmt::format(
           "{} in {} {}", finding.type, page,
           compared.when.substr(0, compared.when.find_first_of("\",")))),
       .seen = finding.type + ": " + finding.evidence,
       .panels = kind == Bug::Kind::kTwin
                     ? std::vector<ui::Panel>()
                     : check::PanelsFor(story_.trace(), finding),
       .expected = oracle::ExpectationOf(finding.type),
       .fact = compared.fact},
      {kind == Bug::Kind::kTwin ? "EXPECT_STATE_KEPT(app());"
                                : "EXPECT_NO_FUNCTIONAL_BUG(app());"});
}

std::vector<size_t> Episode::ItemsOf(size_t list) const {
  std::vector<size_t> found;
  for (const auto& [number, item] : items_) {
    if (item.list == list && !item.deleted) found.push_back(number);
  }
  return found;
}

Bug Episode::BugWith(Bug bug, const std::vector<std::string>& assertions,
                     const ui::Moment* last) const {
  ui::Trace steps = session_.TraceSince(start_);
  // What a check did to find its witness is no part of the bug.
  const auto end = std::ranges::find_if(steps, [&](const ui::Moment& moment) {
    return last != nullptr && moment.before == last->before;
  });
  if (end != steps.end()) steps.erase(end + 1, steps.end());
  std::erase_if(steps, [](const ui::Moment& moment) {
    return moment.Is(Kind::kUnknown);
  });
  bug.way = steps.empty() ? "launch the app" : ui::DescribeSteps(steps);
  bug.script = ScriptFor(steps);
  bug.steps = bug.script.size();
  bug.trace = std::move(steps);
  bug.script.insert(bug.script.end(), assertions.begin(), assertions.end());
  return bug;
}

std::optional<Bug> Episode::Apply(const Move& move, bool learns) {
  checked_ = has_left_app_ = false;
  last_step_ = session_.position() - start_;
  try {
    std::optional<Bug> bug = Make(move, learns);
    Follow();
    if (bug && bug->expected.empty())
      bug->expected = "the list follows each operation, and keeps its items";
    return bug ? bug : JudgeTrace();
  } catch (const session::AppDied& death) {
    const std::string cause = death.incident().Cause();
    const ui::ScreenPtr before = session_.trace().empty()
                                     ? session_.screen()
                                     : session_.trace().back().before;
    return BugWith(
        {.kind = Bug::Kind::kCrash,
         .signature = death.incident().Signature(),
         .name =
             NameFrom(death.incident().kind == ui::Incident::Kind::kCrash
                          ? "crashes with " + cause.substr(cause.rfind('.') + 1)
                          : "hangs"),
         .seen = death.what(),
         .panels = {{"before the crash", before->image, {}}},
         .incident = death.incident(),
         .expected = "the app keeps running"},
        {});
  }
}

std::optional<Bug> Episode::Make(const Move& move, bool learns) {
  if (move.kind == Move::Kind::kOperation) return Operate(move, learns);
  if (move.kind == Move::Kind::kRelaunch) return RelaunchAndCompare();
  if (move.kind == Move::Kind::kRevisit) {
    Revisit();
  } else if (move.kind == Move::Kind::kRotate) {
    ui::WindowMode turned = session_.window_mode();
    turned.configuration.landscape = turned.configuration.landscape == true
                                         ? std::nullopt
                                         : std::optional(true);
    session_.Do({.kind = Kind::kPosture, .mode = turned}, warrant_);
  } else if (move.kind == Move::Kind::kInterruption) {
    const auto detail = move.with_pixels ? session::Session::Detail::kWithPixels
                                         : session::Session::Detail::kHierarchy;
    if (move.with_pixels) session_.Look(detail);
    replay::Interrupt(
        session_, move.interruption.value_or(replay::Interruption::kRotation),
        warrant_, detail);
  } else if (session_.Do(move.step, warrant_)) {
    in_step_ = false;
    // A picker gets a file, where what the app then does with it can harm
    // nobody.
    if (!session_.IsInApp() && move.step.kind != Kind::kBack &&
        session_.traits().has_virtual_time &&
        warrant_->author == ui::Warrant::Author::kOfflineWalk)
      session_.Do({Kind::kAnswer}, warrant_);
    has_left_app_ = !session_.IsInApp();
    if (has_left_app_ && move.step.kind != Kind::kBack)
      session_.Do({Kind::kBack}, warrant_);
  }
  if (!session_.IsInApp()) session_.Do({Kind::kResume}, warrant_);
  return std::nullopt;
}

void Episode::Revisit() {
  Follow();
  const int scrolls = story_[story_.size() - 1].scrolls;
  // A backend may be slow, and an Undo still open. On a phone, only a check of
  // a list pays for that wait.
  if (!session_.traits().has_virtual_time) return;
  session_.Do({.kind = Kind::kWait,
               .time = std::chrono::duration_cast<std::chrono::seconds>(
                   session::kBackendTime)},
              warrant_);
  const ui::ScreenPtr page = session_.screen();
  if (!run_.replayer.RelaunchInto(*page)) return;
  for (int i = 0; i < scrolls; ++i) session_.Do({Kind::kScrollDown}, warrant_);
}

ui::Survey Episode::ReadList() { return session::SurveyList(session_, {}); }

bool Episode::GoTo(const KnownList& list) {
  if (!run_.replayer.GoBackTo(*list.page)) return false;
  // A random step may rightly have deleted, renamed or hidden an item.
  if (!std::exchange(in_step_, true)) {
    const ui::Survey survey = ReadList();
    std::erase_if(items_, [&](const auto& entry) {
      return entry.second.deleted || !survey.PageShowing(entry.second.title);
    });
  }
  return true;
}

std::optional<Bug> Episode::Operate(const Move& move, bool learns) {
  KnownList& list = lists_[move.list];
  const bool creates = move.operation == Operation::kCreate;
  const bool is_fresh = session_.position() == start_;
  if (creates == items_.contains(move.item) ||
      (!is_fresh && list.page != nullptr && !GoTo(list)) ||
      titles_used_ == titles_.size())
    return std::nullopt;
  const std::vector<size_t> alive = ItemsOf(move.list);
  if (!creates && std::ranges::count(alive, move.item) == 0)
    return std::nullopt;

  check::Task task{.goal = {.claim = {move.operation,
                                      creates ? titles_[titles_used_++]
                                              : items_[move.item].title,
                                      "", ""},
                            .noun = list.noun,
                            .must_name_noun = list.must_name_noun},
                   .purpose = check::Task::Purpose::kExploring,
                   .avoided = warrant_->avoided};
  oracle::Claim& claim = task.goal.claim;
  const auto other = std::ranges::find_if(
      alive, [&](size_t number) { return number != move.item; });
  if (!creates && other != alive.end()) claim.bystander = items_[*other].title;
  if (move.operation == Operation::kUpdate)
    claim.value = titles_[titles_used_++];
  if (move.operation == Operation::kSearch)
    claim.value = oracle::QueryFor(claim.item);
  if (move.operation == Operation::kSearch && claim.bystander.empty())
    return std::nullopt;
  if (move.in_results) {
    task.home = ReadList();
    // A search that is itself under test ends on another query.
    check::Task search{.goal = {{Operation::kSearch, claim.item,
                                 oracle::QueryFor(claim.item), claim.bystander},
                                list.noun},
                       .purpose = check::Task::Purpose::kPreparing,
                       .avoided = warrant_->avoided};
    if (std::optional<Bug> bug = Run({.list = move.list}, search, false);
        bug || !checked_)
      return bug;
    // The new title still matches, so that it must show in the results.
    if (!claim.value.empty())
      claim.value = oracle::QueryFor(claim.item) +
                    claim.value.substr(claim.value.find(' '));
    claim.bystander = "";
  }
  std::optional<Bug> bug = Run(move, task, learns);
  if (bug || !checked_) {
    in_step_ = false;
  } else if (move.operation == Operation::kDelete) {
    items_[move.item].deleted = true;
    // A row that is only marked as deleted may stay.
    if (move.in_results ||
        !ui::FindRows(*session_.screen(), claim.item).empty())
      items_.erase(move.item);
  } else if (creates || move.operation == Operation::kUpdate) {
    items_[move.item] = {move.list, claim.text()};
    if (list.page == nullptr) list.page = session_.screen();
  }
  return bug;
}

std::optional<Bug> Episode::Run(const Move& move, check::Task& task,
                                bool learns) {
  KnownList& list = lists_[move.list];
  oracle::Claim& claim = task.goal.claim;
  const Operation operation = claim.operation;
  if (list.left == nullptr) {
    list.left = run_.NewLeftovers(task.goal);
    list.left->avoided = task.avoided;
  }
  const size_t start = session_.position();
  const bool is_first = operation == Operation::kCreate && start == start_;
  const base::Millis time = std::min<base::Millis>(
      learns ? learning_time_ : base::Millis::max(),
      std::chrono::seconds(
          session_.traits().has_virtual_time ? (is_first ? 30 : 10) : 120));
  check::Trial trial;
  checked_ = false;
  if (learns) {
    check::Planners planners(false, time);
    trial = check::Search(run_, planners, task, *list.left)
                .Run(operation == Operation::kCreate && !is_first
                         ? &list.first_create
                         : nullptr)
                .value_or(check::Trial());
    if (trial.crash) throw session::AppDied(*trial.crash);
    // A way that shows a bug is a way too.
    if (trial.verdict() != Verdict::kInconclusive)
      (is_first ? list.first_create : list.routes[operation]) = trial.route;
  } else if (is_first || list.routes.contains(operation)) {
    std::function<ui::ScreenPtr()> interrupt;
    if (const std::optional<replay::Interruption> kind = move.interruption)
      interrupt = [this, kind] {
        replay::Interrupt(session_, *kind, warrant_);
        return session_.screen();
      };
    plan::Route route = is_first ? list.first_create : list.routes[operation];
    std::erase_if(route, [&](const ui::Step& step) {
      return move.lean && step.kind == Kind::kType && step.text != "${item}" &&
             step.text != "${value}";
    });
    Interrupted planner(route, interrupt);
    if (operation == Operation::kCreate || operation == Operation::kUpdate)
      list.left->titles.push_back(claim.text());
    check::Attempt attempt(run_, task);
    try {
      trial.ruling = attempt.Run(planner, base::Deadline(time));
      trial.evidence = attempt.evidence();
    } catch (const Interrupted::Lost&) {
      return std::nullopt;
    }
  }
  if (trial.verdict() == Verdict::kInconclusive) return std::nullopt;
  checked_ = true;
  claim = trial.evidence.claim;
  steps_ = trial.evidence.steps;
  if (trial.verdict() == Verdict::kPass) {
    if (claim.kind().changes)
      session_.NoteEffect(
          start, {claim.title_after(), operation != Operation::kDelete});
    return std::nullopt;
  }
  const std::string signature =
      fmt::format("{} {}", claim.kind().name, list.noun);
  const std::string name = NameFrom("fails to " + signature);
  return BugWith({Bug::Kind::kList,
                  signature,
                  name,
                  fmt::format("expected that {}, but {}", claim.Expectation(),
                              trial.ruling.judgement.summary()),
                  {},
                  0,
                  check::PanelsOf(trial)},
                 AssertionsFor(claim, trial.ruling),
                 steps_.empty() ? nullptr : &steps_.back());
}

std::optional<Bug> Episode::RelaunchAndCompare() {
  const ui::ScreenPtr page =
      items_.empty() ? nullptr : lists_[items_.begin()->second.list].page;
  // After a random action, the model may lag behind the list for good reasons.
  if (page == nullptr || !in_step_) {
    session_.Do({Kind::kRelaunch}, warrant_);
    return std::nullopt;
  }
  check::AwaitCommit(session_);
  if (session_.traits().has_virtual_time) session_.Pause(session::kBackendTime);
  const ui::ScreenPtr before = session_.screen();
  if (!run_.replayer.RelaunchInto(*page)) {
    in_step_ = false;
    return std::nullopt;
  }
  std::vector<ui::Effect> effects;
  for (const auto& [number, item] : items_) {
    if (item.list == items_.begin()->second.list)
      effects.push_back({item.title, !item.deleted});
  }
  std::optional<ui::Effect> undone = oracle::FindUndone(effects, ReadList());
  if (undone) {
    session_.Pause(session::kBackendTime);
    undone = oracle::FindUndone(effects, ReadList());
  }
  if (!undone) return std::nullopt;
  return BugWith(
      {.kind = Bug::Kind::kList,
       .signature = undone->is_listed ? "vanishes" : "returns",
       .name = undone->is_listed ? "LosesItemAtRelaunch" : "DeletedItemReturns",
       .seen = fmt::format(
           "after a relaunch, {} {}", base::Quote(undone->title),
           undone->is_listed ? "is gone" : "is back, though it was deleted"),
       .panels = {{"before", before->image, {}},
                  {"after a relaunch", session_.screen()->image, {}}}},
      {Assertion(undone->title, undone->is_listed)});
}

std::optional<Bug> Episode::JudgeTrace() {
  warnings_.clear();
  story_.findings.clear();
  oracle::JudgeScreens(story_, std::exchange(judged_, story_.size()));
  for (const ui::Finding& finding : story_.findings) {
    if (!finding.is_error()) {
      warnings_.push_back(finding.type + ": " + finding.evidence);
    } else if (Bug bug = BugFor(finding, Bug::Kind::kBehavior);
               wanted_(bug.signature)) {
      return bug;
    }
  }
  return std::nullopt;
}

}  // namespace screenproof::explore
