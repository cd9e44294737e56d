#include "plan/rule_planner.h"

#include <algorithm>

#include "plan/moves.h"
#include "ui/web.h"

namespace screenproof::plan {
namespace {

using Kind = ui::Action::Kind;

constexpr int kMostAttempts = 16;
// The search is exhausted when it only walks old routes again.
constexpr int kMostRepeats = 4;

// The same move in the same kind of place, in any attempt. What a first move
// does to an untouched row, it may not do later.
std::string MoveKey(const Goal& goal, const ui::Action& action, bool is_first) {
  const bool on_untouched_row =
      is_first && goal.claim.operation != oracle::Operation::kCreate;
  return std::string(oracle::NameOf(goal.claim.operation)) +
         (on_untouched_row ? "first" : "") + action.screen->activity +
         (action.screen->IsPopup() ? "popup" : "") + action.Key();
}

// "Next" may be pressed on each page of an introduction, but once on each.
bool WasMade(const Goal& goal, const ui::Action& action, const Steps& steps,
             const std::string& fingerprint) {
  constexpr int kMostOnDifferentScreens = 8;
  int times = 0;
  if (IsSecondTryAfterNotice(goal, steps, action)) return false;
  for (const Step& step : steps) {
    if (step.action.Key() != action.Key()) continue;
    if (step.action.screen->Fingerprint() == fingerprint ||
        (action.kind == Kind::kType &&
         step.action.screen->activity == action.screen->activity &&
         step.action.node()->bounds == action.node()->bounds))
      return true;
    ++times;
  }
  return times >= (action.kind == Kind::kTap || action.kind == Kind::kSwipeLeft
                       ? kMostOnDifferentScreens
                       : 3);
}

}  // namespace

std::optional<ui::Action> RulePlanner::Next(const Goal& goal,
                                            const ui::ScreenPtr& screen,
                                            const Steps& steps,
                                            base::Deadline /*deadline*/) {
  // Guesses rarely pay off late in an attempt.
  constexpr int kLongestWander = 5;
  const int floor = std::ssize(steps) > kLongestWander &&
                            FindTyping(goal, steps) == steps.end()
                        ? 20
                        : -1000;
  const std::string fingerprint = screen->Fingerprint();
  // Web forms are long, and most of their fields may stay empty.
  const int turn = attempts_[goal.claim.operation] % 3;
  const bool fill_form = ui::IsWebPage(*screen) ? turn == 1 : turn != 2;
  std::optional<Move> best;
  for (Move& move : RankMoves(goal, screen, steps, fill_form)) {
    if (move.score < floor || WasMade(goal, move.action, steps, fingerprint))
      continue;
    const std::string key = MoveKey(goal, move.action, steps.empty());
    move.score -=
        blame_[key] + 4 * static_cast<int>(std::ranges::count_if(
                              steps, [&](const Step& step) {
                                return MoveKey(goal, step.action, false) == key;
                              }));
    if (!best || move.score > best->score) best = std::move(move);
  }
  return best ? std::optional(best->action) : std::nullopt;
}

bool RulePlanner::Retry(const Goal& goal, const Steps& steps) {
  std::string route;
  std::set<std::string> blamed;
  for (size_t i = steps.size(); i-- > 0;) {
    const std::string key = MoveKey(goal, steps[i].action, i == 0);
    route += key;
    if (!blamed.insert(key).second) continue;
    const int share = static_cast<int>(14 + 26 * (i + 1) / steps.size());
    blame_[key] += steps[i].action.kind == Kind::kType ? share / 4
                   : steps[i].changed_screen()         ? share
                                                       : 60;
  }
  repeats_ = failed_routes_.insert(route).second ? 0 : repeats_ + 1;
  return !steps.empty() && ++attempts_[goal.claim.operation] < kMostAttempts &&
         repeats_ < kMostRepeats;
}

}  // namespace screenproof::plan
