#include "ui/lists.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/numbers.h"
#include "base/text.h"
#include "words/lexicon.h"

namespace screenproof::ui {
namespace {

// The paper's thresholds. It measures alignment in pixels, 100 on its phones.
constexpr double kStructureThreshold = 0.2;
constexpr int kAlignmentThresholdDp = 38;
constexpr double kSizeWeight = 0.5;
// A larger subtree is a page, not a row.
constexpr int kLargestRow = 80;
// An app bar with tabs is 104 dp high; what is taller holds the page too.
constexpr int kTallestBarDp = 100;

int SizeOf(const Node& node) { return node.end - node.index; }

// Selkow's tree edit distance: whole subtrees are inserted and deleted.
int EditDistance(const Screen& screen, const Node& a, const Screen& other,
                 const Node& b) {
  std::vector<int> previous = {0};
  for (const int child : b.children)
    previous.push_back(previous.back() + SizeOf(other[child]));
  for (const int from : a.children) {
    std::vector<int> current = {previous.front() + SizeOf(screen[from])};
    for (size_t j = 0; j < b.children.size(); ++j) {
      const Node& to = other[b.children[j]];
      current.push_back(
          std::min({previous[j] + EditDistance(screen, screen[from], other, to),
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

bool IsListClass(const Node& node) { return RoleOf(node) == Role::kList; }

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
                       StructuralDistance(screen, child, screen, *member) <=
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
        (at->bounds.height() < screen.Dp(kTallestBarDp) &&
         (base::Contains(id, "toolbar") || base::Contains(id, "action_bar"))))
      return true;
  }
  return false;
}

}  // namespace

bool TextHolds(std::string_view text, std::string_view value) {
  if (text.empty()) return false;
  const std::string shown = base::Fold(text);
  const std::string wanted = base::Fold(value);
  if (wanted.empty()) return false;
  if (base::Contains(shown, wanted) ||
      (base::Contains(text, "..") &&
       base::Contains(shown, base::Fold(base::WithDotsForEmoji(value)))))
    return true;
  // Folding spells an ellipsis as three dots.
  constexpr size_t kShortestPrefix = 8;
  const std::string_view prefix =
      base::Trim(std::string_view{shown}.substr(0, shown.find("...")));
  return shown.ends_with("...") && prefix.size() >= kShortestPrefix &&
         wanted.starts_with(prefix);
}

bool TextShows(std::string_view text, std::string_view value) {
  if (text.empty()) return false;
  if (const std::optional<double> number = base::ParseNumber(value))
    return base::ShowsNumber(text, std::abs(*number));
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

double StructuralDistance(const Screen& screen, const Node& a,
                          const Screen& other, const Node& b) {
  return static_cast<double>(EditDistance(screen, a, other, b)) /
         std::max(SizeOf(a), SizeOf(b));
}

bool AreOfOneKind(const Screen& screen, const Node& a, const Screen& other,
                  const Node& b) {
  // A row with a second line is still the same kind of row.
  constexpr double kFarthest = 0.34;
  const auto label_ids = [](std::span<const Node> parts) {
    std::set<std::string> ids;
    for (const Node& part : parts) {
      if (!part.text.empty() && !part.id.empty()) ids.insert(part.id);
    }
    return ids;
  };
  const auto takes_taps = [](std::span<const Node> parts) {
    return std::ranges::any_of(parts, &Node::clickable);
  };
  const std::set<std::string> first = label_ids(screen.Subtree(a));
  const std::set<std::string> second = label_ids(other.Subtree(b));
  if (a.class_name != b.class_name ||
      takes_taps(screen.Subtree(a)) != takes_taps(other.Subtree(b)))
    return false;
  // A web page's list is made of its elements that are alike.
  if (a.is_web() && a.parent >= 0 && b.parent >= 0 &&
      IsListClass(screen[a.parent]) && IsListClass(other[b.parent]))
    return true;
  return first.empty() && second.empty()
             ? StructuralDistance(screen, a, other, b) <= kFarthest
             : std::ranges::find_first_of(first, second) != first.end();
}

std::vector<List> FindLists(const Screen& screen) {
  std::vector<List> lists;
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
    List& list = lists.emplace_back(List{&node, {}});
    for (const Node* const member : members) {
      std::vector<std::string> texts = screen.TextsIn(*member);
      // The items of a checklist are fields.
      for (const Node& part : screen.Subtree(*member)) {
        if (texts.empty() && part.editable && !part.password &&
            !part.Value().empty())
          texts.push_back(part.text);
      }
      if (!texts.empty()) list.rows.push_back({member, std::move(texts)});
    }
    if (IsListClass(node)) i = node.end - 1;
  }
  std::ranges::stable_sort(lists, std::greater(), [](const List& list) {
    return std::pair(IsListClass(*list.container),
                     list.container->bounds.area());
  });
  return lists;
}

std::vector<List> FindDataLists(const Screen& screen) {
  const auto is_constant = [](const ListRow& row) {
    return std::all_of(row.node, row.node + SizeOf(*row.node),
                       [](const Node& node) {
                         return node.constant || base::Trim(node.text).empty();
                       });
  };
  std::vector<List> lists = FindLists(screen);
  std::erase_if(lists, [&](const List& list) {
    return !list.rows.empty() && std::ranges::all_of(list.rows, is_constant);
  });
  for (List& list : lists) {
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
  std::optional<std::vector<List>> lists;
  for (int i = 0; i < std::ssize(screen.nodes); ++i) {
    const Node& node = screen[i];
    if (node.editable) i = node.end - 1;
    if (node.editable || node.bounds.empty() || !TextShows(node.text, value) ||
        IsInBar(screen, node))
      continue;
    const Node* row = nullptr;
    if (!lists) lists = FindLists(screen);
    for (const List& list : *lists) {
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

const ListRow* RowHolding(const std::vector<List>& lists, const Node& node) {
  const ListRow* found = nullptr;
  for (const List& list : lists) {
    for (const ListRow& row : list.rows) {
      if (row.node->Holds(node) &&
          (found == nullptr || found->node->Holds(*row.node)))
        found = &row;
    }
  }
  return found;
}

std::vector<std::string> SteadyTexts(const Screen& screen, const Node& row) {
  std::vector<std::string> texts;
  for (const Node& part : screen.Subtree(row)) {
    if (!part.restless && !base::Trim(part.Value()).empty() &&
        !words::IsTime(part.text))
      texts.push_back(part.text);
  }
  return texts;
}

const Node* ContainerOf(const Screen& screen, const Node& row) {
  const Node* const scroller = screen.ScrollerOf(row);
  return scroller != nullptr && IsListClass(*scroller) ? scroller
                                                       : screen.ParentOf(row);
}

}  // namespace screenproof::ui
