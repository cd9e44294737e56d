#include "explore/inspector.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "explore/script.h"
#include "explore/shrink.h"

namespace screenproof::explore {

Inspector::Inspector(Campaign& campaign, check::Ledger& ledger,
                     internal::DisplayOptions options)
    : campaign_(campaign), ledger_(ledger), options_(std::move(options)) {
  if (options_.postures.empty()) options_.postures.push_back(FullScreen());
}

std::vector<ui::Sighting> Inspector::NewErrors(
    const check::DisplayOutcome& outcome) const {
  std::vector<ui::Sighting> errors = outcome.errors;
  std::erase_if(errors, [&](const ui::Sighting& error) {
    return reported_.contains(error.defect.id);
  });
  return errors;
}

std::optional<Episode> Inspector::Reach(const Path& path, size_t state) {
  std::optional<Episode> episode(campaign_.NewEpisode(path.base));
  episode->Want([](const std::string& /*signature*/) { return false; });
  for (const Move& move : path.moves) {
    if (episode->Apply(move)) return std::nullopt;
  }
  if (OfferOf(episode->story(), episode->story().size() - 1, false).state !=
      state)
    episode.reset();
  return episode;
}

bool Inspector::Visit(const Offer& offer, const Path& path) {
  if (!campaign_.session().IsInApp() || !visited_.insert(offer.look).second)
    return true;
  const check::DisplayOutcome first =
      check::InspectDisplay(campaign_.run(), ledger_, options_);
  judged_ += first.result.verdict() == Verdict::kInconclusive ? 0 : 1;
  for (const std::string& reason : first.unjudged) campaign_.Warn(reason);
  const std::vector<ui::Sighting> suspected = NewErrors(first);
  if (suspected.empty()) return true;
  // The last move is always kept, and this one changes nothing.
  Path whole = path;
  whole.moves.push_back(
      {.step = {ui::Step::Kind::kUnknown}, .from = offer.state});
  const std::optional<Moves> fewest = campaign_.Shorten(
      whole,
      [&](const Path& tried) { return Reach(tried, offer.state).has_value(); });
  // The short way may lack the data that showed the defect.
  if (!(fewest && Confirm({nullptr, *fewest}, offer.state)) &&
      !Confirm({nullptr, FromCleanStart(path)}, offer.state))
    campaign_.Warn("once, and not again from a clean start: " +
                   suspected.front().evidence);
  for (const ui::Sighting& error : suspected) reported_.insert(error.defect.id);
  return false;
}

bool Inspector::Confirm(const Path& path, size_t state) {
  campaign_.session().SetFilming(true);
  const std::optional<Episode> episode = Reach(path, state);
  campaign_.session().SetFilming(false);
  const size_t known = reported_.size();
  if (episode) Judge(*episode);
  return reported_.size() > known;
}

check::DisplayOutcome Inspector::Judge(const Episode& episode) {
  check::DisplayOutcome outcome =
      check::InspectDisplay(campaign_.run(), ledger_, options_);
  const std::vector<ui::Sighting> errors = NewErrors(outcome);
  if (errors.empty()) return outcome;
  // The pages of an activity often share a layout, and with it a defect.
  bool has_new_cause = false;
  for (const ui::Sighting& error : errors) {
    reported_.insert(error.defect.id);
    ui::Defect anywhere = error.defect;
    anywhere.page.clear();
    has_new_cause |= causes_.insert(ui::DefectId(anywhere)).second;
  }
  if (!has_new_cause) {
    for (const ui::Sighting& error : errors)
      campaign_.outcome.lines.emplace_back(
          "also",
          fmt::format("{} of {} on {} [id {}]", error.defect.type,
                      error.defect.widget, outcome.screen, error.defect.id));
    return outcome;
  }
  campaign_.Add(DisplayBug(episode, campaign_.session().window_mode(), options_,
                           outcome, errors));
  return outcome;
}

Bug DisplayBug(const Episode& episode, const ui::WindowMode& held,
               const internal::DisplayOptions& options,
               const check::DisplayOutcome& outcome,
               const std::vector<ui::Sighting>& errors) {
  std::vector<std::string> lines;
  for (const ui::Sighting& error : errors) {
    lines.push_back(fmt::format("{} on {} in {}: {} [id {}]", error.defect.type,
                                outcome.screen, error.defect.posture,
                                error.evidence, error.defect.id));
  }
  std::vector<std::string> postures;
  for (const Posture& posture : options.postures) {
    for (const ui::WindowMode& mode : posture.modes()) {
      if (std::ranges::any_of(errors, [&](const ui::Sighting& error) {
            return error.defect.posture == held.With(mode).name();
          }))
        postures.push_back(CodeFor(mode));
    }
  }
  if (postures.empty()) postures.emplace_back("FullScreen()");
  const ui::Defect& first = errors.front().defect;
  Bug bug =
      episode.BugWith({.kind = Bug::Kind::kDisplay,
                       .signature = first.id,
                       .name = NameFrom(first.type + " in " + first.screen),
                       .seen = base::Join(lines, "\n          "),
                       .expected = "no display defect"},
                      {fmt::format("EXPECT_NO_DISPLAY_DEFECT(app(), {});",
                                   base::Join(postures, ", "))});
  bug.picture = outcome.picture;
  for (const ui::Sighting& error : errors)
    bug.findings.push_back(error.defect.id);
  return bug;
}

}  // namespace screenproof::explore
