#include "ui/neighbors.h"

#include <algorithm>

#include "ui/image.h"

namespace screenproof::ui {
namespace {

// What lies beyond the largest display shares the cells at its edge.
template <typename Visit>
void ForEachCell(const Rect& box, Visit visit) {
  constexpr int kCellSide = 128;
  const auto cell = [](int at) {
    return std::clamp(at, 0, Image::kLongestSide) / kCellSide;
  };
  for (int y = cell(box.top); y <= cell(box.bottom); ++y) {
    for (int x = cell(box.left); x <= cell(box.right); ++x) visit({x, y});
  }
}

}  // namespace

Neighbors::Neighbors(std::vector<Rect> boxes) : boxes_(std::move(boxes)) {
  for (size_t i = 0; i < boxes_.size(); ++i)
    ForEachCell(boxes_[i],
                [&](std::pair<int, int> cell) { cells_[cell].push_back(i); });
}

std::vector<size_t> Neighbors::Meeting(const Rect& box) const {
  std::vector<size_t> found;
  std::vector<bool> seen(boxes_.size());
  ForEachCell(box, [&](std::pair<int, int> cell) {
    const auto members = cells_.find(cell);
    if (members == cells_.end()) return;
    for (const size_t i : members->second) {
      if (!seen[i] && !boxes_[i].Intersect(box).empty()) found.push_back(i);
      seen[i] = true;
    }
  });
  std::ranges::sort(found);
  return found;
}

Rect Around(const Rect& a, const Rect& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return {std::min(a.left, b.left), std::min(a.top, b.top),
          std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
}

}  // namespace screenproof::ui
