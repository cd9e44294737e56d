#include "model/reply.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace screenproof::model {
namespace {

using Json = nlohmann::json;

// Null where the path leads nowhere.
const Json& At(const Json& json, const char* path) {
  static const Json missing;
  const Json::json_pointer pointer(path);
  return json.is_object() && json.contains(pointer) ? json[pointer] : missing;
}

std::string TextOf(const Json& content) {
  if (content.is_string()) return content;
  std::string text;
  for (const Json& part : content) {
    if (const Json& words = At(part, "/text"); words.is_string())
      text += words.get<std::string>();
  }
  return text;
}

std::string_view ObjectIn(std::string_view text) {
  constexpr std::string_view kEndOfThought = "</think>";
  if (const size_t end = text.rfind(kEndOfThought);
      end != std::string_view::npos)
    text.remove_prefix(end + kEndOfThought.size());
  const size_t open = text.find('{');
  const size_t close = text.rfind('}');
  if (base::Contains(text, "<think>") || open == std::string_view::npos ||
      close == std::string_view::npos || close < open)
    return {};
  return text.substr(open, close + 1 - open);
}

// Copies what the schema names into `checked`, or says what is wrong.
std::string Validate(const Json& value, const Json& rule,
                     const std::string& name, Json& checked) {
  const Json type = rule.value("type", "object");
  if (name.empty() && !value.is_object()) return "it is not a JSON object";
  if (type == "integer" ? !value.is_number_integer()
                        : type != value.type_name())
    return fmt::format("\"{}\" must be given, as {}", name, type.dump());
  if (rule.contains("enum") &&
      std::find(rule["enum"].begin(), rule["enum"].end(), value) ==
          rule["enum"].end())
    return fmt::format("\"{}\" must be one of {}", name, rule["enum"].dump());
  std::string problem;
  if (value.is_object()) {
    static const Json missing;
    for (const auto& [key, inner] : rule["properties"].items()) {
      if (problem.empty())
        problem = Validate(value.contains(key) ? value[key] : missing, inner,
                           key, checked[key]);
    }
  } else if (value.is_array()) {
    checked = Json::array();
    for (const Json& item : value) {
      if (problem.empty())
        problem = Validate(item, rule["items"], name, checked.emplace_back());
    }
  } else {
    checked = value;
  }
  return problem;
}

}  // namespace

Reply ReadAnswer(std::string_view text, std::string_view schema) {
  Reply reply;
  Json checked = Json::object();
  reply.problem = Validate(Json::parse(ObjectIn(text), nullptr, false),
                           Json::parse(schema), "", checked);
  reply.json = checked.dump();
  if (!reply.problem.empty()) reply.problem += ": " + base::Quote(text, 200);
  return reply;
}

int StatusIn(std::string_view body) {
  const Json response = Json::parse(body, nullptr, false);
  for (const char* const path : {"/error", "/choices/0/error"}) {
    const Json& error = At(response, path);
    if (error.is_object())
      return At(error, "/code").is_number_integer() && error["code"] != 200
                 ? error["code"].get<int>()
                 : 502;
  }
  return 200;
}

Reply ReadReply(std::string_view body, std::string_view schema) {
  const Json response = Json::parse(body, nullptr, false);
  const bool anthropic = At(response, "/content").is_array();
  const std::string text = TextOf(
      At(response, anthropic ? "/content" : "/choices/0/message/content"));
  const Json& finish =
      At(response, anthropic ? "/stop_reason" : "/choices/0/finish_reason");
  Reply reply;
  if (finish.is_string() && finish != (anthropic ? "end_turn" : "stop")) {
    reply.is_cut = finish == "length" || finish == "max_tokens";
    reply.problem = fmt::format("it ended early ({}): {}",
                                base::Quote(finish.get<std::string>()),
                                base::Quote(text, 200));
  } else if (text.empty()) {
    reply.problem = "it has no content: " + base::Quote(body, 200);
  } else {
    reply = ReadAnswer(text, schema);
  }
  const auto count = [&](const char* path) {
    constexpr double kMost = 1e7;
    const Json& tokens = At(response, path);
    return tokens.is_number()
               ? static_cast<int>(std::clamp(tokens.get<double>(), 0.0, kMost))
               : 0;
  };
  reply.prompt_tokens = count("/usage/prompt_tokens") +
                        count("/usage/input_tokens") +
                        count("/usage/cache_creation_input_tokens") +
                        count("/usage/cache_read_input_tokens");
  reply.tokens =
      std::max(count("/usage/total_tokens"),
               reply.prompt_tokens + count("/usage/completion_tokens") +
                   count("/usage/output_tokens"));
  return reply;
}

}  // namespace screenproof::model
