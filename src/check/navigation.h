// Ways back to a list that has been seen.

#ifndef SCREENPROOF_CHECK_NAVIGATION_H_
#define SCREENPROOF_CHECK_NAVIGATION_H_

#include <string>
#include <vector>

#include "session/session.h"

namespace screenproof::check {

// Leaves a detail page or a search, until the page shows the row `title` again.
void GoBackTo(session::Session& session, const ui::Screen& list,
              const std::string& title);

// Relaunches the app, and follows the taps that led from page to page before.
// False if the list does not come back.
bool RelaunchInto(session::Session& session, const ui::Screen& list);

// Opens the drawer, if there is one and items of this kind are often kept
// there.
bool OpenDrawerFor(session::Session& session, const std::string& noun);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_NAVIGATION_H_
