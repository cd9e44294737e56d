// What report.html shows of one test.

#ifndef SCREENPROOF_REPORT_SECTION_H_
#define SCREENPROOF_REPORT_SECTION_H_

#include <string>

#include "base/files.h"
#include "report/test_case.h"

namespace screenproof::report {

// The evidence of one attempt. Paths under `folder` are shown relative to it.
std::string SectionOf(const TestCase& test, const base::Path& folder);

// A section, followed by those of the attempts before it, if there were any.
std::string AfterEarlier(const std::string& section,
                         const std::string& earlier);

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_SECTION_H_
