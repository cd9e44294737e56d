// One run of moves from a clean start, against a model of the app's lists.

#ifndef SCREENPROOF_EXPLORE_EPISODE_H_
#define SCREENPROOF_EXPLORE_EPISODE_H_

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "check/attempt.h"
#include "explore/move.h"
#include "oracle/behavior/story.h"
#include "plan/flow.h"

namespace screenproof::explore {

// A list that the app has, and the ways to change it that have worked.
struct KnownList {
  std::string noun;
  bool must_name_noun = false;
  ui::ScreenPtr page = nullptr;
  // The first item's way also gets past what only a fresh app shows.
  plan::Route first_create = {};
  std::map<oracle::Operation, plan::Route> routes = {};
  std::shared_ptr<check::Leftovers> left = nullptr;
};

class Episode {
 public:
  static constexpr size_t kMostItems = 4;

  // The app must be as it was at `start`. An item's title depends on `titles`
  // alone.
  Episode(check::AppRun& run, size_t start, std::vector<KnownList>& lists,
          std::vector<std::string> titles, ui::Warrant walking);

  // What its single steps may touch.
  const ui::WarrantPtr& warrant() const { return warrant_; }

  // Only a finding whose signature passes is a bug. A crash always is.
  void Want(std::function<bool(const std::string&)> wanted) {
    wanted_ = std::move(wanted);
  }
  // The most time that finding the way of one operation gets.
  void LimitLearning(base::Millis time) { learning_time_ = time; }

  // Its steps so far. Follow takes in what the session has seen since the last
  // move.
  const oracle::Story& story() const { return story_; }
  void Follow();

  // A move that cannot be made here does nothing. With `learns`, an operation
  // is planned, and its way is kept.
  std::optional<Bug> Apply(const Move& move, bool learns = false);

  // Of the last move: whether it was made, may have changed data, or led out of
  // the app, and the number of its first step.
  bool has_moved() const { return story_.size() > last_step_ + 1; }
  bool has_changed() const;
  bool has_left_app() const { return has_left_app_; }
  size_t last_step() const { return last_step_; }

  // The items that the list should have.
  std::vector<size_t> ItemsOf(size_t list) const;
  // Whether the last operation reached a verdict.
  bool has_checked() const { return checked_; }
  const ui::Trace& last_steps() const { return steps_; }
  const std::vector<std::string>& warnings() const { return warnings_; }
  // A bug that the steps so far, and then these statements, show.
  Bug BugWith(Bug bug, const std::vector<std::string>& assertions,
              const ui::Moment* last = nullptr) const;

  Bug BugFor(const ui::Finding& finding, Bug::Kind kind) const;

 private:
  struct Item {
    size_t list = 0;
    std::string title;
    bool deleted = false;
  };

  std::optional<Bug> Make(const Move& move, bool learns);
  void Revisit();
  bool GoTo(const KnownList& list);
  std::optional<Bug> Operate(const Move& move, bool learns);
  std::optional<Bug> Run(const Move& move, check::Task& task, bool learns);
  std::optional<Bug> RelaunchAndCompare();
  std::optional<Bug> JudgeTrace();
  ui::Survey ReadList();

  check::AppRun& run_;
  session::Session& session_;
  size_t start_;
  std::vector<KnownList>& lists_;
  std::vector<std::string> titles_;
  ui::WarrantPtr warrant_;
  std::map<size_t, Item> items_;
  size_t titles_used_ = 0;
  ui::Trace steps_;
  std::vector<std::string> warnings_;
  oracle::Story story_;
  std::function<bool(const std::string&)> wanted_;
  base::Millis learning_time_ = std::chrono::minutes(2);
  size_t last_step_ = 0;
  size_t judged_ = 0;
  bool has_left_app_ = false;
  bool checked_ = false;
  // False after an action that may have changed the list unknown to the model.
  bool in_step_ = true;
};

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_EPISODE_H_
