#include "report/markdown.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace screenproof::report {
namespace {

// In a code span nothing is markup, a link or a mention. Only a backtick would
// end it, and a bar the cell.
std::string Cell(const std::string& text) {
  std::string plain = base::ReplaceAll(
      base::ReplaceAll(base::Clean(text), "\\|", "\\ |"), "|", "\\|");
  std::ranges::replace(plain, '`', '\'');
  std::ranges::replace_if(
      plain, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  return plain.empty() ? "" : "`" + plain + "`";
}

}  // namespace

std::string MarkdownOf(const std::vector<Result>& results) {
  // GitHub takes a summary of up to 1 MiB.
  constexpr int kMostRows = 100;
  std::string text =
      fmt::format("### screenproof\n\n{}.\n", Totals(results).ToString());
  int rows = 0;
  for (const Result& result : results) {
    if (result.status == TestCase::Status::kPassed && !result.flaky &&
        result.warnings == 0)
      continue;
    if (++rows == 1) text += "\n| result | test | why |\n| --- | --- | --- |\n";
    if (rows <= kMostRows)
      text += fmt::format(
          "| {} | {} | {} |\n", result.word(),
          Cell(base::Shorten(result.suite + "." + result.name, 200)),
          Cell(result.summary.empty()
                   ? fmt::format("warnings: {}", result.warnings)
                   : result.summary));
  }
  if (rows > kMostRows)
    text += fmt::format("\n{} more are not listed.\n", rows - kMostRows);
  return text + "\nThe pictures and the steps are in `report.html`.\n";
}

}  // namespace screenproof::report
