// Text, hierarchies, images, selectors, marks and matchers.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/text.h"
#include "screenproof/matchers.h"
#include "ui/droidbot.h"
#include "ui/marks.h"
#include "unit/fixtures.h"

namespace screenproof::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

TEST(Text, CleaningLeavesOnlyWhatXmlAllows) {
  EXPECT_EQ(base::Clean("a\x1b\xef\xbf\xbe\xe4\xb8z\n日"), "a����z\n日");
  for (const std::string& text : Mutations("Grüße 日本 😀 plain")) {
    const std::string clean = base::Clean(text);
    EXPECT_EQ(base::Clean(clean), clean);
    EXPECT_LE(base::CountCharacters(base::Shorten(text, 5)), 5);
    EXPECT_THAT(base::FileNameFor(text),
                ::testing::MatchesRegex("[A-Za-z0-9_-][A-Za-z0-9._-]*"));
  }
}

TEST(Text, FoldsAndSplits) {
  EXPECT_EQ(base::Fold("  GRÜSSE\u00a0 Welt\n"), base::Fold("grüße welt"));
  EXPECT_THAT(base::Words("btnAdd_note (2)"),
              ElementsAre("btn", "add", "note", "2"));
  EXPECT_EQ(base::Quote("a\"\n[  SKIPPED ]"), R"("a\"\n[ SKIPPED ]")");
}

const std::string kWindows = R"(UI hierchary dumped to: x
<?xml version='1.0'?><displays><display id="0">
<window focused="true"><hierarchy><node package="other" text="Partner" bounds="[0,9][9,19]"/></hierarchy></window>
<window focused="false"/>
<window focused="false"><hierarchy toast="Saved"><android.widget.EditText package="app" text="Name" hint="Name" bounds="[-1,0][9,9]">
<node text="a&#10;b" bounds="[0,0][0,0]"/><node displayed="false"/></android.widget.EditText></hierarchy></window></display></displays>trailer)";

TEST(Hierarchy, ChoosesTheAppsWindowOrElseTheFocusedOne) {
  const ui::Screen screen = ui::ParseHierarchy(kWindows, "app");
  ASSERT_THAT(screen.nodes, SizeIs(2));
  EXPECT_EQ(screen[0].bounds, (Rect{-1, 0, 9, 9}));
  EXPECT_TRUE(screen[0].editable);
  EXPECT_EQ(screen[0].Value(), "") << "a hint is not a value";
  EXPECT_EQ(screen[1].text, "a\nb");
  EXPECT_EQ(screen.toast, "Saved");
  EXPECT_EQ(ui::ParseHierarchy(kWindows)[0].text, "Partner");
}

TEST(Hierarchy, RefusesWhatIsNoneOrTooDeep) {
  EXPECT_THAT(
      ErrorOf([] { ui::ParseHierarchy("ERROR: could not get idle state."); }),
      HasSubstr("not a view hierarchy"));
  std::string deep = "<hierarchy>";
  for (int i = 0; i < 100'000; ++i) deep += "<node>";
  EXPECT_THAT(ErrorOf([&] { ui::ParseHierarchy(deep); }),
              HasSubstr("nested too deeply"));
}

TEST(Hierarchy, DamagedInputGivesAnErrorOrAWellFormedTree) {
  int parsed = 0;
  for (const std::string& text : Mutations(kWindows)) {
    ErrorOf([&] {
      const ui::Screen screen = ui::ParseHierarchy(text, "app");
      ++parsed;
      for (const ui::Node& node : screen.nodes)
        EXPECT_TRUE(node.parent < node.index &&
                    node.end <= std::ssize(screen.nodes) &&
                    screen.RootOf(node).Holds(node));
    });
  }
  EXPECT_GT(parsed, 50);
}

TEST(DroidBot, AStateGivesItsVisibleViewsOrAnError) {
  const std::string state = R"({"views": [
      {"class": "a.ListView", "parent": -1, "bounds": [[0, 0], [400, 800]], "text": null},
      {"class": "a.Frame", "parent": 0, "bounds": [[0, 0], [9, 9]], "visible": false},
      {"class": "a.TextView", "parent": 1, "bounds": [[0, 0], [9, 9]], "text": "Hidden"},
      {"class": "a.Button", "parent": 0, "bounds": [[1, 2], [3, 4]], "text": "<Käse>", "clickable": true}]})";
  const ui::Screen screen =
      ui::ParseDroidBotState(nlohmann::json::parse(state));
  ASSERT_EQ(screen.nodes.size(), 2U);
  EXPECT_EQ(screen[1].text, "<Käse>");
  EXPECT_TRUE(screen[1].clickable && screen[1].parent == 0);
  EXPECT_EQ(ui::ToString(screen[1].bounds), "[1,2][3,4]");
  for (const std::string& text : Mutations(state))
    EXPECT_NO_THROW(ErrorOf([&] {
      ui::ParseDroidBotState(nlohmann::json::parse(text, nullptr, false));
    }));
}

TEST(Image, SurvivesEncodingAndRefusesDamage) {
  const std::string png = ui::Image(2, 1, {1, 2, 3, 4, 5, 6}).EncodePng();
  EXPECT_EQ(ui::Image::Decode(png).at(1, 0)[2], 6);
  EXPECT_THAT(ErrorOf([&] { ui::Image::Decode(png.substr(0, 40)); }),
              HasSubstr("damaged"));
  EXPECT_THAT(
      ErrorOf([] {
        ui::Image::Decode(
            ui::Image(9000, 1, std::vector<uint8_t>(27000)).EncodePng());
      }),
      HasSubstr("the limit is"));
}

Screen TwoRows() {
  const auto row = [](const std::string& title, int top,
                      const std::string& state) {
    return Xml("LinearLayout", {0, top, 400, top + 50}, "",
               Label(title, {0, top, 200, top + 50}) +
                   Button("DELETE", {300, top, 400, top + 50},
                          R"(resource-id="app.test:id/delete" )" + state));
  };
  return Screen(SharedPage(
      Xml("ListView", {0, 0, 400, 800}, "",
          row("Milk", 0, "") + row("Eggs", 50, R"(enabled="false")"))));
}

TEST(Selectors, Combine) {
  const Screen screen = TwoRows();
  EXPECT_THAT(screen.FindAll(Text("Delete")), SizeIs(2));
  EXPECT_THAT(screen.FindAll(Id("app.test:id/delete")
                                 .And(ClassName("Button"))
                                 .Inside(ClassName("ListView"))),
              SizeIs(2));
  EXPECT_THAT(screen.FindAll(Text("Mil")), SizeIs(0));
  EXPECT_THAT(screen.FindAll(TextContaining("mil")), SizeIs(1));
  EXPECT_EQ(
      screen.FindAll(Id("delete").InRowWith(Text("Eggs"))).at(0).bounds().top,
      50);
  EXPECT_THAT(screen.FindAll(Text("Milk").InRowWith(Text("Eggs"))), SizeIs(0));
  EXPECT_EQ(screen.FindAll(Id("delete").Nth(1)).at(0).bounds().top, 50);
  EXPECT_THAT(screen.FindAll(Id("delete").Nth(2)), SizeIs(0));
}

template <typename Value>
std::string Explain(const ::testing::Matcher<const Value&>& matcher,
                    const Value& value) {
  ::testing::StringMatchResultListener listener;
  EXPECT_FALSE(matcher.MatchAndExplain(value, &listener));
  return ::testing::DescribeMatcher<const Value&>(matcher) + "; " +
         listener.str();
}

TEST(Matchers, ExplainThemselves) {
  EXPECT_THAT(TwoRows(), Shows(Id("delete").Nth(1), Not(IsEnabled())));
  EXPECT_THAT(
      Explain(Shows(Text("Egg")), TwoRows()),
      ::testing::StartsWith(
          R"(shows Text("Egg"); which has no such widget. It has Text("Eggs"), )"));
  EXPECT_THAT(Explain(Shows(Text("Milk"), HasText("Tea")), TwoRows()),
              ::testing::EndsWith(R"(whose text is "Milk")"));
  EXPECT_THAT(Explain(Shows(Text("Milk"), IsChecked()), TwoRows()),
              HasSubstr("which is not checked"));
  const std::vector<Row> rows = {{{"Milk", "2 l"}}};
  EXPECT_THAT(rows, ElementsAre(RowWith("milk")));
  EXPECT_EQ(Explain<std::vector<Row>>(HasRow("Tea"), rows),
            R"(has a row with "Tea"; none of whose 1 rows shows it)");
}

TEST(Marks, DropDecorationAndFollowNeighbors) {
  const ui::Screen screen =
      Page(Label("far", {300, 20, 400, 40}) + Label("below", {0, 45, 100, 65}) +
           Label("first", {0, 20, 100, 40}) +
           Xml("ImageView", {0, 0, 400, 800},
               R"(resource-id="app.test:id/background")") +
           Xml("ImageView", {0, 0, 2, 2}));
  const ui::Marks marks(screen);
  std::vector<std::string> order;
  for (const ui::Node* node : marks.nodes()) order.push_back(node->text);
  EXPECT_THAT(order, ElementsAre("first", "below", "far"));
  EXPECT_THAT(marks.Table(),
              HasSubstr(R"(2. TextView "below" at [0,45][100,65])"));
  EXPECT_EQ(marks.NodeOf(4), nullptr);
}

}  // namespace
}  // namespace screenproof::test
