#ifndef SCREENPROOF_ORACLE_DISPLAY_OWN_RULE_H_
#define SCREENPROOF_ORACLE_DISPLAY_OWN_RULE_H_

#include <vector>

#include "oracle/display/scene.h"
#include "screenproof/own_rule.h"

namespace screenproof::oracle {

// Runs a rule that is written against the public interface.
std::vector<ui::Finding> RunOwnRule(const OwnRule& rule, const Scene& scene);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_DISPLAY_OWN_RULE_H_
