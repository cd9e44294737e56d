// What must be true of a list after each of the five operations.

#ifndef SCREENPROOF_ORACLE_LIST_POSTCONDITION_H_
#define SCREENPROOF_ORACLE_LIST_POSTCONDITION_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oracle/list/dum.h"
#include "ui/action.h"
#include "ui/capture_files.h"
#include "ui/finding.h"
#include "ui/query.h"
#include "ui/screen.h"

namespace screenproof::oracle {

enum class Operation { kCreate, kUpdate, kDelete, kRead, kSearch };

std::string_view NameOf(Operation operation);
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

  // The rows of that list that show a title.
  std::vector<ListRow> RowsShowing(const ui::Screen& screen,
                                   const std::string& title) const;

  // Such as: the list gains one row with "Milk"
  std::string Expectation() const;
};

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
};

// `after` is the list's page at each position that it was scrolled to; for a
// read it is the page that opened, and for a search the results.
Outcome CheckPostcondition(const Claim& claim, const ui::Screen& before,
                           std::span<const ui::Screen* const> after);

// Judges a recorded trace on its claim.
ui::Judgement JudgeClaim(const ui::Trace& trace);

// Whether a web page has no more to show of an item than its row does: the row
// has the whole title, and that is no link within the app.
bool RowIsWholeItem(const ui::Screen& screen, const std::string& item);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_POSTCONDITION_H_
