#include "api/guarded.h"

#include "check/wording.h"

namespace screenproof::api {

namespace {

std::string PictureOfNow(session::Session& session) {
  try {
    return session.evidence().Save(
        "failure",
        {{"", session.Look(session::Session::Detail::kWithPixels)->image, {}}},
        true);
  } catch (const std::runtime_error&) {
    return "(the screen could not be captured)";
  }
}

CheckResult ResultOfStep(check::AppRun& run, const ui::Judgement& judgement,
                         const std::string& what, const char* actual,
                         const std::string& picture) {
  return check::Message(judgement)
      .Add("Action", what)
      .Add("Actual", actual)
      .Add("picture", picture)
      .Finish(run.session);
}

}  // namespace

void EndByFailure(check::AppRun& run, Caller caller, const std::string& what,
                  const ScriptFailure& failure) {
  // A wrong password and a backend that is down look the same as a broken form.
  const ui::Judgement judgement =
      run.replayer.is_signing_in()
          ? ui::Judgement::CouldNotTell(
                "could not sign in. Check the account and the backend")
          : ui::Judgement::Found("step", failure.what());
  ReportAndEndTest(caller, ResultOfStep(run, judgement, what, failure.what(),
                                        PictureOfNow(run.session)));
}

void EndByDeath(check::AppRun& run, Caller caller, const std::string& what,
                const session::AppDied& death) {
  const std::string picture = PictureOfNow(run.session);
  ReportAndEndTest(
      caller, ResultOfStep(run, run.replayer.JudgeCrash(death.incident()), what,
                           death.what(), picture));
}

}  // namespace screenproof::api
