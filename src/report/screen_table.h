// The table of a gate or an exploration: each screen in each posture.

#ifndef SCREENPROOF_REPORT_SCREEN_TABLE_H_
#define SCREENPROOF_REPORT_SCREEN_TABLE_H_

#include <string>

#include "session/evidence.h"

namespace screenproof::report {

// Whether the test has judged or missed more than one screen.
bool HasScreenTable(const session::Evidence& evidence);

// A cell holds its picture, or links to it if that shows a problem.
std::string ScreenTable(const session::Evidence& evidence);

// The id of a picture's element in the page.
std::string AnchorOf(const base::Path& picture);

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_SCREEN_TABLE_H_
