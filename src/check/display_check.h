#ifndef SCREENPROOF_CHECK_DISPLAY_CHECK_H_
#define SCREENPROOF_CHECK_DISPLAY_CHECK_H_

#include "check/ledger.h"
#include "screenproof/checks.h"
#include "session/session.h"

namespace screenproof::check {

// Judges the window as it is, or in each posture against the same screen at
// full size. The window is left as it was found.
CheckResult CheckDisplay(session::Session& session, Ledger& ledger,
                         const internal::DisplayOptions& options);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_DISPLAY_CHECK_H_
