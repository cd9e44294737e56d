#include "oracle/list/postcondition.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "ui/compare.h"
#include "ui/lists.h"
#include "ui/name.h"
#include "words/lexicon.h"

namespace screenproof::oracle {
namespace {

using base::Quote;
using State = Outcome::State;
using Pages = std::span<const ui::ScreenPtr>;

// Whether a heading, or a row of another kind, stands between two rows.
bool AreInOtherSections(const ui::Screen& page, const ui::Node& first,
                        const ui::Node& second) {
  return first.parent != second.parent ||
         std::ranges::any_of(page.ParentOf(first)->children, [&](int index) {
           return index > first.index && index < second.index &&
                  !page.TextsIn(page[index]).empty() &&
                  !ui::AreOfOneKind(page, first, page, page[index]);
         });
}

// The most rows of one section that show a value. Another section or list, such
// as "Latest", may repeat a row.
int CountRows(const Claim& claim, Pages pages, const std::string& value,
              const std::string& unless = "") {
  int most = 0;
  for (const ui::ScreenPtr& page : pages) {
    std::vector<ui::ListRow> rows = claim.RowsShowing(*page, value);
    std::erase_if(rows,
                  [&](const ui::ListRow& row) { return row.Shows(unless); });
    for (size_t i = 0, run = 0; i < rows.size(); ++i) {
      const bool goes_on =
          i > 0 && rows[i].node->parent >= 0 &&
          !AreInOtherSections(*page, *rows[i - 1].node, *rows[i].node) &&
          // A day's heading may have the sum of its one row.
          (!base::ParseNumber(value) ||
           ui::AreOfOneKind(*page, *rows[i - 1].node, *page, *rows[i].node));
      run = goes_on ? run + 1 : 1;
      most = std::max(most, static_cast<int>(run));
    }
  }
  return most;
}

bool IsMarkedDeleted(const ui::Screen& before, Pages after,
                     const std::string& item) {
  const auto marked = [&](const ui::Screen& page) {
    return std::ranges::any_of(ui::FindRows(page, item),
                               [](const ui::ListRow& row) {
                                 return words::Says(base::Join(row.texts, " "),
                                                    words::Meaning::kDeleted);
                               });
  };
  return !marked(before) &&
         std::ranges::any_of(
             after, [&](const ui::ScreenPtr& page) { return marked(*page); });
}

bool ShowsAnywhere(const ui::Screen& screen, const std::string& value) {
  return std::ranges::any_of(screen.nodes, [&](const ui::Node& node) {
    return !node.bounds.empty() && ui::TextShows(node.text, value);
  });
}

Outcome Once(int rows, const std::string& value) {
  if (rows == 0) return {State::kNoEffect, "no row shows " + Quote(value)};
  if (rows > 1)
    return {State::kBroken, fmt::format("{} rows show {}", rows, Quote(value))};
  return {State::kHolds, "one row shows " + Quote(value)};
}

Outcome CheckCreate(const Claim& claim, const ui::Screen& before, Pages after) {
  if (!claim.RowsShowing(before, claim.item).empty())
    return {State::kNoEffect, "the list already showed " + Quote(claim.item)};
  return Once(CountRows(claim, after, claim.item), claim.item);
}

Outcome CheckDelete(const Claim& claim, const ui::Screen& before, Pages after) {
  if (CountRows(claim, after, claim.item) == 0)
    return {State::kHolds, "no row shows " + Quote(claim.item)};
  if (IsMarkedDeleted(before, after, claim.item))
    return {State::kHolds, Quote(claim.item) + " is marked as deleted"};
  return {State::kNoEffect, Quote(claim.item) + " is still in the list"};
}

Outcome CheckUpdate(const Claim& claim, const ui::Screen& /*before*/,
                    Pages after) {
  // One title may contain the other.
  // And a row may have the old one in another place, as a link has its address.
  const bool is_joined =
      std::ranges::any_of(after, [&](const ui::ScreenPtr& page) {
        return std::ranges::any_of(page->nodes, [&](const ui::Node& node) {
          return ui::TextShows(node.text, claim.item) &&
                 ui::TextShows(node.text, claim.value);
        });
      });
  const bool old_stays =
      CountRows(claim, after, claim.item,
                ui::TextShows(claim.value, claim.item) ||
                        (!is_joined && !base::Contains(claim.item, " ") &&
                         !base::ParseNumber(claim.item))
                    ? claim.value
                    : "") > 0;
  Outcome outcome =
      Once(CountRows(claim, after, claim.value,
                     ui::TextShows(claim.item, claim.value) ? claim.item : ""),
           claim.value);
  if (old_stays && outcome.state == State::kNoEffect)
    outcome.seen = fmt::format("the row still shows {}, and none shows {}",
                               Quote(claim.item), Quote(claim.value));
  // The planner may have added a second item, or changed only another field.
  if (old_stays && outcome.state == State::kHolds)
    outcome = {State::kNoEffect,
               fmt::format("the list shows both {} and {}", Quote(claim.item),
                           Quote(claim.value))};
  return outcome;
}

Outcome CheckRead(const Claim& claim, const ui::Screen& before, Pages after) {
  const ui::Screen& opened = *after.front();
  const bool item = ShowsAnywhere(opened, claim.item);
  const bool bystander = ShowsAnywhere(opened, claim.bystander);
  const std::vector<ui::ListRow> row_before = ui::FindRows(before, claim.item);
  const std::vector<ui::ListRow> row_now = ui::FindRows(opened, claim.item);
  const auto in_field = [&](const ui::Node& node) {
    return node.editable && ui::TextShows(node.text, claim.item);
  };
  if (item && (std::ranges::any_of(opened.nodes, in_field) ||
               (!bystander && (!ui::Same(before, opened, ui::Level::kList) ||
                               row_now.empty())))) {
    return {State::kHolds, "a new screen shows " + Quote(claim.item)};
  }
  if (!row_before.empty() && !row_now.empty() &&
      row_now.front().texts.size() > row_before.front().texts.size() &&
      row_now.front().node->bounds.height() >
          row_before.front().node->bounds.height()) {
    return {State::kHolds, "the row of " + Quote(claim.item) + " expands"};
  }
  if (!item && bystander && !ui::Same(before, opened, ui::Level::kPage) &&
      ui::FindRows(opened, claim.bystander).empty()) {
    return {State::kBroken,
            fmt::format("the row of {} opens {}", Quote(claim.item),
                        Quote(claim.bystander))};
  }
  return {State::kNoEffect,
          item ? "the list stays as it was"
               : "the screen that opens does not show " + Quote(claim.item)};
}

// A web page may leave its list whole, and show the results beside it or in a
// menu. Their rows then lie elsewhere and have another width.
bool IsApartFromList(const ui::Node& row, const Claim& claim, Pages pages) {
  return std::ranges::all_of(pages, [&](const ui::ScreenPtr& page) {
    return row.is_web() &&
           std::ranges::none_of(
               ui::FindRows(*page, claim.bystander),
               [&](const ui::ListRow& other) {
                 const Rect& box = other.node->bounds;
                 return box.left == row.bounds.left ||
                        std::abs(box.width() - row.bounds.width()) <= 2;
               });
  });
}

// A search page often lies over the whole list, which then stays in the dump.
Outcome CheckSearch(const Claim& claim, const ui::Screen& /*before*/,
                    Pages after) {
  bool found = false;
  for (const ui::ScreenPtr& page : after) {
    const std::vector<ui::ListRow> others =
        ui::FindRows(*page, claim.bystander);
    for (const ui::ListRow& row : ui::FindRows(*page, claim.item)) {
      found = true;
      const bool apart = IsApartFromList(*row.node, claim, after);
      const ui::Node* const list =
          page->ScrollerOf(*row.node) != nullptr && !apart
              ? page->ScrollerOf(*row.node)
              : page->ParentOf(*row.node);
      if (std::ranges::none_of(others,
                               [&](const ui::ListRow& other) {
                                 return list == nullptr ||
                                        list->Holds(*other.node);
                               }) &&
          (after.size() == 1 || apart ||
           CountRows(claim, after, claim.bystander) == 0)) {
        return {State::kHolds,
                fmt::format("the results keep {} and drop {}",
                            Quote(claim.item), Quote(claim.bystander))};
      }
    }
  }
  return {State::kBroken, found ? "the results keep " + Quote(claim.bystander)
                                : "the results lack " + Quote(claim.item)};
}

constexpr OperationKind kOperations[] = {
    {Operation::kCreate, "create", "the list gains one row with {item}", true,
     &CheckCreate},
    {Operation::kUpdate, "update", "the row {item} becomes {value}", true,
     &CheckUpdate},
    {Operation::kDelete, "delete", "the row {item} leaves the list", true,
     &CheckDelete},
    {Operation::kRead, "read", "the row {item} opens and shows it", false,
     &CheckRead},
    {Operation::kSearch, "search",
     "a search for {value} keeps {item} and drops {bystander}", false,
     &CheckSearch},
};

}  // namespace

std::span<const OperationKind> OperationKinds() { return kOperations; }

std::optional<ui::Effect> FindUndone(const std::vector<ui::Effect>& effects,
                                     const ui::Survey& list) {
  const auto is_listed = [&](const ui::Effect& effect) {
    return list.PageShowing(effect.title).has_value();
  };
  const auto undone =
      std::ranges::find_if(effects, [&](const ui::Effect& effect) {
        return is_listed(effect) != effect.is_listed;
      });
  if (undone == effects.end() ||
      (undone->is_listed &&
       (!list.is_whole || std::ranges::none_of(effects, is_listed))))
    return std::nullopt;
  return *undone;
}

bool RowIsWholeItem(const ui::Screen& screen, const std::string& item) {
  const auto is_whole = [&](const ui::Node& node) {
    const Rect frame = node.layout.frame.value_or(Rect{});
    return node.is_web() &&
           base::Contains(base::Fold(node.text), base::Fold(item)) &&
           (screen.ControlOf(node) == nullptr ||
            ui::LeadsOutward(screen, node)) &&
           !node.layout.ellipsized && !frame.empty() &&
           frame.Intersect(node.bounds) == frame;
  };
  return std::ranges::any_of(
      ui::FindRows(screen, item), [&](const ui::ListRow& row) {
        return std::ranges::any_of(screen.Subtree(*row.node), is_whole);
      });
}

Outcome CheckPostcondition(const Claim& claim, const ui::Screen& before,
                           Pages after) {
  if (claim.kind().changes && !claim.bystander.empty() &&
      CountRows(claim, after, claim.bystander) == 0) {
    return {State::kBroken,
            fmt::format("the other row, {}, is gone", Quote(claim.bystander))};
  }
  return claim.kind().postcondition(claim, before, after);
}

}  // namespace screenproof::oracle
