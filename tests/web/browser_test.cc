// The WebDriver device in a real Chromium.

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "hosted/notes_fixture.h"
#include "web/site.h"

namespace screenproof::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Web : public AppTest {
 protected:
  AppOptions Options() const override {
    static const Site* const site = new Site(SOURCE_FOLDER);
    AppOptions options{site->url() + page_, "", {{"faults", faults_}}, true};
    options.disposable_data = is_disposable_;
    return options;
  }

  std::string page_ = "samples/web/";
  std::string faults_;
  bool is_disposable_ = true;
};

TEST_F(Web, AStaleListFailsWithItsWitness) {
  faults_ = "stale_create";
  EXPECT_THAT(CheckCreate(app(), "product"),
              Is(Verdict::kFail, "stored the change and did not show it"));
}

TEST_F(Web, ASearchThatFiltersNothingFails) {
  faults_ = "stale_search";
  EXPECT_THAT(CheckSearch(app(), "product"),
              Is(Verdict::kFail, "the results keep"));
}

TEST_F(Web, APageThatIsTooWideFailsOnlyInTheSmallWindow) {
  faults_ = "wide_page";
  EXPECT_NO_DISPLAY_DEFECT(app());
  EXPECT_THAT(CheckDisplay(app(), WindowSize(280, 653)),
              Is(Verdict::kFail, "page_overflow"));
}

TEST_F(Web, ACutLabelFails) {
  faults_ = "cut_button";
  EXPECT_THAT(CheckDisplay(app()), Is(Verdict::kFail, "text_truncation"));
}

TEST_F(Web, StartsChromedriverAgainIfItsPortIsTaken) {
  const std::string driver =
      ::testing::TempDir() + "unlucky" + std::to_string(getpid());
  std::ofstream(driver) << R"(#!/bin/sh
rm "$0.taken" && echo 'IPv4 port not available. Exiting...' && exit 1
rm "$0"
exec chromedriver "$@")";
  std::ofstream(driver + ".taken").close();
  chmod(driver.c_str(), 0700);
  setenv("SCREENPROOF_CHROMEDRIVER", driver.c_str(), 1);
  app().WaitFor(Id("title"));
  unsetenv("SCREENPROOF_CHROMEDRIVER");
  EXPECT_NE(access(driver.c_str(), F_OK), 0);
}

TEST_F(Web, APageThatIsNotThereIsInconclusive) {
  page_ = "none";
  EXPECT_THAT(EndingOf([&] { app(); }), HasSubstr("Inconclusive: The page"));
}

TEST_F(Web, TextThatFlowsAroundLinksOverlapsNothing) {
  page_ = "tests/web/pages/prose.html";
  EXPECT_NO_DISPLAY_DEFECT(app(), FullScreen() | WindowSize(280, 653));
  app().Tap(Text("link that wraps"));
  app().WaitFor(Text("Followed"));
}

TEST_F(Web, WhatANarrowWindowStrandsFailsAndWhatScrollsUnderAButtonDoesNot) {
  page_ = "tests/web/pages/narrow.html";
  EXPECT_NO_DISPLAY_DEFECT(app(), WindowSize(412, 450));
  const CheckResult narrow = CheckDisplay(app(), WindowSize(280, 653));
  EXPECT_THAT(narrow, Is(Verdict::kFail, "beyond the window's side"));
  EXPECT_THAT(narrow.message(), HasSubstr("broken_word"));
  app().Tap(Text("Open"));
  EXPECT_THAT(CheckDisplay(app()),
              Is(Verdict::kFail, "the dialog's content is"));
}

TEST_F(Web, EveryScreenFollowsLinksAndPressesNoButton) {
  page_ = "tests/web/pages/links.html";
  is_disposable_ = false;
  const CheckResult result =
      CheckDisplay(app(), WindowSize(280, 653), EveryScreen(), MaxSteps(6));
  EXPECT_THAT(result, Is(Verdict::kFail, "text_truncation"));
  EXPECT_THAT(result.message(), Not(HasSubstr("beyond the window")));
}

TEST_F(Web, AButtonBelowTheFoldIsFoundAndTheOtherRowsAreCompared) {
  page_ = "tests/web/pages/board.html";
  const CheckResult result = CheckCreate(app(), "task");
  EXPECT_THAT(result, Is(Verdict::kPass, "2 other rows are unchanged"));
  EXPECT_THAT(app().screen(), Not(Shows(Text("Harmed"))));
}

TEST_F(Web, SomebodysItemGetsNoComment) {
  page_ = "tests/web/pages/board.html";
  const CheckResult result =
      CheckCreate(app(), "task", PlannerHint("paint the fence"),
                  Deadline(std::chrono::seconds(5)));
  EXPECT_NE(result.verdict(), Verdict::kFail);
  app().Relaunch();
  EXPECT_THAT(app().screen(), Shows(Text("Tasks")));
}

TEST_F(Web, IdsAreKeptAndAFrameScrolls) {
  page_ = "tests/web/pages/details.html";
  for (const char* const id : {"count", "row-100", "error"})
    EXPECT_THAT(app().screen(), Shows(Id(id)));
  EXPECT_THAT(app().screen(), Shows(Text("left")));
  EXPECT_THAT(app().screen(), Not(Shows(Text("Saved"))));
  app().ScrollTo(Text("Deep"));
  app().Tap(Text("Deep"));
  app().WaitFor(Text("Reached"));
}

TEST_F(Web, ComesBackAfterBackAndResetsUnderADialog) {
  page_ = "tests/web/pages/details.html";
  app().Back();
  EXPECT_THAT(app().screen(), Not(Shows(Text("Keep"))));
  app().Resume();
  app().Tap(Text("Keep"));
  app().WaitFor(Text("Stored"));
  // This resets the app, and replays the tap. A dialog takes no posture.
  EXPECT_EQ(CheckDisplay(app(), EveryScreen(), MaxSteps(1)).verdict(),
            Verdict::kInconclusive);
  app().Tap(Text("OK"));
  app().Relaunch();
  app().WaitFor(Text("Kept 1"));
}

class Parts : public Web {
 protected:
  Parts() { page_ = "tests/web/pages/parts.html"; }
};

TEST_F(Parts, DialogsAreWidgets) {
  app().Tap(Text("Greet"));
  app().WaitFor(Text("Your name?"));
  app().Type(ClassName("EditText"), "Zoë <b>");
  app().Tap(Text("OK"));
  app().WaitFor(Text("Hello, Zoë <b>"));
  app().Tap(Text("Warn"));
  app().Tap(Text("OK"));
  app().WaitFor(Text("Warned"));
  app().Tap(Text("Open"));
  EXPECT_THAT(app().screen(), Not(Shows(Text("Greet"))));
  app().Back();
  app().Tap(Id("fruit"));
  app().Tap(Text("Pear"));
  app().WaitFor(Text("Chose Pear"));
}

TEST_F(Parts, TouchesReachFramesAndThePagesEnd) {
  EXPECT_THAT(app().screen(), Not(Shows(Text("Hidden"))));
  app().DoubleTap(Text("Knock"));
  app().WaitFor(Text("Twice"));
  app().Tap(Text("In a frame"));
  app().WaitFor(Text("Framed"));
  app().Tap(Text("Call home"));
  app().WaitFor(Text("No network"));
  app().Type(Id("secret"), Secret("hunter22"));
  app().WaitFor(Text("Typed hunter22"));
  app().Tap(Text("Keep"));
  app().Relaunch();
  app().WaitFor(Text("Kept"));
  EXPECT_THAT(app().screen(), Not(Shows(Text("Far down"))));
  app().ScrollTo(Text("Far down"));
  app().Tap(Text("Far down"));
  app().WaitFor(Text("Reached"));
}

TEST_F(Parts, ThePageSeesEachPostureAndItsEnd) {
  for (const auto& [posture, seen] :
       {std::pair{WindowSize(320, 480), "320x480 en-US light flat"},
        {Landscape() & NightMode(), "915x412 en-US dark flat"},
        {AppLocale("de"), "412x915 de light flat"},
        {HalfOpen() & WindowSize(800, 600), "800x600 en-US light bent"}}) {
    const PostureScope scope = app().Hold(posture);
    app().WaitFor(Text(seen));
    app().Tap(Text("Load again"));
    app().WaitFor(Text(seen));
  }
  app().WaitFor(Text("412x915 en-US light flat"));
}

}  // namespace
}  // namespace screenproof::test
