// What a model is told of a task and a screen. Every word costs at every step.

#ifndef SCREENPROOF_PLAN_PROMPT_H_
#define SCREENPROOF_PLAN_PROMPT_H_

#include <string>
#include <vector>

#include "model/request.h"
#include "plan/planner.h"

namespace screenproof::plan {

// The widgets that a model may name, numbered from 1 in reading order. A
// control stands for the texts and icons inside it.
std::vector<const ui::Node*> Choices(const ui::Screen& screen);

// `progress` is the general step that the model last said it was at, or 0.
model::Question NextActionQuestion(const Goal& goal, const ui::Trace& steps,
                                   int progress, const ui::Screen& screen,
                                   bool with_picture);

// An action and what it changed, in a few words.
std::string DescribeStep(const ui::Moment& moment);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_PROMPT_H_
