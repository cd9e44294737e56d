// Judges a trace that somebody else recorded. It cannot be scrolled or waited
// for, so absence counts only in a list that shows all of its rows.

#include <algorithm>

#include "base/text.h"
#include "oracle/list/dum.h"
#include "oracle/list/postcondition.h"

namespace screenproof::oracle {
namespace {

ui::Judgement Unknown(const std::string& why) {
  return {Verdict::kInconclusive, {}, why};
}

ui::Judgement Failed(const Claim& claim, const ui::Screen& last,
                     const std::string& seen) {
  const std::vector<Dum> lists = FindLists(last);
  return {Verdict::kFail,
          {{"list_" + std::string(NameOf(claim.operation)),
            ui::Finding::Severity::kError,
            lists.empty() ? last.Window() : lists.front().container->bounds,
            {},
            {},
            seen,
            "Expected that " + claim.Expectation() + "."}},
          seen};
}

// A recording names only the query, so the rows before it supply the rest.
ui::Judgement JudgeSearch(Claim claim, const ui::Trace& trace) {
  const ui::Screen& last = trace.screens.back();
  claim.value = claim.item;
  const std::vector<Dum> lists = FindLists(last);
  if (lists.empty() || lists.front().rows.empty())
    return Unknown("the last screen has no results to judge");
  const auto shows_query = [&](const ListRow& row) {
    return row.Shows(claim.item);
  };
  if (!std::ranges::all_of(lists.front().rows, shows_query))
    return Unknown(
        "some results do not show the query, and may match in a part that is "
        "not shown");
  return {Verdict::kPass, {}, "every result shows " + base::Quote(claim.item)};
}

// A recording may name a row by its label, as in a list of settings. The label
// then stays, and its row gains the value.
bool LabelledRowGainedValue(const Claim& claim, const ui::Screen& before,
                            const ui::Screen& after) {
  const auto shows_both = [&](const ui::Screen& screen) {
    return std::ranges::any_of(
        FindRows(screen, claim.item), [&](const ListRow& row) {
          return row.Shows(claim.value) &&
                 std::ranges::any_of(row.texts, [&](const std::string& text) {
                   return TextShows(text, claim.item) &&
                          !TextShows(text, claim.value);
                 });
        });
  };
  return shows_both(after) && !shows_both(before);
}

bool GainedARow(const ui::Screen& before, const ui::Screen& after) {
  const std::vector<Dum> old_lists = FindLists(before);
  const std::vector<Dum> lists = FindLists(after);
  return !lists.empty() &&
         lists.front().rows.size() >
             (old_lists.empty() ? 0 : old_lists.front().rows.size());
}

}  // namespace

ui::Judgement JudgeClaim(const ui::Trace& trace) {
  if (!trace.claim)
    return Unknown(
        "the trace has no claim, and this version judges only claims. Add one; "
        "see docs/formats.md");
  const std::optional<Operation> operation = OperationNamed(trace.claim->kind);
  if (!operation || trace.claim->item.empty())
    return Unknown(
        "the claim needs an item and a kind: create, update, delete, read or "
        "search");
  const Claim claim{*operation, trace.claim->item, trace.claim->new_value, ""};
  if (claim.operation == Operation::kSearch) return JudgeSearch(claim, trace);

  const ui::Screen* const last = &trace.screens.back();
  const auto before =
      std::find_if(trace.screens.begin(), trace.screens.end() - 1,
                   [&](const ui::Screen& screen) {
                     if (claim.operation == Operation::kRead)
                       return !FindRows(screen, claim.item).empty();
                     return IsSameList(screen, *last) &&
                            FindRows(screen, claim.item).empty() ==
                                (claim.operation == Operation::kCreate);
                   });
  if (before == trace.screens.end() - 1)
    return Unknown("the trace does not show the same list before and after");
  if (claim.operation == Operation::kUpdate &&
      LabelledRowGainedValue(claim, *before, *last))
    return {Verdict::kPass,
            {},
            "the row of " + base::Quote(claim.item) + " now shows " +
                base::Quote(claim.value)};
  const Outcome outcome = CheckPostcondition(claim, *before, {&last, 1});
  const bool rests_on_absence = (outcome.state == Outcome::State::kHolds) ==
                                (claim.operation == Operation::kDelete);
  if (rests_on_absence && last->MainScroller() != nullptr &&
      claim.operation != Operation::kRead &&
      FindRows(*last, claim.item).empty()) {
    return Unknown(outcome.seen + ", but the list goes on beyond the screen");
  }
  if (outcome.state == Outcome::State::kHolds)
    return {Verdict::kPass, {}, outcome.seen};
  if (claim.operation == Operation::kCreate &&
      FindRows(*last, claim.item).empty() && GainedARow(*before, *last))
    return Unknown(
        outcome.seen +
        ", but the list grew, and may show the item in another form");
  return claim.operation == Operation::kRead
             ? Unknown(outcome.seen)
             : Failed(claim, *last, outcome.seen);
}

}  // namespace screenproof::oracle
