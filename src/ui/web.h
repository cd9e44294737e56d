// What sets a web page's widget tree apart from an Android app's.

#ifndef SCREENPROOF_UI_WEB_H_
#define SCREENPROOF_UI_WEB_H_

#include "ui/screen.h"

namespace screenproof::ui {

inline bool IsWebPage(const Screen& screen) {
  return !screen.nodes.empty() && screen[0].class_name.starts_with("web.");
}

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_WEB_H_
