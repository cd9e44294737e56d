#include "explore/gate.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/settings.h"
#include "base/text.h"
#include "explore/campaign.h"
#include "explore/inspector.h"
#include "explore/screen_map.h"
#include "explore/search.h"

namespace screenproof::explore {

namespace {

using plan::FlowMode;

class Gate {
 public:
  Gate(check::AppRun& run, check::Ledger& ledger, plan::FlowStore& flows,
       const internal::DisplayOptions& options)
      : options_(options),
        mode_(plan::FlowModeFromEnvironment()),
        found_{.app = run.session.traits().package,
               .test = flows.test(),
               .assertion = "screens",
               .noun = "all"},
        file_(flows.NextFile(found_)),
        saved_(mode_ == FlowMode::kOff ? std::nullopt : plan::LoadFlow(file_)),
        map_(saved_),
        campaign_(run, options.exploration, watcher_),
        inspector_(campaign_, ledger, options) {}

  Outcome Run() {
    if (mode_ == FlowMode::kStrict && !saved_)
      throw base::Error(
          fmt::format("There is no map of screens at {}, and "
                      "SCREENPROOF_FLOW_MODE is strict. Run the test with "
                      "SCREENPROOF_FLOW_MODE=update, and commit the file.",
                      file_.string()));
    JudgeDue();
    const std::string& build = campaign_.session().traits().build;
    const bool is_known = saved_ && !build.empty() && saved_->build == build &&
                          std::ranges::all_of(map_.stops(), &Stop::is_reached);
    const std::string end = is_known ? "none, since the map is of this very APK"
                            : mode_ == FlowMode::kStrict
                                ? "none, since SCREENPROOF_FLOW_MODE is strict"
                                : Walk();
    Outcome outcome = campaign_.Finish("", true);
    // No way in the map leads to a crash, so the next run has to look for it
    // again.
    if (std::ranges::none_of(outcome.bugs, [](const Bug& bug) {
          return bug.incident.has_value();
        }))
      found_.build = build;
    Account(outcome);
    outcome.lines.emplace_back("walk", end);
    if (mode_ != FlowMode::kStrict) Keep(outcome);
    return outcome;
  }

 private:
  // Walks and judges in turns, so that a walk knows no more screens than there
  // is time for. Returns why it ended.
  std::string Walk() {
    constexpr double kShareOfTurn = 0.3;
    constexpr double kLastTurnBefore = 0.85;
    ScreenMap::Trail trail;
    GuidedSearch search(campaign_, false,
                        [&](const Offer& offer, const Path& path) {
                          if (campaign_.session().IsInApp())
                            map_.Note(offer, path, trail);
                          return true;
                        });
    const bool counts_steps = options_.exploration.steps.has_value();
    for (int before = -1;
         !search.IsExhausted() && campaign_.steps() > before &&
         campaign_.HasBudget() &&
         (counts_steps || campaign_.Spent() < kLastTurnBefore);) {
      before = campaign_.steps();
      campaign_.LimitTo(counts_steps
                            ? 1
                            : campaign_.Spent() +
                                  kShareOfTurn * (1 - campaign_.Spent()));
      campaign_.Repeat([&] {
        search.Play();
        return !search.IsExhausted();
      });
      campaign_.LimitTo(1);
      JudgeDue();
    }
    return fmt::format(
        "ended after {} steps, since {}", campaign_.steps(),
        search.IsExhausted() ? "nothing new was left to try"
        : counts_steps && campaign_.HasTime()
            ? "MaxSteps allows no more. There may be more screens"
            : "its time was up. There may be more screens; give a longer "
              "Deadline");
  }

  void JudgeDue() {
    for (Stop& stop : map_.stops()) {
      if (!stop.is_due || ExclusionOf(stop.name) != nullptr ||
          !campaign_.HasTime())
        continue;
      stop.is_due = false;
      stop.unjudged = {
          "its steps no longer lead there. If the app has lost it on purpose, "
          "run once with "
          "SCREENPROOF_FLOW_MODE=update"};
      try {
        Judge(stop);
      } catch (const base::Error& error) {
        stop.unjudged = {std::string(base::Lines(error.what()).front())};
      }
      // A screen that only chance or a long history brings up would fail every
      // later gate.
      if (!stop.is_reached && !IsSaved(stop))
        stop.unjudged = {
            "it showed once, and the same steps did not bring it back"};
    }
  }

  void Judge(Stop& stop) {
    for (const Moves& way : map_.WaysTo(stop)) {
      Episode episode = campaign_.NewEpisode();
      episode.Want([](const std::string& /*signature*/) { return false; });
      const std::optional<Moves> taken =
          TakeWay(campaign_, episode, way, stop.key);
      if (!taken) continue;
      stop.is_reached = true;
      stop.is_locked =
          AsksForSecret(*campaign_.session().screen(), taken->empty());
      campaign_.atlas().NoteScreen(*campaign_.session().screen());
      const check::DisplayOutcome outcome = inspector_.Judge(episode);
      stop.judged = outcome.judged;
      stop.unjudged = outcome.unjudged;
      for (const std::string& posture : outcome.judged)
        has_changed_[posture] |=
            std::ranges::count(outcome.unchanged, posture) == 0;
      stop.ways = {*taken};
      return;
    }
  }

  bool IsSaved(const Stop& stop) const {
    return saved_ && saved_->Find(stop.key) != nullptr;
  }

  const Excluding* ExclusionOf(const std::string& name) {
    const auto found = std::ranges::find_if(
        options_.exclusions, [&](const Excluding& exclusion) {
          const std::vector<std::string> words = base::Words(name);
          return !std::ranges::search(words, base::Words(exclusion.screen))
                      .empty();
        });
    if (found == options_.exclusions.end()) return nullptr;
    used_.insert(&*found);
    return &*found;
  }

  // Names each screen once, with what came of all its looks.
  void Account(Outcome& outcome) {
    std::map<std::string, Stop> screens;
    for (const Stop& stop : map_.stops()) {
      Stop& screen = screens[stop.name];
      for (const std::string& posture : stop.judged) {
        if (std::ranges::count(screen.judged, posture) == 0)
          screen.judged.push_back(posture);
      }
      if (stop.is_due)
        screen.unjudged = {"the time was up. Give a longer Deadline"};
      if (!stop.is_due && !stop.unjudged.empty())
        screen.unjudged = stop.unjudged;
      if (stop.is_locked && !stop.is_passed) screen.is_locked = true;
      screen.is_reached |= stop.is_reached && !stop.unjudged.empty();
    }
    for (const std::string& activity : campaign_.atlas().UnreachedActivities())
      screens[activity].unjudged = {
          "the manifest declares it, and no walk has reached it"};
    session::Evidence& evidence = campaign_.session().evidence();
    std::vector<std::string> gaps;
    int judged = 0;
    for (auto& [name, screen] : screens) {
      if (const Excluding* const exclusion = ExclusionOf(name)) {
        outcome.lines.emplace_back("excluded", name + ": " + exclusion->reason);
        evidence.AddGap(name, "excluded: " + exclusion->reason);
        continue;
      }
      // Another look of it has stood in for one that was not reached.
      if (!screen.judged.empty() && !screen.is_reached) screen.unjudged.clear();
      if (screen.is_locked)
        screen.unjudged.emplace_back(
            "the walk stopped at its PIN or sign-in, so the screens behind it "
            "are "
            "unchecked. Get past it in the fixture's SignIn");
      judged += screen.judged.empty() ? 0 : 1;
      if (!screen.judged.empty())
        outcome.lines.emplace_back(
            "judged", name + " in " + base::Join(screen.judged, ", "));
      if (screen.unjudged.empty()) continue;
      // The first reason is the cause of the others.
      screen.unjudged.resize(1);
      evidence.AddGap(name, base::Join(screen.unjudged, "; "));
      gaps.push_back(name + ": " + base::Join(screen.unjudged, "; "));
    }
    for (const std::string& gap : gaps)
      outcome.lines.emplace_back("unjudged", gap);
    const std::string count = fmt::format(
        "screens judged: {} of {} that are known", judged, screens.size());
    outcome.judgement.seen = {count};
    outcome.unreached.clear();
    if (judged == 0 || (base::IsGate() && !gaps.empty()))
      outcome.judgement.unjudged.insert(
          outcome.judgement.unjudged.begin(),
          gaps.empty()
              ? "no screen could be checked. See the warnings, or give more "
                "time"
              : fmt::format("{}. Excluding(\"screen\", \"reason\") lets a gate "
                            "pass without one. {} {}",
                            count,
                            gaps.size() > 1 ? "The first that is left out is"
                                            : "Left out is",
                            gaps.front()));
    else if (!gaps.empty())
      outcome.warnings.push_back(
          fmt::format("{}; a gate would be inconclusive. Left out is {}", count,
                      gaps.front()));
    for (const auto& [posture, has_changed] : has_changed_) {
      if (!has_changed)
        outcome.warnings.push_back(posture + " changed nothing on any screen");
    }
    for (const Excluding& exclusion : options_.exclusions) {
      if (!used_.contains(&exclusion))
        outcome.warnings.push_back("no screen is called " +
                                   base::Quote(exclusion.screen) +
                                   ", which the test excludes");
    }
  }

  void Keep(Outcome& outcome) {
    found_.stages = map_.Stages([&](const Stop& stop) {
      return stop.is_reached || stop.is_due ||
             (IsSaved(stop) && mode_ != FlowMode::kUpdate);
    });
    if (mode_ == FlowMode::kOff) return;
    if (saved_ && saved_->ToJson() == found_.ToJson()) {
      outcome.lines.emplace_back("map", "replayed " + file_.string());
      return;
    }
    // A gate only ever adds to its map, so nobody needs to review that.
    const bool saves = mode_ == FlowMode::kUpdate || base::IsGate();
    const base::Path proposed =
        campaign_.session().evidence().folder() / file_.filename();
    base::WriteFile(proposed, found_.ToJson());
    try {
      if (saves) base::WriteFile(file_, found_.ToJson());
      outcome.lines.emplace_back(
          "map", saves
                     ? "saved as " + file_.string()
                     : proposed.string() +
                           "; a gate or SCREENPROOF_FLOW_MODE=update saves it");
    } catch (const base::Error& error) {
      outcome.warnings.push_back(
          fmt::format("the map of screens is only in {}: {}", proposed.string(),
                      error.what()));
    }
  }

  const internal::DisplayOptions& options_;
  FlowMode mode_;
  plan::Flow found_;
  base::Path file_;
  std::optional<plan::Flow> saved_;
  ScreenMap map_;
  Watcher watcher_;
  Campaign campaign_;
  Inspector inspector_;
  std::map<std::string, bool> has_changed_;
  std::set<const Excluding*> used_;
};

}  // namespace

Outcome CheckEveryScreen(check::AppRun& run, check::Ledger& ledger,
                         plan::FlowStore& flows,
                         const internal::DisplayOptions& options) {
  check::ValidateDisplayOptions(run.session, ledger, options);
  for (const Excluding& exclusion : options.exclusions) {
    if (base::Words(exclusion.screen).empty() ||
        base::Trim(exclusion.reason).empty())
      throw base::Error(
          "Excluding needs a screen's name and a reason, such as "
          "Excluding(\"WidgetSetupActivity\", \"only the launcher opens "
          "it\").");
  }
  return Gate(run, ledger, flows, options).Run();
}

}  // namespace screenproof::explore
