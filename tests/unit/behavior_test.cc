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
        kind == "wait" ? ui::Step::Kind::kWait
                       : std::ranges::find(ui::StepKinds(),
                                           kind == "rotate" ? "posture" : kind,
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
  static constexpr Rect kIcon{300, 0, 400, 50};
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
                  {Button("Settings", kIcon), {"click", "", kIcon}},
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

constexpr Rect kFirstRow{0, 100, 400, 150};
constexpr Rect kOtherButton{200, 700, 400, 750};

std::string Shelf(const std::vector<std::string>& titles,
                  const std::string& more = "") {
  return List(titles) + Button("New", kOtherButton) + more;
}

std::string Editor(const std::string& title, const std::string& amount) {
  return Form(title) +
         Xml("EditText", kRow,
             fmt::format(
                 R"(resource-id="a:id/amount" input-type="12290" text="{}")",
                 amount)) +
         Button("Cancel", kOtherButton);
}

std::string ItemPage(const std::string& title,
                     const std::string& due = "3 May 2031") {
  return Label(title, {0, 300, 400, 350}) +
         Label(due, {0, 400, 400, 450}, R"(resource-id="a:id/due")") +
         Button("Edit", kButton) + Button("Delete", kOtherButton);
}

TEST(Behavior, AnInterruptionMayNotChangeATab) {
  const auto tabs = [](bool second) {
    return Button("All", kButton, second ? "" : R"(selected="true")") +
           Button("Unread", kOtherButton, second ? R"(selected="true")" : "");
  };
  for (const char* const interruption : {"rotate", "kill", "destroy"}) {
    const auto after = [&](bool kept) {
      return Found({{tabs(false), {"click", "", kOtherButton}},
                    {tabs(true), {interruption}},
                    {tabs(kept), {}}});
    };
    EXPECT_THAT(after(false), ElementsAre("state_loss")) << interruption;
    EXPECT_THAT(after(true), IsEmpty()) << interruption;
  }
}

TEST(Behavior, ARelaunchShowsWhatWasStaleOrLost) {
  const auto count = [](int books) {
    return Label(fmt::format("{} books", books), {0, 760, 400, 790},
                 R"(resource-id="a:id/count")");
  };
  const auto after_deleting = [&](const std::string& shown,
                                  const std::string& relaunched) {
    return Found({{Shelf({"Emma", "Dune", "Ulysses"}, count(3)),
                   {"click", "", kFirstRow}},
                  {ItemPage("Emma"), {"click", "", kOtherButton}},
                  {shown, {"relaunch"}},
                  {relaunched, {}}});
  };
  const std::string right = Shelf({"Dune", "Ulysses"}, count(2));
  EXPECT_THAT(after_deleting(right, right), IsEmpty());
  EXPECT_THAT(after_deleting(Shelf({"Dune", "Ulysses"}, count(3)), right),
              ElementsAre("stale_screen"));
  EXPECT_THAT(
      after_deleting(right, Shelf({"Emma", "Dune", "Ulysses"}, count(3))),
      ElementsAre("lost_change"));
  EXPECT_THAT(after_deleting(Shelf({"Emma", "Ulysses"}, count(2)),
                             Shelf({"Emma", "Ulysses"}, count(2))),
              ElementsAre("wrong_item"));
}

TEST(Behavior, SavingNoChangeAndCancellingChangeNothing) {
  for (const Rect& button : {kButton, kOtherButton}) {
    const auto due_after = [&](const std::string& due) {
      return Found({{Shelf({"Emma", "Dune"}), {"click", "", kFirstRow}},
                    {ItemPage("Emma", "Shelf 77"), {"click", "", kButton}},
                    {Editor("Emma", "4"), {"click", "", button}},
                    {ItemPage("Emma", due), {}}});
    };
    EXPECT_THAT(due_after("Shelf 76"), ElementsAre("unasked_change"));
    EXPECT_THAT(due_after("Shelf 77"), IsEmpty());
  }
}

TEST(Behavior, ANumberMayBeFormattedAndKeepsItsSign) {
  const auto comes_back_as = [](const std::string& amount) {
    return Found({{Editor("Rent", ""), {"input", "-4.5", kRow}},
                  {Editor("Rent", "-4.5"), {"click", "", kButton}},
                  {Shelf({"Rent", "Food"}), {"click", "", kFirstRow}},
                  {Editor("Rent", amount), {}}});
  };
  EXPECT_THAT(comes_back_as("4.5"), ElementsAre("lost_value"));
  EXPECT_THAT(comes_back_as("-4,50"), IsEmpty());
}

TEST(Behavior, BackFromAPageOfSettingsReturnsToTheirIndex) {
  const auto settings = [](const std::string& first, const std::string& id) {
    const auto row = [](const std::string& title, const Rect& bounds) {
      return Xml("LinearLayout", bounds, R"(clickable="true")",
                 Label(title, bounds, R"(resource-id="android:id/title")") +
                     Xml("FrameLayout", {},
                         R"(resource-id="android:id/widget_frame")"));
    };
    return Button(id, {300, 0, 400, 50}) +
           Xml("ListView", {0, 100, 400, 700}, "",
               row(first, kFirstRow) + row("Other", kRow));
  };
  const auto back_to = [&](const std::string& page) {
    return Found({{settings("Display", "Reset"), {"click", "", kFirstRow}},
                  {settings("Font", "Preview"), {"back"}},
                  {page, {}}});
  };
  EXPECT_THAT(back_to(Shelf({"Emma", "Dune"})), ElementsAre("skipped_page"));
  EXPECT_THAT(back_to(settings("Display", "Reset")), IsEmpty());
}

TEST(Behavior, ARowOpensItsOwnItem) {
  const auto opens = [](const std::string& title) {
    return Found({{Shelf({"Emma", "Dune"}), {"click", "", kFirstRow}},
                  {ItemPage(title), {}}});
  };
  EXPECT_THAT(opens("Dune"), ElementsAre("wrong_item"));
  EXPECT_THAT(opens("Emma"), IsEmpty());
  EXPECT_THAT(opens("Chapter one"), IsEmpty());
}

TEST(Behavior, ASearchFindsARowThatIsThere) {
  constexpr Rect kSearch{0, 40, 400, 90};
  const auto page = [&](const std::vector<std::string>& titles,
                        const std::string& query) {
    return Shelf(
        titles,
        Xml("EditText", kSearch,
            fmt::format(R"(resource-id="a:id/search" text="{}")", query)));
  };
  const auto results = [&](const std::vector<std::string>& found) {
    return Found(
        {{page({"Night trains", "Dune"}, ""), {"input", "Night", kSearch}},
         {page({}, "Night"), {"wait"}},
         {page(found, "Night"), {}}});
  };
  EXPECT_THAT(results({}), ElementsAre("missed_row"));
  EXPECT_THAT(results({"Night trains"}), IsEmpty());
}

TEST(Behavior, UndoRestores) {
  const auto after_undo = [](const std::vector<std::string>& titles) {
    return Found(
        {{Shelf({"Emma", "Dune"}), {"long_click", "", kFirstRow}},
         {Shelf({"Dune"}, Button("Undo", kButton)), {"click", "", kButton}},
         {Shelf(titles), {}}});
  };
  EXPECT_THAT(after_undo({"Dune"}), ElementsAre("incomplete_undo"));
  EXPECT_THAT(after_undo({"Emma", "Dune"}), IsEmpty());
}

TEST(Behavior, AButtonIsDeadOnlyIfTheAppsCodeDidNothing) {
  for (const int deeds : {7, 8}) {
    ui::Screen before = Page(Form(""));
    ui::Screen after = before;
    before.inside.deeds = 7;
    after.inside.deeds = deeds;
    const auto last = std::make_shared<const ui::Screen>(after);
    EXPECT_EQ(ui::VerdictOf(oracle::JudgeBehavior(
                  {{Took(ui::Step::Kind::kTap,
                         std::make_shared<const ui::Screen>(before), 2, last)},
                   last})),
              deeds == 7 ? Verdict::kFail : Verdict::kPass);
  }
}

TEST(Behavior, TwinsMustAgreeInWhatTheyHold) {
  EXPECT_TRUE(
      oracle::JudgeTwins(Page(Shelf({"Emma", "Dune"})), Page(Shelf({"Emma"})))
          .has_value());
  EXPECT_FALSE(oracle::JudgeTwins(Page(ItemPage("Emma", "Opened 2 times")),
                                  Page(ItemPage("Emma", "Opened 3 times")))
                   .has_value());
}

TEST(Shrink, StraighteningDropsTheRoundsThatChangedNothing) {
  explore::Moves moves;
  for (const size_t state : {1, 2, 1, 3, 1, 4, 5, 6, 7})
    moves.push_back({.from = state, .changed = state == 3});
  const auto states = [&](bool keeps_changes) {
    std::vector<size_t> all;
    for (const explore::Move& move : explore::Straighten(moves, keeps_changes))
      all.push_back(move.from);
    return all;
  };
  EXPECT_THAT(states(false), ElementsAre(1, 4, 5, 6, 7));
  EXPECT_THAT(states(true), ElementsAre(1, 3, 1, 4, 5, 6, 7));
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
  // A model that is of no use leaves the verdict of the relations, with a
  // warning.
  const ui::Judgement unanswered = WithModel(1, "Total 6.00", "perhaps");
  EXPECT_EQ(ui::VerdictOf(unanswered), Verdict::kPass);
  EXPECT_EQ(unanswered.findings.size(), 1);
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
