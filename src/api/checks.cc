// Turns what a check throws into the verdict that it stands for.

#include "screenproof/checks.h"

#include "api/current_test.h"
#include "check/display_check.h"
#include "check/list_check.h"
#include "check/wording.h"

namespace screenproof::internal {
namespace {

template <typename Check>
CheckResult Guarded(session::Session& session, Check run) {
  try {
    return run();
  } catch (const session::AppDied& death) {
    return check::Message()
        .Add("Expected", "the app keeps running")
        .Add("Actual", death.what())
        .Finish(Verdict::kFail, session);
  } catch (const base::Error& error) {
    return check::Message(error.what()).Finish(Verdict::kInconclusive, session);
  }
}

}  // namespace

CheckResult CheckList(App& app, std::string_view operation,
                      std::string_view noun, const ListOptions& options) {
  return Guarded(app.session(), [&] {
    return check::CheckList(app.session(), api::CurrentFlows(),
                            oracle::OperationNamed(operation).value(), noun,
                            options);
  });
}

CheckResult CheckDisplay(App& app, const DisplayOptions& options) {
  return Guarded(app.session(), [&] {
    return check::CheckDisplay(app.session(), api::CurrentLedger(), options);
  });
}

}  // namespace screenproof::internal
