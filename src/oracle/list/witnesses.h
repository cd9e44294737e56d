// The parts of Rule. A broken postcondition is a failure only with a witness
// that the app is at fault, and not the planner or the backend.

#ifndef SCREENPROOF_ORACLE_LIST_WITNESSES_H_
#define SCREENPROOF_ORACLE_LIST_WITNESSES_H_

#include <optional>
#include <string>

#include "oracle/list/ruling.h"

namespace screenproof::oracle {

inline Ruling Needing(Ruling::Need need, std::string row = "") {
  return {.need = need, .row = std::move(row)};
}
inline Ruling Undecided(std::string why) {
  return {ui::Judgement::CouldNotTell(std::move(why))};
}
inline Ruling Failing(const ListEvidence& evidence, std::string seen) {
  return {ui::Judgement::Found(
      "list_" + std::string(evidence.claim.kind().name), std::move(seen))};
}

// For a create, an update or a delete whose postcondition does not hold.
Ruling FindWitness(const ListEvidence& evidence, const Outcome& outcome);

// For an operation that did what it should to its own row, and `now` is the
// list since. It passes, with what was compared, if the other rows are
// unharmed.
Ruling JudgeOtherRows(const ListEvidence& evidence, const ui::Survey& now);

// Adds the item's other values to a ruling that passes so far.
Ruling JudgeWholeItem(const ListEvidence& evidence, Ruling passing);

// For a read and for a search.
Ruling JudgeRead(const ListEvidence& evidence);
Ruling JudgeSearch(const ListEvidence& evidence);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_WITNESSES_H_
