#include "check/list_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/settings.h"
#include "base/text.h"
#include "check/attempt.h"
#include "check/wording.h"
#include "oracle/list/dum.h"
#include "plan/model_planner.h"
#include "plan/rule_planner.h"
#include "plan/values.h"

namespace screenproof::check {
namespace {

using oracle::Operation;
using Planners = std::vector<std::unique_ptr<plan::Planner>>;

Planners ChoosePlanners() {
  const std::string choice = base::Environment("SCREENPROOF_PLANNER", "auto");
  const std::optional<model::Endpoint> endpoint =
      model::Endpoint::FromEnvironment();
  if (choice != "auto" && choice != "rules" &&
      (choice != "model" || !endpoint)) {
    throw base::Error(
        fmt::format("SCREENPROOF_PLANNER is {}. Set it to auto or rules, or to "
                    "model together with SCREENPROOF_MODEL_URL.",
                    base::Quote(choice)));
  }
  Planners planners;
  if (endpoint && choice != "rules")
    planners.push_back(std::make_unique<plan::ModelPlanner>(*endpoint));
  if (choice != "model")
    planners.push_back(std::make_unique<plan::RulePlanner>());
  return planners;
}

std::string Route(const plan::Steps& steps) {
  std::vector<std::string> words;
  for (const plan::Step& step : steps) words.push_back(step.action.ToString());
  return words.empty() ? "nothing to act on" : base::Join(words, ", ");
}

// Searches for a way to do each operation of one check, within one deadline.
class Search {
 public:
  Search(session::Session& session, base::Millis time)
      : session_(session), planners_(ChoosePlanners()), deadline_(time) {}

  // `purpose` says why, for an operation that only prepares the real one.
  CheckResult Run(plan::Goal& goal, const std::string& purpose) {
    const size_t start = session_.position();
    tried_.clear();
    for (const std::unique_ptr<plan::Planner>& planner : planners_) {
      for (bool again = true; again && !deadline_.passed();) {
        if (session_.position() != start) session_.Rewind(start);
        Attempt attempt(session_, goal);
        try {
          const Verdict verdict = attempt.Run(*planner, deadline_);
          if (verdict != Verdict::kInconclusive)
            return Report(verdict, goal, purpose, *planner, attempt,
                          attempt.seen(), attempt.panels());
        } catch (const session::AppDied& death) {
          return Report(Verdict::kFail, goal, purpose, *planner, attempt,
                        death.what(), LastAction(attempt));
        } catch (const session::HostLimit& limit) {
          remarks_.emplace_back(limit.what());
        }
        Remember(*planner, attempt);
        again = planner->Retry(goal, attempt.steps());
      }
      if (!planner->remark().empty()) remarks_.push_back(planner->remark());
    }
    return GiveUp(goal, purpose, start);
  }

 private:
  static std::vector<ui::Panel> LastAction(const Attempt& attempt) {
    // Not every capture has pixels.
    for (auto step = attempt.steps().rbegin(); step != attempt.steps().rend();
         ++step) {
      const ui::Action& action = step->action;
      if (!action.screen->image.empty())
        return {{"on the way to the crash",
                 action.screen->image,
                 {{action.node() == nullptr ? Rect{} : action.node()->bounds,
                   "", ui::Outline::Tone::kBad}}}};
    }
    return {};
  }

  void Remember(const plan::Planner& planner, const Attempt& attempt) {
    const std::string line =
        fmt::format("({}) {}{}", planner.name(), Route(attempt.steps()),
                    attempt.seen().empty() ? "" : "; then " + attempt.seen());
    session_.evidence().Note("Tried " + line);
    if (std::ranges::find(tried_, line) == tried_.end()) tried_.push_back(line);
    for (const std::string& message : attempt.messages())
      remarks_.push_back("The app said " + base::Quote(message, 160));
  }

  CheckResult Report(Verdict verdict, const plan::Goal& goal,
                     const std::string& purpose, const plan::Planner& planner,
                     const Attempt& attempt, const std::string& seen,
                     const std::vector<ui::Panel>& panels) {
    const std::string name(oracle::NameOf(goal.claim.operation));
    Message message;
    message.Add("Expected", goal.claim.Expectation() + purpose)
        .Add("Actual", seen)
        .Add("steps", Route(attempt.steps()));
    message.Add("planner", planner.remark().empty()
                               ? planner.name()
                               : planner.name() + ". " + planner.remark());
    if (purpose.empty() || verdict != Verdict::kPass)
      message.Add("picture",
                  session_.evidence().Save(name + "-" + goal.noun, panels,
                                           verdict != Verdict::kPass));
    return message.Finish(verdict, session_);
  }

  CheckResult GiveUp(const plan::Goal& goal, const std::string& purpose,
                     size_t start) {
    constexpr size_t kMostShown = 4;
    const std::string_view name = oracle::NameOf(goal.claim.operation);
    Message message(
        fmt::format("could not find how to {} a {}{}{}. This says nothing "
                    "about the app. Go to the list with scripted steps first, "
                    "or add a PlannerHint or a FieldValue.",
                    name, base::Quote(goal.noun), purpose,
                    deadline_.passed() ? " before the deadline" : ""));
    for (size_t i = 0; i < std::min(kMostShown, tried_.size()); ++i)
      message.Add("tried", tried_[i]);
    if (tried_.size() > kMostShown)
      message.Add("tried", fmt::format("{} more routes, which junit.xml lists",
                                       tried_.size() - kMostShown));
    std::ranges::sort(remarks_);
    remarks_.erase(std::unique(remarks_.begin(), remarks_.end()),
                   remarks_.end());
    for (const std::string& remark : remarks_) message.Add("note", remark);
    if (session_.position() != start) session_.Rewind(start);
    message.Add(
        "picture",
        session_.evidence().Save(
            fmt::format("{}-{}", name, goal.noun),
            {{"where the search began",
              session_.Look(session::Session::Detail::kWithPixels)->image,
              {}}},
            true));
    return message.Finish(Verdict::kInconclusive, session_);
  }

  session::Session& session_;
  Planners planners_;
  base::Deadline deadline_;
  std::vector<std::string> tried_;
  std::vector<std::string> remarks_;
};

// Leaves a detail page or a search, so that the test can go on from its list.
void GoBackTo(session::Session& session, const ui::Screen& list,
              const std::string& bystander) {
  constexpr int kMostBacks = 3;
  const bool was_shown = !oracle::FindRows(list, bystander).empty();
  const auto arrived = [&] {
    return oracle::IsSamePage(*session.screen(), list) &&
           (!was_shown ||
            !oracle::FindRows(*session.screen(), bystander).empty());
  };
  for (int i = 0; i < kMostBacks && !arrived() && session.IsInApp(); ++i)
    session.Perform({ui::Action::Kind::kBack, session.screen(), -1, ""});
  if (!session.IsInApp()) session.Relaunch();
}

}  // namespace

CheckResult CheckList(session::Session& session, Operation operation,
                      std::string_view noun,
                      const internal::ListOptions& options) {
  if (base::Words(noun).empty())
    throw base::Error(
        "The noun is empty. Give the app's word for an item, such as "
        "\"note\".");
  const std::vector<std::string> titles = plan::MakeTitles(3);
  plan::Goal goal{{Operation::kCreate, titles[0], "", ""},
                  std::string(noun),
                  options.hint,
                  {}};
  for (const FieldValue& field : options.fields)
    goal.fields.emplace_back(field.field.query(), field.value);
  Search search(session, options.deadline.value_or(std::chrono::minutes(
                             session.device().has_virtual_time() ? 2 : 10)));
  if (operation == Operation::kCreate) return search.Run(goal, "");

  std::vector<std::string> made;
  for (const std::string& title : {titles[1], titles[0]}) {
    goal.claim = {Operation::kCreate, title, "", ""};
    CheckResult created = search.Run(
        goal, fmt::format(" (to have one to {})", oracle::NameOf(operation)));
    if (created.verdict() != Verdict::kPass) return created;
    made.push_back(goal.claim.item);
  }
  // One word, since not every search matches a phrase.
  goal.claim = {operation, made[1],
                operation == Operation::kSearch
                    ? made[1].substr(0, made[1].find(' '))
                : operation == Operation::kUpdate ? titles[2]
                                                  : "",
                made[0]};
  const ui::ScreenPtr list = session.screen();
  CheckResult result = search.Run(goal, "");
  if (result.verdict() == Verdict::kPass &&
      (operation == Operation::kRead || operation == Operation::kSearch))
    GoBackTo(session, *list, made[0]);
  return result;
}

}  // namespace screenproof::check
