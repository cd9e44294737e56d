#include "plan/values.h"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <chrono>
#include <ctime>

#include "base/numbers.h"
#include "base/text.h"
#include "oracle/list/titles.h"
#include "ui/name.h"

namespace screenproof::plan {

namespace {

using InputKind = ui::Input::Kind;
using words::Meaning;

constexpr auto kShapeNames = std::to_array<std::string_view>(
    {"word", "name", "integer", "small", "decimal", "year", "phone", "email",
     "link", "earlier_date", "later_date", "time", "password"});

// Of letters alone, as user names and codes must be, and in no title or
// command.
constexpr auto kFillers = std::to_array<std::string_view>(
    {"Marlow",  "Tindale", "Fenwick", "Ashby",   "Kendal", "Dunmore",
     "Penrith", "Oakham",  "Selby",   "Thirsk",  "Ludlow", "Bexley",
     "Corwen",  "Girvan",  "Harlech", "Ilkley",  "Jarrow", "Nairn",
     "Redcar",  "Totnes",  "Ulster",  "Ventnor", "Whitby"});

uint32_t SeedOf(const std::string& title) {
  constexpr int kHexDigits = 6;
  constexpr int kHex = 16;
  return static_cast<uint32_t>(
      std::stoul(base::Sha256(title).substr(0, kHexDigits), nullptr, kHex));
}

// From 32 to 59, so that it is no day, no hour and no title's number.
int WholeNumber(size_t seed) {
  constexpr int kLeast = 32;
  constexpr size_t kCount = 28;
  // It shares no factor with the count, so each field gets another.
  constexpr size_t kStride = 5;
  return kLeast + static_cast<int>(seed * kStride % kCount);
}

std::tm DayAfterToday(int days) {
  return fmt::localtime(std::chrono::system_clock::to_time_t(
      std::chrono::system_clock::now() + std::chrono::days(days)));
}

// In the format of the field's value or of its hint, and else as ISO 8601 has
// it.
std::string DateFor(const ui::Input& input, int days) {
  std::string pattern = base::Fold(input.label + " " + input.node->hint);
  const size_t begin =
      std::min({pattern.find("dd"), pattern.find("mm"), pattern.find("yy")});
  pattern =
      begin == std::string::npos
          ? ""
          : pattern.substr(begin,
                           pattern.find_first_not_of("dmy./-", begin) - begin);
  const auto spell = [](std::string format, const std::tm& day) {
    for (const auto& [letters, code] :
         {std::pair{"yyyy", "%Y"}, {"yy", "%y"}, {"mm", "%m"}, {"dd", "%d"}})
      format = base::ReplaceAll(format, letters, code);
    return fmt::format(fmt::runtime("{:" + format + "}"), day);
  };
  for (const char* const known :
       {"dd/mm/yyyy", "mm/dd/yyyy", "dd.mm.yyyy", "dd-mm-yyyy", "yyyy/mm/dd"}) {
    if (input.value == spell(known, DayAfterToday(0))) pattern = known;
  }
  const bool has_time =
      input.node->is_web() && input.node->input_type == ui::kDateAndTimeType;
  return spell(base::Contains(pattern, "dd") && base::Contains(pattern, "yy")
                   ? pattern
                   : "yyyy-mm-dd",
               DayAfterToday(days)) +
         (has_time ? "T10:45" : "");
}

std::vector<Shape> ShapesOf(InputKind kind, const ui::Input& input) {
  using enum Shape;
  const bool is_later =
      words::Says(input.label + " " + input.id, Meaning::kLater);
  switch (kind) {
    case InputKind::kInteger:
      if (words::Says(input.label + " " + input.id, Meaning::kYear))
        return {kYear, kSmall};
      return {kInteger, kSmall, kYear, kPhone};
    case InputKind::kDecimal:
      // Where only the label has said so, a fraction may be refused.
      return {kDecimal, kInteger, kSmall, kWord};
    case InputKind::kPhone:
      return {kPhone, kInteger};
    case InputKind::kEmail:
      return {kEmail};
    case InputKind::kLink:
      return {kLink, kWord};
    case InputKind::kPassword:
      return {kPassword, kYear};
    case InputKind::kDate:
      return {is_later ? kLaterDate : kEarlierDate,
              is_later ? kEarlierDate : kLaterDate};
    case InputKind::kTime:
      return {kTime, kSmall};
    default:
      return {kWord, kInteger, kLink, kEmail, kPhone, kLaterDate};
  }
}

// "From 1 to 10", "at least 8 characters", "must have 4 digits".
std::vector<std::string> ValuesWithin(const ui::Entry& entry,
                                      const std::string& word) {
  constexpr int kLongest = 64;
  const std::vector<int> limits = base::IntegersIn(entry.complaint);
  if (limits.empty() || limits.front() < 0 || limits.back() < 0) return {};
  std::vector<std::string> values;
  const bool is_text = entry.input.kind == InputKind::kText ||
                       entry.input.kind == InputKind::kPassword;
  if (!is_text && limits.size() > 1)
    values.push_back(
        std::to_string((int64_t{limits.front()} + limits.back() + 1) / 2));
  if (!is_text && limits.size() == 1)
    values = {std::to_string(int64_t{limits.front()} + 1),
              std::to_string(limits.front() - 1)};
  if (limits.front() > 1 && limits.front() <= kLongest) {
    std::string filled;
    while (std::ssize(filled) < limits.front())
      filled += is_text ? word : "2468135790";
    values.push_back(filled.substr(0, limits.front()));
  }
  return values;
}

std::string Joined(const std::string& title, std::string_view between) {
  return base::Join(base::Words(title), between);
}

}  // namespace

std::span<const std::string_view> ShapeNames() { return kShapeNames; }

std::string ValueFor(Shape shape, const ui::Input& input,
                     const std::string& title, size_t place) {
  constexpr int kSmallest = 2;
  constexpr int kSmallCount = 3;
  constexpr int kEarliestYear = 1950;
  const size_t seed = SeedOf(title) + place;
  const std::string word(kFillers[seed % kFillers.size()]);
  std::string value;
  switch (shape) {
    case Shape::kWord:
      value = word;
      break;
    case Shape::kName:
      value = PrerequisiteFor(title);
      break;
    case Shape::kInteger:
      value = std::to_string(WholeNumber(seed));
      break;
    case Shape::kSmall:
      value = std::to_string(kSmallest + seed % kSmallCount);
      break;
    // A half is exact in binary, and no app rounds it to two places.
    case Shape::kDecimal:
      value = fmt::format("{}.5", WholeNumber(seed));
      break;
    case Shape::kYear:
      value = std::to_string(kEarliestYear + WholeNumber(seed));
      break;
    // 555-0100 to 555-0199 are kept for fiction, and example.com for examples.
    case Shape::kPhone:
      value = fmt::format("20255501{}", WholeNumber(seed));
      break;
    case Shape::kEmail:
      value =
          fmt::format("{}{}@example.com", base::Fold(word), WholeNumber(seed));
      break;
    case Shape::kLink:
      value = fmt::format("https://example.com/{}", seed);
      break;
    case Shape::kEarlierDate:
      return DateFor(input, -1);
    case Shape::kLaterDate:
      return DateFor(input, 1);
    case Shape::kTime:
      value = fmt::format("10:{}", WholeNumber(seed));
      break;
    // The same in each field, since the second confirms the first.
    case Shape::kPassword:
      value = input.node->input_type % 2 == 0 && input.node->input_type != 0
                  ? "246813"
                  : "Quiet-river-2468";
      break;
  }
  return input.node->max_length > 0 ? value.substr(0, input.node->max_length)
                                    : value;
}

std::vector<std::string> ValuesFor(const ui::Entry& entry,
                                   const std::string& title, size_t place) {
  const ui::Input& input = entry.input;
  std::vector<std::string> values =
      ValuesWithin(entry, ValueFor(Shape::kWord, input, title, place));
  const auto add = [&](InputKind kind) {
    for (const Shape shape : ShapesOf(kind, input))
      values.push_back(ValueFor(shape, input, title, place));
  };
  for (const auto& [meaning, kind] :
       {std::pair{Meaning::kEmail, InputKind::kEmail},
        {Meaning::kLink, InputKind::kLink},
        {Meaning::kPhone, InputKind::kPhone},
        {Meaning::kNumber, InputKind::kInteger}}) {
    if (input.kind == InputKind::kText && words::Says(entry.complaint, meaning))
      add(kind);
  }
  // A default lies within the app's limits, and so does its neighbour.
  const std::optional<double> preset = base::ParseNumber(entry.first_value);
  if (input.kind == InputKind::kInteger && preset > 1)
    values.push_back(fmt::format("{}", *preset + 1));
  // A beginning brings the suggestions, of which one may have to be taken.
  if (input.is_loose && entry.touches > 0 && !entry.complaint.empty())
    values.insert(values.end(), {"an", "e"});
  if (input.kind == InputKind::kText && !entry.complaint.empty())
    values.push_back(base::Fold(ValueFor(Shape::kWord, input, title, place)));
  add(input.kind);
  if (entry.touches > 0) values.push_back(entry.first_value);
  return values;
}

std::optional<Shape> ShapeOf(const std::string& value, const ui::Input& input,
                             const std::string& title, size_t place) {
  for (size_t i = 0; i < kShapeNames.size(); ++i) {
    if (ValueFor(static_cast<Shape>(i), input, title, place) == value)
      return static_cast<Shape>(i);
  }
  return std::nullopt;
}

std::string PrerequisiteFor(const std::string& title) {
  // No field of a form comes so far down.
  const size_t seed = SeedOf(title) + kFillers.size() - 1;
  return fmt::format("{} {}", kFillers[seed % kFillers.size()],
                     kFillers[(seed - 1) % kFillers.size()]);
}

std::string TitleAs(Shape shape, const std::string& title) {
  switch (shape) {
    case Shape::kInteger:
      return std::to_string(oracle::NumberFor(title));
    case Shape::kDecimal:
      return fmt::format("{}.5", oracle::NumberFor(title));
    case Shape::kPhone:
      return fmt::format("20255501{}", oracle::NumberFor(title));
    case Shape::kEmail:
      return Joined(title, "") + "@example.com";
    case Shape::kLink:
      return "https://example.com/" + Joined(title, "");
    default:
      return Joined(title, "");
  }
}

std::optional<Shape> ShapeOfTitle(const std::string& text) {
  constexpr size_t kDigitsOfPhone = 10;
  if (base::ParseNumber(text))
    return base::Contains(text, ".")      ? Shape::kDecimal
           : text.size() < kDigitsOfPhone ? Shape::kInteger
                                          : Shape::kPhone;
  if (base::Contains(text, "@")) return Shape::kEmail;
  if (text.starts_with("https:")) return Shape::kLink;
  return text.empty() ||
                 std::islower(static_cast<unsigned char>(text.front())) == 0
             ? std::nullopt
             : std::optional(Shape::kWord);
}

std::vector<std::string> TitlesFor(InputKind kind, const std::string& title) {
  using enum Shape;
  const auto as = [&](Shape shape) { return TitleAs(shape, title); };
  switch (kind) {
    case InputKind::kText:
      return {title, as(kWord), as(kLink), as(kInteger), as(kEmail)};
    case InputKind::kDecimal:
      return {as(kDecimal), as(kInteger)};
    case InputKind::kInteger:
      return {as(kInteger)};
    case InputKind::kPhone:
      return {as(kPhone), as(kInteger)};
    case InputKind::kEmail:
      return {as(kEmail)};
    case InputKind::kLink:
      return {as(kLink)};
    default:
      return {};
  }
}

bool TakesFreeText(const ui::Screen& screen, const ui::Node& field) {
  return field.editable && field.enabled && !ui::IsSearchField(screen, field) &&
         ui::KindOfField(screen, field) == InputKind::kText;
}

int Today() { return DayAfterToday(0).tm_mday; }

}  // namespace screenproof::plan
