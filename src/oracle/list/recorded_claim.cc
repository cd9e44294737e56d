// Judges a recorded create, update, delete or read.

#include <fmt/core.h>

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "oracle/list/altered_text.h"
#include "oracle/list/postcondition.h"
#include "oracle/list/recorded.h"
#include "oracle/list/whole_item.h"
#include "ui/compare.h"
#include "ui/name.h"

namespace screenproof::oracle {

namespace {

using base::Quote;

// A short title or a number is also a part of counters and dates.
bool IsTitle(const std::string& text, const std::string& title) {
  constexpr size_t kShortestPart = 3;
  constexpr size_t kShortestBeginning = 12;
  if (base::Fold(text) == base::Fold(title)) return true;
  if (title.size() < kShortestPart) return false;
  // A row shows the first line of a longer text.
  return ui::TextShows(text, title) ||
         (text.size() >= kShortestBeginning &&
          base::Fold(title).starts_with(base::Fold(text))) ||
         (base::Contains(title, "\n") &&
          base::Fold(text) == base::Fold(base::Lines(title).front()));
}

// The labels that show a title. A field and a message that passes are none.
std::vector<const ui::Node*> LabelsOf(const ui::Screen& screen,
                                      const std::string& title) {
  std::vector<const ui::Node*> labels;
  std::vector<const ui::Node*> whole;
  for (const ui::Node& node : screen.nodes) {
    const std::string& text = node.text.empty() && node.children.empty()
                                  ? node.description
                                  : node.text;
    const bool is_written_in =
        node.editable &&
        (node.focused || screen.ScrollerOf(node) == nullptr ||
         ui::RoleOf(*screen.ScrollerOf(node)) != ui::Role::kList);
    if (is_written_in || node.bounds.empty() ||
        base::Contains(node.id, "snackbar") || !IsTitle(text, title))
      continue;
    labels.push_back(&node);
    if (base::Fold(text) == base::Fold(title)) whole.push_back(&node);
  }
  return whole.empty() ? labels : whole;
}

// Those that are the title and no more, unless the app never shows it so.
class Sightings {
 public:
  Sightings(const ui::Recording& trace, std::string title)
      : title_(std::move(title)) {
    for (size_t i = 0; i < trace.size(); ++i)
      is_exact_ |= std::ranges::any_of(
          LabelsOf(trace.screen(i), title_),
          [&](const ui::Node* label) { return IsWhole(*label); });
  }

  std::vector<const ui::Node*> On(const ui::Screen& screen) const {
    std::vector<const ui::Node*> labels = LabelsOf(screen, title_);
    std::erase_if(labels, [&](const ui::Node* label) {
      return is_exact_ && !IsWhole(*label);
    });
    return labels;
  }

  // A row may repeat its title, and a counter may equal a short one.
  int RowsOn(const ui::Screen& screen) const {
    const std::vector<ui::List> lists = ui::FindLists(screen);
    std::vector<const ui::Node*> rows;
    for (const ui::Node* const label : On(screen)) {
      const ui::ListRow* const row = ui::RowHolding(lists, *label);
      const ui::Node* const holder =
          row != nullptr ? row->node : screen.ControlOf(*label);
      const bool is_counter = row != nullptr && base::ParseNumber(title_) &&
                              !base::Contains(title_, ".") &&
                              row->texts.front() != label->text;
      if (holder != nullptr && !is_counter && !ui::IsInAppBar(screen, *label) &&
          std::ranges::count(rows, holder) == 0)
        rows.push_back(holder);
    }
    return static_cast<int>(rows.size());
  }

 private:
  bool IsWhole(const ui::Node& label) const {
    return base::Fold(label.text.empty() ? label.description : label.text) ==
           base::Fold(title_);
  }

  std::string title_;
  bool is_exact_ = false;
};

// An empty list often has other buttons around it, or gives way to a picture.
bool IsSameList(const ui::Screen& a, const ui::Screen& b) {
  const std::vector<ui::List> first = ui::FindLists(a);
  const std::vector<ui::List> second = ui::FindLists(b);
  return ui::Same(a, b, ui::Level::kList) ||
         (a.IsPopup() == b.IsPopup() && ui::Heading(a) == ui::Heading(b) &&
          (first.empty() || second.empty()
               ? !ui::Heading(a).empty()
               : first.front().container->id == second.front().container->id &&
                     !first.front().container->id.empty()));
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

// Whether a row is gone from between its neighbours, so that scrolling could
// not bring it.
bool HasGapClosed(const ui::Screen& before, const ui::Node& label,
                  const ui::Screen& after) {
  const auto is_listed = [&](const ui::ListRow& row) {
    return !ui::FindRows(after, row.texts.front()).empty();
  };
  for (const ui::List& list : ui::FindLists(before)) {
    const auto row = std::ranges::find_if(
        list.rows,
        [&](const ui::ListRow& one) { return one.node->Holds(label); });
    if (row != list.rows.end())
      return (row == list.rows.begin() || is_listed(*(row - 1))) &&
             (row + 1 == list.rows.end() || is_listed(*(row + 1)));
  }
  return false;
}

class RecordedChange {
 public:
  RecordedChange(const Claim& claim, const ui::Recording& trace)
      : claim_(claim),
        trace_(trace),
        last_(*trace.last),
        item_(trace, claim.item),
        value_(trace, claim.value) {
    const std::vector<size_t> typings = Typings(trace, claim.text());
    const size_t end =
        typings.empty() ? trace.trace.size() : typings.back() + 1;
    // For a create the last look at the list before it, and else the first with
    // the item.
    for (size_t i = 0; i < end; ++i) {
      const ui::ScreenPtr& screen = trace.trace[i].before;
      const bool fits = claim.Is(Operation::kCreate)
                            ? before_ == nullptr || item_.RowsOn(*screen) <=
                                                        item_.RowsOn(*before_)
                            : before_ == nullptr && item_.RowsOn(*screen) > 0;
      if (fits && IsSameList(*screen, last_)) before_ = screen;
    }
  }

  ui::Judgement Create() const {
    const int had = before_ == nullptr ? 0 : item_.RowsOn(*before_);
    const int has = item_.RowsOn(last_);
    if (has > had + 1 && before_ != nullptr &&
        Typings(trace_, claim_.item).size() == 1 &&
        CheckPostcondition(claim_, ui::Screen(), {&trace_.last, 1}).state ==
            Outcome::State::kBroken)
      return FailedClaim(
          claim_, last_,
          fmt::format("{} rows show {}", has, Quote(claim_.item)));
    if (has > had && (before_ != nullptr || WasNotThereBefore(item_)))
      return WithValues("a new row shows " + Quote(claim_.item));
    if (had == 0 && !item_.On(last_).empty() && WasNotThereBefore(item_) &&
        HasLeftForm())
      return WithValues("the form has closed, and the page shows " +
                        Quote(claim_.item));
    if (ShowsEachPart())
      return ui::Judgement::Saw("new rows show each part of " +
                                Quote(claim_.item));
    const std::string seen = "no new row shows " + Quote(claim_.item);
    const std::vector<ui::List> lists = ui::FindLists(last_);
    if (before_ == nullptr) {
      const ui::FormPtr form = ui::FormWith(trace_.trace, claim_.item);
      const bool is_empty = !lists.empty() && lists.front().rows.empty() &&
                            lists.front().container->children.empty() &&
                            !ui::IsFiltered(last_);
      return is_empty && form != nullptr && WasSaved()
                 ? FailedClaim(claim_, last_,
                               "the form was saved, and the list is empty")
                 : NoList();
    }
    return Missing(seen, GainedARow(*before_, last_));
  }

  ui::Judgement Update() const {
    for (const ui::Moment& moment : trace_.trace) {
      if (IsSameList(*moment.before, last_) &&
          LabelledRowGainedValue(claim_, *moment.before, last_))
        return ui::Judgement::Saw("the row of " + Quote(claim_.item) +
                                  " now shows " + Quote(claim_.value));
    }
    const int old_rows = before_ == nullptr ? 1 : item_.RowsOn(*before_);
    // One title may hold the other.
    const bool old_stays =
        std::ranges::count_if(item_.On(last_), [&](const ui::Node* label) {
          return !IsTitle(label->text, claim_.value);
        }) >= old_rows;
    const bool shows = !value_.On(last_).empty() &&
                       (before_ == nullptr ? WasNotThereBefore(value_)
                                           : value_.On(last_).size() >
                                                 value_.On(*before_).size());
    if (shows && !old_stays && HasLeftForm())
      return WithValues(Quote(claim_.value) + " has taken the place of " +
                        Quote(claim_.item));
    if (before_ == nullptr) return NoList();
    if (const std::optional<AlteredText> altered =
            FindAlteredText({&before_, 1}, last_, claim_.value);
        altered && altered->kind == AlteredText::Kind::kGarbled)
      return FailedClaim(claim_, last_,
                         "the row shows " + Quote(altered->node->text));
    const std::string seen =
        CheckPostcondition(claim_, *before_, {&trace_.last, 1}).seen;
    return old_stays && !shows && !GainedARow(*before_, last_) &&
                   ui::Same(*before_, last_, ui::Level::kContent) &&
                   RowIsUnchanged()
               ? FailedClaim(claim_, last_, seen)
           : shows || old_stays ? ui::Judgement::CouldNotTell(seen)
                                : Missing(seen, true);
  }

  ui::Judgement Delete() const {
    const std::string gone = "no row shows " + Quote(claim_.item);
    if (before_ == nullptr) {
      // The trace may begin on the item's own page, or in a selection.
      const bool was_shown =
          std::ranges::any_of(trace_.trace, [&](const ui::Moment& moment) {
            return !item_.On(*moment.before).empty() ||
                   ui::FieldHolding(*moment.before, claim_.item) != nullptr;
          });
      const bool was_asked =
          std::ranges::any_of(trace_.trace, [](const ui::Moment& moment) {
            return moment.node() != nullptr &&
                   ui::Name(*moment.before, *moment.node())
                       .Means(words::Meaning::kDelete);
          });
      const bool is_whole =
          !last_.ScrollsVertically() ||
          std::ranges::any_of(trace_.trace, [&](const ui::Moment& moment) {
            const std::vector<const ui::Node*> labels =
                item_.On(*moment.before);
            return !labels.empty() &&
                   HasGapClosed(*moment.before, *labels.front(), last_);
          });
      return was_shown && was_asked && is_whole && item_.On(last_).empty() &&
                     !last_.IsPopup() && !ui::IsFiltered(last_) &&
                     ui::FieldHolding(last_, claim_.item) == nullptr
                 ? ui::Judgement::Saw("it was deleted, and " + gone)
                 : NoList();
    }
    if (item_.RowsOn(last_) >= item_.RowsOn(*before_)) {
      const Outcome outcome =
          CheckPostcondition(claim_, *before_, {&trace_.last, 1});
      return outcome.holds() && item_.RowsOn(last_) > 0 &&
                     !ui::FindRows(last_, claim_.item).empty()
                 ? ui::Judgement::Saw(outcome.seen)
                 : FailedClaim(claim_, last_,
                               Quote(claim_.item) + " is still in the list");
    }
    return !last_.ScrollsVertically() ||
                   HasGapClosed(*before_, *item_.On(*before_).back(), last_)
               ? ui::Judgement::Saw(gone)
               : ui::Judgement::CouldNotTell(
                     gone + ", but the list goes on beyond the screen");
  }

  ui::Judgement Read() const {
    const auto list =
        std::ranges::find_if(trace_.trace, [&](const ui::Moment& moment) {
          return !item_.On(*moment.before).empty();
        });
    if (list == trace_.trace.end())
      return ui::Judgement::CouldNotTell("no screen before the last lists " +
                                         Quote(claim_.item));
    const Outcome outcome =
        CheckPostcondition(claim_, *list->before, {&trace_.last, 1});
    const bool is_new_page =
        !IsSameList(*list->before, last_) ||
        !ui::Same(*list->before, last_, ui::Level::kContent);
    if (outcome.holds() ||
        (is_new_page && !LabelsOf(last_, claim_.item).empty()))
      return ui::Judgement::Saw("a new screen shows " + Quote(claim_.item));
    // The page's title is that of another row.
    for (const ui::List& rows : ui::FindDataLists(*list->before)) {
      for (const ui::ListRow& row : rows.rows) {
        const std::string& other = row.texts.front();
        const bool was_tapped =
            list->node() != nullptr && list + 1 == trace_.trace.end() &&
            ui::TextShows(list->before->LabelOf(*list->node()), claim_.item);
        if (was_tapped && is_new_page && !row.Shows(claim_.item) &&
            other.size() > claim_.item.size() / 2 &&
            ui::FieldHolding(last_, other) != nullptr)
          return FailedClaim(claim_, last_,
                             fmt::format("the row of {} opens {}",
                                         Quote(claim_.item), Quote(other)));
      }
    }
    return ui::Judgement::CouldNotTell(outcome.seen);
  }

 private:
  static ui::Judgement NoList() {
    return ui::Judgement::CouldNotTell(
        "the trace does not show the same list before and after");
  }

  bool WasNotThereBefore(const Sightings& title) const {
    const std::vector<size_t> typings = Typings(trace_, claim_.text());
    return std::ranges::none_of(
        std::span(trace_.trace)
            .first(typings.empty() ? 1 : typings.front() + 1),
        [&](const ui::Moment& moment) {
          return base::ParseNumber(claim_.text())
                     ? IsSameList(*moment.before, last_) &&
                           title.RowsOn(*moment.before) > 0
                     : !title.On(*moment.before).empty();
        });
  }

  // A preview follows the typing.
  bool HasLeftForm() const {
    return !trace_.trace.back().Is(ui::Step::Kind::kType) &&
           std::ranges::none_of(last_.nodes, [&](const ui::Node& node) {
             return node.editable && node.focused &&
                    IsTitle(node.text, claim_.text());
           });
  }

  bool WasSaved() const {
    const std::vector<size_t> typings = Typings(trace_, claim_.item);
    return !typings.empty() &&
           std::any_of(
               trace_.trace.begin() + typings.back(), trace_.trace.end(),
               [&](const ui::Moment& moment) {
                 return moment.Is(ui::Step::Kind::kTap) &&
                        moment.node() != nullptr &&
                        ui::Name(*moment.before, *moment.node()).Sends() &&
                        ui::FieldHolding(*moment.after, claim_.item) == nullptr;
               });
  }

  // The new value may be one that a row does not show, as a note's body.
  bool RowIsUnchanged() const {
    return std::ranges::any_of(trace_.trace, [&](const ui::Moment& moment) {
      return moment.Is(ui::Step::Kind::kType) &&
             (moment.node() == nullptr ||
              moment.node()->Value().empty() == moment.before->IsPopup() ||
              IsTitle(moment.node()->text, claim_.item));
    });
  }

  // "Work/Reports" becomes a folder in a folder.
  bool ShowsEachPart() const {
    const std::vector<std::string> parts = base::Words(claim_.item);
    return before_ != nullptr && parts.size() > 1 &&
           !base::Contains(claim_.item, " ") &&
           std::ranges::all_of(parts, [&](const std::string& part) {
             const Sightings sightings(trace_, part);
             return sightings.RowsOn(last_) > sightings.RowsOn(*before_);
           });
  }

  ui::Judgement Missing(const std::string& seen, bool has_new_row) const {
    if (last_.ScrollsVertically())
      return ui::Judgement::CouldNotTell(
          seen + ", but the list goes on beyond the screen");
    if (has_new_row || FindAlteredText({&before_, 1}, last_, claim_.text()))
      return ui::Judgement::CouldNotTell(
          seen + ", but a new row may show the item in another form");
    return FailedClaim(claim_, last_, seen);
  }

  // As in a live check, but with only those pages of the item that the trace
  // has.
  ui::Judgement WithValues(const std::string& seen) const {
    ItemViews views;
    bool was_listed = false;
    for (const ui::Moment& moment : trace_.trace) {
      if (was_listed &&
          ui::FieldHolding(*moment.after, claim_.text()) != nullptr)
        views.editor.push_back(moment.after);
      was_listed |= !ui::FindRows(*moment.after, claim_.text()).empty() &&
                    ui::FieldHolding(*moment.after, claim_.text()) == nullptr;
    }
    if (ui::FindRows(last_, claim_.text()).empty()) views.pages = {trace_.last};
    const ItemJudgement item =
        JudgeValues(claim_, ExpectedValues(claim_, trace_.trace), trace_.last,
                    views, std::nullopt);
    if (!item.wrong.empty())
      return FailedClaim(claim_, last_, item.wrong.front().seen);
    return ui::Judgement::Saw(
        item.Describe().empty() ? seen : seen + "; " + item.Describe());
  }

  const Claim& claim_;
  const ui::Recording& trace_;
  const ui::Screen& last_;
  Sightings item_;
  Sightings value_;
  // The same list before the operation, or null.
  ui::ScreenPtr before_;
};

}  // namespace

ui::Judgement FailedClaim(const Claim& claim, const ui::Screen& last,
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

ui::Judgement JudgeClaim(const ui::Recording& trace) {
  const std::optional<Operation> operation =
      trace.claim ? OperationNamed(trace.claim->kind) : std::nullopt;
  if (!operation || trace.claim->item.empty())
    return ui::Judgement::CouldNotTell(
        "the claim needs an item and a kind: create, update, delete, read or "
        "search");
  if (trace.trace.empty())
    return ui::Judgement::CouldNotTell(
        "the trace has only one screen, and so no before and after");
  const Claim claim{*operation, trace.claim->item, trace.claim->new_value, ""};
  const RecordedChange change(claim, trace);
  switch (claim.operation) {
    case Operation::kCreate:
      return change.Create();
    case Operation::kUpdate:
      return change.Update();
    case Operation::kDelete:
      return change.Delete();
    case Operation::kRead:
      return change.Read();
    default:
      return JudgeRecordedSearch(claim, trace);
  }
}

}  // namespace screenproof::oracle
