#include "ui/image.h"

#include <fmt/core.h>
#include <png.h>
#include <turbojpeg.h>

#include <algorithm>

#include "base/error.h"

namespace screenproof::ui {
namespace {

std::vector<uint8_t> Allocate(int64_t width, int64_t height) {
  if (width <= 0 || height <= 0 || width > Image::kLongestSide ||
      height > Image::kLongestSide) {
    throw base::Error(
        fmt::format("The image is {}x{}; the limit is {} pixels a side. Use a "
                    "screenshot of one screen.",
                    width, height, Image::kLongestSide));
  }
  return std::vector<uint8_t>(
      static_cast<size_t>(width * height * Image::kChannels));
}

[[noreturn]] void FailAsDamaged(const char* cause) {
  throw base::Error(
      fmt::format("The image is damaged ({}). Capture it again.", cause));
}

Image DecodePng(std::string_view bytes) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> owner(
      &png, &png_image_free);
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0)
    FailAsDamaged(png.message);
  png.format = PNG_FORMAT_RGB;
  std::vector<uint8_t> rgb = Allocate(png.width, png.height);
  if (png_image_finish_read(&png, nullptr, rgb.data(), 0, nullptr) == 0)
    FailAsDamaged(png.message);
  return {static_cast<int>(png.width), static_cast<int>(png.height),
          std::move(rgb)};
}

Image DecodeJpeg(std::string_view bytes) {
  const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(),
                                                            &tjDestroy);
  const auto* const data = reinterpret_cast<const unsigned char*>(bytes.data());
  int width = 0;
  int height = 0;
  int unused = 0;
  if (tjDecompressHeader3(decoder.get(), data, bytes.size(), &width, &height,
                          &unused, &unused) != 0)
    FailAsDamaged(tjGetErrorStr2(decoder.get()));
  std::vector<uint8_t> rgb = Allocate(width, height);
  if (tjDecompress2(decoder.get(), data, bytes.size(), rgb.data(), width, 0,
                    height, TJPF_RGB, 0) != 0)
    FailAsDamaged(tjGetErrorStr2(decoder.get()));
  return {width, height, std::move(rgb)};
}

}  // namespace

Image::Image(int width, int height, std::vector<uint8_t> rgb)
    : width_(width),
      height_(height),
      rgb_(std::make_shared<const std::vector<uint8_t>>(std::move(rgb))) {}

Image Image::Decode(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\x89PNG\r\r\n"))
    throw base::Error(
        "The image was saved as text, as PowerShell's > and `adb shell` do, "
        "and cannot be restored. "
        "Take it with `adb shell screencap FILE` and `adb pull`.");
  if (bytes.starts_with("\x89PNG")) return DecodePng(bytes);
  if (bytes.starts_with("\xff\xd8")) return DecodeJpeg(bytes);
  throw base::Error(
      "The image is neither PNG nor JPEG. Save the screenshot in one of those "
      "formats.");
}

Image Image::Veiled(std::vector<Rect> regions) const {
  Image veiled = *this;
  if (!empty()) veiled.veils_ = std::move(regions);
  return veiled;
}

Image Image::Public() const {
  if (veils_.empty()) return *this;
  std::vector<uint8_t> rgb = *rgb_;
  for (const Rect& veil : veils_) {
    const Rect box = veil.Intersect(bounds());
    for (int y = box.top; y < box.bottom; ++y)
      std::fill_n(rgb.begin() + (at(box.left, y) - at(0, 0)),
                  box.width() * kChannels, 0);
  }
  return {width_, height_, std::move(rgb)};
}

std::string Image::EncodeJpeg() const {
  if (!veils_.empty()) return Public().EncodeJpeg();
  constexpr int kQuality = 60;
  const std::unique_ptr<void, decltype(&tjDestroy)> encoder(tjInitCompress(),
                                                            &tjDestroy);
  auto size = tjBufSize(width_, height_, TJSAMP_420);
  std::string bytes(size, '\0');
  auto* target = reinterpret_cast<unsigned char*>(bytes.data());
  if (tjCompress2(encoder.get(), at(0, 0), width_, 0, height_, TJPF_RGB,
                  &target, &size, TJSAMP_420, kQuality, TJFLAG_NOREALLOC) != 0)
    throw base::Error(fmt::format("Cannot encode a picture: {}.",
                                  tjGetErrorStr2(encoder.get())));
  bytes.resize(size);
  return bytes;
}

std::string Image::EncodePng() const {
  if (!veils_.empty()) return Public().EncodePng();
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(width_);
  png.height = static_cast<png_uint_32>(height_);
  png.format = PNG_FORMAT_RGB;
  png.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, at(0, 0), 0,
                                nullptr) == 0) {
    throw base::Error(fmt::format("Cannot encode a picture: {}.", png.message));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace screenproof::ui
