// What a list check saw, in pictures and in words.

#ifndef SCREENPROOF_CHECK_LIST_PICTURES_H_
#define SCREENPROOF_CHECK_LIST_PICTURES_H_

#include <string>
#include <vector>

#include "check/search.h"
#include "ui/drawing.h"

namespace screenproof::check {

struct ListView {
  ui::Panel panel;
  // The rows around the one that the verdict names.
  std::string rows;
};

// The list before the operation, after it, and after a relaunch. All show the
// row that the verdict names, or the place where it was or should be.
std::vector<ListView> ViewsOf(const Trial& trial);

std::vector<ui::Panel> PanelsOf(const Trial& trial);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_LIST_PICTURES_H_
