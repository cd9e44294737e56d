// A client for OpenAI-compatible chat completions.

#ifndef SCREENPROOF_MODEL_CHAT_H_
#define SCREENPROOF_MODEL_CHAT_H_

#include <functional>
#include <optional>
#include <string>

#include "base/deadline.h"

namespace screenproof::model {

struct Endpoint {
  // Up to and without "/chat/completions".
  std::string url;
  std::string model;
  std::string key;
  bool vision = false;

  // Empty if the user configured no model. Throws Error if only half of one.
  static std::optional<Endpoint> FromEnvironment();
};

struct Question {
  std::string instructions;
  std::string text;
  // A PNG, or empty. It is sent only to a model with vision.
  std::string image;
  // A JSON schema of a flat object: strings, string enums and integers.
  std::string schema;
};

class Chat {
 public:
  explicit Chat(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

  // Returns JSON that fits the schema, or nothing if the model's three tries do
  // not. Throws Error if the endpoint is dead, refuses, or runs out the clock.
  std::optional<std::string> Ask(const Question& question,
                                 base::Deadline deadline);

  bool has_vision() const { return endpoint_.vision; }
  // What was wrong with the last reply that did not fit, with its raw text.
  const std::string& last_problem() const { return last_problem_; }
  int tokens() const { return tokens_; }

 private:
  // From strict to lax. A server that rejects one gets the next from then on.
  enum class Format { kSchema, kJsonObject, kPromptOnly };

  std::string RequestBody(const Question& question,
                          const std::string& correction) const;
  std::string Post(const std::function<std::string()>& body,
                   base::Deadline deadline);
  bool AdaptTo(const std::string& complaint);

  Endpoint endpoint_;
  Format format_ = Format::kSchema;
  const char* limit_field_ = "max_completion_tokens";
  std::string last_problem_;
  int tokens_ = 0;
};

}  // namespace screenproof::model

#endif  // SCREENPROOF_MODEL_CHAT_H_
