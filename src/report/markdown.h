// The summary for a GitHub job.

#ifndef SCREENPROOF_REPORT_MARKDOWN_H_
#define SCREENPROOF_REPORT_MARKDOWN_H_

#include <string>
#include <vector>

#include "report/test_case.h"

namespace screenproof::report {

// The totals, and a row for each test that did not plainly pass.
std::string MarkdownOf(const std::vector<Result>& results);

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_MARKDOWN_H_
