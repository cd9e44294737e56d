#ifndef SCREENPROOF_ORACLE_DISPLAY_DISPLAY_ORACLE_H_
#define SCREENPROOF_ORACLE_DISPLAY_DISPLAY_ORACLE_H_

#include <string>
#include <vector>

#include "ui/drawing.h"
#include "ui/finding.h"
#include "ui/query.h"
#include "ui/screen.h"

namespace screenproof::oracle {

struct DisplayContext {
  // The same screen at full size, to compare a posture with.
  const ui::Screen* full_size = nullptr;
  std::vector<std::string> typed;
  std::vector<ui::Query> ignored;
};

// Runs every display check. A screen that has no hierarchy or no usable pixels
// is inconclusive, unless its text alone shows a defect.
ui::Judgement JudgeDisplay(const ui::Screen& screen,
                           const DisplayContext& context = {});

// The screen with its marks, and the findings outlined.
ui::Panel MarkedPanel(const std::string& caption, const ui::Screen& screen,
                      const std::vector<ui::Finding>& findings);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_DISPLAY_ORACLE_H_
