// The model that the user configured.

#ifndef SCREENPROOF_MODEL_ENDPOINT_H_
#define SCREENPROOF_MODEL_ENDPOINT_H_

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"

namespace screenproof::model {

struct Endpoint {
  // Azure speaks OpenAI's protocol, with the key in a header of its own.
  enum class Api { kOpenAi, kAzure, kAnthropic };

  // Up to and without "/chat/completions" or "/messages".
  std::string url;
  std::string model;
  std::string key;
  bool vision = false;
  Api api = Api::kOpenAi;
  // The tokens that one assertion may use.
  int budget = 50'000;
  // "Name: value" lines, which replace those of the same name.
  std::vector<std::string> headers = {};
  // A JSON object that is merged into each request, or empty.
  std::string extra_body = {};
  // Where replies are kept between runs, or empty.
  base::Path cache = {};

  // Empty if the user configured no model. Throws Error for a wrong setting.
  static std::optional<Endpoint> FromEnvironment();

  // The text without the key and the headers' values.
  std::string Redact(std::string text) const;
};

}  // namespace screenproof::model

#endif  // SCREENPROOF_MODEL_ENDPOINT_H_
