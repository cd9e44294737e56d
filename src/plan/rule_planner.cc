#include "plan/rule_planner.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/list/progress.h"
#include "plan/scores.h"
#include "plan/values.h"
#include "session/deed.h"
#include "ui/compare.h"
#include "ui/name.h"

namespace screenproof::plan {

namespace {

using Kind = ui::Step::Kind;

// The same screen offers other moves as the operation goes on.
std::string StateOf(const Situation& now) {
  const oracle::Claim& claim = now.goal.claim;
  const ui::FormPtr form = now.form();
  const bool has_prerequisite =
      ui::FormWith(now.steps, PrerequisiteFor(now.goal.title)) != nullptr;
  const bool was_asked = oracle::WasAskedFor(claim, now.steps);
  // A form's texts are another run's values, and its buttons stay the same.
  const std::string place =
      form != nullptr && was_asked
          ? fmt::format("{} {}", form->Identity(), form->scrolls)
          : Memory::StateOf(*now.screen);
  return fmt::format("{} {} {} {} {} {} {}", claim.kind().name, was_asked,
                     oracle::ItemIsChosen(claim, now.steps), has_prerequisite,
                     now.seeks_list, form == nullptr ? -1 : form->refusals,
                     place);
}

// "Next" may be pressed on each page of an introduction, and Save again once a
// field is mended, but each only once on one screen.
int TimesMade(const Situation& now, const Move& move, const std::string& key) {
  constexpr int kNeverAgain = 100;
  int times = 0;
  for (const ui::Moment& moment : now.steps) {
    // What was refused for want of an account may work once there is one.
    if (moment.form != nullptr && moment.form->is_open() &&
        moment.form->Holding(PrerequisiteFor(now.goal.title)) != nullptr &&
        now.form() == nullptr)
      times = 0;
    if (KeyOf(moment) != key || moment.brought_system_dialog) continue;
    if (ui::Same(*moment.before, *now.screen, ui::Level::kExact) &&
        moment.step.text == move.text && !IsSecondTryAfterNotice(now, key))
      times = kNeverAgain;
    ++times;
  }
  return times;
}

bool GoesOnByItself(const ui::Moment& moment) {
  if (moment.step.Scrolls() || moment.Is(Kind::kSwipeLeft)) return true;
  if (!moment.Is(Kind::kTap)) return false;
  const ui::Name name(*moment.before, *moment.node());
  return name.Means(words::Meaning::kProceed) &&
         !name.Means(words::Meaning::kPlace);
}

}  // namespace

std::map<std::string, Move> RulePlanner::Offered(
    const Situation& now, const std::vector<Move>& moves) {
  // No introduction has more pages.
  constexpr int kMostRepeats = 8;
  const bool is_searching =
      !oracle::WasAskedFor(now.goal.claim, now.steps) &&
      now.form() == nullptr &&
      ui::FormWith(now.steps, PrerequisiteFor(now.goal.title)) == nullptr;
  std::map<std::string, Move> offered;
  for (const Move& move : moves) {
    const std::string key = KeyOf(move.kind, *now.screen, move.widget);
    const auto rival = offered.find(key);
    if ((rival != offered.end() && rival->second.score >= move.score) ||
        TimesMade(now, move, key) >= kMostRepeats ||
        (is_searching && now.memory.IsDeadEnd(*now.screen, key)))
      continue;
    const std::string why = WhyNot(now, move.kind, move.widget);
    if (why.empty()) {
      offered.insert_or_assign(key, move);
    } else if (move.kind == Kind::kTap &&
               move.score >= score::kLeastTellingMove &&
               session::DeedOf(*now.screen, *move.widget,
                               words::Noun(now.goal.noun)) >=
                   session::Deed::kUnknown) {
      Remark(fmt::format(
          "It did not {}, as {}. If that is harmless, name it in a PlannerHint",
          now.StepOn(move.kind, move.widget).ToString(), why));
    }
  }
  return offered;
}

void RulePlanner::NoteArrival(const Situation& now, const std::string& state) {
  if (!std::exchange(is_under_way_, false)) return;
  const Turn& turn = turns_.back();
  const ui::Moment& last = now.steps.back();
  // These may be made again from what looks like the same state.
  const bool may_repeat = last.brought_system_dialog ||
                          (last.ChangedScreen() && GoesOnByItself(last));
  if (turn.state != state || !may_repeat)
    map_.NoteArrival(turn.state, turn.move, state);
}

// Leaves a menu or a page that has less to offer than the one before it.
std::optional<ui::Step> RulePlanner::TurnBack(const Situation& now) {
  const ui::Moment& last = now.steps.back();
  const bool has_opened = now.screen->IsPopup()
                              ? !last.before->IsPopup()
                              : now.screen->activity != last.before->activity;
  if (!has_opened || last.Is(Kind::kBack) || last.before->IsPopup() ||
      GoesOnByItself(last) || last.form != nullptr)
    return std::nullopt;
  return ui::Step{Kind::kBack};
}

std::optional<ui::Step> RulePlanner::Next(const Situation& now) {
  // Going back costs steps, so a slightly better move elsewhere has to wait.
  constexpr int kWorthGoingBack = 12;
  // A new attempt has begun.
  if (now.steps.size() <= steps_seen_) {
    turns_.clear();
    is_under_way_ = false;
  }
  steps_seen_ = now.steps.size();
  const Ranking ranking = RankMoves(now);
  Remark(ranking.remark);
  for (const Move& move : ranking.moves) {
    if (move.score == score::kFillField &&
        WhyNot(now, move.kind, move.widget).empty())
      return now.StepOn(move.kind, move.widget, move.text);
  }
  const std::string state = StateOf(now);
  NoteArrival(now, state);
  std::map<std::string, Move> offered = Offered(now, ranking.moves);
  std::map<std::string, RouteMap::Offering> scores;
  for (const auto& [key, move] : offered)
    scores[key] = {move.score, move.passes};
  map_.Offer(state, scores);

  const auto value_of = [&](const std::string& key) {
    return IsSecondTryAfterNotice(now, key) ? offered.at(key).score
                                            : map_.ValueOf(state, key);
  };
  const Move* best = nullptr;
  const auto rank = [&](const std::string& key, const Move& move) {
    // Of equals, the first on the screen.
    return std::tuple(value_of(key), move.score,
                      move.widget == nullptr ? 0 : -move.widget->index);
  };
  std::string best_key;
  for (const auto& [key, move] : offered) {
    if (best != nullptr && rank(key, move) <= rank(best_key, *best)) continue;
    best = &move;
    best_key = key;
  }
  const int value = best == nullptr ? 0 : value_of(best_key);
  // What has been asked for is seen through.
  const bool is_better_elsewhere =
      !turns_.empty() && !oracle::WasAskedFor(now.goal.claim, now.steps) &&
      now.form() == nullptr &&
      map_.ValueOf(turns_.front().state) > value + kWorthGoingBack;
  if (value == 0 || is_better_elsewhere)
    return turns_.empty() ||
                   map_.ValueOf(turns_.back().state) + kWorthGoingBack <
                       map_.ValueOf(turns_.front().state) ||
                   map_.ValueOf(turns_.back().state) == 0
               ? std::nullopt
               : TurnBack(now);
  turns_.push_back({state, best_key});
  is_under_way_ = true;
  return now.StepOn(best->kind, best->widget, best->text);
}

bool RulePlanner::Retry(const Goal& goal, const ui::Trace& /*steps*/) {
  // Most operations are found in three, and each costs a reset.
  constexpr int kMostAttempts = 30;
  if (turns_.empty()) return false;
  if (std::exchange(is_under_way_, false))
    map_.NoteEnd(turns_.back().state, turns_.back().move);
  const int value = map_.ValueOf(std::exchange(turns_, {}).front().state);
  return value > 0 && ++attempts_[goal.claim.operation] < kMostAttempts;
}

void RulePlanner::Remark(const std::string& remark) {
  constexpr size_t kMostRemarks = 4;
  if (!remark.empty() && remarks_.size() < kMostRemarks &&
      std::ranges::count(remarks_, remark) == 0)
    remarks_.push_back(remark);
}

}  // namespace screenproof::plan
