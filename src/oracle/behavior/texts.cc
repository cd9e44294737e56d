// Texts that no correct app shows.

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "base/text.h"
#include "oracle/behavior/relations.h"

namespace screenproof::oracle {
namespace {

using base::Quote;
using ui::Node;

// std::regex recurses on each character, and a licence may quote anything.
constexpr size_t kLongestMessage = 400;

bool IsNegativeCount(const Node& node) {
  static const std::regex of_things(
      R"((^|\s)-\d+ (items?|notes?|tasks?|cards?|files?|entries|results?|messages?|selected|unread)\b)");
  static const std::regex alone(R"(\(?-\d+\)?)");
  if (node.text.size() > kLongestMessage || !base::Contains(node.text, "-"))
    return false;
  const std::vector<std::string> id = base::Words(node.ShortId());
  return std::regex_search(node.text, of_things) ||
         (std::regex_match(node.text, alone) &&
          std::ranges::any_of(id, [](const std::string& word) {
            return word == "count" || word == "number" || word == "badge" ||
                   word == "unread";
          }));
}

bool IsRawError(const std::string& text) {
  static const std::regex raw(
      R"(\b[a-z]+(\.[a-z0-9_]+)+\.[A-Z]\w*(Exception|Error)\b|^\w+Exception: |%\d\$[sd]\b)");
  return text.size() <= kLongestMessage &&
         (base::Contains(text, "Exception") || base::Contains(text, "Error") ||
          base::Contains(text, "$")) &&
         std::regex_search(text, raw);
}

}  // namespace

void JudgeCounts(Story& story, size_t now) {
  const ui::Screen& screen = story.screen(now);
  for (const Node& node : screen.nodes) {
    if (node.editable || !IsNegativeCount(node)) continue;
    // A score or a stepper goes below zero when it is told to.
    const Node* const target = story.TargetOf(now - 1);
    const std::string pressed =
        target == nullptr
            ? ""
            : base::Fold(story.screen(now - 1).LabelOf(*target) + target->id);
    const bool asked_for =
        pressed.starts_with('-') || pressed.starts_with("−") ||
        base::Contains(pressed, "minus") || base::Contains(pressed, "decre") ||
        std::ranges::any_of(story.trace().trace, [](const ui::Moment& moment) {
          return moment.step.text.starts_with('-');
        });
    const Node* const before = story.screen(now - 1).NamesakeOf(screen, node);
    if (asked_for || before == nullptr || IsNegativeCount(*before)) continue;
    story.Report(
        {.type = "impossible_value",
         .evidence = screen.Describe(node) + " counts less than nothing",
         .explanation = "A count cannot be negative.",
         .widget = node.id,
         .step = now},
        &node);
  }
}

void JudgeRawErrors(Story& story, size_t now) {
  const ui::Screen& screen = story.screen(now);
  story.Cover("screens");
  const auto check = [&](const std::string& text, const Node* node) {
    // A log is there to show such things.
    if (!IsRawError(text) || story.WasTyped(text, now) ||
        (node != nullptr && screen.ScrollsVertically() &&
         screen.ScrollerOf(*node) != nullptr && !screen.IsPopup()))
      return;
    // The device is to blame for what it has kept from the app.
    const bool may_be_device = !screen.limits.empty() ||
                               base::Contains(text, "java.net.") ||
                               base::Contains(text, "kept off the network");
    story.Report({.type = "raw_error",
                  .severity = ErrorIf(!may_be_device),
                  .evidence = "the app shows " + Quote(text, 160),
                  .explanation = "A programmer's message has reached the user.",
                  .widget = node == nullptr ? "toast" : node->id,
                  .step = now},
                 node);
  };
  if (now == 0 || screen.toast != story.screen(now - 1).toast)
    check(screen.toast, nullptr);
  for (const Node& node : screen.nodes) {
    if (!node.editable) check(node.text, &node);
  }
}

void JudgeTranslation(Story& story, size_t now) {
  if (story.kind(now - 1) != Kind::kPosture ||
      !base::Contains(story.text(now - 1), "locale"))
    return;
  story.Cover("changes of language");
  std::vector<const Node*> kept;
  int translated = 0;
  for (const Node& node : story.screen(now).nodes) {
    if (node.editable || node.text.empty() || story.WasTyped(node.text, now))
      continue;
    if (std::ranges::count(story.screen(now - 1).nodes, node.text,
                           &Node::text) == 0) {
      ++translated;
    } else if (base::Words(node.text).size() > 1 &&
               node.text.find_first_of("0123456789/@") == std::string::npos) {
      kept.push_back(&node);
    }
  }
  // A name is the same in every language, so this is never an error.
  if (translated < 2 * std::ssize(kept)) return;
  for (const Node* const node : kept)
    story.Report(
        {.type = "untranslated_text",
         .severity = ui::Finding::Severity::kWarning,
         .evidence = Quote(node->text) +
                     " has kept its language, unlike the texts around it",
         .explanation = "A translation seems to be missing.",
         .widget = node->text,
         .step = now},
        node);
}

}  // namespace screenproof::oracle
