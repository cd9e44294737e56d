// The model as planner and as judge, played by a script that sees the prompts.

#include <cstdlib>
#include <regex>

#include "../model_server.h"
#include "notes_fixture.h"

namespace screenproof::test {
namespace {

class ModelPlanner : public NotesWithFaults {
 protected:
  // `choose` gets the request's body, and returns "action mark text".
  void Serve(const std::function<std::string(const std::string&)>& choose,
             const char* planner = "model") {
    server_.emplace([this, choose](const httplib::Request& request,
                                   httplib::Response& response) {
      if (request.body.find("app_error") != std::string::npos) {
        response.body = ModelServer::Completion(votes_.at(votes_given_++));
        return;
      }
      std::istringstream choice(choose(request.body));
      std::string action, mark, text;
      std::getline(choice >> action >> mark >> std::ws, text);
      response.body = ModelServer::Completion(
          R"({"observation":"-","step":1,"action":")" + action +
          R"(","mark":)" + mark + R"(,"text":")" + text + "\"}");
    });
    setenv("SCREENPROOF_MODEL_URL", server_->url().c_str(), 1);
    setenv("SCREENPROOF_MODEL", "scripted", 1);
    setenv("SCREENPROOF_PLANNER", planner, 1);
    setenv("SCREENPROOF_MODEL_CACHE", "0", 1);
  }
  ~ModelPlanner() override {
    for (const char* name :
         {"SCREENPROOF_MODEL_URL", "SCREENPROOF_MODEL", "SCREENPROOF_PLANNER",
          "SCREENPROOF_MODEL_CACHE", "SCREENPROOF_PLAIN_ADB"})
      unsetenv(name);
  }

  static std::string Find(const std::string& text, const std::string& pattern) {
    std::smatch match;
    return std::regex_search(text, match, std::regex(pattern)) ? match.str(1)
                                                               : "";
  }
  static std::string MarkOf(const std::string& prompt,
                            const std::string& label) {
    return Find(prompt, R"((\d+)\. \w+ \\")" + label);
  }

  static std::string Create(const std::string& prompt) {
    if (prompt.find("- type") == std::string::npos &&
        !MarkOf(prompt, "New note").empty())
      return "tap " + MarkOf(prompt, "New note");
    if (prompt.find("- type") == std::string::npos)
      return "type " + MarkOf(prompt, "Title") + " " +
             Find(prompt, R"(exactly \\"([^\\]+))");
    return "tap " + MarkOf(prompt, "SAVE");
  }

  static std::string Vote(const std::string& verdict, int step) {
    return R"({"evidence":"Saved, no row","row":0,"step":)" +
           std::to_string(step) + R"(,"verdict":")" + verdict + "\"}";
  }

  std::vector<std::string> votes_;
  size_t votes_given_ = 0;
  std::optional<ModelServer> server_;
};

// On a phone the app's storage cannot tell that Save does nothing.
TEST_F(ModelPlanner, TwoVotesOfThreeBlameTheApp) {
  setenv("SCREENPROOF_PLAIN_ADB", "1", 1);
  faults_ = "ignore_save";
  votes_ = {Vote("app_error", 3), Vote("steps_wrong", 3), Vote("app_error", 3)};
  Serve(Create);
  EXPECT_THAT(CheckCreate(app(), "note"),
              Is(Verdict::kFail, "2 of 3 model votes blame the app"));
}

TEST_F(ModelPlanner, AVoteThatPointsAtNothingDoesNotCount) {
  setenv("SCREENPROOF_PLAIN_ADB", "1", 1);
  faults_ = "ignore_save";
  votes_ = {Vote("app_error", 3), Vote("app_error", 1), Vote("done", 3)};
  Serve(Create);
  EXPECT_THAT(CheckCreate(app(), "note"),
              Is(Verdict::kInconclusive, "votes decided nothing"));
}

TEST_F(ModelPlanner, ItCannotTouchAnotherRow) {
  Serve([](const std::string& prompt) {
    if (prompt.find("Task: Create") != std::string::npos) return Create(prompt);
    const std::string own = Find(prompt, R"(Delete the \\"note\\" \\"(\w+))");
    return "long_press " +
           Find(prompt, R"((\d+)\. \w+ \\"(?!)" + own + R"()\w+ \w+ \d\d)");
  });
  EXPECT_THAT(CheckDelete(app(), "note"),
              Is(Verdict::kInconclusive, "that is another item"));
}

TEST_F(ModelPlanner, CreatesFromThePromptAlone) {
  Serve(Create);
  EXPECT_THAT(CheckCreate(app(), "note"),
              Is(Verdict::kPass, "model: The model used 30 tokens"));
  EXPECT_THAT(server_->requests.back().body,
              ::testing::HasSubstr("another page opened"));
}

TEST_F(ModelPlanner, ADoneAtOnceIsNoPass) {
  Serve([](const std::string& /*prompt*/) { return "done 0"; });
  EXPECT_THAT(CheckCreate(app(), "note"),
              Is(Verdict::kInconclusive, "it said done"));
  EXPECT_THAT(server_->requests.back().body,
              ::testing::HasSubstr("You said done, but"));
}

TEST_F(ModelPlanner, ALoopIsCutShort) {
  Serve([](const std::string& prompt) {
    return "tap " + MarkOf(prompt, "No notes");
  });
  EXPECT_THAT(CheckCreate(app(), "note"),
              Is(Verdict::kInconclusive, "already done"));
  EXPECT_THAT(server_->requests, ::testing::SizeIs(4));
}

TEST_F(ModelPlanner, ItIsNotAskedWhereTheRulesFindTheWay) {
  Serve([](const std::string& /*prompt*/) { return "give_up 0"; }, "auto");
  EXPECT_THAT(CheckCreate(app(), "note"), Is(Verdict::kPass, "planner: rules"));
  EXPECT_THAT(server_->requests, ::testing::IsEmpty());
}

TEST_F(ModelPlanner, ADeadEndpointLeavesTheVerdictsOfTheRules) {
  Serve({}, "auto");
  server_.reset();
  EXPECT_THAT(CheckCreate(app(), "note"), Is(Verdict::kPass, "planner: rules"));
  EXPECT_THAT(CheckCreate(app(), "invoice"),
              Is(Verdict::kInconclusive, "does not answer"));
}

}  // namespace
}  // namespace screenproof::test
