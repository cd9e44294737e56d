// What was typed stays in its field, and comes back as it was typed.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <regex>

#include "base/text.h"
#include "oracle/behavior/rules.h"
#include "oracle/display/lost_state.h"

namespace screenproof::oracle {
namespace {

using base::Quote;
using ui::Node;

bool SaysOneOf(const std::string& label,
               std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(base::Words(label), [&](const std::string& word) {
    return std::ranges::count(words, word) > 0;
  });
}

// Whether a step cannot have sent, cleared or dropped the field.
bool LeavesAlone(const Story& story, size_t step, const Node& field) {
  const ui::Screen& screen = story.screen(step);
  const Node* const target = story.TargetOf(step);
  if (story.Interrupts(step) || story.kind(step) == Kind::kWait) return true;
  if (target == nullptr ||
      (story.kind(step) != Kind::kTap && story.kind(step) != Kind::kType))
    return false;
  if (target->editable)
    return story.kind(step) == Kind::kTap || target != &field;
  // A tap on the backdrop may end the editing, but then the field loses the
  // focus.
  const Node* const same = story.screen(step + 1).CounterpartOf(screen, field);
  return story.kind(step) == Kind::kTap && screen.TextsIn(*target).empty() &&
         target->bounds.area() * 2 > screen.Window().area() &&
         same != nullptr && same->focused;
}

// A tap on a help link, and Back, should lead to the form again.
void CheckExcursion(Story& story, size_t step, const Node& field,
                    const std::string& typed) {
  const Node* const link = story.TargetOf(step);
  if (step + 2 >= story.size() || link == nullptr ||
      story.kind(step + 1) != Kind::kBack ||
      !SaysOneOf(story.screen(step).LabelOf(*link),
                 {"help", "learn", "info", "about", "terms", "privacy"}) ||
      ShowsText(story.screen(step + 2), typed))
    return;
  story.Report(
      "data_loss", false, step + 2, nullptr, field.id,
      fmt::format("Back from {} does not lead to the form that held {}",
                  Quote(story.screen(step).LabelOf(*link)), Quote(typed)),
      "Looking something up has cost the user a form.");
}

void Follow(Story& story, size_t start, const Node& field) {
  const std::string typed(base::Trim(story.text(start - 1)));
  const ui::Screen& first = story.screen(start);
  const Node* now = &field;
  for (size_t step = start; step + 1 < story.size(); ++step) {
    if (now != nullptr && !LeavesAlone(story, step, *now))
      return CheckExcursion(story, step, field, typed);
    if (now == nullptr && !story.Interrupts(step)) return;
    const ui::Screen& next = story.screen(step + 1);
    now = story.kind(step) == Kind::kHome ? nullptr
                                          : next.CounterpartOf(first, field);
    if (story.kind(step) == Kind::kHome || ShowsText(next, typed)) continue;
    // A field that is only out of sight may still hold its text, and one field
    // may be computed from another.
    const bool closed = now == nullptr && story.Interrupts(step) &&
                        story.IsPopup(start) && !story.IsPopup(step + 1);
    if ((now == nullptr && !closed) || story.kind(step) == Kind::kType) return;
    story.Report(
        "data_loss", true, step + 1, now, field.id + field.hint,
        fmt::format("{} is gone from {} after the step \"{}\"", Quote(typed),
                    first.Describe(field), story.NameOf(step)),
        "What the user had typed was lost without being saved or cancelled.");
    return;
  }
}

std::string Unescaped(const std::string& text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool coded =
        text[i] == '%' && i + 2 < text.size() &&
        std::isxdigit(static_cast<unsigned char>(text[i + 1])) != 0 &&
        std::isxdigit(static_cast<unsigned char>(text[i + 2])) != 0;
    plain +=
        coded ? static_cast<char>(std::stoi(text.substr(i + 1, 2), nullptr, 16))
              : text[i];
    i += coded ? 2 : 0;
  }
  for (const auto& [code, character] : {std::pair{"&lt;", "<"},
                                        {"&gt;", ">"},
                                        {"&quot;", "\""},
                                        {"&#39;", "'"},
                                        {"&apos;", "'"},
                                        {"&amp;", "&"},
                                        {"\\'", "'"},
                                        {"''", "'"}})
    plain = base::ReplaceAll(plain, code, character);
  return plain;
}

}  // namespace

void FindLostInput(Story& story) {
  for (size_t step = 0; step + 1 < story.size(); ++step) {
    const std::string typed(base::Trim(story.text(step)));
    if (story.kind(step) != Kind::kType || typed.empty()) continue;
    const std::vector<Node>& nodes = story.screen(step + 1).nodes;
    const auto field = std::ranges::find_if(nodes, [&](const Node& node) {
      return node.editable && !node.password &&
             base::Trim(node.Value()) == typed;
    });
    if (field == nodes.end()) continue;
    story.Cover("typed texts");
    Follow(story, step + 1, *field);
  }
}

void FindAlteredInput(Story& story) {
  for (size_t start = 0; start + 1 < story.size(); ++start) {
    const std::string typed(base::Trim(story.text(start)));
    if (story.kind(start) != Kind::kType || typed.size() < 2) continue;
    for (size_t step = start + 2; step < story.size(); ++step) {
      if (ShowsText(story.screen(step), typed)) continue;
      for (const Node& node : story.screen(step).nodes) {
        const std::string& text = node.text;
        // A link is rightly escaped.
        const bool escaped = !base::Contains(text, "://") &&
                             !base::Contains(text, "?") &&
                             base::Contains(Unescaped(text), typed);
        const bool stripped =
            !text.empty() && typed.size() == text.size() + 1 &&
            typed.starts_with(text) &&
            std::ispunct(static_cast<unsigned char>(typed.back())) != 0;
        if ((!escaped && !stripped) || story.WasTyped(text, step) ||
            ShowsText(story.screen(start), text))
          continue;
        story.Report(
            "altered_input", escaped, step, &node, node.id,
            fmt::format("{} is shown for {}", Quote(text), Quote(typed)),
            "The app has changed what the user typed.");
      }
    }
  }
}

}  // namespace screenproof::oracle
