#include "oracle/display/ink.h"

#include <algorithm>
#include <cstdlib>

namespace screenproof::oracle {
namespace {

// Four bits of each channel, which absorbs JPEG's noise.
size_t BinOf(const uint8_t* pixel) {
  return static_cast<size_t>((pixel[0] >> 4) << 8 | (pixel[1] >> 4) << 4 |
                             pixel[2] >> 4);
}

}  // namespace

bool Contrasts(const uint8_t* a, const uint8_t* b) {
  constexpr int kVisibleStep = 48;
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]),
                   std::abs(a[2] - b[2])}) > kVisibleStep;
}

Ink::Ink(const ui::Image& image, const Rect& region)
    : region_(region.Intersect(image.bounds())) {
  std::array<int, 1 << 12> bins{};
  int most = 0;
  for (int y = region_.top; y < region_.bottom; y += 2) {
    for (int x = region_.left; x < region_.right; x += 2) {
      const uint8_t* const pixel = image.at(x, y);
      if (const int count = ++bins[BinOf(pixel)]; count > most) {
        most = count;
        background_ = {pixel[0], pixel[1], pixel[2]};
      }
    }
  }
  mask_.reserve(static_cast<size_t>(region_.area()));
  Rect box{region_.right, region_.bottom, region_.left, region_.top};
  int64_t plain = 0;
  for (int y = region_.top; y < region_.bottom; ++y) {
    for (int x = region_.left; x < region_.right; ++x) {
      const bool ink = Contrasts(image.at(x, y), background_.data());
      mask_.push_back(ink ? 1 : 0);
      if (ink) {
        box = {std::min(box.left, x), std::min(box.top, y),
               std::max(box.right, x + 1), y + 1};
      } else {
        ++plain;
      }
    }
  }
  extent_ = box.empty() ? Rect{} : box;
  background_share_ = region_.empty() ? 0
                                      : static_cast<double>(plain) /
                                            static_cast<double>(region_.area());
}

bool Ink::LooksLikeText() const {
  return !extent_.empty() && background_share_ > 0.55;
}

int Ink::CountIn(const Rect& part) const {
  const Rect inside = part.Intersect(region_);
  int count = 0;
  for (int y = inside.top; y < inside.bottom; ++y) {
    const auto row = mask_.begin() +
                     int64_t{y - region_.top} * region_.width() +
                     (inside.left - region_.left);
    count += static_cast<int>(std::count(row, row + inside.width(), 1));
  }
  return count;
}

int Ink::StrokesInRow(int y) const {
  if (y < region_.top || y >= region_.bottom) return 0;
  const auto row = mask_.begin() + int64_t{y - region_.top} * region_.width();
  int strokes = 0;
  for (int x = 0; x < region_.width(); ++x)
    strokes += row[x] == 1 && (x == 0 || row[x - 1] == 0) ? 1 : 0;
  return strokes;
}

std::vector<Ink::Band> Ink::Bands() const {
  std::vector<Band> bands;
  for (int y = extent_.top; y < extent_.bottom; ++y) {
    if (StrokesInRow(y) == 0) continue;
    if (bands.empty() || bands.back().bottom < y) bands.push_back({y, y});
    bands.back().bottom = y + 1;
  }
  return bands;
}

double Difference(const ui::Image& a, const Rect& in_a, const ui::Image& b,
                  const Rect& in_b) {
  if (in_a.empty() || in_a.Intersect(a.bounds()) != in_a ||
      in_b.Intersect(b.bounds()) != in_b || in_a.width() != in_b.width() ||
      in_a.height() != in_b.height())
    return 1;
  int64_t different = 0;
  for (int y = 0; y < in_a.height(); ++y) {
    for (int x = 0; x < in_a.width(); ++x)
      different += Contrasts(a.at(in_a.left + x, in_a.top + y),
                             b.at(in_b.left + x, in_b.top + y))
                       ? 1
                       : 0;
  }
  return static_cast<double>(different) / static_cast<double>(in_a.area());
}

}  // namespace screenproof::oracle
