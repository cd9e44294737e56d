#include "explore/campaign.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "check/cleanup.h"
#include "check/wording.h"
#include "explore/script.h"
#include "explore/shrink.h"
#include "plan/values.h"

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

}  // namespace

Campaign::Campaign(session::Session& session,
                   const internal::ExploreOptions& options,
                   const Watcher& watcher)
    : walker(options.seed, session.is_signed_in()),
      session_(session),
      options_(options),
      watcher_(watcher),
      start_(session.position()),
      deadline_(TimeFor(options)) {
  forbidden_.reserve(options.avoided.size());
  for (const Selector& selector : options.avoided)
    forbidden_.push_back(selector.query());
  session.Forbid(forbidden_);
  session.MarkConstants();
  if (session.device().has_server_data()) walker.Trust(session.Actions());
}

Campaign::~Campaign() {
  session_.Forbid({});
  session_.TakePixelsAlways(false);
}

bool Campaign::HasBudget() const {
  return !deadline_.passed() && steps_ < options_.steps.value_or(steps_ + 1) &&
         !watcher_.wants_stop();
}

std::function<bool()> Campaign::ShrinkingTime() const {
  const base::Deadline end(
      std::chrono::seconds(session_.device().has_virtual_time() ? 40 : 300));
  return [this, end] { return !end.passed() && !watcher_.wants_stop(); };
}

Episode Campaign::NewEpisode() {
  constexpr size_t kTitles = 8;
  // An account keeps the items of earlier episodes, and of earlier runs.
  return {session_, start_, outcome.lists,
          session_.is_signed_in() ? plan::MakeTitles(kTitles)
                                  : plan::MakeTitles(kTitles, options_.seed)};
}

void Campaign::Repeat(const std::function<bool()>& play) {
  try {
    PlayWhileThereIsBudget(play);
  } catch (...) {
    PlanCleanUp();
    throw;
  }
  PlanCleanUp();
}

void Campaign::PlanCleanUp() {
  for (const KnownList& list : outcome.lists) {
    if (!session_.is_signed_in() || list.page == nullptr) continue;
    session_.AtEnd([&session = session_, list, forbidden = forbidden_] {
      session.Forbid(forbidden);
      check::RemoveItems(session, {{}, list.noun, "", {}}, *list.page,
                         list.titles);
      session.Forbid({});
    });
  }
}

void Campaign::PlayWhileThereIsBudget(const std::function<bool()>& play) {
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
  if (!best)
    return Warn("once, and not again from a clean start: " +
                std::string(base::Lines(bug.seen).front()));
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
  bug.seen = session_.Mask(bug.seen);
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
  outcome.covered = fmt::format("{}; seed {}", covered, options_.seed);
  outcome.has_checked = has_checked;
  try {
    session_.Forbid({});
    session_.Rewind(start_);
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
  const Verdict verdict = count > 0             ? Verdict::kFail
                          : outcome.has_checked ? Verdict::kPass
                                                : Verdict::kInconclusive;
  check::Message message(
      verdict == Verdict::kInconclusive ? outcome.covered + "." : "");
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
  if (verdict != Verdict::kInconclusive)
    message.Add("covered", outcome.covered);
  for (const std::string& warning : outcome.warnings)
    message.Add("warning", warning);
  return message.Finish(verdict, session);
}

}  // namespace screenproof::explore
