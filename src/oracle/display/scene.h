// What every display check is given, and the checks themselves.

#ifndef SCREENPROOF_ORACLE_DISPLAY_SCENE_H_
#define SCREENPROOF_ORACLE_DISPLAY_SCENE_H_

#include <string>
#include <vector>

#include "ui/finding.h"
#include "ui/marks.h"
#include "ui/screen.h"

namespace screenproof::oracle {

struct Scene {
  const ui::Screen& screen;
  const ui::Marks& marks;
  // The same screen at full size, or null.
  const ui::Screen* full_size;
  // What the test itself typed.
  const std::vector<std::string>& typed;

  // The node's twin at full size, or null.
  const ui::Node* AtFullSize(const ui::Node& node) const {
    return full_size == nullptr ? nullptr
                                : full_size->CounterpartOf(screen, node);
  }

  // A label whose text is really drawn; a switch may have a text that is not.
  static bool IsLabel(const ui::Node& node);
  bool IsButton(const ui::Node& node) const;
  // Whether scrolling can move one of the two away from the other.
  bool ScrollApart(const ui::Node& a, const ui::Node& b) const;
  // Whether the two belong to different sheets, such as a page and the drawer
  // over it. A dump keeps the covered one.
  bool OnDifferentSheets(const ui::Node& a, const ui::Node& b) const;
  bool IsDrawnAfter(const ui::Node& a, const ui::Node& b) const;
};

// One file each.
std::vector<ui::Finding> FindTruncation(const Scene& scene);
std::vector<ui::Finding> FindTextOverlap(const Scene& scene);
std::vector<ui::Finding> FindOcclusion(const Scene& scene);
std::vector<ui::Finding> FindNullText(const Scene& scene);
std::vector<ui::Finding> FindLostControls(const Scene& scene);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_SCENE_H_
