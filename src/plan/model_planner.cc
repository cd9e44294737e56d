#include "plan/model_planner.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "oracle/list/progress.h"
#include "plan/filling.h"
#include "plan/prompt.h"
#include "ui/compare.h"
#include "ui/name.h"

namespace screenproof::plan {
namespace {

using Kind = ui::Step::Kind;
using oracle::Operation;

// Fills in the step's widget. Returns why it cannot be done, or an empty
// string.
std::string Resolve(const Situation& now, size_t mark, ui::Step& step) {
  // A title is a line, and a body a few.
  constexpr size_t kLongestText = 2000;
  const ui::Node* widget = nullptr;
  if (step.Scrolls()) {
    widget = now.screen->MainScroller();
    if (widget == nullptr) return "nothing on this screen scrolls";
  } else if (ui::About(step.kind).needs == ui::StepKind::Needs::kWidget) {
    const std::vector<const ui::Node*> choices = Choices(*now.screen);
    if (mark < 1 || mark > choices.size()) return "there is no such mark";
    widget = choices[mark - 1];
    if (step.kind == Kind::kType && !widget->editable)
      return "that is not a field";
  }
  if (step.text.size() > kLongestText) return "that text is too long";
  step = now.StepOn(step.kind, widget, step.text);
  const std::string key = KeyOf(step.kind, *now.screen, widget);
  const bool repeated =
      std::ranges::any_of(now.steps, [&](const ui::Moment& moment) {
        return KeyOf(moment) == key && moment.step.text == step.text &&
               ui::Same(*moment.before, *now.screen, ui::Level::kExact);
      });
  if (now.form() == nullptr && now.memory.IsDeadEnd(*now.screen, key))
    return "that has led nowhere before";
  return repeated && !IsSecondTryAfterNotice(now, key)
             ? "that was already done on this very screen"
             : WhyNot(now, step.kind, widget);
}

// The rules fill a form and work its pickers, which would take a model many
// calls.
std::optional<ui::Step> FillStep(const Situation& now) {
  const ui::Form form =
      now.form() != nullptr ? *now.form() : ui::FormOn(now.screen);
  const std::optional<Move> move =
      NextFill(now, form,
               now.goal.claim.Is(Operation::kCreate)
                   ? now.memory.CareFor(form, now.goal.care)
                   : Care::kMending);
  return move ? std::optional(now.StepOn(move->kind, move->widget, move->text))
              : std::nullopt;
}

// Why the screen does not agree with "done". The oracle has looked at it
// already.
std::string WhatIsMissing(const Goal& goal, const ui::Screen& screen,
                          const ui::Trace& steps) {
  const Operation operation = goal.claim.operation;
  if (operation == Operation::kRead)
    return "no detail page or editor shows the item";
  if (operation == Operation::kDelete)
    return "the list is not on the screen without the item";
  if (oracle::FindTyping(goal.claim, steps) == steps.end())
    return "the task's text has not been typed";
  if (operation == Operation::kSearch) return "no results show the item alone";
  return ui::FieldHolding(screen, goal.claim.text()) != nullptr
             ? "the form is still open"
             : "no list on this screen shows the title";
}

}  // namespace

std::optional<ui::Step> ModelPlanner::Next(const Situation& now) {
  const Goal& goal = now.goal;
  const ui::ScreenPtr& screen = now.screen;
  const ui::Trace& steps = now.steps;
  if (gave_up_) return std::nullopt;
  filling_ &= !steps.empty();
  if (std::optional<ui::Step> step = filling_ ? FillStep(now) : std::nullopt)
    return step;
  filling_ = false;
  model::Question question = NextActionQuestion(
      goal, steps, steps.empty() ? 0 : progress_, *screen, chat_.has_vision());
  std::vector<std::string> dead_ends;
  const std::vector<const ui::Node*> choices = Choices(*screen);
  for (size_t i = 0; i < choices.size() && now.form() == nullptr; ++i) {
    if (now.memory.IsDeadEnd(*screen, KeyOf(Kind::kTap, *screen, choices[i])))
      dead_ends.push_back(std::to_string(i + 1));
  }
  if (!dead_ends.empty())
    question.text +=
        "A tap has led nowhere on: " + base::Join(dead_ends, ", ") + "\n";
  if (now.seeks_list)
    question.text +=
        "The item is saved, and is not listed here. Go to its list.\n";
  if (!failed_route_.empty())
    question.text +=
        "These steps, some of which may be needed, were tried before and did "
        "not bring the result: " +
        failed_route_ + "\n";
  constexpr int kTries = 3;
  bool said_done = false;
  for (int i = 0; i < kTries; ++i) {
    const std::optional<std::string> answer = chat_.Ask(question, now.deadline);
    if (!answer) {
      stop_reason_ = chat_.last_problem();
      break;
    }
    const nlohmann::json reply = nlohmann::json::parse(*answer);
    const std::string name = reply["action"];
    if (name == "fill") {
      if (std::optional<ui::Step> step = FillStep(now)) {
        filling_ = true;
        return step;
      }
      question.text +=
          "You chose fill, but nothing is left to fill. Choose something "
          "else.\n";
      continue;
    }
    const auto kind =
        std::ranges::find(ui::StepKinds(), name, &ui::StepKind::in_flow);
    if (kind == ui::StepKinds().end()) {
      stop_reason_ = fmt::format(
          "it said {}: {}", name,
          base::Quote(reply["observation"].get<std::string>(), 160));
      if (name == "give_up" || std::exchange(said_done, true)) {
        gave_up_ = steps.empty();
        return std::nullopt;
      }
      question.text += fmt::format("You said done, but {}.\n",
                                   WhatIsMissing(goal, *screen, steps));
      continue;
    }
    ui::Step step{kind->kind};
    if (step.kind == Kind::kType)
      step.text = base::Clean(reply["text"].get<std::string>());
    const std::string problem = Resolve(now, reply["mark"].get<size_t>(), step);
    if (problem.empty()) {
      progress_ = std::clamp(reply["step"].get<int>(), 0, 5);
      return step;
    }
    stop_reason_ = "it kept choosing what cannot be done: " + problem;
    question.text +=
        fmt::format("You chose {} on mark {}, but {}. Choose something else.\n",
                    name, reply["mark"].dump(), problem);
  }
  gave_up_ = true;
  return std::nullopt;
}

bool ModelPlanner::Retry(const Goal& /*goal*/, const ui::Trace& steps) {
  if (gave_up_ || !failed_route_.empty()) return false;
  for (const ui::Moment& moment : steps)
    failed_route_ += moment.step.ToString() + "; ";
  return !steps.empty();
}

std::vector<std::string> ModelPlanner::remarks() const {
  if (stop_reason_.empty()) return {};
  return {"The model stopped, as " + stop_reason_};
}

}  // namespace screenproof::plan
