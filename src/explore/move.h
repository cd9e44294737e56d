// The values that exploration works with.

#ifndef SCREENPROOF_EXPLORE_MOVE_H_
#define SCREENPROOF_EXPLORE_MOVE_H_

#include <optional>
#include <string>
#include <vector>

#include "oracle/list/postcondition.h"
#include "ui/drawing.h"
#include "ui/step.h"

namespace screenproof::explore {

// What can be left out of a sequence when it is shrunk.
struct Move {
  enum class Kind { kStep, kRotate, kLeaveAndReturn, kRelaunch, kOperation };

  Kind kind = Kind::kStep;
  ui::Step step = {};

  // For an operation: on which kind of item and which of the model's items,
  // whether on a search's result, and what comes between typing and saving.
  oracle::Operation operation = oracle::Operation::kCreate;
  size_t list = 0;
  size_t item = 0;
  bool in_results = false;
  std::optional<Kind> interruption = {};
  // Whether it leaves all fields but the title's empty.
  bool lean = false;
};

using Moves = std::vector<Move>;

struct Bug {
  enum class Kind { kCrash, kBehavior, kList, kDisplay };

  Kind kind;
  // Equal for two reports of one bug.
  std::string signature;
  // A name for a test, such as "Crash".
  std::string name;
  std::string seen;
  // The statements that show it, of which `steps` act.
  std::vector<std::string> script = {};
  size_t steps = 0;
  std::vector<ui::Panel> panels = {};
  // The file that the panels were saved as.
  std::string picture = {};
  std::optional<ui::Incident> incident = std::nullopt;
};

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_MOVE_H_
