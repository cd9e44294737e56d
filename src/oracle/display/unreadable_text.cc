// Finds text that has nearly the colour of what is behind it.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/text.h"
#include "oracle/display/scene.h"

namespace screenproof::oracle {

namespace {

// WCAG asks for 4.5, which hints and many brands' colours miss. Material's
// disabled text has 2.6 or more. Black on a dark theme's surfaces has at
// most 1.6, and white on a light one's 1.3.
constexpr double kUnreadable = 1.6;
constexpr double kFaint = 2;

// WCAG 2's contrast ratio, from 1 to 21.
double ContrastOf(const uint8_t* a, const uint8_t* b) {
  static const std::array<double, 256> linear = [] {
    std::array<double, 256> table{};
    for (size_t i = 0; i < table.size(); ++i) {
      const double value = static_cast<double>(i) / 255;
      table[i] = value <= 0.04045 ? value / 12.92
                                  : std::pow((value + 0.055) / 1.055, 2.4);
    }
    return table;
  }();
  const auto luminance = [](const uint8_t* c) {
    return 0.2126 * linear[c[0]] + 0.7152 * linear[c[1]] +
           0.0722 * linear[c[2]] + 0.05;
  };
  return std::max(luminance(a) / luminance(b), luminance(b) / luminance(a));
}

// The colour in a box that differs most from its background.
Color Strongest(const ui::Image& image, const Rect& box,
                const Color& background) {
  Color strongest = background;
  int most = 0;
  const Rect inside = box.Intersect(image.bounds());
  for (int y = inside.top; y < inside.bottom; y += 2) {
    for (int x = inside.left; x < inside.right; ++x) {
      const uint8_t* const pixel = image.at(x, y);
      if (const int distance = Distance(pixel, background.data());
          distance > most) {
        most = distance;
        strongest = {pixel[0], pixel[1], pixel[2]};
      }
    }
  }
  return strongest;
}

using ColorPair = std::pair<Color, Color>;

std::optional<ColorPair> ColorsFromDrawing(const Scene& scene,
                                           const ui::Paint& paint) {
  // Under a scrim or in a faded view, a text is meant to stand back.
  if (!paint.colors || !paint.IsInFront()) return std::nullopt;
  // The screenshot has the last word on the background.
  const bool agrees = std::ranges::any_of(paint.runs, [&](const Rect& run) {
    const Ink ink(scene.screen.image, run);
    return !Contrasts(ink.background().data(), paint.colors->second.data()) ||
           !Contrasts(ink.background().data(), paint.colors->first.data());
  });
  return agrees ? paint.colors : std::nullopt;
}

// Only if the faint ink spells the label's text, since a dump also lists texts
// that are not drawn.
std::optional<ColorPair> ColorsFromPixels(const Scene& scene,
                                          const ui::Node& label) {
  const Reading& reading = scene.Read(label);
  if (!reading.ink.LooksLikeText() || !reading.IsSure()) return std::nullopt;
  const Color& background = reading.ink.background();
  return ColorPair{
      Strongest(scene.screen.image, reading.FoundBox(), background),
      background};
}

// Designers fade text on a light ground on purpose: a zero, another month's
// days, a button that is not ready. Only the drawing tells that from a fault.
// Nobody puts dark on dark on purpose.
bool MayBeFadedOnPurpose(const Scene& scene, const ui::Node& label,
                         const Color& behind) {
  constexpr Color kBlack{};
  // A dark theme's surfaces stay below this.
  constexpr double kDark = 2.5;
  return !scene.context.night_differs &&
         ContrastOf(behind.data(), kBlack.data()) > kDark &&
         (!label.layout.paint ||
          base::Trim(base::WithoutDigits(label.text)).empty());
}

// How far two colours are from being a lighter and a darker shade of one.
int HueGap(const Color& a, const Color& b) {
  const auto [least, most] =
      std::minmax({a[0] - b[0], a[1] - b[1], a[2] - b[2]});
  return most - least;
}

std::string Hex(const Color& color) {
  return fmt::format("#{:02X}{:02X}{:02X}", color[0], color[1], color[2]);
}

}  // namespace

std::vector<ui::Finding> FindUnreadableText(const Scene& scene) {
  // Colours of equal lightness can still be told apart by their hue.
  constexpr int kOtherHue = 110;
  std::vector<ui::Finding> findings;
  for (const ui::Node* const node : scene.marks.nodes()) {
    const ui::Node* const control = scene.screen.ControlOf(*node);
    if (!Scene::IsLabel(*node) || !node->enabled ||
        (control != nullptr && !control->enabled))
      continue;
    const std::optional<ui::Paint>& paint = node->layout.paint;
    const std::optional<ColorPair> colors =
        paint ? ColorsFromDrawing(scene, *paint)
              : ColorsFromPixels(scene, *node);
    if (!colors) continue;
    const auto& [text, behind] = *colors;
    const double contrast = ContrastOf(text.data(), behind.data());
    if (contrast >= kFaint ||
        (!paint && (scene.IsUnderASheet(*node, /*any_size=*/true) ||
                    scene.IsBehindADrawer(*node))))
      continue;
    // A faint hint or a faded row is a style, which one plain colour on another
    // is not.
    const bool is_error =
        contrast < kUnreadable && HueGap(text, behind) < kOtherHue &&
        !node->showing_hint && !MayBeFadedOnPurpose(scene, *node, behind);
    findings.push_back(
        {.type = "unreadable_text",
         .severity = is_error ? ui::Finding::Severity::kError
                              : ui::Finding::Severity::kWarning,
         .bounds = node->bounds,
         .nodes = {node->index},
         .evidence = fmt::format("{} is {} on {}, a contrast of {:.1f} to 1",
                                 scene.screen.Describe(*node), Hex(text),
                                 Hex(behind), contrast),
         .explanation = "The text has nearly the colour of its background. "
                        "Take both from the theme.",
         .stands_alone = true});
  }
  return findings;
}

}  // namespace screenproof::oracle
