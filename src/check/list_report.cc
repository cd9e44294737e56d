#include "check/list_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace screenproof::check {
namespace {

std::vector<ui::Panel> LastAction(const plan::Steps& steps) {
  // Not every capture has pixels.
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    const ui::Action& action = step->action;
    if (!action.screen->image.empty())
      return {{"on the way to the crash",
               action.screen->image,
               {{action.node() == nullptr ? Rect{} : action.node()->bounds, "",
                 ui::Outline::Tone::kBad}}}};
  }
  return {};
}

std::string BlameBackend(const std::string& obstacle) {
  return fmt::format(
      "the app's backend seems to be slow or down: {}. This says nothing about "
      "the app. Check the backend, and run again.",
      obstacle);
}

std::string PictureName(const plan::Goal& goal) {
  return fmt::format("{}-{}", oracle::NameOf(goal.claim.operation), goal.noun);
}

}  // namespace

Message ReportTrial(session::Session& session, const Search& search,
                    const Trial& trial, const std::string& purpose) {
  const Attempt& attempt = *trial.attempt;
  Message message;
  if (trial.verdict == Verdict::kInconclusive)
    message =
        Message(attempt.obstacle().empty() ? "the list could not be judged."
                                           : BlameBackend(attempt.obstacle()));
  message.Add("Expected", attempt.goal().claim.Expectation() + purpose)
      .Add("Actual", trial.seen)
      .Add("steps", DescribeRoute(attempt.steps()));
  if (trial.verdict != Verdict::kPass) {
    for (const auto& [when, rows] : attempt.rows())
      message.Add(when == "before" || when == "after" ? when : "then", rows);
  }
  if (trial.verdict == Verdict::kInconclusive) {
    for (const std::string& remark : search.remarks())
      message.Add("note", remark);
  }
  message.Add("planner", trial.planner);
  return message.Add("picture", session.evidence().Save(
                                    PictureName(attempt.goal()),
                                    trial.crashed ? LastAction(attempt.steps())
                                                  : attempt.panels(),
                                    trial.verdict != Verdict::kPass));
}

Message ReportNoWay(session::Session& session, const Search& search,
                    const plan::Goal& goal, const std::string& purpose,
                    const Planners& planners) {
  constexpr size_t kMostShown = 4;
  const std::string task =
      fmt::format("{} a {}{}", oracle::NameOf(goal.claim.operation),
                  base::Quote(goal.noun), purpose);
  std::string reason = fmt::format(
      "could not find how to {}{}. This says nothing about the app. Go to the "
      "list with scripted steps first, or add a PlannerHint, a FieldValue or "
      "OwnSteps.",
      task, planners.deadline.passed() ? " before the deadline" : "");
  if (!planners.chat && !planners.rules)
    reason = fmt::format(
        "the saved flow to {} no longer fits the app, and strict mode does not "
        "plan. Run with SCREENPROOF_FLOW_MODE=update, and review the change.",
        task);
  Message message(search.obstacle().empty() ? reason
                                            : BlameBackend(search.obstacle()));
  const std::vector<std::string>& tried = search.tried();
  for (size_t i = 0; i < std::min(kMostShown, tried.size()); ++i)
    message.Add("tried", tried[i]);
  if (tried.size() > kMostShown)
    message.Add("tried", fmt::format("{} more routes, which junit.xml lists",
                                     tried.size() - kMostShown));
  for (const std::string& remark : search.remarks())
    message.Add("note", remark);
  const ui::Image start =
      session.Look(session::Session::Detail::kWithPixels)->image;
  return message.Add(
      "picture",
      session.evidence().Save(PictureName(goal),
                              {{"where the search began", start, {}}}, true));
}

}  // namespace screenproof::check
