// The operations on a list, and what one of them is said to have done.

#ifndef SCREENPROOF_ORACLE_LIST_CLAIM_H_
#define SCREENPROOF_ORACLE_LIST_CLAIM_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/lists.h"
#include "ui/query.h"

namespace screenproof::oracle {

enum class Operation { kCreate, kUpdate, kDelete, kRead, kSearch };

struct Claim;

struct Outcome {
  enum class State {
    kHolds,
    // Nothing shows that the operation happened. The planner may be to blame.
    kNoEffect,
    // The list is in a state that no correct run of the operation leaves.
    kBroken,
  };

  State state = State::kNoEffect;
  std::string seen;

  bool holds() const { return state == State::kHolds; }
};

// postcondition.cc has one for each operation.
struct OperationKind {
  Operation operation;
  std::string_view name;
  // With {item}, {value} and {bystander}.
  std::string_view expectation;
  // Whether it stores something.
  bool changes;
  Outcome (*postcondition)(const Claim& claim, const ui::Screen& before,
                           std::span<const ui::ScreenPtr> after);
};
std::span<const OperationKind> OperationKinds();
const OperationKind& About(Operation operation);
std::optional<Operation> OperationNamed(std::string_view name);

struct Claim {
  Operation operation = Operation::kCreate;
  // The item's title.
  std::string item;
  // Its title after an update; for a search, the query.
  std::string value;
  // The title of another item that must stay as it is, or empty.
  std::string bystander;
  // The list that is meant, if the user has said.
  std::optional<ui::Query> list = std::nullopt;

  const OperationKind& kind() const { return About(operation); }
  bool Is(Operation other) const { return operation == other; }
  // What must be typed: the title, the new title or the query.
  const std::string& text() const {
    return Is(Operation::kCreate) ? item : value;
  }
  std::string& text() { return Is(Operation::kCreate) ? item : value; }
  // The title that the item's row has once the operation is done.
  const std::string& title_after() const {
    return Is(Operation::kUpdate) ? value : item;
  }
  // The rows of that list that show a title.
  std::vector<ui::ListRow> RowsShowing(const ui::Screen& screen,
                                       const std::string& title) const;
  // Such as: the list gains one row with "Milk"
  std::string Expectation() const;
};

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_CLAIM_H_
