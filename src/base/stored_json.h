#ifndef SCREENPROOF_BASE_STORED_JSON_H_
#define SCREENPROOF_BASE_STORED_JSON_H_

#include <nlohmann/json.hpp>
#include <string>

#include "base/error.h"

namespace screenproof::base {

// Throws Error, naming the cause, unless `found` is a format version from 1 to
// `newest`.
template <typename Json>
int RequireVersion(const Json& found, int newest) {
  if (!found.is_number_integer() || found < 1)
    throw Error("its \"version\" must be a number such as " +
                std::to_string(newest) + ", with no quotes");
  if (found > newest)
    throw Error("it is of format version " + found.dump() +
                ", which needs a newer screenproof");
  return found.template get<int>();
}

// Parses a file that users store, which has a "version". Throws Error for a
// version beyond `newest` or too deep a nesting, and the library's exception
// for what is not JSON.
inline nlohmann::ordered_json ParseStoredJson(const std::string& text,
                                              int newest, int deepest) {
  auto json = nlohmann::ordered_json::parse(
      text, [&](int depth, auto /*event*/, auto& /*part*/) {
        if (depth > deepest) throw Error("it is nested too deeply");
        return true;
      });
  RequireVersion(json.at("version"), newest);
  return json;
}

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_STORED_JSON_H_
