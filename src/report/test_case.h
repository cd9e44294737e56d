#ifndef SCREENPROOF_REPORT_TEST_CASE_H_
#define SCREENPROOF_REPORT_TEST_CASE_H_

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/exchanges.h"
#include "session/evidence.h"

namespace screenproof::report {

// One attempt at a test.
struct TestCase {
  enum class Status { kPassed, kFailed, kError, kSkipped };

  std::string program;
  std::string suite;
  std::string name;
  Status status = Status::kPassed;
  double seconds = 0;
  // One line, and the whole text.
  std::string summary;
  std::string details;
  // The command that runs it again.
  std::string rerun;
  // The folder of the tests' sources, or an empty path.
  base::Path project;
  // Null if it used no app.
  std::shared_ptr<const session::Evidence> evidence;
  std::vector<model::Exchange> exchanges;

  bool is_red() const {
    return status == Status::kFailed || status == Status::kError;
  }
};

// What the record of a test says of it, over all of its attempts.
struct Result {
  // Names the test's files.
  std::string key;
  std::string suite;
  std::string name;
  TestCase::Status status = TestCase::Status::kPassed;
  double seconds = 0;
  std::string summary;
  // It passed after an attempt that did not.
  bool flaky = false;
  int warnings = 0;
  // Its package and version, or an empty string.
  std::string app = {};

  bool is_red() const {
    return status == TestCase::Status::kFailed ||
           status == TestCase::Status::kError;
  }

  // "failed", "inconclusive", "flaky", "skipped" or "passed", and the place of
  // that word in this list.
  const char* word() const;
  int rank() const;
};

// The warnings among the lines of a text, each once.
std::vector<std::string> WarningsIn(std::string_view text);

struct Totals {
  explicit Totals(const std::vector<Result>& results = {});
  // Such as "3 tests: 2 passed, 1 failed, 0 inconclusive, 0 skipped".
  std::string ToString() const;

  int tests = 0;
  int failures = 0;
  int errors = 0;
  int skipped = 0;
  int flaky = 0;
  double seconds = 0;
};

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_TEST_CASE_H_
