// Finds what only a web page can suffer from: it is wider than the window, or a
// field is squeezed too narrow to show a letter.

#include <fmt/core.h>

#include "oracle/display/scene.h"
#include "ui/web.h"

namespace screenproof::oracle {

std::vector<ui::Finding> FindPageMisfits(const Scene& scene) {
  using Severity = ui::Finding::Severity;
  const ui::Screen& screen = scene.screen;
  std::vector<ui::Finding> findings;
  if (!ui::IsWebPage(screen)) return findings;
  // A page's frame is as wide as its content, and its clip as the window.
  const ui::TextLayout& page = screen[0].layout;
  const int window = page.clip.width();
  if (page.frame && window > 0 && page.frame->width() > window + screen.Dp(2)) {
    const int percent = page.frame->width() * 100 / window;
    findings.push_back(
        {.type = "page_overflow",
         .severity = percent >= 105 ? Severity::kError : Severity::kWarning,
         .bounds = screen[0].bounds,
         .evidence =
             fmt::format("the page is {} % as wide as the window", percent),
         .explanation = "It is shrunk to fit, or scrolls sideways. Its content "
                        "is too wide, or "
                        "it lacks a viewport meta tag.",
         .widget = "the page"});
  }
  for (const ui::Node& node : screen.nodes) {
    if (node.editable && node.layout.hidden_characters > 0)
      findings.push_back(
          {.type = "text_truncation",
           .bounds = node.bounds,
           .nodes = {node.index},
           .evidence = screen.Describe(node) + " has no room for two letters",
           .explanation = "What is typed into the field cannot be seen."});
  }
  return findings;
}

}  // namespace screenproof::oracle
