// JUnit XML, as Jenkins, GitLab and Azure read it.

#ifndef SCREENPROOF_REPORT_JUNIT_H_
#define SCREENPROOF_REPORT_JUNIT_H_

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "report/test_case.h"

namespace screenproof::report {

// A <testcase>. `earlier` is the record that the test's last attempt left, or
// empty; what went wrong there is carried over as a rerun.
std::string RecordOf(const TestCase& test, const std::string& earlier,
                     const base::Path& folder);

// Nothing if it is no record.
std::optional<Result> ResultOf(const std::string& record);

// The whole file, from records that ResultOf takes.
std::string JunitOf(const std::vector<std::string>& records);

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_JUNIT_H_
