#include "report/screen_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "base/text.h"
#include "report/markup.h"

namespace screenproof::report {

namespace {

using session::Evidence;

std::string CellOf(const Evidence& evidence, const std::string& screen,
                   const std::string& posture) {
  constexpr const char* kWords[] = {"fine", "warning", "accepted", "defect"};
  std::string html;
  for (const Evidence::Look& look : evidence.looks()) {
    if (look.screen != screen || look.posture != posture) continue;
    const char* const word = kWords[static_cast<int>(look.mark)];
    const auto picture = std::ranges::find(evidence.pictures(), look.picture,
                                           &Evidence::Picture::path);
    std::string shown = fmt::format(R"(<b class="{0}">{0}</b>)", word);
    if (picture != evidence.pictures().end())
      shown = picture->shows_problem
                  ? fmt::format(R"(<a href="#{}">{}</a>)",
                                AnchorOf(picture->path), shown)
                  : shown + Zoomable(picture->jpeg, picture->title);
    html += fmt::format(
        R"(<div class="look"{}>{}</div>)",
        picture == evidence.pictures().end() || picture->shows_problem
            ? ""
            : " id=\"" + AnchorOf(picture->path) + "\"",
        shown);
  }
  return "<td>" + (html.empty() ? "<small>not judged</small>" : html) + "</td>";
}

}  // namespace

std::string AnchorOf(const base::Path& picture) {
  constexpr size_t kDigits = 10;
  return "p" + base::Sha256(picture.string()).substr(0, kDigits);
}

bool HasScreenTable(const Evidence& evidence) {
  return !evidence.gaps().empty() ||
         std::ranges::any_of(evidence.looks(), [&](const Evidence::Look& look) {
           return look.screen != evidence.looks().front().screen;
         });
}

std::string ScreenTable(const Evidence& evidence) {
  std::vector<std::string> postures;
  std::set<std::string> screens;
  for (const Evidence::Look& look : evidence.looks()) {
    screens.insert(look.screen);
    if (std::ranges::count(postures, look.posture) == 0)
      postures.push_back(look.posture);
  }
  std::string html =
      "<h3>Screens</h3>\n<div class=\"wide\" "
      "tabindex=\"0\"><table><tr><th>screen</th>";
  for (const std::string& posture : postures)
    html += "<th>" + Escape(posture) + "</th>";
  html += "</tr>\n";
  for (const auto& [screen, why] : evidence.gaps())
    html += fmt::format(
        "<tr><th>{}</th><td colspan=\"{}\"><b class=\"warning\">left out</b> "
        "{}</td></tr>\n",
        Escape(screen), std::max<size_t>(1, postures.size()), Escape(why));
  for (const std::string& screen : screens) {
    html += "<tr><th>" + Escape(screen) + "</th>";
    for (const std::string& posture : postures)
      html += CellOf(evidence, screen, posture);
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

}  // namespace screenproof::report
