// Asks a model about a list where comparing rows has not decided.

#ifndef SCREENPROOF_ORACLE_LIST_MODEL_VOTE_H_
#define SCREENPROOF_ORACLE_LIST_MODEL_VOTE_H_

#include <string>
#include <vector>

#include "model/chat.h"
#include "oracle/list/postcondition.h"

namespace screenproof::oracle {

// An operation whose form the app accepted, and that the list does not show.
struct Dispute {
  Claim claim;
  std::string noun;
  // Each action, with what it changed.
  std::vector<std::string> steps;
  // The number, from 1, of the step that sent the form.
  int sending_step = 0;
  ui::ScreenPtr before;
  ui::ScreenPtr after;
};

// Two of three separate answers must agree. An answer counts only if it points
// at the evidence: a row that is new, or the step that sent the form.
ui::Judgement Vote(model::Chat& chat, const Dispute& dispute,
                   base::Deadline deadline);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_MODEL_VOTE_H_
