// The chat client, against an endpoint that misbehaves as real ones do.

#include <gmock/gmock.h>

#include "model/chat.h"
#include "model/reply.h"
#include "model_server.h"
#include "unit/fixtures.h"

namespace screenproof::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

const model::Question kQuestion{
    "Reply in JSON.", "Which?", "png",
    R"({"type":"object","properties":{"side":{"type":"string","enum":["left","right"]},"mark":{"type":"integer"}}})"};
const std::string kGood = R"({"mark":3,"side":"left"})";

base::Deadline Soon() { return base::Deadline(base::Millis(20'000)); }

// Answers with each status and body in turn, and then with the last again.
httplib::Server::Handler InTurn(
    const std::vector<std::pair<int, std::string>>& answers) {
  return [answers, next = std::make_shared<size_t>(0)](
             const httplib::Request& /*request*/, httplib::Response& response) {
    std::tie(response.status, response.body) =
        answers[std::min((*next)++, answers.size() - 1)];
    response.set_header("retry-after-ms", "1");
  };
}

TEST(Reply, IsFoundInAFenceOrAfterThoughts) {
  for (const std::string& content :
       {kGood, "```json " + kGood + " ```", "hmm {no}</think>" + kGood}) {
    const model::Reply reply =
        model::ReadReply(ModelServer::Completion(content), kQuestion.schema);
    EXPECT_EQ(reply.problem, "");
    EXPECT_EQ(reply.json, kGood);
  }
}

TEST(Reply, IsNoAnswerIfCutEmptyOrOffTheSchema) {
  for (const std::string& body :
       {ModelServer::Completion(kGood, "length"),
        ModelServer::Completion("<think>" + kGood),
        ModelServer::Completion(R"({"side":"up","mark":3})"),
        ModelServer::Completion(R"({"side":"left","mark":"3"})"),
        ModelServer::Completion(R"({"side":"a "b" c"})"),
        std::string(R"({"choices":[{"message":{"content":null}}]})"),
        std::string(R"({"error":{"code":502}})"), std::string("<html>")}) {
    EXPECT_NE(model::ReadReply(body, kQuestion.schema).problem, "") << body;
  }
}

TEST(Reply, DamagedBodiesNeverGiveAnInvalidAnswer) {
  for (const std::string& body : Mutations(ModelServer::Completion(kGood))) {
    const model::Reply reply = model::ReadReply(body, kQuestion.schema);
    if (reply.problem.empty()) {
      EXPECT_THAT(reply.json,
                  ::testing::MatchesRegex(
                      R"x(\{"mark":-?[0-9]+,"side":"(left|right)"\})x"));
    }
  }
}

TEST(Chat, RecoversFromOverloadAndFromABadReply) {
  ModelServer server(InTurn({{503, ""},
                             {200, ModelServer::Completion("{")},
                             {200, ModelServer::Completion(kGood)}}));
  model::Chat chat({server.url(), "m", "sesame", false});
  EXPECT_EQ(chat.Ask(kQuestion, Soon()), kGood);
  EXPECT_EQ(chat.tokens(), 20);
  ASSERT_THAT(server.requests, SizeIs(3));
  EXPECT_EQ(server.requests[2].get_header_value("Authorization"),
            "Bearer sesame");
  EXPECT_THAT(server.requests[2].body, HasSubstr("could not be used"));
  EXPECT_THAT(
      server.requests[2].body,
      Not(::testing::AnyOf(HasSubstr("temperature"), HasSubstr("image_url"))));
}

TEST(Chat, GivesUpOnRepliesThatNeverFit) {
  ModelServer server(InTurn({{200, ModelServer::Completion("no")}}));
  EXPECT_EQ(model::Chat({server.url(), "m", "", false}).Ask(kQuestion, Soon()),
            std::nullopt);
  EXPECT_THAT(server.requests, SizeIs(3));
}

TEST(Chat, AdaptsToWhatAServerRejects) {
  ModelServer server(InTurn({{400, "unknown: max_completion_tokens"},
                             {400, "bad response_format"},
                             {200, ModelServer::Completion(kGood)}}));
  EXPECT_EQ(
      model::Chat({server.url() + "/", "m", "", true}).Ask(kQuestion, Soon()),
      kGood);
  EXPECT_THAT(
      server.requests.back().body,
      ::testing::AllOf(HasSubstr("\"max_tokens\""), HasSubstr("json_object"),
                       HasSubstr("data:image/png;base64,cG5n")));
}

TEST(Chat, ARefusalNamesTheFixButNotTheKey) {
  ModelServer server(InTurn({{401, "bad key sesame"}}));
  const std::string error = ErrorOf([&] {
    model::Chat({server.url() + "?key=sesame", "m", "sesame", false})
        .Ask(kQuestion, Soon());
  });
  EXPECT_THAT(error, HasSubstr("Check SCREENPROOF_MODEL_KEY"));
  EXPECT_THAT(error, Not(HasSubstr("sesame")));
  EXPECT_THAT(server.requests, SizeIs(1));
}

TEST(Chat, ADeadEndpointIsAnError) {
  const std::string url = ModelServer(InTurn({{200, ""}})).url();
  EXPECT_THAT(ErrorOf([&] {
                model::Chat({url, "m", "", false}).Ask(kQuestion, Soon());
              }),
              HasSubstr(url + " does not answer"));
}

}  // namespace
}  // namespace screenproof::test
