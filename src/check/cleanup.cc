#include "check/cleanup.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "check/attempt.h"
#include "check/navigation.h"
#include "plan/rule_planner.h"

namespace screenproof::check {
namespace {

// Leaves in `titles` those that the list still shows.
void KeepListed(session::Session& session, const ui::Screen& list,
                const std::string& noun, std::vector<std::string>& titles) {
  if (!RelaunchInto(session, list))
    throw base::Error("their list could not be found again");
  if (!session.AwaitBackend(list)) throw base::Error("their list did not load");
  std::vector<ui::ScreenPtr> pages = session.screen()->ScrollsVertically()
                                         ? session.Scan()
                                         : std::vector{session.screen()};
  if (OpenDrawerFor(session, noun)) {
    pages.push_back(session.screen());
    session.Perform({ui::Action::Kind::kBack, session.screen(), -1, ""});
  }
  std::erase_if(titles, [&](const std::string& title) {
    return std::ranges::all_of(pages, [&](const ui::ScreenPtr& page) {
      return oracle::FindRows(*page, title).empty();
    });
  });
}

}  // namespace

void RemoveItems(session::Session& session, const plan::Goal& goal,
                 const ui::Screen& list, std::vector<std::string> titles) {
  constexpr int kMostMisses = 6;
  const base::Deadline deadline(std::chrono::minutes(
      session.device().has_virtual_time() || session.device().has_server_data()
          ? 1
          : 5));
  std::string cause = "no way to delete them was found";
  plan::RulePlanner rules;
  std::ranges::sort(titles);
  titles.erase(std::unique(titles.begin(), titles.end()), titles.end());
  // What a field has cut to one word could be in the title of somebody's own
  // item.
  std::erase_if(titles, [&](const std::string& title) {
    const bool is_common = !base::Contains(title, " ");
    if (is_common)
      session.evidence().Warn(
          "the account still holds " + base::Quote(title) +
          ": the title is too short to be known as the test's");
    return is_common;
  });
  try {
    KeepListed(session, list, goal.noun, titles);
    for (int misses = 0;
         !titles.empty() && misses < kMostMisses && !deadline.passed();) {
      Attempt attempt(session, {{oracle::Operation::kDelete, titles.back(), "",
                                 "", goal.claim.list},
                                goal.noun,
                                goal.hint,
                                {}});
      if (attempt.Run(rules, deadline) == Verdict::kPass) {
        session.evidence().Note("Removed " + base::Quote(titles.back()) +
                                " from the account");
        titles.pop_back();
        // The app may tell its server only once its offer to undo has expired.
        if (titles.empty()) session.Pause(kUndoTime);
        continue;
      }
      ++misses;
      rules.Retry(attempt.goal(), attempt.steps());
      KeepListed(session, list, goal.noun, titles);
    }
  } catch (const std::runtime_error& error) {
    cause = base::Lines(error.what()).front();
  }
  for (std::string& title : titles) title = base::Quote(title);
  if (!titles.empty())
    session.evidence().Warn(fmt::format("the account may still hold {}: {}",
                                        base::Join(titles, ", "), cause));
}

}  // namespace screenproof::check
