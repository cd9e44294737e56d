#include "explore/shrink.h"

#include <algorithm>
#include <utility>

namespace screenproof::explore {

Moves Shrink(Moves moves, const std::function<bool(const Moves&)>& still_fails,
             const std::function<bool()>& goes_on) {
  const auto take = [&](const Moves& smaller) {
    if (!goes_on() || !still_fails(smaller)) return false;
    moves = smaller;
    return true;
  };
  const auto leave_out = [&](size_t count) {
    bool shrank = false;
    // Small stretches are tried at every place: opening a page and leaving it
    // again can only go together.
    const auto stride = static_cast<std::ptrdiff_t>(count <= 2 ? 1 : count / 2);
    for (std::ptrdiff_t end = std::ssize(moves);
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
    if (std::exchange(simpler[i].interruption, std::nullopt)) take(simpler);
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
