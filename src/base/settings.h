// What the environment says. docs/settings.md lists the variables.

#ifndef SCREENPROOF_BASE_SETTINGS_H_
#define SCREENPROOF_BASE_SETTINGS_H_

#include <string>

#include "base/files.h"

namespace screenproof::base {

// The variable's value, or `otherwise` if it is unset or empty.
std::string Environment(const char* name, const std::string& otherwise = "");

// Takes 1, true, yes and on, or their opposites. Anything else is an Error.
bool EnvironmentFlag(const char* name, bool otherwise);

// Whether this test gates a release, so that nothing may be skipped or faked.
inline bool IsGate() { return EnvironmentFlag("SCREENPROOF_GATE", false); }

// The tests that belong in one report and share warm devices: all that one
// ctest starts, or else those of this program.
struct Run {
  std::string id;
  // The process whose end is the run's end.
  int owner_pid = 0;
  bool is_ctest = false;
};
const Run& CurrentRun();

// Where converted classes are kept between runs.
Path CacheFolder();

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_SETTINGS_H_
