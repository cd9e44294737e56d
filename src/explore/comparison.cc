#include "explore/comparison.h"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <mutex>
#include <set>

#include "base/text.h"
#include "check/display_check.h"
#include "device/apk.h"
#include "explore/build.h"
#include "explore/inspector.h"
#include "explore/script.h"
#include "explore/shrink.h"
#include "explore/upgrade.h"
#include "oracle/behavior/builds.h"

namespace screenproof::explore {

namespace {

// Runs one job on each device at once.
template <typename OnOld, typename OnNew>
auto OnBoth(OnOld on_old, OnNew on_new) {
  auto of_old = std::async(std::launch::async, on_old);
  auto of_new = on_new();
  return std::pair(of_old.get(), std::move(of_new));
}

// Something that is worse in the new build, after so many moves.
struct Suspicion {
  size_t moves = 0;
  std::string signature;
  // One that the new build shows by itself, or else what differs from the old
  // one.
  std::optional<Bug> bug;
  ui::Finding difference = {};
};

class Comparison {
 public:
  Comparison(check::AppRun& old_run, check::AppRun& new_run,
             check::Ledger& ledger, const internal::ExploreOptions& options,
             const Watcher& watcher)
      : options_(options),
        old_options_(Reseeded(options)),
        watcher_(watcher),
        ledger_(ledger),
        old_(old_run, old_options_, watcher, Noting(old_trail_)),
        new_(new_run, options, watcher, Noting(new_trail_)) {}

  Outcome Run(const std::string& new_apk) {
    constexpr double kShareOfScreens = 0.3;
    constexpr double kShareBeforeUpgrade = 0.9;
    // Short enough for both builds to lead several times a minute.
    constexpr double kShareOfEpisode = 0.1;
    const device::BuildFacts was = old_.session().device().ReadBuild();
    const device::BuildFacts is = new_.session().device().ReadBuild();
    FavourChangedCode(was, is);
    const bool upgrades = is.version >= was.version;
    Campaign& campaign = new_.campaign();
    double spent_on_screens = 0;
    double share = options_.steps ? 1 : kShareOfEpisode;
    while (share <= 1 && campaign.HasBudget() &&
           campaign.Spent() <
               (upgrades && !options_.steps ? kShareBeforeUpgrade : 1)) {
      const int before = campaign.steps();
      for (Build* const build : {&old_, &new_})
        build->campaign().LimitTo(
            std::min(1.0, build->campaign().Spent() + share));
      Exchange();
      // A slow app may need a whole episode to start.
      if (campaign.steps() == before) share *= 2;
      for (Build* const build : {&old_, &new_}) build->campaign().LimitTo(1);
      for (Stop& stop : map_.stops()) {
        const double start = campaign.Spent();
        if (!stop.is_due || !campaign.HasTime() ||
            spent_on_screens > kShareOfScreens * start)
          continue;
        CompareScreen(stop);
        spent_on_screens += campaign.Spent() - start;
      }
    }
    std::string covered = fmt::format(
        "steps taken on both builds: {}; screens compared for display defects: "
        "{}",
        compared_, screens_);
    if (upgrades) {
      if (was.signer != is.signer)
        campaign.Warn(
            "the builds are signed otherwise, so a phone would refuse this "
            "upgrade. Hosted Android made it anyway");
      const std::string upgrade = CheckUpgrade(old_, filling_, new_apk);
      covered +=
          "; " +
          (upgrade.empty()
               ? "no upgrade was tried, since the old build could not be filled"
               : upgrade);
    } else {
      covered +=
          "; no upgrade was tried, since the new build has the lower version "
          "code";
    }
    Outcome outcome = campaign.Finish(covered, compared_ > 0);
    std::ranges::move(old_.campaign().outcome.bugs,
                      std::back_inserter(outcome.bugs));
    return outcome;
  }

 private:
  static internal::ExploreOptions Reseeded(internal::ExploreOptions options) {
    options.dice = 1;
    return options;
  }

  GuidedSearch::Visitor Noting(ScreenMap::Trail& trail) {
    return [this, &trail](const Offer& offer, const Path& path) {
      const std::scoped_lock lock(mutex_);
      // A screen is compared as the device starts, and not turned.
      if (std::ranges::count(path.moves, Move::Kind::kRotate, &Move::kind) == 0)
        map_.Note(offer, path, trail);
      return true;
    };
  }

  void FavourChangedCode(const device::BuildFacts& was,
                         const device::BuildFacts& is) {
    std::vector<std::string> changed;
    for (const auto& [name, digest] : is.classes) {
      if (!was.classes.contains(name) || was.classes.at(name) != digest)
        changed.push_back(name);
    }
    // With more, the obfuscator or the compiler has changed them.
    constexpr size_t kMostTelling = 40;
    if (changed.size() <= kMostTelling) watcher_.atlas->Favour(changed);
  }

  // Each build explores, and then takes the other's steps.
  void Exchange() {
    const auto led =
        OnBoth([&] { return old_.Lead(); }, [&] { return new_.Lead(); });
    const auto& [old_moves, by_old] = led.first;
    const auto& [new_moves, by_new] = led.second;
    const auto [old_after_new, new_after_old] =
        OnBoth([&] { return old_.Follow(led.second.first); },
               [&] { return new_.Follow(led.first.first); });
    for (const Record* const record : {&by_old, &old_after_new}) {
      for (const auto& [number, bug] : record->bugs) {
        if (bug.incident) old_crashes_.insert(bug.incident->Cause());
      }
    }
    Judge(old_moves, by_old, new_after_old);
    Judge(new_moves, old_after_new, by_new);
  }

  void Judge(const Moves& moves, const Record& in_old, const Record& in_new) {
    const size_t both = std::min(in_old.screens.size(), in_new.screens.size());
    for (size_t i = 1; i < both; ++i)
      compared_ +=
          in_old.screens[i] != nullptr && in_new.screens[i] != nullptr ? 1 : 0;
    KeepIfFilling(moves, in_old);
    // What has been settled must not hide what comes after it.
    for (std::optional<Suspicion> suspicion;
         (suspicion = FirstSuspicion(moves, in_old, in_new,
                                     [&](const std::string& signature) {
                                       return !settled_.contains(signature);
                                     }))
             .has_value() &&
         !watcher_.wants_stop();) {
      settled_.insert(suspicion->signature);
      Pursue({moves.begin(),
              moves.begin() + static_cast<std::ptrdiff_t>(suspicion->moves)},
             *suspicion);
    }
  }

  void KeepIfFilling(Moves moves, const Record& in_old) {
    moves.resize(std::min(
        moves.size(), in_old.screens.empty() ? 0 : in_old.screens.size() - 1));
    if (std::ranges::any_of(in_old.bugs, [](const auto& entry) {
          return entry.second.incident.has_value();
        }))
      return;
    std::erase_if(
        moves, [](const Move& move) { return move.kind != Move::Kind::kStep; });
    if (std::ranges::count(moves, true, &Move::changed) >
        std::ranges::count(filling_, true, &Move::changed))
      filling_ = moves;
  }

  std::optional<Suspicion> FirstSuspicion(
      const Moves& moves, const Record& in_old, const Record& in_new,
      const std::function<bool(const std::string&)>& is_wanted) const {
    std::vector<oracle::BothBuilds> history;
    // Once the builds have parted, later differences only follow from that.
    bool are_in_step = true;
    for (size_t i = 0; i < in_new.screens.size(); ++i) {
      const ui::ScreenPtr old_screen =
          i < in_old.screens.size() ? in_old.screens[i] : nullptr;
      const auto bug = in_new.bugs.find(i);
      are_in_step &= (old_screen == nullptr) == (in_new.screens[i] == nullptr);
      if (bug != in_new.bugs.end() && !in_old.bugs.contains(i) &&
          is_wanted(bug->second.signature) &&
          (are_in_step ||
           (bug->second.incident &&
            !old_crashes_.contains(bug->second.incident->Cause()))))
        return Suspicion{i, bug->second.signature, bug->second};
      if (!are_in_step || old_screen == nullptr) continue;
      const Move move = i == 0 ? Move() : moves[i - 1];
      history.push_back({move.step, old_screen, in_new.screens[i],
                         move.kind != Move::Kind::kStep ||
                             move.step.kind == ui::Step::Kind::kRelaunch});
      const std::optional<ui::Finding> difference =
          oracle::JudgeBuilds(history);
      const bool has_own_bug =
          bug != in_new.bugs.end() || in_old.bugs.contains(i);
      if (difference && !has_own_bug &&
          is_wanted(difference->type + difference->widget))
        return Suspicion{i, difference->type + difference->widget, std::nullopt,
                         *difference};
      are_in_step = !difference &&
                    (bug != in_new.bugs.end()) == in_old.bugs.contains(i) &&
                    ui::PageOf(*old_screen) == ui::PageOf(*in_new.screens[i]);
    }
    return std::nullopt;
  }

  void Pursue(const Moves& moves, const Suspicion& suspected) {
    std::optional<Suspicion> last;
    std::pair<Record, Record> records;
    const auto shows = [&](const Path& path) {
      records = OnBoth([&] { return old_.Follow(path.moves); },
                       [&] { return new_.Follow(path.moves); });
      std::optional<Suspicion> again =
          FirstSuspicion(path.moves, records.first, records.second,
                         [&](const std::string& signature) {
                           return signature == suspected.signature;
                         });
      if (!again || again->moves != path.moves.size()) return false;
      last = std::move(again);
      return true;
    };
    const std::optional<Moves> fewest =
        new_.campaign().Shorten({nullptr, moves}, shows);
    if (!fewest) return;
    const std::string seen = last.value().difference.evidence;
    for (Build* const build : {&old_, &new_})
      build->session().TakePixelsAlways(true);
    // What differs from run to run is no regression.
    const bool is_steady =
        shows({nullptr, *fewest}) && last.value().difference.evidence == seen;
    for (Build* const build : {&old_, &new_})
      build->session().TakePixelsAlways(false);
    if (!is_steady) return;
    const Suspicion& found = last.value();
    // A control that has asked for a permission has done something.
    if (found.difference.type == "dead_control" &&
        !new_.session().trace().empty() &&
        new_.session().trace().back().brought_system_dialog)
      return;
    Bug bug = found.bug
                  ? *found.bug
                  : BugFor(found.difference, *records.second.screens.back());
    const ui::Finding::Compared place =
        found.difference.compared.value_or(ui::Finding::Compared());
    if (const ui::ScreenPtr screen = old_.session().screen(); screen != nullptr)
      bug.panels.insert(bug.panels.begin(),
                        {"the old build",
                         screen->image,
                         {{place.bounds, "", ui::Outline::Tone::kGood}}});
    if (!found.bug && OldBuildIsStale(place.fact)) return;
    if (!bug.fact.empty() && !reported_facts_.insert(bug.fact).second) return;
    new_.campaign().Add(std::move(bug));
  }

  Bug BugFor(const ui::Finding& difference, const ui::Screen& screen) {
    return new_.episode().BugWith(
        {.kind = Bug::Kind::kBehavior,
         .signature = difference.type + difference.widget,
         .name = NameFrom(difference.type + " in " + screen.ShortActivity()),
         .seen = difference.type + ": " + difference.evidence,
         .panels = {{"the new build",
                     screen.image,
                     {{difference.bounds, difference.type,
                       ui::Outline::Tone::kBad}}}},
         .expected = "the new build does what the old one did",
         .fact = difference.compared.value_or(ui::Finding::Compared()).fact},
        AssertionsOfTexts(difference.others));
  }

  // The old build is no specification where it disagrees with itself after a
  // relaunch.
  bool OldBuildIsStale(const std::string& key) {
    const auto value = [&](Build& build) {
      const oracle::Facts facts = oracle::FactsOf(*build.session().screen());
      return facts.contains(key) ? std::optional(facts.at(key).value)
                                 : std::nullopt;
    };
    const std::optional<std::string> in_new = value(new_);
    const ui::ScreenPtr page = old_.session().screen();
    try {
      return (key.starts_with("label ") || key.starts_with("row ")) &&
             old_.campaign().run().replayer.RelaunchInto(*page) &&
             value(old_) == in_new;
    } catch (const std::runtime_error&) {
      return true;
    }
  }

  void CompareScreen(Stop& stop) {
    stop.is_due = false;
    internal::DisplayOptions options;
    options.Add(IgnoringType("state_loss"));
    options.Add(FullScreen() | NightMode() |
                SplitScreen(Pane::kTop, PaneSize::kSmall) | FontScale(1.3));
    const auto inspect = [&](Build& build, check::Ledger& ledger,
                             const Moves& way) {
      build.Follow(way);
      const ui::ScreenPtr picture = build.session().Photograph();
      return std::pair(picture, check::InspectDisplay(build.campaign().run(),
                                                      ledger, options));
    };
    try {
      std::optional<Moves> way;
      for (const Moves& tried : map_.WaysTo(stop)) {
        if (way || new_.Follow({}).screens.empty()) break;
        new_.episode().Want(
            [](const std::string& /*signature*/) { return false; });
        way = TakeWay(new_.campaign(), new_.episode(), tried, stop.key);
      }
      if (!way) return;
      stop.is_reached = true;
      stop.ways = {*way};
      const auto [in_old, in_new] = OnBoth(
          [&] { return inspect(old_, old_ledger_, *way); },
          [&] {
            const ui::ScreenPtr picture = new_.session().Photograph();
            return std::pair(
                picture,
                check::InspectDisplay(new_.campaign().run(), ledger_, options));
          });
      if (ui::PageOf(*in_old.first) != ui::PageOf(*in_new.first)) {
        // A dialog at the first start may come late, or not at all.
        if (old_.Follow(*way).screens.size() == way->size() + 1 &&
            ui::PageOf(*old_.session().Look()) != ui::PageOf(*in_new.first) &&
            new_.Follow(*way).screens.size() == way->size() + 1 &&
            ui::PageOf(*new_.session().Look()) == ui::PageOf(*in_new.first))
          Note(stop, "is new", in_old.first, in_new.first);
        return;
      }
      ++screens_;
      Note(stop, oracle::DescribeChange(*in_old.first, *in_new.first),
           in_old.first, in_new.first);
      ReportNewDefects(in_old.second, in_new.second, options);
    } catch (const std::runtime_error& error) {
      new_.campaign().Warn(stop.name + " was not compared: " +
                           std::string(base::Lines(error.what()).front()));
    }
  }

  void ReportNewDefects(const check::DisplayOutcome& in_old,
                        const check::DisplayOutcome& in_new,
                        const internal::DisplayOptions& options) {
    const auto count = [](const check::DisplayOutcome& outcome,
                          const std::string& type) {
      return std::ranges::count_if(
          outcome.errors,
          [&](const ui::Sighting& one) { return one.defect.type == type; });
    };
    std::vector<ui::Sighting> errors;
    for (const ui::Sighting& error : in_new.errors) {
      // A widget that is reworded has another name, so only one more of a type
      // counts.
      if (count(in_new, error.defect.type) > count(in_old, error.defect.type) &&
          std::ranges::count(in_old.judged, error.defect.posture) > 0 &&
          std::ranges::none_of(in_old.errors,
                               [&](const ui::Sighting& one) {
                                 return one.defect.id == error.defect.id;
                               }) &&
          settled_
              .insert(error.defect.type + error.defect.screen +
                      error.defect.widget)
              .second)
        errors.push_back(error);
    }
    if (!errors.empty())
      new_.campaign().Add(DisplayBug(new_.episode(),
                                     new_.session().window_mode(), options,
                                     in_new, errors));
  }

  void Note(const Stop& stop, const std::string& change,
            const ui::ScreenPtr& in_old, const ui::ScreenPtr& in_new) {
    if (change.empty() || !settled_.insert("change " + stop.name).second)
      return;
    const std::string line = fmt::format(
        "{} {}: {}", stop.name, change,
        new_.session().evidence().Save("change",
                                       {{"the old build", in_old->image, {}},
                                        {"the new build", in_new->image, {}}},
                                       true));
    new_.campaign().outcome.lines.emplace_back("change", line);
    watcher_.on_change(line);
  }

  const internal::ExploreOptions& options_;
  internal::ExploreOptions old_options_;
  const Watcher& watcher_;
  check::Ledger& ledger_;
  // No baseline hides what the old build has.
  check::Ledger old_ledger_{"", "the old build"};
  std::mutex mutex_;
  ScreenMap map_{std::nullopt};
  ScreenMap::Trail old_trail_;
  ScreenMap::Trail new_trail_;
  Build old_;
  Build new_;
  Moves filling_;
  std::set<std::string> settled_;
  std::set<std::string> reported_facts_;
  std::set<std::string> old_crashes_;
  int compared_ = 0;
  int screens_ = 0;
};

}  // namespace

std::unique_ptr<check::AppRun> LaunchOldBuild(
    check::AppRun& new_run, const std::string& apk,
    std::shared_ptr<session::Evidence> evidence) {
  if (!device::IsHosted(new_run.target))
    throw base::Error(
        "Two builds are compared on two hosted devices. Give two APKs, and "
        "name no other device.");
  const std::string package = device::ReadApk(apk).package;
  if (package != new_run.session.traits().package)
    throw base::Error(
        fmt::format("The old APK is the app {}, and the new one is {}. Give "
                    "two builds of one app.",
                    package, new_run.session.traits().package));
  device::Target target = new_run.target;
  target.app = apk;
  try {
    auto run = std::make_unique<check::AppRun>(device::OpenDevice(target),
                                               new_run.session.options(),
                                               std::move(evidence));
    run->replayer.SignInAs(new_run.replayer);
    run->replayer.Run(new_run.session.trace());
    return run;
  } catch (const std::runtime_error& error) {
    throw base::Error(fmt::format(
        "The old build does not start, so there is nothing to compare with: {}",
        error.what()));
  }
}

Outcome CompareBuilds(check::AppRun& old_run, check::AppRun& new_run,
                      check::Ledger& ledger,
                      const internal::ExploreOptions& options,
                      const Watcher& watcher) {
  return Comparison(old_run, new_run, ledger, options, watcher)
      .Run(new_run.target.app);
}

}  // namespace screenproof::explore
