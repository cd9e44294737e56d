#include "report/markup.h"

#include <fmt/core.h>

#include "base/text.h"

namespace screenproof::report {

namespace {

constexpr std::string_view kZoomStart = R"(<details class="zoom">)";
constexpr std::string_view kDetailsEnd = "</details>";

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

std::string Block(std::string_view text) {
  constexpr size_t kLongest = 50'000;
  return text.empty()
             ? ""
             : "<pre>" + Escape(base::Shorten(text, kLongest)) + "</pre>\n";
}

std::string Command(std::string_view text) {
  return R"(<pre class="command" tabindex="0">)" + Escape(text) + "</pre>\n";
}

std::string Folded(std::string_view title, std::string_view html,
                   bool is_open) {
  return html.empty()
             ? ""
             : fmt::format("<details{}><summary>{}</summary>\n{}</details>\n",
                           is_open ? " open" : "", Escape(title), html);
}

std::string Zoomable(std::string_view jpeg, std::string_view title) {
  return fmt::format(
      R"({}<summary><img alt="{}" src="data:image/jpeg;base64,{}"></summary>{})",
      kZoomStart, Escape(title), base::Base64(jpeg), kDetailsEnd);
}

std::string WithoutPictures(std::string_view html) {
  std::string rest;
  for (size_t at = html.find(kZoomStart); at != std::string_view::npos;
       at = html.find(kZoomStart)) {
    rest += html.substr(0, at);
    rest += "<small>(no room for this picture)</small>";
    html.remove_prefix(html.find(kDetailsEnd, at) + kDetailsEnd.size());
  }
  return rest + std::string(html);
}

}  // namespace screenproof::report
