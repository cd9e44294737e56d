// Reading what was drawn in a part of a screenshot.

#ifndef SCREENPROOF_ORACLE_DISPLAY_INK_H_
#define SCREENPROOF_ORACLE_DISPLAY_INK_H_

#include <array>
#include <cstdint>
#include <vector>

#include "screenproof/rect.h"
#include "ui/image.h"

namespace screenproof::oracle {

using Color = std::array<uint8_t, 3>;

// Whether a person would tell two colours apart at a glance.
bool Contrasts(const uint8_t* a, const uint8_t* b);

// The pixels of a region that stand out from its commonest colour. All
// coordinates are the image's.
class Ink {
 public:
  // A stretch of rows that hold ink, such as a line of text.
  struct Band {
    int top = 0;
    int bottom = 0;
  };

  Ink(const ui::Image& image, const Rect& region);

  const Rect& region() const { return region_; }
  const Color& background() const { return background_; }
  // The box around all of the ink.
  const Rect& extent() const { return extent_; }
  // Some ink on a plain background, unlike a blank or a photograph.
  bool LooksLikeText() const;

  int CountIn(const Rect& part) const;
  // How many separate strokes cross a row.
  int StrokesInRow(int y) const;
  std::vector<Band> Bands() const;

 private:
  Rect region_;
  Rect extent_;
  Color background_{};
  double background_share_ = 0;
  std::vector<uint8_t> mask_;
};

// The share of pixels that differ between two regions of the same size.
double Difference(const ui::Image& a, const Rect& in_a, const ui::Image& b,
                  const Rect& in_b);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_INK_H_
