// The one line that stands for a failure in JUnit XML and in the summaries.

#ifndef SCREENPROOF_REPORT_HEADLINE_H_
#define SCREENPROOF_REPORT_HEADLINE_H_

#include <string>
#include <string_view>

namespace screenproof::report {

// Says what happened, from the message of a check or of a GoogleTest assertion.
std::string HeadlineOf(std::string_view message);

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_HEADLINE_H_
