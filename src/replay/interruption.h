// What happens to an app while its user is in the middle of something.

#ifndef SCREENPROOF_REPLAY_INTERRUPTION_H_
#define SCREENPROOF_REPLAY_INTERRUPTION_H_

#include <array>
#include <string_view>

#include "session/session.h"

namespace screenproof::replay {

enum class Interruption {
  kRotation,
  kHome,
  kProcessDeath,
  kSplitScreen,
  kFolding,
  kDestroyedActivity,
  kFontSize,
  kTheme,
  kLanguage,
  kVisit
};

inline constexpr std::array kInterruptions = {
    Interruption::kRotation,     Interruption::kHome,
    Interruption::kProcessDeath, Interruption::kSplitScreen,
    Interruption::kFolding,      Interruption::kDestroyedActivity,
    Interruption::kFontSize,     Interruption::kTheme,
    Interruption::kLanguage,     Interruption::kVisit};

// Such as "rotation".
std::string_view NameOf(Interruption interruption);

// Takes the steps there and back. If the device or the screen does not allow
// it, the result says why.
session::Taken Interrupt(
    session::Session& session, Interruption interruption,
    const ui::WarrantPtr& warrant,
    session::Session::Detail detail = session::Session::Detail::kHierarchy);

}  // namespace screenproof::replay

#endif  // SCREENPROOF_REPLAY_INTERRUPTION_H_
