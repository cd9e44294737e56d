#include "explore/episode.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/text.h"
#include "check/behavior_check.h"
#include "check/navigation.h"
#include "check/search.h"
#include "explore/script.h"
#include "oracle/behavior/behavior_oracle.h"
#include "plan/flow_planner.h"
#include "plan/values.h"

namespace screenproof::explore {
namespace {

using oracle::Operation;
using Kind = ui::Action::Kind;
using Detail = session::Session::Detail;

// Follows a route, and lets something happen once the text is typed.
class Interrupted : public plan::FlowPlanner {
 public:
  Interrupted(const plan::Route& route,
              std::function<ui::ScreenPtr()> interrupt)
      : FlowPlanner(route, nullptr), interrupt_(std::move(interrupt)) {}

  std::optional<ui::Action> Next(const plan::Goal& goal,
                                 const ui::ScreenPtr& screen,
                                 const plan::Steps& steps,
                                 base::Deadline deadline) override {
    if (!interrupt_ || plan::FindTyping(goal, steps) == steps.end())
      return FlowPlanner::Next(goal, screen, steps, deadline);
    const ui::ScreenPtr after = std::exchange(interrupt_, nullptr)();
    if (plan::FieldHolding(*after, goal.text()) == nullptr) throw Lost();
    return FlowPlanner::Next(goal, after, steps, deadline);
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

std::vector<std::string> AssertionsFor(const oracle::Claim& claim) {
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

// The exception and the first frames, which hold no data.
std::string SignatureOfCrash(const std::string& log) {
  std::string signature =
      log.substr(0, log.find_first_of(":\n", log.find(": ") + 2));
  int frames = 0;
  for (const std::string_view line : base::Lines(log)) {
    if (base::Trim(line).starts_with("at ") && ++frames <= 2) signature += line;
  }
  return signature;
}

}  // namespace

Episode::Episode(session::Session& session, size_t start,
                 std::vector<KnownList>& lists, std::vector<std::string> titles)
    : session_(session),
      start_(start),
      lists_(lists),
      titles_(std::move(titles)) {
  if (session.position() != start) session.Rewind(start);
}

std::vector<size_t> Episode::ItemsOf(size_t list) const {
  std::vector<size_t> found;
  for (const auto& [number, item] : items_) {
    if (item.list == list && !item.deleted) found.push_back(number);
  }
  return found;
}

Bug Episode::BugWith(Bug bug, const std::vector<std::string>& assertions,
                     const ui::Action* last) const {
  std::vector<session::Event> events = session_.Events(start_);
  // What a check did to find its witness is no part of the bug.
  const auto end =
      std::ranges::find_if(events, [&](const session::Event& event) {
        return last != nullptr && event.action &&
               event.action->screen == last->screen;
      });
  if (end != events.end()) events.erase(end + 1, events.end());
  bug.script = ScriptFor(session_, events);
  bug.steps = events.size();
  bug.script.insert(bug.script.end(), assertions.begin(), assertions.end());
  return bug;
}

std::optional<Bug> Episode::Apply(const Move& move, bool learns) {
  checked_ = false;
  try {
    std::optional<Bug> bug = Make(move, learns);
    return bug ? bug : JudgeTrace();
  } catch (const session::AppDied& death) {
    const std::vector<session::Event> events = session_.Events();
    const ui::ScreenPtr before =
        events.empty() ? session_.screen() : events.back().before;
    return BugWith({Bug::Kind::kCrash,
                    SignatureOfCrash(death.what()),
                    "Crash",
                    death.what(),
                    {},
                    0,
                    {{"before the crash", before->image, {}}}},
                   {});
  }
}

std::optional<Bug> Episode::Make(const Move& move, bool learns) {
  if (move.kind == Move::Kind::kOperation) return Operate(move, learns);
  if (move.kind == Move::Kind::kRelaunch) return RelaunchAndCompare();
  if (move.kind != Move::Kind::kAction) {
    Interrupt(move.kind);
  } else if (const std::optional<ui::Action> action =
                 session_.Relocate(move.action)) {
    in_step_ = false;
    session_.Perform(*action);
    if (!session_.IsInApp() && action->kind != Kind::kBack)
      session_.Perform({Kind::kBack, session_.screen(), -1, ""});
    if (!session_.IsInApp()) session_.Open();
  }
  return std::nullopt;
}

void Episode::Interrupt(Move::Kind kind) {
  if (kind == Move::Kind::kRotate) {
    ui::WindowMode turned = session_.window_mode();
    turned.configuration.landscape =
        !turned.configuration.landscape.value_or(false);
    session_.SetWindowMode(turned);
  } else {
    session_.Perform({Kind::kHome, session_.screen(), -1, ""});
    session_.Open();
  }
}

bool Episode::Lists(const std::string& title) {
  const auto shows = [&](const ui::ScreenPtr& screen) {
    return !oracle::FindRows(*screen, title).empty();
  };
  if (session_.screen()->ScrollsVertically()) session_.Scan(shows);
  return shows(session_.screen());
}

bool Episode::GoTo(const KnownList& list) {
  const auto arrived = [&] {
    return session_.IsInApp() &&
           oracle::IsSameList(*session_.screen(), *list.page) &&
           !plan::IsFiltered(*session_.screen());
  };
  if (!arrived()) check::GoBackTo(session_, *list.page, "");
  if (!arrived() && !check::RelaunchInto(session_, *list.page)) return false;
  // A random action may rightly have deleted, renamed or hidden an item.
  if (!std::exchange(in_step_, true))
    std::erase_if(items_, [&](const auto& entry) {
      return entry.second.deleted || !Lists(entry.second.title);
    });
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

  plan::Goal goal{
      {move.operation,
       creates ? titles_[titles_used_++] : items_[move.item].title, "", ""},
      list.noun,
      "",
      {}};
  goal.must_name_noun = list.must_name_noun;
  oracle::Claim& claim = goal.claim;
  const auto other = std::ranges::find_if(
      alive, [&](size_t number) { return number != move.item; });
  if (!creates && other != alive.end()) claim.bystander = items_[*other].title;
  if (move.operation == Operation::kUpdate)
    claim.value = titles_[titles_used_++];
  if (move.operation == Operation::kSearch)
    claim.value = plan::QueryFor(claim.item);
  if (move.operation == Operation::kSearch && claim.bystander.empty())
    return std::nullopt;
  if (move.in_results) {
    const ui::ScreenPtr home = session_.screen();
    plan::Goal search{{Operation::kSearch, claim.item,
                       plan::QueryFor(claim.item), claim.bystander},
                      list.noun,
                      "",
                      {}};
    // A search that is itself under test ends on another query.
    search.prepares = true;
    if (std::optional<Bug> bug = Run({.list = move.list}, search, false);
        bug || !checked_)
      return bug;
    // The new title still matches, so that it must show in the results.
    if (!claim.value.empty())
      claim.value = plan::QueryFor(claim.item) +
                    claim.value.substr(claim.value.find(' '));
    claim.bystander = "";
    goal.home = home;
  }
  std::optional<Bug> bug = Run(move, goal, learns);
  if (bug || !checked_) {
    in_step_ = false;
  } else if (move.operation == Operation::kDelete) {
    items_[move.item].deleted = true;
    // A row that is only marked as deleted may stay.
    if (move.in_results ||
        !oracle::FindRows(*session_.screen(), claim.item).empty())
      items_.erase(move.item);
  } else if (creates || move.operation == Operation::kUpdate) {
    items_[move.item] = {move.list, goal.text()};
    if (list.page == nullptr) list.page = session_.screen();
  }
  return bug;
}

std::optional<Bug> Episode::Run(const Move& move, plan::Goal& goal,
                                bool learns) {
  KnownList& list = lists_[move.list];
  const Operation operation = goal.claim.operation;
  const size_t start = session_.position();
  const bool is_first = operation == Operation::kCreate && start == start_;
  const base::Millis time = std::chrono::seconds(
      session_.device().has_virtual_time() ? (is_first ? 30 : 10) : 120);
  check::Trial trial;
  checked_ = false;
  if (learns) {
    check::Planners planners(false, time);
    trial = check::Search(session_, planners, goal, list.titles)
                .Run(operation == Operation::kCreate && !is_first
                         ? &list.first_create
                         : nullptr,
                     false);
    if (trial.crashed) throw session::AppDied(trial.seen);
    // A way that shows a bug is a way too.
    if (trial.verdict != Verdict::kInconclusive)
      (is_first ? list.first_create : list.routes[operation]) = trial.route;
  } else if (is_first || list.routes.contains(operation)) {
    std::function<ui::ScreenPtr()> interrupt;
    if (const std::optional<Move::Kind> kind = move.interruption)
      interrupt = [this, kind] {
        Interrupt(*kind);
        return session_.screen();
      };
    plan::Route route = is_first ? list.first_create : list.routes[operation];
    std::erase_if(route, [&](const plan::FlowStep& step) {
      return move.lean && step.kind == Kind::kType && step.text != "${item}" &&
             step.text != "${value}";
    });
    Interrupted planner(route, interrupt);
    if (operation == Operation::kCreate || operation == Operation::kUpdate)
      list.titles.push_back(goal.text());
    trial.attempt = std::make_unique<check::Attempt>(session_, goal);
    try {
      trial.verdict = trial.attempt->Run(planner, base::Deadline(time));
      trial.seen = trial.attempt->seen();
    } catch (const Interrupted::Lost&) {
      return std::nullopt;
    }
  }
  if (trial.verdict == Verdict::kInconclusive) return std::nullopt;
  checked_ = true;
  goal = trial.attempt->goal();
  steps_ = trial.attempt->steps();
  if (trial.verdict == Verdict::kPass) {
    if (operation == Operation::kCreate)
      session_.NoteCreation(start, goal.claim.item);
    return std::nullopt;
  }
  std::string name(oracle::NameOf(operation));
  const std::string signature = name + " " + list.noun;
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return BugWith({Bug::Kind::kList,
                  signature,
                  name,
                  fmt::format("expected that {}, but {}",
                              goal.claim.Expectation(), trial.seen),
                  {},
                  0,
                  trial.attempt->panels()},
                 AssertionsFor(goal.claim),
                 steps_.empty() ? nullptr : &steps_.back().action);
}

std::optional<Bug> Episode::RelaunchAndCompare() {
  const ui::ScreenPtr page =
      items_.empty() ? nullptr : lists_[items_.begin()->second.list].page;
  // After a random action, the model may lag behind the list for good reasons.
  if (page == nullptr || !in_step_) {
    session_.Relaunch();
    return std::nullopt;
  }
  // An app may delete only once its offer to undo has expired.
  session_.Pause(check::kUndoTime);
  const ui::ScreenPtr before = session_.Look(Detail::kWithPixels);
  if (!check::RelaunchInto(session_, *page)) {
    in_step_ = false;
    return std::nullopt;
  }
  for (const auto& [number, item] : items_) {
    const auto is_right = [&, &item = item](const ui::ScreenPtr& /*screen*/) {
      return Lists(item.title) != item.deleted;
    };
    if (item.list != items_.begin()->second.list ||
        session_.Await(base::Millis(2000), is_right))
      continue;
    // With no row of the test's in sight, this may be another list.
    if (!item.deleted && std::ranges::none_of(items_, [&](const auto& other) {
          return Lists(other.second.title);
        }))
      break;
    return BugWith(
        {Bug::Kind::kList,
         item.deleted ? "returns" : "vanishes",
         "Persistence",
         fmt::format(
             "after a relaunch, {} {}", base::Quote(item.title),
             item.deleted ? "is back, though it was deleted" : "is gone"),
         {},
         0,
         {{"before", before->image, {}},
          {"after a relaunch", session_.Look(Detail::kWithPixels)->image, {}}}},
        {Assertion(item.title, !item.deleted)});
  }
  return std::nullopt;
}

std::optional<Bug> Episode::JudgeTrace() {
  const ui::Trace trace = check::TraceOf(session_, start_);
  warnings_.clear();
  for (const ui::Finding& finding : oracle::JudgeBehavior(trace).findings) {
    if (finding.is_error())
      return BugWith({Bug::Kind::kBehavior,
                      finding.type + finding.widget,
                      "Behavior",
                      finding.type + ": " + finding.evidence,
                      {},
                      0,
                      check::PanelsFor(trace, finding)},
                     {"EXPECT_NO_FUNCTIONAL_BUG(app());"});
    warnings_.push_back(
        finding.type + ":" +
        finding.evidence.substr(finding.evidence.find(',') + 1));
  }
  return std::nullopt;
}

}  // namespace screenproof::explore
