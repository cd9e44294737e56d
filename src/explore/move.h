// The values that exploration works with.

#ifndef SCREENPROOF_EXPLORE_MOVE_H_
#define SCREENPROOF_EXPLORE_MOVE_H_

#include <optional>
#include <string>
#include <vector>

#include "oracle/list/postcondition.h"
#include "replay/interruption.h"
#include "ui/drawing.h"
#include "ui/step.h"

namespace screenproof::explore {

// What can be left out of a sequence when it is shrunk.
struct Move {
  enum class Kind {
    kStep,
    kInterruption,
    // Turns the device, and leaves it so.
    kRotate,
    // Relaunches the app, and goes back to the page that it showed.
    kRevisit,
    // Relaunches it, and compares its list with the items that the operations
    // have made.
    kRelaunch,
    kOperation,
  };

  Kind kind = Kind::kStep;
  ui::Step step = {};
  // For an operation: on which kind of item and which of the model's items, and
  // whether on a search's result.
  oracle::Operation operation = oracle::Operation::kCreate;
  size_t list = 0;
  size_t item = 0;
  bool in_results = false;
  // For an operation, it comes between typing and saving.
  std::optional<replay::Interruption> interruption = {};
  // Whether an operation leaves all fields but the title's empty.
  bool lean = false;
  // Whether an interruption is also judged in pixels, and whether the plain
  // twin of a run goes without it.
  bool with_pixels = false;
  bool is_left_out_of_twin = false;

  // What was seen when it was first made: the state that it was made in, or 0,
  // and whether it may have changed data.
  size_t from = 0;
  bool changed = false;
};

using Moves = std::vector<Move>;

// A copy of the app's data that episodes start from, with the moves that made
// it.
struct Base {
  // Null for the app with no data.
  const Base* parent = nullptr;
  std::optional<int> copy = std::nullopt;
  // From the parent on. They end with a relaunch.
  Moves moves = {};
  // The state that the app starts in.
  size_t state = 0;
  int depth = 0;
  int uses = 0;
};

struct Path {
  // Null for a clean start.
  const Base* base = nullptr;
  Moves moves = {};
};

struct Bug {
  enum class Kind { kCrash, kBehavior, kTwin, kList, kDisplay };

  Kind kind;
  // Equal for two reports of one bug.
  std::string signature;
  // A name for a test, such as "CrashesWithNullPointerException".
  std::string name;
  std::string seen;
  // The statements that show it, of which `steps` act.
  std::vector<std::string> script = {};
  size_t steps = 0;
  std::vector<ui::Panel> panels = {};
  // The file that the panels were saved as.
  std::string picture = {};
  std::optional<ui::Incident> incident = std::nullopt;
  std::string expected = {};
  // The steps in words.
  std::string way = {};
  // The key of the fact that is wrong, or an empty string.
  std::string fact = {};
  // Its steps, until it has been reported.
  ui::Trace trace = {};
  // The ids of its display defects.
  std::vector<std::string> findings = {};
};

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_MOVE_H_
