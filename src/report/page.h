// report.html: one file that loads nothing and runs no script.

#ifndef SCREENPROOF_REPORT_PAGE_H_
#define SCREENPROOF_REPORT_PAGE_H_

#include <string>
#include <vector>

#include "report/test_case.h"

namespace screenproof::report {

// The page, with a section for each result. Red results must come first.
std::string PageOf(const std::vector<Result>& results,
                   const std::vector<std::string>& sections);

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_PAGE_H_
