// What sets a web page's widget tree apart from an Android app's.

#ifndef SCREENPROOF_UI_WEB_H_
#define SCREENPROOF_UI_WEB_H_

#include "ui/screen.h"

namespace screenproof::ui {

inline bool IsWebPage(const Screen& screen) {
  return !screen.nodes.empty() && screen[0].class_name.starts_with("web.");
}

// Whether a widget is, or is in, a link to another site or to a download.
inline bool LeadsOutward(const Screen& screen, const Node& node) {
  const Node* const control = screen.ControlOf(node);
  return control != nullptr && control->class_name == "web.OutwardLink";
}

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_WEB_H_
