#include "explore/shrink.h"

#include <algorithm>
#include <utility>

namespace screenproof::explore {

Moves FromCleanStart(const Path& path) {
  Moves moves = path.moves;
  for (const Base* base = path.base; base != nullptr; base = base->parent)
    moves.insert(moves.begin(), base->moves.begin(), base->moves.end());
  return moves;
}

Moves Straighten(const Moves& moves, bool keeps_changes, size_t last_moves) {
  Moves straight;
  std::ptrdiff_t kept = 0;
  for (size_t i = 0; i < moves.size(); ++i) {
    const Move& move = moves[i];
    if (move.is_left_out_of_twin && i + last_moves < moves.size()) continue;
    if (move.from != 0)
      straight.erase(std::ranges::find(straight.begin() + kept, straight.end(),
                                       move.from, &Move::from),
                     straight.end());
    straight.push_back(move);
    if (move.from == 0 || (keeps_changes && move.changed) ||
        i + last_moves >= moves.size())
      kept = std::ssize(straight);
  }
  return straight;
}

Moves Shrink(Moves moves, const std::function<bool(const Moves&)>& still_fails,
             const std::function<bool()>& goes_on) {
  if (moves.empty()) return moves;
  const auto take = [&](const Moves& smaller) {
    if (smaller.empty() || !goes_on() || !still_fails(smaller)) return false;
    moves = smaller;
    return true;
  };
  const auto leave_out = [&](size_t count) {
    bool shrank = false;
    // Small stretches are tried at every place: opening a page and leaving it
    // again can only go together.
    const auto stride = static_cast<std::ptrdiff_t>(count <= 2 ? 1 : count / 2);
    // The last move shows the bug.
    for (std::ptrdiff_t end =
             std::ssize(moves) - (moves.back().from == 0 ? 0 : 1);
         end >= static_cast<std::ptrdiff_t>(count);) {
      Moves smaller = moves;
      smaller.erase(smaller.begin() + end - static_cast<std::ptrdiff_t>(count),
                    smaller.begin() + end);
      const bool taken = take(smaller);
      shrank |= taken;
      end -= taken ? static_cast<std::ptrdiff_t>(count) : stride;
    }
    return shrank;
  };
  // A search comes back to one place again and again, and a bug mostly needs
  // only its last rounds from there.
  constexpr int kMostRounds = 3;
  const auto hub = std::ranges::max_element(moves, {}, [&](const Move& move) {
    return move.from == 0
               ? 0
               : std::ranges::count_if(moves, [&](const Move& other) {
                   return other.from == move.from &&
                          other.step.kind != ui::Step::Kind::kType;
                 });
  });
  const size_t state = hub == moves.end() ? 0 : hub->from;
  const std::ptrdiff_t first = hub - moves.begin();
  for (std::ptrdiff_t last = std::ssize(moves) - 2, rounds = 0;
       state != 0 && last > first && rounds < kMostRounds; --last) {
    if (moves[last].from != state || moves[last - 1].from == state) continue;
    Moves smaller = moves;
    smaller.erase(smaller.begin() + first, smaller.begin() + last);
    if (take(smaller)) break;
    ++rounds;
  }
  // A bug of the lists seldom needs the random moves between the operations.
  Moves operations = moves;
  std::erase_if(operations, [](const Move& move) {
    return move.kind != Move::Kind::kOperation;
  });
  if (!operations.empty() && operations.size() < moves.size()) take(operations);
  for (size_t count = moves.size() / 2; count > 2; count /= 2) leave_out(count);
  for (bool shrank = true; shrank;) {
    shrank = leave_out(2);
    shrank |= leave_out(1);
  }
  for (size_t i = 0; i < moves.size(); ++i) {
    Moves simpler = moves;
    if (std::exchange(simpler[i].in_results, false)) take(simpler);
    simpler = moves;
    if (moves[i].kind == Move::Kind::kOperation &&
        std::exchange(simpler[i].interruption, std::nullopt))
      take(simpler);
    // Making an item has a form too, and needs no item before it.
    if (moves[i].operation == oracle::Operation::kUpdate &&
        moves[i].interruption && moves.size() > 1) {
      Move create = moves[i];
      create.operation = oracle::Operation::kCreate;
      create.in_results = false;
      take({create});
    }
  }
  Moves lean = moves;
  for (Move& move : lean) move.lean = true;
  if (!operations.empty()) take(lean);
  return moves;
}

}  // namespace screenproof::explore
