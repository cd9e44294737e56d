#include "screenproof/posture.h"

#include <algorithm>

#include "base/text.h"
#include "ui/window_mode.h"

namespace screenproof {
namespace {

Posture Configured(const ui::Configuration& configuration) {
  return Posture({ui::WindowMode{.configuration = configuration}});
}

template <typename Value>
void AddOnce(std::vector<Value>& values, const Value& value) {
  if (std::ranges::find(values, value) == values.end()) values.push_back(value);
}

}  // namespace

Posture::Posture(std::vector<ui::WindowMode> modes)
    : modes_(std::move(modes)) {}
Posture::Posture(const Posture& other) = default;
Posture& Posture::operator=(const Posture& other) = default;
Posture::~Posture() = default;

std::string Posture::name() const {
  std::vector<std::string> names;
  for (const ui::WindowMode& mode : modes_) {
    const auto stops = std::ranges::count_if(modes_, [&](ui::WindowMode other) {
      other.size = mode.size;
      return other == mode;
    });
    AddOnce(names, mode.name(/*with_size=*/stops < 3));
  }
  return base::Join(names, "_or_");
}

std::vector<Posture> Posture::Each() const {
  std::vector<Posture> each;
  each.reserve(modes_.size());
  for (const ui::WindowMode& mode : modes_) each.push_back(Posture({mode}));
  return each;
}

Posture Posture::operator|(const Posture& other) const {
  Posture either = *this;
  for (const ui::WindowMode& mode : other.modes_) AddOnce(either.modes_, mode);
  return either;
}

Posture Posture::operator&(const Posture& other) const {
  std::vector<ui::WindowMode> both;
  for (const ui::WindowMode& first : modes_) {
    for (const ui::WindowMode& second : other.modes_)
      AddOnce(both, first.With(second));
  }
  return Posture(both);
}

Posture FullScreen() { return Posture({ui::WindowMode{}}); }
Posture SplitScreen(Pane pane) {
  return SplitScreen(pane, PaneSize::kHalf) |
         SplitScreen(pane, PaneSize::kLarge) |
         SplitScreen(pane, PaneSize::kSmall);
}
Posture SplitScreen(Pane pane, PaneSize size) {
  return Posture({ui::WindowMode{true, pane, size}});
}

Posture Folded() { return Configured({.fold = ui::Fold::kClosed}); }
Posture HalfOpen() { return Configured({.fold = ui::Fold::kHalfOpen}); }
Posture Unfolded() { return Configured({.fold = ui::Fold::kOpen}); }
Posture Foldable() { return Unfolded() | HalfOpen() | Folded(); }
Posture Landscape() { return Configured({.landscape = true}); }
Posture Portrait() { return Configured({.landscape = false}); }
Posture FontScale(double scale) { return Configured({.font_scale = scale}); }
Posture AppLocale(std::string_view tag) {
  return Configured({.locale = base::ReplaceAll(std::string(tag), "_", "-")});
}
Posture NightMode(bool on) { return Configured({.night = on}); }
Posture WithKeyboard() { return Posture({ui::WindowMode{.keyboard = true}}); }
Posture WindowSize(int width_dp, int height_dp) {
  return Configured({.size = ui::Size{width_dp, height_dp}});
}

}  // namespace screenproof
