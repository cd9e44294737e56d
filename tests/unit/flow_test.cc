// Flows: their file, and finding their widgets again on a screen that has
// changed.

#include "plan/flow.h"

#include <gmock/gmock.h>

#include "base/text.h"
#include "plan/flow_planner.h"
#include "plan/flow_store.h"
#include "plan/recording.h"
#include "unit/fixtures.h"
#include "unit/planning.h"

namespace screenproof::test {
namespace {

using Kind = ui::Step::Kind;
using oracle::Operation;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Format version 1, which every later release must read.
const std::string kVersion1 = R"({
  "version": 1,
  "app": "app.test",
  "test": "Notes.Deletes",
  "assertion": "delete",
  "noun": "note",
  "stages": [
    {"name": "item", "steps": [
      {"action":"tap","label":"New note","id":"add","class":"ImageButton","near":[89,89]},
      {"action":"type","text":"${item}","label":"Title","class":"EditText","field":0},
      {"action":"back","page":"Editor"}
    ]},
    {"name": "delete", "steps": [
      {"action":"scroll_down"},
      {"action":"tap","class":"ImageView","in_item_row":true,"near":[95,20]}
    ]}
  ]
}
)";

// Version 2 only adds to it.
const std::string kVersion2 =
    base::ReplaceAll(kVersion1, "\"version\": 1", "\"version\": 2");

TEST(Flow, IsWrittenAsItWasRead) {
  EXPECT_EQ(plan::Flow::FromJson(kVersion1).ToJson(), kVersion2);
  EXPECT_EQ(plan::Flow::FromJson(kVersion2).ToJson(), kVersion2);
}

TEST(Flow, IsReadAsWindowsSavesIt) {
  std::string crlf;
  std::string utf16 = "\xff\xfe";
  for (const char c : kVersion1) {
    crlf += c == '\n' ? "\r\n" : std::string(1, c);
    utf16 += {c, '\0'};
  }
  EXPECT_EQ(plan::Flow::FromJson("\xef\xbb\xbf\r\n" + crlf).ToJson(),
            kVersion2);
  EXPECT_EQ(plan::Flow::FromJson(utf16).ToJson(), kVersion2);
}

TEST(Flow, ADamagedFileIsAnErrorOrAFlow) {
  EXPECT_THAT(ErrorOf([] { plan::Flow::FromJson(std::string(100'000, '[')); }),
              HasSubstr("nested too deeply"));
  EXPECT_THAT(
      ErrorOf([] { plan::Flow::FromJson("<<<<<<< HEAD\n" + kVersion1); }),
      HasSubstr("line 1"));
  for (const std::string& text : Mutations(kVersion1)) {
    ErrorOf([&] {
      const std::string written = plan::Flow::FromJson(text).ToJson();
      EXPECT_EQ(plan::Flow::FromJson(written).ToJson(), written);
    });
  }
}

TEST(Flow, EachAssertionHasAFileInsideTheFolder) {
  plan::FlowStore store("flows", "../Notes/0");
  const base::Path first =
      store.NextFile({"app.test", "", "create", "笔记", ""});
  EXPECT_EQ(first.lexically_normal().parent_path().parent_path(),
            "flows/app.test");
  EXPECT_NE(store.NextFile({"app.test", "", "create", "笔记", ""}), first);
  EXPECT_NE(plan::FlowStore("flows", "../Notes/0")
                .NextFile({"app.test", "", "create", "任务", ""}),
            first);
  EXPECT_NE(plan::FlowStore("flows", "../Notes/0")
                .NextFile({"app.test", "", "create", "笔记", "Id(\"a\")"}),
            first);
}

plan::Goal Deleting(const std::string& item) {
  return {{Operation::kDelete, item, "", "Eggs"}, "note", "", {}};
}

// Records a tap on the node at `index`, and finds it on another screen.
std::string Follow(const std::string& before, int index,
                   const std::string& after) {
  const ui::ScreenPtr first = SharedPage(before);
  const plan::Route route = plan::Record(
      Deleting("Milk"), {Took(Kind::kTap, first, index, first, "", "Milk")});
  const ui::Screen second = Page(after);
  const ui::Node* const found =
      ui::Locate(*plan::Fill(route.at(0), Deleting("Tea")).target, second).node;
  return found != nullptr ? ui::ToString(found->bounds) : "nothing";
}

TEST(Recording, ALabelOrAnIdIsEnough) {
  const std::string id = R"(resource-id="app.test:id/save")";
  const std::string save = Button("Save", {0, 0, 99, 50}, id);
  const std::string other = Button("Help", {0, 0, 99, 50});
  EXPECT_EQ(Follow(save, 1, other + Label("SAVE", {300, 700, 400, 750})),
            "[300,700][400,750]");
  EXPECT_EQ(Follow(save, 1, other + Button("Keep", {0, 60, 99, 99}, id)),
            "[0,60][99,99]");
  EXPECT_EQ(Follow(save, 1, other), "nothing");
}

TEST(Recording, ARowIsFoundByTheNewTitleWhereverItIs) {
  EXPECT_EQ(Follow(List({"Milk", "Eggs"}), 3, List({"Eggs", "Jam", "Tea"})),
            "[10,200][390,250]");
  EXPECT_EQ(Follow(List({"Milk", "Eggs"}), 3, List({"Eggs"})), "nothing");
}

TEST(FlowPlanner, NeverSkipsAheadToADeleteThatHasNoItem) {
  const plan::Route route = {
      {Kind::kLongPress,
       ui::Target{.label = "${item}", .class_name = "TextView"}},
      {Kind::kTap, ui::Target{.label = "Delete", .class_name = "Button"}}};
  plan::FlowPlanner nobody({}, nullptr);
  plan::FlowPlanner planner(route, &nobody);
  EXPECT_EQ(
      Choice(planner, Deleting("Tea"),
             SharedPage(List({"Jam"}) + Button("Delete", {0, 0, 99, 50}))),
      "nothing");
  EXPECT_THAT(planner.remarks(),
              ElementsAre("The flow broke at step 1, long-press \"${item}\""));
}

TEST(Flow, TheDifferenceLeavesOutWhatStayed) {
  const auto taps = [](const std::vector<std::string>& labels) {
    plan::Route route;
    for (const std::string& label : labels)
      route.push_back({Kind::kTap, ui::Target{.label = label}});
    return route;
  };
  EXPECT_THAT(
      plan::Difference(taps({"Add", "Save", "OK"}),
                       taps({"Skip", "Add", "Done", "OK"})),
      ElementsAre("+ tap \"Skip\"", "- tap \"Save\"", "+ tap \"Done\""));
}

}  // namespace
}  // namespace screenproof::test
