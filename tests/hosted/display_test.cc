// Each seeded display fault is a failure. The healthy twins are the sample
// suite.

#include "notes_fixture.h"

namespace screenproof::test {
namespace {

class Display : public NotesWithFaults {
 protected:
  void OpenSettingsWith(const std::string& fault) {
    faults_ = fault;
    app().Tap(Text("Settings"));
  }

  void ExpectOnlyInSplitScreen(const std::string& fault,
                               const std::string& type) {
    OpenSettingsWith(fault);
    EXPECT_NO_DISPLAY_DEFECT(app());
    EXPECT_THAT(CheckDisplay(app(), SplitScreen()),
                Is(Verdict::kFail, "defect: " + type + " in split_top"));
    EXPECT_THAT(CheckDisplay(app()), Is(Verdict::kPass, "full_screen"));
  }
};

TEST_F(Display, NullTextFailsUnlessIgnored) {
  OpenSettingsWith("null_text");
  EXPECT_THAT(CheckDisplay(app()), Is(Verdict::kFail, "null_display"));
  EXPECT_NO_DISPLAY_DEFECT(app(), Ignoring(Id("greeting")));
}

TEST_F(Display, ARuleOfTheUsersSeesEachPostureAndItsPixels) {
  const OwnRule dark("dark_page", "The page is dark.",
                     [](screenproof::Display& display) {
                       if (display
                               .PixelAt(display.window().width() / 2,
                                        display.window().height() * 3 / 4)
                               .green < 100)
                         display.Error(display.FindAll(Text("Settings")).at(0),
                                       "is on a dark page");
                     });
  const OwnRule narrow(
      "narrow", "The window is narrow.", [](screenproof::Display& display) {
        if (display.window().width() < display.Dp(330))
          display.Error(display.FindAll(Text("Settings")).at(0),
                        "has little room");
      });
  EXPECT_NO_DISPLAY_DEFECT(app(), dark, narrow);
  EXPECT_THAT(CheckDisplay(app(), WindowSize(320, 640), narrow),
              Is(Verdict::kFail, "has little room"));
  EXPECT_THAT(CheckDisplay(app(), OwnRule("null_display", "", narrow.run)),
              Is(Verdict::kInconclusive, "no other"));
}

TEST_F(Display, APostureThatChangesNothingSaysSo) {
  EXPECT_THAT(CheckDisplay(app(), AppLocale("fi")),
              Is(Verdict::kPass, "changed nothing"));
  EXPECT_THAT(CheckDisplay(app(), WithKeyboard()),
              Is(Verdict::kInconclusive, "no field"));
  app().Tap(Description("New note"));
  EXPECT_THAT(CheckDisplay(app(), WithKeyboard()),
              Is(Verdict::kPass, "typing into"));
}

TEST_F(Display, CutTextFails) {
  OpenSettingsWith("cut_text");
  EXPECT_THAT(CheckDisplay(app()), Is(Verdict::kFail, "text_truncation"));
}

TEST_F(Display, LostControlsFail) {
  ExpectOnlyInSplitScreen("fixed_settings", "split_mismatch");
}
TEST_F(Display, ACoveredControlFails) {
  ExpectOnlyInSplitScreen("covering_footer", "widget_occlusion");
}
TEST_F(Display, OverlappingTextFails) {
  ExpectOnlyInSplitScreen("overlapping_footer", "text_overlap");
}

TEST_F(Display, TheLauncherIsNotTheApp) {
  app().Home();
  EXPECT_THAT(CheckDisplay(app()),
              Is(Verdict::kInconclusive, "not on the screen"));
}

TEST_F(Display, ALastLetterLostWhenUnfoldedFails) {
  OpenSettingsWith("cut_unfolded");
  EXPECT_NO_DISPLAY_DEFECT(app(), Folded());
  EXPECT_THAT(CheckDisplay(app(), Unfolded()),
              Is(Verdict::kFail, "text_truncation in unfolded"));
  EXPECT_NO_DISPLAY_DEFECT(app(), Unfolded(), IgnoringType("text_truncation"));
  EXPECT_THAT(
      CheckDisplay(app(), Unfolded(), Ignoring(Id("greeting"), "null_display")),
      Is(Verdict::kFail, "text_truncation"));
}

class Covers : public NotesWithFaults {
 protected:
  CheckResult Check(const std::string& faults, const char* link,
                    const Posture& posture) {
    faults_ = faults;
    app().OpenLink(link);
    return CheckDisplay(app(), posture);
  }
};

TEST_F(Covers, OneThatFitsPassesFromEdgeToEdge) {
  EXPECT_THAT(Check("edge_to_edge", "notes://cover", Foldable()),
              Is(Verdict::kPass, "half_open"));
}
TEST_F(Covers, ASquareOnePushesTheButtonOutWhenUnfolded) {
  EXPECT_THAT(Check("square_cover", "notes://cover", Folded() | Unfolded()),
              Is(Verdict::kFail, "fold_mismatch in unfolded"));
}
TEST_F(Covers, AButtonOnTheHingeFails) {
  EXPECT_THAT(Check("button_on_hinge", "notes://cover", Foldable()),
              Is(Verdict::kFail, "fold_mismatch in half_open"));
}
TEST_F(Covers, AButtonUnderTheNavigationBarFails) {
  EXPECT_THAT(Check("under_bars", "notes://cover", FullScreen()),
              Is(Verdict::kFail, "nav_bar_overlap"));
}
TEST_F(Covers, OneThatIsDarkAfterScrollingFails) {
  EXPECT_THAT(Check("dark_cover", "notes://covers", FullScreen()),
              Is(Verdict::kFail, "and had a picture before"));
}
TEST_F(Covers, OneThatLoadsLatePasses) {
  EXPECT_THAT(Check("slow_cover", "notes://covers", FullScreen()),
              Is(Verdict::kPass, "full_screen"));
}

}  // namespace
}  // namespace screenproof::test
