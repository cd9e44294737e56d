#ifndef SCREENPROOF_CHECK_LIST_CHECK_H_
#define SCREENPROOF_CHECK_LIST_CHECK_H_

#include <string_view>

#include "check/app_run.h"
#include "oracle/list/postcondition.h"
#include "plan/flow_store.h"
#include "screenproof/checks.h"

namespace screenproof::check {

// Does an operation on the app's list, and judges the list. The steps come from
// the user, a saved flow, the model or the rules, in that order.
CheckResult CheckList(AppRun& run, plan::FlowStore& flows,
                      oracle::Operation operation, std::string_view noun,
                      const internal::ListOptions& options);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_LIST_CHECK_H_
