// The functional oracle and exploration, on the sample's faults that take a
// sequence. The budgets are in steps, so that no test depends on the clock.

#include <cstdlib>

#include "notes_fixture.h"

namespace screenproof::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Behavior : public NotesWithFaults {
 protected:
  CheckResult RotateADraft(const std::string& faults) {
    faults_ = faults;
    app().Tap(Description("New note"));
    app().Type(Id("title"), "Milk");
    const PostureScope turned = app().Hold(Landscape());
    return CheckBehavior(app());
  }
};

TEST_F(Behavior, AKeptDraftPasses) {
  EXPECT_THAT(RotateADraft("none"), Is(Verdict::kPass, "typed texts 1"));
}
TEST_F(Behavior, ALostDraftFails) {
  EXPECT_THAT(RotateADraft("lost_draft"),
              Is(Verdict::kFail, "data_loss: at step 3"));
}
TEST_F(Behavior, DoingNothingIsNoPass) {
  EXPECT_THAT(CheckBehavior(app()),
              Is(Verdict::kInconclusive, "nothing was done"));
}

class State : public NotesWithFaults {
 protected:
  CheckResult CheckADraft(const std::string& faults) {
    faults_ = faults;
    app().Tap(Description("New note"));
    app().Type(Id("title"), "Milk");
    return CheckState(app());
  }
};

TEST_F(State, AKeptDraftPassesAndIsStillThere) {
  EXPECT_THAT(CheckADraft("none"),
              Is(Verdict::kPass,
                 "rotation, Home, process death, split-screen, folding, a "
                 "destroyed activity, font size, theme, language"));
  EXPECT_EQ(app().WaitFor(Id("title")).text(), "Milk");
}

TEST_F(State, ALostDraftIsOneFailureWithAllItsCauses) {
  const CheckResult result = CheckADraft("lost_draft");
  EXPECT_THAT(result, Is(Verdict::kFail, "holds \"Milk\""));
  EXPECT_THAT(result.message(),
              HasSubstr("by: rotation, process death, split-screen"));
}

class Exploring : public NotesWithFaults {};

TEST_F(Exploring, AHealthyAppPassesAndIsLeftAsItWas) {
  EXPECT_THAT(
      CheckDme(app(), MaxSteps(30)),
      Is(Verdict::kPass, "item (create, update, delete, read, search)"));
  EXPECT_THAT(app().screen(), Shows(TextContaining("No notes")));
}

TEST_F(Exploring, ASecondDeleteIsFoundAndShrunk) {
  faults_ = "second_delete";
  const CheckResult result = CheckDme(app(), "note", MaxSteps(30));
  EXPECT_THAT(result, Is(Verdict::kFail, "is still in the list"));
  EXPECT_THAT(result.message(),
              AllOf(HasSubstr("steps: tap"), HasSubstr("(10 in all)"),
                    HasSubstr("TEST_F(Exploring, FailsToDeleteNote) {")));
}

TEST_F(Exploring, AChangeToASearchsResultIsTried) {
  faults_ = "stale_results";
  EXPECT_THAT(CheckDme(app(), "note", MaxSteps(30)),
              Is(Verdict::kFail, "app().Tap(Text(\"SEARCH\"));"));
}

TEST_F(Exploring, WithNothingToCreateThereIsNoPass) {
  EXPECT_THAT(
      CheckDme(app(), "note", MaxSteps(3), Avoiding(Description("New note"))),
      Is(Verdict::kInconclusive, "no way to create an item"));
  EXPECT_THAT(CheckDme(app(), MaxSteps(0)),
              Is(Verdict::kInconclusive, "budget is empty"));
  EXPECT_THAT(CheckDisplay(app(), MaxSteps(3)),
              Is(Verdict::kInconclusive, "Add EveryScreen()"));
}

TEST_F(Exploring, EveryScreenReachesADefectUnlessTheWayIsForbidden) {
  faults_ = "null_text";
  EXPECT_NO_DISPLAY_DEFECT(app(), EveryScreen(), MaxSteps(25),
                           Avoiding(Text("Settings")));
  const CheckResult result = CheckDisplay(app(), EveryScreen(), MaxSteps(25));
  EXPECT_THAT(result, Is(Verdict::kFail, "null_display"));
  EXPECT_THAT(result.message(),
              AllOf(HasSubstr("1 bug\n"),
                    HasSubstr("{\n  app().Tap(Text(\"SETTINGS\"));\n  "
                              "EXPECT_NO_DISPLAY_DEFECT")));
}

TEST_F(Exploring,
       AGateIsInconclusiveForAScreenThatItMissedUnlessThatIsExcluded) {
  setenv("SCREENPROOF_GATE", "1", 1);
  setenv("SCREENPROOF_FLOW_MODE", "off", 1);
  // That an earlier run on the device has opened a screen is no check of it.
  App(Options()).OpenLink("notes://cover");
  EXPECT_THAT(CheckDisplay(app(), EveryScreen(), MaxSteps(15)),
              Is(Verdict::kInconclusive, "CoversActivity"));
  EXPECT_THAT(CheckDisplay(app(), EveryScreen(), MaxSteps(15),
                           Excluding("CoversActivity", "only a link opens it"),
                           Excluding("SignInActivity", "APP-7")),
              Is(Verdict::kPass, "excluded: SignInActivity: APP-7"));
  unsetenv("SCREENPROOF_GATE");
  unsetenv("SCREENPROOF_FLOW_MODE");
}

}  // namespace
}  // namespace screenproof::test
