#include "ui/drawing.h"

#include <climits>
#include <opencv2/imgproc.hpp>
#include <tuple>

namespace screenproof::ui {
namespace {

constexpr int kCaptionHeight = 40;
constexpr int kGap = 12;
constexpr int kFont = cv::FONT_HERSHEY_SIMPLEX;

// The matrix shares the image's pixels, so it must not be drawn on.
cv::Mat View(const Image& image) {
  return {image.bounds().height(), image.bounds().width(), CV_8UC3,
          const_cast<uint8_t*>(image.at(0, 0))};
}

Image ToImage(const cv::Mat& pixels) {
  return {pixels.cols, pixels.rows,
          std::vector<uint8_t>(pixels.datastart, pixels.dataend)};
}

cv::Rect Scaled(const Rect& rect, double scale) {
  return {cvRound(rect.left * scale), cvRound(rect.top * scale),
          cvRound(rect.width() * scale), cvRound(rect.height() * scale)};
}

cv::Scalar ColorOf(Outline::Tone tone) {
  switch (tone) {
    case Outline::Tone::kGood:
      return {0, 150, 70};
    case Outline::Tone::kWarning:
      return {235, 140, 0};
    case Outline::Tone::kBad:
      return {230, 20, 40};
    default:
      return {120, 90, 220};
  }
}

// A finding's frame stands off, so that it does not hide the evidence.
cv::Rect BoxOf(const Outline& outline, double scale) {
  const int margin = outline.tone == Outline::Tone::kMark ? 0 : 3;
  return Scaled(outline.bounds, scale) - cv::Point(margin, margin) +
         cv::Size(2 * margin, 2 * margin);
}

// Beside its frame, where it hides least of that and of the findings.
cv::Point PlaceTag(const cv::Rect& box, const cv::Size& tag,
                   const std::vector<cv::Rect>& findings,
                   const cv::Size& canvas) {
  cv::Point best;
  int least = INT_MAX;
  for (cv::Point corner : {cv::Point(box.x, box.y - tag.height),
                           {box.x, box.br().y},
                           {box.x - tag.width, box.y},
                           {box.br().x, box.y}}) {
    corner = {std::max(0, std::min(corner.x, canvas.width - tag.width)),
              std::max(0, std::min(corner.y, canvas.height - tag.height))};
    int hidden = (cv::Rect(corner, tag) & box).area();
    for (const cv::Rect& finding : findings)
      hidden += (cv::Rect(corner, tag) & finding).area();
    if (hidden < least) std::tie(best, least) = std::pair(corner, hidden);
  }
  return best;
}

void Draw(const Outline& outline, double scale,
          const std::vector<cv::Rect>& findings, cv::Mat& canvas) {
  const bool mark = outline.tone == Outline::Tone::kMark;
  const cv::Scalar color = ColorOf(outline.tone);
  const cv::Rect box = BoxOf(outline, scale);
  cv::rectangle(canvas, box, color, mark ? 1 : 2);
  if (outline.label.empty()) return;
  constexpr double kSize = 0.42;
  const cv::Size text =
      cv::getTextSize(outline.label, kFont, kSize, 1, nullptr);
  const cv::Size tag(text.width + 4, text.height + 7);
  const cv::Point corner = PlaceTag(box, tag, findings, canvas.size());
  cv::rectangle(canvas, {corner, tag}, color, cv::FILLED);
  cv::putText(canvas, outline.label, corner + cv::Point(2, text.height + 2),
              kFont, kSize, cv::Scalar::all(255), 1, cv::LINE_AA);
}

cv::Mat Draw(const Panel& panel, double longest_side) {
  const Image shown = panel.image.Public();
  const cv::Mat source = View(shown);
  const double scale =
      std::min(1.0, longest_side / std::max(source.rows, source.cols));
  cv::Mat canvas;
  cv::resize(source, canvas,
             {std::max(1, cvRound(source.cols * scale)),
              std::max(1, cvRound(source.rows * scale))},
             0, 0, cv::INTER_AREA);
  std::vector<cv::Rect> findings;
  for (const Outline& outline : panel.outlines) {
    if (outline.tone != Outline::Tone::kMark)
      findings.push_back(BoxOf(outline, scale));
  }
  for (const Outline& outline : panel.outlines)
    Draw(outline, scale, findings, canvas);
  if (!panel.caption.empty()) {
    cv::copyMakeBorder(canvas, canvas, kCaptionHeight, 0, 0, 0,
                       cv::BORDER_CONSTANT, cv::Scalar::all(45));
    cv::putText(canvas, panel.caption, {kGap, 27}, kFont, 0.65,
                cv::Scalar::all(255), 1, cv::LINE_AA);
  }
  return canvas;
}

}  // namespace

Image DrawPanels(const std::vector<Panel>& panels, int longest_side) {
  std::vector<cv::Mat> drawn;
  cv::Size size(-kGap, 0);
  for (const Panel& panel : panels) {
    if (panel.image.empty()) continue;
    drawn.push_back(Draw(panel, longest_side));
    size = {size.width + kGap + drawn.back().cols,
            std::max(size.height, drawn.back().rows)};
  }
  if (drawn.empty()) return {};
  cv::Mat sheet(size, CV_8UC3, cv::Scalar::all(45));
  int x = 0;
  for (const cv::Mat& panel : drawn) {
    panel.copyTo(sheet({x, 0, panel.cols, panel.rows}));
    x += panel.cols + kGap;
  }
  return ToImage(sheet);
}

std::string FrameOf(const Image& image, const Rect& touched) {
  // A phone's screen at about one pixel for each dp.
  constexpr int kSide = 960;
  if (image.empty()) return "";
  Panel panel{"", image, {}};
  if (!touched.empty())
    panel.outlines.push_back({touched, "", Outline::Tone::kBad});
  return DrawPanels({panel}, kSide).EncodeJpeg();
}

Image Scaled(const Image& image, int percent) {
  const cv::Size size(image.bounds().width() * percent / 100,
                      image.bounds().height() * percent / 100);
  if (size.empty()) return {};
  cv::Mat scaled;
  cv::resize(View(image), scaled, size, 0, 0, cv::INTER_AREA);
  return {size.width, size.height, {scaled.datastart, scaled.dataend}};
}

Image Unletterbox(const Image& image, const Rect& display) {
  const cv::Mat whole = View(image);
  const double scale = std::min(1.0 * whole.cols / display.width(),
                                1.0 * whole.rows / display.height());
  const cv::Size size(std::min(whole.cols, cvRound(display.width() * scale)),
                      std::min(whole.rows, cvRound(display.height() * scale)));
  if (size.empty() ||
      std::max(display.width(), display.height()) > Image::kLongestSide)
    return {};
  const cv::Rect shown(
      {(whole.cols - size.width) / 2, (whole.rows - size.height) / 2}, size);
  cv::Mat bars = whole.clone();
  cv::rectangle(bars, shown + cv::Size(2, 2) - cv::Point(1, 1),
                cv::Scalar::all(0), cv::FILLED);
  if (cv::countNonZero(bars.reshape(1)) > 0) return {};
  cv::Mat fitted;
  cv::resize(whole(shown), fitted, {display.width(), display.height()}, 0, 0,
             cv::INTER_AREA);
  return ToImage(fitted);
}

Image FromRgba(int width, int height, const char* rgba) {
  std::vector<uint8_t> rgb(static_cast<size_t>(width) * height *
                           Image::kChannels);
  cv::Mat target(height, width, CV_8UC3, rgb.data());
  cv::cvtColor(cv::Mat(height, width, CV_8UC4, const_cast<char*>(rgba)), target,
               cv::COLOR_RGBA2RGB);
  return {width, height, std::move(rgb)};
}

}  // namespace screenproof::ui
