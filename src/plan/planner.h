#ifndef SCREENPROOF_PLAN_PLANNER_H_
#define SCREENPROOF_PLAN_PLANNER_H_

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/deadline.h"
#include "oracle/list/claim.h"
#include "plan/memory.h"
#include "session/guard.h"
#include "ui/step.h"

namespace screenproof::plan {

struct Goal {
  oracle::Claim claim;
  // The app's word for an item.
  std::string noun;
  std::string hint = {};
  // Values that particular fields need.
  std::vector<std::pair<ui::Query, std::string>> fields = {};
  // Whether a form is the right one only if it, or the way to it, names the
  // noun.
  bool must_name_noun = false;
  // Whether the test has said which list is meant, so that any form will do.
  bool list_is_named = false;
  // How much of a new item's form is wanted.
  Care care = Care::kWhole;
  // The claim's text as it was made, before a field shortened it or a number
  // stood in for it. The other values derive from it.
  std::string title = {};
};

// What a planner is given for its next step.
struct Situation {
  const Goal& goal;
  const ui::ScreenPtr& screen;
  // This attempt's steps so far.
  const ui::Trace& steps;
  const session::Guard& guard;
  const Memory& memory;
  base::Deadline deadline{base::Millis(0)};
  // Whether nothing that is typed can leave the device.
  bool is_offline = false;
  // Whether the item was made, and its list is still to be found.
  bool seeks_list = false;

  // The form that the steps are filling, as it is on the screen, or null.
  ui::FormPtr form() const;

  // A step on a widget of the screen, or a key.
  ui::Step StepOn(ui::Step::Kind kind, const ui::Node* widget,
                  std::string text = "") const;
};

// Proposes steps. It never touches the device and never gives a verdict.
class Planner {
 public:
  virtual ~Planner() = default;

  virtual std::string name() const = 0;
  virtual bool needs_pixels() const { return false; }

  // False while it expects a widget that is worth waiting for.
  virtual bool IsReady(const Situation& /*now*/) const { return true; }

  // Whether it knows that a further step follows, and can take that here.
  virtual bool GoesOn(const Situation& /*now*/) const { return false; }

  // The next step, or nothing to end the attempt.
  virtual std::optional<ui::Step> Next(const Situation& now) = 0;

  // Learns that an attempt led nowhere. Returns whether it has another to make.
  virtual bool Retry(const Goal& goal, const ui::Trace& steps) = 0;

  // What it has to say about the search so far.
  virtual std::vector<std::string> remarks() const { return {}; }
};

bool WasTypedInto(const ui::Screen& screen, const ui::Node& field,
                  const ui::Trace& steps);

// A tap that only brought a notice, such as a request for a permission, may be
// repeated once.
bool IsSecondTryAfterNotice(const Situation& now, const std::string& key);

// Why a step would not serve the goal or could do harm, or an empty string.
std::string WhyNot(const Situation& now, ui::Step::Kind kind,
                   const ui::Node* widget);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_PLANNER_H_
