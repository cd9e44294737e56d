#include "oracle/list/which_list.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "ui/web.h"

namespace screenproof::oracle {
namespace {

bool AreOfOneKind(const ui::Screen& screen, const ui::Node& a,
                  const ui::Node& b) {
  // A row with a second line is still the same kind of row.
  constexpr double kFarthest = 0.34;
  const auto first_label = [&](const ui::Node& row) {
    return std::find_if(&row, &row + (row.end - row.index) - 1,
                        [](const ui::Node& node) { return !node.text.empty(); })
        ->id;
  };
  // A web page's rows have no ids to tell them apart, and only their shape
  // does.
  if (ui::IsWebPage(screen))
    return !a.children.empty() && StructuralDistance(screen, a, b) == 0;
  return first_label(a) == first_label(b) &&
         StructuralDistance(screen, a, b) <= kFarthest;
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
  const std::vector<Dum> lists = FindDataLists(screen);
  const auto row_in = [&](const Dum& list) {
    return std::ranges::find_if(
        list.rows, [&](const ListRow& row) { return row.Shows(claim.item); });
  };
  const auto own = std::ranges::find_if(
      lists, [&](const Dum& list) { return row_in(list) != list.rows.end(); });
  if (own == lists.end() || !own->container->IsScroller()) return {};
  const auto is_named = [&](const Dum& list) {
    return base::Contains(base::Fold(list.container->ShortId()),
                          base::Fold(noun));
  };
  for (const Dum& list : lists) {
    // What overlaps the list is a page or a drawer that one of the two covers.
    if (list.container->IsScroller() && !list.rows.empty() &&
        row_in(list) == list.rows.end() &&
        list.container->bounds.Intersect(own->container->bounds).empty() &&
        AreOfOneKind(screen, *row_in(*own)->node, *list.rows.front().node) &&
        (is_named(list) || !is_named(*own)))
      rivals.push_back(list.container);
  }
  if (!rivals.empty()) rivals.insert(rivals.begin(), own->container);
  return rivals;
}

}  // namespace screenproof::oracle
