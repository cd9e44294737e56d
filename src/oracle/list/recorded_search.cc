#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/list/recorded.h"
#include "ui/form.h"
#include "ui/name.h"

namespace screenproof::oracle {

namespace {

using base::Quote;

// A shorter text is also found in counters and dates.
constexpr size_t kShortestTelling = 3;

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

// A search may match each word by itself, and in what a row does not show.
bool MostShow(const std::vector<ui::ListRow>& results,
              const std::string& query) {
  const auto shows = [&](const ui::ListRow& row) {
    return row.Shows(query) ||
           std::ranges::any_of(
               base::Words(query), [&](const std::string& word) {
                 return word.size() >= kShortestTelling && row.Shows(word);
               });
  };
  // A heading such as "Results" has fewer texts than the rows below it.
  const auto first = std::ranges::find_if(results, shows);
  if (first == results.end()) return false;
  const auto rows = std::ranges::count_if(results, [&](const ui::ListRow& row) {
    return shows(row) || row.texts.size() >= first->texts.size();
  });
  return std::ranges::count_if(results, shows) * 3 >= rows * 2;
}

// Whether the trace has made an item of this very title, and has then had the
// search cover all items.
bool SearchesAllForOwnItem(const ui::Recording& trace,
                           const std::vector<size_t>& typings) {
  const ui::Moment& last = trace.trace.back();
  if (typings.size() < 2 || !last.Is(ui::Step::Kind::kTap) ||
      last.node() == nullptr)
    return false;
  const ui::Name name(*last.before, *last.node());
  return name.LabelMeans(words::Meaning::kSearch) &&
         name.LabelMeans(words::Meaning::kEvery) &&
         std::any_of(typings.begin(), typings.end() - 1, [&](size_t typing) {
           const ui::Moment& next = trace.trace[typing + 1];
           return next.Is(ui::Step::Kind::kTap) && next.node() != nullptr &&
                  ui::Name(*next.before, *next.node()).Sends();
         });
}

}  // namespace

// A recording names only the query, so the rows before it supply the rest.
ui::Judgement JudgeRecordedSearch(const Claim& claim,
                                  const ui::Recording& trace) {
  const ui::Screen& last = *trace.last;
  std::vector<ui::List> lists = ui::FindDataLists(last);
  // Results often lie over the whole list, which stays in the dump, and one
  // result alone is no list.
  const auto found = std::ranges::find_if(lists, [&](const ui::List& list) {
    return MostShow(list.rows, claim.item);
  });
  if (found != lists.end()) std::rotate(lists.begin(), found, found + 1);
  if (lists.empty())
    return ui::FindRows(last, claim.item).empty() ||
                   Typings(trace, claim.item).empty()
               ? ui::Judgement::CouldNotTell(
                     "the last screen has no results to judge")
               : ui::Judgement::Saw("the one result shows " +
                                    Quote(claim.item));
  const std::vector<ui::ListRow>& results = lists.front().rows;
  const auto shows_query = [&](const ui::ListRow& row) {
    return row.Shows(claim.item);
  };
  const auto stray = std::ranges::find_if_not(results, shows_query);
  if (!results.empty() && stray == results.end())
    return ui::Judgement::Saw("every result shows " + Quote(claim.item));

  const std::vector<size_t> typings = Typings(trace, claim.item);
  const std::vector<ui::ListRow> before =
      typings.empty()
          ? std::vector<ui::ListRow>()
          : RowsBefore(trace, typings.back(), *lists.front().container);
  const bool dropped_nothing =
      !before.empty() &&
      std::ranges::all_of(before, [&](const ui::ListRow& row) {
        return std::ranges::find(results, row.texts, &ui::ListRow::texts) !=
               results.end();
      });
  if (!dropped_nothing && MostShow(results, claim.item))
    return ui::Judgement::Saw("most results show " + Quote(claim.item));
  if (results.empty() && SearchesAllForOwnItem(trace, typings))
    return FailedClaim(
        claim, last,
        "a search of all items finds nothing, although the trace has saved " +
            Quote(claim.item));
  if (typings.empty())
    return ui::Judgement::CouldNotTell(
        "the trace does not show the query being typed");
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
    return ui::Judgement::CouldNotTell("the trace goes on after the search");
  const bool submitted = std::ranges::any_of(after_typing, is_enter);
  if (before.empty())
    return ui::Judgement::CouldNotTell(
        "the trace does not show the list before the search");
  const bool telling = submitted && claim.item.size() >= kShortestTelling;

  if (!results.empty()) {
    const bool stray_is_old =
        std::ranges::find(before, stray->texts, &ui::ListRow::texts) !=
        before.end();
    return telling && dropped_nothing && stray_is_old
               ? FailedClaim(
                     claim, last,
                     "the search dropped no row, and the results keep " +
                         Quote(stray->texts.front()))
               : ui::Judgement::CouldNotTell(
                     "some results do not show the query, and may match in a "
                     "part that is not shown");
  }
  const auto match = std::ranges::find_if(before, [&](const ui::ListRow& row) {
    return ui::TextShows(row.texts.front(), claim.item);
  });
  if (match != before.end() && telling)
    return FailedClaim(claim, last,
                       "the results lack " + Quote(match->texts.front()));
  const bool saw_every_row = !trace.screen(typings.back()).ScrollsVertically();
  if (saw_every_row && typings.size() == 1 &&
      std::ranges::none_of(before, shows_query))
    return ui::Judgement::Saw(
        fmt::format("none of the {} rows showed {}, and none is left",
                    before.size(), Quote(claim.item)));
  return ui::Judgement::CouldNotTell(
      "there are no results, and the trace does not show whether there should "
      "be");
}

}  // namespace screenproof::oracle
