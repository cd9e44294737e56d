// The part of Campaign that confirms a bug, and finds its shortest way.

#include <algorithm>

#include "base/text.h"
#include "explore/campaign.h"
#include "explore/shrink.h"
#include "oracle/behavior/behavior_oracle.h"

namespace screenproof::explore {

namespace {

// An operation that fails only on a search's result is a bug of its own.
std::string VariantOf(const Bug& bug, const Moves& moves) {
  return bug.signature + (bug.kind == Bug::Kind::kList && !moves.empty() &&
                                  moves.back().in_results
                              ? " in results"
                              : "");
}

}  // namespace

std::function<bool()> Campaign::ShrinkingTime() const {
  // With a budget of time, finding more counts for more than a step less.
  constexpr base::Millis kShortTime(2500);
  const base::Millis share =
      overtime_ ? std::min(2 * kShortTime,
                           overtime_->left() /
                               (2 * static_cast<int>(suspects_.size()) + 2))
                : kShortTime;
  const base::Deadline end(!session_.traits().has_virtual_time
                               ? std::chrono::seconds(300)
                           : options_.steps ? std::chrono::seconds(40)
                                            : share);
  return [this, end] { return !end.passed() && !watcher_.wants_stop(); };
}

std::optional<Bug> Campaign::Replay(const Path& path, const Bug& wanted) {
  try {
    if (wanted.kind == Bug::Kind::kTwin) return ReplayTwins(path, wanted);
    Episode episode = NewEpisode(path.base);
    episode.Want([&](const std::string& signature) {
      return signature == wanted.signature;
    });
    // One may be for a notice that does not come this time. More mean that the
    // way is lost.
    int missed = 0;
    for (const Move& move : path.moves) {
      if (std::optional<Bug> bug = episode.Apply(move))
        return bug->signature == wanted.signature ? bug : std::nullopt;
      if (move.from != 0 && !episode.has_moved() && ++missed > 1) break;
    }
  } catch (const base::Error&) {
    // These moves lead where the device cannot follow.
  } catch (const session::AppDied&) {
    // The app did not start on that data.
  }
  return std::nullopt;
}

std::optional<Bug> Campaign::ReplayTwins(const Path& path, const Bug& wanted) {
  ui::ScreenPtr plain;
  for (const bool is_plain : {true, false}) {
    Episode episode = NewEpisode(path.base);
    episode.Want([](const std::string& /*signature*/) { return false; });
    for (const Move& move : path.moves) {
      if (is_plain && move.is_left_out_of_twin) continue;
      if (episode.Apply(move) || !episode.has_moved()) return std::nullopt;
    }
    if (is_plain) plain = session_.screen();
    const std::optional<ui::Finding> finding =
        is_plain ? std::nullopt
                 : oracle::JudgeTwins(*plain, *session_.screen());
    if (!finding) continue;
    Bug bug = episode.BugFor(*finding, Bug::Kind::kTwin);
    bug.panels = {{"uninterrupted", plain->image, {}},
                  {"interrupted", session_.screen()->image, {}}};
    if (bug.signature == wanted.signature) return bug;
  }
  return std::nullopt;
}

// The plain twin: the fact must not change by a mere wait, nor by a relaunch
// after steps that change nothing.
bool Campaign::IsNoise(const Path& path, const Bug& bug) {
  constexpr std::chrono::seconds kLongestToast(4);
  const Move& last = path.moves.back();
  const bool interrupts = last.kind == Move::Kind::kInterruption;
  if (bug.fact.empty() || bug.kind != Bug::Kind::kBehavior ||
      (!interrupts && last.kind != Move::Kind::kRevisit))
    return false;
  Episode episode = NewEpisode(path.base);
  episode.Want([](const std::string& /*signature*/) { return false; });
  const auto value = [&] {
    const oracle::Facts facts = oracle::FactsOf(*session_.screen());
    return facts.contains(bug.fact) ? std::optional(facts.at(bug.fact).value)
                                    : std::nullopt;
  };
  for (const Move& move : std::span(path.moves).first(path.moves.size() - 1)) {
    if ((interrupts || !move.changed) && episode.Apply(move)) return false;
  }
  const std::optional<std::string> before = value();
  const ui::ScreenPtr page = session_.screen();
  episode.Apply(interrupts ? Move{.step = {.kind = ui::Step::Kind::kWait,
                                           .time = kLongestToast}}
                           : last);
  return before != value() &&
         (interrupts || page->activity == session_.screen()->activity);
}

std::optional<Moves> Campaign::Shorten(
    const Path& whole, const std::function<bool(const Path&)>& shows) {
  // Guesses come first, since they cost a replay each: no detours, and the
  // least data that will do.
  std::vector<Path> guesses;
  for (const bool keeps_changes : {false, true}) {
    const Moves straight = Straighten(whole.moves, keeps_changes);
    if (whole.base != nullptr && whole.base->parent != nullptr)
      guesses.push_back({nullptr, straight});
    guesses.push_back({whole.base, straight});
  }
  guesses.push_back(whole);
  const auto [first_twin, end] = std::ranges::unique(
      guesses, {},
      [](const Path& path) { return std::pair(path.base, path.moves.size()); });
  guesses.erase(first_twin, end);
  const auto found = std::ranges::find_if(guesses, shows);
  if (found == guesses.end()) return std::nullopt;
  Path path = *found;
  if (path.base != nullptr && path.base->parent != nullptr) {
    // Often only the oldest data counts.

    const Base* oldest = path.base;
    while (oldest->parent->parent != nullptr) oldest = oldest->parent;
    if (oldest != path.base && shows({oldest, path.moves})) path.base = oldest;
    const Moves flat = FromCleanStart(path);
    const Moves straight = Straighten(flat, true);
    if (shows({nullptr, straight})) {
      path = {nullptr, straight};
    } else if (straight.size() < flat.size() && shows({nullptr, flat})) {
      path = {nullptr, flat};
    } else {
      return std::nullopt;
    }
  }
  return Shrink(
      path.moves,
      [&](const Moves& smaller) {
        return shows({nullptr, smaller});
      },
      ShrinkingTime());
}

void Campaign::Suspect(const Path& path, const Bug& bug) {
  if (is_compared()) return watcher_.on_suspect(path, bug);
  if (atlas().Claim(VariantOf(bug, path.moves)))
    suspects_.emplace(bug.incident ? suspects_.begin() : suspects_.end(), path,
                      bug);
}

void Campaign::PursueSuspects() {
  constexpr int kTimeOfSearchToPursuit = 5;
  // So many still fit into the overtime.
  constexpr size_t kMostWaiting = 4;

  while (
      !suspects_.empty() &&
      (overtime_ || options_.steps || watcher_.wants_stop() ||
       suspects_.size() > kMostWaiting ||
       time_in_pursuit_ * kTimeOfSearchToPursuit <= time_ - deadline_.left())) {
    const auto [path, bug] = std::move(suspects_.front());
    suspects_.pop_front();
    Pursue(path, bug);
  }
}

void Campaign::Pursue(const Path& path, const Bug& bug) {
  constexpr int kMostMisses = 2;
  const std::string job = VariantOf(bug, path.moves);
  const base::Millis left = deadline_.left();
  std::optional<Bug> best;
  bool is_noise = false;
  const std::optional<Moves> fewest = Shorten(path, [&](const Path& tried) {
    std::optional<Bug> again = is_noise ? std::nullopt : Replay(tried, bug);
    if (!again) return false;
    is_noise = !best && IsNoise(tried, bug);
    best = std::move(again);
    return !is_noise;
  });
  // Screenshots are slow, so only this run takes one at every step.
  session_.TakePixelsAlways(fewest.has_value());
  std::optional<Bug> pictured =
      fewest ? Replay({nullptr, *fewest}, bug) : std::nullopt;
  session_.TakePixelsAlways(false);
  time_in_pursuit_ += left - deadline_.left();
  // What differs from run to run is no loss.
  const bool is_of_facts =
      bug.kind == Bug::Kind::kBehavior || bug.kind == Bug::Kind::kTwin;
  if (is_noise || (fewest && is_of_facts && !bug.fact.empty() &&
                   (!pictured || pictured->seen != best->seen)))
    return;
  if (!fewest) {
    if (++misses_[job] < kMostMisses) atlas().Release(job);
    const std::string once = "once, and not again from a clean start: " +
                             std::string(base::Lines(bug.seen).front());
    if (!bug.incident) return Warn(once);
    // A crash that is the host's never gets here. A hang may be that of a busy
    // machine.
    if (bug.incident->kind == ui::Incident::Kind::kCrash ||
        !session_.traits().may_cause_crashes) {
      Bug seen_once = bug;
      seen_once.expected +=
          ". It did not fail again when these steps were replayed from a clean "
          "start";
      return Add(std::move(seen_once));
    }
    if (misses_[job] == 1) outcome.judgement.unjudged.push_back(once);
    return;
  }
  if (pictured) best = std::move(pictured);
  best->signature = VariantOf(bug, *fewest);
  if (best->signature == job || atlas().Claim(best->signature))
    Add(*std::move(best));
}

void Campaign::AskModel(model::Chat& chat, Episode& episode, const Path& path) {
  session_.Look(session::Session::Detail::kWithPixels);
  episode.Follow();
  ui::Judgement judgement = ui::Judgement::Saw("the relations hold");
  oracle::AskAboutBehavior(chat, episode.story().trace(), judgement);
  for (const std::string& reason : judgement.unjudged) Warn(reason);
  for (const ui::Finding& finding : judgement.findings) {
    if (!finding.is_error()) {
      Warn(finding.type + ": " + finding.evidence);
    } else if (Bug bug = episode.BugFor(finding, Bug::Kind::kBehavior);
               path.base->parent == nullptr && atlas().Claim(bug.signature)) {
      Add(std::move(bug));
    } else {
      Warn("on data that earlier episodes made, " + finding.evidence);
    }
  }
}

}  // namespace screenproof::explore
