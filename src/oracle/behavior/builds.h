// Compares what two builds of an app show after the same steps.

#ifndef SCREENPROOF_ORACLE_BEHAVIOR_BUILDS_H_
#define SCREENPROOF_ORACLE_BEHAVIOR_BUILDS_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ui/finding.h"
#include "ui/step.h"

namespace screenproof::oracle {

// One step, and what each build showed after it. The first has no step.
struct BothBuilds {
  ui::Step step;
  ui::ScreenPtr in_old;
  ui::ScreenPtr in_new;
  // Whether the step is one after which a screen should be as before: an
  // interruption, a relaunch.
  bool should_keep = false;
};

// What has got worse at the last of these steps. Its `compared` has the widget
// in the old build, and its `others` the text that should show.
std::optional<ui::Finding> JudgeBuilds(std::span<const BothBuilds> steps);

// What a page has lost over an upgrade, of the typed texts and of the facts
// with these keys.
std::optional<ui::Finding> JudgeUpgrade(const ui::Screen& before,
                                        const std::vector<ui::ScreenPtr>& after,
                                        const std::vector<std::string>& typed,
                                        const std::vector<std::string>& keys);

// How one page looks or reads differently, or an empty string.
std::string DescribeChange(const ui::Screen& in_old, const ui::Screen& in_new);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_BEHAVIOR_BUILDS_H_
