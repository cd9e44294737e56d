// What must be true of a list after each of the five operations.

#ifndef SCREENPROOF_ORACLE_LIST_POSTCONDITION_H_
#define SCREENPROOF_ORACLE_LIST_POSTCONDITION_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oracle/list/claim.h"
#include "ui/capture_files.h"
#include "ui/judgement.h"
#include "ui/lists.h"
#include "ui/query.h"
#include "ui/screen.h"
#include "ui/survey.h"

namespace screenproof::oracle {

// `after` is the list's page at each position that it was scrolled to; for a
// read it is the page that opened, and for a search the results.
Outcome CheckPostcondition(const Claim& claim, const ui::Screen& before,
                           std::span<const ui::ScreenPtr> after);

// The first of these effects that a list no longer shows. With none of the rows
// in it, it may be another list, and nothing is said to be missing.
std::optional<ui::Effect> FindUndone(const std::vector<ui::Effect>& effects,
                                     const ui::Survey& list);

// Judges a recorded trace on its claim.
ui::Judgement JudgeClaim(const ui::Recording& trace);

// Whether a web page has no more to show of an item than its row does: the row
// has the whole title, and that is no link within the app.
bool RowIsWholeItem(const ui::Screen& screen, const std::string& item);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_POSTCONDITION_H_
