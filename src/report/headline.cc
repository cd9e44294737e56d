#include "report/headline.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "check/wording.h"

namespace screenproof::report {

namespace {

// Two such parts fit into the 300 characters that a JUnit message gets.
constexpr size_t kLongestPart = 135;
// As many as EXPECT_EQ takes to show both of its values.
constexpr size_t kMostPlainLines = 5;

// A line that begins with "label: ", joined with those that continue it.
struct Labelled {
  std::string label;
  std::string text;
};

std::vector<Labelled> PartsOf(std::string_view message) {
  // Labels end in this column, or in the one before.
  constexpr size_t kColonColumn = 8;
  std::vector<Labelled> parts;
  for (const std::string_view line : base::Lines(message)) {
    if (line.find(": ") == kColonColumn) {
      parts.push_back({std::string(base::Trim(line.substr(0, kColonColumn))),
                       std::string(line.substr(kColonColumn + 2))});
    } else if (!parts.empty()) {
      parts.back().text += " " + std::string(base::Trim(line));
    }
  }
  return parts;
}

}  // namespace

std::string HeadlineOf(std::string_view message) {
  const std::vector<Labelled> parts = PartsOf(message);
  std::vector<std::string_view> lines = base::Lines(message);
  const auto inconclusive =
      std::ranges::find_if(lines, [](std::string_view line) {
        return line.starts_with(check::kInconclusive);
      });
  if (inconclusive != lines.end()) return std::string(*inconclusive);
  for (const char* const label : {"defect", "bug"}) {
    const auto count = std::ranges::count(parts, label, &Labelled::label);
    if (count > 0)
      return (count == 1 ? ""
                         : fmt::format("{} {}s. The first: ", count, label)) +
             std::ranges::find(parts, label, &Labelled::label)->text;
  }
  const auto actual = std::ranges::find(parts, "Actual", &Labelled::label);
  const auto expected = std::ranges::find(parts, "Expected", &Labelled::label);
  if (actual != parts.end() && expected != parts.end()) {
    const std::string wish = base::Shorten(expected->text, kLongestPart);
    return fmt::format(
        "Actual: {}. Expected: {}",
        base::Shorten(actual->text,
                      2 * kLongestPart - std::min(wish.size(), kLongestPart)),
        wish);
  }
  std::vector<std::string> plain;
  for (const std::string_view line : lines) {
    if (base::Trim(line).starts_with("steps:") ||
        plain.size() == kMostPlainLines)
      break;
    plain.emplace_back(base::Trim(line));
  }
  return base::Join(plain, " ");
}

}  // namespace screenproof::report
