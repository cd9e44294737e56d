#include "check/search.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/settings.h"
#include "base/text.h"
#include "oracle/list/model_vote.h"
#include "oracle/list/progress.h"
#include "oracle/list/titles.h"
#include "plan/flow_planner.h"
#include "plan/model_planner.h"
#include "plan/prompt.h"
#include "plan/recording.h"
#include "plan/values.h"

namespace screenproof::check {

namespace {

bool GivesTitle(const oracle::Claim& claim) {
  return claim.Is(oracle::Operation::kCreate) ||
         claim.Is(oracle::Operation::kUpdate);
}

// The case for a model to judge, if a button that says so sent the form.
std::optional<oracle::Dispute> DisputeOf(const Trial& trial) {
  const oracle::ListEvidence& evidence = trial.evidence;
  const int sending = oracle::SendingStep(evidence.claim, evidence.steps);
  if (!trial.ruling.was_in_vain || sending == 0) return std::nullopt;
  oracle::Dispute dispute{
      evidence.claim, evidence.noun, {},
      sending,        evidence.page, evidence.after.pages.front()};
  for (const ui::Moment& moment : evidence.steps)
    dispute.steps.push_back(plan::DescribeStep(moment));
  return dispute;
}

}  // namespace

Planners::Planners(bool replay_only, base::Millis given)
    : time(given), deadline(given) {
  const std::string choice = base::Setting("SCREENPROOF_PLANNER", "auto");
  const std::optional<model::Endpoint> endpoint =
      model::Endpoint::FromEnvironment();
  if (choice != "auto" && choice != "rules" &&
      (choice != "model" || !endpoint)) {
    throw base::Error(
        fmt::format("SCREENPROOF_PLANNER is {}. Set it to auto or rules, or to "
                    "model together with SCREENPROOF_MODEL_URL.",
                    base::Quote(choice)));
  }
  if (!replay_only && endpoint && choice != "rules") chat.emplace(*endpoint);
  if (!replay_only && choice != "model") rules.emplace();
}

std::optional<Trial> Search::Run(const plan::Route* known) {
  std::optional<plan::ModelPlanner> model;
  std::vector<plan::Planner*> planners;
  // The rules go first, so that naming a model cannot spoil what they can do.
  if (planners_.rules) planners.push_back(&*planners_.rules);
  if (planners_.chat) planners.push_back(&model.emplace(*planners_.chat));
  std::optional<Trial> trial;
  if (known != nullptr)
    trial = Replay(*known, planners.empty() ? nullptr : planners.front());
  if (!trial && planners_.rules) trial = Plan(*planners_.rules);
  if (!trial && model) trial = AskModel(*model);
  if (!trial && run_.session.position() != start_) run_.replayer.Rewind(start_);
  return trial;
}

Trial Search::RunOwn(const std::function<void(const oracle::Claim&)>& steps) {
  const Act act = [&](Attempt& attempt) {
    return attempt.RunOwn([&] { steps(attempt.evidence().claim); });
  };
  Trial trial = TryOnce(act, {});
  if (trial.ruling.need == oracle::Ruling::Need::kPatientRepeat)
    trial = TryOnce(act, {.lost_the_change = true});
  trial.planner = "the test's own steps";
  for (const std::string& message : trial.messages)
    Remark("The app said " + base::Quote(message, 160));
  return trial;
}

std::optional<Trial> Search::Replay(const plan::Route& known,
                                    plan::Planner* healer) {
  plan::FlowPlanner flow(known, healer);
  Trial trial = Try(flow);
  if (planners_.chat) planners_.chat->Settle(trial.is_settled());
  trial.replayed = !flow.departed();
  if (trial.is_settled()) return trial;
  Remember(trial);
  for (const std::string& remark : flow.remarks()) Remark(remark);
  return std::nullopt;
}

std::optional<Trial> Search::Plan(plan::Planner& planner) {
  // After so many, more routes would only leave more behind.
  constexpr int kMostObstacles = 2;
  constexpr int kMostOtherKinds = 3;
  for (bool again = true; again && obstacles_ < kMostObstacles &&
                          other_kinds_ < kMostOtherKinds &&
                          !planners_.deadline.passed();) {
    Trial trial = Try(planner);
    // A copy of the data is used by a relaunch, which no replay will have.
    if (trial.is_settled() && !trial.crash && run_.replayer.DropCopy()) {
      plan::FlowPlanner flow(trial.route, &planner);
      trial = Try(flow);
      trial.planner = planner.name();
    }
    if (planners_.chat) planners_.chat->Settle(trial.is_settled());
    if (trial.is_settled()) return trial;
    Remember(trial);
    plan::Goal goal = task_.goal;
    goal.claim = trial.evidence.claim;
    // The same route is worth another try with less in its form.
    again = (goal.claim.Is(oracle::Operation::kCreate) &&
             run_.memory.LearnFailure(trial.evidence.steps, goal.noun,
                                      goal.claim.item, goal.care,
                                      trial.ruling.other_kind.has_value())) ||
            planner.Retry(goal, trial.evidence.steps);
  }
  for (const std::string& remark : planner.remarks()) Remark(remark);
  return std::nullopt;
}

std::optional<Trial> Search::AskModel(plan::Planner& model) {
  // It has a time of its own, and the rules have theirs again for the next
  // stage.
  const base::Millis left = planners_.deadline.left();
  planners_.deadline = base::Deadline(planners_.time);
  std::optional<Trial> trial;
  try {
    trial = Plan(model);
    if (!trial) trial = HoldVote();
  } catch (const base::Error& error) {
    Remark(error.what());
  }
  if (!trial) Remark("The model was of no use here");
  planners_.deadline =
      base::Deadline(std::max(left, planners_.deadline.left()));
  return trial;
}

std::optional<Trial> Search::HoldVote() {
  if (!planners_.chat || !disputed_ || obstacles_ > 0) return std::nullopt;
  const ui::Judgement vote = oracle::Vote(
      *planners_.chat, *DisputeOf(*disputed_),
      base::Deadline(planners_.deadline.left() + std::chrono::minutes(1)));
  // Neither the other rows nor the next stage could be checked with a row that
  // only a model recognises.
  if (vote.error() == nullptr) {
    Remark(vote.summary());
    return std::nullopt;
  }
  ui::Judgement& judgement = disputed_->ruling.judgement;
  judgement = ui::Judgement::Found(
      vote.error()->type, judgement.summary() +
                              ", although the app accepted the form. " +
                              vote.summary());
  return std::move(disputed_);
}

Trial Search::Try(plan::Planner& planner) {
  using Need = oracle::Ruling::Need;
  constexpr int kMostComparisons = 2;
  oracle::EarlierRuns earlier;
  if (comparisons_ >= kMostComparisons) earlier.work_at_full_size = false;
  Trial trial = TryOnce(
      [&](Attempt& attempt) {
        return attempt.Run(planner, planners_.deadline);
      },
      earlier);
  while (trial.ruling.need >= Need::kRepeat) {
    earlier.were_in_vain = trial.ruling.was_in_vain;
    earlier.lost_the_change |= trial.ruling.need == Need::kPatientRepeat;
    if (trial.ruling.need == Need::kRepeatAtFullSize) {
      ++comparisons_;
      earlier.work_at_full_size =
          Repeat(trial.route, {}, true).verdict() == Verdict::kPass;
    }
    if (trial.ruling.need == Need::kRepeatKnowingList)
      earlier.list = ReadListOffTheWay(trial);
    trial = Repeat(trial.route, earlier);
  }
  trial.planner = planner.name();
  return trial;
}

ui::Survey Search::ReadListOffTheWay(const Trial& trial) {
  const oracle::ListEvidence& evidence = trial.evidence;
  const ui::ScreenPtr list = evidence.after.pages.front();
  run_.replayer.Rewind(start_);
  // An introduction may lie between the start and the page that the list is
  // reached from.
  const ui::Screen& from = *evidence.steps[*evidence.sought_from].before;
  for (const ui::Moment& moment : evidence.steps) {
    if (ui::Same(*run_.session.screen(), from, ui::Level::kPage) ||
        !run_.replayer.Repeat(moment))
      break;
  }
  for (const ui::Moment& moment :
       std::span(evidence.steps).subspan(*evidence.sought_from))
    run_.replayer.Repeat(moment);
  if (!ui::Same(*run_.session.screen(), *list, ui::Level::kList)) return {};
  return ListReader(run_.session, evidence.claim, evidence.noun, {})
      .ReadBefore();
}

Trial Search::Repeat(const plan::Route& route,
                     const oracle::EarlierRuns& earlier, bool at_full_size) {
  // The deadline ends the search, and not the confirming of what it found.
  const base::Deadline deadline(std::max<base::Millis>(
      planners_.deadline.left(), std::chrono::minutes(2)));
  plan::FlowPlanner flow(route, planners_.rules ? &*planners_.rules : nullptr);
  return TryOnce([&](Attempt& attempt) { return attempt.Run(flow, deadline); },
                 earlier, at_full_size);
}

Trial Search::TryOnce(const Act& act, const oracle::EarlierRuns& earlier,
                      bool at_full_size) {
  session::Session& session = run_.session;
  if (session.position() != start_) run_.replayer.Rewind(start_);
  if (at_full_size)
    session.Do({.kind = ui::Step::Kind::kPosture,
                .mode = session.window_mode().With({})},
               session::ToLook());
  Task task = task_;
  task.earlier = earlier;
  // A server may have kept what an earlier attempt typed.
  if (oracle::Claim& claim = task.goal.claim; GivesTitle(claim)) {
    claim.text() = oracle::Renumbered(claim.text(), attempts_++);
    left_.titles.push_back(claim.text());
  }
  Attempt attempt(run_, task);
  Trial trial;
  try {
    trial.ruling = act(attempt);
  } catch (const session::AppDied& death) {
    trial.crash = death.incident();
    trial.ruling = {.judgement = run_.replayer.JudgeCrash(death.incident()),
                    .is_final = true};
  } catch (const session::HostLimit& limit) {
    Remark(limit.what());
  }
  trial.evidence = attempt.evidence();
  trial.messages = attempt.messages();
  run_.memory.Learn(trial.evidence.steps);
  if (const std::string other = plan::PrerequisiteFor(attempt.goal().title);
      ui::FormWith(trial.evidence.steps, other) != nullptr)
    NotePrerequisite(trial, other);
  trial.goal = attempt.goal();
  trial.route = plan::Record(trial.goal, trial.evidence.steps);
  const oracle::Claim& claim = trial.evidence.claim;
  if (GivesTitle(claim) && trial.evidence.after.PageShowing(claim.text())) {
    left_.titles.push_back(claim.text());
    if (!task.home) left_.list = trial.evidence.after.pages.front();
  }
  return trial;
}

// It is in a list of its own, which one of the later steps has shown.
void Search::NotePrerequisite(const Trial& trial, const std::string& title) {
  const ui::Trace& steps = trial.evidence.steps;
  const auto listed =
      std::ranges::find_if(steps, [&](const ui::Moment& moment) {
        return !moment.after->IsPopup() &&
               !ui::FindRows(*moment.after, title).empty();
      });
  *run_.NewLeftovers(task_.goal) = {
      task_.goal,
      listed == steps.end() ? left_.list : listed->after,
      {title},
      left_.avoided};
}

void Search::Remember(const Trial& trial) {
  const oracle::ListEvidence& evidence = trial.evidence;
  const std::string seen = trial.ruling.judgement.summary();
  const std::string line =
      fmt::format("({}) {}{}", trial.planner, ui::DescribeSteps(evidence.steps),
                  seen.empty() ? "" : "; then " + seen);
  run_.session.evidence().Note("Tried " + line);
  if (std::ranges::find(tried_, line) == tried_.end()) tried_.push_back(line);
  for (const std::string& message : trial.messages)
    Remark("The app said " + base::Quote(message, 160));
  if (!evidence.obstacle.empty() &&
      oracle::WasAskedFor(evidence.claim, evidence.steps)) {
    ++obstacles_;
    obstacle_ = evidence.obstacle;
  }
  if (trial.ruling.other_kind) {
    ++other_kinds_;
    other_kind_ = seen;
    // It is in a list of its own.
    *run_.NewLeftovers(task_.goal) = {
        task_.goal, left_.list, {evidence.claim.item}, left_.avoided};
  }
  if (!disputed_ && DisputeOf(trial)) disputed_ = trial;
}

void Search::Remark(const std::string& remark) {
  if (!remark.empty() && std::ranges::find(remarks_, remark) == remarks_.end())
    remarks_.push_back(remark);
}

}  // namespace screenproof::check
