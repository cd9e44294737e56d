// Whether a value is the one that was entered, however the app formats it.

#ifndef SCREENPROOF_ORACLE_LIST_SAME_VALUE_H_
#define SCREENPROOF_ORACLE_LIST_SAME_VALUE_H_

#include <string_view>

#include "ui/form.h"

namespace screenproof::oracle {

enum class Sameness { kSame, kDifferent, kUnknown };

// For the same input on another screen.
Sameness CompareValues(const ui::Entry& entered, const ui::Input& now);

// Whether any text holds an input's value.
bool ShowsValue(std::string_view text, const ui::Input& input);

// Whether a text has what is left of a number that has lost itself, its point
// or its fraction.
bool IsSpoiltNumber(std::string_view text, std::string_view number);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_SAME_VALUE_H_
