#ifndef SCREENPROOF_ORACLE_DISPLAY_DISPLAY_RULES_H_
#define SCREENPROOF_ORACLE_DISPLAY_DISPLAY_RULES_H_

#include <string_view>
#include <vector>

#include "oracle/display/scene.h"
#include "ui/finding.h"

namespace screenproof::oracle {

// A rule looks at one scene, and can touch nothing.
struct DisplayRule {
  std::vector<ui::Finding> (*find)(const Scene& scene);
  // The types of its findings. docs/display-checks.md describes them.
  std::vector<std::string_view> types;
  bool needs_pixels = true;
};

// A cause comes before what follows from it.
const std::vector<DisplayRule>& DisplayRules();

// The types of all rules, and those that a change of posture can bring.
std::vector<std::string_view> DisplayTypes();

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_DISPLAY_RULES_H_
