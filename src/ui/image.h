#ifndef SCREENPROOF_UI_IMAGE_H_
#define SCREENPROOF_UI_IMAGE_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "screenproof/rect.h"

namespace screenproof::ui {

// RGB pixels that never change, so copies share them.
class Image {
 public:
  static constexpr int kChannels = 3;
  static constexpr int kLongestSide = 8192;

  Image() = default;
  Image(int width, int height, std::vector<uint8_t> rgb);

  // PNG or JPEG, by content. Throws Error for anything else.
  static Image Decode(std::string_view bytes);
  std::string EncodePng() const;
  // Lossy and small, for a page.
  std::string EncodeJpeg() const;

  // The same pixels for rules, of which these regions are black in any file or
  // prompt.
  Image Veiled(std::vector<Rect> regions) const;
  // The pixels as others may see them.
  Image Public() const;

  bool empty() const { return rgb_ == nullptr; }
  Rect bounds() const { return {0, 0, width_, height_}; }
  const uint8_t* at(int x, int y) const {
    return rgb_->data() + (static_cast<size_t>(y) * width_ + x) * kChannels;
  }

 private:
  int width_ = 0;
  int height_ = 0;
  std::shared_ptr<const std::vector<uint8_t>> rgb_;
  std::vector<Rect> veils_;
};

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_IMAGE_H_
