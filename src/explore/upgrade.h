#ifndef SCREENPROOF_EXPLORE_UPGRADE_H_
#define SCREENPROOF_EXPLORE_UPGRADE_H_

#include <string>

#include "explore/build.h"

namespace screenproof::explore {

// Fills the old build by these moves, installs the new APK over it, and reports
// each item or setting that is lost. Returns what it has covered. The device is
// left with the new build.
std::string CheckUpgrade(Build& old_build, const Moves& filling,
                         const std::string& new_apk);

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_UPGRADE_H_
