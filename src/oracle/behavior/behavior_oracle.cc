#include "oracle/behavior/behavior_oracle.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/behavior/rules.h"

namespace screenproof::oracle {

std::string Story::text(size_t step) const {
  if (step + 1 >= size()) return "";
  const ui::Step& done = trace.trace[step].step;
  return done.kind == Kind::kPosture && done.text.empty() ? done.mode.name()
                                                          : done.text;
}

bool Story::Interrupts(size_t step) const {
  return kind(step) == Kind::kPosture || kind(step) == Kind::kHome ||
         kind(step) == Kind::kResume;
}

bool Story::IsPopup(size_t step) const {
  // Another recorder does not say how large the display is.
  return screen(step).task.empty() ? screen(step).Window().left > 0
                                   : screen(step).IsPopup();
}

bool Story::WasTyped(const std::string& text, size_t step) const {
  return std::any_of(trace.trace.begin(), trace.trace.begin() + step,
                     [&](const ui::Moment& moment) {
                       const std::string_view typed =
                           base::Trim(moment.step.text);
                       return moment.Is(Kind::kType) && !typed.empty() &&
                              base::Contains(text, typed);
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

std::string DescribeStep(const ui::Recording& trace, size_t step) {
  const Story story(trace);
  std::string words(story.NameOf(step));
  if (!story.text(step).empty()) words += " " + base::Quote(story.text(step));
  const ui::Node* const node = story.TargetOf(step);
  if (node == nullptr || story.Scrolls(step)) return words;
  const std::string label = node->editable && node->hint.empty()
                                ? ""
                                : trace.screen(step).LabelOf(*node);
  return fmt::format("{} {}{}", words,
                     story.kind(step) == Kind::kType ? "into " : "",
                     label.empty() ? trace.screen(step).Describe(*node)
                                   : base::Quote(label, 50));
}

ui::Judgement JudgeBehavior(const ui::Recording& trace) {
  if (trace.size() < 2)
    return ui::Judgement::CouldNotTell(
        "nothing was done, so there is no behaviour to judge. Act on the app "
        "first");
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
  return {story.findings, {"the rules covered " + base::Join(covered, ", ")}};
}

}  // namespace screenproof::oracle
