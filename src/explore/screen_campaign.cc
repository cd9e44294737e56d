// Takes the display check to every screen that a walk reaches.

#include <fmt/core.h>

#include <algorithm>

#include "base/settings.h"
#include "base/text.h"
#include "check/display_check.h"
#include "check/wording.h"
#include "explore/campaign.h"
#include "explore/script.h"
#include "explore/shrink.h"
#include "ui/compare.h"

namespace screenproof::explore {
namespace {

class ScreenCampaign {
 public:
  ScreenCampaign(check::AppRun& run, check::Ledger& ledger,
                 const internal::DisplayOptions& options,
                 const Watcher& watcher)
      : run_(run),
        session_(run.session),
        ledger_(ledger),
        options_(options),
        watcher_(watcher),
        campaign_(run, options.exploration, watcher) {
    if (options_.postures.empty()) options_.postures.push_back(FullScreen());
  }

  Outcome Run() {
    campaign_.Repeat([&] {
      Walk();
      return !campaign_.walker.IsExhausted();
    });
    return campaign_.Finish(
        judged_ > 0
            ? Covered()
            : "no screen could be checked. See the warnings, or give more time",
        judged_ > 0);
  }

 private:
  std::string Covered() const {
    return fmt::format("screens checked: {} of {}; steps: {}{}", judged_,
                       visited_.size(), campaign_.steps(),
                       campaign_.walker.IsExhausted()
                           ? ", after which nothing new was reached"
                           : "");
  }

  std::string State() const {
    return ui::Identity(*session_.screen(), ui::Level::kState);
  }

  void Walk() {
    constexpr size_t kLength = 30;
    Episode episode = campaign_.NewEpisode();
    for (Moves moves; moves.size() < kLength && campaign_.HasBudget();) {
      if (session_.IsInApp() && visited_.insert(State()).second &&
          !Check(moves))
        return;
      moves.push_back(campaign_.NextStep(episode));
      campaign_.CountStep();
      watcher_.on_progress(Covered());
      // Only a crash is this check's business.
      if (const std::optional<Bug> bug = episode.Apply(moves.back());
          bug && bug->kind == Bug::Kind::kCrash)
        return campaign_.Pursue(moves, *bug);
    }
  }

  std::vector<ui::Sighting> NewErrors(
      const check::DisplayOutcome& outcome) const {
    std::vector<ui::Sighting> errors = outcome.errors;
    std::erase_if(errors, [&](const ui::Sighting& error) {
      return reported_.contains(error.defect.id);
    });
    return errors;
  }

  // The episode in which these moves lead to a state, if they do.
  std::optional<Episode> Reach(const Moves& moves, const std::string& state) {
    std::optional<Episode> episode(campaign_.NewEpisode());
    for (const Move& move : moves) {
      if (const std::optional<Bug> bug = episode->Apply(move);
          bug && bug->kind == Bug::Kind::kCrash)
        return std::nullopt;
    }
    if (State() != state) episode.reset();
    return episode;
  }

  // False if the app is no longer where the moves led.
  bool Check(const Moves& moves) {
    const std::string state = State();
    const check::DisplayOutcome first =
        check::InspectDisplay(run_, ledger_, options_);
    judged_ += first.result.verdict() == Verdict::kInconclusive ? 0 : 1;
    // A gate must have seen every screen that it reached.
    for (const std::string& reason : first.unjudged)
      base::IsGate() ? campaign_.outcome.judgement.unjudged.push_back(reason)
                     : campaign_.Warn(reason);
    const std::vector<ui::Sighting> suspected = NewErrors(first);
    if (suspected.empty()) return true;
    const Moves fewest = Shrink(
        moves,
        [&](const Moves& smaller) { return Reach(smaller, state).has_value(); },
        campaign_.ShrinkingTime());
    // The short way may lack the data that showed the defect.
    if (!Confirm(fewest, state) &&
        (fewest.size() == moves.size() || !Confirm(moves, state)))
      campaign_.Warn("once, and not again from a clean start: " +
                     suspected.front().evidence);
    return false;
  }

  bool Confirm(const Moves& moves, const std::string& state) {
    const std::optional<Episode> episode = Reach(moves, state);
    if (!episode) return false;
    const check::DisplayOutcome again =
        check::InspectDisplay(run_, ledger_, options_);
    const std::vector<ui::Sighting> errors = NewErrors(again);
    if (errors.empty()) return false;
    std::vector<std::string> lines;
    for (const ui::Sighting& error : errors) {
      reported_.insert(error.defect.id);
      lines.push_back(fmt::format("{} in {}: {} [id {}]", error.defect.type,
                                  error.defect.posture, error.evidence,
                                  error.defect.id));
    }
    std::vector<std::string> postures;
    for (const Posture& posture : options_.postures) {
      for (const ui::WindowMode& mode : posture.modes()) {
        if (std::ranges::any_of(errors, [&](const ui::Sighting& error) {
              return error.defect.posture ==
                     session_.window_mode().With(mode).name();
            }))
          postures.push_back(CodeFor(mode));
      }
    }
    if (postures.empty()) postures.emplace_back("FullScreen()");
    Bug bug =
        episode->BugWith({Bug::Kind::kDisplay, errors.front().defect.id,
                          "Display", base::Join(lines, "\n          ")},
                         {fmt::format("EXPECT_NO_DISPLAY_DEFECT(app(), {});",
                                      base::Join(postures, ", "))});
    bug.picture = again.picture;
    campaign_.Add(std::move(bug));
    return true;
  }

  check::AppRun& run_;
  session::Session& session_;
  check::Ledger& ledger_;
  internal::DisplayOptions options_;
  const Watcher& watcher_;
  Campaign campaign_;
  std::set<std::string> visited_;
  std::set<std::string> reported_;
  int judged_ = 0;
};

}  // namespace

Outcome ExploreScreens(check::AppRun& run, check::Ledger& ledger,
                       const internal::DisplayOptions& options,
                       const Watcher& watcher) {
  check::ValidateDisplayOptions(run.session, ledger, options);
  return ScreenCampaign(run, ledger, options, watcher).Run();
}

}  // namespace screenproof::explore
