#include "oracle/list/which_list.h"

#include <algorithm>
#include <set>

#include "base/text.h"

namespace screenproof::oracle {
namespace {

bool AreRivals(const ui::Screen& screen, const ui::Node& a, const ui::Node& b) {
  // A web page's rows have no ids to tell them apart, and only their shape
  // does.
  return a.is_web() ? !a.children.empty() &&
                          ui::StructuralDistance(screen, a, screen, b) == 0
                    : ui::AreOfOneKind(screen, a, screen, b);
}

}  // namespace

std::vector<const ui::Node*> FindRivalLists(const ui::Screen& screen,
                                            const Claim& claim,
                                            std::string_view noun) {
  std::vector<const ui::Node*> rivals;
  if (claim.list) {
    rivals = claim.list->FindAll(screen);
    if (rivals.size() == 1) rivals.clear();
    return rivals;
  }
  const std::vector<ui::List> lists = ui::FindDataLists(screen);
  const auto row_in = [&](const ui::List& list) {
    return std::ranges::find_if(list.rows, [&](const ui::ListRow& row) {
      return row.Shows(claim.item);
    });
  };
  const auto own = std::ranges::find_if(lists, [&](const ui::List& list) {
    return row_in(list) != list.rows.end();
  });
  if (own == lists.end() || !own->container->IsScroller()) return {};
  const auto is_named = [&](const ui::List& list) {
    return base::Contains(base::Fold(list.container->ShortId()),
                          base::Fold(noun));
  };
  for (const ui::List& list : lists) {
    // What overlaps the list is a page or a drawer that one of the two covers.
    if (list.container->IsScroller() && !list.rows.empty() &&
        row_in(list) == list.rows.end() &&
        list.container->bounds.Intersect(own->container->bounds).empty() &&
        AreRivals(screen, *row_in(*own)->node, *list.rows.front().node) &&
        (is_named(list) || !is_named(*own)))
      rivals.push_back(list.container);
  }
  if (!rivals.empty()) rivals.insert(rivals.begin(), own->container);
  return rivals;
}

}  // namespace screenproof::oracle
