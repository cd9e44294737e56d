#ifndef SCREENPROOF_CHECK_STATE_CHECK_H_
#define SCREENPROOF_CHECK_STATE_CHECK_H_

#include "check/app_run.h"
#include "screenproof/checks.h"

namespace screenproof::check {

// Puts the present screen through each interruption, and leaves the app where
// it was.
CheckResult CheckState(AppRun& run);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_STATE_CHECK_H_
