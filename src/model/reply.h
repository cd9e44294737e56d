#ifndef SCREENPROOF_MODEL_REPLY_H_
#define SCREENPROOF_MODEL_REPLY_H_

#include <string>
#include <string_view>

namespace screenproof::model {

struct Reply {
  // The model's object, if `problem` is empty.
  std::string json;
  std::string problem;
  int tokens = 0;
};

// Reads the body of a chat completion. HTTP 200 is not yet an answer: it may be
// cut off, refused, empty, wrapped in thoughts or a fence, or off the schema.
Reply ReadReply(std::string_view body, std::string_view schema);

}  // namespace screenproof::model

#endif  // SCREENPROOF_MODEL_REPLY_H_
