// A question as each provider's protocol wants it.

#ifndef SCREENPROOF_MODEL_REQUEST_H_
#define SCREENPROOF_MODEL_REQUEST_H_

#include <string>
#include <vector>

#include "model/endpoint.h"

namespace screenproof::model {

struct Question {
  std::string instructions;
  std::string text;
  // A PNG, or empty. It is sent only to a model with vision.
  std::string image;
  // A JSON schema of an object: of strings, string enums, integers, and arrays
  // and objects of these. Every property is required.
  std::string schema;
  // Texts that differ from run to run and change nothing else, such as random
  // titles. Only a question that has some is cached.
  std::vector<std::string> variables = {};
};

// What a server has turned out to accept.
class Dialect {
 public:
  explicit Dialect(const Endpoint& endpoint);

  // Gives up whatever the body of an HTTP 400 or 422 complains of. False if it
  // names nothing that can be given up.
  bool AdaptTo(const std::string& complaint);

  // After a reply that was cut off. False if the limit is as high as it goes.
  bool RaiseLimit();

  std::string Body(const Endpoint& endpoint, const Question& question) const;

 private:
  // From strict to lax.
  enum class Format { kSchema, kJsonObject, kPromptOnly };

  Endpoint::Api api_;
  Format format_ = Format::kSchema;
  // Only OpenAI and Azure need the new name, which other servers refuse or
  // ignore.
  bool old_limit_field_;
  bool has_switched_limit_field_ = false;
  bool asks_for_low_effort_;
  int reply_tokens_;
};

std::string RequestUrl(const Endpoint& endpoint);
std::vector<std::string> RequestHeaders(const Endpoint& endpoint);

}  // namespace screenproof::model

#endif  // SCREENPROOF_MODEL_REQUEST_H_
