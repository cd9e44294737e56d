// A way through an app that has worked, in a form that outlives the build that
// it was found on. docs/formats.md describes the file.

#ifndef SCREENPROOF_PLAN_FLOW_H_
#define SCREENPROOF_PLAN_FLOW_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/action.h"

namespace screenproof::plan {

// A widget by what it is called, and only as a last resort by where it is.
struct Target {
  std::string id;
  // May hold ${item} and ${value}.
  std::string label;
  std::string class_name;
  bool is_field = false;
  bool in_item_row = false;
  // Which of the screen's fields it is.
  int nth = 0;
  // Its centre, in percent of the window.
  int x = 0;
  int y = 0;
};

struct FlowStep {
  ui::Action::Kind kind = ui::Action::Kind::kTap;
  // Empty for a key or a scroll.
  std::optional<Target> target;
  // For a key, the page that it is pressed on.
  std::string page;
  // What is typed. May hold ${item}, ${value} and ${number}.
  std::string text;

  // Such as: type "${item}" into "Title"
  std::string ToString() const;
};

using Route = std::vector<FlowStep>;

struct Flow {
  // An assertion is several stages: it makes its items, then acts on one.
  struct Stage {
    std::string name;
    Route route;
  };

  // What it is filed under, for those who read the file.
  std::string app;
  std::string test;
  std::string assertion;
  std::string noun;
  std::string list;
  std::vector<Stage> stages = {};

  // Null if there is none of this name.
  const Route* Find(std::string_view stage) const;

  std::string ToJson() const;
  // Throws Error, naming the fault.
  static Flow FromJson(std::string_view text);
};

// The steps that went and those that came, as "- step" and "+ step".
std::vector<std::string> Difference(const Route& before, const Route& after);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_FLOW_H_
