#include "ui/marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace screenproof::ui {
namespace {

// Ordering is quadratic, and a picture with more marks is unreadable anyway.
constexpr size_t kMostMarks = 1000;

bool Matters(const Screen& screen, const Node& node) {
  const bool has_text = !base::Trim(node.text).empty();
  if (node.bounds.empty() ||
      (!has_text && node.bounds.area() < int64_t{screen.Dp(6)} * screen.Dp(6)))
    return false;
  if (has_text || node.editable || node.checkable || node.clickable ||
      node.long_clickable)
    return true;
  for (const std::string_view decoration :
       {"background", "divider", "separator", "shadow", "scrim"}) {
    if (base::Contains(base::Fold(node.ShortId()), decoration)) return false;
  }
  return node.children.empty() && (!node.description.empty() ||
                                   base::Contains(node.ShortClass(), "Image") ||
                                   base::Contains(node.ShortClass(), "Button"));
}

// Side by side or one above the other, with only a small gap.
bool Adjacent(const Rect& a, const Rect& b, int gap) {
  const int dx = std::max(a.left, b.left) - std::min(a.right, b.right);
  const int dy = std::max(a.top, b.top) - std::min(a.bottom, b.bottom);
  return (dx < 0 && dy <= gap) || (dy < 0 && dx <= gap);
}

}  // namespace

Marks::Marks(const Screen& screen) : screen_(screen) {
  std::vector<const Node*> left;
  for (const Node& node : screen.nodes) {
    if (left.size() < kMostMarks && Matters(screen, node))
      left.push_back(&node);
  }
  std::ranges::stable_sort(left, {}, [](const Node* node) {
    return std::pair(node->bounds.top, node->bounds.left);
  });
  const int gap = screen.Dp(16);
  std::vector<const Node*> path;
  while (!left.empty()) {
    auto next = left.begin();
    if (!path.empty()) {
      const Rect& from = path.back()->bounds;
      next = std::ranges::min_element(left, {}, [&](const Node* node) {
        const Rect& to = node->bounds;
        return Adjacent(from, to, gap)
                   ? std::hypot(to.center_x() - from.center_x(),
                                to.center_y() - from.center_y())
                   : HUGE_VAL;
      });
      if (!Adjacent(from, (*next)->bounds, gap)) {
        path.pop_back();
        continue;
      }
    }
    path.push_back(*next);
    nodes_.push_back(*next);
    left.erase(next);
  }
}

const Node* Marks::NodeOf(int number) const {
  return number >= 1 && number <= std::ssize(nodes_)
             ? nodes_[static_cast<size_t>(number - 1)]
             : nullptr;
}

int Marks::NumberOf(int node_index) const {
  const auto found = std::ranges::find(nodes_, node_index, &Node::index);
  return found == nodes_.end() ? 0
                               : static_cast<int>(found - nodes_.begin()) + 1;
}

std::vector<Outline> Marks::Outlines() const {
  std::vector<Outline> outlines;
  outlines.reserve(nodes_.size());
  for (const Node* node : nodes_)
    outlines.push_back({node->bounds, std::to_string(outlines.size() + 1)});
  return outlines;
}

std::string Marks::Table() const {
  constexpr size_t kMostLines = 150;
  std::string table;
  for (size_t i = 0; i < std::min(kMostLines, nodes_.size()); ++i) {
    const Node& node = *nodes_[i];
    table += fmt::format("{}. {}", i + 1, screen_.Describe(node));
    if (node.editable) table += " field holding " + base::Quote(node.Value());
    if (!node.error.empty()) table += " error " + base::Quote(node.error);
    for (const auto& [is, state] : {std::pair{node.clickable, " clickable"},
                                    {node.checked, " checked"},
                                    {node.selected, " selected"},
                                    {!node.enabled, " disabled"}}) {
      if (is) table += state;
    }
    table += '\n';
  }
  return table;
}

}  // namespace screenproof::ui
