#include "check/cleanup.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "check/attempt.h"
#include "check/list_reader.h"
#include "plan/rule_planner.h"
#include "session/scrolling.h"

namespace screenproof::check {

namespace {

// Leaves in `titles` those that the list still shows.
void KeepListed(AppRun& run, const Leftovers& left,
                std::vector<std::string>& titles) {
  session::Session& session = run.session;
  if (!run.replayer.RelaunchInto(*left.list))
    throw base::Error("their list could not be found again");
  if (!session.AwaitBackend(*left.list))
    throw base::Error("their list did not load");
  const auto lists_one = [&](const ui::ScreenPtr& screen) {
    return std::ranges::any_of(titles, [&](const std::string& title) {
      return !ui::FindRows(*screen, title).empty();
    });
  };
  ui::Survey survey = session::SurveyList(session, {.wanted = lists_one});
  if (OpenDrawerFor(session, left.goal.noun)) {
    survey.pages.push_back(session.screen());
    session.Do({ui::Step::Kind::kBack}, session::ToLook());
  }
  std::erase_if(titles, [&](const std::string& title) {
    return !survey.PageShowing(title);
  });
}

void Remove(AppRun& run, const Leftovers& left,
            std::vector<std::string>& titles) {
  constexpr int kMostMisses = 6;
  session::Session& session = run.session;
  const base::Deadline deadline(
      std::chrono::minutes(session.traits().is_quick ? 1 : 5));
  plan::RulePlanner rules;
  KeepListed(run, left, titles);
  for (int misses = 0;
       !titles.empty() && misses < kMostMisses && !deadline.passed();) {
    Task task{.goal = left.goal,
              .purpose = Task::Purpose::kTidying,
              .avoided = left.avoided};
    task.goal.claim = {oracle::Operation::kDelete, titles.back(), "", "",
                       left.goal.claim.list};
    Attempt attempt(run, task);
    if (ui::VerdictOf(attempt.Run(rules, deadline).judgement) !=
        Verdict::kPass) {
      ++misses;
      rules.Retry(task.goal, attempt.evidence().steps);
      KeepListed(run, left, titles);
      continue;
    }
    session.evidence().Note("Removed " + base::Quote(titles.back()) +
                            " from the app");
    titles.pop_back();
    if (titles.empty()) AwaitCommit(session);
  }
}

}  // namespace

void RemoveItems(AppRun& run, const Leftovers& left) {
  session::Evidence& evidence = run.session.evidence();
  std::vector<std::string> titles = left.titles;
  std::ranges::sort(titles);
  titles.erase(std::unique(titles.begin(), titles.end()), titles.end());
  std::string cause = "no way to delete them was found";
  try {
    if (titles.empty() || !run.session.DataLasts()) return;
    // What a field has cut to one word could be in the title of somebody's own
    // item.
    std::erase_if(titles, [&](const std::string& title) {
      constexpr size_t kShortestUnique = 12;
      const bool is_common =
          !base::Contains(title, " ") && title.size() < kShortestUnique;
      if (is_common)
        evidence.Warn("the app still holds " + base::Quote(title) +
                      ": the title is too short to be known as the test's");
      return is_common;
    });
    Remove(run, left, titles);
  } catch (const std::runtime_error& error) {
    cause = base::Lines(error.what()).front();
  }
  for (std::string& title : titles) title = base::Quote(title);
  if (!titles.empty())
    evidence.Warn(fmt::format("the app may still hold {}: {}",
                              base::Join(titles, ", "), cause));
}

}  // namespace screenproof::check
