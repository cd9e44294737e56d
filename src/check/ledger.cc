#include "check/ledger.h"

#include <fmt/core.h>

#include "base/text.h"

namespace screenproof::check {

const ui::Baseline& Ledger::baseline() {
  if (!baseline_) baseline_ = ui::Baseline::Load(file_);
  return *baseline_;
}

void Ledger::NoteChecked(const ui::Defect& place,
                         const std::set<std::string>& widgets) {
  for (const ui::Decision& decision : baseline().decisions) {
    const ui::Defect& defect = decision.defect;
    // An entry that names no page is on the one that has its widget.
    if (defect.app == place.app && defect.screen == place.screen &&
        defect.posture == place.posture &&
        (defect.page.empty() ? widgets.contains(defect.widget)
                             : defect.page == place.page))
      checked_.insert(defect.id);
  }
}

void Ledger::NoteSeen(const ui::Defect& defect) {
  if (const ui::Decision* const decision = baseline().Covering(defect))
    seen_.insert(decision->defect.id);
}

void Ledger::Add(ui::Sightings::Screen screen,
                 const session::Evidence& evidence) {
  for (const ui::Sighting& finding : screen.findings) NoteSeen(finding.defect);
  sightings_.screens.push_back(std::move(screen));
  sightings_.Save(evidence.folder() / ui::Sightings::kFileName);
}

void Ledger::Close(session::Evidence& evidence) {
  if (!baseline_) return;
  for (const ui::Decision& decision : baseline_->decisions) {
    const ui::Defect& defect = decision.defect;
    if (defect.test != test_ || seen_.contains(defect.id) ||
        !checked_.contains(defect.id))
      continue;
    sightings_.fixed.push_back(defect.id);
    evidence.Warn(base::Clean(fmt::format(
        "fixed: [{}] {} of {} is no longer seen in {}. `screenproof accept` "
        "takes it out of the baseline",
        defect.id, defect.type, defect.widget, defect.posture)));
  }
  if (!sightings_.fixed.empty())
    sightings_.Save(evidence.folder() / ui::Sightings::kFileName);
}

}  // namespace screenproof::check
