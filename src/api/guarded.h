// Turns what goes wrong in a scripted action into a result at the caller's
// line.

#ifndef SCREENPROOF_API_GUARDED_H_
#define SCREENPROOF_API_GUARDED_H_

#include <memory>
#include <string>

#include "api/current_test.h"
#include "api/script.h"

namespace screenproof::api {

// Each ends the test.
[[noreturn]] void EndByFailure(check::AppRun& run, Caller caller,
                               const std::string& what,
                               const ScriptFailure& failure);
[[noreturn]] void EndByDeath(check::AppRun& run, Caller caller,
                             const std::string& what,
                             const session::AppDied& death);

// `run` is a reference to the owner, as it may be made inside `step`.
template <typename Step>
auto Guarded(const std::unique_ptr<check::AppRun>& run, Caller caller,
             const std::string& what, Step step) {
  try {
    return step();
  } catch (const ScriptFailure& failure) {
    EndByFailure(*run, caller, what, failure);
  } catch (const session::AppDied& death) {
    EndByDeath(*run, caller, what, death);
  } catch (const base::Error& error) {
    ReportAndEndTest(caller, Inconclusive(error.what()));
  }
}

}  // namespace screenproof::api

#endif  // SCREENPROOF_API_GUARDED_H_
