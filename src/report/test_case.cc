#include "report/test_case.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace screenproof::report {

using Status = TestCase::Status;

int Result::rank() const {
  return status == Status::kFailed    ? 0
         : status == Status::kError   ? 1
         : flaky                      ? 2
         : status == Status::kSkipped ? 3
                                      : 4;
}

const char* Result::word() const {
  constexpr const char* kWords[] = {"failed", "inconclusive", "flaky",
                                    "skipped", "passed"};
  return kWords[rank()];
}

std::vector<std::string> WarningsIn(std::string_view text) {
  constexpr std::string_view kLabel = " warning: ";
  std::vector<std::string> warnings;
  for (const std::string_view line : base::Lines(text)) {
    if (line.starts_with(kLabel) &&
        std::ranges::count(warnings, line.substr(kLabel.size())) == 0)
      warnings.emplace_back(line.substr(kLabel.size()));
  }
  return warnings;
}

Totals::Totals(const std::vector<Result>& results) {
  for (const Result& result : results) {
    ++tests;
    failures += result.status == Status::kFailed ? 1 : 0;
    errors += result.status == Status::kError ? 1 : 0;
    skipped += result.status == Status::kSkipped ? 1 : 0;
    flaky += result.flaky ? 1 : 0;
    seconds += result.seconds;
  }
}

std::string Totals::ToString() const {
  return fmt::format(
      "{} test{}: {} passed, {} failed, {} inconclusive, {} skipped{}", tests,
      tests == 1 ? "" : "s", tests - failures - errors - skipped, failures,
      errors, skipped,
      flaky == 0 ? "" : fmt::format("; {} passed only on a retry", flaky));
}

}  // namespace screenproof::report
