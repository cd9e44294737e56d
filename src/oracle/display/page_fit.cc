// Finds what only a web page can suffer from: it is wider than the window, or a
// field is squeezed too narrow to show a letter.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/text.h"
#include "oracle/display/scene.h"

namespace screenproof::oracle {
namespace {

// A word in one line is at least a third as wide, for each letter, as it is
// high.
bool IsBrokenWord(const ui::Node& node) {
  const Rect frame = node.layout.frame.value_or(Rect{});
  return !frame.empty() && node.text.size() >= 8 && node.text.size() <= 24 &&
         node.ShortClass() != "Button" &&
         frame == frame.Intersect(node.bounds) && frame.top > node.bounds.top &&
         std::ranges::all_of(
             node.text,
             [](unsigned char c) { return c < 128 && std::isalpha(c) != 0; }) &&
         int64_t{frame.width()} * 3 < frame.height() * std::ssize(node.text);
}

// A control that has stayed where it was at full size, beyond a narrower
// window. One that a layout moves away on purpose is elsewhere.
void AddStranded(const Scene& scene, std::vector<ui::Finding>& findings) {
  const ui::Screen* const full = scene.context.full_size;
  if (full == nullptr) return;
  const std::vector<std::string> lefts = base::Words(scene.screen[0].hint);
  for (const ui::Node& control : full->nodes) {
    if (!control.clickable ||
        scene.screen.CounterpartOf(*full, control) != nullptr ||
        std::ranges::count(lefts, std::to_string(control.bounds.left)) == 0)
      continue;
    Rect edge = scene.screen.Window();
    edge.left = edge.right - scene.screen.Dp(8);
    findings.push_back(
        {.type = scene.context.mismatch,
         .bounds = edge,
         .evidence = full->Describe(control) +
                     " at full size is beyond the window's side here",
         .explanation = "The layout needs more room than the window has, and "
                        "it does not scroll.",
         .full_size_nodes = {control.index}});
  }
}

}  // namespace

std::vector<ui::Finding> FindPageMisfits(const Scene& scene) {
  using Severity = ui::Finding::Severity;
  const ui::Screen& screen = scene.screen;
  std::vector<ui::Finding> findings;
  if (!screen[0].is_web()) return findings;
  // A page's frame is as wide as its content, and its clip as the window.
  const ui::TextLayout& page = screen[0].layout;
  const int window = page.clip.width();
  if (page.frame && window > 0 && page.frame->width() > window + screen.Dp(2)) {
    const int percent = page.frame->width() * 100 / window;
    findings.push_back(
        {.type = "page_overflow",
         .severity = percent >= 105 ? Severity::kError : Severity::kWarning,
         .bounds = screen[0].bounds,
         .evidence = fmt::format(
             "the {} is {} % as wide as its window",
             screen[0].ShortClass() == "Dialog" ? "dialog's content" : "page",
             percent),
         .explanation = "It is shrunk to fit, or scrolls sideways. Its content "
                        "is too wide, or "
                        "it lacks a viewport meta tag.",
         .widget = "the page"});
  }
  AddStranded(scene, findings);
  for (const ui::Node& node : screen.nodes) {
    if (IsBrokenWord(node))
      findings.push_back(
          {.type = "broken_word",
           .severity = Severity::kWarning,
           .bounds = node.bounds,
           .nodes = {node.index},
           .evidence = screen.Describe(node) + " goes on in another line",
           .explanation = "The word has too little room."});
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
