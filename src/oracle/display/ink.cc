#include "oracle/display/ink.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <opencv2/imgproc.hpp>

#include "ui/neighbors.h"

namespace screenproof::oracle {
namespace {

constexpr int kVisibleStep = 48;

// Four bits of each channel, which absorbs JPEG's noise.
size_t BinOf(const uint8_t* pixel) {
  return static_cast<size_t>((pixel[0] >> 4) << 8 | (pixel[1] >> 4) << 4 |
                             pixel[2] >> 4);
}

// Calls `visit` for an even spread of some thousand pixels outside `foreign`.
template <typename Visit>
void Sample(const ui::Image& image, const Rect& region, const Rect& foreign,
            Visit visit) {
  const int step = std::clamp(
      static_cast<int>(std::sqrt(static_cast<double>(region.area())) / 40), 1,
      7);
  for (int y = region.top; y < region.bottom; y += step) {
    for (int x = region.left + y / step % step; x < region.right; x += step) {
      if (!foreign.Contains(x, y)) visit(image.at(x, y));
    }
  }
}

}  // namespace

int Distance(const uint8_t* a, const uint8_t* b) {
  return std::max(
      {std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

bool Contrasts(const uint8_t* a, const uint8_t* b) {
  return Distance(a, b) > kVisibleStep;
}

Ink::Ink(const ui::Image& image, const Rect& region, const Rect& foreign)
    : region_(region.Intersect(image.bounds())) {
  if (region_.empty()) return;
  std::array<int, 1 << 12> bins{};
  int most = 0;
  Sample(image, region_, foreign, [&](const uint8_t* pixel) {
    if (const int count = ++bins[BinOf(pixel)]; count > most) {
      most = count;
      background_ = {pixel[0], pixel[1], pixel[2]};
    }
  });
  int strongest = 0;
  Sample(image, region_, foreign, [&](const uint8_t* pixel) {
    strongest = std::max(strongest, Distance(pixel, background_.data()));
  });
  // Low enough for disabled text, and high enough to keep glyphs apart.
  const cv::Scalar step =
      cv::Scalar::all(std::clamp(strongest * 2 / 5, 14, 72));
  const cv::Scalar plain(background_[0], background_[1], background_[2]);
  const cv::Mat pixels(
      region_.height(), region_.width(), CV_8UC3,
      const_cast<uint8_t*>(image.at(region_.left, region_.top)),
      static_cast<size_t>(image.bounds().width()) * ui::Image::kChannels);
  mask_.resize(static_cast<size_t>(region_.area()));
  cv::Mat mask(pixels.size(), CV_8U, mask_.data());
  cv::inRange(pixels, plain - step, plain + step, mask);
  cv::bitwise_not(mask, mask);
  if (const cv::Rect box = cv::boundingRect(mask); !box.empty()) {
    extent_ = {region_.left + box.x, region_.top + box.y,
               region_.left + box.br().x, region_.top + box.br().y};
  }
}

bool Ink::LooksLikeText() const {
  return !extent_.empty() && ShareOf(region_) < 0.45;
}

const uint8_t* Ink::RowOf(const Rect& part, int y) const {
  return mask_.data() + int64_t{y - region_.top} * region_.width() +
         (part.left - region_.left);
}

int Ink::CountIn(const Rect& part) const {
  const Rect inside = part.Intersect(extent_);
  if (inside.empty()) return 0;
  return cv::countNonZero(
      cv::Mat(inside.height(), inside.width(), CV_8U,
              const_cast<uint8_t*>(RowOf(inside, inside.top)),
              static_cast<size_t>(region_.width())));
}

double Ink::ShareOf(const Rect& part) const {
  return part.empty() ? 0 : CountIn(part) / static_cast<double>(part.area());
}

int Ink::StrokesAcross(const Rect& part) const {
  const Rect inside =
      Rect{part.left, part.top, part.right, part.top + 1}.Intersect(region_);
  if (inside.empty()) return 0;
  const uint8_t* const row = RowOf(inside, inside.top);
  int strokes = 0;
  for (int x = 0; x < inside.width(); ++x)
    strokes += row[x] != 0 && (x == 0 || row[x - 1] == 0) ? 1 : 0;
  return strokes;
}

Pieces Ink::FindPieces() const {
  if (extent_.empty()) return {};
  std::vector<std::vector<cv::Point>> outlines;
  std::vector<cv::Vec4i> family;
  cv::findContours(cv::Mat(extent_.height(), extent_.width(), CV_8U,
                           const_cast<uint8_t*>(RowOf(extent_, extent_.top)),
                           static_cast<size_t>(region_.width())),
                   outlines, family, cv::RETR_CCOMP, cv::CHAIN_APPROX_SIMPLE,
                   {extent_.left, extent_.top});
  Pieces pieces;
  for (size_t i = 0; i < outlines.size(); ++i) {
    const bool is_hole = family[i][3] >= 0;
    const cv::Rect box = cv::boundingRect(outlines[i]);
    // A hole's outline runs on the ink around it.
    if (box.area() > (is_hole ? 12 : 1))
      (is_hole ? pieces.holes : pieces.boxes)
          .push_back({box.x, box.y, box.br().x, box.br().y});
  }
  return pieces;
}

std::vector<Patch> FindPatches(const ui::Image& image, const Rect& region) {
  constexpr int kFlat = 4;
  const Rect inside = region.Intersect(image.bounds());
  std::map<size_t, Patch> by_bin;
  for (int y = inside.top; y + 1 < inside.bottom; ++y) {
    for (int x = inside.left; x + 1 < inside.right; ++x) {
      const uint8_t* const pixel = image.at(x, y);
      if (Distance(pixel, image.at(x + 1, y)) > kFlat ||
          Distance(pixel, image.at(x, y + 1)) > kFlat)
        continue;
      Patch& patch = by_bin[BinOf(pixel)];
      patch.color = {pixel[0], pixel[1], pixel[2]};
      patch.share += 1 / static_cast<double>(inside.area());
      patch.extent = ui::Around(patch.extent, {x, y, x + 1, y + 1});
      patch.columns.resize(static_cast<size_t>(region.width()));
      patch.columns[static_cast<size_t>(x - region.left)] = true;
    }
  }
  std::vector<Patch> patches;
  for (auto& [bin, patch] : by_bin) patches.push_back(std::move(patch));
  std::ranges::sort(patches, std::greater(), &Patch::share);
  return patches;
}

double PixelDifference(const ui::Image& a, const Rect& in_a, const ui::Image& b,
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
