// The screens of an app that are known, each with the ways to it.

#ifndef SCREENPROOF_EXPLORE_SCREEN_MAP_H_
#define SCREENPROOF_EXPLORE_SCREEN_MAP_H_

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "explore/campaign.h"
#include "explore/episode.h"
#include "explore/move.h"
#include "explore/offer.h"
#include "plan/flow.h"

namespace screenproof::explore {

// One look of a screen. A list has two, empty and with rows, and so has a form.
struct Stop {
  std::string key;
  std::string name;
  // From a clean start, the most promising first.
  std::vector<Moves> ways = {};
  // By the name of a screen, the fewest moves that have led here from it.
  std::map<std::string, Moves> entrances = {};
  bool is_due = true;
  bool is_reached = false;
  // The postures that it was judged in, and why others were not.
  std::vector<std::string> judged = {};
  std::vector<std::string> unjudged = {};
  // Whether it asks for a password or a PIN, and whether a walk got past that.
  bool is_locked = false;
  bool is_passed = false;
};

class ScreenMap {
 public:
  // A saved map is a flow with a stage for each stop.
  explicit ScreenMap(const std::optional<plan::Flow>& saved);
  std::vector<plan::Flow::Stage> Stages(
      const std::function<bool(const Stop&)>& is_kept) const;

  // Where a walk last stood, and how many moves of its episode it had made when
  // it got there.
  struct Trail {
    Stop* stop = nullptr;
    size_t arrived_at = 0;
  };

  // Takes in where a walk stands.
  void Note(const Offer& offer, const Path& path, Trail& trail);

  // The ways to try for a stop: first on from the screens that were reached,
  // and then its own.
  std::vector<Moves> WaysTo(const Stop& stop) const;

  std::deque<Stop>& stops() { return stops_; }

 private:
  std::deque<Stop> stops_;
};

// Takes a way as far as the stop with this key. Returns the moves that were
// needed, or nothing if it does not lead there. The episode must want no bug
// but a crash.
std::optional<Moves> TakeWay(Campaign& campaign, Episode& episode,
                             const Moves& way, const std::string& look);

// The key of the stop that an episode stands on.
std::string LookOf(const Episode& episode);

// Whether a screen has a field for a password or a PIN, and little else.
bool AsksForSecret(const ui::Screen& screen, bool is_first);

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_SCREEN_MAP_H_
