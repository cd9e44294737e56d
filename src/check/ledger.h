// What one test's display checks have seen, against the team's baseline.

#ifndef SCREENPROOF_CHECK_LEDGER_H_
#define SCREENPROOF_CHECK_LEDGER_H_

#include <optional>
#include <set>
#include <string>
#include <utility>

#include "session/evidence.h"
#include "ui/baseline.h"

namespace screenproof::check {

class Ledger {
 public:
  Ledger(base::Path baseline, std::string test)
      : file_(std::move(baseline)), test_(std::move(test)) {}

  const std::string& test() const { return test_; }
  // Read at the first call. Throws Error if the file is damaged.
  const ui::Baseline& baseline();

  // Says that every check ran where this defect is said to be, and on which
  // widgets.
  void NoteChecked(const ui::Defect& place,
                   const std::set<std::string>& widgets);
  void NoteSeen(const ui::Defect& defect);
  void Add(ui::Sightings::Screen screen, const session::Evidence& evidence);
  // At the test's end, reports the baseline's findings that are gone.
  void Close(session::Evidence& evidence);

 private:
  base::Path file_;
  std::string test_;
  std::optional<ui::Baseline> baseline_;
  ui::Sightings sightings_;
  std::set<std::string> seen_;
  // The ids of the decisions whose place was checked.
  std::set<std::string> checked_;
};

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_LEDGER_H_
