// What a test can tell a list check, and what it is told back.

#include "notes_fixture.h"

namespace screenproof::test {
namespace {

using ::testing::AllOf;
using ::testing::Not;
using ::testing::SizeIs;

class Lists : public NotesWithFaults {
 protected:
  void AddNote(const std::string& title) {
    app().Tap(Description("New note"));
    app().Type(Id("title"), title);
    app().Tap(Text("Save"));
  }
};

TEST_F(Lists, AFailureShowsTheRowsAndStepsThroughTheMacro) {
  faults_ = "stale_delete";
  EXPECT_NONFATAL_FAILURE(EXPECT_DMF_DELETE(app(), "note"),
                          "tap \"DELETE\"\n  before: \"");
}

TEST_F(Lists, ARefusedFormIsInconclusiveAndQuoted) {
  faults_ = "refuse_save";
  EXPECT_THAT(CheckCreate(app(), "note", Deadline(std::chrono::seconds(8))),
              Is(Verdict::kInconclusive, "The app said \"Storage is full\""));
}

TEST_F(Lists, ChecksFollowOneAnother) {
  EXPECT_DMF_SEARCH(app(), "note");
  EXPECT_DMF_READ(app(), "note");
  EXPECT_DMF_CREATE(app(), "note", FieldValue(Id("body"), "For Tuesday"));
  EXPECT_THAT(app().rows(), AllOf(SizeIs(5), HasRow("For Tuesday")));
}

TEST_F(Lists, RowsBeyondTheScreenCount) {
  faults_ = "long_list";
  EXPECT_DMF_CREATE(app(), "note");
  EXPECT_THAT(app().rows(), SizeIs(41));
}

TEST_F(Lists, ASecretValueIsTypedButNeverShown) {
  EXPECT_THAT(
      CheckCreate(app(), "note", FieldValue(Id("body"), Secret("hunter2"))),
      AllOf(Is(Verdict::kPass, "type \"••••••\""),
            Not(Is(Verdict::kPass, "hunter2"))));
}

TEST_F(Lists, TwoListsOfOneKindAskForASelector) {
  faults_ = "two_lists";
  EXPECT_THAT(CheckCreate(app(), "entry"),
              AllOf(Is(Verdict::kInconclusive, "InList(Id(\"notes\"))"),
                    Is(Verdict::kInconclusive, "InList(Id(\"shared\"))")));
  EXPECT_DMF_DELETE(app(), "entry", InList(Id("notes")));
  EXPECT_DMF_CREATE(app(), "note") << "the noun names one of them";
  const OwnSteps add([&](const TestItem& item) { AddNote(item.title); });
  EXPECT_THAT(CheckCreate(app(), "note", InList(Id("shared")), add),
              Is(Verdict::kFail, "no row shows"));
}

TEST_F(Lists, OwnStepsAreTheirOwnWitness) {
  faults_ = "ignore_save";
  const OwnSteps add([&](const TestItem& item) { AddNote(item.title); });
  EXPECT_THAT(CheckCreate(app(), "note", add),
              Is(Verdict::kFail, "after the test's own steps"));
}

TEST_F(Lists, OwnStepsMustUseTheItemAndEndOnTheList) {
  EXPECT_THAT(
      CheckCreate(app(), "note",
                  OwnSteps([&](const TestItem& /*item*/) { AddNote("Milk"); })),
      Is(Verdict::kInconclusive, "did not type"));
  const OwnCreateSteps add([&](const TestItem& item) { AddNote(item.title); });
  const OwnSteps rename([&](const TestItem& item) {
    app().Tap(Text(item.title));
    app().Type(Id("title"), item.new_title);
    app().Tap(Text("Save"));
  });
  EXPECT_DMF_UPDATE(app(), "note", add, rename);
  const OwnSteps open(
      [&](const TestItem& item) { app().Tap(Text(item.title)); });
  EXPECT_THAT(CheckDelete(app(), "note", add, open),
              Is(Verdict::kInconclusive, "did not end on the list"));
}

TEST_F(Lists, AnotherQueryDoesNotPassForADelete) {
  const OwnSteps retype([&](const TestItem& /*item*/) {
    app().Type(Id("search_src_text"), "Nothing");
  });
  EXPECT_THAT(CheckDelete(app(), "note", InSearchResults(), retype),
              Is(Verdict::kInconclusive, "is still in the list"));
}

TEST_F(Lists, EveryKindFindsTheBrokenSibling) {
  faults_ = "folders,double_folder";
  EXPECT_DMF_CREATE(app(), "note");
  EXPECT_THAT(CheckCreate(app(), "note", EveryKind()),
              AllOf(Is(Verdict::kFail, "2 rows show"),
                    Is(Verdict::kFail, "kind: folder")));
}

TEST_F(Lists, EveryKindSaysWhatItCovered) {
  faults_ = "folders";
  EXPECT_THAT(CheckCreate(app(), "note", EveryKind()),
              Is(Verdict::kPass, "kinds: note, folder"));
}

TEST_F(Lists, ANoteDoesNotPassForAFolder) {
  EXPECT_THAT(CheckCreate(app(), "folder", Deadline(std::chrono::seconds(4))),
              Is(Verdict::kInconclusive, "could not find how"));
}

TEST_F(Lists, AnOptionThatCannotApplyIsAnError) {
  EXPECT_THAT(CheckRead(app(), "note", Persisting()),
              Is(Verdict::kInconclusive, "stores nothing"));
  EXPECT_THAT(CheckCreate(app(), "note", InSearchResults()),
              Is(Verdict::kInconclusive, "acts on a result"));
}

}  // namespace
}  // namespace screenproof::test
