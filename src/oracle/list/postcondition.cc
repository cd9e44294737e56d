#include "oracle/list/postcondition.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <regex>

#include "base/text.h"
#include "oracle/list/dum.h"
#include "ui/web.h"

namespace screenproof::oracle {
namespace {

using base::Quote;
using State = Outcome::State;
using Pages = std::span<const ui::Screen* const>;

constexpr std::array<std::string_view, 5> kNames = {"create", "update",
                                                    "delete", "read", "search"};

// The most rows of one list that show a value at one scroll position. Another
// list on the page, such as "recent", may repeat a row.
int CountRows(const Claim& claim, Pages pages, const std::string& value,
              const std::string& unless = "") {
  int most = 0;
  for (const ui::Screen* const page : pages) {
    std::vector<ListRow> rows = claim.RowsShowing(*page, value);
    std::erase_if(rows, [&](const ListRow& row) { return row.Shows(unless); });
    for (const ListRow& row : rows) {
      most = std::max(most, static_cast<int>(std::ranges::count_if(
                                rows, [&](const ListRow& other) {
                                  return other.node->parent == row.node->parent;
                                })));
    }
  }
  return most;
}

bool IsMarkedDeleted(const ui::Screen& before, Pages after,
                     const std::string& item) {
  static const std::regex mark(R"(\b(deleted|removed|trashed|undo|restore)\b)");
  const auto marked = [&](const ui::Screen* page) {
    return std::ranges::any_of(FindRows(*page, item), [](const ListRow& row) {
      return std::regex_search(
          base::Shorten(base::Fold(base::Join(row.texts, " ")), 500), mark);
    });
  };
  return !marked(&before) && std::ranges::any_of(after, marked);
}

bool ShowsAnywhere(const ui::Screen& screen, const std::string& value) {
  return std::ranges::any_of(screen.nodes, [&](const ui::Node& node) {
    return !node.bounds.empty() && TextShows(node.text, value);
  });
}

Outcome Once(int rows, const std::string& value) {
  if (rows == 0) return {State::kNoEffect, "no row shows " + Quote(value)};
  if (rows > 1)
    return {State::kBroken, fmt::format("{} rows show {}", rows, Quote(value))};
  return {State::kHolds, "one row shows " + Quote(value)};
}

Outcome CheckUpdate(const Claim& claim, Pages after) {
  // One title may contain the other.
  const bool old_stays =
      CountRows(claim, after, claim.item,
                TextShows(claim.value, claim.item) ? claim.value : "") > 0;
  Outcome outcome =
      Once(CountRows(claim, after, claim.value,
                     TextShows(claim.item, claim.value) ? claim.item : ""),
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

Outcome CheckRead(const Claim& claim, const ui::Screen& before,
                  const ui::Screen& opened) {
  const bool item = ShowsAnywhere(opened, claim.item);
  const bool bystander = ShowsAnywhere(opened, claim.bystander);
  const std::vector<ListRow> row_before = FindRows(before, claim.item);
  const std::vector<ListRow> row_now = FindRows(opened, claim.item);
  const auto in_field = [&](const ui::Node& node) {
    return node.editable && TextShows(node.text, claim.item);
  };
  if (item &&
      (std::ranges::any_of(opened.nodes, in_field) ||
       (!bystander && (!IsSameList(before, opened) || row_now.empty())))) {
    return {State::kHolds, "a new screen shows " + Quote(claim.item)};
  }
  if (!row_before.empty() && !row_now.empty() &&
      row_now.front().texts.size() > row_before.front().texts.size() &&
      row_now.front().node->bounds.height() >
          row_before.front().node->bounds.height()) {
    return {State::kHolds, "the row of " + Quote(claim.item) + " expands"};
  }
  if (!item && bystander && !IsSamePage(before, opened) &&
      FindRows(opened, claim.bystander).empty()) {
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
  return std::ranges::all_of(pages, [&](const ui::Screen* page) {
    return ui::IsWebPage(*page) &&
           std::ranges::none_of(
               FindRows(*page, claim.bystander), [&](const ListRow& other) {
                 const Rect& box = other.node->bounds;
                 return box.left == row.bounds.left ||
                        std::abs(box.width() - row.bounds.width()) <= 2;
               });
  });
}

// A search page often lies over the whole list, which then stays in the dump.
Outcome CheckSearch(const Claim& claim, Pages after) {
  bool found = false;
  for (const ui::Screen* const page : after) {
    const std::vector<ListRow> others = FindRows(*page, claim.bystander);
    for (const ListRow& row : FindRows(*page, claim.item)) {
      found = true;
      const bool apart = IsApartFromList(*row.node, claim, after);
      const ui::Node* const list =
          page->ScrollerOf(*row.node) != nullptr && !apart
              ? page->ScrollerOf(*row.node)
              : page->ParentOf(*row.node);
      if (std::ranges::none_of(others,
                               [&](const ListRow& other) {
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

}  // namespace

std::string_view NameOf(Operation operation) {
  return kNames[static_cast<size_t>(operation)];
}

std::optional<Operation> OperationNamed(std::string_view name) {
  const auto* const found = std::ranges::find(kNames, name);
  return found == kNames.end()
             ? std::nullopt
             : std::optional(static_cast<Operation>(found - kNames.begin()));
}

std::vector<ListRow> Claim::RowsShowing(const ui::Screen& screen,
                                        const std::string& title) const {
  std::vector<ListRow> rows = FindRows(screen, title);
  // Results may be in a list of their own.
  if (!list || operation == Operation::kSearch) return rows;
  const std::vector<const ui::Node*> lists = list->FindAll(screen);
  std::erase_if(rows, [&](const ListRow& row) {
    return std::ranges::none_of(lists, [&](const ui::Node* container) {
      return container->Holds(*row.node);
    });
  });
  return rows;
}

std::string Claim::Expectation() const {
  switch (operation) {
    case Operation::kCreate:
      return "the list gains one row with " + Quote(item);
    case Operation::kUpdate:
      return fmt::format("the row {} becomes {}", Quote(item), Quote(value));
    case Operation::kDelete:
      return fmt::format("the row {} leaves the list", Quote(item));
    case Operation::kRead:
      return fmt::format("the row {} opens and shows it", Quote(item));
    default:
      return fmt::format("a search for {} keeps {} and drops {}", Quote(value),
                         Quote(item), Quote(bystander));
  }
}

bool RowIsWholeItem(const ui::Screen& screen, const std::string& item) {
  const auto is_whole = [&](const ui::Node& node) {
    const Rect frame = node.layout.frame.value_or(Rect{});
    return base::Contains(base::Fold(node.text), base::Fold(item)) &&
           (screen.ControlOf(node) == nullptr ||
            ui::LeadsOutward(screen, node)) &&
           !node.layout.ellipsized && !frame.empty() &&
           frame.Intersect(node.bounds) == frame;
  };
  return ui::IsWebPage(screen) &&
         std::ranges::any_of(FindRows(screen, item), [&](const ListRow& row) {
           return std::any_of(row.node,
                              row.node + (row.node->end - row.node->index),
                              is_whole);
         });
}

Outcome CheckPostcondition(const Claim& claim, const ui::Screen& before,
                           Pages after) {
  if (claim.operation == Operation::kRead)
    return CheckRead(claim, before, *after.front());
  if (claim.operation == Operation::kSearch) return CheckSearch(claim, after);
  if (!claim.bystander.empty() &&
      CountRows(claim, after, claim.bystander) == 0) {
    return {State::kBroken,
            fmt::format("the other row, {}, is gone", Quote(claim.bystander))};
  }
  if (claim.operation == Operation::kCreate)
    return Once(CountRows(claim, after, claim.item), claim.item);
  if (claim.operation == Operation::kUpdate) return CheckUpdate(claim, after);
  if (CountRows(claim, after, claim.item) == 0)
    return {State::kHolds, "no row shows " + Quote(claim.item)};
  if (IsMarkedDeleted(before, after, claim.item))
    return {State::kHolds, Quote(claim.item) + " is marked as deleted"};
  return {State::kNoEffect, Quote(claim.item) + " is still in the list"};
}

}  // namespace screenproof::oracle
