// Chooses where to go next: on each screen, the action that was taken least.

#ifndef SCREENPROOF_EXPLORE_WALKER_H_
#define SCREENPROOF_EXPLORE_WALKER_H_

#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "ui/action.h"

namespace screenproof::explore {

// The same for two captures of one screen, whatever its lists and fields hold.
std::string StateOf(const ui::Screen& screen);

class Walker {
 public:
  // With `only_looks`, it changes nothing: it types nothing, switches nothing,
  // and presses nothing that saves, confirms or deletes.
  Walker(uint32_t seed, bool only_looks)
      : dice_(seed), only_looks_(only_looks) {}

  // Steps that the test has taken. Their taps that led to a form, and the rows
  // that show what they typed, are safe also when it only looks.
  void Trust(const std::vector<ui::Action>& steps);

  // A number below `count`, the same on every platform.
  size_t Roll(size_t count) { return dice_() % count; }
  ui::Action Next(const ui::ScreenPtr& screen);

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

  std::vector<ui::Action> Choices(const ui::ScreenPtr& screen);
  // The fewest actions from a state to one that has an action not yet taken.
  int DistanceToNew(const std::string& from) const;

  bool IsSafe(const ui::ScreenPtr& screen, const ui::Node& node) const;

  std::set<std::string> ways_to_forms_;
  std::vector<std::string> own_titles_;
  std::mt19937 dice_;
  bool only_looks_;
  std::map<std::string, State> graph_;
  Edge* last_ = nullptr;
  int steps_since_new_ = 0;
};

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_WALKER_H_
