// What to type.

#ifndef SCREENPROOF_PLAN_VALUES_H_
#define SCREENPROOF_PLAN_VALUES_H_

#include <optional>
#include <string>
#include <string_view>

#include "ui/screen.h"

namespace screenproof::plan {

// What the links begin with that fill a field.
constexpr std::string_view kLinkStart = "https://example.com/";

// Whether a field takes any text, and so can hold a title.
bool TakesFreeText(const ui::Screen& screen, const ui::Node& field);

// A value that suits a field other than the title's. Nothing for a field that
// is best left alone: a date, a password, or one that has a value.
std::optional<std::string> FillerFor(const ui::Screen& screen,
                                     const ui::Node& field);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_VALUES_H_
