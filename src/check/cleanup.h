#ifndef SCREENPROOF_CHECK_CLEANUP_H_
#define SCREENPROOF_CHECK_CLEANUP_H_

#include <string>
#include <vector>

#include "plan/planner.h"
#include "session/session.h"

namespace screenproof::check {

// Deletes the rows with these titles from a list, through the app. It never
// throws; what stays is named in a warning.
void RemoveItems(session::Session& session, const plan::Goal& goal,
                 const ui::Screen& list, std::vector<std::string> titles);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_CLEANUP_H_
