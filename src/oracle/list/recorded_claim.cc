// Judges a trace that somebody else recorded. It cannot be scrolled or waited
// for, so absence counts only in a list that shows all of its rows.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/list/altered_text.h"
#include "oracle/list/postcondition.h"
#include "ui/compare.h"

namespace screenproof::oracle {
namespace {

using base::Quote;

// A shorter text is also found in counters and dates.
constexpr size_t kShortestTelling = 3;

ui::Judgement Unknown(const std::string& why) {
  return ui::Judgement::CouldNotTell(why);
}

ui::Judgement Passed(const std::string& seen) {
  return ui::Judgement::Saw(seen);
}

ui::Judgement Failed(const Claim& claim, const ui::Screen& last,
                     const std::string& seen) {
  const std::vector<ui::List> lists = ui::FindLists(last);
  const std::string expected =
      claim.operation == Operation::kSearch
          ? "the results are the rows with " + Quote(claim.item)
          : claim.Expectation();
  return {{{.type = "list_" + std::string(claim.kind().name),
            .bounds =
                lists.empty() ? last.Window() : lists.front().container->bounds,
            .evidence = seen,
            .explanation = "Expected that " + expected + "."}}};
}

// The steps at which a text was typed.
std::vector<size_t> Typings(const ui::Recording& trace,
                            const std::string& text) {
  std::vector<size_t> steps;
  for (size_t i = 0; i < trace.trace.size(); ++i) {
    if (trace.trace[i].Is(ui::Step::Kind::kType) &&
        base::Fold(trace.trace[i].step.text) == base::Fold(text))
      steps.push_back(i);
  }
  return steps;
}

bool HasRowTitled(const ui::Screen& screen, const std::string& title) {
  return std::ranges::any_of(
      ui::FindRows(screen, title), [&](const ui::ListRow& row) {
        return base::Fold(row.texts.front()) == base::Fold(title);
      });
}

// The rows that the results' widget last held before the query was typed.
std::vector<ui::ListRow> RowsBefore(const ui::Recording& trace, size_t typing,
                                    const ui::Node& results) {
  for (size_t i = typing + 1; i-- > 0;) {
    for (const ui::List& list : ui::FindDataLists(trace.screen(i))) {
      if (list.container->id == results.id &&
          list.container->class_name == results.class_name &&
          !list.rows.empty())
        return list.rows;
    }
  }
  return {};
}

// A recording names only the query, so the rows before it supply the rest.
ui::Judgement JudgeRecordedSearch(const Claim& claim,
                                  const ui::Recording& trace) {
  const ui::Screen& last = *trace.last;
  const std::vector<ui::List> lists = ui::FindDataLists(last);
  if (lists.empty()) return Unknown("the last screen has no results to judge");
  const std::vector<ui::ListRow>& results = lists.front().rows;
  const auto shows_query = [&](const ui::ListRow& row) {
    return row.Shows(claim.item);
  };
  const auto stray = std::ranges::find_if_not(results, shows_query);
  if (!results.empty() && stray == results.end())
    return Passed("every result shows " + Quote(claim.item));

  const std::vector<size_t> typings = Typings(trace, claim.item);
  if (typings.empty())
    return Unknown("the trace does not show the query being typed");
  // A later tap may have changed the search's scope.
  const auto after_typing = std::span(trace.trace).subspan(typings.back() + 1);
  const auto is_enter = [](const ui::Moment& moment) {
    return moment.Is(ui::Step::Kind::kEnter);
  };
  if (!std::ranges::all_of(after_typing, [&](const ui::Moment& moment) {
        return is_enter(moment) ||
               ui::About(moment.step.kind).in_trace == "wait" ||
               moment.Is(ui::Step::Kind::kUnknown);
      }))
    return Unknown("the trace goes on after the search");
  const bool submitted = std::ranges::any_of(after_typing, is_enter);
  const std::vector<ui::ListRow> before =
      RowsBefore(trace, typings.back(), *lists.front().container);
  if (before.empty())
    return Unknown("the trace does not show the list before the search");
  const bool telling = submitted && claim.item.size() >= kShortestTelling;

  if (!results.empty()) {
    const bool dropped_nothing =
        std::ranges::all_of(before, [&](const ui::ListRow& row) {
          return std::ranges::find(results, row.texts, &ui::ListRow::texts) !=
                 results.end();
        });
    const bool stray_is_old =
        std::ranges::find(before, stray->texts, &ui::ListRow::texts) !=
        before.end();
    return telling && dropped_nothing && stray_is_old
               ? Failed(claim, last,
                        "the search dropped no row, and the results keep " +
                            Quote(stray->texts.front()))
               : Unknown(
                     "some results do not show the query, and may match in a "
                     "part that is not shown");
  }
  const auto match = std::ranges::find_if(before, [&](const ui::ListRow& row) {
    return ui::TextShows(row.texts.front(), claim.item);
  });
  if (match != before.end() && telling)
    return Failed(claim, last,
                  "the results lack " + Quote(match->texts.front()));
  const bool saw_every_row = !trace.screen(typings.back()).ScrollsVertically();
  if (saw_every_row && typings.size() == 1 &&
      std::ranges::none_of(before, shows_query))
    return Passed(fmt::format("none of the {} rows showed {}, and none is left",
                              before.size(), Quote(claim.item)));
  return Unknown(
      "there are no results, and the trace does not show whether there should "
      "be");
}

// A recording may name a row by its label, as in a list of settings. The label
// then stays, and its row gains the value.
bool LabelledRowGainedValue(const Claim& claim, const ui::Screen& before,
                            const ui::Screen& after) {
  const auto shows_both = [&](const ui::Screen& screen) {
    return std::ranges::any_of(
        ui::FindRows(screen, claim.item), [&](const ui::ListRow& row) {
          return row.Shows(claim.value) &&
                 std::ranges::any_of(row.texts, [&](const std::string& text) {
                   return ui::TextShows(text, claim.item) &&
                          !ui::TextShows(text, claim.value);
                 });
        });
  };
  return shows_both(after) && !shows_both(before);
}

bool GainedARow(const ui::Screen& before, const ui::Screen& after) {
  const std::vector<ui::List> old_lists = ui::FindLists(before);
  const std::vector<ui::List> lists = ui::FindLists(after);
  return !lists.empty() &&
         lists.front().rows.size() >
             (old_lists.empty() ? 0 : old_lists.front().rows.size());
}

// The list need not show before its first item is made.
bool ListsWhatWasTyped(const Claim& claim, const ui::Recording& trace) {
  const std::vector<size_t> typings = Typings(trace, claim.item);
  const auto lists_it = [&](const ui::Screen& screen) {
    return HasRowTitled(screen, claim.item);
  };
  return !typings.empty() && lists_it(*trace.last) && !trace.last->IsPopup() &&
         std::ranges::none_of(std::span(trace.trace).first(typings.front() + 1),
                              [&](const ui::Moment& moment) {
                                return lists_it(*moment.before);
                              }) &&
         CheckPostcondition(claim, ui::Screen(), {&trace.last, 1}).state ==
             Outcome::State::kHolds;
}

ui::Judgement JudgeRecordedChange(const Claim& claim,
                                  const ui::ScreenPtr& first,
                                  const ui::ScreenPtr& end) {
  const ui::Screen& before = *first;
  const ui::Screen& last = *end;
  const Operation operation = claim.operation;
  if (operation == Operation::kUpdate &&
      LabelledRowGainedValue(claim, before, last))
    return Passed("the row of " + Quote(claim.item) + " now shows " +
                  Quote(claim.value));

  const Outcome outcome = CheckPostcondition(claim, before, {&end, 1});
  const bool holds = outcome.state == Outcome::State::kHolds;
  if (operation == Operation::kRead)
    return holds ? Passed(outcome.seen) : Unknown(outcome.seen);

  const bool item_shows = !ui::FindRows(last, claim.item).empty();
  const std::optional<AlteredText> altered =
      holds || operation == Operation::kDelete
          ? std::nullopt
          : FindAlteredText(
                {&first, 1}, last,
                operation == Operation::kCreate ? claim.item : claim.value);
  if (altered && operation == Operation::kUpdate &&
      altered->kind == AlteredText::Kind::kGarbled)
    return Failed(claim, last, "the row shows " + Quote(altered->node->text));
  if (holds == (operation == Operation::kDelete) && !item_shows &&
      last.ScrollsVertically())
    return Unknown(outcome.seen + ", but the list goes on beyond the screen");
  if (holds) return Passed(outcome.seen);
  if (altered || (operation == Operation::kCreate && !item_shows &&
                  GainedARow(before, last)))
    return Unknown(outcome.seen +
                   ", but a new row may show the item in another form");
  return Failed(claim, last, outcome.seen);
}

}  // namespace

ui::Judgement JudgeClaim(const ui::Recording& trace) {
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
  if (claim.operation == Operation::kSearch)
    return JudgeRecordedSearch(claim, trace);

  const ui::Screen& last = *trace.last;
  const auto before =
      std::ranges::find_if(trace.trace, [&](const ui::Moment& moment) {
        const ui::Screen& screen = *moment.before;
        if (claim.operation == Operation::kRead)
          return !ui::FindRows(screen, claim.item).empty();
        return ui::Same(screen, last, ui::Level::kList) &&
               ui::FindRows(screen, claim.item).empty() ==
                   (claim.operation == Operation::kCreate);
      });
  if (before != trace.trace.end())
    return JudgeRecordedChange(claim, before->before, trace.last);
  if (claim.operation == Operation::kCreate && ListsWhatWasTyped(claim, trace))
    return Passed("one row shows " + Quote(claim.item) +
                  ", and none did before it was typed");
  return Unknown("the trace does not show the same list before and after");
}

}  // namespace screenproof::oracle
