// Texts that no correct app shows.

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "base/text.h"
#include "oracle/behavior/rules.h"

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

void FindImpossibleValues(Story& story) {
  bool typed_a_minus = false;
  for (size_t step = 1; step < story.size(); ++step) {
    typed_a_minus |= story.text(step - 1).starts_with('-');
    for (const Node& node : story.screen(step).nodes) {
      if (node.editable || typed_a_minus || !IsNegativeCount(node)) continue;
      // A score or a stepper goes below zero when it is told to.
      const Node* const target = story.TargetOf(step - 1);
      const std::string pressed =
          target == nullptr
              ? ""
              : base::Fold(story.screen(step - 1).LabelOf(*target) +
                           target->id);
      const bool asked_for =
          pressed.starts_with('-') || pressed.starts_with("−") ||
          base::Contains(pressed, "minus") || base::Contains(pressed, "decre");
      const Node* const before =
          story.screen(step - 1).NamesakeOf(story.screen(step), node);
      if (asked_for || (before != nullptr && IsNegativeCount(*before)))
        continue;
      story.Report(
          "impossible_value", true, step, &node, node.id,
          story.screen(step).Describe(node) + " counts less than nothing",
          "A count cannot be negative.");
    }
  }
}

void FindRawErrors(Story& story) {
  for (size_t step = 0; step < story.size(); ++step) {
    story.Cover("screens");
    const auto check = [&](const std::string& text, const Node* node) {
      if (IsRawError(text) && !story.WasTyped(text, step))
        story.Report("raw_error", true, step, node,
                     node == nullptr ? "toast" : node->id,
                     "the app shows " + Quote(text, 160),
                     "A programmer's message has reached the user.");
    };
    check(story.screen(step).toast, nullptr);
    for (const Node& node : story.screen(step).nodes) {
      if (!node.editable) check(node.text, &node);
    }
  }
}

void FindUntranslatedText(Story& story) {
  for (size_t step = 1; step < story.size(); ++step) {
    if (story.kind(step - 1) != Kind::kPosture ||
        !base::Contains(story.text(step - 1), "locale"))
      continue;
    story.Cover("changes of language");
    std::vector<const Node*> kept;
    int translated = 0;
    for (const Node& node : story.screen(step).nodes) {
      if (node.editable || node.text.empty() || story.WasTyped(node.text, step))
        continue;
      if (std::ranges::count(story.screen(step - 1).nodes, node.text,
                             &Node::text) == 0) {
        ++translated;
      } else if (base::Words(node.text).size() > 1 &&
                 node.text.find_first_of("0123456789/@") == std::string::npos) {
        kept.push_back(&node);
      }
    }
    // A name is the same in every language, so this is never an error.
    if (translated < 2 * std::ssize(kept)) continue;
    for (const Node* const node : kept)
      story.Report("untranslated_text", false, step, node, node->text,
                   Quote(node->text) +
                       " has kept its language, unlike the texts around it",
                   "A translation seems to be missing.");
  }
}

}  // namespace screenproof::oracle
