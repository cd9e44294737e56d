// Each posture is reached and undone, and the way there is checked too.

#include <cstdlib>

#include "notes_fixture.h"

namespace screenproof::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Postures : public NotesWithFaults {
 protected:
  void StartADraft(const std::string& faults) {
    faults_ = faults;
    app().OpenLink("notes://new?title=Milk");
    app().Type(Id("title"), "Milk xyz");
  }

  void MakeANote(const std::string& faults) {
    StartADraft(faults);
    app().Tap(Text("Save"));
    app().WaitFor(Id("row_title"));
  }

  Rect BoundsOf(const char* id) { return app().WaitFor(Id(id)).bounds(); }
};

class EachPosture : public Postures,
                    public ::testing::WithParamInterface<Posture> {};

TEST_P(EachPosture, ChangesTheScreenPassesAndIsUndone) {
  app().Tap(Text("Settings"));
  const Rect before = BoundsOf("greeting");
  {
    const PostureScope held = app().Hold(GetParam());
    EXPECT_NE(BoundsOf("greeting"), before);
  }
  EXPECT_EQ(BoundsOf("greeting"), before);
  EXPECT_THAT(CheckDisplay(app(), GetParam()),
              Is(Verdict::kPass, GetParam().name()));
  EXPECT_EQ(BoundsOf("greeting"), before);
}

INSTANTIATE_TEST_SUITE_P(
    Settings, EachPosture,
    ::testing::ValuesIn(
        (HalfOpen() | Landscape() | FontScale(2) | WindowSize(320, 480) |
         (SplitScreen(Pane::kBottom, PaneSize::kSmall) & Unfolded()))
            .Each()),
    ::testing::PrintToStringParamName());

TEST_F(Postures, LanguageAndNightReachTheAppAndAddUp) {
  app().Tap(Text("Settings"));
  {
    const PostureScope german = app().Hold(AppLocale("de"));
    const PostureScope night = app().Hold(NightMode());
    EXPECT_THAT(app().screen(), Shows(Text("Nachtprofil")));
    EXPECT_THAT(CheckDisplay(app(), Landscape()),
                Is(Verdict::kPass, "landscape_locale_de_night"));
  }
  EXPECT_THAT(app().screen(), Shows(Text("Profile")));
}

TEST_F(Postures, WrongOptionsNameTheFix) {
  EXPECT_THAT(CheckDisplay(app(), FontScale(20)),
              Is(Verdict::kInconclusive, "from 0.5 to 3"));
  EXPECT_THAT(CheckDisplay(app(), WindowSize(1080, 2400)),
              Is(Verdict::kInconclusive, "in dp"));
  EXPECT_THAT(CheckDisplay(app(), AppLocale("de; reboot")),
              Is(Verdict::kInconclusive, "no language tag"));
  EXPECT_THAT(CheckDisplay(app(), IgnoringType("cut")),
              Is(Verdict::kInconclusive, "text_truncation"));
  EXPECT_THAT(CheckDisplay(app(), ModelReview()),
              Is(Verdict::kInconclusive, "vision model"));
}

TEST_F(Postures, ALockedOrientationIsNoPass) {
  faults_ = "portrait_only";
  EXPECT_THAT(CheckDisplay(app(), Landscape()),
              Is(Verdict::kInconclusive, "locks its orientation"));
  EXPECT_THAT(CheckDisplay(app(), Landscape() | FontScale(1.3)),
              Is(Verdict::kPass, "locks its orientation"));
}

TEST_F(Postures, ADraftSurvives) {
  StartADraft("none");
  EXPECT_NO_DISPLAY_DEFECT(app(), Landscape() | SplitScreen());
  EXPECT_EQ(app().WaitFor(Id("title")).text(), "Milk xyz");
}

TEST_F(Postures, ALostDraftFailsOnceAndIsBroughtBack) {
  StartADraft("lost_draft");
  const CheckResult result = CheckDisplay(app(), Landscape() | FontScale(1.3));
  EXPECT_THAT(result, Is(Verdict::kFail, "state_loss in landscape"));
  EXPECT_THAT(result.message(),
              AllOf(HasSubstr("1 defect\n"), HasSubstr("now holds \"Milk\""),
                    HasSubstr("also in font_130")));
  EXPECT_EQ(app().WaitFor(Id("title")).text(), "Milk xyz");
}

TEST_F(Postures, ALostRowFails) {
  MakeANote("lost_rows");
  EXPECT_THAT(CheckDisplay(app(), Landscape()),
              Is(Verdict::kFail, "the row \"Milk xyz\" is gone"));
}

TEST_F(Postures, ADialogThatClosesIsOpenedAgainInThePosture) {
  MakeANote("none");
  app().LongPress(Id("row_title"));
  const CheckResult result = CheckDisplay(
      app(), Landscape() | SplitScreen(Pane::kTop, PaneSize::kHalf));
  EXPECT_THAT(result, Is(Verdict::kPass, "landscape"));
  EXPECT_THAT(result.message(), Not(HasSubstr("other content")));
  EXPECT_THAT(app().screen(), Shows(Text("Cancel")));
}

TEST_F(Postures, ACrashFailsAndTheOtherPosturesAreStillChecked) {
  faults_ = "crash_in_landscape,null_text";
  app().Tap(Text("Settings"));
  const CheckResult result = CheckDisplay(app(), Landscape() | FontScale(1.3));
  EXPECT_THAT(result, Is(Verdict::kFail, "crash in landscape"));
  EXPECT_THAT(result.message(), AllOf(HasSubstr("No room for the form"),
                                      HasSubstr("null_display in font_130")));
}

}  // namespace
}  // namespace screenproof::test
