#ifndef SCREENPROOF_EXPLORE_INSPECTOR_H_
#define SCREENPROOF_EXPLORE_INSPECTOR_H_

#include <set>
#include <string>

#include "check/display_check.h"
#include "check/ledger.h"
#include "explore/campaign.h"
#include "explore/offer.h"

namespace screenproof::explore {

// Takes the display check to the screens that a search reaches.
class Inspector {
 public:
  Inspector(Campaign& campaign, check::Ledger& ledger,
            internal::DisplayOptions options);

  // Checks the screen, if it is new. False if the app is no longer where the
  // path led.
  bool Visit(const Offer& offer, const Path& path);

  // Checks the screen that an episode from a clean start has led to, and
  // reports its new defects.
  check::DisplayOutcome Judge(const Episode& episode);

  int judged() const { return judged_; }

 private:
  std::vector<ui::Sighting> NewErrors(
      const check::DisplayOutcome& outcome) const;
  // The episode in which a path leads to a state, if it does.
  std::optional<Episode> Reach(const Path& path, size_t state);
  bool Confirm(const Path& path, size_t state);

  Campaign& campaign_;
  check::Ledger& ledger_;
  internal::DisplayOptions options_;
  std::set<std::string> visited_;
  std::set<std::string> reported_;
  // The same ids without their pages.
  std::set<std::string> causes_;
  int judged_ = 0;
};

// The report of some errors of a display check, on the screen that an episode
// has led to.
Bug DisplayBug(const Episode& episode, const ui::WindowMode& held,
               const internal::DisplayOptions& options,
               const check::DisplayOutcome& outcome,
               const std::vector<ui::Sighting>& errors);

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_INSPECTOR_H_
