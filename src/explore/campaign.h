// What both kinds of exploration share: the budget, episodes, and turning a
// failure into a confirmed, short bug.

#ifndef SCREENPROOF_EXPLORE_CAMPAIGN_H_
#define SCREENPROOF_EXPLORE_CAMPAIGN_H_

#include <set>
#include <string>
#include <vector>

#include "explore/explorer.h"
#include "explore/walker.h"

namespace screenproof::explore {

class Campaign {
 public:
  Campaign(check::AppRun& run, const internal::ExploreOptions& options,
           const Watcher& watcher);
  Campaign(const Campaign&) = delete;
  Campaign& operator=(const Campaign&) = delete;
  ~Campaign();

  bool HasBudget() const;
  void CountStep() { ++steps_; }
  int steps() const { return steps_; }
  // Whether shrinking may go on, which may take a little longer than the
  // budget.
  std::function<bool()> ShrinkingTime() const;

  Episode NewEpisode();
  // The walker's next step in an episode.
  Move NextStep(const Episode& episode);
  // Runs `play` again and again while there is budget and it returns true. What
  // the device cannot do ends one episode, and only three in a row end all.
  void Repeat(const std::function<bool()>& play);
  // Reports the bug that these moves have shown, if they show it again.
  void Pursue(const Moves& moves, const Bug& bug);
  void Add(Bug bug);
  void Warn(const std::string& warning);
  // Leaves the app where it began.
  Outcome Finish(const std::string& covered, bool has_checked);

  Walker walker;
  Outcome outcome;

 private:
  std::optional<Bug> Replay(const Moves& moves, const std::string& signature);

  check::AppRun& run_;
  session::Session& session_;
  const internal::ExploreOptions& options_;
  const Watcher& watcher_;
  ui::Warrant walking_;
  size_t start_;
  base::Deadline deadline_;
  int steps_ = 0;
  std::set<std::string> pursued_;
};

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_CAMPAIGN_H_
