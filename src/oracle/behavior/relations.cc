#include "oracle/behavior/relations.h"

#include <algorithm>

#include "base/text.h"
#include "oracle/display/lost_state.h"
#include "ui/name.h"
#include "words/lexicon.h"

namespace screenproof::oracle {

bool IsOfData(const Story& story, size_t first, size_t second,
              const Difference& difference) {
  const Fact& fact = difference.either();
  if (difference.is_on_both()) {
    // A row at the edge of a list that scrolls shows only some of its texts.
    const auto is_cut = [&](size_t number, const Fact& row) {
      const ui::Node* const list = story.screen(number).ScrollerOf(*row.node);
      return list != nullptr && list->scrollable &&
             !row.node->children.empty() &&
             (row.node->bounds.top <= list->bounds.top ||
              row.node->bounds.bottom >= list->bounds.bottom) &&
             (base::Contains(difference.first->value,
                             difference.second->value) ||
              base::Contains(difference.second->value,
                             difference.first->value));
    };
    // Further down, another item may have the same title.
    const auto is_scrolled = [&](size_t number) {
      const ui::Node* const list = story.screen(number).MainScroller();
      return list != nullptr &&
             list->scrolling.more_above.value_or(story[number].scrolls > 0);
    };
    return (!fact.is_of_item ||
            (!is_scrolled(first) && !is_scrolled(second))) &&
           !words::IsTime(difference.first->value) &&
           !words::IsTime(difference.second->value) &&
           !is_cut(first, *difference.first) &&
           !is_cut(second, *difference.second);
  }
  const ui::Screen& without =
      story.screen(difference.first == nullptr ? first : second);
  return fact.kind == Fact::Kind::kRow && !without.ScrollsVertically() &&
         !ShowsText(without, fact.name) && ui::CountProgress(without) == 0 &&
         without.requests == 0;
}

bool HasToBeSaved(const ui::Screen& screen) {
  return std::ranges::any_of(screen.nodes, [&](const ui::Node& node) {
    if (!node.clickable || node.checkable ||
        (ui::RoleOf(node) != ui::Role::kButton &&
         !ui::IsInAppBar(screen, node)))
      return false;
    const ui::Name name(screen, node);
    return name.Sends() || name.LabelMeans(words::Meaning::kConfirm);
  });
}

bool ShowOneView(const Story& story, size_t first, size_t second) {
  const ui::Screen& a = story.screen(first);
  const ui::Screen& b = story.screen(second);
  if (story[first].subject != story[second].subject || a.task != b.task ||
      !story.AreOfOnePage(first, second) || ui::IsFiltered(a) ||
      ui::IsFiltered(b) ||
      (ui::OpenDrawerOf(a) == nullptr) != (ui::OpenDrawerOf(b) == nullptr))
    return false;
  if (ShowsText(a, story[first].subject) != ShowsText(b, story[first].subject))
    return false;
  // Over a list, a choice is a tab or a filter.
  const bool has_list =
      !story.IsOfSettings(first) && (!RowsAmong(story.facts(first)).empty() ||
                                     !RowsAmong(story.facts(second)).empty());
  return std::ranges::none_of(
      Differences(story.facts(first), story.facts(second)),
      [&](const Difference& one) {
        const Fact& fact = one.either();
        return fact.kind == Fact::Kind::kSelection ||
               (has_list && fact.kind == Fact::Kind::kChoice &&
                !fact.is_of_item);
      });
}

std::optional<size_t> LastSightOf(const Story& story, size_t now, size_t from) {
  size_t number = from;
  for (; !ShowOneView(story, number, now); --number) {
    if (number == 0 || story.Changes(number - 1)) return std::nullopt;
  }
  return number;
}

}  // namespace screenproof::oracle
