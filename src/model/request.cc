#include "model/request.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/http.h"
#include "base/secrets.h"
#include "base/text.h"

namespace screenproof::model {
namespace {

// A schema's order matters: the evidence must come before the verdict.
using OrderedJson = nlohmann::ordered_json;
using Api = Endpoint::Api;

// It also pays for a reasoning model's hidden tokens.
constexpr int kReplyTokens = 4096;

OrderedJson Content(const Endpoint& endpoint, const Question& question) {
  if (!endpoint.vision || question.image.empty())
    return base::Mask(question.text);
  const std::string data = base::Base64(question.image);
  const OrderedJson image =
      endpoint.api == Api::kAnthropic
          ? OrderedJson{{"type", "image"},
                        {"source",
                         {{"type", "base64"},
                          {"media_type", "image/png"},
                          {"data", data}}}}
          : OrderedJson{
                {"type", "image_url"},
                {"image_url",
                 OrderedJson{{"url", "data:image/png;base64," + data}}}};
  return OrderedJson::array(
      {image,
       OrderedJson{{"type", "text"}, {"text", base::Mask(question.text)}}});
}

}  // namespace

Dialect::Dialect(const Endpoint& endpoint)
    : api_(endpoint.api),
      old_limit_field_(
          api_ != Api::kAzure &&
          !base::Contains(base::PublicUrl(endpoint.url), "://api.openai.com/")),
      asks_for_low_effort_(api_ != Api::kAnthropic),
      reply_tokens_(kReplyTokens) {}

bool Dialect::RaiseLimit() {
  // Current models allow at least this.
  constexpr int kMostReplyTokens = 16'384;
  return std::exchange(reply_tokens_, kMostReplyTokens) < kMostReplyTokens;
}

bool Dialect::AdaptTo(const std::string& complaint) {
  if (base::Contains(complaint, old_limit_field_ ? "max_tokens"
                                                 : "max_completion_tokens") &&
      api_ != Api::kAnthropic &&
      !std::exchange(has_switched_limit_field_, true)) {
    old_limit_field_ = !old_limit_field_;
    return true;
  }
  if (asks_for_low_effort_ && (base::Contains(complaint, "reasoning") ||
                               base::Contains(complaint, "think"))) {
    asks_for_low_effort_ = false;
    return true;
  }
  const bool about_format = std::ranges::any_of(
      std::initializer_list<std::string_view>{
          "response_format", "response_schema", "json_schema", "json_object",
          "output_config", "output format"},
      [&](std::string_view name) { return base::Contains(complaint, name); });
  if (!about_format || format_ == Format::kPromptOnly) return false;
  format_ = format_ == Format::kSchema && api_ != Api::kAnthropic
                ? Format::kJsonObject
                : Format::kPromptOnly;
  return true;
}

// No sampling parameter is sent: several current models refuse them.
std::string Dialect::Body(const Endpoint& endpoint,
                          const Question& question) const {
  const bool anthropic = api_ == Api::kAnthropic;
  const OrderedJson user = {{"role", "user"},
                            {"content", Content(endpoint, question)}};
  const OrderedJson schema = OrderedJson::parse(question.schema);
  OrderedJson body = {
      {"model", endpoint.model},
      {anthropic || old_limit_field_ ? "max_tokens" : "max_completion_tokens",
       reply_tokens_}};
  // Many models think at length unless they are told otherwise.
  if (asks_for_low_effort_) body["reasoning_effort"] = "low";
  if (anthropic) {
    body["system"] = question.instructions;
    body["messages"] = OrderedJson::array({user});
    if (format_ == Format::kSchema)
      body["output_config"]["format"] = {{"type", "json_schema"},
                                         {"schema", schema}};
  } else {
    body["messages"] = OrderedJson::array(
        {OrderedJson{{"role", "system"}, {"content", question.instructions}},
         user});
    if (format_ == Format::kSchema) {
      body["response_format"] = {
          {"type", "json_schema"},
          {"json_schema",
           {{"name", "reply"}, {"strict", true}, {"schema", schema}}}};
    } else if (format_ == Format::kJsonObject) {
      body["response_format"] = OrderedJson{{"type", "json_object"}};
    }
  }
  if (!endpoint.extra_body.empty())
    body.merge_patch(OrderedJson::parse(endpoint.extra_body));
  return body.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

std::string RequestUrl(const Endpoint& endpoint) {
  const size_t query = std::min(endpoint.url.find('?'), endpoint.url.size());
  std::string url = endpoint.url.substr(0, query);
  if (url.ends_with('/')) url.pop_back();
  if (endpoint.api != Api::kAnthropic) {
    if (!url.ends_with("/chat/completions")) url += "/chat/completions";
  } else if (!url.ends_with("/messages")) {
    url += url.ends_with("/v1") ? "/messages" : "/v1/messages";
  }
  return url + endpoint.url.substr(query);
}

std::vector<std::string> RequestHeaders(const Endpoint& endpoint) {
  std::vector<std::string> headers;
  if (!endpoint.key.empty())
    headers.push_back(
        (endpoint.api == Api::kAzure ? "api-key: " : "Authorization: Bearer ") +
        endpoint.key);
  if (endpoint.api == Api::kAnthropic)
    headers.emplace_back("anthropic-version: 2026-10-21");
  const auto name_of = [](const std::string& header) {
    return base::Fold(header.substr(0, header.find(':')));
  };
  for (const std::string& own : endpoint.headers) {
    std::erase_if(headers, [&](const std::string& header) {
      return name_of(header) == name_of(own);
    });
    headers.push_back(own);
  }
  return headers;
}

}  // namespace screenproof::model
