#include "check/behavior_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "check/wording.h"
#include "oracle/behavior/behavior_oracle.h"

namespace screenproof::check {
std::vector<ui::Panel> PanelsFor(const ui::Recording& trace,
                                 const ui::Finding& finding) {
  const size_t step = finding.step.value_or(0);
  const size_t earlier = finding.compared ? finding.compared->step
                                          : step - std::min<size_t>(step, 1);
  std::vector<ui::Panel> panels = {{"before", trace.screen(earlier).image, {}},
                                   {"after", trace.screen(step).image, {}}};
  if (finding.compared && !finding.compared->bounds.empty())
    panels.front().outlines.push_back(
        {finding.compared->bounds, "", ui::Outline::Tone::kMark});
  if (!finding.bounds.empty())
    panels.back().outlines.push_back(
        {finding.bounds, finding.type, ui::Outline::Tone::kBad});
  return panels;
}

CheckResult CheckBehavior(session::Session& session) {
  session.Look(session::Session::Detail::kWithPixels);
  const ui::Recording trace = {session.trace(), session.screen()};
  ui::Judgement judgement = oracle::JudgeBehavior(trace);
  std::string usage;
  if (const std::optional<model::Endpoint> endpoint =
          model::Endpoint::FromEnvironment()) {
    model::Chat chat(*endpoint);
    oracle::AskAboutBehavior(chat, trace, judgement);
    usage = chat.usage();
  }
  Message message(judgement);
  const Verdict verdict = message.verdict();
  if (verdict != Verdict::kInconclusive) {
    const auto bugs =
        std::ranges::count_if(judgement.findings, &ui::Finding::is_error);
    message.Add("Expected", "no functional bug")
        .Add("Actual",
             bugs == 0 ? "none; " + judgement.summary()
                       : fmt::format("{} bug{}", bugs, bugs == 1 ? "" : "s"));
  }
  // Only the last screen is sure to have pixels.
  std::vector<ui::Panel> panels = {{"now", trace.last->image, {}}};
  for (const ui::Finding& finding : judgement.findings) {
    message
        .Add(finding.is_error() ? "bug" : "warning",
             finding.type + ": " + finding.evidence)
        .Add("why", finding.explanation);
    if (finding.is_error() &&
        !trace.screen(finding.step.value_or(0)).image.empty())
      panels = PanelsFor(trace, finding);
  }
  std::vector<std::string> steps;
  for (size_t i = 0; i + 1 < trace.size(); ++i)
    steps.push_back(fmt::format("{}. {}", i, oracle::DescribeStep(trace, i)));
  constexpr size_t kMostListed = 30;
  if (steps.size() > kMostListed)
    steps.erase(steps.begin(), steps.end() - kMostListed);
  if (!steps.empty()) message.Add("steps", base::Join(steps, "; "));
  const base::Path folder =
      session.evidence().folder() /
      fmt::format("{:02}-trace", session.evidence().pictures().size() + 1);
  ui::SaveTrace(trace, folder);
  message
      .Add("picture", session.evidence().Save("behavior", panels,
                                              verdict != Verdict::kPass))
      .Add("trace",
           folder.string() + (trace.size() > ui::kMostTraceSteps
                                  ? fmt::format(", with the last {} screens",
                                                ui::kMostTraceSteps)
                                  : ""));
  if (!usage.empty()) message.Add("model", usage);
  return message.Finish(session);
}

}  // namespace screenproof::check
