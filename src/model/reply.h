#ifndef SCREENPROOF_MODEL_REPLY_H_
#define SCREENPROOF_MODEL_REPLY_H_

#include <string>
#include <string_view>

namespace screenproof::model {

struct Reply {
  // The model's object, if `problem` is empty.
  std::string json;
  std::string problem;
  // As the server counted them, or 0.
  int tokens = 0;
  int prompt_tokens = 0;
  // Whether it ran into the limit of its length.
  bool is_cut = false;
};

// Finds the object in what a model wrote, and checks it against the schema.
Reply ReadAnswer(std::string_view text, std::string_view schema);

// The status of an error that a gateway has put into the body of an HTTP 200,
// or else 200.
int StatusIn(std::string_view body);

// Reads the body of either protocol. HTTP 200 is not yet an answer: it may be
// cut off, refused, empty, wrapped in thoughts or a fence, or off the schema.
Reply ReadReply(std::string_view body, std::string_view schema);

}  // namespace screenproof::model

#endif  // SCREENPROOF_MODEL_REPLY_H_
