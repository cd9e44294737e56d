// OLLM's two prompts, and the second look that it lacks.

#ifndef SCREENPROOF_ORACLE_BEHAVIOR_PROMPTS_H_
#define SCREENPROOF_ORACLE_BEHAVIOR_PROMPTS_H_

#include <string>

#include "ui/capture_files.h"

namespace screenproof::oracle {

std::string LogicInstructions();
std::string DisplayInstructions();
std::string ClaimSchema();
std::string SecondLookInstructions();
std::string SecondLookSchema();

// The first step that the prompts show of a long trace.
size_t FirstStepShown(const ui::Recording& trace);
// Each step's controls and other texts, and the action that follows.
std::string ExtractText(const ui::Recording& trace);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_BEHAVIOR_PROMPTS_H_
