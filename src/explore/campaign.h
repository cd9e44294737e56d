// What all kinds of exploration share: the budget, episodes, and turning a
// failure into a confirmed, short bug.

#ifndef SCREENPROOF_EXPLORE_CAMPAIGN_H_
#define SCREENPROOF_EXPLORE_CAMPAIGN_H_

#include <deque>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "explore/explorer.h"
#include "model/chat.h"

namespace screenproof::explore {

class Campaign {
 public:
  Campaign(check::AppRun& run, const internal::ExploreOptions& options,
           const Watcher& watcher);
  Campaign(const Campaign&) = delete;
  Campaign& operator=(const Campaign&) = delete;
  ~Campaign();

  check::AppRun& run() { return run_; }
  session::Session& session() { return session_; }
  Atlas& atlas() { return *watcher_.atlas; }
  // The titles of the items that a search makes.
  const std::vector<std::string>& titles() const { return titles_; }
  bool presses_everything() const { return options_.is_offline; }
  bool is_compared() const { return watcher_.on_suspect != nullptr; }
  // Whether episodes may start from copies of the app's data.
  bool CanKeepData();
  // A number below `count`, the same on every platform.
  size_t Roll(size_t count) { return dice_() % count; }
  // True the first time that this device asks.
  bool ClaimOwn(const std::string& job) { return jobs_.insert(job).second; }

  // Until the next call, the budget ends at this share of the whole.
  void LimitTo(double share);
  // The share of the budget that is gone.
  double Spent() const;
  bool HasBudget() const;
  bool HasTime() const { return !deadline_.passed(); }
  void CountStep();
  int steps() const { return steps_; }

  // It reports only bugs that no device has yet.
  Episode NewEpisode(const Base* base = nullptr);
  // Runs `play` again and again while there is budget and it returns true. What
  // the device cannot do ends one episode, and only three in a row end all.
  void Repeat(const std::function<bool()>& play);

  // In pursuit.cc.
  // Notes the bug that a path has shown, unless a device has already.
  void Suspect(const Path& path, const Bug& bug);
  // Reports the noted bugs that show again. While there is budget, that gets
  // only a share of the time, and the rest waits.
  void PursueSuspects();
  // The fewest moves from a clean start for which `shows` holds. Nothing if it
  // does not for the path.
  std::optional<Moves> Shorten(const Path& path,
                               const std::function<bool(const Path&)>& shows);
  // Has a model judge the end of an episode by its meaning.
  void AskModel(model::Chat& chat, Episode& episode, const Path& path);

  void Add(Bug bug);
  void Warn(const std::string& warning);
  // Leaves the app where it began.
  Outcome Finish(const std::string& covered, bool has_checked);

  Outcome outcome;
  // The labels of the buttons that the guard has refused.
  std::set<std::string> refused;

 private:
  // Takes a path's moves, and returns the bug with that signature if they show
  // it.
  std::optional<Bug> Replay(const Path& path, const Bug& wanted);
  std::optional<Bug> ReplayTwins(const Path& path, const Bug& wanted);
  void Pursue(const Path& path, const Bug& bug);
  bool IsNoise(const Path& path, const Bug& bug);
  std::function<bool()> ShrinkingTime() const;

  check::AppRun& run_;
  session::Session& session_;
  const internal::ExploreOptions& options_;
  const Watcher& watcher_;
  std::mt19937 dice_;
  std::vector<std::string> titles_;
  ui::Warrant walking_;
  size_t start_;
  base::Millis time_;
  base::Deadline deadline_;
  double share_ = 1;
  int steps_ = 0;
  bool is_watched_ = false;
  // Whether the app is as the first episode needs it.
  bool is_fresh_ = true;
  std::set<std::string> jobs_;
  std::deque<std::pair<Path, Bug>> suspects_;
  std::optional<base::Deadline> overtime_;
  // How often each bug did not show again.
  std::map<std::string, int> misses_;
  base::Millis time_in_pursuit_{0};
};

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_CAMPAIGN_H_
