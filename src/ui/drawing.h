// Pictures for people and for models.

#ifndef SCREENPROOF_UI_DRAWING_H_
#define SCREENPROOF_UI_DRAWING_H_

#include <string>
#include <vector>

#include "screenproof/rect.h"
#include "ui/image.h"

namespace screenproof::ui {

struct Outline {
  enum class Tone { kMark, kGood, kWarning, kBad };

  Rect bounds;
  // ASCII, or empty.
  std::string label;
  Tone tone = Tone::kMark;
};

// One screen of a picture, under an ASCII caption.
struct Panel {
  std::string caption;
  Image image;
  std::vector<Outline> outlines;
};

// The panels side by side, each at most so many pixels on its longer side.
// Panels without an image are left out; with none left, the result is empty.
Image DrawPanels(const std::vector<Panel>& panels, int longest_side = 1200);

// A small JPEG of a screen, with a frame around `touched` unless that is empty.
// Without an image, the result is empty.
std::string FrameOf(const Image& image, const Rect& touched);

Image Scaled(const Image& image, int percent);

// The part of a picture that shows a display of another size, which was scaled
// to fit and centred, at that size. Empty unless the rest of it is black.
Image Unletterbox(const Image& image, const Rect& display);

// Takes rows of four bytes a pixel, and drops the fourth.
Image FromRgba(int width, int height, const char* rgba);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_DRAWING_H_
