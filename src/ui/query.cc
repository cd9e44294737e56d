#include "ui/query.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <optional>
#include <set>
#include <tuple>

#include "base/text.h"

namespace screenproof::ui {
namespace {

using Kind = Query::Kind;
using Nodes = std::vector<const Node*>;

bool Matches(const Query& query, const std::string& folded, const Node& node) {
  switch (query.kind) {
    case Kind::kText:
      // On the web, an icon's accessible name is what people call its text.
      return base::Fold(node.text) == folded ||
             (node.text.empty() && node.clickable && node.is_web() &&
              base::Fold(node.description) == folded) ||
             (node.editable && node.text.empty() &&
              base::Fold(node.hint) == folded);
    case Kind::kTextContaining:
      return base::Contains(base::Fold(node.text), folded);
    case Kind::kId:
      return node.id == query.value || node.ShortId() == query.value;
    case Kind::kDescription:
      return base::Fold(node.description) == folded;
    default:
      return node.class_name == query.value || node.ShortClass() == query.value;
  }
}

// The smallest subtree around a neighbour that holds any of the candidates is
// its row, whatever the list is made of, unless it is the list itself.
Nodes InRowWith(const Screen& screen, const Nodes& candidates,
                const Nodes& neighbors) {
  Nodes found;
  for (const Node* row : neighbors) {
    const auto in_row = [&](const Node* node) { return row->Holds(*node); };
    while (row != nullptr && !row->IsScroller() &&
           std::ranges::none_of(candidates, in_row))
      row = screen.ParentOf(*row);
    if (row != nullptr && row->parent >= 0 && !row->IsScroller())
      std::ranges::copy_if(candidates, std::back_inserter(found), in_row);
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

// The gap from an anchor to a widget that lies that way from it and in line
// with it, or nothing.
std::optional<int> GapTo(Kind way, const Rect& anchor, const Rect& box) {
  const bool is_in_column = box.left < anchor.right && anchor.left < box.right;
  const bool is_in_line = box.top < anchor.bottom && anchor.top < box.bottom;
  if (way == Kind::kBelow && is_in_column && box.center_y() > anchor.bottom)
    return box.top - anchor.bottom;
  if (way == Kind::kAbove && is_in_column && box.center_y() < anchor.top)
    return anchor.top - box.bottom;
  if ((way == Kind::kLeftOf || way == Kind::kBeside) && is_in_line &&
      box.center_x() < anchor.left)
    return anchor.left - box.right;
  if ((way == Kind::kRightOf || way == Kind::kBeside) && is_in_line &&
      box.center_x() > anchor.right)
    return box.left - anchor.right;
  return std::nullopt;
}

// For each anchor, the nearest candidate that way.
Nodes Nearest(Kind way, const Nodes& candidates, const Nodes& anchors) {
  std::set<const Node*> found;
  for (const Node* const anchor : anchors) {
    const Node* nearest = nullptr;
    int least = INT_MAX;
    for (const Node* const node : candidates) {
      const int gap =
          GapTo(way, anchor->bounds, node->bounds).value_or(INT_MAX);
      if (gap < least && !node->Holds(*anchor))
        std::tie(nearest, least) = std::pair(node, gap);
    }
    if (nearest != nullptr) found.insert(nearest);
  }
  return {found.begin(), found.end()};
}

const std::string& FirstValue(const Query& query) {
  return query.operands.empty() ? query.value
                                : FirstValue(query.operands.front());
}

}  // namespace

Nodes Query::FindAll(const Screen& screen) const {
  Nodes found;
  if (operands.empty()) {
    const std::string folded = base::Fold(value);
    for (const Node& node : screen.nodes) {
      if (!node.bounds.empty() && Matches(*this, folded, node))
        found.push_back(&node);
    }
    return found;
  }
  found = operands.front().FindAll(screen);
  if (kind == Kind::kNth)
    return position >= 0 && position < std::ssize(found)
               ? Nodes{found[static_cast<size_t>(position)]}
               : Nodes{};
  const Nodes others = operands.back().FindAll(screen);
  if (kind == Kind::kInRowWith) return InRowWith(screen, found, others);
  if (kind >= Kind::kBelow) return Nearest(kind, found, others);
  std::erase_if(found, [&](const Node* node) {
    return std::ranges::none_of(others, [&](const Node* other) {
      return kind == Kind::kAnd ? other == node
                                : other != node && other->Holds(*node);
    });
  });
  return found;
}

std::string Query::ToString() const {
  constexpr const char* kNames[] = {
      "Text",   "TextContaining", "Id",        "Description", "ClassName",
      "And",    "Inside",         "InRowWith", "Below",       "Above",
      "LeftOf", "RightOf",        "Beside",    "Nth"};
  const char* const name = kNames[static_cast<int>(kind)];
  if (operands.empty()) return fmt::format("{}({})", name, base::Quote(value));
  return fmt::format("{}.{}({})", operands.front().ToString(), name,
                     kind == Kind::kNth ? std::to_string(position)
                                        : operands.back().ToString());
}

Query QueryFor(const Screen& screen, const Node& node) {
  Query named =
      node.id.empty()
          ? Query{Kind::kClassName, std::string(node.ShortClass()), 0, {}}
          : Query{Kind::kId, std::string(node.ShortId()), 0, {}};
  const Nodes found = named.FindAll(screen);
  const auto position =
      static_cast<int>(std::ranges::find(found, &node) - found.begin());
  if (found.size() == 1) return named;
  // A text of the app's own beside it outlasts a place in the order.
  for (const Kind way :
       {Kind::kRightOf, Kind::kLeftOf, Kind::kBelow, Kind::kAbove}) {
    for (const Node& anchor : screen.nodes) {
      if (!anchor.constant || anchor.editable ||
          !GapTo(way, anchor.bounds, node.bounds))
        continue;
      const Query related{
          way, "", 0, {named, {Kind::kText, anchor.text, 0, {}}}};
      if (related.FindAll(screen) == Nodes{&node}) return related;
    }
  }
  return Query{Kind::kNth, "", position, {named}};
}

std::string DescribeAlternatives(const Screen& screen, const Query& query) {
  constexpr size_t kMost = 8;
  const std::string wanted = base::Fold(FirstValue(query));
  std::vector<std::pair<double, std::string>> ranked;
  for (const Node& node : screen.nodes) {
    const std::string id(node.clickable || node.editable || !node.text.empty()
                             ? node.ShortId()
                             : "");
    for (const auto& [kind, value] : {std::pair{Kind::kText, node.text},
                                      {Kind::kDescription, node.description},
                                      {Kind::kId, id}}) {
      const std::pair entry(base::Likeness(wanted, base::Fold(value)) +
                                (kind == query.kind ? 0.1 : 0),
                            Query{kind, value, 0, {}}.ToString());
      if (!value.empty() && std::ranges::find(ranked, entry) == ranked.end())
        ranked.push_back(entry);
    }
  }
  std::ranges::stable_sort(ranked, std::greater(),
                           &std::pair<double, std::string>::first);
  std::vector<std::string> best;
  for (size_t i = 0; i < std::min(kMost, ranked.size()); ++i)
    best.push_back(ranked[i].second);
  if (ranked.size() > kMost)
    best.push_back(fmt::format("and {} more", ranked.size() - kMost));
  return best.empty() ? "no text, description or id at all"
                      : base::Join(best, ", ");
}

}  // namespace screenproof::ui
