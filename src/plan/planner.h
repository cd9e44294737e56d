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

  // Whether the operation only prepares the one that is asserted.
  bool prepares = false;
  // Whether a form is the right one only if it, or the way to it, names the
  // noun.
  bool must_name_noun = false;
  // The whole list, if the operation acts on the results of a search.
  ui::ScreenPtr home = nullptr;

  // What must be typed: the title, the new title or the query.
  const std::string& text() const {
    return claim.operation == oracle::Operation::kCreate ? claim.item
                                                         : claim.value;
  }
  std::string& text() {
    return claim.operation == oracle::Operation::kCreate ? claim.item
                                                         : claim.value;
  }
};

struct Step {
  ui::Action action;
  ui::ScreenPtr after;
  // Whether it typed a value that the test gave.
  bool given = false;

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

  // False while it expects a widget that is worth waiting for.
  virtual bool IsReady(const Goal& /*goal*/, const ui::ScreenPtr& /*screen*/,
                       const Steps& /*steps*/) const {
    return true;
  }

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

bool WasTypedInto(const ui::Screen& screen, const ui::Node& field,
                  const Steps& steps);

// Whether a step has opened or selected the item, so that a page's own controls
// are now about it.
bool ItemIsChosen(const Goal& goal, const Steps& steps);

// A tap that only brought a notice, such as a request for a permission, may be
// repeated once.
bool IsSecondTryAfterNotice(const Goal& goal, const Steps& steps,
                            const ui::Action& action);

bool IsTappable(const ui::Screen& screen, const ui::Node& node);

// Whether a widget belongs to a row that is not the test's to change.
bool IsInOtherRow(const Goal& goal, const ui::Screen& screen,
                  const ui::Node& node);

// Why an action could do harm, or an empty string.
std::string WhyNot(const Goal& goal, const Steps& steps,
                   const ui::Action& action);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_PLANNER_H_
