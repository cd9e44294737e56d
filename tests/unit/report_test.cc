#include <gmock/gmock.h>

#include "model/chat.h"
#include "model_server.h"
#include "report/headline.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "report/markup.h"
#include "report/page.h"
#include "report/section.h"
#include "unit/fixtures.h"

namespace screenproof::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(Page, ShowsWhatWasSaidToTheModelButNotTheKey) {
  ModelServer server(
      [](const httplib::Request& /*request*/, httplib::Response& response) {
        response.body = ModelServer::Completion(R"({"echo": "<i>sesame"})");
      });
  model::TakeExchanges();
  model::Chat({server.url(), "m", "sesame", false})
      .Ask(
          {"Be brief", "What is <b>?", "",
           R"({"type": "object", "properties": {"echo": {"type": "string"}}})"},
          base::Deadline(base::Millis(60'000)));
  report::TestCase test;
  test.exchanges = model::TakeExchanges();
  EXPECT_THAT(report::SectionOf(test, ""),
              AllOf(HasSubstr("10 tokens"), HasSubstr("Be brief"),
                    HasSubstr("What is &#60;b&#62;?"),
                    HasSubstr("&#60;i&#62;***"), Not(HasSubstr("sesame"))));
}

TEST(Page, ShowsEachStepWithItsPictureAndKeepsItsWordsAsText) {
  const auto evidence = std::make_shared<session::Evidence>("");
  const ui::ScreenPtr screen =
      SharedPage(Button("&lt;/svg&gt;", {10, 20, 210, 70}));
  ui::Moment moment = Took(ui::Step::Kind::kTap, screen, 1, screen);
  moment.frame = std::make_shared<const std::string>("jpg");
  evidence->SetRecording({ui::Trace(50, moment), screen});
  report::TestCase test;
  test.evidence = evidence;
  const std::string html = report::SectionOf(test, "");
  EXPECT_THAT(html, AllOf(HasSubstr(">1. tap &#34;&#60;/svg&#62;"),
                          HasSubstr(">50. tap"), HasSubstr("base64,anBn")));
  EXPECT_THAT(report::WithoutPictures(html),
              AllOf(HasSubstr(">50. tap"), Not(HasSubstr("base64"))));
}

TEST(Page, HasATableOfScreensAndACommandThatAcceptsTheirDefects) {
  using Mark = session::Evidence::Look::Mark;
  const auto evidence = std::make_shared<session::Evidence>("");
  evidence->AddLook({"List", "folded", Mark::kAccepted, ""});
  evidence->AddLook({"<Form>", "unfolded", Mark::kDefect, ""});
  evidence->AddGap("About", "no walk has reached it");
  evidence->AddNewFinding("3fa9c2d1e0");
  report::TestCase test;
  test.status = report::TestCase::Status::kFailed;
  test.project = "/ci/tests";
  test.rerun = "/ci/tests/build/app_test";
  test.evidence = evidence;
  EXPECT_THAT(report::SectionOf(test, "/ci/out"),
              AllOf(HasSubstr("<th>folded</th><th>unfolded</th>"),
                    HasSubstr("<th>&#60;Form&#62;</th><td><small>not judged"),
                    HasSubstr(">accepted<"), HasSubstr("left out</b> no walk"),
                    HasSubstr("screenproof accept out 3fa9c2d1e0"),
                    HasSubstr(">./build/app_test")));
}

TEST(Page, CountsEachWarningOfAGreenTestOnceAndNamesTheApp) {
  const auto evidence = std::make_shared<session::Evidence>("");
  evidence->Note("App: app.test 2.1");
  for (const char* warning : {"faint", "faint", "cut"}) evidence->Warn(warning);
  report::TestCase test;
  test.evidence = evidence;
  EXPECT_THAT(
      report::PageOf({report::ResultOf(report::RecordOf(test, "", "")).value()},
                     {""}),
      AllOf(HasSubstr("What needs attention"), HasSubstr("2 warnings"),
            HasSubstr("app.test 2.1")));
}

TEST(Headline, SaysWhatHappenedFirst) {
  EXPECT_EQ(report::HeadlineOf(
                "Value of: rows\nExpected: has 2 elements where\nelement #0 is "
                "\"Milk\"\n  Actual: {\"Eggs\"}\n   steps: tap"),
            "Actual: {\"Eggs\"}. Expected: has 2 elements where element #0 is "
            "\"Milk\"");
  EXPECT_EQ(
      report::HeadlineOf("Expected: no display defect\n  Actual: 2 defects\n  "
                         "defect: cut\n     why: narrow\n  defect: lost\n"),
      "2 defects. The first: cut");
  EXPECT_EQ(report::HeadlineOf("Inconclusive: no list.\n  device: phone\n"),
            "Inconclusive: no list.");
  EXPECT_EQ(
      report::HeadlineOf(
          "Expected equality of these values:\n  a\n    Which is: 1\n  2"),
      "Expected equality of these values: a Which is: 1 2");
}

TEST(Summary, KeepsAppTextInItsCell) {
  EXPECT_THAT(
      report::MarkdownOf({{"", "A", "b", report::TestCase::Status::kFailed, 0,
                           "x | `@y`\n<z>", false}}),
      HasSubstr("| failed | `A.b` | `x \\| '@y' <z>` |\n"));
}

}  // namespace
}  // namespace screenproof::test
