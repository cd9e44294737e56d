// Each seeded fault is a failure with its witness, and each look-alike passes.
// The healthy twins are the sample suite.

#include <cstdlib>
#include <regex>

#include "../model_server.h"
#include "notes_fixture.h"

namespace screenproof::test {
namespace {

class Lists : public NotesWithFaults {};

TEST_F(Lists, AStaleCreateFails) {
  faults_ = "stale_create";
  EXPECT_THAT(CheckCreate(app(), "note"),
              Is(Verdict::kFail, "stored the change and did not show it"));
}

TEST_F(Lists, AStaleUpdateFails) {
  faults_ = "stale_update";
  EXPECT_THAT(CheckUpdate(app(), "note"),
              Is(Verdict::kFail, "the row still shows"));
}

TEST_F(Lists, AStaleDeleteFailsThroughTheMacro) {
  faults_ = "stale_delete";
  EXPECT_NONFATAL_FAILURE(EXPECT_DMF_DELETE(app(), "note"),
                          "is still in the list");
}

TEST_F(Lists, ADoubledRowFails) {
  faults_ = "double_create";
  EXPECT_THAT(CheckCreate(app(), "note"), Is(Verdict::kFail, "2 rows show"));
}

TEST_F(Lists, DeletingTheWrongRowFails) {
  faults_ = "wrong_delete";
  EXPECT_THAT(CheckDelete(app(), "note"),
              Is(Verdict::kFail, "changed the wrong item"));
}

TEST_F(Lists, OpeningTheWrongRowFails) {
  faults_ = "wrong_read";
  EXPECT_THAT(CheckRead(app(), "note"), Is(Verdict::kFail, " opens "));
}

TEST_F(Lists, ASearchThatFiltersNothingFails) {
  faults_ = "stale_search";
  EXPECT_THAT(CheckSearch(app(), "note"),
              Is(Verdict::kFail, "the results keep"));
}

TEST_F(Lists, ACrashFailsWithItsLog) {
  faults_ = "crash_on_save";
  EXPECT_THAT(CheckCreate(app(), "note"),
              Is(Verdict::kFail,
                 "EditorActivity.onOptionsItemSelected(EditorActivity.java:"));
}

TEST_F(Lists, ARefusedFormIsInconclusiveAndQuoted) {
  faults_ = "refuse_save";
  EXPECT_THAT(CheckCreate(app(), "note", Deadline(std::chrono::seconds(8))),
              Is(Verdict::kInconclusive, "The app said \"Storage is full\""));
}

TEST_F(Lists, ARowThatLeavesLatePasses) {
  faults_ = "slow_delete";
  EXPECT_DMF_DELETE(app(), "note");
}

TEST_F(Lists, RowsBeyondTheScreenCount) {
  faults_ = "long_list";
  EXPECT_DMF_DELETE(app(), "note");
  EXPECT_THAT(app().rows(), ::testing::SizeIs(41));
}

TEST_F(Lists, AStaleRowBeyondTheScreenFails) {
  faults_ = "long_list,stale_delete";
  EXPECT_THAT(CheckDelete(app(), "note"),
              Is(Verdict::kFail, "is still in the list"));
}

TEST_F(Lists, ChecksFollowOneAnother) {
  EXPECT_DMF_SEARCH(app(), "note");
  EXPECT_DMF_READ(app(), "note");
  EXPECT_DMF_CREATE(app(), "note", FieldValue(Id("body"), "For Tuesday"));
  EXPECT_THAT(app().rows(),
              ::testing::AllOf(::testing::SizeIs(5), HasRow("For Tuesday")));
}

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

class ModelPlanner : public NotesWithFaults {
 protected:
  // `choose` gets the request's body, and returns "action mark text".
  void Serve(const std::function<std::string(const std::string&)>& choose,
             const char* planner = "model") {
    server_.emplace(
        [choose](const httplib::Request& request, httplib::Response& response) {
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
  }
  ~ModelPlanner() override {
    for (const char* name :
         {"SCREENPROOF_MODEL_URL", "SCREENPROOF_MODEL", "SCREENPROOF_PLANNER"})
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

  std::optional<ModelServer> server_;
};

TEST_F(ModelPlanner, CreatesFromThePromptAlone) {
  Serve([](const std::string& prompt) {
    if (!MarkOf(prompt, "New note").empty())
      return "tap " + MarkOf(prompt, "New note");
    if (prompt.find("- type") == std::string::npos)
      return "type " + MarkOf(prompt, "Title") + " " +
             Find(prompt, R"(exactly \\"([^\\]+))");
    return "tap " + MarkOf(prompt, "SAVE");
  });
  EXPECT_THAT(CheckCreate(app(), "note"),
              Is(Verdict::kPass, "planner: model. The model used 30 tokens"));
  EXPECT_THAT(server_->requests.back().body,
              ::testing::HasSubstr("another page opened"));
}

TEST_F(ModelPlanner, ADoneAtOnceIsNoPass) {
  Serve([](const std::string& /*prompt*/) { return "done 0"; });
  EXPECT_THAT(CheckCreate(app(), "note"),
              Is(Verdict::kInconclusive, "it said done"));
}

TEST_F(ModelPlanner, ALoopIsCutShort) {
  Serve([](const std::string& prompt) {
    return "tap " + MarkOf(prompt, "No notes");
  });
  EXPECT_THAT(CheckCreate(app(), "note"),
              Is(Verdict::kInconclusive, "already done"));
  EXPECT_THAT(server_->requests, ::testing::SizeIs(4));
}

TEST_F(ModelPlanner, TheRulesTakeOverWhenItGivesUp) {
  Serve([](const std::string& /*prompt*/) { return "give_up 0"; }, "auto");
  EXPECT_THAT(CheckCreate(app(), "note"), Is(Verdict::kPass, "planner: rules"));
}

TEST_F(ModelPlanner, ADeadEndpointIsInconclusive) {
  Serve({}, "auto");
  server_.reset();
  EXPECT_THAT(CheckCreate(app(), "note"),
              Is(Verdict::kInconclusive, "does not answer"));
}

}  // namespace
}  // namespace screenproof::test
