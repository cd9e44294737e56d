#include "model/endpoint.h"

#include <fmt/core.h>

#include <charconv>
#include <nlohmann/json.hpp>
#include <regex>

#include "base/error.h"
#include "base/http.h"
#include "base/settings.h"
#include "base/text.h"

namespace screenproof::model {
namespace {

using Api = Endpoint::Api;

Api ApiOf(const std::string& url) {
  const std::string name = base::Setting("SCREENPROOF_MODEL_API");
  if (name == "openai") return Api::kOpenAi;
  if (name == "azure") return Api::kAzure;
  if (name == "anthropic") return Api::kAnthropic;
  if (!name.empty())
    throw base::Error(fmt::format(
        "SCREENPROOF_MODEL_API is {}. Set it to openai, azure or anthropic.",
        base::Quote(name)));
  const std::string plain = base::PublicUrl(url);
  if (std::regex_search(
          plain, std::regex(R"(^\w+://api\.anthropic\.com(/|$)|/messages/?$)")))
    return Api::kAnthropic;
  return std::regex_search(plain, std::regex(R"(^\w+://[^/]*\.azure\.com/)"))
             ? Api::kAzure
             : Api::kOpenAi;
}

int ReadBudget(int otherwise) {
  const std::string text =
      base::Setting("SCREENPROOF_MODEL_BUDGET", std::to_string(otherwise));
  int budget = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, budget).ptr != end || budget <= 0)
    throw base::Error(
        fmt::format("SCREENPROOF_MODEL_BUDGET is {}. Set it to a number of "
                    "tokens, such as {}.",
                    base::Quote(text), otherwise));
  return budget;
}

std::vector<std::string> ReadHeaders() {
  const std::string text = base::Environment("SCREENPROOF_MODEL_HEADERS");
  std::vector<std::string> headers;
  for (const std::string_view line : base::Lines(text)) {
    if (base::Trim(line).empty()) continue;
    if (!base::Contains(line, ":"))
      throw base::Error(
          "A line of SCREENPROOF_MODEL_HEADERS has no colon. Write each "
          "header as `Name: value` on a line of its own.");
    headers.emplace_back(base::Trim(line));
  }
  return headers;
}

}  // namespace

std::optional<Endpoint> Endpoint::FromEnvironment() {
  Endpoint endpoint{
      base::Setting("SCREENPROOF_MODEL_URL"),
      base::Setting("SCREENPROOF_MODEL"),
      std::string(base::Trim(base::Environment("SCREENPROOF_MODEL_KEY"))),
      base::SettingFlag("SCREENPROOF_MODEL_VISION", false)};
  if (endpoint.url.empty() && endpoint.model.empty()) return std::nullopt;
  if (endpoint.model.empty() || (!endpoint.url.starts_with("http://") &&
                                 !endpoint.url.starts_with("https://"))) {
    throw base::Error(
        "A model needs both SCREENPROOF_MODEL_URL, such as "
        "http://127.0.0.1:11434/v1, and SCREENPROOF_MODEL, its name. Set both, "
        "or neither.");
  }
  endpoint.api = ApiOf(endpoint.url);
  endpoint.budget = ReadBudget(endpoint.budget);
  endpoint.headers = ReadHeaders();
  endpoint.extra_body = base::Setting("SCREENPROOF_MODEL_BODY", "{}");
  if (!nlohmann::json::parse(endpoint.extra_body, nullptr, false).is_object())
    throw base::Error(
        "SCREENPROOF_MODEL_BODY is not a JSON object. Write it like "
        R"({"reasoning_effort": "none"}.)");
  if (base::SettingFlag("SCREENPROOF_MODEL_CACHE", true))
    endpoint.cache = base::CacheFolder() / "replies-1";
  return endpoint;
}

std::string Endpoint::Redact(std::string text) const {
  text = base::ReplaceAll(text, key, "***");
  for (const std::string_view header : headers) {
    // The last word, since a server may echo a token without its "Bearer".
    constexpr size_t kShortestKey = 8;
    const std::string_view value = header.substr(header.find_last_of(": ") + 1);
    if (value.size() >= kShortestKey)
      text = base::ReplaceAll(text, value, "***");
  }
  return text;
}

}  // namespace screenproof::model
