#include "check/wording.h"

#include <fmt/format.h>

#include "base/secrets.h"
#include "base/text.h"

namespace screenproof::check {

Message::Message(const ui::Judgement& judgement, const std::string& reason)
    : verdict_(ui::VerdictOf(judgement)) {
  if (verdict_ != Verdict::kInconclusive) return;
  std::string sentence = reason.empty() ? judgement.summary() : reason;
  if (sentence.empty()) sentence = "nothing was checked";
  text_ = fmt::format("{}{}{}\n", kInconclusive, sentence,
                      sentence.ends_with('.') ? "" : ".");
}

Message& Message::Add(std::string_view label, std::string_view text) {
  text_ += fmt::format("{:>8}: {}\n", label, text);
  return *this;
}

CheckResult Message::Finish(session::Session& session) {
  Add("device", session.traits().name);
  if (session.screen() != nullptr && !session.screen()->limits.empty())
    Add("note", "the app asked for what this device lacks: " +
                    session.screen()->limits);
  if (const std::vector<std::string> hosts = verdict_ == Verdict::kInconclusive
                                                 ? session.RefusedHosts()
                                                 : std::vector<std::string>();
      !hosts.empty())
    Add("note", "the app may need its backend. It was kept from " +
                    base::Join(hosts, ", "));
  const std::string text = base::Mask(base::Defuse(base::Clean(text_)));
  if (verdict_ == Verdict::kPass) session.evidence().Note("Passed\n" + text);
  return {verdict_, text};
}

}  // namespace screenproof::check
