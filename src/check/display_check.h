#ifndef SCREENPROOF_CHECK_DISPLAY_CHECK_H_
#define SCREENPROOF_CHECK_DISPLAY_CHECK_H_

#include "check/app_run.h"
#include "check/ledger.h"
#include "screenproof/checks.h"

namespace screenproof::check {

struct DisplayOutcome {
  CheckResult result;
  // Those that the baseline lacks, and the picture of the first.
  std::vector<ui::Sighting> errors;
  std::string picture;
  // Why postures were not judged.
  std::vector<std::string> unjudged;
  // The screen's name, the postures that it was judged in, and those of them
  // that changed nothing.
  std::string screen;
  std::vector<std::string> judged;
  std::vector<std::string> unchanged;
};

// Throws Error for a wrong option or a damaged baseline.
void ValidateDisplayOptions(const session::Session& session, Ledger& ledger,
                            const internal::DisplayOptions& options);

// Judges the window as it is, or in each posture against the same screen at
// full size. The window is left as it was found.
DisplayOutcome InspectDisplay(AppRun& run, Ledger& ledger,
                              const internal::DisplayOptions& options);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_DISPLAY_CHECK_H_
