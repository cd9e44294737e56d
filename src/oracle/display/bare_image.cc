#include "oracle/display/bare_image.h"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "oracle/display/ink.h"
#include "oracle/display/lines.h"
#include "ui/neighbors.h"

namespace screenproof::oracle {
namespace {

bool IsCutThrough(const ui::Image& image, const Rect& block) {
  const Ink ink(image, ui::Grown(block, 2));
  const std::vector<Line> lines =
      FindLines(ink.FindPieces().boxes, ink.region()).lines;
  if (lines.size() < 2 || !ink.LooksLikeText()) return false;
  const Line& last = lines.back();
  const Line& whole = lines[lines.size() - 2];
  const int ascent = whole.baseline - whole.box.top;
  const auto on_baseline =
      std::ranges::count_if(whole.glyphs, [&](const Rect& glyph) {
        return std::abs(glyph.bottom - whole.baseline) <= 1 &&
               glyph.width() < ascent * 2;
      });
  const auto flush =
      std::ranges::count(last.glyphs, last.box.bottom, &Rect::bottom);
  // A scroller's edge has a bar or the end of the display below it.
  const Rect below{block.left, last.box.bottom + 1, block.right,
                   last.box.bottom + ascent};
  const Ink room(image, below);
  return on_baseline >= 8 && flush >= 5 &&
         flush * 10 >= std::ssize(last.glyphs) * 8 &&
         last.box.height() * 100 < ascent * 70 &&
         last.box.height() * 5 > ascent &&
         (last.baseline - whole.baseline) * 100 < ascent * 140 &&
         ink.StrokesAcross({last.box.left, last.box.bottom - 1, last.box.right,
                            last.box.bottom}) > flush &&
         room.region() == below && room.extent().empty() &&
         Distance(room.background().data(), ink.background().data()) < 4;
}

}  // namespace

ui::Screen InferWidgets(const ui::Image& image) {
  ui::Screen screen;
  screen.image = image;
  screen.inferred = true;
  if (image.empty()) return screen;
  cv::Mat edges;
  cv::cvtColor(cv::Mat(image.bounds().height(), image.bounds().width(), CV_8UC3,
                       const_cast<uint8_t*>(image.at(0, 0))),
               edges, cv::COLOR_RGB2GRAY);
  cv::morphologyEx(edges, edges, cv::MORPH_GRADIENT, cv::Mat());
  constexpr int kVisibleEdge = 40;
  edges = edges > kVisibleEdge;
  // Rules and frames would join everything that they touch.
  for (const cv::Size run :
       {cv::Size(screen.Dp(56), 1), cv::Size(1, screen.Dp(56))}) {
    cv::Mat rules;
    cv::morphologyEx(edges, rules, cv::MORPH_OPEN, cv::Mat::ones(run, CV_8U));
    edges -= rules;
  }
  cv::morphologyEx(edges, edges, cv::MORPH_CLOSE,
                   cv::Mat::ones(screen.Dp(12) | 1, screen.Dp(14) | 1, CV_8U));
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(edges, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  for (const std::vector<cv::Point>& outline : outlines) {
    const cv::Rect box = cv::boundingRect(outline);
    if (std::min(box.width, box.height) < screen.Dp(6)) continue;
    ui::Node& node = screen.nodes.emplace_back();
    node.end = static_cast<int>(screen.nodes.size());
    node.index = node.end - 1;
    node.class_name = "Region";
    node.bounds = {box.x, box.y, box.br().x, box.br().y};
  }
  return screen;
}

std::vector<ui::Finding> FindCutLines(const ui::Screen& inferred) {
  std::vector<ui::Finding> findings;
  for (const ui::Node& block : inferred.nodes) {
    if (!IsCutThrough(inferred.image, block.bounds)) continue;
    findings.push_back(
        {.type = "text_truncation",
         .bounds = block.bounds,
         .nodes = {block.index},
         .evidence = fmt::format("the last line of the text at {} is cut "
                                 "through, with free room below it",
                                 ui::ToString(block.bounds)),
         .explanation = "The text needs more room than its box has."});
  }
  return findings;
}

}  // namespace screenproof::oracle
