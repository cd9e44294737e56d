#include "ui/marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.h"

namespace screenproof::ui {
namespace {

bool Matters(const Screen& screen, const Node& node) {
  const bool has_text = !base::Trim(node.text).empty();
  if (node.bounds.empty() ||
      (!has_text && node.bounds.area() < int64_t{screen.Dp(6)} * screen.Dp(6)))
    return false;
  if (has_text || node.editable || node.checkable || node.clickable ||
      node.long_clickable)
    return true;
  // Compose puts a control's role and its icon's name on children of their own.
  const Node* const parent = screen.ParentOf(node);
  if (parent != nullptr && parent->clickable &&
      parent->end - parent->index <= 4 &&
      (node.ShortClass() == "Button" || node.ShortClass() == "View"))
    return false;
  for (const std::string_view decoration :
       {"background", "divider", "separator", "shadow", "scrim"}) {
    if (base::Contains(base::Fold(node.ShortId()), decoration)) return false;
  }
  return node.children.empty() && (!node.description.empty() ||
                                   base::Contains(node.ShortClass(), "Image") ||
                                   base::Contains(node.ShortClass(), "Button"));
}

std::vector<const Node*> Filter(const Screen& screen) {
  std::vector<const Node*> kept;
  for (const Node& node : screen.nodes) {
    if (kept.size() <= Marks::kMost &&
        (screen.inferred || Matters(screen, node)))
      kept.push_back(&node);
  }
  return kept;
}

std::vector<Rect> BoundsOf(const std::vector<const Node*>& nodes) {
  std::vector<Rect> bounds;
  bounds.reserve(nodes.size());
  for (const Node* const node : nodes) bounds.push_back(node->bounds);
  return bounds;
}

// Side by side or one above the other, and not across a corner.
bool InLine(const Rect& a, const Rect& b) {
  return std::max(a.left, b.left) < std::min(a.right, b.right) ||
         std::max(a.top, b.top) < std::min(a.bottom, b.bottom);
}

}  // namespace

Marks::Marks(const Screen& screen)
    : screen_(screen), kept_(Filter(screen)), neighbors_(BoundsOf(kept_)) {
  std::vector<size_t> starts(kept_.size());
  std::iota(starts.begin(), starts.end(), 0);
  std::ranges::stable_sort(starts, {}, [&](size_t i) {
    return std::pair(kept_[i]->bounds.top, kept_[i]->bounds.left);
  });
  const int gap = screen.Dp(16);
  std::vector<bool> visited(kept_.size());
  for (const size_t start : starts) {
    // The nearest neighbour is on top.
    std::vector<size_t> pending = {start};
    while (!pending.empty()) {
      const size_t at = pending.back();
      pending.pop_back();
      if (visited[at]) continue;
      visited[at] = true;
      nodes_.push_back(kept_[at]);
      const Rect& from = kept_[at]->bounds;
      std::vector<size_t> next = neighbors_.Meeting(Grown(from, gap + 1));
      std::erase_if(next, [&](size_t i) {
        return visited[i] || !InLine(from, kept_[i]->bounds);
      });
      std::ranges::stable_sort(next, {}, [&](size_t i) {
        const Rect& to = kept_[i]->bounds;
        return std::hypot(to.center_x() - from.center_x(),
                          to.center_y() - from.center_y());
      });
      pending.insert(pending.end(), next.rbegin(), next.rend());
    }
  }
}

std::vector<const Node*> Marks::Meeting(const Rect& box) const {
  std::vector<const Node*> found;
  for (const size_t i : neighbors_.Meeting(box)) found.push_back(kept_[i]);
  return found;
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
