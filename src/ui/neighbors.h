#ifndef SCREENPROOF_UI_NEIGHBORS_H_
#define SCREENPROOF_UI_NEIGHBORS_H_

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "screenproof/rect.h"

namespace screenproof::ui {

// Finds the boxes near a place without looking at all of them.
class Neighbors {
 public:
  explicit Neighbors(std::vector<Rect> boxes);

  const Rect& operator[](size_t position) const { return boxes_[position]; }

  // The positions of the boxes that share a pixel with this one, ascending.
  std::vector<size_t> Meeting(const Rect& box) const;

 private:
  std::vector<Rect> boxes_;
  std::map<std::pair<int, int>, std::vector<size_t>> cells_;
};

// Larger by so much on each side.
inline Rect Grown(const Rect& box, int by) {
  return {box.left - by, box.top - by, box.right + by, box.bottom + by};
}

// The smallest box around both. An empty one does not count.
Rect Around(const Rect& a, const Rect& b);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_NEIGHBORS_H_
