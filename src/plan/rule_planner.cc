#include "plan/rule_planner.h"

#include <fmt/format.h>

#include <algorithm>

#include "oracle/list/progress.h"
#include "plan/moves.h"
#include "ui/compare.h"

namespace screenproof::plan {

namespace {

using Kind = ui::Step::Kind;

constexpr int kMostAttempts = 16;
// The search is exhausted when it only walks old routes again.
constexpr int kMostRepeats = 4;

// What a move loses, in the points of plan/scores.h. In a route that failed,
// the first move loses the least and the last the most.
constexpr int kLeastBlame = 14;
constexpr int kBlameForLateness = 26;
constexpr int kBlameForNoChange = 60;
// Typing is seldom the wrong turn.
constexpr int kTypingShareOfBlame = 4;
constexpr int kCostOfRepeating = 4;

// The same move in the same kind of place, in any attempt. What a first move
// does to an untouched row, it may not do later.
std::string MoveKey(const Goal& goal, const ui::Screen& screen,
                    const std::string& key, bool is_first) {
  const bool on_untouched_row =
      is_first && !goal.claim.Is(oracle::Operation::kCreate);
  return fmt::format("{}{}{}{}{}", goal.claim.kind().name,
                     on_untouched_row ? "first" : "", screen.activity,
                     screen.IsPopup() ? "popup" : "", key);
}

// "Next" may be pressed on each page of an introduction, but once on each.
bool WasMade(const Situation& now, const Move& move, const std::string& key) {
  constexpr int kMostPages = 8;
  constexpr int kMostOtherRepeats = 3;
  if (IsSecondTryAfterNotice(now, key)) return false;
  int times = 0;
  for (const ui::Moment& moment : now.steps) {
    if (KeyOf(moment) != key) continue;
    if (ui::Same(*moment.before, *now.screen, ui::Level::kExact) ||
        (move.kind == Kind::kType &&
         moment.before->activity == now.screen->activity &&
         moment.node()->bounds == move.widget->bounds))
      return true;
    ++times;
  }
  return times >= (move.kind == Kind::kTap || move.kind == Kind::kSwipeLeft
                       ? kMostPages
                       : kMostOtherRepeats);
}

}  // namespace

std::optional<ui::Step> RulePlanner::Next(const Situation& now) {
  // Guesses rarely pay off late in an attempt.
  constexpr size_t kLongestWander = 5;
  const Goal& goal = now.goal;
  const ui::Screen& screen = *now.screen;
  const bool wanders =
      now.steps.size() > kLongestWander &&
      oracle::FindTyping(goal.claim, now.steps) == now.steps.end();
  // Web forms are long, and most of their fields may stay empty.
  const int turn = attempts_[goal.claim.operation] % 3;
  const bool fill_form =
      screen.MainOrigin() == ui::Origin::kWeb ? turn == 1 : turn != 2;
  Ranking ranking = RankMoves(now, fill_form);
  Remark(ranking.remark);
  std::vector<Move>& moves = ranking.moves;
  std::erase_if(moves, [&](Move& move) {
    const std::string key = KeyOf(move.kind, screen, move.widget);
    if ((wanders && move.score < score::kLeastLateMove) ||
        WasMade(now, move, key))
      return true;
    const std::string here = MoveKey(goal, screen, key, now.steps.empty());
    move.score -=
        blame_[here] +
        kCostOfRepeating * static_cast<int>(std::ranges::count_if(
                               now.steps, [&](const ui::Moment& moment) {
                                 return MoveKey(goal, *moment.before,
                                                KeyOf(moment), false) == here;
                               }));
    return false;
  });
  std::ranges::stable_sort(moves, std::greater(), &Move::score);
  for (const Move& move : moves) {
    const ui::Step step = now.StepOn(move.kind, move.widget, move.text);
    const std::string why = WhyNot(now, move.kind, move.widget);
    if (why.empty()) return step;
    if (move.kind == Kind::kTap && move.score >= score::kLeastLateMove &&
        session::DeedOf(screen, *move.widget, words::Noun(goal.noun)) >=
            session::Deed::kUnknown)
      Remark(fmt::format(
          "It did not {}, as {}. If that is harmless, name it in a PlannerHint",
          step.ToString(), why));
  }
  return std::nullopt;
}

bool RulePlanner::Retry(const Goal& goal, const ui::Trace& steps) {
  std::string route;
  std::set<std::string> blamed;
  for (size_t i = steps.size(); i-- > 0;) {
    const std::string key =
        MoveKey(goal, *steps[i].before, KeyOf(steps[i]), i == 0);
    route += key;
    if (!blamed.insert(key).second) continue;
    const int share = static_cast<int>(
        kLeastBlame + kBlameForLateness * (i + 1) / steps.size());
    blame_[key] += steps[i].Is(Kind::kType)   ? share / kTypingShareOfBlame
                   : steps[i].ChangedScreen() ? share
                                              : kBlameForNoChange;
  }
  repeats_ = failed_routes_.insert(route).second ? 0 : repeats_ + 1;
  return !steps.empty() && ++attempts_[goal.claim.operation] < kMostAttempts &&
         repeats_ < kMostRepeats;
}

void RulePlanner::Remark(const std::string& remark) {
  constexpr size_t kMostRemarks = 4;
  if (!remark.empty() && remarks_.size() < kMostRemarks &&
      std::ranges::count(remarks_, remark) == 0)
    remarks_.push_back(remark);
}

}  // namespace screenproof::plan
