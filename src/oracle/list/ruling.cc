#include "oracle/list/ruling.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/list/kind.h"
#include "oracle/list/postcondition.h"
#include "oracle/list/progress.h"
#include "oracle/list/which_list.h"
#include "oracle/list/witnesses.h"
#include "ui/compare.h"

namespace screenproof::oracle {

namespace {

using base::Quote;
using Need = Ruling::Need;

// Nothing if the item is of the right kind.
std::optional<Ruling> JudgeKind(const ListEvidence& evidence,
                                const ui::Screen& list) {
  const auto typing = FindTyping(evidence.claim, evidence.steps);
  if (evidence.list_is_named || typing == evidence.steps.end())
    return std::nullopt;
  std::vector<std::string> places;
  if (evidence.stored_after && *evidence.stored_after) {
    for (const auto* const record :
         (*evidence.stored_after)->Holding(evidence.claim.item))
      places.push_back(record->place);
  }
  const KindOfItem kind = KindOfNewItem(words::Noun(evidence.noun),
                                        evidence.steps, typing, list, places);
  if (kind.is == KindOfItem::Is::kTheNoun) return std::nullopt;
  if (kind.is == KindOfItem::Is::kUnnamed && !evidence.stored_after)
    return Needing(Need::kStorage);
  if (kind.is == KindOfItem::Is::kUnnamed && evidence.noun_is_foreign)
    return std::nullopt;
  Ruling ruling = Undecided(
      kind.is == KindOfItem::Is::kAnother
          ? fmt::format("that made another kind of item: {}, by the app's {}, "
                        "and no {}",
                        Quote(kind.word), Quote(kind.label),
                        Quote(evidence.noun))
          : fmt::format(
                "that made an item, but neither its form nor its list says {}",
                Quote(evidence.noun)));
  ruling.other_kind = kind.word;
  return ruling;
}

// Nothing if it survived.
std::optional<Ruling> JudgePersistence(const ListEvidence& evidence,
                                       const std::string& seen) {
  const Claim& claim = evidence.claim;
  const ui::Survey& relaunched = *evidence.relaunched;
  if (relaunched.pages.empty()) {
    Ruling ruling = Undecided(
        seen +
        ". After a relaunch the same list could not be found. If the app "
        "keeps it in memory on purpose, add Persisting(false)");
    ruling.is_final = true;
    return ruling;
  }
  const Outcome outcome =
      CheckPostcondition(claim, *evidence.page, relaunched.pages);
  if (outcome.holds()) return std::nullopt;
  const std::string lost =
      seen + ". But after a relaunch into the same list, " + outcome.seen;
  // A row also leaves the results when the search ends.
  if (!evidence.must_persist || !evidence.obstacle.empty() ||
      ((evidence.on_results || !evidence.steps_are_tests) &&
       !WasAskedFor(claim, evidence.steps)))
    return Undecided(lost);
  if (!evidence.stored_after) return Needing(Need::kStorage);
  const std::optional<ui::Stored>& stored = *evidence.stored_after;
  // A page of open items or of recent ones loses them at a relaunch.
  const bool is_stored = stored && !claim.Is(Operation::kDelete) &&
                         stored->Holds(claim.title_after());
  const ui::Screen& page = *relaunched.pages.front();
  const bool is_missing = !claim.Is(Operation::kDelete) &&
                          !relaunched.PageShowing(claim.item) &&
                          !relaunched.PageShowing(claim.title_after());
  if (is_missing && (is_stored || !stored || evidence.data_may_have_left)) {
    if (!evidence.found_by_search) return Needing(Need::kSearchForItem);
    if (*evidence.found_by_search) return std::nullopt;
  }
  const bool has_no_row =
      CompareOtherRows(claim, evidence.before, relaunched).compared == 0;
  // A form that stays open may list what it has just made.
  const auto typing = FindTyping(claim, evidence.steps);
  if (is_missing && claim.Is(Operation::kCreate) && has_no_row &&
      typing != evidence.steps.end() && !evidence.is_last_chance &&
      ui::Same(*typing->before, page, ui::Level::kPage) &&
      !ui::Same(*evidence.steps.front().before, page, ui::Level::kPage) &&
      is_stored)
    return Ruling{ui::Judgement::CouldNotTell(lost), Need::kMoreSteps};
  if (is_missing && (!relaunched.is_whole ||
                     (claim.Is(Operation::kCreate) && is_stored && has_no_row &&
                      !ui::Same(*evidence.page, page, ui::Level::kControls))))
    return Undecided(lost + ", though the app may list it elsewhere");
  if (!evidence.earlier.lost_the_change) return Needing(Need::kPatientRepeat);
  return Failing(
      evidence,
      fmt::format("{}: the app {}. If it keeps its data in memory on purpose, "
                  "add Persisting(false)",
                  lost,
                  is_stored && outcome.state == Outcome::State::kNoEffect
                      ? "stored the change and no longer shows it"
                      : "did not save the change"));
}

Ruling JudgeSuccess(const ListEvidence& evidence, const Outcome& outcome) {
  const Claim& claim = evidence.claim;
  if (claim.Is(Operation::kCreate)) {
    const ui::Screen& list =
        *evidence.after
             .pages[evidence.after.PageShowing(claim.item).value_or(0)];
    if (std::optional<Ruling> ruling = JudgeKind(evidence, list))
      return *ruling;
    if (!FindRivalLists(list, claim, evidence.noun).empty()) {
      Ruling ruling =
          Undecided("the screen has several lists that could be the one of " +
                    Quote(evidence.noun));
      ruling.is_final = ruling.has_rival_lists = true;
      return ruling;
    }
  }
  const std::string seen =
      evidence.typed_title.empty()
          ? outcome.seen
          : outcome.seen + ", and opens as " + Quote(evidence.typed_title);
  if (evidence.prepares) return {ui::Judgement::Saw(seen)};
  if (evidence.sought_from && evidence.before.pages.empty() &&
      !evidence.earlier.list)
    return Needing(Need::kRepeatKnowingList);
  Ruling others;
  if (!evidence.on_results) {
    others = JudgeOtherRows(evidence, evidence.after);
    if (ui::VerdictOf(others.judgement) != Verdict::kPass) return others;
  }
  if (evidence.must_persist || evidence.on_results) {
    if (!evidence.relaunched) return Needing(Need::kRelaunch);
    if (std::optional<Ruling> ruling = JudgePersistence(evidence, seen))
      return *ruling;
    // Such a page shows what is open, and so has none of its rows now.
    if (evidence.found_by_search != true)
      others = JudgeOtherRows(evidence, *evidence.relaunched);
    if (ui::VerdictOf(others.judgement) != Verdict::kPass) return others;
  }
  others.judgement.seen.insert(
      others.judgement.seen.begin(),
      evidence.found_by_search == true
          ? seen + ", and the app's search finds it after a relaunch"
      : evidence.relaunched ? seen + ", also after a relaunch"
                            : seen);
  return claim.Is(Operation::kDelete) ? others
                                      : JudgeWholeItem(evidence, others);
}

// The test's own steps need no other witness, but must have done their part.
std::optional<Ruling> JudgeOwnSteps(const ListEvidence& evidence) {
  const Claim& claim = evidence.claim;
  if (evidence.steps.empty())
    return Undecided("the steps did nothing in the app");
  if (!claim.text().empty() && !WasAskedFor(claim, evidence.steps))
    return Undecided("the steps did not type " + Quote(claim.text()) +
                     ", which the TestItem gave them");
  const ui::Screen& now = *evidence.after.pages.front();
  const bool has_arrived =
      ui::Same(now, *evidence.page, ui::Level::kList) ||
      (claim.Is(Operation::kCreate) && evidence.after.PageShowing(claim.item));
  if (claim.kind().changes &&
      (!has_arrived || (!claim.text().empty() &&
                        !IsBackOnList(claim, evidence.steps, evidence.page))))
    return Undecided("the steps did not end on the list that they began on");
  return std::nullopt;
}

}  // namespace

Ruling JudgeWholeItem(const ListEvidence& evidence, Ruling passing) {
  const Claim& claim = evidence.claim;
  const std::vector<ui::Entry> expected =
      ExpectedValues(claim, evidence.steps, evidence.made);
  if (!evidence.judges_values || expected.empty()) return passing;
  if (!evidence.stored_after) return Needing(Need::kStorage);
  if (!evidence.item) return Needing(Need::kItem);
  const ui::Survey& list = claim.Is(Operation::kRead) ? evidence.before
                           : evidence.relaunched      ? *evidence.relaunched
                                                      : evidence.after;
  const std::optional<size_t> page = list.PageShowing(claim.title_after());
  const ItemJudgement item = JudgeValues(
      claim, expected, page ? list.pages[*page] : nullptr, *evidence.item,
      evidence.data_may_have_left ? std::nullopt : *evidence.stored_after);
  if (item.wrong.empty()) {
    if (const std::string seen = item.Describe(); !seen.empty())
      passing.judgement.seen.push_back(seen);
    return passing;
  }
  std::vector<std::string> wrong;
  for (const WrongValue& value : item.wrong) wrong.push_back(value.seen);
  if (!evidence.obstacle.empty()) return Undecided(base::Join(wrong, ". "));
  Ruling ruling = Failing(evidence, base::Join(wrong, ". "));
  ruling.wrong_values = item.wrong;
  return ruling;
}

Ruling Rule(const ListEvidence& evidence) {
  const Claim& claim = evidence.claim;
  if (evidence.steps_are_tests) {
    if (std::optional<Ruling> ruling = JudgeOwnSteps(evidence)) return *ruling;
  }
  if (claim.Is(Operation::kRead)) return JudgeRead(evidence);
  if (claim.Is(Operation::kSearch)) return JudgeSearch(evidence);
  const Outcome outcome =
      CheckPostcondition(claim, *evidence.page, evidence.after.pages);
  // In another tab or under a filter, any row is missing.
  const bool rests_on_absence =
      claim.Is(Operation::kDelete) && claim.bystander.empty();
  if (outcome.holds() && rests_on_absence &&
      !ui::Same(*evidence.page, *evidence.after.pages.front(),
                ui::Level::kPage))
    return Undecided(outcome.seen + ", but this is another page");
  return outcome.holds() ? JudgeSuccess(evidence, outcome)
                         : FindWitness(evidence, outcome);
}

Claim SecondSearch(const Claim& first) {
  return {Operation::kSearch, first.bystander, QueryFor(first.bystander),
          first.item};
}

std::string QueryFor(const std::string& title) {
  return title.substr(0, title.find(' '));
}

}  // namespace screenproof::oracle
