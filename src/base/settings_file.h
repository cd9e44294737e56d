// The format of screenproof.json.

#ifndef SCREENPROOF_BASE_SETTINGS_FILE_H_
#define SCREENPROOF_BASE_SETTINGS_FILE_H_

#include <map>
#include <string>

#include "base/files.h"

namespace screenproof::base {

// The values by the names of their variables. A relative path is taken from the
// folder of `file`. Throws Error for an unknown key or a value of another type.
std::map<std::string, std::string> ParseSettings(const std::string& text,
                                                 const Path& file);

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_SETTINGS_FILE_H_
