// Finding lists, their postconditions, and the rule planner's choices.

#include <gmock/gmock.h>

#include "oracle/list/altered_text.h"
#include "oracle/list/dum.h"
#include "oracle/list/postcondition.h"
#include "plan/rule_planner.h"
#include "unit/fixtures.h"

namespace screenproof::test {
namespace {

using oracle::Operation;
using State = oracle::Outcome::State;
using ::testing::IsEmpty;
using ::testing::SizeIs;

TEST(Dum, FindsRowsByClassOrByLikeness) {
  EXPECT_THAT(oracle::FindLists(Page(List({}))).at(0).rows, IsEmpty());
  EXPECT_THAT(
      oracle::FindLists(Page(List({"Milk", "Eggs", "Tea"}, "View"))).at(0).rows,
      SizeIs(3));
  EXPECT_THAT(oracle::FindRows(Page(List({"Milk"}, "View")), "milk"),
              SizeIs(1));
  EXPECT_THAT(oracle::FindLists(Page(Button("OK", {0, 0, 99, 50}) +
                                     Button("Cancel", {100, 0, 199, 50}))),
              IsEmpty());
}

TEST(Dum, ATitleAFieldOrAMessageIsNoRow) {
  const ui::Screen screen = Page(
      Label("Milk", {0, 0, 400, 50}) +
      Xml("EditText", {0, 50, 400, 99}, R"(text="Milk" clickable="true")") +
      List({}) + Label("No results for Milk", {0, 300, 400, 350}) +
      Label("Milk deleted", {0, 750, 400, 800},
            R"(resource-id="app.test:id/snackbar_text" clickable="true")"));
  EXPECT_THAT(oracle::FindRows(screen, "Milk"), IsEmpty());
}

TEST(Dum, AnotherTabUnderTheSameTitleIsAnotherList) {
  const std::string bars = Label("Notes", {0, 0, 400, 50}) +
                           Button("Files", {0, 750, 200, 800}) +
                           Button("About", {200, 750, 400, 800});
  const ui::Screen files = Page(bars + List({"Milk"}));
  EXPECT_TRUE(oracle::IsSameList(files, Page(bars + List({"Eggs", "Tea"}))));
  EXPECT_FALSE(
      oracle::IsSameList(files, Page(bars + List({"Licences"}, "GridView"))));
}

TEST(Dum, MenusAndHeadersAreNoData) {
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
  const std::vector<oracle::Dum> lists = oracle::FindDataLists(screen);
  ASSERT_THAT(lists, SizeIs(1));
  ASSERT_THAT(lists[0].rows, SizeIs(1));
  EXPECT_TRUE(lists[0].rows[0].Shows("Milk"));
}

TEST(Dum, AGridWithNoIdsIsAList) {
  std::string cells;
  for (const auto& [x, y] : {std::pair{0, 100}, {200, 100}, {0, 300}})
    cells += Xml("View", {x, y, x + 200, y + 200}, R"(clickable="true")",
                 Label("Cell", {x, y, x + 99, y + 40}));
  EXPECT_THAT(oracle::FindDataLists(Page(cells)).at(0).rows, SizeIs(3));
}

TEST(AlteredText, TellsACutFromAParsedAndAGarbledTitle) {
  using Kind = oracle::AlteredText::Kind;
  const auto kind = [](const std::string& shown) {
    const ui::Screen after = Page(List({"Amber lantern 11", shown}));
    const auto altered = oracle::FindAlteredText(
        Page(List({"Amber lantern 11"})), after, "Amber lantern 47");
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
                       const std::string& last_action = "enter") {
  return oracle::JudgeClaim(
             {{Page(List(before)), Page(List(before)), Page(List(results))},
              {{"input", "milk"}, {last_action, ""}, {}},
              {{"search", "milk", ""}}})
      .verdict;
}

TEST(RecordedClaim, ASearchIsJudgedByTheRowsBeforeIt) {
  EXPECT_EQ(RecordedSearch({"Milk", "Eggs"}, {"Milk"}), Verdict::kPass);
  EXPECT_EQ(RecordedSearch({"Tea", "Eggs"}, {}), Verdict::kPass);
  EXPECT_EQ(RecordedSearch({"Milk", "Eggs"}, {}), Verdict::kFail);
  EXPECT_EQ(RecordedSearch({"Milk", "Eggs"}, {"Milk", "Eggs"}), Verdict::kFail);
  EXPECT_EQ(RecordedSearch({"Milk", "Eggs", "Tea"}, {"Milk", "Tea"}),
            Verdict::kInconclusive)
      << "Tea may have milk in its body";
  EXPECT_EQ(RecordedSearch({"Milk", "Eggs"}, {}, "click"),
            Verdict::kInconclusive);
}

TEST(Dum, TextMayBeRestyledOrShortened) {
  EXPECT_TRUE(oracle::TextShows("AMBER  LANTERN 47.md", "Amber lantern 47"));
  EXPECT_TRUE(oracle::TextShows("Amber lant…", "Amber lantern 47"));
  EXPECT_FALSE(oracle::TextShows("Am…", "Amber lantern 47"));
  EXPECT_FALSE(oracle::TextShows("Amber lantern 48", "Amber lantern 47"));
}

State After(Operation operation, const std::string& page) {
  const ui::Screen after = Page(page);
  const ui::Screen* const pages[] = {&after};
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
    page.nodes[0].class_name = "web.Page";
    const std::vector<const ui::Screen*> pages = {&page, &page};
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

std::string Choice(plan::RulePlanner& planner, const plan::Goal& goal,
                   const ui::ScreenPtr& screen, const plan::Steps& steps = {}) {
  const std::optional<ui::Action> action =
      planner.Next(goal, screen, steps, base::Deadline(base::Millis(0)));
  return action ? action->ToString() : "nothing";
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
  const ui::Action first =
      planner.Next(kCreateNote, screen, {}, base::Deadline(base::Millis(0)))
          .value();
  EXPECT_TRUE(planner.Retry(kCreateNote, {{first, screen}}));
  EXPECT_NE(Choice(planner, kCreateNote, screen), first.ToString());
}

TEST(RulePlanner, NeverTouchesWhatIsDangerousOrNotItsOwn) {
  plan::RulePlanner planner;
  const plan::Goal goal{
      {Operation::kDelete, "Milk", "", "Eggs"}, "note", "", {}};
  const ui::ScreenPtr list =
      SharedPage(List({"Eggs", "Milk"}) + Button("Delete", {0, 0, 99, 50}));
  const ui::Action first =
      planner.Next(goal, list, {}, base::Deadline(base::Millis(0))).value();
  EXPECT_EQ(first.ToString(), R"(long-press "Milk")");
  const ui::ScreenPtr menu = SharedPage(
      Buttons({"Delete all", "Sign out", "Share", "Remove checked items now"}));
  EXPECT_THAT(Choice(planner, goal, menu, {{first, menu}}),
              ::testing::Not(::testing::StartsWith("tap")));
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
  const ui::Action first =
      planner.Next(kCreateNote, form(""), {}, base::Deadline(base::Millis(0)))
          .value();
  EXPECT_EQ(first.ToString(), R"(type "Milk" into "Name")");
  EXPECT_EQ(Choice(planner, kCreateNote, form("Milk"), {{first, form("Milk")}}),
            R"(type "12" into "Price")");
}

TEST(Planners, NoneMayDeleteInBulk) {
  const plan::Goal goal{
      {Operation::kDelete, "Milk", "", "Eggs"}, "note", "", {}};
  const ui::ScreenPtr list = SharedPage(List({"Eggs", "Milk"}));
  const ui::ScreenPtr menu =
      SharedPage(Buttons({"Delete completed tasks", "Delete"}));
  const plan::Steps chosen = {
      {{ui::Action::Kind::kLongPress, list, 4, ""}, menu}};
  EXPECT_NE(plan::WhyNot(goal, chosen, {ui::Action::Kind::kTap, menu, 1, ""}),
            "");
  EXPECT_EQ(plan::WhyNot(goal, chosen, {ui::Action::Kind::kTap, menu, 2, ""}),
            "");
}

}  // namespace
}  // namespace screenproof::test
