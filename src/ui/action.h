#ifndef SCREENPROOF_UI_ACTION_H_
#define SCREENPROOF_UI_ACTION_H_

#include <memory>
#include <string>

#include "ui/screen.h"

namespace screenproof::ui {

using ScreenPtr = std::shared_ptr<const Screen>;

// Something that a person does on a screen.
struct Action {
  // A scroll is named for where the hidden content is, a swipe for where the
  // finger goes.
  enum class Kind {
    kTap,
    kLongPress,
    kDoubleTap,
    kType,
    kEnter,
    kBack,
    kHome,
    kMenu,
    kScrollUp,
    kScrollDown,
    kScrollLeft,
    kScrollRight,
    kSwipeUp,
    kSwipeDown,
    kSwipeLeft,
    kSwipeRight,
  };

  static bool Scrolls(Kind kind) {
    return kind >= Kind::kScrollUp && kind <= Kind::kScrollRight;
  }
  bool IsScroll() const { return Scrolls(kind); }

  Kind kind = Kind::kTap;
  // The screen that it was chosen on, and its widget there, or -1 for a key.
  ScreenPtr screen;
  int target = -1;
  // What kType puts in place of the field's text.
  std::string text;

  const Node* node() const { return target < 0 ? nullptr : &(*screen)[target]; }
  // Such as: tap "Save"
  std::string ToString() const;
  // Equal for the same action on another capture of the same screen.
  std::string Key() const;
};

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_ACTION_H_
