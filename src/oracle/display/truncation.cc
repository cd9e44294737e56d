// Finds text that is cut off. A row that a scroller clips is not a defect, and
// neither is an ellipsis, except on a button.

#include <fmt/core.h>

#include <optional>

#include "base/text.h"
#include "oracle/display/ink.h"
#include "oracle/display/scene.h"

namespace screenproof::oracle {
namespace {

using ui::Finding;
using ui::Node;

struct Cut {
  std::string evidence;
  bool is_error = true;
};

struct Side {
  const char* name;
  int Rect::*edge;
  // +1 where a greater coordinate is farther out.
  int outward;
  bool vertical;
};
constexpr Side kTop{"top", &Rect::top, -1, true};
constexpr Side kBottom{"bottom", &Rect::bottom, 1, true};
constexpr Side kSides[] = {kBottom,
                           kTop,
                           {"right", &Rect::right, 1, false},
                           {"left", &Rect::left, -1, false}};

// Whether this side of the label lies on the edge of something that scrolls.
bool ScrollerClips(const Scene& scene, const Node& node, const Side& side) {
  if (node.scrollable) return true;
  for (const Node* at = scene.screen.ScrollerOf(node); at != nullptr;
       at = scene.screen.ScrollerOf(*at)) {
    // Padding and fading edges clip a little inside the scroller.
    if ((at->bounds.*side.edge - node.bounds.*side.edge) * side.outward <=
        scene.screen.Dp(side.vertical ? 24 : 8))
      return true;
  }
  return false;
}

std::optional<Cut> FromLayout(const Scene& scene, const Node& node,
                              const Rect& frame) {
  const ui::TextLayout& layout = node.layout;
  const Rect visible = layout.clip.Intersect(node.bounds);
  for (const Side& side : kSides) {
    const int lost = (frame.*side.edge - visible.*side.edge) * side.outward;
    const bool by_itself =
        (frame.*side.edge - layout.clip.*side.edge) * side.outward >= lost;
    if (visible.empty() || lost < scene.screen.Dp(4) || node.scrollable ||
        (!by_itself && ScrollerClips(scene, node, side)))
      continue;
    // A preview in a list is often a fixed box around a longer text.
    const bool preview = by_itself && !scene.IsButton(node) &&
                         base::CountCharacters(node.text) > 40 &&
                         scene.screen.ScrollerOf(node) != nullptr;
    return Cut{fmt::format("its text is laid out at {}, and the {} {} px of "
                           "that are not shown",
                           ui::ToString(frame), side.name, lost),
               !preview};
  }
  if (!layout.ellipsized && layout.hidden_characters == 0) return std::nullopt;
  const Node* const twin = scene.AtFullSize(node);
  const bool was_whole = twin != nullptr && !twin->layout.ellipsized &&
                         twin->layout.hidden_characters == 0;
  if (!scene.IsButton(node) && !was_whole) return std::nullopt;
  return Cut{layout.ellipsized
                 ? "its text ends in an ellipsis"
                 : fmt::format("its last {} characters are not shown",
                               layout.hidden_characters),
             scene.IsButton(node)};
}

// The strokes of several glyphs run into the edge.
bool StrokesReach(const Ink& ink, const Side& side) {
  const int y = side.outward > 0 ? ink.region().bottom - 1 : ink.region().top;
  const int inked =
      ink.CountIn({ink.region().left, y, ink.region().right, y + 1});
  return ink.StrokesInRow(y) >= 3 && inked * 100 >= ink.extent().width() * 12 &&
         inked * 100 <= ink.extent().width() * 80;
}

std::optional<Cut> FromFullSize(const Scene& scene, const Node& node,
                                const Ink& ink) {
  const Node* const twin = scene.AtFullSize(node);
  if (twin == nullptr) return std::nullopt;
  const Ink whole(scene.full_size->image, twin->bounds);
  const int now = ink.CountIn(ink.region());
  const int before = whole.CountIn(whole.region());
  if (!whole.LooksLikeText() || node.bounds.area() >= twin->bounds.area() ||
      now * 100 > before * 85)
    return std::nullopt;
  for (const Side& side : kSides) {
    const bool shrank = side.vertical
                            ? node.bounds.height() < twin->bounds.height()
                            : node.bounds.width() < twin->bounds.width();
    const bool touches = ink.extent().*side.edge == ink.region().*side.edge &&
                         whole.extent().*side.edge != whole.region().*side.edge;
    if (shrank &&
        (touches || (side.vertical && StrokesReach(ink, side) &&
                     !StrokesReach(whole, side))) &&
        !ScrollerClips(scene, node, side)) {
      return Cut{
          fmt::format("its glyphs stop at its {} edge, and only {} % of those "
                      "drawn at full size are left",
                      side.name, now * 100 / before)};
    }
  }
  return std::nullopt;
}

// With nothing to compare, only a line that is too low to be whole counts.
std::optional<Cut> FromPixels(const Scene& scene, const Node& node,
                              const Ink& ink) {
  const std::vector<Ink::Band> bands = ink.Bands();
  // Up to API 33, the dumper itself cuts bounds at the window's bottom.
  const bool at_window_edge =
      scene.screen.task.empty() &&
      node.bounds.bottom >= scene.screen.RootOf(node).bounds.bottom;
  if (!StrokesReach(ink, kBottom) || ScrollerClips(scene, node, kBottom) ||
      at_window_edge)
    return std::nullopt;
  // Strokes that go on beyond the edge belong to a page that covers this one.
  const Rect edge{node.bounds.left, node.bounds.bottom - 1, node.bounds.right,
                  node.bounds.bottom + 3};
  const Ink across(scene.screen.image,
                   {edge.left, node.bounds.top, edge.right, edge.bottom});
  if (across.CountIn({edge.left, edge.top + 2, edge.right, edge.top + 3}) * 4 >
      across.CountIn({edge.left, edge.top, edge.right, edge.top + 1}))
    return std::nullopt;
  // A page of text often scrolls by itself, and does not say so.
  constexpr size_t kMostLines = 8;
  if (bands.size() > kMostLines) return std::nullopt;
  const int last = bands.back().bottom - bands.back().top;
  const int first = bands.front().bottom - bands.front().top;
  // The glyphs of a whole line are at least as high as they are wide.
  const auto characters =
      static_cast<int>(base::CountCharacters(base::Trim(node.text)));
  const bool too_low =
      bands.size() > 1 ? last * 100 < first * 70
                       : last * characters * 100 < ink.extent().width() * 95;
  if (!too_low) return std::nullopt;
  return Cut{
      fmt::format("the glyphs of its last line stop at its bottom edge, {} px "
                  "below their tops",
                  last)};
}

}  // namespace

std::vector<Finding> FindTruncation(const Scene& scene) {
  std::vector<Finding> findings;
  for (const Node* const node : scene.marks.nodes()) {
    if (!Scene::IsLabel(*node) || node->editable) continue;
    const Ink ink(scene.screen.image, node->bounds);
    if (!ink.LooksLikeText()) continue;
    std::optional<Cut> cut;
    if (const std::optional<Rect>& frame = node->layout.frame) {
      cut = FromLayout(scene, *node, *frame);
    } else {
      cut = FromFullSize(scene, *node, ink);
      if (!cut) cut = FromPixels(scene, *node, ink);
    }
    if (cut) {
      findings.push_back({"text_truncation",
                          cut->is_error ? Finding::Severity::kError
                                        : Finding::Severity::kWarning,
                          node->bounds,
                          {node->index},
                          {},
                          scene.screen.Describe(*node) + ": " + cut->evidence,
                          "The text needs more room than it gets, and no "
                          "scrolling shows the rest."});
    }
  }
  return findings;
}

}  // namespace screenproof::oracle
