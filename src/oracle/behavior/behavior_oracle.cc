#include "oracle/behavior/behavior_oracle.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/behavior/rules.h"

namespace screenproof::oracle {

const ui::Node* Story::TargetOf(size_t step) const {
  const ui::RecordedAction& action = trace.actions[step];
  const ui::Node* found = nullptr;
  for (const ui::Node& node : screen(step).nodes) {
    if (action.bounds.empty() || node.bounds != action.bounds) continue;
    // Of those in one place, the one that takes the action.
    if (found == nullptr ||
        (action.kind == "input" ? node.editable
                                : node.clickable || !found->clickable))
      found = &node;
  }
  return found;
}

bool Story::Interrupts(size_t step) const {
  return kind(step) == "rotate" || kind(step) == "posture" ||
         kind(step) == "home" || kind(step) == "resume";
}

bool Story::IsPopup(size_t step) const {
  // Another recorder does not say how large the display is.
  return screen(step).task.empty() ? screen(step).Window().left > 0
                                   : screen(step).IsPopup();
}

bool Story::WasTyped(const std::string& text, size_t step) const {
  return std::any_of(trace.actions.begin(),
                     trace.actions.begin() + static_cast<std::ptrdiff_t>(step),
                     [&](const ui::RecordedAction& action) {
                       return action.kind == "input" &&
                              !base::Trim(action.text).empty() &&
                              base::Contains(text, base::Trim(action.text));
                     });
}

void Story::Report(const char* type, bool is_error, size_t step,
                   const ui::Node* node, const std::string& widget,
                   const std::string& evidence, const char* explanation) {
  if (std::ranges::any_of(findings, [&](const ui::Finding& other) {
        return other.type == type && other.widget == widget &&
               (other.is_error() || !is_error);
      }))
    return;
  findings.push_back({.type = type,
                      .severity = is_error ? ui::Finding::Severity::kError
                                           : ui::Finding::Severity::kWarning,
                      .bounds = node == nullptr ? Rect{} : node->bounds,
                      .evidence = fmt::format("at step {}, {}", step, evidence),
                      .explanation = explanation,
                      .widget = widget,
                      .step = step});
}

std::string DescribeStep(const ui::Trace& trace, size_t step) {
  const ui::RecordedAction& action = trace.actions[step];
  std::string words = base::Shorten(base::Clean(action.kind), 20);
  if (!action.text.empty()) words += " " + base::Quote(action.text);
  const ui::Node* const node = Story(trace).TargetOf(step);
  if (node == nullptr || action.kind == "swipe") return words;
  const std::string label = node->editable && node->hint.empty()
                                ? ""
                                : trace.screens[step].LabelOf(*node);
  return fmt::format("{} {}{}", words, action.kind == "input" ? "into " : "",
                     label.empty() ? trace.screens[step].Describe(*node)
                                   : base::Quote(label, 50));
}

ui::Judgement JudgeBehavior(const ui::Trace& trace) {
  if (trace.screens.size() < 2)
    return {Verdict::kInconclusive,
            {},
            "nothing was done, so there is no behaviour to judge. Act on the "
            "app first"};
  Story story(trace);
  for (const auto rule :
       {&FindLostInput, &FindAlteredInput, &FindUnkeptSettings,
        &FindLostOnInterruption, &FindDeadControls, &FindImpossibleValues,
        &FindRawErrors, &FindUntranslatedText})
    rule(story);
  std::vector<std::string> covered;
  covered.reserve(story.covered.size());
  for (const auto& [what, count] : story.covered)
    covered.push_back(fmt::format("{} {}", what, count));
  return {std::ranges::any_of(story.findings, &ui::Finding::is_error)
              ? Verdict::kFail
              : Verdict::kPass,
          story.findings, "the rules covered " + base::Join(covered, ", ")};
}

}  // namespace screenproof::oracle
