#include "model/chat.h"

#include <fmt/core.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/error.h"
#include "base/http.h"
#include "base/settings.h"
#include "base/text.h"
#include "model/reply.h"

namespace screenproof::model {
namespace {

using Json = nlohmann::ordered_json;
using base::Millis;

constexpr int kTries = 3;
// It also pays for a reasoning model's hidden tokens.
constexpr int kReplyTokens = 4096;

bool IsTransient(const base::HttpResponse& response) {
  if (const auto advice = response.headers.find("x-should-retry");
      advice != response.headers.end())
    return advice->second == "true";
  if (base::Contains(response.body, "insufficient_quota")) return false;
  return (response.status == 0 && !response.timed_out) ||
         response.status == 408 || response.status == 409 ||
         response.status == 429 || response.status >= 500;
}

Millis PauseAfter(const base::HttpResponse& response, int tries) {
  for (const auto& [header, unit] :
       {std::pair{"retry-after-ms", 1.0}, {"retry-after", 1000.0}}) {
    if (const auto found = response.headers.find(header);
        found != response.headers.end()) {
      const double wait = std::strtod(found->second.c_str(), nullptr) * unit;
      if (wait > 0) return Millis(static_cast<int64_t>(std::min(wait, 1e9)));
    }
  }
  return Millis(250 << tries);
}

std::string FixFor(int status) {
  if (status == 401 || status == 403) return "Check SCREENPROOF_MODEL_KEY";
  if (status == 402 || status == 429) return "Check the account's quota";
  return "Check SCREENPROOF_MODEL_URL and SCREENPROOF_MODEL";
}

}  // namespace

std::optional<Endpoint> Endpoint::FromEnvironment() {
  const Endpoint endpoint{
      base::Environment("SCREENPROOF_MODEL_URL"),
      base::Environment("SCREENPROOF_MODEL"),
      std::string(base::Trim(base::Environment("SCREENPROOF_MODEL_KEY"))),
      base::EnvironmentFlag("SCREENPROOF_MODEL_VISION", false)};
  if (endpoint.url.empty() && endpoint.model.empty()) return std::nullopt;
  if (endpoint.model.empty() || (!endpoint.url.starts_with("http://") &&
                                 !endpoint.url.starts_with("https://"))) {
    throw base::Error(
        "A model needs both SCREENPROOF_MODEL_URL, such as "
        "http://127.0.0.1:11434/v1, and SCREENPROOF_MODEL, its name. Set both, "
        "or neither.");
  }
  return endpoint;
}

std::optional<std::string> Chat::Ask(const Question& question,
                                     base::Deadline deadline) {
  std::string correction;
  for (int i = 0; i < kTries; ++i) {
    const Reply reply = ReadReply(
        Post([&] { return RequestBody(question, correction); }, deadline),
        question.schema);
    tokens_ += reply.tokens;
    if (reply.problem.empty()) return reply.json;
    last_problem_ = base::ReplaceAll(reply.problem, endpoint_.key, "***");
    correction = "\n\nYour last reply could not be used: " + reply.problem +
                 "\nReply with the JSON object alone.";
  }
  return std::nullopt;
}

// No sampling parameter is sent: several current models refuse them.
std::string Chat::RequestBody(const Question& question,
                              const std::string& correction) const {
  Json content = question.text + correction;
  if (endpoint_.vision && !question.image.empty()) {
    content = Json::array(
        {Json{{"type", "image_url"},
              {"image_url", Json{{"url", "data:image/png;base64," +
                                             base::Base64(question.image)}}}},
         Json{{"type", "text"}, {"text", content}}});
  }
  Json body = {{"model", endpoint_.model},
               {limit_field_, kReplyTokens},
               {"messages",
                Json::array({Json{{"role", "system"},
                                  {"content", question.instructions}},
                             Json{{"role", "user"}, {"content", content}}})}};
  if (format_ == Format::kSchema) {
    body["response_format"] = {{"type", "json_schema"},
                               {"json_schema",
                                {{"name", "reply"},
                                 {"strict", true},
                                 {"schema", Json::parse(question.schema)}}}};
  } else if (format_ == Format::kJsonObject) {
    body["response_format"] = Json{{"type", "json_object"}};
  }
  return body.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string Chat::Post(const std::function<std::string()>& body,
                       base::Deadline deadline) {
  const size_t query = std::min(endpoint_.url.find('?'), endpoint_.url.size());
  std::string url = endpoint_.url.substr(0, query);
  if (url.ends_with('/')) url.pop_back();
  if (!url.ends_with("/chat/completions")) url += "/chat/completions";
  url += endpoint_.url.substr(query);
  std::vector<std::string> headers;
  if (!endpoint_.key.empty())
    headers.push_back("Authorization: Bearer " + endpoint_.key);

  for (int tries = 1;; ++tries) {
    const base::HttpResponse response =
        base::PostJson(url, headers, body(), deadline);
    if (response.status == 200) return response.body;
    if (response.status == 400 && AdaptTo(response.body)) continue;
    const Millis pause = PauseAfter(response, tries);
    if (tries < kTries && IsTransient(response) && pause < deadline.left()) {
      std::this_thread::sleep_for(pause);
      continue;
    }
    const std::string what =
        response.status == 0
            ? fmt::format("does not answer ({})", response.failure)
            : fmt::format("answered HTTP {}: {}", response.status,
                          base::Quote(base::ReplaceAll(response.body,
                                                       endpoint_.key, "***"),
                                      200));
    throw base::Error(fmt::format(
        "The model at {} {}. {}, or unset the SCREENPROOF_MODEL variables to "
        "plan without a model.",
        base::PublicUrl(endpoint_.url), what, FixFor(response.status)));
  }
}

bool Chat::AdaptTo(const std::string& complaint) {
  if (base::Contains(complaint, "max_completion_tokens") &&
      std::string_view(limit_field_) != "max_tokens") {
    limit_field_ = "max_tokens";
    return true;
  }
  const bool about_format = base::Contains(complaint, "response_format") ||
                            base::Contains(complaint, "json_schema") ||
                            base::Contains(complaint, "json_object");
  if (!about_format || format_ == Format::kPromptOnly) return false;
  format_ =
      format_ == Format::kSchema ? Format::kJsonObject : Format::kPromptOnly;
  return true;
}

}  // namespace screenproof::model
