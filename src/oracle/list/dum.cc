#include "oracle/list/dum.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"

namespace screenproof::oracle {
namespace {

using ui::Node;
using ui::Screen;

// The paper's thresholds. It measures alignment in pixels, 100 on its phones.
constexpr double kStructureThreshold = 0.2;
constexpr int kAlignmentThresholdDp = 38;
constexpr double kSizeWeight = 0.5;
// A larger subtree is a page, not a row.
constexpr int kLargestRow = 80;

int SizeOf(const Node& node) { return node.end - node.index; }

// Selkow's tree edit distance: whole subtrees are inserted and deleted.
int EditDistance(const Screen& screen, const Node& a, const Node& b) {
  std::vector<int> previous = {0};
  for (const int child : b.children)
    previous.push_back(previous.back() + SizeOf(screen[child]));
  for (const int from : a.children) {
    std::vector<int> current = {previous.front() + SizeOf(screen[from])};
    for (size_t j = 0; j < b.children.size(); ++j) {
      const Node& to = screen[b.children[j]];
      current.push_back(
          std::min({previous[j] + EditDistance(screen, screen[from], to),
                    previous[j + 1] + SizeOf(screen[from]),
                    current.back() + SizeOf(to)}));
    }
    previous = std::move(current);
  }
  return previous.back() + (a.class_name == b.class_name ? 0 : 1);
}

double Misalignment(const Rect& a, const Rect& b) {
  return std::min(std::abs(a.center_x() - b.center_x()) +
                      kSizeWeight * std::abs(a.height() - b.height()),
                  std::abs(a.center_y() - b.center_y()) +
                      kSizeWeight * std::abs(a.width() - b.width()));
}

bool IsListClass(const Node& node) {
  const std::string_view name = node.ShortClass();
  if (base::Contains(name, "RecyclerView") ||
      base::Contains(name, "ListView") || base::Contains(name, "GridView"))
    return true;
  return node.scrollable && node.IsScroller() &&
         !base::Contains(name, "ScrollView") &&
         !base::Contains(name, "Pager") && !base::Contains(name, "Web");
}

// The largest cluster of children that are alike and aligned.
std::vector<const Node*> LargestCluster(const Screen& screen,
                                        const Node& parent) {
  std::vector<std::vector<const Node*>> clusters;
  for (const int index : parent.children) {
    const Node& child = screen[index];
    if (SizeOf(child) > kLargestRow || screen.TextsIn(child).empty()) continue;
    // Bare labels and buttons are a page's furniture.
    if (child.children.empty() &&
        (!child.clickable || base::Contains(child.ShortClass(), "Button")))
      continue;
    const auto home = std::ranges::find_if(
        clusters, [&](const std::vector<const Node*>& cluster) {
          return std::any_of(
              cluster.rbegin(), cluster.rend(), [&](const Node* member) {
                return Misalignment(child.bounds, member->bounds) <=
                           screen.Dp(kAlignmentThresholdDp) &&
                       StructuralDistance(screen, child, *member) <=
                           kStructureThreshold;
              });
        });
    (home == clusters.end() ? clusters.emplace_back() : *home)
        .push_back(&child);
  }
  const auto largest =
      std::ranges::max_element(clusters, {}, &std::vector<const Node*>::size);
  return largest == clusters.end() || largest->size() < 2
             ? std::vector<const Node*>()
             : *largest;
}

bool IsInBar(const Screen& screen, const Node& node) {
  for (const Node* at = &node; at != nullptr && !IsListClass(*at);
       at = screen.ParentOf(*at)) {
    const std::string id = base::Fold(at->ShortId());
    if (base::Contains(id, "snackbar") ||
        (at->bounds.height() < screen.Dp(100) &&
         (base::Contains(id, "toolbar") || base::Contains(id, "action_bar"))))
      return true;
  }
  return false;
}

// The controls around the lists, which stay while rows come and go.
std::set<std::string> Furniture(const Screen& screen) {
  std::set<std::string> keys;
  for (int i = 0; i < std::ssize(screen.nodes); ++i) {
    const Node& node = screen[i];
    const bool card = node.clickable &&
                      node.bounds.width() > screen.Window().width() / 3 &&
                      node.bounds.height() < screen.Window().height() / 2 &&
                      !screen.TextsIn(node).empty();
    if (IsListClass(node) || card) {
      i = node.end - 1;
    } else if (node.clickable || node.editable) {
      keys.insert(node.class_name + node.id +
                  (node.editable ? "" : screen.LabelOf(node)));
    }
  }
  return keys;
}

// The texts that say which list a page shows.
std::vector<std::string> Heading(const Screen& screen) {
  std::vector<std::string> texts;
  const int bar_bottom =
      std::max(screen.Window().top, screen.status_bar.bottom) +
      screen.Dp(screen.status_bar.empty() ? 84 : 60);
  for (const Node& node : screen.nodes) {
    const Node* const scroller = screen.ScrollerOf(node);
    if (node.editable || (scroller != nullptr && IsListClass(*scroller)))
      continue;
    if (node.selected ||
        (node.bounds.bottom <= bar_bottom && !node.text.empty())) {
      std::string text = screen.LabelOf(node);
      std::erase_if(text, [](char c) {
        return c >= '0' && c <= '9';
      });  // Counters change.
      texts.push_back(text);
    }
  }
  return texts;
}

}  // namespace

bool TextHolds(std::string_view text, std::string_view value) {
  const std::string shown = base::Fold(text);
  const std::string wanted = base::Fold(value);
  if (wanted.empty()) return false;
  if (base::Contains(shown, wanted)) return true;
  // Folding spells an ellipsis as three dots.
  constexpr size_t kShortestPrefix = 8;
  const std::string_view prefix =
      base::Trim(std::string_view{shown}.substr(0, shown.find("...")));
  return shown.ends_with("...") && prefix.size() >= kShortestPrefix &&
         wanted.starts_with(prefix);
}

bool TextShows(std::string_view text, std::string_view value) {
  const auto joined = [](std::string_view words) {
    std::string letters(words);
    std::erase_if(letters,
                  [](char c) { return c == ' ' || c == '_' || c == '-'; });
    return letters;
  };
  // Such a text has fewer spaces than the title, so most need no second look.
  const auto spaces = std::ranges::count(value, ' ');
  return TextHolds(text, value) ||
         (spaces > 1 && std::ranges::count(text, ' ') < spaces &&
          TextHolds(joined(text), joined(value)));
}

bool ListRow::Shows(std::string_view value) const {
  return std::ranges::any_of(
      texts, [&](const std::string& text) { return TextShows(text, value); });
}

double StructuralDistance(const Screen& screen, const Node& a, const Node& b) {
  return static_cast<double>(EditDistance(screen, a, b)) /
         std::max(SizeOf(a), SizeOf(b));
}

std::vector<Dum> FindLists(const Screen& screen) {
  std::vector<Dum> lists;
  for (int i = 0; i < std::ssize(screen.nodes); ++i) {
    const Node& node = screen[i];
    std::vector<const Node*> members = IsListClass(node)
                                           ? std::vector<const Node*>()
                                           : LargestCluster(screen, node);
    if (IsListClass(node)) {
      for (const int child : node.children) members.push_back(&screen[child]);
      // A pager is a list of pages, and the real list is inside.
      if (std::any_of(&node + 1, &node + SizeOf(node), [&](const Node& inner) {
            return IsListClass(inner) &&
                   inner.bounds.area() * 2 > node.bounds.area();
          }))
        continue;
    } else if (members.empty() ||
               std::ranges::any_of(members, [&](const Node* member) {
                 return std::any_of(member, member + SizeOf(*member),
                                    IsListClass);
               })) {
      continue;
    }
    Dum& list = lists.emplace_back(Dum{&node, {}});
    for (const Node* const member : members) {
      if (std::vector<std::string> texts = screen.TextsIn(*member);
          !texts.empty())
        list.rows.push_back({member, std::move(texts)});
    }
    if (IsListClass(node)) i = node.end - 1;
  }
  std::ranges::stable_sort(lists, std::greater(), [](const Dum& list) {
    return std::pair(IsListClass(*list.container),
                     list.container->bounds.area());
  });
  return lists;
}

std::vector<Dum> FindDataLists(const Screen& screen) {
  const auto is_constant = [](const ListRow& row) {
    return std::all_of(row.node, row.node + SizeOf(*row.node),
                       [](const Node& node) {
                         return node.constant || base::Trim(node.text).empty();
                       });
  };
  std::vector<Dum> lists = FindLists(screen);
  std::erase_if(lists, [&](const Dum& list) {
    return !list.rows.empty() && std::ranges::all_of(list.rows, is_constant);
  });
  for (Dum& list : lists) {
    // A header is a lone label among rows that have more parts.
    int largest = 0;
    for (const ListRow& row : list.rows)
      largest = std::max(largest, SizeOf(*row.node));
    std::erase_if(list.rows, [&](const ListRow& row) {
      return row.texts.size() == 1 && SizeOf(*row.node) * 2 <= largest &&
             std::none_of(row.node, row.node + SizeOf(*row.node),
                          [](const Node& node) {
                            return node.clickable || node.long_clickable;
                          });
    });
  }
  return lists;
}

std::vector<ListRow> FindRows(const Screen& screen, std::string_view value) {
  std::vector<ListRow> rows;
  const std::vector<Dum> lists = FindLists(screen);
  for (int i = 0; i < std::ssize(screen.nodes); ++i) {
    const Node& node = screen[i];
    if (node.editable) i = node.end - 1;
    if (node.editable || node.bounds.empty() || !TextShows(node.text, value) ||
        IsInBar(screen, node))
      continue;
    const Node* row = nullptr;
    for (const Dum& list : lists) {
      for (const ListRow& listed : list.rows) {
        if (listed.node->Holds(node) &&
            (row == nullptr || row->Holds(*listed.node)) &&
            (IsListClass(*list.container) || screen.ControlOf(node) != nullptr))
          row = listed.node;
      }
    }
    if (const Node* const card = screen.ControlOf(node);
        card != nullptr &&
        card->bounds.height() * 3 < screen.Window().height() * 2 &&
        !card->IsScroller()) {
      // A list may hold sections, each with several cards.
      if (row == nullptr || (row->Holds(*card) &&
                             card->bounds.height() * 2 < row->bounds.height() &&
                             !card->children.empty()))
        row = card;
    }
    if (row != nullptr &&
        std::ranges::find(rows, row, &ListRow::node) == rows.end())
      rows.push_back({row, screen.TextsIn(*row)});
  }
  return rows;
}

bool IsSamePage(const Screen& a, const Screen& b) {
  if (a.activity != b.activity || a.Window().width() != b.Window().width() ||
      a.IsPopup() != b.IsPopup())
    return false;
  const std::set<std::string> first = Furniture(a);
  const std::set<std::string> second = Furniture(b);
  const auto shared = static_cast<size_t>(std::ranges::count_if(
      first, [&](const std::string& key) { return second.contains(key); }));
  // A list that gains its first row often gains a search or a sort button.
  return shared * 3 >= std::min(first.size(), second.size()) * 2 &&
         shared * 3 >= std::max(first.size(), second.size());
}

bool HasSameControls(const Screen& a, const Screen& b) {
  return Furniture(a) == Furniture(b);
}

bool IsSameList(const Screen& a, const Screen& b) {
  // Not every tab says that it is selected, so the list widgets must agree too.
  const auto widgets = [](const Screen& screen) {
    std::set<std::string> keys;
    for (const Node& node : screen.nodes) {
      if (IsListClass(node)) keys.insert(node.class_name + "#" + node.id);
    }
    return keys;
  };
  const std::set<std::string> first = widgets(a);
  const std::set<std::string> second = widgets(b);
  return IsSamePage(a, b) && Heading(a) == Heading(b) &&
         (first.empty() || second.empty() ||
          std::ranges::find_first_of(first, second) != first.end());
}

}  // namespace screenproof::oracle
