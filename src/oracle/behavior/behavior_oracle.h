// Judges what an app did over a trace, with no claim of what it should do.

#ifndef SCREENPROOF_ORACLE_BEHAVIOR_BEHAVIOR_ORACLE_H_
#define SCREENPROOF_ORACLE_BEHAVIOR_BEHAVIOR_ORACLE_H_

#include <optional>
#include <string>

#include "model/chat.h"
#include "oracle/behavior/story.h"
#include "ui/capture_files.h"
#include "ui/judgement.h"

namespace screenproof::oracle {

// By the rules alone. The summary says what they covered.
ui::Judgement JudgeBehavior(const ui::Recording& trace);

// The same for a story that grows: adds the findings of its screens from this
// one on.
void JudgeScreens(Story& story, size_t first);

// What holds in an app that has no finding of this type.
std::string ExpectationOf(const std::string& type);

// What differs after the same steps, taken without and with an interruption.
std::optional<ui::Finding> JudgeTwins(const ui::Screen& plain,
                                      const ui::Screen& interrupted);

// Adds what a model finds, by OLLM's two prompts. A claim counts only if it
// quotes a text of the step that it names, and fails only if a second look
// confirms it. With no usable answer, there is a warning.
void AskAboutBehavior(model::Chat& chat, const ui::Recording& trace,
                      ui::Judgement& judgement);

// A step's action in words.
std::string DescribeStep(const ui::Recording& trace, size_t step);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_BEHAVIOR_BEHAVIOR_ORACLE_H_
