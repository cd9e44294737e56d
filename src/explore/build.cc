#include "explore/build.h"

#include <utility>

namespace screenproof::explore {

Build::Build(check::AppRun& run, const internal::ExploreOptions& options,
             Watcher watcher, GuidedSearch::Visitor visitor)
    : watcher_(std::move(watcher)),
      campaign_(run, options, watcher_),
      search_(campaign_, true, std::move(visitor)) {
  watcher_.on_suspect = [this](const Path& path, const Bug& bug) {
    suspected_.emplace(path.moves.size(), bug);
  };
}

std::pair<Moves, Record> Build::Lead() {
  suspected_.clear();
  try {
    search_.Play();
  } catch (const base::Error& error) {
    campaign_.Warn(error.what());
  }
  return {search_.path().moves, {search_.screens(), suspected_}};
}

Record Build::Follow(const Moves& moves) {
  // One may be for a notice that this build does not show.
  constexpr int kMostMissed = 2;
  Record record;
  try {
    episode_.emplace(campaign_.NewEpisode());
    episode_->Want([](const std::string& /*signature*/) { return true; });
    record.screens = {session().screen()};
    int missed = 0;
    for (auto move = moves.begin(); move != moves.end() && missed < kMostMissed;
         ++move) {
      const std::optional<Bug> bug = episode_->Apply(*move);
      const bool is_made = bug || episode_->has_moved();
      missed = is_made ? 0 : missed + 1;
      if (bug) record.bugs.emplace(record.screens.size(), *bug);
      record.screens.push_back(is_made ? session().screen() : nullptr);
      if (bug && bug->incident) break;
    }
  } catch (const base::Error& error) {
    campaign_.Warn(error.what());
  }
  return record;
}

}  // namespace screenproof::explore
