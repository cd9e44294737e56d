// Takes the last release as the specification of the next.

#ifndef SCREENPROOF_EXPLORE_COMPARISON_H_
#define SCREENPROOF_EXPLORE_COMPARISON_H_

#include <string>

#include "check/ledger.h"
#include "explore/explorer.h"

namespace screenproof::explore {

// Starts the old APK on a hosted device of its own, and takes the steps that
// the new build's run has taken. Throws Error if it is of another app or does
// not start.
std::unique_ptr<check::AppRun> LaunchOldBuild(
    check::AppRun& new_run, const std::string& apk,
    std::shared_ptr<session::Evidence> evidence);

// Explores both builds, takes each one's steps on the other, and reports what
// has got worse.
Outcome CompareBuilds(check::AppRun& old_run, check::AppRun& new_run,
                      check::Ledger& ledger,
                      const internal::ExploreOptions& options,
                      const Watcher& watcher = {});

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_COMPARISON_H_
