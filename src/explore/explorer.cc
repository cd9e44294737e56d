#include "explore/explorer.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "check/wording.h"
#include "explore/campaign.h"
#include "explore/inspector.h"
#include "explore/list_campaign.h"
#include "explore/script.h"
#include "explore/search.h"
#include "oracle/behavior/page.h"

namespace screenproof::explore {

Outcome ExploreLists(check::AppRun& run, const std::string& noun,
                     const internal::ExploreOptions& options,
                     const Watcher& watcher) {
  Campaign campaign(run, options, watcher);
  GuidedSearch search(campaign, true);
  const std::string covered = TryLists(campaign, search, noun, false);
  if (!covered.empty()) return campaign.Finish(covered, true);
  return campaign.Finish(
      fmt::format("no way to create an item was found in {} steps. Name the "
                  "app's word for one, open its list first, or give more time",
                  campaign.steps()),
      false);
}

Outcome ExploreApp(check::AppRun& run, check::Ledger* ledger,
                   const std::string& noun,
                   const internal::DisplayOptions& options,
                   const Watcher& watcher) {
  constexpr double kShareOfLists = 0.25;
  // A display check takes as long as a hundred steps.
  constexpr double kShareOfScreens = 0.3;
  Campaign campaign(run, options.exploration, watcher);
  std::optional<Inspector> inspector;
  double spent_on_screens = 0;
  // By page, the names of screens that the display check had no time for.
  std::map<std::string, std::string> passed_by;
  GuidedSearch search(
      campaign, true, [&](const Offer& offer, const Path& path) {
        if (!inspector || run.session.window_mode() != ui::WindowMode())
          return true;
        if (spent_on_screens > kShareOfScreens * campaign.Spent()) {
          if (run.session.IsInApp() && !passed_by.contains(offer.page))
            passed_by[offer.page] =
                oracle::PageShown(*offer.screen, oracle::FactsOf(*offer.screen))
                    .name;
          return true;
        }
        const double before = campaign.Spent();
        const bool goes_on = inspector->Visit(offer, path);
        spent_on_screens += campaign.Spent() - before;
        return goes_on;
      });
  std::string covered;
  if (ledger != nullptr) {
    check::ValidateDisplayOptions(run.session, *ledger, options);
    inspector.emplace(campaign, *ledger, options);
    campaign.LimitTo(kShareOfLists);
    covered = TryLists(campaign, search, noun, true);
    campaign.LimitTo(1);
  }
  campaign.Repeat([&] {
    search.Play();
    return true;
  });
  if (inspector)
    covered += fmt::format("{}screens checked for display defects: {}",
                           covered.empty() ? "" : "; ", inspector->judged());
  Outcome outcome = campaign.Finish(covered, campaign.steps() > 0);
  outcome.lines.emplace_back(
      "ended",
      "its time or its steps were used up, so there may be more to find");
  if (!inspector) return outcome;
  session::Evidence& evidence = run.session.evidence();
  for (const auto& [page, name] : passed_by) {
    if (std::ranges::count(evidence.looks(), name,
                           &session::Evidence::Look::screen) == 0)
      evidence.AddGap(
          name, "it was reached, and there was no time to check its display");
  }
  for (const std::string& activity : campaign.atlas().UnreachedActivities())
    evidence.AddGap(activity,
                    "the manifest declares it, and no walk has reached it");
  return outcome;
}

std::string Describe(const Bug& bug, const std::string& suite) {
  std::string text;
  for (const auto& [label, value] :
       {std::pair{"bug", bug.seen},
        {"expected", bug.expected},
        {"picture", bug.picture},
        {"steps",
         fmt::format("{} ({} in all). This test repeats them:\n{}", bug.way,
                     bug.steps, TestCaseFor(suite, bug.name, bug.script))}})
    text += fmt::format("{:>8}: {}\n", label, value);
  return text;
}

CheckResult ResultOf(session::Session& session, const Outcome& outcome,
                     const std::string& expected, const std::string& suite) {
  const size_t count = outcome.bugs.size();
  ui::Judgement judgement = outcome.judgement;
  for (const Bug& bug : outcome.bugs)
    judgement.Add(ui::Judgement::Found(bug.name, bug.seen));
  check::Message message(judgement);
  const Verdict verdict = message.verdict();
  if (verdict != Verdict::kInconclusive)
    message.Add("Expected", expected)
        .Add("Actual", count == 0 ? "none"
                                  : fmt::format("{} bug{}", count,
                                                count == 1 ? "" : "s"));
  for (const Bug& bug : outcome.bugs) message.AddLines(Describe(bug, suite));
  for (const std::string& covered : judgement.seen)
    message.Add("covered", covered);
  for (const auto& [label, text] : outcome.lines) message.Add(label, text);
  if (!outcome.unreached.empty()) message.Add("not seen", outcome.unreached);
  for (size_t i = verdict == Verdict::kInconclusive ? 1 : 0;
       i < judgement.unjudged.size(); ++i)
    message.Add("warning", judgement.unjudged[i]);
  for (const std::string& warning : outcome.warnings)
    message.Add("warning", warning);
  return message.Finish(session);
}

}  // namespace screenproof::explore
