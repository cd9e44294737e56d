// What can be done with a screenshot that has no hierarchy.

#ifndef SCREENPROOF_ORACLE_DISPLAY_BARE_IMAGE_H_
#define SCREENPROOF_ORACLE_DISPLAY_BARE_IMAGE_H_

#include <vector>

#include "ui/judgement.h"
#include "ui/screen.h"

namespace screenproof::oracle {

// The screenshot with a node for each block of ink, so that it has marks.
ui::Screen InferWidgets(const ui::Image& image);

// Finds paragraphs whose last line is cut through, with free room below it.
std::vector<ui::Finding> FindCutLines(const ui::Screen& inferred);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_BARE_IMAGE_H_
