#ifndef SCREENPROOF_UI_STORED_JSON_H_
#define SCREENPROOF_UI_STORED_JSON_H_

#include <nlohmann/json.hpp>
#include <string>

#include "base/error.h"

namespace screenproof::ui {

// Parses a file that users store, which has a "version". Throws Error for
// another version or too deep a nesting, and the library's exception for what
// is not JSON.
inline nlohmann::ordered_json ParseStoredJson(const std::string& text,
                                              int version, int deepest) {
  auto json = nlohmann::ordered_json::parse(
      text, [&](int depth, auto /*event*/, auto& /*part*/) {
        if (depth > deepest) throw base::Error("it is nested too deeply");
        return true;
      });
  if (json.at("version") != version)
    throw base::Error("it is not of format version " + std::to_string(version) +
                      ", and may need a newer screenproof");
  return json;
}

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_STORED_JSON_H_
