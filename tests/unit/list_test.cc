// Finding lists, their postconditions, and the rule planner's choices.

#include <gmock/gmock.h>

#include "oracle/list/altered_text.h"
#include "oracle/list/kind.h"
#include "oracle/list/postcondition.h"
#include "plan/rule_planner.h"
#include "ui/compare.h"
#include "ui/lists.h"
#include "unit/fixtures.h"
#include "unit/planning.h"

namespace screenproof::test {
namespace {

using oracle::Operation;
using State = oracle::Outcome::State;
using ::testing::IsEmpty;
using ::testing::SizeIs;

// A phone's dump of Compose has neither ids nor hints.
TEST(Kind, IsNamedByTheButtonThoughTheListHasAFieldLikeTheForms) {
  const auto field = [](const char* name) {
    return Xml("EditText", {0, 0, 400, 60}, "", Label(name, {9, 9, 200, 50}));
  };
  const ui::ScreenPtr list =
      SharedPage(field("Search") + Button("New Note", {0, 700, 400, 760}));
  const ui::ScreenPtr form = SharedPage(field("Name"));
  const ui::Trace way = {Took(ui::Step::Kind::kTap, list, 3, form)};
  EXPECT_EQ(oracle::KindOfForm(words::Noun("note"), way, *form, (*form)[1]).is,
            oracle::KindOfItem::Is::kTheNoun);
}

TEST(Lists, FindsRowsByClassOrByLikeness) {
  EXPECT_THAT(ui::FindLists(Page(List({}))).at(0).rows, IsEmpty());
  EXPECT_THAT(
      ui::FindLists(Page(List({"Milk", "Eggs", "Tea"}, "View"))).at(0).rows,
      SizeIs(3));
  EXPECT_THAT(ui::FindRows(Page(List({"Milk"}, "View")), "milk"), SizeIs(1));
  EXPECT_THAT(ui::FindLists(Page(Button("OK", {0, 0, 99, 50}) +
                                 Button("Cancel", {100, 0, 199, 50}))),
              IsEmpty());
}

TEST(Lists, ATitleAFieldOrAMessageIsNoRow) {
  const ui::Screen screen = Page(
      Label("Milk", {0, 0, 400, 50}) +
      Xml("EditText", {0, 50, 400, 99}, R"(text="Milk" clickable="true")") +
      List({}) + Label("No results for Milk", {0, 300, 400, 350}) +
      Label("Milk deleted", {0, 750, 400, 800},
            R"(resource-id="app.test:id/snackbar_text" clickable="true")"));
  EXPECT_THAT(ui::FindRows(screen, "Milk"), IsEmpty());
}

TEST(Lists, AnotherTabUnderTheSameTitleIsAnotherList) {
  const std::string bars = Label("Notes", {0, 0, 400, 50}) +
                           Button("Files", {0, 750, 200, 800}) +
                           Button("About", {200, 750, 400, 800});
  const ui::Screen files = Page(bars + List({"Milk"}));
  EXPECT_TRUE(
      ui::Same(files, Page(bars + List({"Eggs", "Tea"})), ui::Level::kList));
  EXPECT_FALSE(ui::Same(files, Page(bars + List({"Licences"}, "GridView")),
                        ui::Level::kList));
}

TEST(Lists, MenusAndHeadersAreNoData) {
  const auto row = [](const std::string& title, int top) {
    return Xml("LinearLayout", {0, top, 400, top + 50}, R"(clickable="true")",
               Label(title, {0, top, 400, top + 25}) +
                   Label("Today", {0, top + 25, 400, top + 50}));
  };
  ui::Screen screen =
      Page(Xml("ListView", {0, 0, 400, 99}, "",
               Label("March", {0, 0, 400, 40}) + row("Milk", 40)) +
           List({"Settings", "Help"}));
  for (ui::Node& node : screen.nodes)
    node.constant =
        node.text == "Settings" || node.text == "Help" || node.text == "Today";
  const std::vector<ui::List> lists = ui::FindDataLists(screen);
  ASSERT_THAT(lists, SizeIs(1));
  ASSERT_THAT(lists[0].rows, SizeIs(1));
  EXPECT_TRUE(lists[0].rows[0].Shows("Milk"));
}

TEST(Lists, AGridWithNoIdsIsAList) {
  std::string cells;
  for (const auto& [x, y] : {std::pair{0, 100}, {200, 100}, {0, 300}})
    cells += Xml("View", {x, y, x + 200, y + 200}, R"(clickable="true")",
                 Label("Cell", {x, y, x + 99, y + 40}));
  EXPECT_THAT(ui::FindDataLists(Page(cells)).at(0).rows, SizeIs(3));
}

TEST(AlteredText, TellsACutFromAParsedAndAGarbledTitle) {
  using Kind = oracle::AlteredText::Kind;
  const auto kind = [](const std::string& shown) {
    const ui::Screen after = Page(List({"Amber lantern 11", shown}));
    const ui::ScreenPtr before = SharedPage(List({"Amber lantern 11"}));
    const auto altered =
        oracle::FindAlteredText({&before, 1}, after, "Amber lantern 47");
    return altered ? std::optional(altered->kind) : std::nullopt;
  };
  EXPECT_EQ(kind("Amber lantern 4"), Kind::kCut);
  EXPECT_EQ(kind("47 Amber lantern"), Kind::kParsed);
  EXPECT_EQ(kind("Amber la…ern 47"), Kind::kParsed);
  EXPECT_EQ(kind("Amber+lantern+47"), Kind::kGarbled);
  EXPECT_EQ(kind("amber_lantern_47.md"), std::nullopt);
  EXPECT_EQ(kind("Cedar kettle 12"), std::nullopt);
}

// A list, the query typed and sent, and the results.
Verdict RecordedSearch(const std::vector<std::string>& before,
                       const std::vector<std::string>& results,
                       ui::Step::Kind last = ui::Step::Kind::kEnter) {
  const ui::ScreenPtr list = SharedPage(List(before));
  const ui::ScreenPtr found = SharedPage(List(results));
  return ui::VerdictOf(
      oracle::JudgeClaim({{Took(ui::Step::Kind::kType, list, -1, list, "milk"),
                           Took(last, list, -1, found)},
                          found,
                          {{"search", "milk", ""}}}));
}

TEST(RecordedClaim, ASearchIsJudgedByTheRowsBeforeIt) {
  EXPECT_EQ(RecordedSearch({"Milk", "Eggs"}, {"Milk"}), Verdict::kPass);
  EXPECT_EQ(RecordedSearch({"Tea", "Eggs"}, {}), Verdict::kPass);
  EXPECT_EQ(RecordedSearch({"Milk", "Eggs"}, {}), Verdict::kFail);
  EXPECT_EQ(RecordedSearch({"Milk", "Eggs"}, {"Milk", "Eggs"}), Verdict::kFail);
  EXPECT_EQ(RecordedSearch({"Milk", "Eggs", "Tea"}, {"Milk", "Tea"}),
            Verdict::kInconclusive)
      << "Tea may have milk in its body";
  EXPECT_EQ(RecordedSearch({"Milk", "Eggs"}, {}, ui::Step::Kind::kTap),
            Verdict::kInconclusive);
}

TEST(Lists, TextMayBeRestyledOrShortened) {
  EXPECT_TRUE(ui::TextShows("AMBER  LANTERN 47.md", "Amber lantern 47"));
  EXPECT_TRUE(ui::TextShows("Amber lant…", "Amber lantern 47"));
  EXPECT_FALSE(ui::TextShows("Am…", "Amber lantern 47"));
  EXPECT_FALSE(ui::TextShows("Amber lantern 48", "Amber lantern 47"));
}

State After(Operation operation, const std::string& page) {
  const ui::ScreenPtr pages[] = {SharedPage(page)};
  const bool create = operation == Operation::kCreate;
  return oracle::CheckPostcondition(
             {operation, "Milk",
              operation == Operation::kUpdate ? "Tea" : "Mil",
              create ? "" : "Eggs"},
             Page(create ? List({}) : List({"Milk", "Eggs"})), pages)
      .state;
}

TEST(Postcondition, Create) {
  EXPECT_EQ(After(Operation::kCreate, List({"Sample", "Milk"})), State::kHolds);
  EXPECT_EQ(After(Operation::kCreate, List({"Sample"})), State::kNoEffect);
  EXPECT_EQ(After(Operation::kCreate, List({"Milk", "Milk"})), State::kBroken);
}

TEST(Postcondition, Update) {
  EXPECT_EQ(After(Operation::kUpdate, List({"Eggs", "Tea"})), State::kHolds);
  EXPECT_EQ(After(Operation::kUpdate, List({"Milk", "Eggs"})),
            State::kNoEffect);
  EXPECT_EQ(After(Operation::kUpdate, List({"Milk", "Eggs", "Tea"})),
            State::kNoEffect);
  EXPECT_EQ(After(Operation::kUpdate, List({"Milk", "Tea"})), State::kBroken);
}

TEST(Postcondition, Delete) {
  EXPECT_EQ(After(Operation::kDelete, List({"Eggs"})), State::kHolds);
  EXPECT_EQ(After(Operation::kDelete, List({"Milk (deleted)", "Eggs"})),
            State::kHolds);
  EXPECT_EQ(After(Operation::kDelete, List({"Milk", "Eggs"})),
            State::kNoEffect);
  EXPECT_EQ(After(Operation::kDelete, List({})), State::kBroken);
}

TEST(Postcondition, Read) {
  const auto detail = [](const std::string& title) {
    return Label(title, {0, 200, 400, 250}) + Button("Edit", {0, 0, 99, 50});
  };
  EXPECT_EQ(After(Operation::kRead, detail("Milk")), State::kHolds);
  EXPECT_EQ(After(Operation::kRead, List({"Milk", "Eggs"})), State::kNoEffect);
  EXPECT_EQ(After(Operation::kRead, detail("Eggs")), State::kBroken);
}

TEST(Postcondition, AWebPagesResultsMayLieBesideItsList) {
  const auto judge = [](const std::string& more) {
    ui::Screen page = Page(more + List({"Milk", "Eggs"}));
    for (ui::Node& node : page.nodes)
      node.class_name = "web." + std::string(node.ShortClass());
    const std::vector<ui::ScreenPtr> pages(
        2, std::make_shared<const ui::Screen>(page));
    return oracle::CheckPostcondition(
               {oracle::Operation::kSearch, "Milk", "Mil", "Eggs"}, page, pages)
        .state;
  };
  EXPECT_EQ(judge(Xml("ListView", {40, 750, 300, 800}, "",
                      Button("Milk", {40, 750, 300, 800}))),
            oracle::Outcome::State::kHolds);
  EXPECT_EQ(judge(""), oracle::Outcome::State::kBroken);
}

TEST(Postcondition, Search) {
  EXPECT_EQ(After(Operation::kSearch, List({"Milk"})), State::kHolds);
  EXPECT_EQ(After(Operation::kSearch, List({"Milk", "Eggs"}) + List({"Milk"})),
            State::kHolds)
      << "results over the covered list";
  EXPECT_EQ(After(Operation::kSearch, List({"Milk", "Eggs"})), State::kBroken);
  EXPECT_EQ(After(Operation::kSearch,
                  List({}) + Label("Nothing for Milk", {0, 300, 400, 350})),
            State::kBroken);
}

std::string Buttons(const std::vector<std::string>& labels) {
  std::string buttons;
  int top = 0;
  for (const std::string& label : labels) {
    buttons += Button(label, {0, top, 400, top + 40});
    top += 40;
  }
  return buttons;
}

const plan::Goal kCreateNote{
    {Operation::kCreate, "Milk", "", ""}, "note", "", {}};

TEST(RulePlanner, PrefersTheNounAndKnowsOtherLanguages) {
  plan::RulePlanner planner;
  EXPECT_EQ(Choice(planner, kCreateNote,
                   SharedPage(
                       Buttons({"Add folder", "Add", "New note", "Settings"}))),
            R"(tap "New note")");
  EXPECT_EQ(Choice(planner, kCreateNote,
                   SharedPage(Buttons({"Hilfe", "Hinzufügen"}))),
            R"(tap "Hinzufügen")");
  EXPECT_EQ(
      Choice(planner, kCreateNote, SharedPage(Buttons({"设置", "新建笔记"}))),
      R"(tap "新建笔记")");
}

TEST(RulePlanner, TriesAnotherWayAfterAFailure) {
  plan::RulePlanner planner;
  const ui::ScreenPtr screen = SharedPage(Buttons({"Add", "Create"}));
  ASSERT_EQ(Choice(planner, kCreateNote, screen), R"(tap "Add")");
  EXPECT_TRUE(planner.Retry(kCreateNote,
                            {Took(ui::Step::Kind::kTap, screen, 1, screen)}));
  EXPECT_EQ(Choice(planner, kCreateNote, screen), R"(tap "Create")");
}

TEST(RulePlanner, NeverTouchesWhatIsDangerousOrNotItsOwn) {
  plan::RulePlanner planner;
  const plan::Goal goal{
      {Operation::kDelete, "Milk", "", "Eggs"}, "note", "", {}};
  const ui::ScreenPtr list =
      SharedPage(List({"Eggs", "Milk"}) + Button("Delete", {0, 0, 99, 50}));
  EXPECT_EQ(Choice(planner, goal, list), R"(long-press "Milk")");
  const auto choice_in = [&](const std::vector<std::string>& labels) {
    const ui::ScreenPtr menu = SharedPage(Buttons(labels));
    return Choice(planner, goal, menu,
                  {Took(ui::Step::Kind::kLongPress, list, 5, menu)});
  };
  EXPECT_THAT(choice_in({"Delete all", "Sign out", "Share",
                         "Remove checked items now"}),
              ::testing::Not(::testing::StartsWith("tap")));
  EXPECT_EQ(choice_in({"Delete completed notes", "Delete"}), R"(tap "Delete")");
}

TEST(RulePlanner, PutsTheTitleAndEachValueIntoTheRightField) {
  plan::RulePlanner planner;
  const auto form = [](const std::string& name) {
    return SharedPage(
        Xml("EditText", {0, 0, 400, 50}, R"(hint="Price" input-type="2")") +
        Xml("EditText", {0, 50, 400, 99},
            R"(hint="Name" text=")" + name + '"') +
        Button("Save", {0, 700, 99, 750}));
  };
  EXPECT_EQ(Choice(planner, kCreateNote, form("")),
            R"(type "Milk" into "Name")");
  EXPECT_THAT(
      Choice(planner, kCreateNote, form("Milk"),
             {Took(ui::Step::Kind::kType, form(""), 2, form("Milk"), "Milk")}),
      ::testing::MatchesRegex(R"(type "[0-9]+" into "Price")"));
}

}  // namespace
}  // namespace screenproof::test
