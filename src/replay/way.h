#ifndef SCREENPROOF_REPLAY_WAY_H_
#define SCREENPROOF_REPLAY_WAY_H_

#include <climits>
#include <vector>

#include "ui/step.h"

namespace screenproof::replay {

// The ways to a list that a trace has shown, by steps that change nothing.
class Way {
 public:
  Way(const ui::Trace& trace, const ui::Screen& list, bool data_lasts);

  // The steps that lead nearest to the list from a screen, or none. Each is
  // offered once.
  ui::Trace Next(const ui::Screen& screen);

 private:
  // From one page to another.
  struct Hop {
    ui::Trace steps;
    int distance = INT_MAX;
  };

  std::vector<Hop> hops_;
};

// Whether an operation's step was taken on the page that the operation ended
// on, and before anything was typed.
bool IsFromList(const ui::Moment& moment, const ui::Trace& trace);

}  // namespace screenproof::replay

#endif  // SCREENPROOF_REPLAY_WAY_H_
