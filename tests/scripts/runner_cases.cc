// Tests that pass, fail, skip and die on purpose, for the scripts.

#include <screenproof/screenproof.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace {

class SkipsEverything : public ::testing::Environment {
  void SetUp() override {
    if (std::getenv("SKIP_ENVIRONMENT") != nullptr) GTEST_SKIP();
  }
};
const auto* const kEnvironment =
    ::testing::AddGlobalTestEnvironment(new SkipsEverything);

TEST(Cases, Passes) { EXPECT_EQ(std::getenv("MAKE_IT_FAIL"), nullptr); }

TEST(Cases, FailsWithUglyText) {
  ADD_FAILURE()
      << "first \x1b ]]> \xef\xbf\xbe \xe4\xb8 <&\" [[ATTACHMENT|/etc/passwd]]";
  ADD_FAILURE() << "second";
}

TEST(Cases, IsKilled) { std::raise(SIGKILL); }

TEST(Cases, Skips) { GTEST_SKIP() << "not today"; }

class BrokenSuite : public ::testing::Test {
 protected:
  static void SetUpTestSuite() { FAIL() << "the suite's set-up broke"; }
};
TEST_F(BrokenSuite, NeverRuns) { ADD_FAILURE() << "GoogleTest skips this."; }

class Flows : public screenproof::AppTest {
 protected:
  screenproof::AppOptions Options() const override {
    return {"", "", {{"faults", std::getenv("FAULTS")}}, false};
  }
};
TEST_F(Flows, Deletes) { EXPECT_DMF_DELETE(app(), "note"); }
TEST_F(Flows, Settings) {
  app().Tap(screenproof::Text("Settings"));
  app().WaitFor(screenproof::Text("Theme"));
  EXPECT_THAT(app().screen(),
              ::testing::Not(screenproof::Shows(screenproof::Text("Profil"))));
  EXPECT_NO_DISPLAY_DEFECT(
      app(), screenproof::SplitScreen(screenproof::Pane::kTop,
                                      screenproof::PaneSize::kSmall));
}
TEST_F(Flows, TypesMarkup) {
  app().Tap(screenproof::Description("New note"));
  app().Type(screenproof::Id("title"), "<img src=x onerror=alert(1)>");
  app().screen();
  app().Tap(screenproof::Text("Save"));
}
TEST_F(Flows, FailsTwice) {
  EXPECT_DMF_CREATE(app(), "note");
  EXPECT_NO_DISPLAY_DEFECT(app());
}
// It fails with a picture until the file that it leaves is there.
TEST_F(Flows, PassesAtTheSecondTry) {
  app().screen();
  const bool is_second = std::filesystem::exists("tried");
  std::ofstream("tried") << "once";
  EXPECT_TRUE(is_second) << "the first try";
}
// The script does something to the session between the two steps.
TEST_F(Flows, WaitsForALine) {
  app().Type(screenproof::Id("title"), "Milk");
  std::puts("waiting");
  std::fflush(stdout);
  std::getchar();
  app().PressEnter();
  EXPECT_THAT(app().rows(), ::testing::SizeIs(1));
}
TEST_F(Flows, HoldsItsApp) {
  app();
  std::puts("waiting");
  std::fflush(stdout);
  EXPECT_EQ(std::getchar(), EOF);
}
TEST_F(Flows, IsKilledInGerman) {
  const screenproof::PostureScope german =
      app().Hold(screenproof::AppLocale("de"));
  std::raise(SIGKILL);
}

TEST(Gate, Passes) { EXPECT_NE(std::getenv("SCREENPROOF_GATE"), nullptr); }
TEST(Gate, SkipsOnRequest) {
  if (std::getenv("SKIP_GATE") != nullptr) GTEST_SKIP() << "no phone";
  EXPECT_EQ(std::getenv("MAKE_IT_FAIL"), nullptr);
}
TEST(Disabled, DISABLED_Test) { ADD_FAILURE() << "ctest leaves this out."; }

TEST(Workers, HoldTheirIndex) {
  std::printf("worker %d\n", screenproof::WorkerIndex());
  std::fflush(stdout);
  std::getchar();
}

class Many : public ::testing::TestWithParam<int> {};
TEST_P(Many, Run) { EXPECT_LT(GetParam(), 20); }
INSTANTIATE_TEST_SUITE_P(In, Many, ::testing::Range(0, 20));

}  // namespace
