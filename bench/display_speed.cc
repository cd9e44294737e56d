// Times the display oracle on decoded screens, and on ever more widgets.
//
// Usage: display_speed FOLDER

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "oracle/display/display_oracle.h"
#include "ui/capture_files.h"

namespace screenproof {
namespace {

double MillisFor(const ui::Screen& screen) {
  const auto start = std::chrono::steady_clock::now();
  oracle::JudgeDisplay(screen);
  return std::chrono::duration<double, std::milli>(
             std::chrono::steady_clock::now() - start)
      .count();
}

// Copies of a screen side by side, in rows of five.
ui::Screen Tiled(const ui::Screen& one, int copies) {
  const Rect tile = one.image.bounds();
  const int width = tile.width() * 5;
  const int height = tile.height() * ((copies + 4) / 5);
  std::vector<uint8_t> rgb(size_t{3} * width * height);
  ui::Screen all;
  all.density = one.Dp(160);
  for (int copy = 0; copy < copies; ++copy) {
    const int x = copy % 5 * tile.width();
    const int y = copy / 5 * tile.height();
    for (int row = 0; row < tile.height(); ++row)
      std::copy_n(one.image.at(0, row), 3 * tile.width(),
                  rgb.begin() + (int64_t{y + row} * width + x) * 3);
    const int first = static_cast<int>(all.nodes.size());
    for (ui::Node node : one.nodes) {
      node.index += first;
      node.end += first;
      node.parent += node.parent < 0 ? 0 : first;
      for (int& child : node.children) child += first;
      node.bounds = {node.bounds.left + x, node.bounds.top + y,
                     node.bounds.right + x, node.bounds.bottom + y};
      all.nodes.push_back(std::move(node));
    }
  }
  all.image = ui::Image(width, height, std::move(rgb));
  return all;
}

void Run(const char* folder) {
  std::vector<double> times;
  std::vector<double> growth;
  for (const base::Path& file : ui::FindCaptures(folder)) {
    const ui::Screen screen = ui::LoadScreen(file);
    times.push_back(MillisFor(screen));
    if (times.size() % 8 == 0)
      growth.push_back(MillisFor(Tiled(screen, 10)) /
                       MillisFor(Tiled(screen, 1)));
  }
  std::ranges::sort(times);
  std::ranges::sort(growth);
  fmt::print(
      "{} screens: median {:.1f} ms, 95th percentile {:.1f} ms, longest {:.1f} "
      "ms\n",
      times.size(), times.at(times.size() / 2),
      times.at(times.size() * 95 / 100), times.back());
  fmt::print(
      "Ten times the widgets, on {} of them: median {:.1f} times the time, at "
      "most {:.1f}\n",
      growth.size(), growth.at(growth.size() / 2), growth.back());
}

}  // namespace
}  // namespace screenproof

int main(int argc, char** argv) {
  try {
    screenproof::Run(argc == 2 ? argv[1] : "");
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "Give a folder of at least eight captures: {}\n",
               error.what());
    return 2;
  }
}
