// Judges a change of posture by what it cost the user.

#ifndef SCREENPROOF_ORACLE_DISPLAY_LOST_STATE_H_
#define SCREENPROOF_ORACLE_DISPLAY_LOST_STATE_H_

#include <string_view>
#include <vector>

#include "oracle/display/display_oracle.h"
#include "ui/screen.h"

namespace screenproof::oracle {

// Whether any widget's value or description holds a text.
bool ShowsText(const ui::Screen& screen, std::string_view text);

// False if the change has closed a dialog, or sent the app to another page.
bool ShowsSameContent(const ui::Screen& screen, const DisplayContext& context);

// Finds what the test typed that the full-size screen had in a field or a row,
// and that none of the pages has. They are the screen at each scroll position;
// the context says whether they reach from the list's start to its end.
std::vector<ui::Finding> FindLostState(const std::vector<ui::ScreenPtr>& pages,
                                       const DisplayContext& context);

// Only the rows.
std::vector<ui::Finding> FindLostRows(const std::vector<ui::ScreenPtr>& pages,
                                      const DisplayContext& context);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_LOST_STATE_H_
