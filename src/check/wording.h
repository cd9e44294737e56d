#ifndef SCREENPROOF_CHECK_WORDING_H_
#define SCREENPROOF_CHECK_WORDING_H_

#include <string>
#include <string_view>

#include "screenproof/checks.h"
#include "session/session.h"
#include "ui/judgement.h"

namespace screenproof::check {

// Begins the message of every inconclusive result.
constexpr std::string_view kInconclusive = "Inconclusive: ";

// Builds a result's text in GoogleTest's shape: labels aligned at their colons.
// Its verdict is that of its judgement.
class Message {
 public:
  // An inconclusive one begins with `reason`, or else with the judgement's own.
  explicit Message(const ui::Judgement& judgement,
                   const std::string& reason = "");

  Verdict verdict() const { return verdict_; }
  Message& Add(std::string_view label, std::string_view text);

  Message& AddLines(std::string_view lines) {
    text_ += lines;
    return *this;
  }

  // Adds the device, masks secrets, and notes a pass in the test's evidence.
  CheckResult Finish(session::Session& session);

 private:
  Verdict verdict_;
  std::string text_;
};

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_WORDING_H_
