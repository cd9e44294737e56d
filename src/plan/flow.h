// A way through an app that has worked, in a form that outlives the build that
// it was found on. docs/formats.md describes the file.

#ifndef SCREENPROOF_PLAN_FLOW_H_
#define SCREENPROOF_PLAN_FLOW_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/step.h"

namespace screenproof::plan {

// In a route's texts and labels, this stands for the item's title, and ${value}
// for the new title or the query.
constexpr std::string_view kItemSlot = "${item}";

using Route = std::vector<ui::Step>;

struct Flow {
  // An assertion is several stages: it makes its items, then acts on one.
  struct Stage {
    std::string name;
    Route route;
    // In a map of screens: the screen's name, and whether a walk got past its
    // sign-in.
    std::string title = {};
    bool is_passed = false;
  };

  // What it is filed under, for those who read the file.
  std::string app;
  std::string test;
  std::string assertion;
  std::string noun;
  std::string list = {};
  // For a map of screens, a digest of the APK that it was explored on.
  std::string build = {};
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
