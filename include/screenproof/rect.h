#ifndef SCREENPROOF_RECT_H_
#define SCREENPROOF_RECT_H_

#include <algorithm>
#include <cstdint>
#include <ostream>

namespace screenproof {

// A rectangle in the display's pixels. Right and bottom are exclusive.
struct Rect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int width() const { return std::max(0, right - left); }
  int height() const { return std::max(0, bottom - top); }
  int center_x() const { return (left + right) / 2; }
  int center_y() const { return (top + bottom) / 2; }
  int64_t area() const { return int64_t{width()} * height(); }
  bool empty() const { return area() == 0; }

  bool Contains(int x, int y) const {
    return x >= left && x < right && y >= top && y < bottom;
  }

  Rect Intersect(const Rect& other) const {
    const Rect common{std::max(left, other.left), std::max(top, other.top),
                      std::min(right, other.right),
                      std::min(bottom, other.bottom)};
    return common.empty() ? Rect{} : common;
  }

  friend bool operator==(const Rect& a, const Rect& b) {
    return a.left == b.left && a.top == b.top && a.right == b.right &&
           a.bottom == b.bottom;
  }
  friend bool operator!=(const Rect& a, const Rect& b) { return !(a == b); }
  friend std::ostream& operator<<(std::ostream& out, const Rect& rect) {
    return out << '[' << rect.left << ',' << rect.top << "][" << rect.right
               << ',' << rect.bottom << ']';
  }
};

}  // namespace screenproof

#endif  // SCREENPROOF_RECT_H_
