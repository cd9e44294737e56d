// report.html as a browser shows it. The test lets another program write one.

#include <screenproof/screenproof.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "web/site.h"

namespace screenproof::test {
namespace {

class ReportPage : public AppTest {
 protected:
  ~ReportPage() override { std::filesystem::remove_all(folder_); }

  AppOptions Options() const override {
    static const Site* const site = new Site(folder_);
    return {site->url() + "report.html", "", {}, true};
  }

  const std::string folder_ =
      ::testing::TempDir() + "screenproof-page-" + std::to_string(getpid());
};

TEST_F(ReportPage, ShowsFailuresFirstAndTextAsText) {
  const std::string command =
      "env -u SCREENPROOF_RUN -u CTEST_INTERACTIVE_DEBUG_MODE "
      "FAULTS=crash_on_save SCREENPROOF_APP='" NOTES_APK
      "' SCREENPROOF_OUTPUT='" +
      folder_ +
      "' '" RUNNER_CASES
      "' --gtest_filter=Cases.Passes:Flows.TypesMarkup >/dev/null";
  // NOLINTNEXTLINE(bugprone-command-processor)
  ASSERT_NE(std::system(command.c_str()), 0);
  // The page alone must do.
  std::filesystem::remove_all(folder_ + "/pictures");

  const PostureScope desk = app().Hold(WindowSize(1200, 1600));
  app().WaitFor(Text("2 tests: 1 passed, 1 failed, 0 inconclusive, 0 skipped"));
  EXPECT_LT(
      app().WaitFor(TextContaining("Flows.TypesMarkup").Nth(0)).bounds().top,
      400);
  const int small = app().WaitFor(Description("failure")).bounds().width();
  app().Tap(Description("failure"));
  EXPECT_GT(app().WaitFor(Description("failure")).bounds().width(), 2 * small);
  app().Tap(Description("failure"));
  app().ScrollTo(TextContaining("--gtest_filter=Flows.TypesMarkup"));
  app().ScrollTo(Text("Crash log"));
  app().ScrollTo(
      TextContaining(". type \"<img src=x onerror=alert(1)>\" into").Nth(0));
  app().ScrollTo(TextContaining("Cases.Passes"));
  app().Tap(TextContaining("Cases.Passes"));
  app().ScrollTo(TextContaining("--gtest_filter=Cases.Passes"));
}

}  // namespace
}  // namespace screenproof::test
