// Turns what a check throws into the verdict that it stands for.

#include "screenproof/checks.h"

#include "api/current_test.h"
#include "check/behavior_check.h"
#include "check/display_check.h"
#include "check/list_check.h"
#include "check/wording.h"
#include "explore/explorer.h"

namespace screenproof {
namespace internal {
namespace {

template <typename Check>
CheckResult Judged(session::Session& session, Check run) {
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
  return Judged(app.session(), [&] {
    return check::CheckList(app.session(), api::CurrentFlows(),
                            oracle::OperationNamed(operation).value(), noun,
                            options);
  });
}

CheckResult CheckDisplay(App& app, const DisplayOptions& options) {
  session::Session& session = app.session();
  return Judged(session, [&] {
    if (options.every_screen)
      return explore::ResultOf(
          session,
          explore::ExploreScreens(session, api::CurrentLedger(), options),
          "no display defect on any screen", api::CurrentSuite());
    const ExploreOptions& unused = options.exploration;
    if (unused.deadline || unused.steps || !unused.avoided.empty())
      throw base::Error(
          "Deadline, MaxSteps and Avoiding are for a walk through the app. Add "
          "EveryScreen(), or leave them out.");
    return check::InspectDisplay(session, api::CurrentLedger(), options).result;
  });
}

CheckResult CheckDme(App& app, const DmeOptions& options) {
  session::Session& session = app.session();
  return Judged(session, [&] {
    return explore::ResultOf(
        session, explore::ExploreLists(session, options.noun, options),
        "no data manipulation error", api::CurrentSuite());
  });
}

}  // namespace internal

CheckResult CheckBehavior(App& app) {
  return internal::Judged(app.session(),
                          [&] { return check::CheckBehavior(app.session()); });
}

}  // namespace screenproof
