// What the environment and the settings file say. docs/settings.md lists both.

#ifndef SCREENPROOF_BASE_SETTINGS_H_
#define SCREENPROOF_BASE_SETTINGS_H_

#include <string>

#include "base/files.h"

namespace screenproof::base {

// The variable's value, or `otherwise` if it is unset or empty.
std::string Environment(const char* name, const std::string& otherwise = "");

// A SCREENPROOF_ variable, or else its key in the settings file, or else
// `otherwise`. Throws Error if that file is bad.
std::string Setting(const char* name, const std::string& otherwise = "");

// The same, where a value from code, if there is one, overrides the file.
std::string SettingOrCode(const char* name, const std::string& from_code,
                          const std::string& otherwise = "");

// Takes 1, true, yes and on, or their opposites. Anything else is an Error.
bool SettingFlag(const char* name, bool otherwise);

// Where to look for the file if SCREENPROOF_SETTINGS names none, in place of
// the working folder.
void SetSettingsFile(const Path& file);

// Reads the file if there is one, and returns its path. Throws Error if it is
// bad.
Path CheckSettings();

// Whether this test gates a release, so that nothing may be skipped or faked.
inline bool IsGate() { return SettingFlag("SCREENPROOF_GATE", false); }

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
