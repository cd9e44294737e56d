// `screenproof doctor` on the configured model: a few requests say what it is
// good for.

#include <fmt/core.h>

#include <chrono>

#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "model/chat.h"
#include "ui/drawing.h"

namespace screenproof::cli {

namespace {

// Of the list checks on the sample app.
constexpr int kRequestsOfCheck = 12;
constexpr int kTokensOfRequest = 1500;

std::string SchemaOf(const char* rule) {
  return fmt::format(
      R"({{"type":"object","properties":{{"answer":{}}},"required":["answer"],"additionalProperties":false}})",
      rule);
}

// Whether each question gets its answer. Two are asked, since one may be
// guessed.
bool AnswersRight(
    model::Chat& chat,
    const std::vector<std::pair<model::Question, std::string>>& questions) {
  constexpr std::chrono::minutes kTimeOfRequest(2);
  for (const auto& [question, right] : questions) {
    if (chat.Ask(question, base::Deadline(kTimeOfRequest)) !=
        "{\"answer\":" + right + "}")
      return false;
  }
  return true;
}

std::string PlainPicture(uint8_t red, uint8_t blue) {
  constexpr int kSide = 128;
  std::vector<uint8_t> rgb;
  for (int i = 0; i < kSide * kSide; ++i) rgb.insert(rgb.end(), {red, 0, blue});
  return ui::Image(kSide, kSide, std::move(rgb)).EncodePng();
}

}  // namespace

void TryModel(const model::Endpoint& endpoint) {
  const std::string instructions =
      "You operate an Android app. Reply with one JSON object with the key "
      "\"answer\".";
  const std::string number = SchemaOf(R"({"type":"integer"})");
  const std::string colour =
      SchemaOf(R"({"type":"string","enum":["green","red","yellow","blue"]})");
  const std::string widgets =
      "Widgets:\n1. Button \"Settings\"\n2. Button \"Search\"\n3. Button \"New "
      "note\"\n4. Button \"Help\"\nGive the number of the widget to tap in "
      "order to ";
  const auto say = [](bool is_able, const char* ability,
                      const char* otherwise) {
    fmt::print("{:<8} {:<16} {}{}\n", is_able ? "ok" : "warning", "model",
               is_able ? "can " : "cannot ",
               ability + (is_able ? "" : std::string(". ") + otherwise));
  };
  model::Chat chat(endpoint);
  const auto start = std::chrono::steady_clock::now();
  const bool fits = chat.Ask({instructions, "What is 2 + 3?", "", number},
                             base::Deadline(std::chrono::minutes(2)))
                        .has_value();
  if (!fits)
    throw base::Error("It does not keep to a schema, and so is of no use: " +
                      chat.last_problem() + ". Choose another.");
  say(true, "keep to a schema", "");
  say(AnswersRight(
          chat,
          {{{instructions, widgets + "write down a thought.", "", number}, "3"},
           {{instructions, widgets + "find an old note.", "", number}, "2"}}),
      "plan", "Set SCREENPROOF_PLANNER=rules, or choose a larger one");
  if (endpoint.vision)
    say(AnswersRight(chat, {{{instructions, "Which colour fills the picture?",
                              PlainPicture(255, 0), colour},
                             "\"red\""},
                            {{instructions, "Which colour fills the picture?",
                              PlainPicture(0, 255), colour},
                             "\"blue\""}}),
        "see", "Set SCREENPROOF_MODEL_VISION=0, or choose one with vision");
  const double seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
          .count();
  fmt::print(
      "ok       model            {}. A check that the rules cannot do takes "
      "about {} requests, {} tokens and, at this speed, {:.0f} s or more\n",
      chat.usage(), kRequestsOfCheck, kRequestsOfCheck * kTokensOfRequest,
      seconds / chat.requests() * kRequestsOfCheck);
}

}  // namespace screenproof::cli
