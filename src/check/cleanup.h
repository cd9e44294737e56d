#ifndef SCREENPROOF_CHECK_CLEANUP_H_
#define SCREENPROOF_CHECK_CLEANUP_H_

#include "check/app_run.h"

namespace screenproof::check {

// Deletes the test's items through the app, if its data may outlive the test.
// It never throws; what stays is named in a warning.
void RemoveItems(AppRun& run, const Leftovers& left);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_CLEANUP_H_
