// Reading what was drawn in a part of a screenshot.

#ifndef SCREENPROOF_ORACLE_DISPLAY_INK_H_
#define SCREENPROOF_ORACLE_DISPLAY_INK_H_

#include <array>
#include <cstdint>
#include <vector>

#include "screenproof/rect.h"
#include "ui/image.h"
#include "ui/screen.h"

namespace screenproof::oracle {

using ui::Color;

// The largest difference in one channel.
int Distance(const uint8_t* a, const uint8_t* b);

// Whether a person would tell two colours apart at a glance.
bool Contrasts(const uint8_t* a, const uint8_t* b);

struct Pieces {
  std::vector<Rect> boxes;
  std::vector<Rect> holes;
};

// The pixels of a region that stand out from its commonest colour. All
// coordinates are the image's.
class Ink {
 public:
  // The background is taken from outside of `foreign`.
  Ink(const ui::Image& image, const Rect& region, const Rect& foreign = {});

  const Rect& region() const { return region_; }
  const Color& background() const { return background_; }
  // The box around all of the ink.
  const Rect& extent() const { return extent_; }
  // Some ink on a plain background, unlike a blank or a photograph.
  bool LooksLikeText() const;

  int CountIn(const Rect& part) const;
  // The share of a part that is ink, from 0 to 1.
  double ShareOf(const Rect& part) const;
  // How many separate strokes cross the top row of a part.
  int StrokesAcross(const Rect& part) const;
  // The box around each connected piece of ink, and around each hole in one.
  Pieces FindPieces() const;

 private:
  const uint8_t* RowOf(const Rect& part, int y) const;

  Rect region_;
  Rect extent_;
  Color background_{};
  std::vector<uint8_t> mask_;
};

// The share of pixels that differ between two regions of the same size.
double PixelDifference(const ui::Image& a, const Rect& in_a, const ui::Image& b,
                       const Rect& in_b);

// The pixels of one colour that lie within a flat area, and not on a soft edge.
struct Patch {
  Color color{};
  // Of the region's area.
  double share = 0;
  Rect extent;
  // For each of the region's columns, whether it has such a pixel.
  std::vector<bool> columns;
};

// The largest first.
std::vector<Patch> FindPatches(const ui::Image& image, const Rect& region);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_INK_H_
