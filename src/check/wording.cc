#include "check/wording.h"

#include <fmt/core.h>

#include "base/text.h"

namespace screenproof::check {

Message::Message(const std::string& reason)
    : text_(reason.empty() ? ""
                           : fmt::format("{}{}\n", kInconclusive, reason)) {}

Message& Message::Add(std::string_view label, std::string_view text) {
  text_ += fmt::format("{:>8}: {}\n", label, text);
  return *this;
}

CheckResult Message::Finish(Verdict verdict, session::Session& session) {
  Add("device", session.device().name());
  if (session.screen() != nullptr && !session.screen()->limits.empty()) {
    Add("note", "the app asked for what this device lacks: " +
                    session.screen()->limits);
  }
  const std::string text = session.Mask(base::Defuse(base::Clean(text_)));
  if (verdict == Verdict::kPass) session.evidence().Note("Passed\n" + text);
  return {verdict, text};
}

}  // namespace screenproof::check
