#include "model/chat.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <thread>

#include "base/error.h"
#include "base/http.h"
#include "base/secrets.h"
#include "base/text.h"
#include "model/exchanges.h"
#include "model/reply.h"

namespace screenproof::model {
namespace {

using base::Millis;

constexpr int kTries = 3;

bool IsOutOfMoney(const base::HttpResponse& response) {
  return (response.status == 402 &&
          !response.headers.contains("retry-after")) ||
         std::ranges::any_of(
             std::initializer_list<std::string_view>{
                 "insufficient_quota", "spend_limit_reached", "PerDay"},
             [&](std::string_view sign) {
               return base::Contains(response.body, sign);
             });
}

// llama.cpp says so with a 500.
bool RefusesImages(const base::HttpResponse& response) {
  return base::Contains(response.body, "image input is not supported");
}

bool IsTransient(const base::HttpResponse& response) {
  if (const auto advice = response.headers.find("x-should-retry");
      advice != response.headers.end())
    return advice->second == "true";
  if (IsOutOfMoney(response) || RefusesImages(response)) return false;
  return (response.status == 0 && !response.timed_out) ||
         response.status == 402 || response.status == 408 ||
         response.status == 409 || response.status == 429 ||
         response.status >= 500;
}

Millis PauseAfter(const base::HttpResponse& response, int tries) {
  const auto header = [&](const char* name) {
    const auto found = response.headers.find(name);
    return found == response.headers.end() ? "" : found->second;
  };
  // Gemini gives its advice in the body.
  static const std::regex delay(R"re("retryDelay" ?: ?"([\d.]{1,12})s")re");
  std::smatch in_body;
  std::regex_search(response.body, in_body, delay);
  for (const auto& [advice, unit] : {std::pair{header("retry-after-ms"), 1.0},
                                     {header("retry-after"), 1000.0},
                                     {in_body.str(1), 1000.0}}) {
    const double wait = std::strtod(advice.c_str(), nullptr) * unit;
    if (wait > 0) return Millis(static_cast<int64_t>(std::min(wait, 1e9)));
  }
  return Millis(250 << tries);
}

std::string FixFor(const base::HttpResponse& response) {
  if (response.status == 401 || response.status == 403)
    return "Check SCREENPROOF_MODEL_KEY";
  if (IsOutOfMoney(response) || response.status == 429)
    return "Check the account's quota";
  if (RefusesImages(response)) return "Set SCREENPROOF_MODEL_VISION=0";
  if (response.timed_out) return "Give the assertion a longer Deadline";
  return "Check SCREENPROOF_MODEL_URL and SCREENPROOF_MODEL";
}

std::string WithVariables(std::string text, const Question& question,
                          bool by_number) {
  for (size_t i = 0; i < question.variables.size(); ++i) {
    const std::string number = fmt::format("${{{}}}", i);
    const std::string& value = question.variables[i];
    text = by_number ? base::ReplaceAll(text, value, number)
                     : base::ReplaceAll(text, number, value);
  }
  return text;
}

// Nothing for a file that is missing or damaged.
std::optional<std::string> ReadCached(const base::Path& file,
                                      const Question& question) {
  try {
    const Reply reply = ReadAnswer(
        WithVariables(base::ReadFile(file, base::kMiB), question, false),
        question.schema);
    return reply.problem.empty() ? std::optional(reply.json) : std::nullopt;
  } catch (const base::Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<std::string> Chat::Ask(const Question& question,
                                     base::Deadline deadline) {
  const auto keep = [&](const Question& asked, const std::string& reply,
                        int tokens) {
    KeepExchange({asked.instructions, base::Mask(endpoint_.Redact(asked.text)),
                  has_vision() && !asked.image.empty(), endpoint_.Redact(reply),
                  tokens});
  };
  const base::Path file = CacheFile(question);
  if (!file.empty()) {
    if (std::optional<std::string> cached = ReadCached(file, question)) {
      ++cached_;
      keep(question, *cached, 0);
      unsettled_.emplace_back(file, WithVariables(*cached, question, true));
      return cached;
    }
  }
  Question asked = question;
  for (int i = 0; i < kTries; ++i) {
    if (tokens_ >= endpoint_.budget) {
      last_problem_ = fmt::format(
          "the budget of {} tokens is spent (SCREENPROOF_MODEL_BUDGET)",
          endpoint_.budget);
      break;
    }
    const Reply reply = ReadReply(Post(asked, deadline), question.schema);
    // The budget holds for a server that reports no usage too.
    const int guess =
        static_cast<int>((asked.instructions.size() + asked.text.size()) / 3);
    // Ollama cuts a prompt that exceeds its context to about half of that, and
    // answers anyway. A smaller count is of a server that leaves out what it
    // has cached.
    constexpr int kLeastCutPrompt = 1000;
    if (reply.prompt_tokens > kLeastCutPrompt &&
        reply.prompt_tokens * 2 < guess)
      throw base::Error(
          fmt::format("The model's server read only {} of about {} tokens of "
                      "the prompt. Give it a longer "
                      "context; for Ollama, set OLLAMA_CONTEXT_LENGTH=16384.",
                      reply.prompt_tokens, guess));
    ++requests_;
    const int tokens = reply.tokens > 0 ? reply.tokens : guess;
    tokens_ += tokens;
    keep(asked,
         reply.problem.empty() ? reply.json : "Not used, as " + reply.problem,
         tokens);
    prompt_tokens_ += reply.tokens > 0 ? reply.prompt_tokens : guess;
    if (reply.problem.empty()) {
      if (!file.empty())
        unsettled_.emplace_back(file,
                                WithVariables(reply.json, question, true));
      return reply.json;
    }
    last_problem_ =
        "a reply could not be used, as " + endpoint_.Redact(reply.problem);
    if (reply.is_cut && !dialect_.RaiseLimit()) {
      last_problem_ +=
          ". Have it think less, or raise its limit, with "
          "SCREENPROOF_MODEL_BODY";
      break;
    }
    asked.text = question.text +
                 "\n\nYour last reply could not be used: " + reply.problem +
                 "\nReply with the JSON object alone.";
  }
  return std::nullopt;
}

void Chat::Settle(bool useful) {
  for (const auto& [file, reply] : std::exchange(unsettled_, {})) {
    try {
      useful ? base::WriteFile(file, reply)
             : void(std::filesystem::remove(file));
    } catch (const std::runtime_error&) {
      // A full or read-only cache only costs tokens.
    }
  }
}

std::string Chat::usage() const {
  if (requests_ + cached_ == 0) return "";
  return fmt::format(
      "The model used {} tokens, {} of them in {} prompts{}", tokens_,
      prompt_tokens_, requests_,
      cached_ == 0 ? ""
                   : fmt::format("; {} replies came from the cache", cached_));
}

// The picture shows the variables too, so the text alone is the key.
base::Path Chat::CacheFile(const Question& question) const {
  if (endpoint_.cache.empty() || question.variables.empty()) return {};
  return endpoint_.cache /
         base::Sha256(fmt::format(
             "{}\n{}\n{}\n{}\n{}\n{}\n{}", base::PublicUrl(endpoint_.url),
             endpoint_.model, endpoint_.vision, endpoint_.extra_body,
             question.instructions, question.schema,
             WithVariables(question.text, question, true)));
}

std::string Chat::Post(const Question& question, base::Deadline deadline) {
  for (int tries = 1;; ++tries) {
    base::HttpResponse response =
        base::Send({.url = RequestUrl(endpoint_),
                    .headers = RequestHeaders(endpoint_),
                    .json = dialect_.Body(endpoint_, question)},
                   deadline);
    if (response.status == 200) response.status = StatusIn(response.body);
    if (response.status == 200) return response.body;
    if ((response.status == 400 || response.status == 422) &&
        dialect_.AdaptTo(response.body))
      continue;
    const Millis pause = PauseAfter(response, tries);
    if (tries < kTries && IsTransient(response) && pause < deadline.left()) {
      std::this_thread::sleep_for(pause);
      continue;
    }
    const std::string what =
        response.status == 0
            ? fmt::format("does not answer ({})", response.failure)
            : fmt::format("answered HTTP {}: {}", response.status,
                          base::Quote(endpoint_.Redact(response.body), 200));
    throw base::Error(fmt::format(
        "The model at {} {}. {}, or unset the SCREENPROOF_MODEL variables to "
        "plan without a model.",
        base::PublicUrl(endpoint_.url), what, FixFor(response)));
  }
}

}  // namespace screenproof::model
