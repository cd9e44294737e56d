// The chat client, against an endpoint that misbehaves as real ones do.

#include <gmock/gmock.h>

#include "base/text.h"
#include "model/chat.h"
#include "model/reply.h"
#include "model_server.h"
#include "unit/fixtures.h"

namespace screenproof::test {
namespace {

using Api = model::Endpoint::Api;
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
        ModelServer::Completion(R"({"side":["left","mark":3})"),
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
  ModelServer server(InTurn({{400, "unknown: max_tokens"},
                             {422, "extra field: reasoning_effort"},
                             {400, "bad response_schema"},
                             {200, ModelServer::Completion(kGood)}}));
  EXPECT_EQ(
      model::Chat({server.url() + "/", "m", "", true}).Ask(kQuestion, Soon()),
      kGood);
  EXPECT_THAT(server.requests.back().body,
              ::testing::AllOf(HasSubstr("\"max_completion_tokens\""),
                               HasSubstr("json_object"),
                               Not(HasSubstr("reasoning_effort")),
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

TEST(Chat, SpeaksAnthropicsProtocol) {
  const std::string answer =
      R"({"content":[{"type":"thinking","thinking":"{hm}"},{"type":"text","text":"{\"side\":\"left\",\"mark\":3}"}],"stop_reason":"end_turn","usage":{"input_tokens":5,"cache_read_input_tokens":2,"cache_creation_input_tokens":null,"output_tokens":4}})";
  ModelServer server(
      InTurn({{529, ""},
              {400, "output_config: not supported"},
              {200, base::ReplaceAll(answer, "end_turn", "max_tokens")},
              {200, answer}}));
  model::Chat chat({server.url(), "m", "sesame", true, Api::kAnthropic});
  EXPECT_EQ(chat.Ask(kQuestion, Soon()), kGood);
  EXPECT_EQ(chat.usage(), "The model used 22 tokens, 14 of them in 2 prompts");
  const httplib::Request& first = server.requests.front();
  EXPECT_EQ(first.path, "/v1/messages");
  EXPECT_EQ(first.get_header_value("anthropic-version"), "2026-10-21");
  EXPECT_THAT(
      first.body,
      ::testing::AllOf(
          HasSubstr(R"("max_tokens":4096,"system":"Reply in JSON.")"),
          HasSubstr(R"("media_type":"image/png","data":"cG5n")"),
          HasSubstr(R"("output_config":{"format":{"type":"json_schema")")));
  EXPECT_THAT(server.requests.back().body, Not(HasSubstr("output_config")));
}

TEST(Chat, SendsAzuresHeaderAndTheUsersOwn) {
  ModelServer server(InTurn({{200, ModelServer::Completion(kGood)}}));
  model::Chat({server.url() + "?api-version=1",
               "m",
               "sesame",
               false,
               Api::kAzure,
               100,
               {"X-Team: blue"},
               R"({"reasoning_effort":"none"})"})
      .Ask(kQuestion, Soon());
  const httplib::Request& request = server.requests.at(0);
  EXPECT_EQ(request.get_header_value("api-key"), "sesame");
  EXPECT_FALSE(request.has_header("Authorization"));
  EXPECT_EQ(request.get_header_value("X-Team"), "blue");
  EXPECT_EQ(request.get_param_value("api-version"), "1");
  EXPECT_THAT(request.body, HasSubstr(R"("reasoning_effort":"none")"));
}

TEST(Chat, DoesNotRetryWhatWillNotChange) {
  for (const auto& [status, body, fix] :
       {std::tuple{429, "insufficient_quota", "quota"},
        {429, R"([{"error":{"details":[{"quotaId":"RequestsPerDay"}]}}])",
         "quota"},
        {500, "image input is not supported", "SCREENPROOF_MODEL_VISION=0"}}) {
    ModelServer server(InTurn({{status, body}}));
    EXPECT_THAT(
        ErrorOf([&] {
          model::Chat({server.url(), "m", "", true}).Ask(kQuestion, Soon());
        }),
        HasSubstr(fix));
    EXPECT_THAT(server.requests, SizeIs(1)) << body;
  }
}

TEST(Chat, DoesNotWaitPastItsDeadline) {
  ModelServer server(
      [](const httplib::Request& /*request*/, httplib::Response& response) {
        response.status = 429;
        response.body = R"([{"error":{"details":[{"retryDelay": "600s"}]}}])";
      });
  EXPECT_THAT(
      ErrorOf([&] {
        model::Chat({server.url(), "m", "", false}).Ask(kQuestion, Soon());
      }),
      HasSubstr("HTTP 429"));
  EXPECT_THAT(server.requests, SizeIs(1));
}

TEST(Chat, StopsAtItsBudget) {
  ModelServer server(InTurn({{200, ModelServer::Completion(kGood)}}));
  model::Chat chat({server.url(), "m", "", false, Api::kOpenAi, 20});
  EXPECT_EQ(chat.Ask(kQuestion, Soon()), kGood);
  EXPECT_EQ(chat.Ask(kQuestion, Soon()), kGood);
  EXPECT_EQ(chat.Ask(kQuestion, Soon()), std::nullopt);
  EXPECT_THAT(chat.last_problem(), HasSubstr("SCREENPROOF_MODEL_BUDGET"));
}

TEST(Chat, CachesOnlyWhatWasUsefulWhateverTheTitles) {
  ModelServer server(
      InTurn({{200, ModelServer::Completion(R"({"text":"Milk"})")}}));
  model::Endpoint endpoint{server.url(), "m", "", false};
  endpoint.cache = ::testing::TempDir() + "replies-" + std::to_string(getpid());
  const auto ask = [&](const std::string& title, bool useful) {
    model::Chat chat(endpoint);
    const auto answer =
        chat.Ask({"",
                  "Type " + title,
                  "",
                  R"({"properties":{"text":{"type":"string"}}})",
                  {title}},
                 Soon());
    chat.Settle(useful);
    return answer.value_or("");
  };
  ask("Milk", false);
  ask("Milk", true);
  EXPECT_EQ(ask("Tea", false), R"({"text":"Tea"})");
  EXPECT_THAT(server.requests, SizeIs(2));
  ask("Tea", false);
  EXPECT_THAT(server.requests, SizeIs(3));
  std::filesystem::remove_all(endpoint.cache);
}

TEST(Chat, ADeadEndpointIsAnError) {
  const std::string url = ModelServer(InTurn({{200, ""}})).url();
  EXPECT_THAT(ErrorOf([&] {
                model::Chat({url, "m", "", false}).Ask(kQuestion, Soon());
              }),
              HasSubstr(url + " does not answer"));
}

TEST(Chat, AsksALocalServerInWordsThatOllamaAndNvidiaTake) {
  ModelServer server(InTurn({{200, ModelServer::Completion(kGood)}}));
  model::Chat({server.url(), "m", "", false}).Ask(kQuestion, Soon());
  const httplib::Request& request = server.requests.at(0);
  EXPECT_EQ(request.get_header_value("Content-Type"), "application/json");
  EXPECT_THAT(request.body,
              HasSubstr(R"("max_tokens":4096,"reasoning_effort":"low")"));
}

TEST(Chat, RefusesAnAnswerToAPromptThatTheServerCut) {
  ModelServer server(
      InTurn({{200, base::ReplaceAll(
                        ModelServer::Completion(kGood), R"("total_tokens":10)",
                        R"("prompt_tokens":2048,"total_tokens":2060)")}}));
  model::Question question = kQuestion;
  question.text = std::string(30'000, 'x');
  EXPECT_THAT(
      ErrorOf([&] {
        model::Chat({server.url(), "m", "", false}).Ask(question, Soon());
      }),
      HasSubstr("OLLAMA_CONTEXT_LENGTH"));
}

TEST(Chat, RaisesTheLimitOnceForAReplyThatWasCut) {
  ModelServer server(InTurn({{200, ModelServer::Completion("", "length")}}));
  model::Chat chat({server.url(), "m", "", false});
  EXPECT_EQ(chat.Ask(kQuestion, Soon()), std::nullopt);
  ASSERT_THAT(server.requests, SizeIs(2));
  EXPECT_THAT(server.requests[1].body, HasSubstr(R"("max_tokens":16384)"));
  EXPECT_THAT(chat.last_problem(), HasSubstr("SCREENPROOF_MODEL_BODY"));
}

TEST(Chat, AnErrorInsideHttp200IsThatError) {
  ModelServer server(
      InTurn({{200, R"({"error":{"code":401,"message":"no"}})"}}));
  EXPECT_THAT(
      ErrorOf([&] {
        model::Chat({server.url(), "m", "", false}).Ask(kQuestion, Soon());
      }),
      HasSubstr("HTTP 401"));
  EXPECT_THAT(server.requests, SizeIs(1));
}

}  // namespace
}  // namespace screenproof::test
