#ifndef SCREENPROOF_PLAN_PLANNER_H_
#define SCREENPROOF_PLAN_PLANNER_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/deadline.h"
#include "oracle/list/postcondition.h"
#include "ui/action.h"
#include "ui/query.h"

namespace screenproof::plan {

struct Goal {
  oracle::Claim claim;
  // The app's word for an item.
  std::string noun;
  std::string hint;
  // Values that particular fields need.
  std::vector<std::pair<ui::Query, std::string>> fields;

  // What must be typed: the title, the new title or the query.
  const std::string& text() const {
    return claim.operation == oracle::Operation::kCreate ? claim.item
                                                         : claim.value;
  }
};

struct Step {
  ui::Action action;
  ui::ScreenPtr after;

  bool changed_screen() const {
    return action.screen->Fingerprint() != after->Fingerprint();
  }
};
using Steps = std::vector<Step>;

// Chooses actions. It never touches the device and never gives a verdict.
class Planner {
 public:
  virtual ~Planner() = default;

  virtual std::string name() const = 0;
  virtual bool needs_pixels() const { return false; }

  // The next action after this attempt's steps, or nothing to end the attempt.
  virtual std::optional<ui::Action> Next(const Goal& goal,
                                         const ui::ScreenPtr& screen,
                                         const Steps& steps,
                                         base::Deadline deadline) = 0;

  // Learns that an attempt led nowhere. Returns whether it has another to make.
  virtual bool Retry(const Goal& goal, const Steps& steps) = 0;

  // What it has to say about the search so far, or an empty string.
  virtual std::string remark() const { return ""; }
};

// What the steps and the screen show of an attempt's progress.

// The step that got the goal's text into a field, or steps.end().
Steps::const_iterator FindTyping(const Goal& goal, const Steps& steps);
// The field that holds a text, or null.
const ui::Node* FieldHolding(const ui::Screen& screen, const std::string& text);
// Whether a step asked for a deletion, by its label or as a swipe.
bool AsksToDelete(const Step& step);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_PLANNER_H_
