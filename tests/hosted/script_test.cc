// Scripted actions, and how they fail.

#include "notes_fixture.h"

namespace screenproof::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Script : public NotesWithFaults {};

TEST_F(Script, TypesAnyTextExactly) {
  app().Tap(Description("New note"));
  for (const char* text : {"Grüße 日本 😀", "#tag", "~/x", "a$b `c`",
                           "it's & \"so\"", "50%s off", "<a>]]>", "-n", ""}) {
    app().Type(Id("title"), text);
    EXPECT_EQ(app().WaitFor(Id("title")).text(), text);
  }
}

TEST_F(Script, AMissingWidgetEndsTheTestAtTheCallersLine) {
  const int line = __LINE__ + 1;
  const std::string ending = EndingOf([&] { app().Tap(Text("Setings")); });
  EXPECT_THAT(ending,
              AllOf(HasSubstr("script_test.cc:" + std::to_string(line) + ":"),
                    HasSubstr("The screen has Text(\"SETTINGS\")"),
                    HasSubstr("failure.png"), Not(HasSubstr("Inconclusive"))));
}

TEST_F(Script, AnAmbiguousSelectorListsItsMatches) {
  app().Tap(Text("Settings"));
  EXPECT_THAT(EndingOf([&] { app().Tap(ClassName("CheckBox")); }),
              AllOf(HasSubstr("2 widgets match"), HasSubstr("Large titles")));
}

TEST_F(Script, ScrollsAndLongPresses) {
  faults_ = "long_list";
  app().ScrollTo(Text("Old note 33"));
  app().LongPress(Text("Old note 33"));
  app().Tap(Text("Delete"));
  app().WaitUntilGone(Text("Old note 33"));
  EXPECT_THAT(app().rows(Id("notes")),
              AllOf(::testing::SizeIs(39), Not(HasRow("Old note 33"))));
  app().Scroll(Direction::kUp);
  EXPECT_THAT(app().screen(), Not(Shows(Text("Old note 40"))));
}

TEST_F(Script, OpensALinkAndComesBackFromHome) {
  app().OpenLink("notes://new?title=Tea%20%26%20cake");
  app().Home();
  EXPECT_THAT(app().screen(), Not(Shows(Id("title"))));
  app().Resume();
  EXPECT_THAT(app().screen(), Shows(Id("title"), HasText("Tea & cake")));
  app().Back();
  EXPECT_THAT(app().screen(), Shows(Text("No notes here")));
  EXPECT_THAT(EndingOf([&] { app().OpenLink("other://x"); }),
              HasSubstr("Inconclusive: The app did not start"));
}

TEST_F(Script, AScopeHoldsAPostureOverARelaunchAndUndoesIt) {
  const Rect full = app().WaitFor(Id("add")).bounds();
  {
    const PostureScope split =
        app().Hold(SplitScreen(Pane::kTop, PaneSize::kSmall));
    app().Relaunch();
    EXPECT_LT(app().WaitFor(Id("add")).bounds().bottom, full.bottom / 3);
  }
  EXPECT_EQ(app().WaitFor(Id("add")).bounds(), full);
}

TEST_F(Script, ASecretIsTypedButNeverShown) {
  app().Tap(Description("New note"));
  app().Type(Id("title"), Secret("hunter2"));
  app().Tap(Text("Save"));
  EXPECT_THAT(app().rows(), ::testing::ElementsAre(RowWith("hunter2")));
  EXPECT_THAT(::testing::PrintToString(app().rows()),
              Not(HasSubstr("hunter2")));
  EXPECT_THAT(EndingOf([&] { app().Tap(Text("hunter2")); }),
              Not(HasSubstr("hunter2")));
}

class SignedIn : public NotesWithFaults {
 protected:
  void SignIn() override {
    app().Tap(Text("Settings"));
    app().Type(Id("nickname"), "Robin");
    app().Tap(Text("Done"));
    ++times_;
  }

  int times_ = 0;
};

TEST_F(SignedIn, TheHookRunsAfterEveryReset) {
  faults_ = "refuse_save";
  EXPECT_EQ(
      CheckCreate(app(), "note", Deadline(std::chrono::seconds(3))).verdict(),
      Verdict::kInconclusive);
  EXPECT_GT(times_, 1);
  app().Tap(Text("Settings"));
  EXPECT_THAT(app().screen(), Shows(Id("nickname"), HasText("Robin")));
}

}  // namespace
}  // namespace screenproof::test
