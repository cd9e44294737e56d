#include "base/numbers.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.h"

namespace screenproof::base {

namespace {

constexpr std::string_view kDigits = "0123456789";
// Locales group digits in threes, and India's in twos before the last group.
constexpr size_t kGroup = 3;

bool IsDigitAt(std::string_view text, size_t at) {
  return at < text.size() && kDigits.find(text[at]) != std::string_view::npos;
}

size_t EndOfDigits(std::string_view text, size_t at) {
  return std::min(text.size(), text.find_first_not_of(kDigits, at));
}

double ValueOf(const std::string& digits) {
  double value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

// `runs` are the digits between the `marks`.
Number Read(const std::vector<std::string>& runs, const std::string& marks) {
  const auto are_groups = [&](size_t count) {
    return count == 1 ||
           (runs[count - 1].size() == kGroup && runs.front().size() <= kGroup &&
            marks.substr(0, count - 1).find_first_not_of(marks.front()) ==
                std::string::npos);
  };
  Number number;
  if (are_groups(runs.size()))
    number.readings.push_back(ValueOf(Join(runs, "")));
  if (!marks.empty() && (marks.back() == '.' || marks.back() == ',') &&
      std::ranges::count(marks, marks.back()) == 1 &&
      are_groups(runs.size() - 1)) {
    number.has_fraction = number.readings.empty();
    number.readings.push_back(
        ValueOf(Join({runs.begin(), runs.end() - 1}, "") + "." + runs.back()));
  }
  return number;
}

}  // namespace

bool Number::Is(double magnitude) const {
  // What a float of 32 bits loses.
  constexpr double kRounding = 1e-6;
  return std::ranges::any_of(readings, [&](double reading) {
    return std::abs(reading - magnitude) <= magnitude * kRounding;
  });
}

std::vector<Number> NumbersIn(std::string_view any_text) {
  // A currency's sign may stand between the minus and the digits.
  constexpr size_t kLongestCurrency = 5;
  const std::string text = WithAsciiDigits(Fold(any_text));
  std::vector<Number> numbers;
  size_t last_end = 0;
  for (size_t at = text.find_first_of(kDigits); at < text.size();
       at = text.find_first_of(kDigits, at)) {
    const size_t start = at;
    std::vector<std::string> runs;
    std::string marks;
    for (;; marks += text[at++]) {
      const size_t end = EndOfDigits(text, at);
      runs.push_back(text.substr(at, end - at));
      at = end;
      const bool is_group = EndOfDigits(text, at + 1) == at + 1 + kGroup;
      if (!IsDigitAt(text, at + 1) ||
          std::string_view(is_group ? ".,:/-' " : ".,:/-").find(text[at]) ==
              std::string::npos)
        break;
    }
    const size_t reach = std::min(start - last_end, kLongestCurrency);
    const std::string_view before =
        std::string_view{text}.substr(start - reach, reach);
    last_end = at;
    if (marks.find_first_of(":/-") != std::string::npos) continue;
    Number number = Read(runs, marks);
    number.is_negative = Contains(before, "-") || Contains(before, "(") ||
                         text.substr(at) == "-";
    if (!number.readings.empty()) numbers.push_back(std::move(number));
  }
  return numbers;
}

std::optional<double> ParseNumber(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(
      text.data(), text.data() + text.size(), value, std::chars_format::fixed);
  if (error != std::errc() || end != text.data() + text.size() ||
      !std::isfinite(value))
    return std::nullopt;
  return value;
}

bool ShowsNumber(std::string_view text, double magnitude) {
  return std::ranges::any_of(NumbersIn(text), [&](const Number& number) {
    return number.Is(magnitude);
  });
}

std::vector<int> IntegersIn(std::string_view any_text) {
  const std::string text = WithAsciiDigits(any_text);
  std::vector<int> integers;
  for (size_t at = text.find_first_of(kDigits); at < text.size();
       at = text.find_first_of(kDigits, at)) {
    const size_t end = EndOfDigits(text, at);
    std::from_chars(text.data() + at, text.data() + end,
                    integers.emplace_back(-1));
    at = end;
  }
  return integers;
}

}  // namespace screenproof::base
