#include "oracle/list/same_value.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/numbers.h"
#include "base/text.h"
#include "ui/lists.h"
#include "words/lexicon.h"

namespace screenproof::oracle {

namespace {

using ValueKind = ui::Input::Kind;

std::string LettersOf(std::string_view text) {
  return base::Join(base::Words(base::WithAsciiDigits(text)), "");
}

// An app may show an expense with a minus, but may not drop one.
bool HasNumber(std::string_view text, const base::Number& wanted) {
  return std::ranges::any_of(
      base::NumbersIn(text), [&](const base::Number& number) {
        return (number.is_negative || !wanted.is_negative) &&
               std::ranges::any_of(wanted.readings, [&](double reading) {
                 return number.Is(reading);
               });
      });
}

// Apps silently hold a rating, an hour, a day or a year to its range.
bool IsAtALimit(const base::Number& entered, const base::Number& now) {
  constexpr std::array kUpperLimits = {5,  7,  10, 12, 20, 23,
                                       24, 28, 30, 31, 50};
  constexpr std::array kLowerLimits = {60, 100, 1000, 1900, 1970, 2000};
  const double value = now.readings.front();
  return value < entered.readings.back()
             ? std::ranges::count(kUpperLimits, value) > 0
             : std::ranges::count(kLowerLimits, value) > 0;
}

// The numbers of a date or a time in no order, with a year and an hour in their
// short form.
std::vector<int> PartsOfMoment(std::string_view text, ValueKind kind) {
  constexpr int kCentury = 100;
  constexpr int kHalfDay = 12;
  std::vector<int> parts = base::IntegersIn(text);
  if (kind == ValueKind::kTime && !parts.empty()) parts.front() %= kHalfDay;
  for (int& part : parts) part %= kCentury;
  std::ranges::sort(parts);
  return parts;
}

Sameness CompareMoments(const ui::Entry& entered, const std::string& now) {
  const ui::Input& input = entered.input;
  const std::vector<int> before = PartsOfMoment(input.value, input.kind);
  const std::vector<int> after = PartsOfMoment(now, input.kind);
  const words::Words old_words = base::Words(base::WithoutDigits(input.value));
  const words::Words new_words = base::Words(base::WithoutDigits(now));
  // One may be "Tomorrow", or have the month by its name.
  if (before.empty() || before.size() != after.size() ||
      old_words.size() != new_words.size())
    return Sameness::kUnknown;
  if (before != after) return Sameness::kDifferent;
  const auto abridges = [](const std::string& a, const std::string& b) {
    return a.starts_with(b) || b.starts_with(a);
  };
  return std::ranges::is_permutation(old_words, new_words, abridges)
             ? Sameness::kSame
             : Sameness::kDifferent;
}

Sameness CompareNumbers(const ui::Input& input, const std::string& now) {
  const std::vector<base::Number> before = base::NumbersIn(input.value);
  const std::vector<base::Number> after = base::NumbersIn(now);
  if (before.size() != 1 || after.size() != 1) return Sameness::kUnknown;
  if (HasNumber(now, before.front())) return Sameness::kSame;
  // A field that has not said that it takes a fraction may round one.
  constexpr int kFractionFlag = 0x2000;
  const bool may_round = (input.node->input_type & kFractionFlag) == 0 &&
                         before.front().has_fraction &&
                         std::abs(before.front().readings.back() -
                                  after.front().readings.back()) < 1;
  return may_round || IsAtALimit(before.front(), after.front())
             ? Sameness::kUnknown
             : Sameness::kDifferent;
}

}  // namespace

Sameness CompareValues(const ui::Entry& entered, const ui::Input& now) {
  const ui::Input& input = entered.input;
  if (base::Fold(input.value) == base::Fold(now.value)) return Sameness::kSame;
  // A mask hides it.
  if (now.kind == ValueKind::kPassword || base::Contains(now.value, "••") ||
      base::Contains(now.value, "**"))
    return Sameness::kUnknown;
  if (now.value.empty() ||
      (entered.was_entered() && now.value == entered.first_value))
    return input.is_loose ||
                   (input.kind == ValueKind::kToggle && entered.had_side_effect)
               ? Sameness::kUnknown
               : Sameness::kDifferent;
  switch (input.kind) {
    case ValueKind::kInteger:
    case ValueKind::kDecimal:
    case ValueKind::kSlider:
    case ValueKind::kWheel:
      return CompareNumbers(input, now.value);
    case ValueKind::kDate:
    case ValueKind::kTime:
      return CompareMoments(entered, now.value);
    case ValueKind::kChoice:
    case ValueKind::kGroup:
      // An option's text may hold a balance or a count.
      return base::WithoutDigits(LettersOf(input.value)) ==
                         base::WithoutDigits(LettersOf(now.value)) &&
                     !base::WithoutDigits(LettersOf(now.value)).empty()
                 ? Sameness::kSame
             : ShowsValue(now.value, input) || ShowsValue(input.value, now)
                 ? Sameness::kSame
                 : Sameness::kDifferent;
    default:
      return ShowsValue(now.value, input) ? Sameness::kSame
             : input.is_loose             ? Sameness::kUnknown
                                          : Sameness::kDifferent;
  }
}

bool ShowsValue(std::string_view text, const ui::Input& input) {
  switch (input.kind) {
    case ValueKind::kToggle:
    case ValueKind::kSlider:
    case ValueKind::kWheel:
      return false;
    case ValueKind::kInteger:
    case ValueKind::kDecimal: {
      const std::vector<base::Number> numbers = base::NumbersIn(input.value);
      return !numbers.empty() && HasNumber(text, numbers.front());
    }
    case ValueKind::kDate:
    case ValueKind::kTime: {
      const std::vector<int> parts = PartsOfMoment(input.value, input.kind);
      return ui::TextHolds(text, input.value) ||
             (parts.size() > 1 &&
              std::ranges::includes(PartsOfMoment(text, input.kind), parts));
    }
    default: {
      // A link may lose its scheme, and a phone number gain brackets.
      const std::string letters = LettersOf(input.value.substr(
          base::Contains(input.value, "://") ? input.value.find("://") : 0));
      return ui::TextShows(text, input.value) ||
             (!letters.empty() && base::Contains(LettersOf(text), letters));
    }
  }
}

bool IsSpoiltNumber(std::string_view text, std::string_view number) {
  constexpr double kOnePlace = 10;
  const std::vector<base::Number> shown = base::NumbersIn(text);
  const std::vector<base::Number> entered = base::NumbersIn(number);
  if (shown.size() != 1 || entered.size() != 1) return false;
  const double value = entered.front().readings.back();
  return std::ranges::any_of(
      std::array{0.0, value * kOnePlace, value * kOnePlace * kOnePlace,
                 value / kOnePlace / kOnePlace},
      [&](double spoilt) { return shown.front().Is(spoilt); });
}

}  // namespace screenproof::oracle
