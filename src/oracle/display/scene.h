// What every display rule is given.

#ifndef SCREENPROOF_ORACLE_DISPLAY_SCENE_H_
#define SCREENPROOF_ORACLE_DISPLAY_SCENE_H_

#include <map>
#include <string>
#include <vector>

#include "oracle/display/display_oracle.h"
#include "oracle/display/reading.h"
#include "ui/judgement.h"
#include "ui/marks.h"
#include "ui/screen.h"

namespace screenproof::oracle {

class Scene {
 public:
  Scene(const ui::Screen& judged, const ui::Marks& numbered,
        const DisplayContext& given)
      : screen(judged), marks(numbered), context(given) {}

  // A copy of the screen, for widgets that a rule may keep.
  const ui::ScreenPtr& Shared() const;
  // The node's twin at full size, or null.
  const ui::Node* AtFullSize(const ui::Node& node) const;
  // A label's text as far as the pixels show it.
  const Reading& Read(const ui::Node& label) const;
  // The marked widgets that share pixels with one, and are neither in it nor
  // around it.
  std::vector<const ui::Node*> Meeting(const ui::Node& node) const;
  // Where a label's glyphs are, as far as anything tells, or else its bounds.
  Rect Essential(const ui::Node& node) const;

  // Whether the device has said where a label's glyphs are, and that place or
  // else the bounds.
  static bool KnowsItsBox(const ui::Node& node);
  static Rect BoxOf(const ui::Node& node);

  // A label whose text is really drawn; a switch may have a text that is not.
  static bool IsLabel(const ui::Node& node);
  // Of the status bar, the navigation bar or the keyboard.
  static bool IsSystems(const ui::Node& node);
  bool IsButton(const ui::Node& node) const;
  // A control that a finger aims at, unlike a row or a page.
  bool IsSmallControl(const ui::Node& node) const;
  bool IsInWebView(const ui::Node& node) const;
  // Whether its text is one that the test typed.
  bool ShowsTyped(const ui::Node& node) const;
  // Whether scrolling can move a widget out from under a part of the screen
  // that stays. `other` is what lies there, if it is a widget.
  bool ScrollsClear(const ui::Node& node, const Rect& part,
                    const ui::Node* other = nullptr) const;
  bool ScrollApart(const ui::Node& a, const ui::Node& b) const;
  // Whether the two belong to different sheets, such as a page and the drawer
  // over it. A dump keeps the covered one.
  bool OnDifferentSheets(const ui::Node& a, const ui::Node& b) const;
  // Whether a sheet may hide it. With `any_size`, a bar or a card counts too.
  bool IsUnderASheet(const ui::Node& node, bool any_size = false) const;
  // Whether it lies on the page of an open drawer, which dims all of that.
  bool IsBehindADrawer(const ui::Node& node) const;
  // Whether the first has a background of its own where it lies on the second.
  bool IsFilledOver(const ui::Node& upper, const ui::Node& lower) const;
  bool IsDrawnAfter(const ui::Node& a, const ui::Node& b) const;

  const ui::Screen& screen;
  const ui::Marks& marks;
  const DisplayContext& context;

 private:
  bool IsSheet(const ui::Node& node) const;
  // Whether a text of the branch can be read inside a box.
  bool ShowsThrough(const ui::Node& branch, const Rect& box) const;

  mutable std::map<int, Reading> readings_;
  mutable ui::ScreenPtr shared_;
};

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_SCENE_H_
