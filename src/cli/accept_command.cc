#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output_folder.h"
#include "plan/flow_store.h"

namespace screenproof::cli {
namespace {

// One change that the run proposes to the team's files.
struct Proposal {
  enum class Kind { kError, kWarning, kFixed, kFlow };

  std::string id;
  Kind kind;
  std::vector<std::string> lines;
  std::function<void()> apply;
};

class Review {
 public:
  explicit Review(const AcceptOptions& options)
      : options_(options), baseline_(ui::Baseline::Load(options.baseline)) {
    const OutputFolder output(options.folder);
    std::set<std::string> seen;
    for (const auto& [folder, sightings] : output.sightings) {
      for (const ui::Sightings::Screen& screen : sightings.screens) {
        for (const ui::Sighting& sighting : screen.findings) {
          if (const ui::Decision* const decision =
                  baseline_.Covering(sighting.defect))
            seen.insert(decision->defect.id);
          AddFinding(sighting, folder / screen.picture);
        }
      }
    }
    // Another test may still show what one no longer does.
    for (const auto& [folder, sightings] : output.sightings) {
      for (const std::string& id : sightings.fixed) {
        if (!seen.contains(id)) AddFixed(id);
      }
    }
    for (const base::Path& file : output.flows) AddFlow(file);
  }

  int Run() {
    const bool previews = options_.ids.empty() && !options_.all;
    const std::vector<const Proposal*> chosen = Choose(previews);
    for (const Proposal* const proposal : chosen) {
      constexpr const char* kKinds[] = {"error", "warning", "fixed", "flow"};
      fmt::print(
          "{} {:<8}{}\n", base::Clean(proposal->id),
          kKinds[static_cast<int>(proposal->kind)],
          base::Clean(base::Join(proposal->lines, "\n                   ")));
    }
    if (chosen.empty()) {
      fmt::print("The run proposes no change.\n");
    } else if (previews) {
      fmt::print(
          "\nNothing was changed. To apply some: screenproof accept {} ID... "
          "--reason \"...\"\n",
          base::ShellQuote(options_.folder));
    } else {
      Apply(chosen);
    }
    return kAllPassed;
  }

 private:
  Proposal* Find(const std::string& id) {
    const auto found = std::ranges::find(proposals_, id, &Proposal::id);
    return found == proposals_.end() ? nullptr : &*found;
  }

  void AddFinding(const ui::Sighting& sighting, const base::Path& picture) {
    const ui::Defect defect = sighting.defect;
    Proposal* const earlier = Find(defect.id);
    if (baseline_.Covering(defect) != nullptr ||
        (earlier != nullptr &&
         (earlier->kind == Proposal::Kind::kError || !sighting.is_error)))
      return;
    if (earlier != nullptr)
      proposals_.erase(proposals_.begin() + (earlier - proposals_.data()));
    proposals_.push_back(
        {defect.id,
         sighting.is_error ? Proposal::Kind::kError : Proposal::Kind::kWarning,
         {fmt::format("{} in {}, {}", defect.type, defect.test, defect.posture),
          sighting.evidence.substr(0, sighting.evidence.find('\n')),
          picture.string()},
         [this, defect] {
           baseline_.decisions.push_back(
               {defect, options_.reason, options_.false_alarm});
         }});
  }

  void AddFixed(const std::string& id) {
    const ui::Decision* const decision = baseline_.Find(id);
    if (decision == nullptr || Find(id) != nullptr) return;
    proposals_.push_back(
        {id,
         Proposal::Kind::kFixed,
         {fmt::format("{} of {} is no longer seen, and leaves the baseline",
                      decision->defect.type, decision->defect.widget)},
         [this, id] {
           std::erase_if(baseline_.decisions, [&](const ui::Decision& other) {
             return other.defect.id == id;
           });
         }});
  }

  void AddFlow(const base::Path& file) {
    const std::optional<plan::Flow> flow = plan::LoadFlow(file);
    if (!flow) return;
    const base::Path place = plan::FolderOf(*flow) / file.filename();
    const base::Path target = options_.flows / place;
    const std::optional<plan::Flow> saved = plan::LoadFlow(target);
    const std::string id = base::Sha256(place.string()).substr(0, 10);
    if (Find(id) != nullptr || (saved && saved->ToJson() == flow->ToJson()))
      return;
    std::vector<std::string> lines = {(saved ? "healed: " : "new: ") +
                                      target.string()};
    for (const auto& [stage, route, title, is_passed] : flow->stages) {
      const plan::Route* const old = saved ? saved->Find(stage) : nullptr;
      for (const std::string& line :
           plan::Difference(old != nullptr ? *old : plan::Route(), route))
        lines.push_back(fmt::format("{}: {}", stage, line));
    }
    proposals_.push_back(
        {id, Proposal::Kind::kFlow, lines,
         [target, json = flow->ToJson()] { base::WriteFile(target, json); }});
  }

  std::vector<const Proposal*> Choose(bool previews) {
    for (const std::string& id : options_.ids) {
      if (Find(id) == nullptr)
        throw base::Error(fmt::format(
            "{} is {}, so nothing was changed. Leave out the ids to list those "
            "of this run.",
            base::Quote(id),
            baseline_.Find(id) != nullptr ? "in the baseline already"
                                          : "not an id of this run"));
    }
    std::vector<const Proposal*> chosen;
    for (const Proposal& proposal : proposals_) {
      if (previews || std::ranges::count(options_.ids, proposal.id) > 0 ||
          (options_.all && proposal.kind != Proposal::Kind::kWarning))
        chosen.push_back(&proposal);
    }
    return chosen;
  }

  void Apply(const std::vector<const Proposal*>& chosen) {
    const auto count = [&](Proposal::Kind kind) {
      return std::ranges::count_if(chosen, [&](const Proposal* proposal) {
        return proposal->kind == kind;
      });
    };
    const auto added =
        count(Proposal::Kind::kError) + count(Proposal::Kind::kWarning);
    if (added > 0 && base::Trim(options_.reason).empty())
      throw base::Error(
          "A finding needs a reason, so nothing was changed. Add --reason "
          "\"why it may stay\".");
    for (const Proposal* const proposal : chosen) proposal->apply();
    if (added + count(Proposal::Kind::kFixed) > 0) {
      baseline_.Save(options_.baseline);
      fmt::print("\n{}: {} added, {} removed\n", options_.baseline, added,
                 count(Proposal::Kind::kFixed));
    }
    if (const auto flows = count(Proposal::Kind::kFlow); flows > 0)
      fmt::print("\n{}: {} written\n", options_.flows, flows);
  }

  const AcceptOptions& options_;
  ui::Baseline baseline_;
  std::vector<Proposal> proposals_;
};

}  // namespace

int Accept(const AcceptOptions& options) { return Review(options).Run(); }

}  // namespace screenproof::cli
