#ifndef SCREENPROOF_ORACLE_DISPLAY_DISPLAY_ORACLE_H_
#define SCREENPROOF_ORACLE_DISPLAY_DISPLAY_ORACLE_H_

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "screenproof/own_rule.h"
#include "ui/drawing.h"
#include "ui/judgement.h"
#include "ui/query.h"
#include "ui/screen.h"

namespace screenproof::oracle {

// Findings of a type, about some widgets, or both.
struct Exemption {
  std::optional<ui::Query> widgets;
  std::string type = {};
};

struct DisplayContext {
  // The same screen at full size, to compare a posture with.
  const ui::Screen* full_size = nullptr;
  std::vector<std::string> typed = {};
  std::vector<Exemption> ignored = {};
  // How this screen came about from that one.
  bool language_differs = false;
  bool night_differs = false;
  bool scrolled = false;
  // Whether anything was ever scrolled, so that an app bar may have collapsed.
  bool moved = false;
  // Whether the main list is known to go no further up, or down.
  bool at_start = false;
  bool at_end = false;
  // The type for a control that the posture has put out of reach.
  std::string mismatch = "split_mismatch";
  std::vector<OwnRule> own_rules = {};
};

// Runs every display check. A screen that has no hierarchy or no usable pixels
// is inconclusive, unless what it has shows a defect.
ui::Judgement JudgeDisplay(const ui::Screen& screen,
                           const DisplayContext& context = {});

// Adds findings to a judgement, with their marks and names. What is ignored is
// left out, and what repeats is merged.
void AddFindings(const ui::Screen& screen, const DisplayContext& context,
                 std::vector<ui::Finding> findings, ui::Judgement& judgement);

// The names that findings would give a screen's widgets.
std::set<std::string> WidgetNames(const ui::Screen& screen,
                                  const std::vector<std::string>& typed);

// Whether a posture has left the screen as it is at full size, in what the
// posture is about.
bool IsUnchanged(const ui::Screen& screen, const DisplayContext& context);

// Why the pixels cannot be judged, or an empty string.
std::string ProblemWithPixels(const ui::Screen& screen);

// The screen with its marks, and the findings outlined.
ui::Panel MarkedPanel(const std::string& caption, const ui::Screen& screen,
                      const std::vector<ui::Finding>& findings);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_DISPLAY_ORACLE_H_
