// Fills a form with one strategy for each kind of input, and mends what the app
// refuses.

#ifndef SCREENPROOF_PLAN_FILLING_H_
#define SCREENPROOF_PLAN_FILLING_H_

#include <optional>
#include <string>

#include "plan/moves.h"
#include "ui/form.h"

namespace screenproof::plan {

// The next move on the form or in its picker. Nothing once it is ready to be
// sent.
std::optional<Move> NextFill(const Situation& now, const ui::Form& form,
                             Care care);

// What an app still refuses and what would help, or an empty string.
std::string DescribeRefusal(const ui::Form& form);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_FILLING_H_
