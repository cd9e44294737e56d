// What the steps so far show of an operation's progress.

#ifndef SCREENPROOF_ORACLE_LIST_PROGRESS_H_
#define SCREENPROOF_ORACLE_LIST_PROGRESS_H_

#include "oracle/list/claim.h"
#include "ui/step.h"

namespace screenproof::oracle {

// The step that got the claim's text into a field, or steps.end().
ui::Trace::const_iterator FindTyping(const Claim& claim,
                                     const ui::Trace& steps);

// Whether a step asked for a deletion, by its label or as a swipe.
bool AsksToDelete(const ui::Moment& moment);

// Whether the operation was asked for: a form filled in, or Delete chosen.
bool WasAskedFor(const Claim& claim, const ui::Trace& steps);

// Whether the form or the question has gone since.
bool WasSent(const Claim& claim, const ui::Trace& steps,
             const ui::Screen& list);

// The number, from 1, of the last step whose button says that it saves or
// deletes, or 0.
int SendingStep(const Claim& claim, const ui::Trace& steps);

// Whether a step has opened or selected the item, so that a page's own controls
// are now about it.
bool ItemIsChosen(const Claim& claim, const ui::Trace& steps);

// If the last step has led to a page that can hold the list, that page as it
// was before the operation. `known` are the pages that hold the item.
ui::ScreenPtr EarlierListPage(const Claim& claim, const ui::Trace& steps,
                              const std::vector<ui::ScreenPtr>& known);

// Whether the time has come to judge a create, an update or a delete. `list` is
// what EarlierListPage gave.
bool IsBackOnList(const Claim& claim, const ui::Trace& steps,
                  const ui::ScreenPtr& list);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_PROGRESS_H_
