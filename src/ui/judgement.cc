#include "ui/judgement.h"

#include <algorithm>
#include <iterator>

#include "base/text.h"

namespace screenproof::ui {

void Judgement::Add(Judgement other) {
  std::ranges::move(other.findings, std::back_inserter(findings));
  std::ranges::move(other.seen, std::back_inserter(seen));
  std::ranges::move(other.unjudged, std::back_inserter(unjudged));
}

const Finding* Judgement::error() const {
  const auto found = std::ranges::find_if(findings, &Finding::is_error);
  return found == findings.end() ? nullptr : &*found;
}

std::string Judgement::summary() const {
  if (!unjudged.empty()) return unjudged.front();
  return seen.empty() && error() != nullptr ? error()->evidence
                                            : base::Join(seen, "; ");
}

Verdict VerdictOf(const Judgement& judgement) {
  if (judgement.error() != nullptr) return Verdict::kFail;
  return judgement.unjudged.empty() && !judgement.seen.empty()
             ? Verdict::kPass
             : Verdict::kInconclusive;
}

}  // namespace screenproof::ui
