// A client for chat models: OpenAI's protocol and Anthropic's.

#ifndef SCREENPROOF_MODEL_CHAT_H_
#define SCREENPROOF_MODEL_CHAT_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/deadline.h"
#include "model/endpoint.h"
#include "model/request.h"

namespace screenproof::model {

// The model of one assertion, which has one budget.
class Chat {
 public:
  explicit Chat(Endpoint endpoint)
      : endpoint_(std::move(endpoint)), dialect_(endpoint_) {}

  // Returns JSON that fits the schema, or nothing if the model's three tries do
  // not or the budget is spent. Throws Error if the endpoint is dead, refuses,
  // or runs out the clock.
  std::optional<std::string> Ask(const Question& question,
                                 base::Deadline deadline);

  // Says whether the replies since the last call led anywhere. Only then are
  // they cached, so that a rerun is not held to a wrong answer.
  void Settle(bool useful);

  bool has_vision() const { return endpoint_.vision; }
  // Why the last question got no answer, with the reply's raw text.
  const std::string& last_problem() const { return last_problem_; }
  int requests() const { return requests_; }
  int tokens() const { return tokens_; }
  // A sentence for the report, or an empty string if nothing was asked.
  std::string usage() const;

 private:
  std::string Post(const Question& question, base::Deadline deadline);
  base::Path CacheFile(const Question& question) const;

  Endpoint endpoint_;
  Dialect dialect_;
  std::string last_problem_;
  std::vector<std::pair<base::Path, std::string>> unsettled_;
  int tokens_ = 0;
  int prompt_tokens_ = 0;
  int requests_ = 0;
  int cached_ = 0;
};

}  // namespace screenproof::model

#endif  // SCREENPROOF_MODEL_CHAT_H_
