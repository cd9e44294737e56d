#ifndef SCREENPROOF_CHECK_BEHAVIOR_CHECK_H_
#define SCREENPROOF_CHECK_BEHAVIOR_CHECK_H_

#include "screenproof/checks.h"
#include "session/session.h"
#include "ui/capture_files.h"
#include "ui/finding.h"

namespace screenproof::check {

// The two screens that a finding compares, with its widget outlined.
std::vector<ui::Panel> PanelsFor(const ui::Recording& trace,
                                 const ui::Finding& finding);

// Judges everything that the test has done, and saves the trace as evidence.
CheckResult CheckBehavior(session::Session& session);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_BEHAVIOR_CHECK_H_
