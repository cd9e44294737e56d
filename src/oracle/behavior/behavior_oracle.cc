#include "oracle/behavior/behavior_oracle.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/behavior/relations.h"

namespace screenproof::oracle {

std::string DescribeStep(const ui::Recording& trace, size_t step) {
  const ui::Moment& moment = trace.trace[step];
  std::string words(ui::About(moment.step.kind).in_trace);
  const std::string text = moment.Is(Kind::kPosture) && moment.step.text.empty()
                               ? moment.step.mode.name()
                               : moment.step.text;
  const ui::Node* const node = words == "swipe" ? nullptr : moment.node();
  if (!text.empty()) words += " " + base::Quote(text);
  if (node == nullptr) return words;
  const std::string label =
      node->editable && node->hint.empty() ? "" : moment.before->LabelOf(*node);
  return fmt::format(
      "{} {}{}", words, moment.Is(Kind::kType) ? "into " : "",
      label.empty() ? moment.before->Describe(*node) : base::Quote(label, 50));
}

void JudgeScreens(Story& story, size_t first) {
  for (size_t now = first; now < story.size(); ++now) {
    JudgeRawErrors(story, now);
    if (now == 0) continue;
    if (story.kind(now - 1) == Kind::kType) story.Cover("typed texts");
    for (const auto relation :
         {&JudgeInterruption, &JudgeSettings, &JudgeRelaunch, &JudgeIdleForm,
          &JudgeUndo, &JudgeReopenedForm, &JudgeShownInput, &JudgeOpenedRow,
          &JudgeChangedRow, &JudgeSearch, &JudgeReaction, &JudgeWayBack,
          &JudgeCounts, &JudgeTranslation})
      relation(story, now);
  }
}

ui::Judgement JudgeBehavior(const ui::Recording& trace) {
  if (trace.size() < 2)
    return ui::Judgement::CouldNotTell(
        "nothing was done, so there is no behaviour to judge. Act on the app "
        "first");
  Story story;
  JudgeScreens(story, story.Follow(trace));
  for (ui::Finding& finding : story.findings)
    finding.evidence = fmt::format("at step {}, {}", finding.step.value_or(0),
                                   finding.evidence);
  std::vector<std::string> covered;
  covered.reserve(story.covered.size());
  for (const auto& [what, count] : story.covered)
    covered.push_back(fmt::format("{} {}", what, count));
  return {story.findings, {"the rules covered " + base::Join(covered, ", ")}};
}

std::string ExpectationOf(const std::string& type) {
  for (const auto& [known, expectation] :
       {std::pair{"data_loss", "what was typed survives an interruption"},
        {"state_loss",
         "the screen is the same with and without an interruption"},
        {"lost_change", "what the app has shown as done survives a relaunch"},
        {"stale_screen", "a screen shows the same before and after a relaunch"},
        {"lost_setting", "a setting stays as it was set"},
        {"lost_value", "what was saved comes back"},
        {"altered_input", "what was typed comes back as it was typed"},
        {"unasked_change", "saving no change, and cancelling, change nothing"},
        {"incomplete_undo", "Undo restores"},
        {"wrong_item", "an action on a row is about that row"},
        {"missed_row", "a search finds a row that is there"},
        {"skipped_page", "Back undoes the step into a page"},
        {"no_reaction", "a labelled control does something"}}) {
    if (type == known) return expectation;
  }
  return "the app shows what its user can make sense of";
}

std::optional<ui::Finding> JudgeTwins(const ui::Screen& plain,
                                      const ui::Screen& interrupted) {
  Story both;
  // The caller keeps the screens alive.
  const ui::ScreenPtr a(ui::ScreenPtr(), &plain);
  const ui::ScreenPtr b(ui::ScreenPtr(), &interrupted);
  both.Follow({{{{Kind::kWait}, a, b}}, b});
  if (!both.AreOfOnePage(0, 1)) return std::nullopt;
  for (const Difference& difference :
       Differences(both.facts(0), both.facts(1))) {
    // A label may tell how often the page was shown.
    if (!IsOfData(both, 0, 1, difference) ||
        difference.either().kind == Fact::Kind::kLabel)
      continue;
    ReportDifference(both, "state_loss", true, 0, 1, difference,
                     "a few steps after an interruption",
                     "The same steps have another result when the app is "
                     "interrupted between them.");
    ui::Finding finding = both.findings.front();
    finding.evidence =
        base::ReplaceAll(finding.evidence, "; before, ", "; without it, ");
    return finding;
  }
  return std::nullopt;
}

}  // namespace screenproof::oracle
