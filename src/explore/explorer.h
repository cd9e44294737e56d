// Searches a whole app for bugs, within a budget.

#ifndef SCREENPROOF_EXPLORE_EXPLORER_H_
#define SCREENPROOF_EXPLORE_EXPLORER_H_

#include <functional>
#include <string>
#include <vector>

#include "check/ledger.h"
#include "explore/episode.h"
#include "explore/move.h"
#include "screenproof/checks.h"
#include "session/session.h"

namespace screenproof::explore {

struct Outcome {
  // Each is confirmed from a clean start, and shrunk.
  std::vector<Bug> bugs;
  std::vector<std::string> warnings;
  std::vector<KnownList> lists;
  // What was checked, and what could not be. The bugs are not in it.
  ui::Judgement judgement;
};

struct Watcher {
  // Called about once a step, and for each bug.
  std::function<void(const std::string& covered)> on_progress =
      [](const std::string& /*covered*/) {};
  std::function<void(const Bug&)> on_bug = [](const Bug& /*bug*/) {};
  std::function<bool()> wants_stop = [] { return false; };
};

// Learns the operations on a kind of item and on its siblings, and mixes them
// with random actions, rotations and relaunches. An empty noun takes whatever
// the app offers.
Outcome ExploreLists(check::AppRun& run, const std::string& noun,
                     const internal::ExploreOptions& options,
                     const Watcher& watcher = {});

// Runs the display check on each distinct screen that a walk reaches.
Outcome ExploreScreens(check::AppRun& run, check::Ledger& ledger,
                       const internal::DisplayOptions& options,
                       const Watcher& watcher = {});

// `expected` is such as "no display defect", and `suite` names the fixture of
// the test cases that it prints.
CheckResult ResultOf(session::Session& session, const Outcome& outcome,
                     const std::string& expected, const std::string& suite);

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_EXPLORER_H_
