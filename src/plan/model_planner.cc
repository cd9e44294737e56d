#include "plan/model_planner.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "plan/prompt.h"

namespace screenproof::plan {
namespace {

using Kind = ui::Action::Kind;
using oracle::Operation;

const std::map<std::string, Kind> kKinds = {{"tap", Kind::kTap},
                                            {"long_press", Kind::kLongPress},
                                            {"double_tap", Kind::kDoubleTap},
                                            {"type", Kind::kType},
                                            {"swipe_left", Kind::kSwipeLeft},
                                            {"swipe_right", Kind::kSwipeRight},
                                            {"enter", Kind::kEnter},
                                            {"back", Kind::kBack},
                                            {"menu", Kind::kMenu},
                                            {"scroll_down", Kind::kScrollDown},
                                            {"scroll_up", Kind::kScrollUp}};

// Fills in the action's target. Returns why it cannot be done, or an empty
// string.
std::string Resolve(size_t mark, const Goal& goal, const Steps& steps,
                    ui::Action& action) {
  if (action.kind == Kind::kScrollDown || action.kind == Kind::kScrollUp) {
    if (action.screen->MainScroller() == nullptr)
      return "nothing on this screen scrolls";
    action.target = action.screen->MainScroller()->index;
  } else if (action.kind != Kind::kEnter && action.kind != Kind::kBack &&
             action.kind != Kind::kMenu) {
    const std::vector<const ui::Node*> choices = Choices(*action.screen);
    if (mark < 1 || mark > choices.size()) return "there is no such mark";
    if (action.kind == Kind::kType && !choices[mark - 1]->editable)
      return "that is not a field";
    action.target = choices[mark - 1]->index;
  }
  const bool repeated = std::ranges::any_of(steps, [&](const Step& step) {
    return step.action.Key() == action.Key() &&
           step.action.text == action.text &&
           step.action.screen->Fingerprint() == action.screen->Fingerprint();
  });
  return repeated && !IsSecondTryAfterNotice(goal, steps, action)
             ? "that was already done on this very screen"
             : WhyNot(goal, steps, action);
}

// Why the screen does not agree with "done". The oracle has looked at it
// already.
std::string WhatIsMissing(const Goal& goal, const ui::Screen& screen,
                          const Steps& steps) {
  const Operation operation = goal.claim.operation;
  if (operation == Operation::kRead)
    return "no detail page or editor shows the item";
  if (operation == Operation::kDelete)
    return "the list is not on the screen without the item";
  if (FindTyping(goal, steps) == steps.end())
    return "the task's text has not been typed";
  if (operation == Operation::kSearch) return "no results show the item alone";
  return FieldHolding(screen, goal.text()) != nullptr
             ? "the form is still open"
             : "no list on this screen shows the title";
}

}  // namespace

std::optional<ui::Action> ModelPlanner::Next(const Goal& goal,
                                             const ui::ScreenPtr& screen,
                                             const Steps& steps,
                                             base::Deadline deadline) {
  if (gave_up_) return std::nullopt;
  model::Question question = NextActionQuestion(
      goal, steps, steps.empty() ? 0 : progress_, *screen, chat_.has_vision());
  if (!failed_route_.empty())
    question.text +=
        "These steps, some of which may be needed, were tried before and did "
        "not bring the result: " +
        failed_route_ + "\n";
  constexpr int kTries = 3;
  bool said_done = false;
  for (int i = 0; i < kTries; ++i) {
    const std::optional<std::string> answer = chat_.Ask(question, deadline);
    if (!answer) {
      stop_reason_ = chat_.last_problem();
      break;
    }
    const nlohmann::json reply = nlohmann::json::parse(*answer);
    const std::string name = reply["action"];
    const auto kind = kKinds.find(name);
    if (kind == kKinds.end()) {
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
    ui::Action action{
        kind->second, screen, -1,
        kind->second == Kind::kType
            ? base::Shorten(base::Clean(reply["text"].get<std::string>()), 500)
            : ""};
    const std::string problem =
        Resolve(reply["mark"].get<size_t>(), goal, steps, action);
    if (problem.empty()) {
      progress_ = std::clamp(reply["step"].get<int>(), 0, 5);
      return action;
    }
    stop_reason_ = "it kept choosing what cannot be done: " + problem;
    question.text +=
        fmt::format("You chose {} on mark {}, but {}. Choose something else.\n",
                    name, reply["mark"].dump(), problem);
  }
  gave_up_ = true;
  return std::nullopt;
}

bool ModelPlanner::Retry(const Goal& /*goal*/, const Steps& steps) {
  if (gave_up_ || !failed_route_.empty()) return false;
  for (const Step& step : steps) failed_route_ += step.action.ToString() + "; ";
  return !steps.empty();
}

std::string ModelPlanner::remark() const {
  return stop_reason_.empty() ? "" : "The model stopped, as " + stop_reason_;
}

}  // namespace screenproof::plan
