#include "report/markup.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/secrets.h"
#include "base/text.h"
#include "ui/drawing.h"

namespace screenproof::report {
namespace {

constexpr int kFrameSide = 320;

std::string Box(const Rect& box, const char* style) {
  return fmt::format(
      R"(<rect class="{}" x="{}" y="{}" width="{}" height="{}"/>)", style,
      box.left, box.top, box.width(), box.height());
}

std::string Wireframe(const ui::Screen& screen, const Rect& touched) {
  constexpr int kMostShapes = 80;
  const Rect window = screen.Window();
  const Rect whole{0, 0, std::max({1, window.right, screen.task.right}),
                   std::max({1, window.bottom, screen.task.bottom})};
  const int letter = std::max(2, screen.Dp(16));
  std::string svg = fmt::format(
      R"(<svg viewBox="0 0 {} {}" height="{}" font-size="{}">{})", whole.right,
      whole.bottom,
      kFrameSide * whole.bottom / std::max(whole.right, whole.bottom), letter,
      Box(window, "window"));
  int shapes = 0;
  for (const ui::Node& node : screen.nodes) {
    const std::string& label = node.text.empty() && node.children.empty()
                                   ? node.description
                                   : node.text;
    if (node.bounds.empty() || (label.empty() && !node.clickable)) continue;
    if (++shapes > kMostShapes) break;
    if (node.clickable) svg += Box(node.bounds, "control");
    if (!label.empty())
      svg += fmt::format(
          R"(<text x="{}" y="{}">{}</text>)", node.bounds.left + letter / 4,
          node.bounds.top + std::min(node.bounds.height(), 3 * letter) / 2 +
              letter / 3,
          Escape(base::Shorten(base::Mask(label),
                               static_cast<size_t>(std::clamp(
                                   2 * node.bounds.width() / letter, 3, 60)))));
  }
  return svg + (touched.empty() ? "" : Box(touched, "touched")) + "</svg>";
}

}  // namespace

std::string Escape(std::string_view text) {
  std::string safe;
  for (const char c : base::Clean(text)) {
    safe += base::Contains("<>&\"'", {&c, 1})
                ? fmt::format("&#{};", static_cast<int>(c))
                : std::string(1, c);
  }
  return safe;
}

std::string ImageTag(const ui::Image& image, std::string_view alternative) {
  return fmt::format(R"(<img alt="{}" src="data:image/jpeg;base64,{}">)",
                     Escape(alternative), base::Base64(image.EncodeJpeg()));
}

std::string FrameOf(const ui::Screen& screen, const Rect& touched,
                    const std::string& caption) {
  if (screen.image.empty()) return Wireframe(screen, touched);
  ui::Panel panel{"", screen.image, {}};
  if (!touched.empty())
    panel.outlines.push_back({touched, "", ui::Outline::Tone::kBad});
  return ImageTag(ui::DrawPanels({panel}, kFrameSide), caption);
}

}  // namespace screenproof::report
