// What the devices of one exploration have learned about the app, and share.
// Any thread may call it.

#ifndef SCREENPROOF_EXPLORE_ATLAS_H_
#define SCREENPROOF_EXPLORE_ATLAS_H_

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "device/device.h"
#include "explore/offer.h"

namespace screenproof::explore {

// What came of an action.
struct Result {
  // The state that it led to, or 0 if it could not be taken.
  size_t state = 0;
  bool ran_new_code = false;
  bool changed = false;
  // Whether the app died of it, or was left.
  bool was_costly = false;
};

class Atlas {
 public:
  // Notes what a state offers.
  void Note(const Offer& offer);
  // Of an offer that was noted, the action to take: the most promising one, or
  // the first on the way to that. `noise` varies the choice.
  const Action& Choose(const Offer& offer, uint32_t noise);
  void Learn(const Offer& offer, const Action& action, const Result& result);
  // Whether no device has taken it yet.
  bool IsNew(const Action& action);
  // How far a state is from anything worth trying. Lower is better.
  int CostFrom(size_t state);
  // How many actions ago one led to a new state or to new code, and one was new
  // itself.
  int turns_since_gain();
  int turns_since_new();

  // True for the first who asks, who then does the job of that name. Releasing
  // lets another do it.
  bool Claim(const std::string& job);
  bool IsClaimed(const std::string& job);
  void Release(const std::string& job);

  // Adds what one device has counted, and what a screen shows of the app's
  // activities and entries.
  void AddCoverage(const device::Coverage& coverage);
  void NoteScreen(const ui::Screen& screen);
  std::vector<std::string> UnreachedActivities();
  // Has the search go first where these classes are likely to run.
  void Favour(const std::vector<std::string>& classes);
  bool IsFavoured(const std::string& activity);
  // The names of both.
  std::vector<std::string> Wanted();
  // Such as "41 % of the app's own code, 3 of 4 activities, 12 screens".
  std::string DescribeReached();
  std::string DescribeUnreached();

 private:
  struct Tally {
    int taken = 0;
    // For a family, how many in a row have brought nothing.
    int gains = 0;
    int penalty = 0;
  };
  struct State;
  struct Edge {
    Tally* tally = nullptr;
    Tally* family = nullptr;
    int turn = 0;
    bool is_way = true;
    int taken = 0;
    // How often its state has shown without it, since it last did with it.
    int absences = 0;
    State* leads_to = nullptr;
    int length = 1;
  };
  struct State {
    std::map<std::string, Edge> edges;
    // How many steps were taken towards it since it was last seen.
    int pursuits = 0;
  };
  struct Goal {
    int cost;
    State* state = nullptr;
    const Edge* first = nullptr;
  };

  State& Arrive(const Offer& offer);
  static int CostOf(const Edge& edge);
  static Goal BestFrom(State& start);
  std::vector<std::string> UnreachedOf(
      const std::vector<std::string>& declared) const;

  std::mutex mutex_;
  std::map<size_t, State> states_;
  std::map<std::string, Tally> tallies_;
  std::set<std::string> pages_;
  std::set<std::string> jobs_;
  int turns_since_gain_ = 0;
  int turns_since_new_ = 0;
  device::Coverage coverage_;
  std::set<std::string> favoured_;
  // Folded.
  std::set<std::string> seen_;
};

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_ATLAS_H_
