// Each rule of the functional oracle has a trace that it must flag, and a twin.

#include <gmock/gmock.h>
#include <unistd.h>

#include "explore/script.h"
#include "explore/shrink.h"
#include "model_server.h"
#include "oracle/behavior/behavior_oracle.h"
#include "ui/compare.h"
#include "unit/fixtures.h"

namespace screenproof::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr Rect kField{0, 100, 400, 150};
constexpr Rect kButton{0, 700, 200, 750};
constexpr Rect kRow{0, 200, 400, 260};

// As a saved trace has it.
struct Action {
  std::string kind;
  std::string text = {};
  Rect bounds = {};
};

ui::Recording TraceOf(
    const std::vector<std::pair<std::string, Action>>& steps) {
  ui::Recording trace{{}, SharedPage(steps.front().first)};
  for (size_t i = 1; i < steps.size(); ++i) {
    const auto& [kind, text, bounds] = steps[i - 1].second;
    const ui::ScreenPtr before =
        std::exchange(trace.last, SharedPage(steps[i].first));
    const auto widget =
        std::ranges::find(before->nodes, bounds, &ui::Node::bounds);
    trace.trace.push_back(Took(
        std::ranges::find(ui::StepKinds(), kind == "rotate" ? "posture" : kind,
                          &ui::StepKind::in_trace)
            ->kind,
        before, widget == before->nodes.end() ? -1 : widget->index, trace.last,
        text));
  }
  return trace;
}

// Errors by their type, and warnings with a question mark.
std::vector<std::string> Found(
    const std::vector<std::pair<std::string, Action>>& steps) {
  std::vector<std::string> types;
  for (const ui::Finding& finding :
       oracle::JudgeBehavior(TraceOf(steps)).findings)
    types.push_back(finding.type + (finding.is_error() ? "" : "?"));
  return types;
}

std::string Form(const std::string& value) {
  return Xml("EditText", kField,
             fmt::format(R"(resource-id="a:id/title" text="{}")", value)) +
         Button("Save", kButton);
}

TEST(Behavior, InputMayGoOnlyWhenItIsSent) {
  const auto after = [](const Action& action, const std::string& value) {
    return Found({{Form(""), {"input", "Milk", kField}},
                  {Form("Milk"), action},
                  {Form(value), {}}});
  };
  EXPECT_THAT(after({"rotate", ""}, ""), ElementsAre("data_loss"));
  EXPECT_THAT(after({"rotate", ""}, "Milk"), IsEmpty());
  EXPECT_THAT(after({"click", "", kButton}, ""), IsEmpty());
  EXPECT_THAT(Found({{Form(""), {"input", "Milk", kField}},
                     {Form("Milk"), {"home", ""}},
                     {"", {"resume", ""}},
                     {Form(""), {}}}),
              ElementsAre("data_loss"));
}

TEST(Behavior, DetailsMayFoldAwayAndARowMayNot) {
  const auto row = [](const std::string& title, int top) {
    return Xml("LinearLayout", {0, top, 400, top + 60}, "",
               Xml("CheckBox", {0, top, 40, top + 60}) +
                   Label(title, {40, top, 300, top + 60}) +
                   Label("Today", {300, top, 400, top + 60}));
  };
  const auto after_losing = [&](const std::string& second) {
    const std::string whole =
        Xml("ListView", {0, 200, 400, 700}, "", row("Milk", 200) + second);
    return Found(
        {{Form(""), {"input", "Milk", kField}},
         {Form("Milk"), {"input", "Two bottles", kField}},
         {Form("Two bottles"), {"click", "", kButton}},
         {whole, {"rotate", ""}},
         {Xml("ListView", {0, 200, 400, 700}, "", row("Milk", 200)), {}}});
  };
  EXPECT_THAT(after_losing(Label("Two bottles", {0, 260, 400, 320})),
              IsEmpty());
  EXPECT_THAT(after_losing(row("Two bottles", 260)), ElementsAre("state_loss"));
}

TEST(Behavior, EscapedInputIsAnErrorOutsideALink) {
  const auto shown_as = [](const std::string& text) {
    return Found({{Form(""), {"input", "a b!", kField}},
                  {Form("a b!"), {"click", "", kButton}},
                  {Label(text, kRow), {}}});
  };
  EXPECT_THAT(shown_as("a%20b!"), ElementsAre("altered_input"));
  EXPECT_THAT(shown_as("a b"), ElementsAre("altered_input?"));
  EXPECT_THAT(shown_as("https://a.example/a%20b!"), IsEmpty());
  EXPECT_THAT(shown_as("A b!"), IsEmpty());
}

TEST(Behavior, ASettingSticksUnlessItsPageHasToBeSaved) {
  const auto reopened = [](bool on, const std::string& button) {
    const auto page = [&](bool checked) {
      return Xml("RecyclerView", {0, 0, 400, 600}, "",
                 Xml("LinearLayout", kRow, R"(clickable="true")",
                     Label("Sync", {0, 200, 300, 260}) +
                         Xml("Switch", {300, 200, 400, 260},
                             fmt::format(R"(checkable="true" checked="{}")",
                                         checked)))) +
             button;
    };
    return Found({{page(false), {"click", "", kRow}},
                  {page(true), {"back", ""}},
                  {Label("Settings", kField, R"(clickable="true")"),
                   {"click", "", kField}},
                  {page(on), {}}});
  };
  EXPECT_THAT(reopened(false, ""), ElementsAre("lost_setting"));
  EXPECT_THAT(reopened(true, ""), IsEmpty());
  EXPECT_THAT(reopened(false, Button("Save", kButton)), IsEmpty());
}

TEST(Behavior, ACountIsNegativeOnlyWhenTheUserAsks) {
  const auto after = [](const std::string& button, const std::string& id) {
    const auto page = [&](const char* count) {
      return Label(count, kRow, "resource-id=\"a:id/" + id + "\"") +
             Button(button, kButton);
    };
    return Found({{page("0"), {"click", "", kButton}}, {page("-1"), {}}});
  };
  EXPECT_THAT(after("Undo", "card_count"), ElementsAre("impossible_value"));
  EXPECT_THAT(after("-", "card_count"), IsEmpty());
  EXPECT_THAT(after("Undo", "balance"), IsEmpty());
}

TEST(Behavior, RawErrorsFailAndADeadButtonWarns) {
  const auto shows = [](const std::string& text) {
    return Found({{Form(""), {"click", "", kButton}},
                  {Form("") + (text.empty() ? "" : Label(text, kRow)), {}}});
  };
  EXPECT_THAT(shows("java.io.IOException: no space"), ElementsAre("raw_error"));
  EXPECT_THAT(shows("%1$d notes"), ElementsAre("raw_error"));
  EXPECT_THAT(shows("Fixed a NullPointerException"), IsEmpty());
  EXPECT_THAT(shows(""), ElementsAre("no_reaction?"));
}

TEST(Behavior, ATextLeftInAnotherLanguageWarns) {
  EXPECT_THAT(
      Found({{List({"Open", "Close", "Save as"}), {"posture", "locale_de"}},
             {List({"Öffnen", "Schließen", "Save as"}), {}}}),
      ElementsAre("untranslated_text?"));
  EXPECT_THAT(Found({{List({"Open it", "Save as"}), {"posture", "locale_de"}},
                     {List({"Open it", "Save as"}), {}}}),
              IsEmpty());
}

TEST(Behavior, APassSaysWhatItCoveredAndNeedsAStep) {
  EXPECT_THAT(
      oracle::JudgeBehavior(
          TraceOf({{Form(""), {"input", "Milk", kField}}, {Form("Milk"), {}}}))
          .summary(),
      HasSubstr("typed texts 1"));
  EXPECT_EQ(ui::VerdictOf(oracle::JudgeBehavior(TraceOf({{Form(""), {}}}))),
            Verdict::kInconclusive);
}

TEST(Behavior, ASavedTraceIsReadBackWhole) {
  const base::Path folder =
      base::PrivateFolder() / fmt::format("trace-{}", getpid());
  const ui::Recording trace =
      TraceOf({{Form("") + List({"&lt;a&gt; &amp; &quot;b&quot;", "c"}),
                {"input", "Grüße", kField}},
               {Form("Grüße"), {}}});
  ui::SaveTrace(trace, folder);
  const ui::Recording read = ui::LoadTrace(folder);
  std::filesystem::remove_all(folder);
  EXPECT_TRUE(ui::Same(read.screen(0), trace.screen(0), ui::Level::kExact));
  EXPECT_EQ(read.screen(0).nodes.back().parent,
            trace.screen(0).nodes.back().parent);
  EXPECT_EQ(oracle::DescribeStep(read, 0), oracle::DescribeStep(trace, 0));
}

ui::Judgement WithModel(int step, const std::string& quote,
                        const std::string& second_look) {
  const ModelServer server([&](const httplib::Request& request,
                               httplib::Response& response) {
    response.body = ModelServer::Completion(
        request.body.find("innocent") != std::string::npos
            ? fmt::format(R"({{"innocent":"-","verdict":"{}"}})", second_look)
            : fmt::format(
                  R"({{"reason":"-","category":"no_effect","step":{},"quote":"{}"}})",
                  step, quote));
  });
  model::Chat chat({server.url(), "scripted", ""});
  const ui::Recording trace = TraceOf(
      {{Form(""), {"click", "", kButton}}, {Label("Total 6.00", kRow), {}}});
  ui::Judgement judgement = oracle::JudgeBehavior(trace);
  oracle::AskAboutBehavior(chat, trace, judgement);
  return judgement;
}

TEST(Behavior, AModelsClaimMustExistAndSurviveASecondLook) {
  EXPECT_EQ(ui::VerdictOf(WithModel(1, "total 6.00", "bug")), Verdict::kFail);
  const ui::Judgement doubted = WithModel(1, "Total 6.00", "unproven");
  EXPECT_EQ(ui::VerdictOf(doubted), Verdict::kPass);
  EXPECT_EQ(doubted.findings.size(), 1);
  EXPECT_THAT(WithModel(1, "Total 9.00", "bug").findings, IsEmpty());
  EXPECT_THAT(WithModel(7, "Total 6.00", "bug").findings, IsEmpty());
  EXPECT_THAT(WithModel(-1, "Total 6.00", "bug").findings, IsEmpty());
  EXPECT_EQ(ui::VerdictOf(WithModel(1, "Total 6.00", "perhaps")),
            Verdict::kInconclusive);
}

TEST(Shrink, LeavesOnlyTheMovesThatMatter) {
  explore::Moves moves(30);
  for (size_t i = 0; i < moves.size(); ++i) moves[i].item = i;
  const auto has_both = [](const explore::Moves& some) {
    return std::ranges::count_if(some, [](const explore::Move& move) {
             return move.item == 4 || move.item == 21;
           }) == 2;
  };
  EXPECT_EQ(explore::Shrink(moves, has_both, [] { return true; }).size(), 2);
  EXPECT_EQ(explore::Shrink(moves, has_both, [] { return false; }).size(), 30);
}

TEST(Script, AppTextStaysALiteral) {
  EXPECT_EQ(explore::Literal("a\"\\\n1 [[ü?"), R"("a\"\\\0121 \133\133ü?")");
}

}  // namespace
}  // namespace screenproof::test
