#ifndef SCREENPROOF_CHECK_WORDING_H_
#define SCREENPROOF_CHECK_WORDING_H_

#include <string>
#include <string_view>

#include "screenproof/checks.h"
#include "session/session.h"

namespace screenproof::check {

// Begins the message of every inconclusive result. The report goes by it.
constexpr std::string_view kInconclusive = "Inconclusive: ";

// Builds a result's text in GoogleTest's shape: labels aligned at their colons.
class Message {
 public:
  Message() = default;
  // The first sentence of an inconclusive result.
  explicit Message(const std::string& reason);

  Message& Add(std::string_view label, std::string_view text);

  // Adds the device, masks secrets, and notes a pass in the test's evidence.
  CheckResult Finish(Verdict verdict, session::Session& session);

 private:
  std::string text_;
};

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_WORDING_H_
