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

}  // namespace
}  // namespace screenproof::test
