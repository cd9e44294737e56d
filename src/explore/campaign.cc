#include "explore/campaign.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/text.h"
#include "check/wording.h"
#include "explore/script.h"
#include "explore/shrink.h"
#include "oracle/list/titles.h"
#include "ui/name.h"

namespace screenproof::explore {
namespace {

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
    : walker(options.seed),
      run_(run),
      session_(run.session),
      options_(options),
      watcher_(watcher),
      walking_{.author = options.is_offline ? ui::Warrant::Author::kOfflineWalk
                                            : ui::Warrant::Author::kWalk,
               .titles = Walker::Texts(),
               .deletes = true},
      start_(session_.position()),
      deadline_(TimeFor(options)) {
  for (const Selector& selector : options.avoided)
    walking_.avoided.push_back(selector.query());
  for (const Selector& selector : options.allowed)
    walking_.allowed.push_back(selector.query());
  TrustTest(session_.trace(), walking_);
}

Campaign::~Campaign() { session_.TakePixelsAlways(false); }

bool Campaign::HasBudget() const {
  return !deadline_.passed() && steps_ < options_.steps.value_or(steps_ + 1) &&
         !watcher_.wants_stop();
}

std::function<bool()> Campaign::ShrinkingTime() const {
  const base::Deadline end(
      std::chrono::seconds(session_.traits().has_virtual_time ? 40 : 300));
  return [this, end] { return !end.passed() && !watcher_.wants_stop(); };
}

Episode Campaign::NewEpisode() {
  constexpr size_t kTitles = 8;
  // An account keeps the items of earlier episodes, and of earlier runs.
  return {run_, start_, outcome.lists,
          session_.DataLasts() ? oracle::MakeTitles(kTitles)
                               : oracle::MakeTitles(kTitles, options_.seed),
          walking_};
}

Move Campaign::NextStep(const Episode& episode) {
  return {.step = walker.Next(session_.screen(),
                              session_.GuardFor(episode.warrant()),
                              *episode.warrant())};
}

void Campaign::Repeat(const std::function<bool()>& play) {
  constexpr int kMostMishaps = 3;
  session_.Look();
  for (int mishaps = 0; HasBudget();) {
    const int before = steps_;
    try {
      if (!play()) return;
      mishaps = 0;
    } catch (const base::Error& error) {
      mishaps = steps_ > before + 1 ? 0 : mishaps + 1;
      if (mishaps == kMostMishaps && outcome.bugs.empty()) throw;
      Warn(std::string(base::Lines(error.what()).front()));
      if (mishaps == kMostMishaps) return;
    }
    steps_ = std::max(steps_, before + 1);
  }
}

std::optional<Bug> Campaign::Replay(const Moves& moves,
                                    const std::string& signature) {
  try {
    Episode episode = NewEpisode();
    for (const Move& move : moves) {
      if (std::optional<Bug> bug = episode.Apply(move))
        return bug->signature == signature ? bug : std::nullopt;
    }
  } catch (const base::Error&) {
    // These moves lead where the device cannot follow.
  }
  return std::nullopt;
}

void Campaign::Pursue(const Moves& moves, const Bug& bug) {
  // An operation that fails only on a search's result is a bug of its own.
  const auto variant = [&](const Moves& shown_by) {
    const bool in_results = bug.kind == Bug::Kind::kList && !shown_by.empty() &&
                            shown_by.back().in_results;
    return bug.signature + (in_results ? " in results" : "");
  };
  if (pursued_.contains(variant(moves))) return;
  std::optional<Bug> best = Replay(moves, bug.signature);
  if (!best) {
    const std::string once = "once, and not again from a clean start: " +
                             std::string(base::Lines(bug.seen).front());
    if (!bug.incident) return Warn(once);
    // A crash is never a pass. Only the host may be to blame for one.
    if (session_.traits().may_cause_crashes)
      return outcome.judgement.unjudged.push_back(once);
    pursued_.insert(variant(moves));
    return Add(bug);
  }
  pursued_.insert(variant(moves));
  const Moves fewest = Shrink(
      moves,
      [&](const Moves& smaller) {
        std::optional<Bug> again = Replay(smaller, bug.signature);
        if (!again || again->steps > best->steps) return false;
        best = std::move(again);
        return true;
      },
      ShrinkingTime());
  if (variant(fewest) != variant(moves) &&
      !pursued_.insert(variant(fewest)).second)
    return;
  // Screenshots are slow, so only this run takes one at every step.
  session_.TakePixelsAlways(true);
  if (std::optional<Bug> pictured = Replay(fewest, bug.signature))
    best = std::move(pictured);
  session_.TakePixelsAlways(false);
  best->picture =
      session_.evidence().Save("bug-" + best->name, best->panels, true);
  best->signature = variant(fewest);
  Add(std::move(*best));
}

void Campaign::Add(Bug bug) {
  bug.panels.clear();
  bug.seen = base::Mask(bug.seen);
  watcher_.on_bug(bug);
  outcome.bugs.push_back(std::move(bug));
}

void Campaign::Warn(const std::string& warning) {
  constexpr size_t kMostWarnings = 20;
  if (outcome.warnings.size() < kMostWarnings &&
      std::ranges::count(outcome.warnings, warning) == 0)
    outcome.warnings.push_back(warning);
}

Outcome Campaign::Finish(const std::string& covered, bool has_checked) {
  (has_checked ? outcome.judgement.seen : outcome.judgement.unjudged)
      .push_back(fmt::format("{}; seed {}", covered, options_.seed));
  if (!walker.refused().empty())
    Warn(fmt::format(
        "not pressed, since they may do harm: {}. Name a harmless one with "
        "Allowing",
        base::Shorten(
            base::Join({walker.refused().begin(), walker.refused().end()},
                       ", "),
            400)));
  try {
    run_.replayer.Rewind(start_);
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

CheckResult ResultOf(session::Session& session, const Outcome& outcome,
                     const std::string& expected, const std::string& suite) {
  const size_t count = outcome.bugs.size();
  ui::Judgement judgement = outcome.judgement;
  for (const Bug& bug : outcome.bugs)
    judgement.Add(ui::Judgement::Found(bug.name, bug.seen));
  check::Message message(judgement);
  const Verdict verdict = message.verdict();
  if (verdict != Verdict::kInconclusive)
    message.Add("Expected", expected)
        .Add("Actual", count == 0 ? "none"
                                  : fmt::format("{} bug{}", count,
                                                count == 1 ? "" : "s"));
  for (size_t i = 0; i < count; ++i) {
    const Bug& bug = outcome.bugs[i];
    message.Add("bug", bug.seen)
        .Add("picture", bug.picture)
        .Add(
            "steps",
            fmt::format("{}\n{}", bug.steps,
                        TestCaseFor(suite, fmt::format("{}{}", bug.name, i + 1),
                                    bug.script)));
  }
  for (const std::string& covered : judgement.seen)
    message.Add("covered", covered);
  for (size_t i = verdict == Verdict::kInconclusive ? 1 : 0;
       i < judgement.unjudged.size(); ++i)
    message.Add("warning", judgement.unjudged[i]);
  for (const std::string& warning : outcome.warnings)
    message.Add("warning", warning);
  return message.Finish(session);
}

}  // namespace screenproof::explore
