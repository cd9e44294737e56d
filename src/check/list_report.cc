#include "check/list_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "check/list_pictures.h"

namespace screenproof::check {

namespace {

std::string BlameBackend(const std::string& obstacle) {
  return fmt::format(
      "the app's backend seems to be slow or down: {}. This says nothing about "
      "the app. Check the backend, and run again.",
      obstacle);
}

std::string PictureName(const oracle::Claim& claim, const std::string& noun) {
  return fmt::format("{}-{}", claim.kind().name, noun);
}

std::string WithArticle(const std::string& noun) {
  return (std::string_view("aeiou").find(base::Fold(noun).front()) ==
                  std::string_view::npos
              ? "a "
              : "an ") +
         base::Quote(noun);
}

}  // namespace

Message ReportTrial(session::Session& session, const Search& search,
                    const Trial& trial, const std::string& purpose) {
  const oracle::ListEvidence& evidence = trial.evidence;
  const ui::Judgement& judgement = trial.ruling.judgement;
  const Verdict verdict = trial.verdict();
  Message message(judgement, evidence.obstacle.empty()
                                 ? ""
                                 : BlameBackend(evidence.obstacle));
  message.Add("Expected", evidence.claim.Expectation() + purpose)
      .Add("Actual", judgement.summary())
      .Add("steps", ui::DescribeSteps(evidence.steps));
  std::vector<ui::Panel> panels;
  for (ListView& view : ViewsOf(trial)) {
    std::string& caption = view.panel.caption;
    if (trial.crash) caption = "before the steps that crashed";
    if (verdict != Verdict::kPass && !trial.crash && !view.rows.empty())
      message.Add(caption == "before" || caption == "after" ? caption : "then",
                  caption == "before" || caption == "after"
                      ? view.rows
                      : fmt::format("({}) {}", caption, view.rows));
    panels.push_back(std::move(view.panel));
  }
  if (verdict == Verdict::kInconclusive) {
    for (const std::string& remark : search.remarks())
      message.Add("note", remark);
  }
  message.Add("planner", trial.planner);
  return message.Add("picture", session.evidence().Save(
                                    PictureName(evidence.claim, evidence.noun),
                                    panels, verdict != Verdict::kPass));
}

Message ReportNoWay(session::Session& session, const Search& search,
                    const plan::Goal& goal, const std::string& purpose,
                    const Planners& planners) {
  constexpr size_t kMostShown = 4;
  const std::string task = fmt::format("{} {}{}", goal.claim.kind().name,
                                       WithArticle(goal.noun), purpose);
  std::string reason = fmt::format(
      "could not find how to {}{}. This says nothing about the app. Go to the "
      "list with scripted steps first, or add a PlannerHint, a FieldValue or "
      "OwnSteps.",
      task, planners.deadline.passed() ? " before the deadline" : "");
  if (!search.other_kind().empty())
    reason = fmt::format(
        "could not find how to {}. One route worked, but {}. Use the app's own "
        "word, or say which list is meant with InList.",
        task, search.other_kind());
  if (!planners.chat && !planners.rules)
    reason = fmt::format(
        "the saved flow to {} no longer leads to a verdict, and strict mode "
        "does "
        "not plan. Run with SCREENPROOF_FLOW_MODE=update, and review the "
        "change.",
        task);
  Message message(ui::Judgement::CouldNotTell(
      search.obstacle().empty() ? reason : BlameBackend(search.obstacle())));
  const std::vector<std::string>& tried = search.tried();
  for (size_t i = 0; i < std::min(kMostShown, tried.size()); ++i)
    message.Add("tried", tried[i]);
  if (tried.size() > kMostShown)
    message.Add("tried", fmt::format("{} more routes, which junit.xml lists",
                                     tried.size() - kMostShown));
  for (const std::string& remark : search.remarks())
    message.Add("note", remark);
  return message.Add(
      "picture",
      session.evidence().Save(
          PictureName(goal.claim, goal.noun),
          {{"where the search began", session.Photograph()->image, {}}}, true));
}

}  // namespace screenproof::check
