#include "ui/window_mode.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <regex>
#include <vector>

#include "base/error.h"
#include "base/text.h"

namespace screenproof::ui {

void Configuration::Validate() const {
  if (font_scale && !(*font_scale >= 0.5 && *font_scale <= 3))
    throw base::Error(
        fmt::format("FontScale({}) is out of range. Give a factor from 0.5 to "
                    "3, such as 1.3.",
                    *font_scale));
  if (size && (std::min(size->width, size->height) < 160 ||
               std::max(size->width, size->height) > 1600))
    throw base::Error(
        fmt::format("WindowSize({}, {}) is out of range. Give each side in dp, "
                    "from 160 to 1600.",
                    size->width, size->height));
  static const std::regex tag("[a-zA-Z]{2,3}(-[a-zA-Z0-9]{1,8}){0,4}");
  if (locale && !std::regex_match(base::Shorten(*locale, 50), tag))
    throw base::Error(fmt::format(
        R"(AppLocale({}) is no language tag. Give one such as "de" or "pt-BR".)",
        base::Quote(*locale)));
}

WindowMode WindowMode::With(const WindowMode& other) const {
  WindowMode both = other.split || other == WindowMode{} ? other : *this;
  const auto pick = [&](auto Configuration::*setting) {
    both.configuration.*setting = other.configuration.*setting
                                      ? other.configuration.*setting
                                      : configuration.*setting;
  };
  pick(&Configuration::fold);
  pick(&Configuration::size);
  pick(&Configuration::landscape);
  pick(&Configuration::font_scale);
  pick(&Configuration::locale);
  pick(&Configuration::night);
  both.keyboard = keyboard || other.keyboard;
  return both;
}

std::string WindowMode::name(bool with_size) const {
  constexpr const char* kSizes[] = {"small", "half", "large"};
  constexpr const char* kFolds[] = {"folded", "half_open", "unfolded"};
  const auto& [fold, window, landscape, font_scale, locale, night] =
      configuration;
  std::vector<std::string> parts;
  if (split)
    parts.emplace_back(pane == Pane::kTop ? "split_top" : "split_bottom");
  if (split && with_size) parts.emplace_back(kSizes[static_cast<int>(size)]);
  if (fold) parts.emplace_back(kFolds[static_cast<int>(*fold)]);
  if (window)
    parts.push_back(fmt::format("size_{}x{}", window->width, window->height));
  if (landscape) parts.emplace_back(*landscape ? "landscape" : "portrait");
  if (font_scale)
    parts.push_back(fmt::format("font_{:.0f}", *font_scale * 100));
  if (locale) parts.push_back("locale_" + *locale);
  if (night) parts.emplace_back(*night ? "night" : "day");
  if (keyboard) parts.emplace_back("keyboard");
  std::string name = parts.empty() ? "full_screen" : base::Join(parts, "_");
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

Size ScreenOf(Fold fold) {
  return fold == Fold::kClosed ? Size{411, 797} : Size{841, 701};
}

Size PaneOf(Size display, PaneSize size) {
  constexpr int kSmallestPane = 220;
  const int percent = size == PaneSize::kSmall   ? 33
                      : size == PaneSize::kLarge ? 66
                                                 : 50;
  int& side = display.width > display.height ? display.width : display.height;
  side = std::max(kSmallestPane, side * percent / 100);
  return display;
}

}  // namespace screenproof::ui
