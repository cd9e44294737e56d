// Numbers in text, however a locale writes them.

#ifndef SCREENPROOF_BASE_NUMBERS_H_
#define SCREENPROOF_BASE_NUMBERS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace screenproof::base {

struct Number {
  // Without the sign. "1.234" has two readings, since the point may group
  // digits.
  std::vector<double> readings;
  bool is_negative = false;
  bool has_fraction = false;

  bool Is(double magnitude) const;
};

// The amounts in a text, in digits of any script. The parts of a date or a time
// are none.
std::vector<Number> NumbersIn(std::string_view text);

// The value of a text that is only a number, with a point for its fraction.
std::optional<double> ParseNumber(std::string_view text);

bool ShowsNumber(std::string_view text, double magnitude);

// Each run of digits, as in a date.
std::vector<int> IntegersIn(std::string_view text);

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_NUMBERS_H_
