#ifndef SCREENPROOF_CHECK_LIST_CHECK_H_
#define SCREENPROOF_CHECK_LIST_CHECK_H_

#include <string_view>

#include "oracle/list/postcondition.h"
#include "screenproof/checks.h"
#include "session/session.h"

namespace screenproof::check {

// Finds a way to do an operation on the app's list, does it, and judges the
// list. The model plans first if one is configured, and the rules take over
// from it.
CheckResult CheckList(session::Session& session, oracle::Operation operation,
                      std::string_view noun,
                      const internal::ListOptions& options);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_LIST_CHECK_H_
