#include "ui/survey.h"

#include <algorithm>

namespace screenproof::ui {

namespace {

// A row that the edge clips has only some of its texts.
bool IsSameRow(const SurveyedRow& a, const SurveyedRow& b) {
  const std::vector<std::string> first = SteadyTexts(*a.screen, *a.row.node);
  const std::vector<std::string> second = SteadyTexts(*b.screen, *b.row.node);
  const auto holds = [](const auto& whole, const auto& part) {
    return std::search(whole.begin(), whole.end(), part.begin(), part.end()) !=
           whole.end();
  };
  return first == second || first.empty() || second.empty() ||
         holds(first, second) || holds(second, first);
}

std::vector<SurveyedRow> RowsOnPage(const ScreenPtr& page, size_t number,
                                    const Screen& screen,
                                    const Node& container) {
  const std::vector<List> lists = FindLists(*page);
  const Node* const counterpart = page->CounterpartOf(screen, container);
  // Nameless containers are counted, and the count changes with what else
  // shows.
  const auto fit = [&](const List& other) {
    return std::pair(
        other.container->id == container.id &&
            other.container->bounds.left == container.bounds.left &&
            other.container->bounds.right == container.bounds.right,
        other.container == counterpart);
  };
  const auto list = std::ranges::max_element(lists, {}, fit);
  std::vector<SurveyedRow> rows;
  if (list == lists.end() || fit(*list) == std::pair(false, false)) return rows;
  for (const ListRow& row : list->rows) rows.push_back({page, row, number});
  return rows;
}

}  // namespace

std::optional<size_t> Survey::PageShowing(const std::string& title) const {
  for (size_t i = 0; i < pages.size(); ++i) {
    if (!FindRows(*pages[i], title).empty()) return i;
  }
  return std::nullopt;
}

// Pages overlap, so each adds the rows after those that repeat the last page's.
std::vector<SurveyedRow> RowsOf(const Survey& survey, const Screen& screen,
                                const Node& container) {
  std::vector<SurveyedRow> all;
  for (size_t i = 0; i < std::min(survey.pages.size(), survey.compared_pages);
       ++i) {
    const std::vector<SurveyedRow> rows =
        RowsOnPage(survey.pages[i], i, screen, container);
    auto overlap = std::min(std::ssize(all), std::ssize(rows));
    while (
        !std::equal(all.end() - overlap, all.end(), rows.begin(), &IsSameRow))
      --overlap;
    if (overlap > 0 &&
        rows[overlap - 1].row.texts.size() > all.back().row.texts.size())
      all.back() = rows[overlap - 1];
    all.insert(all.end(), rows.begin() + overlap, rows.end());
  }
  return all;
}

}  // namespace screenproof::ui
