// report.html: one file that loads nothing and runs no script.

#ifndef SCREENPROOF_REPORT_HTML_H_
#define SCREENPROOF_REPORT_HTML_H_

#include <string>
#include <vector>

#include "base/files.h"
#include "report/test_case.h"

namespace screenproof::report {

// The evidence of one attempt. Pictures link to their files under `folder`.
std::string SectionOf(const TestCase& test, const base::Path& folder);

// A section, followed by those of the attempts before it, if there were any.
std::string AfterEarlier(const std::string& section,
                         const std::string& earlier);

// The page, with a section for each result.
std::string PageOf(const std::vector<Result>& results,
                   const std::vector<std::string>& sections);

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_HTML_H_
