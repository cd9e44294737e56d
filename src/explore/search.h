// Finds its way through an app. It goes where nothing was tried yet, keeps the
// data that reached new code, and takes the steps that let the relations judge
// what it has done.

#ifndef SCREENPROOF_EXPLORE_SEARCH_H_
#define SCREENPROOF_EXPLORE_SEARCH_H_

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "explore/campaign.h"
#include "explore/offer.h"
#include "model/chat.h"

namespace screenproof::explore {

class GuidedSearch {
 public:
  // Sees each screen that the search stands on. False if it has moved the app,
  // which ends the episode.
  using Visitor = std::function<bool(const Offer&, const Path&)>;

  // With `hunts`, it also types odd values, interrupts and relaunches. Without,
  // it only walks.
  GuidedSearch(Campaign& campaign, bool hunts, Visitor visitor = nullptr);

  // One episode, from the most promising data. It begins with these moves, if
  // there are any, from no data.
  void Play(const Moves& opening = {});

  // A step at random, for another campaign's episode.
  Move RandomStep(Episode& episode);

  bool IsExhausted();

  // Of the last episode: its moves, and the screen after the launch and after
  // each.
  const Path& path() const { return path_; }
  const std::vector<ui::ScreenPtr>& screens() const { return screens_; }

 private:
  // Thrown when a bug or the budget ends an episode.
  struct Over : std::exception {};

  // Going about, in search.cc.
  Base& ChooseBase();
  Offer Look();
  void Turn();
  bool Act(const Offer& offer, const Action& action);
  bool Take(Move move);
  bool Take(ui::Step::Kind kind, const ui::Node* widget = nullptr);
  void FollowModel();
  void CompareWithTwin();
  std::string NextTitle();

  // Putting the relations to the test, in trials.cc.
  void InterruptIfDue(const Offer& offer);
  bool Interrupt(replay::Interruption interruption, bool with_pixels = false);
  void Search(const ui::Step& typing, Entry entry);
  void FollowUp(const Offer& offer, const Action& action, size_t first_move,
                size_t form);
  void AddItems(const Offer& offer, size_t first_move);
  void RepeatCreation(int times);
  void Revisit();
  void DenyPermissionsIfDue();
  void LetDayPassIfDue();
  void Reopen(const std::string& title);
  bool TapControl(words::Meaning meaning);

  const oracle::Story& story() const { return episode_->story(); }
  size_t now() const { return story().size() - 1; }

  Campaign& campaign_;
  session::Session& session_;
  Atlas& atlas_;
  bool hunts_;
  Visitor visitor_;
  std::optional<model::Chat> chat_;
  // The first has no data. They point at each other, and so never move.
  std::deque<Base> bases_ = {{}};

  // Of the episode that is being played.
  std::optional<Episode> episode_;
  Path path_;
  std::vector<ui::ScreenPtr> screens_;
  size_t state_ = 0;
  // The number of the screen that the last action's own step was taken on.
  size_t form_ = 0;
  bool was_interrupted_ = false;

  bool has_changed_settings_ = false;
  int64_t blocks_at_base_ = 0;

  // The moves that make an item, from the state of its list.
  Moves creation_;
  std::string title_;
  std::string known_title_;
  size_t titles_used_ = 0;
  int interruptions_ = 0;
  int episodes_ = 0;
  int episodes_with_permissions_ = 0;
  int goals_ = 0;
};

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_SEARCH_H_
