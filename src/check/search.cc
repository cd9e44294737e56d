#include "check/search.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/settings.h"
#include "base/text.h"
#include "plan/flow_planner.h"
#include "plan/model_planner.h"
#include "plan/recording.h"
#include "plan/values.h"

namespace screenproof::check {

namespace {

bool GivesTitle(const plan::Goal& goal) {
  return goal.claim.operation == oracle::Operation::kCreate ||
         goal.claim.operation == oracle::Operation::kUpdate;
}

}  // namespace

Planners::Planners(bool replay_only, base::Millis time) : deadline(time) {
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

std::string DescribeRoute(const plan::Steps& steps) {
  std::vector<std::string> words;
  for (const plan::Step& step : steps) words.push_back(step.action.ToString());
  return words.empty() ? "nothing to act on" : base::Join(words, ", ");
}

Trial Search::Run(const plan::Route* known, bool proven) {
  std::optional<plan::ModelPlanner> model;
  std::vector<plan::Planner*> planners;
  if (planners_.chat) planners.push_back(&model.emplace(*planners_.chat));
  if (planners_.rules) planners.push_back(&*planners_.rules);

  std::optional<Trial> trial;
  if (known != nullptr)
    trial =
        Replay(*known, proven, planners.empty() ? nullptr : planners.front());
  const bool route_fits = trial && trial->replayed;
  if (trial && trial->verdict != Verdict::kInconclusive)
    return std::move(*trial);
  trial.reset();
  for (plan::Planner* const planner : planners) {
    if (!trial) trial = Plan(*planner);
  }
  // No planner has found what the app might want instead.
  if (!trial && route_fits && proven) trial = ConfirmRegression(*known);
  if (!trial) trial = AskModel();
  if (trial) return std::move(*trial);
  if (session_.position() != start_) session_.Rewind(start_);
  return {};
}

Trial Search::RunOwn(const std::function<void()>& steps) {
  Trial trial{Verdict::kInconclusive,
              std::make_unique<Attempt>(session_, goal_),
              "the test's own steps",
              "",
              {}};
  if (GivesTitle(goal_)) titles_.push_back(goal_.text());
  trial.verdict = trial.attempt->RunOwn(steps);
  trial.seen = trial.attempt->seen();
  obstacle_ = trial.attempt->obstacle();
  for (const std::string& message : trial.attempt->messages())
    Remark("The app said " + base::Quote(message, 160));
  return trial;
}

// An inconclusive trial is `replayed` if all of its steps could be done, and
// the app found no fault with them.
std::optional<Trial> Search::Replay(const plan::Route& known, bool proven,
                                    plan::Planner* healer) {
  plan::FlowPlanner flow(known, healer);
  Trial trial = Try(flow);
  if (planners_.chat)
    planners_.chat->Settle(trial.verdict != Verdict::kInconclusive);
  if (trial.verdict != Verdict::kInconclusive) {
    trial.replayed = !flow.departed();
    return trial;
  }
  Remember(trial);
  if (proven) Remark(flow.remark());
  const Attempt& attempt = *trial.attempt;
  // Another route that works would only hide that this one has stopped working.
  if (proven && flow.replayed_whole() && !flow.departed() &&
      attempt.sent_in_vain()) {
    if (std::optional<Trial> again = ConfirmRegression(known)) return again;
  }
  trial.replayed = flow.replayed_whole() && attempt.obstacle().empty();
  return trial;
}

std::optional<Trial> Search::ConfirmRegression(const plan::Route& known) {
  plan::FlowPlanner flow(known, nullptr);
  Trial trial = TryOnce(flow, Purpose::kConfirm);
  trial.replayed = true;
  if (trial.verdict != Verdict::kInconclusive) return trial;
  Attempt& attempt = *trial.attempt;
  // A form that says why it stays, or that leads to a new question, may be
  // right.
  const bool ignored = !attempt.steps().empty() &&
                       !attempt.steps().back().changed_screen() &&
                       attempt.messages().empty();
  if (!flow.replayed_whole() || !attempt.obstacle().empty() ||
      !session_.IsInApp() || (!attempt.sent_in_vain() && !ignored))
    return std::nullopt;
  attempt.CollectEvidence();
  trial.seen =
      attempt.seen() +
      ", twice, after the very steps of a saved flow that has passed before";
  trial.verdict = Verdict::kFail;
  return trial;
}

std::optional<Trial> Search::Plan(plan::Planner& planner) {
  constexpr int kMostObstacles = 2;
  for (bool again = true;
       again && obstacles_ < kMostObstacles && !planners_.deadline.passed();) {
    Trial trial = Try(planner);
    // A copy of the data is used by a relaunch, which no replay will have.
    if (trial.verdict != Verdict::kInconclusive && session_.DropCheckpoint()) {
      plan::FlowPlanner flow(trial.route, &planner);
      trial = Try(flow, Purpose::kConfirm);
      trial.planner = planner.name();
    }
    if (planners_.chat)
      planners_.chat->Settle(trial.verdict != Verdict::kInconclusive);
    if (trial.verdict != Verdict::kInconclusive) return trial;
    Remember(trial);
    again = planner.Retry(trial.attempt->goal(), trial.attempt->steps());
    if (!disputed_ && trial.attempt->dispute()) disputed_ = std::move(trial);
  }
  Remark(planner.remark());
  return std::nullopt;
}

std::optional<Trial> Search::AskModel() {
  if (!planners_.chat || !disputed_ || obstacles_ > 0) return std::nullopt;
  const ui::Judgement vote = oracle::Vote(
      *planners_.chat, *disputed_->attempt->dispute(),
      base::Deadline(planners_.deadline.left() + std::chrono::minutes(1)));
  // The next stage could not find a row that only a model recognises.
  if (vote.verdict == Verdict::kInconclusive ||
      (vote.verdict == Verdict::kPass && goal_.prepares)) {
    Remark(vote.summary);
    return std::nullopt;
  }
  // The test goes on from the state that was judged.
  if (vote.verdict == Verdict::kPass) {
    plan::FlowPlanner flow(disputed_->route, nullptr);
    TryOnce(flow, Purpose::kConfirm);
  }
  disputed_->verdict = vote.verdict;
  disputed_->seen += ", although the app accepted the form. " + vote.summary;
  return std::move(disputed_);
}

Trial Search::Try(plan::Planner& planner, Purpose purpose) {
  Trial trial = TryOnce(planner, purpose);
  if (trial.crashed && session_.device().has_virtual_time())
    return ConfirmCrash(std::move(trial));
  constexpr int kMostComparisons = 2;
  if (trial.verdict == Verdict::kInconclusive &&
      trial.attempt->sent_in_vain() && session_.window_mode().split &&
      comparisons_++ < kMostComparisons)
    return CompareWithFullSize(std::move(trial));
  return trial;
}

Trial Search::TryOnce(plan::Planner& planner, Purpose purpose) {
  if (session_.position() != start_) session_.Rewind(start_);
  if (purpose == Purpose::kAtFullSize)
    session_.SetWindowMode(session_.window_mode().With({}));
  plan::Goal goal = goal_;
  // A server may have kept what an earlier attempt typed.
  if (GivesTitle(goal)) {
    goal.text() = plan::Renumbered(goal.text(), attempts_++);
    titles_.push_back(goal.text());
  }
  Trial trial{Verdict::kInconclusive,
              std::make_unique<Attempt>(session_, goal),
              "",
              "",
              {}};
  // The deadline ends the search, and not the confirming of what it found.
  const base::Deadline deadline(
      purpose != Purpose::kSearch
          ? std::max<base::Millis>(planners_.deadline.left(),
                                   std::chrono::minutes(2))
          : planners_.deadline.left());
  try {
    trial.verdict = trial.attempt->Run(planner, deadline);
    trial.seen = trial.attempt->seen();
  } catch (const session::AppDied& death) {
    trial.verdict = Verdict::kFail;
    trial.crashed = true;
    trial.seen = death.what();
  } catch (const session::HostLimit& limit) {
    Remark(limit.what());
  }
  trial.planner = planner.name();
  trial.route = plan::Record(trial.attempt->goal(), trial.attempt->steps());
  return trial;
}

// Hosted Android interleaves threads otherwise than a phone, so a crash that
// the same steps do not bring back may be one that no user meets.
Trial Search::ConfirmCrash(Trial trial) {
  for (int i = 0; i < 2; ++i) {
    plan::FlowPlanner flow(trial.route,
                           planners_.rules ? &*planners_.rules : nullptr);
    Trial again = TryOnce(flow, Purpose::kConfirm);
    if (again.crashed) continue;
    session_.evidence().Warn(
        fmt::format("after {}, {}. The same steps did not always bring that "
                    "back; junit.xml has the log",
                    DescribeRoute(trial.attempt->steps()),
                    base::Lines(trial.seen).front()));
    again.planner = trial.planner;
    return again;
  }
  return trial;
}

Trial Search::CompareWithFullSize(Trial trial) {
  const std::string posture = session_.window_mode().name();
  plan::FlowPlanner at_full_size(trial.route, nullptr);
  if (TryOnce(at_full_size, Purpose::kAtFullSize).verdict != Verdict::kPass)
    return trial;
  plan::FlowPlanner in_posture(trial.route, nullptr);
  Trial again = TryOnce(in_posture, Purpose::kConfirm);
  again.planner = trial.planner;
  if (again.verdict == Verdict::kInconclusive &&
      again.attempt->sent_in_vain()) {
    again.verdict = Verdict::kFail;
    again.seen += fmt::format(
        ", twice, in {}, although the same steps work at full size", posture);
  }
  return again;
}

void Search::Remember(const Trial& trial) {
  const Attempt& attempt = *trial.attempt;
  const std::string line =
      fmt::format("({}) {}{}", trial.planner, DescribeRoute(attempt.steps()),
                  trial.seen.empty() ? "" : "; then " + trial.seen);
  session_.evidence().Note("Tried " + line);
  if (std::ranges::find(tried_, line) == tried_.end()) tried_.push_back(line);
  for (const std::string& message : attempt.messages())
    Remark("The app said " + base::Quote(message, 160));
  if (!attempt.obstacle().empty() && attempt.acted()) {
    ++obstacles_;
    obstacle_ = attempt.obstacle();
  }
}

void Search::Remark(const std::string& remark) {
  if (!remark.empty() && std::ranges::find(remarks_, remark) == remarks_.end())
    remarks_.push_back(remark);
}

}  // namespace screenproof::check
