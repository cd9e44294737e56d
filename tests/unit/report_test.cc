#include <gmock/gmock.h>

#include "model/chat.h"
#include "model_server.h"
#include "report/html.h"
#include "report/markdown.h"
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

TEST(Page, DrawsAStepWithoutPixelsAndOutlinesItsWidget) {
  const auto evidence = std::make_shared<session::Evidence>("");
  const ui::ScreenPtr screen =
      SharedPage(Button("&lt;/svg&gt;", {10, 20, 210, 70}));
  evidence->SetRecording(
      {{Took(ui::Step::Kind::kTap, screen, 1, screen)}, screen});
  report::TestCase test;
  test.evidence = evidence;
  EXPECT_THAT(
      report::SectionOf(test, ""),
      AllOf(
          HasSubstr(R"(class="touched" x="10" y="20" width="200" height="50")"),
          HasSubstr("&#60;/svg&#62;</text>")));
}

TEST(Summary, KeepsAppTextInItsCell) {
  EXPECT_THAT(
      report::MarkdownOf({{"", "A", "b", report::TestCase::Status::kFailed, 0,
                           "x | `@y`\n<z>", false}}),
      HasSubstr("| failed | `A.b` | `x \\| '@y' <z>` |\n"));
}

}  // namespace
}  // namespace screenproof::test
