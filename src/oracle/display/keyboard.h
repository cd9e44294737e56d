#ifndef SCREENPROOF_ORACLE_DISPLAY_KEYBOARD_H_
#define SCREENPROOF_ORACLE_DISPLAY_KEYBOARD_H_

#include <vector>

#include "oracle/display/display_oracle.h"

namespace screenproof::oracle {

// Judges a screen whose keyboard is up for a field of the full-size capture:
// that field, and a way to send its form, must stay in reach.
std::vector<ui::Finding> FindUnderKeyboard(const ui::Screen& screen,
                                           const ui::Node& field,
                                           const DisplayContext& context);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_KEYBOARD_H_
