// Turns what a check throws into the verdict that it stands for.

#include "screenproof/checks.h"

#include "api/current_test.h"
#include "check/behavior_check.h"
#include "check/display_check.h"
#include "check/list_check.h"
#include "check/state_check.h"
#include "check/wording.h"
#include "explore/comparison.h"
#include "explore/explorer.h"
#include "explore/gate.h"

namespace screenproof {
namespace internal {
namespace {

template <typename Check>
CheckResult Judged(check::AppRun& run, Check check) {
  const auto result = [&] {
    try {
      return check();
    } catch (const session::AppDied& death) {
      const ui::Judgement crash = run.replayer.JudgeCrash(death.incident());
      return check::Message(crash)
          .Add("Expected", "the app keeps running")
          .Add("Actual", death.what())
          .Finish(run.session);
    } catch (const base::Error& error) {
      return check::Message(ui::Judgement::CouldNotTell(error.what()))
          .Finish(run.session);
    }
  }();
  api::NoteResult(result);
  return result;
}

}  // namespace

CheckResult CheckList(App& app, std::string_view operation,
                      std::string_view noun, const ListOptions& options) {
  return Judged(app.run(), [&] {
    return check::CheckList(app.run(), api::CurrentFlows(),
                            oracle::OperationNamed(operation).value(), noun,
                            options);
  });
}

CheckResult CheckDisplay(App& app, const DisplayOptions& options) {
  check::AppRun& run = app.run();
  return Judged(run, [&] {
    if (options.every_screen)
      return explore::ResultOf(
          run.session,
          explore::CheckEveryScreen(run, api::CurrentLedger(),
                                    api::CurrentFlows(), options),
          "no display defect on any screen", api::CurrentSuite());
    const ExploreOptions& unused = options.exploration;
    if (unused.deadline || unused.steps || !unused.avoided.empty() ||
        !unused.allowed.empty() || !options.exclusions.empty())
      throw base::Error(
          "Deadline, MaxSteps, Avoiding, Allowing and Excluding are for a walk "
          "through the app. Add EveryScreen(), or leave them out.");
    return check::InspectDisplay(run, api::CurrentLedger(), options).result;
  });
}

CheckResult CheckRegression(App& app, std::string_view old_apk,
                            const ExploreOptions& options) {
  check::AppRun& run = app.run();
  return Judged(run, [&] {
    if (run.session.DataLasts())
      throw base::Error(
          "Both builds would change the same data on the app's backend. Keep "
          "the app off the network, or "
          "give each its own data and set AppOptions::disposable_data.");
    const std::unique_ptr<check::AppRun> old_run = explore::LaunchOldBuild(
        run, std::string(old_apk),
        std::make_shared<session::Evidence>(run.session.evidence().folder() /
                                            "old-build"));
    return explore::ResultOf(
        run.session,
        explore::CompareBuilds(*old_run, run, api::CurrentLedger(), options),
        "nothing that is worse than in the old build", api::CurrentSuite());
  });
}

CheckResult CheckDme(App& app, const DmeOptions& options) {
  check::AppRun& run = app.run();
  return Judged(run, [&] {
    return explore::ResultOf(run.session,
                             explore::ExploreLists(run, options.noun, options),
                             "no data manipulation error", api::CurrentSuite());
  });
}

}  // namespace internal

CheckResult CheckState(App& app) {
  return internal::Judged(app.run(),
                          [&] { return check::CheckState(app.run()); });
}

CheckResult CheckBehavior(App& app) {
  return internal::Judged(
      app.run(), [&] { return check::CheckBehavior(app.run().session); });
}

}  // namespace screenproof
