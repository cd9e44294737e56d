#ifndef SCREENPROOF_UI_ROLE_H_
#define SCREENPROOF_UI_ROLE_H_

namespace screenproof::ui {

struct Node;

// What a widget is to its user, whichever toolkit drew it.
enum class Role {
  kOther,
  kButton,
  kField,
  // A check box or a switch.
  kToggle,
  kRadio,
  kDropDown,
  kSlider,
  kProgress,
  // Its children are rows, however few.
  kList,
  kPager,
  // A link to another site or to a download.
  kOutwardLink,
};

// Who describes a widget.
enum class Origin { kNative, kWeb };

Role RoleOf(const Node& node);
Origin OriginOf(const Node& node);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_ROLE_H_
