#include "report/test_case.h"

#include <fmt/core.h>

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
