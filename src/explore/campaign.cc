#include "explore/campaign.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/text.h"
#include "oracle/list/titles.h"
#include "ui/name.h"

namespace screenproof::explore {
namespace {

constexpr size_t kTitles = 8;
// For shrinking the bugs that are still in hand when the budget ends.
constexpr std::chrono::seconds kOvertime(30);

base::Millis TimeFor(const internal::ExploreOptions& options) {
  if (options.deadline.value_or(std::chrono::seconds(1)).count() <= 0 ||
      options.steps.value_or(1) <= 0)
    throw base::Error(
        "The exploration's budget is empty. Give a positive Deadline or "
        "MaxSteps.");
  // A budget of steps is there to be the same on every machine.
  return options.deadline.value_or(options.steps ? std::chrono::minutes(30)
                                                 : std::chrono::minutes(3));
}

// What the test has typed is its own, and the way that it took to a form is
// harmless.
void TrustTest(const ui::Trace& trace, ui::Warrant& warrant) {
  // A shorter text is found in anybody's row.
  constexpr size_t kShortestTitle = 4;
  std::vector<ui::Query> way;
  for (const ui::Moment& moment : trace) {
    const std::string& text = moment.step.text;
    if (moment.Is(ui::Step::Kind::kType) &&
        !ui::IsSearchField(*moment.before, *moment.node())) {
      std::ranges::move(std::exchange(way, {}),
                        std::back_inserter(warrant.allowed));
      const bool was_there =
          std::ranges::any_of(
              &trace.front(), &moment,
              [&](const ui::Moment& earlier) {
                return !ui::FindRows(*earlier.before, text).empty();
              }) ||
          !ui::FindRows(*moment.before, text).empty();
      if (text.size() >= kShortestTitle && !was_there)
        warrant.titles.push_back(text);
    } else if (session::DeedOf(moment) > session::Deed::kMayOpen ||
               std::ranges::any_of(
                   warrant.titles, [&](const std::string& title) {
                     return ui::FieldHolding(*moment.before, title) != nullptr;
                   })) {
      way.clear();
    } else if (moment.Is(ui::Step::Kind::kTap) &&
               moment.step.target->row.empty()) {
      const ui::Node& widget = *moment.node();
      way.push_back(!widget.text.empty()
                        ? ui::Query{ui::Query::Kind::kText, widget.text, 0, {}}
                    : !widget.description.empty()
                        ? ui::Query{ui::Query::Kind::kDescription,
                                    widget.description,
                                    0,
                                    {}}
                        : ui::Query{ui::Query::Kind::kId,
                                    widget.id.empty() ? "?" : widget.id,
                                    0,
                                    {}});
    }
  }
}

}  // namespace

Campaign::Campaign(check::AppRun& run, const internal::ExploreOptions& options,
                   const Watcher& watcher)
    : run_(run),
      session_(run.session),
      options_(options),
      watcher_(watcher),
      dice_(options.seed + options.dice),
      titles_(oracle::MakeTitles(kTitles, ~options.seed)),
      walking_{.author = options.is_offline ? ui::Warrant::Author::kOfflineWalk
                                            : ui::Warrant::Author::kWalk,
               .deletes = true},
      start_(session_.position()),
      time_(TimeFor(options)),
      deadline_(time_) {
  if (!options.is_offline) walking_.titles = titles_;
  for (const Selector& selector : options.avoided)
    walking_.avoided.push_back(selector.query());
  for (const Selector& selector : options.allowed)
    walking_.allowed.push_back(selector.query());
  TrustTest(session_.trace(), walking_);
  // Only the steps of a bug are shown, and those are taken again.
  session_.SetFilming(false);
  is_watched_ = session_.device().WatchCode();
  // The app's code is counted from its next launch on.
  is_fresh_ = session_.screen() != nullptr &&
              (!is_watched_ || !run_.replayer.CanRepeat(start_));
  atlas().AddCoverage(session_.device().ReadCoverage());
}

Campaign::~Campaign() {
  session_.TakePixelsAlways(false);
  session_.SetFilming(true);
  run_.replayer.SetOrigin(std::nullopt);
}

bool Campaign::CanKeepData() {
  return is_watched_ && !is_compared() && start_ == 0 &&
         !session_.DataLasts() && session_.window_mode() == ui::WindowMode();
}

void Campaign::LimitTo(double share) { share_ = share; }

double Campaign::Spent() const {
  return options_.steps && !deadline_.passed()
             ? static_cast<double>(steps_) / *options_.steps
             : 1 - static_cast<double>(deadline_.left().count()) /
                       static_cast<double>(time_.count());
}

bool Campaign::HasBudget() const {
  return Spent() < share_ && !watcher_.wants_stop();
}

void Campaign::CountStep() { watcher_.on_progress(++steps_); }

Episode Campaign::NewEpisode(const Base* base) {
  run_.replayer.SetOrigin(base == nullptr ? std::nullopt : base->copy);
  if (!std::exchange(is_fresh_, false)) run_.replayer.Rewind(start_);
  // An account keeps the items of earlier episodes, and of earlier runs.
  Episode episode(run_, start_, outcome.lists,
                  session_.DataLasts()
                      ? oracle::MakeTitles(kTitles)
                      : oracle::MakeTitles(kTitles, options_.seed),
                  walking_);
  episode.Want([this](const std::string& signature) {
    return !atlas().IsClaimed(signature);
  });
  if (share_ < 1)
    episode.LimitLearning(
        std::chrono::duration_cast<base::Millis>(time_ * share_ / 2));
  return episode;
}

void Campaign::Repeat(const std::function<bool()>& play) {
  constexpr int kMostMishaps = 3;
  if (is_fresh_) session_.Look();
  for (int mishaps = 0; HasBudget();) {
    const int before = steps_;
    try {
      if (!play()) return;
      mishaps = 0;
    } catch (const session::AppDied& death) {
      // Only a launch is left to die of. With no data, that is the whole
      // result.
      if (steps_ == 0) throw;
      Warn("at a launch on the data of earlier steps, " +
           death.incident().Headline());
    } catch (const base::Error& error) {
      mishaps = steps_ > before + 1 ? 0 : mishaps + 1;
      if (mishaps == kMostMishaps && outcome.bugs.empty()) throw;
      Warn(std::string(base::Lines(error.what()).front()));
      if (mishaps == kMostMishaps) return;
    }
    steps_ = std::max(steps_, before + 1);
  }
}

void Campaign::Add(Bug bug) {
  bug.seen = base::Mask(bug.seen);
  // Two tests cannot have one name.
  const std::string name = bug.name;
  for (int number = 2; !atlas().Claim("name " + bug.name); ++number)
    bug.name = name + std::to_string(number);
  watcher_.on_bug(bug);
  if (bug.picture.empty())
    bug.picture = session_.evidence().Save("bug-" + bug.name, bug.panels, true);
  bug.panels.clear();
  bug.trace.clear();
  outcome.bugs.push_back(std::move(bug));
}

void Campaign::Warn(const std::string& warning) {
  constexpr size_t kMostWarnings = 20;
  if (outcome.warnings.size() == kMostWarnings ||
      !atlas().Claim("warn " + base::WithoutDigits(warning)))
    return;
  outcome.warnings.push_back(warning);
  watcher_.on_warning(warning);
}

Outcome Campaign::Finish(const std::string& covered, bool has_checked) {
  overtime_.emplace(kOvertime);
  PursueSuspects();
  atlas().AddCoverage(session_.device().ReadCoverage());
  outcome.unreached = atlas().DescribeUnreached();
  (has_checked ? outcome.judgement.seen : outcome.judgement.unjudged)
      .push_back(has_checked
                     ? fmt::format("{}{}steps: {}; reached: {}; seed {}",
                                   covered, covered.empty() ? "" : "; ", steps_,
                                   atlas().DescribeReached(), options_.seed)
                     : fmt::format(
                           "{}; seed {}",
                           covered.empty() ? "no step could be taken" : covered,
                           options_.seed));
  if (!refused.empty())
    Warn(fmt::format(
        "not pressed, since they may do harm: {}. Name a harmless one with "
        "Allowing",
        base::Shorten(base::Join({refused.begin(), refused.end()}, ", "),
                      400)));
  try {
    run_.replayer.SetOrigin(std::nullopt);
    // The command has no test that goes on.
    if (!options_.is_offline) run_.replayer.Rewind(start_);
    session_.evidence().Save(
        "explored",
        {{"", session_.Look(session::Session::Detail::kWithPixels)->image, {}}},
        false);
  } catch (const std::runtime_error& error) {
    Warn(fmt::format(
        "the app could not be brought back to where the exploration began: {}",
        error.what()));
  }
  return outcome;
}

}  // namespace screenproof::explore
