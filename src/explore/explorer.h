// Searches a whole app for bugs, within a budget.

#ifndef SCREENPROOF_EXPLORE_EXPLORER_H_
#define SCREENPROOF_EXPLORE_EXPLORER_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "check/ledger.h"
#include "explore/atlas.h"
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
  // What the APK declares and no run has shown.
  std::string unreached;
  // More for the result to say, each with its label.
  std::vector<std::pair<std::string, std::string>> lines;
};

// Whoever runs an exploration.
struct Watcher {
  // Called at each step, with the number so far.
  std::function<void(int steps)> on_progress = [](int /*steps*/) {};
  // It may save the bug's panels and say where. Otherwise they go to the test's
  // evidence.
  std::function<void(Bug&)> on_bug = [](Bug& /*bug*/) {};
  std::function<void(const std::string&)> on_warning =
      [](const std::string& /*warning*/) {};
  // Of a comparison: a screen that merely looks or reads differently.
  std::function<void(const std::string&)> on_change =
      [](const std::string& /*change*/) {};
  // If set, it gets each suspicion in place of the campaign, and every episode
  // has a clean start.
  std::function<void(const Path&, const Bug&)> on_suspect = nullptr;
  std::function<bool()> wants_stop = [] { return false; };
  // Devices that explore one app share one.
  std::shared_ptr<Atlas> atlas = std::make_shared<Atlas>();
};

// Learns the operations on a kind of item and on its siblings, and mixes them
// with the guided search. An empty noun takes whatever the app offers.
Outcome ExploreLists(check::AppRun& run, const std::string& noun,
                     const internal::ExploreOptions& options,
                     const Watcher& watcher = {});

// One device's part of the explore command: the guided search. With a ledger,
// it first spends a share of its budget on the lists, and runs the display
// check on the screens that it then meets.
Outcome ExploreApp(check::AppRun& run, check::Ledger* ledger,
                   const std::string& noun,
                   const internal::DisplayOptions& options,
                   const Watcher& watcher);

// `expected` is such as "no display defect", and `suite` names the fixture of
// the test cases that it prints.
CheckResult ResultOf(session::Session& session, const Outcome& outcome,
                     const std::string& expected, const std::string& suite);

// The lines of a result that tell of one bug.
std::string Describe(const Bug& bug, const std::string& suite);

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_EXPLORER_H_
