// Chooses a value in whatever an input has opened: a calendar, a clock, wheels,
// a list of options or a dialog with a field.

#ifndef SCREENPROOF_PLAN_PICKING_H_
#define SCREENPROOF_PLAN_PICKING_H_

#include <optional>
#include <span>

#include "plan/moves.h"
#include "ui/form.h"

namespace screenproof::plan {

// The next move in the picker that is open, which ends by closing it.
std::optional<Move> NextPick(const Situation& now, const ui::Form& form);

// A move on a calendar, a clock or wheels among these widgets.
std::optional<Move> PickDateOrTime(const Situation& now, const ui::Entry& entry,
                                   std::span<const ui::Node> parts);

// The option to take: the test's, the noun's, or any that is a value and not
// the present one.
const ui::Node* ChooseOption(const Situation& now, const ui::Entry& entry,
                             const std::vector<const ui::Node*>& options);

// What the test has given for an input, or null.
const std::string* GivenFor(const Goal& goal, const ui::Entry& entry);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_PICKING_H_
