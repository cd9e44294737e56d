// A list check's result in words and pictures.

#ifndef SCREENPROOF_CHECK_LIST_REPORT_H_
#define SCREENPROOF_CHECK_LIST_REPORT_H_

#include <string>

#include "check/search.h"
#include "check/wording.h"

namespace screenproof::check {

// A trial that is settled, or whose steps were the user's. `purpose` says why,
// for an operation that only prepares the real one.
Message ReportTrial(session::Session& session, const Search& search,
                    const Trial& trial, const std::string& purpose);

// A search that found no way.
Message ReportNoWay(session::Session& session, const Search& search,
                    const plan::Goal& goal, const std::string& purpose,
                    const Planners& planners);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_LIST_REPORT_H_
