// One of the two builds that a comparison runs, on a device of its own.

#ifndef SCREENPROOF_EXPLORE_BUILD_H_
#define SCREENPROOF_EXPLORE_BUILD_H_

#include <map>
#include <optional>
#include <vector>

#include "explore/campaign.h"
#include "explore/screen_map.h"
#include "explore/search.h"

namespace screenproof::explore {

// What a build did with some moves.
struct Record {
  // After the launch, and after each move. Null for a move that could not be
  // made.
  std::vector<ui::ScreenPtr> screens;
  // By the number of the screen that shows each.
  std::map<size_t, Bug> bugs = {};
};

class Build {
 public:
  // The builds share an atlas, so that each explores what the other has not.
  Build(check::AppRun& run, const internal::ExploreOptions& options,
        Watcher watcher, GuidedSearch::Visitor visitor);

  Campaign& campaign() { return campaign_; }
  session::Session& session() { return campaign_.session(); }
  // The episode that was last replayed.
  Episode& episode() { return episode_.value(); }

  // Explores for one episode.
  std::pair<Moves, Record> Lead();
  // From a clean start, until the way is lost or the app dies.
  Record Follow(const Moves& moves);

 private:
  Watcher watcher_;
  Campaign campaign_;
  GuidedSearch search_;
  std::map<size_t, Bug> suspected_;
  std::optional<Episode> episode_;
};

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_BUILD_H_
