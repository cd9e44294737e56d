// Judges the operations that only look: a read and a search.

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/list/postcondition.h"
#include "oracle/list/progress.h"
#include "oracle/list/witnesses.h"
#include "ui/compare.h"
#include "ui/name.h"

namespace screenproof::oracle {

namespace {

using Need = Ruling::Need;
using StepKind = ui::Step::Kind;

// Looking must leave the list as it was.
Ruling PassIfListIsWhole(const ListEvidence& evidence,
                         const std::string& seen) {
  if (evidence.prepares) return {ui::Judgement::Saw(seen)};
  // Among a search's results, the rest of the list is out of sight anyway.
  if (!evidence.list_again) return Needing(Need::kListAgain);
  const auto judge = [&](const ui::Survey& list) {
    return list.pages.empty()
               ? Undecided(seen + ", but the list could not be found again")
               : JudgeOtherRows(evidence, list);
  };
  // Back may have led to a page that is still filtered.
  Ruling others = judge(evidence.relaunched.value_or(*evidence.list_again));
  if (ui::VerdictOf(others.judgement) == Verdict::kPass)
    others.judgement.seen.insert(others.judgement.seen.begin(), seen);
  return others;
}

bool IsInMainList(const ui::Screen& screen, const std::string& title) {
  const std::vector<ui::List> lists = ui::FindDataLists(screen);
  return std::ranges::any_of(
      ui::FindRows(screen, title), [&](const ui::ListRow& row) {
        return !lists.empty() && lists.front().container->Holds(*row.node);
      });
}

// Only a search that opens straight from the page whose main list this is, is
// known to cover it.
bool IsListsOwnSearch(const ListEvidence& evidence,
                      ui::Trace::const_iterator typing) {
  constexpr int kMostStepsToSearch = 2;
  const ui::Screen& list =
      evidence.before.pages.empty()
          ? *evidence.page
          : *evidence.before.pages
                 [evidence.before.PageShowing(evidence.claim.item).value_or(0)];
  return ui::IsSearchField(*typing->before, *typing->node()) &&
         typing - evidence.steps.begin() <= kMostStepsToSearch &&
         IsInMainList(list, evidence.claim.item) &&
         // A web page that has changed around its list may have results
         // anywhere.
         (!typing->node()->is_web() ||
          ui::Same(*evidence.after.pages.front(), *evidence.page,
                   ui::Level::kList));
}

// The same steps with the bystander as the query must find that.
Ruling JudgeSecondSearch(const ListEvidence& evidence,
                         const std::string& seen) {
  if (!evidence.second_results) return Needing(Need::kSecondQuery);
  const ui::Survey& results = *evidence.second_results;
  // The field of a page of results may only narrow those, and then close.
  if (results.pages.empty() || (!evidence.second_query_stays &&
                                !results.PageShowing(evidence.claim.item) &&
                                !results.PageShowing(evidence.claim.bystander)))
    return PassIfListIsWhole(evidence,
                             seen + ". The search takes no second query");
  const Claim second = SecondSearch(evidence.claim);
  const Outcome outcome =
      CheckPostcondition(second, *evidence.page, results.pages);
  const std::string both =
      fmt::format("{}. In a second search, for {}, {}", seen,
                  base::Quote(second.value), outcome.seen);
  if (outcome.holds()) return PassIfListIsWhole(evidence, both);
  if (!evidence.second_query_stays || !evidence.obstacle.empty())
    return Undecided(both);
  return Failing(evidence, results.PageShowing(evidence.claim.item)
                               ? both + ": the first search's results stay"
                               : both);
}

}  // namespace

Ruling JudgeRead(const ListEvidence& evidence) {
  const Claim& claim = evidence.claim;
  const ui::Trace& steps = evidence.steps;
  const ui::Screen& now = *evidence.after.pages.front();
  if (steps.size() <= 1 && ui::Same(now, *evidence.page, ui::Level::kList) &&
      RowIsWholeItem(now, claim.item))
    return PassIfListIsWhole(
        evidence,
        "the app has no detail view, and the row shows the whole of " +
            base::Quote(claim.item));
  const Outcome outcome =
      CheckPostcondition(claim, *evidence.page, evidence.after.pages);
  Ruling go_on{ui::Judgement::CouldNotTell(outcome.seen), Need::kMoreSteps};
  if (!evidence.steps_are_tests &&
      (outcome.state == Outcome::State::kNoEffect ||
       !ItemIsChosen(claim, steps)))
    return go_on;
  if (outcome.holds()) {
    const Ruling whole =
        JudgeWholeItem(evidence, {ui::Judgement::Saw(outcome.seen)});
    return ui::VerdictOf(whole.judgement) == Verdict::kPass
               ? PassIfListIsWhole(evidence, whole.judgement.summary())
               : whole;
  }
  if (!evidence.has_waited()) return Needing(Need::kPatience);
  if (!evidence.obstacle.empty()) return Undecided(outcome.seen);
  return Failing(evidence, outcome.seen + (evidence.steps_are_tests
                                               ? " after the test's own steps"
                                               : ""));
}

Ruling JudgeSearch(const ListEvidence& evidence) {
  const Claim& claim = evidence.claim;
  const Outcome outcome =
      CheckPostcondition(claim, *evidence.page, evidence.after.pages);
  if (outcome.holds())
    return evidence.prepares || evidence.steps_are_tests
               ? PassIfListIsWhole(evidence, outcome.seen)
               : JudgeSecondSearch(evidence, outcome.seen);
  if (!evidence.is_last_chance)
    return {ui::Judgement::CouldNotTell(outcome.seen), Need::kMoreSteps};
  const auto typing = FindTyping(claim, evidence.steps);
  const bool was_submitted = std::any_of(
      typing, evidence.steps.end(),
      [](const ui::Moment& moment) { return moment.Is(StepKind::kEnter); });
  const bool is_witness =
      was_submitted && IsListsOwnSearch(evidence, typing) &&
      ui::FieldHolding(*evidence.after.pages.front(), claim.value) != nullptr;
  if (!is_witness && !evidence.steps_are_tests) return Undecided(outcome.seen);
  if (!evidence.has_waited()) return Needing(Need::kPatience);
  if (!evidence.obstacle.empty()) return Undecided(outcome.seen);
  return Failing(evidence,
                 outcome.seen + (evidence.steps_are_tests
                                     ? " after the test's own steps"
                                     : ", although the search field holds the "
                                       "query and it was submitted"));
}

}  // namespace screenproof::oracle
