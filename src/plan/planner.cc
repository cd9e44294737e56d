#include "plan/planner.h"

#include <algorithm>

#include "oracle/list/dum.h"
#include "plan/vocabulary.h"

namespace screenproof::plan {

using Kind = ui::Action::Kind;

Steps::const_iterator FindTyping(const Goal& goal, const Steps& steps) {
  return std::ranges::find_if(steps, [&](const Step& step) {
    return step.action.kind == Kind::kType &&
           oracle::TextShows(step.action.text, goal.text()) &&
           FieldHolding(*step.after, goal.text()) != nullptr;
  });
}

const ui::Node* FieldHolding(const ui::Screen& screen,
                             const std::string& text) {
  const auto found =
      std::ranges::find_if(screen.nodes, [&](const ui::Node& node) {
        return node.editable && oracle::TextShows(node.Value(), text);
      });
  return found == screen.nodes.end() ? nullptr : &*found;
}

bool AsksToDelete(const Step& step) {
  const ui::Action& action = step.action;
  if (action.kind == Kind::kSwipeLeft || action.kind == Kind::kSwipeRight)
    return true;
  return action.kind == Kind::kTap &&
         Name(*action.screen, *action.node()).Means(Meaning::kDelete);
}

}  // namespace screenproof::plan
