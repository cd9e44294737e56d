#include "device/adb/output.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "device/adb/bytes.h"
#include "device/adb/scan.h"
#include "ui/drawing.h"

namespace screenproof::device {

using base::Contains;
using std::string_view;

Overridable<ui::Size> ParseWmSize(string_view answer) {
  const auto size = [&](string_view lead) {
    const string_view text = After(answer, lead);
    return ui::Size{Number(text), Number(After(text, "x"))};
  };
  return {size("Physical size: "),
          size(Contains(answer, "Override size: ") ? "Override size: "
                                                   : "Physical size: ")};
}

Overridable<int> ParseWmDensity(string_view answer) {
  const int physical = Number(After(answer, "Physical density: "));
  const int override = Number(After(answer, "Override density: "));
  return {physical, override > 0 ? override : physical};
}

std::optional<int> FindDeviceState(string_view answer, string_view words) {
  for (const string_view line : base::Lines(answer)) {
    if (Contains(line, words) && Contains(line, "identifier="))
      return Number(After(line, "identifier="));
  }
  return std::nullopt;
}

std::string ParseAppLocales(string_view answer) {
  return std::string(Before(After(answer, " are ["), "]"));
}

std::string ParseActiveDisplayId(string_view dump) {
  const string_view viewport =
      Before(After(After(dump, "mViewports="), "displayId=0,"), "}");
  const string_view id = Before(After(viewport, "uniqueId='local:"), "'");
  return id.find_first_not_of("0123456789") == string_view::npos
             ? std::string(id)
             : "";
}

std::string ParseStartError(string_view answer) {
  for (const string_view line : base::Lines(answer)) {
    if (line.starts_with("Error:") || line.starts_with("Security exception") ||
        line.starts_with("java.lang."))
      return std::string(line);
  }
  return "";
}

std::vector<std::string> ParseComponents(string_view listing) {
  std::vector<std::string> components;
  for (string_view line : base::Lines(listing)) {
    line = base::Trim(line);
    if (Contains(line, "/") && !Contains(line, " "))
      components.emplace_back(line);
  }
  return components;
}

ui::Image ParseScreencap(string_view bytes) {
  // A warning about several displays may come first.
  constexpr size_t kLongestWarning = 2048;
  if (const size_t png = bytes.substr(0, kLongestWarning).find("\x89PNG\r\n");
      png != string_view::npos) {
    try {
      return ui::Image::Decode(bytes.substr(png));
    } catch (const base::Error&) {
      return {};
    }
  }
  const size_t width = NumberAt(bytes, 0, 4);
  const size_t height = NumberAt(bytes, 4, 4);
  const size_t format = NumberAt(bytes, 8, 4);  // 1 is RGBA and 2 is RGBX.
  const size_t header = bytes.size() - width * height * 4;
  if (width == 0 || height == 0 ||
      std::max(width, height) > ui::Image::kLongestSide ||
      (format != 1 && format != 2) || (header != 12 && header != 16))
    return {};
  return ui::FromRgba(static_cast<int>(width), static_cast<int>(height),
                      bytes.data() + header);
}

}  // namespace screenproof::device
