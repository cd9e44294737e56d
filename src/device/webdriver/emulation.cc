#include "device/webdriver/emulation.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/text.h"

namespace screenproof::device {
namespace {

constexpr const char* kAgent =
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Mobile Safari/537.36";

ui::Size WindowOf(const ui::WindowMode& mode) {
  const ui::Configuration& wanted = mode.configuration;
  ui::Size size = wanted.size.value_or(wanted.fold ? ui::ScreenOf(*wanted.fold)
                                                   : kPhoneWindow);
  if (wanted.landscape && *wanted.landscape != (size.width > size.height))
    std::swap(size.width, size.height);
  return mode.split ? ui::PaneOf(size, mode.size) : size;
}

// What the page does not see of a mode, or an empty string.
std::string Lacking(const Json& state, const ui::WindowMode& mode) {
  const ui::Configuration& wanted = mode.configuration;
  const ui::Size size = WindowOf(mode);
  if (!HasSizeOf(state, mode))
    return fmt::format("the size {}x{}", size.width, size.height);
  if (!HingeIn(mode).empty() &&
      (MemberOf(state, "segments") != 2 || MemberOf(state, "bent") != true))
    return "the fold";
  if (wanted.night && MemberOf(state, "night") != *wanted.night)
    return "night mode";
  if (wanted.font_scale &&
      std::abs(NumberOf(MemberOf(state, "font")) - *wanted.font_scale) > 0.01)
    return "the font scale";
  if (wanted.locale && base::Fold(TextOf(MemberOf(state, "language"))) !=
                           base::Fold(*wanted.locale))
    return "the language " + *wanted.locale;
  return "";
}

}  // namespace

Json PhoneCapabilities() {
  const Json metrics = {{"width", kPhoneWindow.width},
                        {"height", kPhoneWindow.height},
                        {"pixelRatio", kPixelRatio},
                        {"touch", true},
                        {"mobile", true}};
  return {{"goog:chromeOptions",
           {{"mobileEmulation",
             {{"userAgent", kAgent}, {"deviceMetrics", metrics}}}}}};
}

bool HasSizeOf(const Json& state, const ui::WindowMode& mode) {
  const ui::Size size = WindowOf(mode);
  return std::abs(NumberOf(MemberOf(state, "width")) - size.width) <= 1 &&
         std::abs(NumberOf(MemberOf(state, "height")) - size.height) <= 1;
}

Rect HingeIn(const ui::WindowMode& mode) {
  if (mode.configuration.fold != ui::Fold::kHalfOpen || mode.split) return {};
  const ui::Size size = WindowOf(mode);
  const int x = size.width / 2 * kPixelRatio;
  const int y = size.height / 2 * kPixelRatio;
  return size.width > size.height
             ? Rect{x - 1, 0, x + 1, size.height * kPixelRatio}
             : Rect{0, y - 1, size.width * kPixelRatio, y + 1};
}

void Bend(const Tab& tab) {
  tab.DevTools("Emulation.setDevicePostureOverride",
               {{"posture", {{"type", "folded"}}}});
}

void Emulate(const Tab& tab, const ui::WindowMode& mode) {
  if (!tab.has_devtools())
    throw base::Error(
        "The remote end forbids DevTools commands (goog/cdp/execute), and a "
        "browser takes a posture only through those. Use a local Chromium or a "
        "Selenium Grid.");
  const ui::Configuration& wanted = mode.configuration;
  const ui::Size size = WindowOf(mode);
  const bool wide = size.width > size.height;
  Json metrics = {{"width", size.width},
                  {"height", size.height},
                  {"deviceScaleFactor", kPixelRatio},
                  {"mobile", true}};
  if (wanted.landscape == true)
    metrics["screenOrientation"] = {{"type", "landscapePrimary"},
                                    {"angle", 90}};
  // The newer command for this does nothing under an override of the metrics.
  if (!HingeIn(mode).empty())
    metrics["displayFeature"] = {
        {"orientation", wide ? "vertical" : "horizontal"},
        {"offset", (wide ? size.width : size.height) / 2},
        {"maskLength", 0}};
  tab.DevTools("Emulation.setDeviceMetricsOverride", metrics);
  if (HingeIn(mode).empty()) {
    tab.DevTools("Emulation.clearDevicePostureOverride", Json::object());
  } else {
    Bend(tab);
  }
  tab.DevTools(
      "Emulation.setEmulatedMedia",
      {{"features",
        Json::array({{{"name", "prefers-color-scheme"},
                      {"value", wanted.night == true ? "dark" : "light"}}})}});
  const Json before = tab.Call("state", Json::array());
  if (wanted.font_scale || NumberOf(MemberOf(before, "font")) != 1)
    tab.DevTools("Emulation.setEmulatedOSTextScale",
                 {{"scale", wanted.font_scale.value_or(1)}});
  tab.DevTools("Emulation.setUserAgentOverride",
               {{"userAgent", kAgent},
                {"acceptLanguage", wanted.locale.value_or("en-US")}});
  tab.DevTools("Emulation.setTouchEmulationEnabled", {{"enabled", true}});

  constexpr int kReads = 40;
  std::string lacking;
  for (int i = 0; i < kReads; ++i) {
    lacking = Lacking(tab.Call("state", Json::array()), mode);
    if (lacking.empty()) return;
    std::this_thread::sleep_for(base::Millis(50));
  }
  throw base::Error(fmt::format(
      "The browser did not take {}: the page does not see it. Use a newer "
      "Chromium; a fold also needs a page on https or localhost.",
      lacking));
}

}  // namespace screenproof::device
