// Chooses where to go next: on each screen, the action that was taken least.

#ifndef SCREENPROOF_EXPLORE_WALKER_H_
#define SCREENPROOF_EXPLORE_WALKER_H_

#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "plan/moves.h"

namespace screenproof::explore {

class Walker {
 public:
  explicit Walker(uint32_t seed) : dice_(seed) {}

  // What it types into fields.
  static std::vector<std::string> Texts();

  // A number below `count`, the same on every platform.
  size_t Roll(size_t count) { return dice_() % count; }
  // A step that the guard allows.
  ui::Step Next(const ui::ScreenPtr& screen, const session::Guard& guard,
                const ui::Warrant& warrant);
  // The labels of the buttons that the guard has refused.
  const std::set<std::string>& refused() const { return refused_; }

  size_t states() const { return graph_.size(); }
  // Whether every action of every known screen was taken, or proved out of
  // reach.
  bool IsExhausted() const;

 private:
  struct Edge {
    int taken = 0;
    std::string leads_to;
  };
  using State = std::map<std::string, Edge>;

  std::vector<plan::Move> Choices(const ui::Screen& screen);
  // The fewest actions from a state to one that has an action not yet taken.
  int DistanceToNew(const std::string& from) const;

  std::set<std::string> refused_;
  std::mt19937 dice_;

  std::map<std::string, State> graph_;
  Edge* last_ = nullptr;
  int steps_since_new_ = 0;
};

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_WALKER_H_
