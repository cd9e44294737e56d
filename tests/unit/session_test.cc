// Steps, scripts, replays and walks on the fake app.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "api/script.h"
#include "base/secrets.h"
#include "check/display_check.h"
#include "explore/explorer.h"
#include "session/scrolling.h"
#include "unit/fake_app.h"
#include "unit/fixtures.h"
#include "verdicts.h"

namespace screenproof::test {

namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

class OnFake : public ::testing::Test {
 protected:
  void TearDown() override { base::ForgetSecrets(); }

  static void AddItem(FakeRun& app, const std::string& title) {
    app.Tap("Add expense");
    app.Type("title", title);
    app.Tap("Save");
  }

  // What a planner would be told on trying a step with this widget.
  static session::Taken TryOn(FakeRun& app, ui::Step::Kind kind,
                              const Selector& widget,
                              const std::string& text = "") {
    return app.session.Do({kind, ui::Target{widget.query()}, text},
                          ui::Issue({.author = ui::Warrant::Author::kOperation,
                                     .titles = {"Milk"},
                                     .deletes = true}));
  }

  World world_;
};

TEST_F(OnFake, SomebodysRowMayBeOpenedButNotChanged) {
  world_.switches = {"row_icons", "swipe_deletes"};
  FakeRun app(world_);
  EXPECT_FALSE(
      TryOn(app, ui::Step::Kind::kTap, Text("Delete").InRowWith(Text("Rent"))));
  EXPECT_FALSE(TryOn(app, ui::Step::Kind::kSwipeLeft, Text("Rent")));
  EXPECT_TRUE(TryOn(app, ui::Step::Kind::kTap, Text("Rent")));
  EXPECT_FALSE(TryOn(app, ui::Step::Kind::kType, Id("title"), "Milk"));
  EXPECT_FALSE(TryOn(app, ui::Step::Kind::kType, Id("amount"), "12"));
  EXPECT_FALSE(TryOn(app, ui::Step::Kind::kTap, Text("Save")));
  EXPECT_FALSE(TryOn(app, ui::Step::Kind::kTap, Text("Delete")));
  EXPECT_THAT(world_.harm, IsEmpty());
}

TEST_F(OnFake, AReplayFindsItsVeryRowOrStops) {
  world_.switches = {"row_icons"};
  FakeRun app(world_);
  api::ActOn(app.run, ui::Step::Kind::kTap, Text("Delete").Nth(0));
  ASSERT_THAT(world_.harm, ::testing::ElementsAre("deleted Haircut"));
  const ui::Trace steps = app.session.trace();
  world_.seeds = {"Rent", "Haircut", "Taxes"};
  app.run.replayer.Run(steps);
  EXPECT_EQ(world_.harm.back(), "deleted Haircut");
  world_.seeds = {"Rent", "Taxes"};
  EXPECT_THAT(ErrorOf([&] { app.run.replayer.Run(steps); }),
              HasSubstr("did not come back"));
  EXPECT_THAT(world_.harm, SizeIs(2));
}

TEST_F(OnFake, AReplayedStepPassesTheGuardAgain) {
  FakeRun app(world_);
  app.Tap("Add expense");
  ASSERT_TRUE(TryOn(app, ui::Step::Kind::kTap, ClassName("Button")));
  const ui::Trace steps = app.session.trace();
  world_.save = "Pay";
  EXPECT_THAT(ErrorOf([&] { app.run.replayer.Run(steps); }),
              HasSubstr("may pay"));
}

TEST_F(OnFake, WhatTheTestSentToAServerIsNotSentAgainByARewind) {
  world_.has_server = true;
  FakeRun app(world_);
  AddItem(app, "Milk");
  const size_t position = app.session.position();
  app.Tap("Add expense");
  app.run.replayer.Rewind(position);
  EXPECT_THAT(world_.Titles(), SizeIs(4));
  EXPECT_THAT(ui::FindRows(*app.session.screen(), "Milk"), SizeIs(1));
}

TEST_F(OnFake, AListOfNumberedRowsIsReadToItsEnd) {
  world_.is_phone = true;
  world_.Seed(100);
  FakeRun app(world_);
  EXPECT_THAT(api::ReadRows(app.session, nullptr), SizeIs(100));
  EXPECT_EQ(world_.refreshes, 0);
}

TEST_F(OnFake, RowsOfAScreenWithNoListAreAnError) {
  world_.seeds.clear();
  FakeRun app(world_);
  EXPECT_THAT(api::ReadRows(app.session, nullptr), IsEmpty());
  world_.switches = {"hidden_list"};
  app.session.Look();
  EXPECT_THAT(ErrorOf([&] { api::ReadRows(app.session, nullptr); }),
              HasSubstr("has no list"));
}

TEST_F(OnFake, ANumberThatLosesItsSignOrItsPointHasNotArrived) {
  world_.switches = {"digits_only"};
  FakeRun app(world_);
  app.Tap("Add expense");
  EXPECT_THAT(ErrorOf([&] { app.Type("amount", "-12"); }),
              HasSubstr("holds \"12\""));
  EXPECT_THAT(ErrorOf([&] { app.Type("amount", "12.50"); }),
              HasSubstr("holds \"1250\""));
  EXPECT_EQ(ErrorOf([&] { app.Type("amount", "202-555-0143"); }), "no error");
}

TEST_F(OnFake, AStepWaitsWhileTheAppSaysThatItIsBusy) {
  world_.switches = {"says_saving"};
  world_.delay = std::chrono::seconds(40);
  FakeRun app(world_);
  AddItem(app, "Milk");
  EXPECT_NO_THROW(api::Find(app.session, Text("Milk"), true));
  EXPECT_THROW(api::Find(app.session, Text("Eggs"), true), api::ScriptFailure);
  world_.delay = std::chrono::minutes(10);
  AddItem(app, "Eggs");
  EXPECT_THAT(ErrorOf([&] { app.Tap("Eggs"); }),
              HasSubstr("still showing progress"));
}

TEST_F(OnFake, AWidgetThatMayBeInAWebViewIsNotMissing) {
  world_.switches = {"web_view"};
  FakeRun app(world_);
  EXPECT_THAT(ErrorOf([&] { app.Tap("Getting started"); }),
              HasSubstr("this device cannot read"));
}

TEST_F(OnFake, ASecretIsSeenBySelectorsAndMaskedInOutput) {
  world_.seeds = {"Admin fees"};
  base::AddSecret("admin");
  FakeRun app(world_);
  const ui::ScreenPtr list = app.session.Photograph();
  app.Tap("Admin fees");
  EXPECT_EQ(ui::DescribeSteps(app.session.trace()), "tap \"•••••• fees\"");
  EXPECT_THAT(ui::WriteHierarchy(*list), ::testing::Not(HasSubstr("Admin")));
  EXPECT_EQ(*list->image.at(10, 120), 255);
  EXPECT_EQ(*ui::Image::Decode(list->image.EncodePng()).at(10, 120), 0);
  EXPECT_EQ(*ui::DrawPanels({{"", list->image, {}}}).at(10, 120), 0);
}

TEST_F(OnFake, AnExtrasValueIsMaskedUnlessItIsAPlainWord) {
  const FakeRun app(world_, {{{"token", "k3y/9"}, {"mode", "none"}}});
  EXPECT_EQ(base::Mask("none: k3y/9, ?token=k3y%2F9"),
            "none: ••••••, ?token=••••••");
}

TEST_F(OnFake, ADialogIsCheckedInThePostureOrNotAtAll) {
  const auto check_dialog = [&] {
    FakeRun app(world_);
    app.Tap("Rent");
    app.Tap("Delete");
    check::Ledger ledger(app.folder / "none.json", "Fake.Test");
    return check::InspectDisplay(app.run, ledger,
                                 internal::Collect<internal::DisplayOptions>(
                                     SplitScreen(Pane::kTop, PaneSize::kHalf),
                                     IgnoringType("broken_word"),
                                     IgnoringType("text_truncation")))
        .result;
  };
  EXPECT_THAT(check_dialog(), Is(Verdict::kPass, "3 widgets checked"));
  world_.switches = {"no_dialog_in_split"};
  EXPECT_THAT(check_dialog(),
              Is(Verdict::kInconclusive, "no longer shows the dialog"));
}

TEST_F(OnFake, AWalkHarmsNothingAndNamesWhatItLeftAlone) {
  world_.switches = {"row_icons", "swipe_deletes"};
  world_.list_buttons = {"Place order", "Lipa sasa"};
  for (const bool has_server : {false, true}) {
    world_.has_server = has_server;
    FakeRun app(world_);
    const explore::Outcome outcome = explore::ExploreLists(
        app.run, "expense", {.deadline = {}, .steps = 150, .avoided = {}});
    EXPECT_THAT(outcome.bugs, IsEmpty());
    EXPECT_THAT(outcome.warnings,
                Contains(HasSubstr("\"Lipa sasa\", \"Place order\"")));
    EXPECT_THAT(world_.harm, IsEmpty());
    app.run.End();
    EXPECT_EQ(world_.Titles(), world_.seeds);
  }
}

TEST_F(OnFake, AnOfflineWalkPressesEverything) {
  world_.list_buttons = {"Place order"};
  FakeRun app(world_);
  explore::ExploreLists(
      app.run, "expense",
      {.deadline = {}, .steps = 100, .avoided = {}, .is_offline = true});
  EXPECT_THAT(world_.harm, Contains("pressed Place order"));
}

TEST(Verdicts, APassNeedsSomethingSeenAndNothingLeftOut) {
  ui::Judgement judgement;
  EXPECT_EQ(ui::VerdictOf(judgement), Verdict::kInconclusive);
  judgement.Add(ui::Judgement::Saw("a row"));
  EXPECT_EQ(ui::VerdictOf(judgement), Verdict::kPass);
  judgement.Add(ui::Judgement::CouldNotTell("a dialog"));
  EXPECT_EQ(ui::VerdictOf(judgement), Verdict::kInconclusive);
  judgement.Add(ui::Judgement::Found("crash", "boom"));
  EXPECT_EQ(ui::VerdictOf(judgement), Verdict::kFail);
}

}  // namespace

}  // namespace screenproof::test
