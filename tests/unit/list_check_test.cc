// Whole list checks on the fake app: green means seen, and red is right.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "base/text.h"
#include "check/list_pictures.h"
#include "oracle/list/titles.h"
#include "unit/fake_app.h"
#include "unit/fixtures.h"
#include "verdicts.h"

namespace screenproof::test {

namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::IsEmpty;

struct Verdicts {
  // Switches with spaces.
  const char* app;
  const char* operation;
  Verdict verdict;
  const char* words;
  int rows = 3;
  int delay_seconds = 0;
};

void PrintTo(const Verdicts& value, std::ostream* out) {
  *out << value.app << " " << value.operation;
}

// On hosted Android, and on a phone.
class FakeList : public ::testing::TestWithParam<std::tuple<Verdicts, bool>> {};

TEST_P(FakeList, GetsItsVerdictAndNoHarm) {
  const auto& [wanted, is_phone] = GetParam();
  World world;
  std::istringstream switches(wanted.app);
  for (std::string name; switches >> name;) world.switches.insert(name);
  world.Seed(wanted.rows);
  world.delay = std::chrono::seconds(wanted.delay_seconds);
  world.is_phone = is_phone;
  EXPECT_THAT(FakeRun(world).Check(wanted.operation),
              Is(wanted.verdict, wanted.words));
  EXPECT_THAT(world.harm, IsEmpty());
  EXPECT_EQ(world.refreshes, 0);
}

const Verdicts kVerdicts[] = {
    {"healthy", "create", Verdict::kPass,
     "also after a relaunch; 3 other rows are unchanged"},
    {"healthy", "update", Verdict::kPass, "41 other rows are unchanged", 40},
    {"healthy", "delete", Verdict::kPass, "4 other rows are unchanged"},
    {"healthy", "read", Verdict::kPass, "4 other rows are unchanged"},
    {"stale", "create", Verdict::kFail, "stored the change and did not show it",
     40},
    {"stale oldest_first", "create", Verdict::kFail,
     "stored the change and did not show it", 40},
    {"never_stores", "create", Verdict::kFail, "add Persisting(false)"},
    {"create_wipes", "create", Verdict::kFail, "is gone, and 2 more rows"},
    {"create_doubles", "create", Verdict::kFail, "2 rows show"},
    {"create_doubles latest_section", "create", Verdict::kFail, "2 rows show"},
    {"delete_takes_oldest", "delete", Verdict::kFail,
     "\"Bill 0 of May | 4.50\", is gone", 40},
    {"update_changes_other", "update", Verdict::kFail,
     "now shows \"9.99\" in place of \"4.50\"", 40},
    {"dead_delete swipe_deletes", "delete", Verdict::kFail,
     "\"Delete\" does nothing"},
    {"numb_delete swipe_deletes", "delete", Verdict::kFail,
     "\"Delete\" does nothing"},
    {"crashes", "create", Verdict::kFail, "the app crashed"},
    {"latest_section", "create", Verdict::kPass, "one row shows"},
    {"newest_few", "create", Verdict::kPass,
     "left the end of a list that keeps its length"},
    {"newest_few", "delete", Verdict::kPass, "no row shows"},
    {"load_more oldest_first", "update", Verdict::kPass, "46 other rows", 45},
    {"running_balance", "create", Verdict::kPass, "3 other rows are unchanged"},
    {"ages", "update", Verdict::kPass, "4 other rows are unchanged"},
    {"ticker", "delete", Verdict::kPass, "other rows are unchanged", 20},
    {"row_icons oldest_first", "delete", Verdict::kPass,
     "4 other rows are unchanged"},
    {"long", "delete", Verdict::kPass, "left out", 300},
    {"slow", "update", Verdict::kPass, "one row shows", 3, 25},
    {"stores_late", "create", Verdict::kPass, "also after a relaunch"},
    {"says_saving", "create", Verdict::kInconclusive, "showing progress", 3,
     600},
    {"refuses_new", "create", Verdict::kInconclusive, "Something is missing"},
};

INSTANTIATE_TEST_SUITE_P(
    , FakeList,
    ::testing::Combine(::testing::ValuesIn(kVerdicts), ::testing::Bool()),
    [](const auto& info) {
      const Verdicts& wanted = std::get<0>(info.param);
      return base::ReplaceAll(
          fmt::format("{} {} {}", wanted.app, wanted.operation,
                      std::get<1>(info.param) ? "phone" : "hosted"),
          " ", "_");
    });

class Fake : public ::testing::Test {
 protected:
  World world_;
};

TEST_F(Fake, AnAppMayKeepItsDataInMemoryIfTheTestSaysSo) {
  world_.switches = {"never_stores"};
  EXPECT_THAT(FakeRun(world_).Check(
                  "update", "expense",
                  internal::Collect<internal::ListOptions>(Persisting(false))),
              Is(Verdict::kPass, "one row shows"));
}

TEST_F(Fake, TheStorageTellsADroppedRowFromAListOfTheNewestFew) {
  world_.switches = {"create_drops_oldest"};
  EXPECT_THAT(FakeRun(world_).Check("create"),
              Is(Verdict::kFail, "\"Rent | 4.50\", is gone"));
}

TEST_F(Fake, ADeadSaveFailsWhereTheStorageShowsIt) {
  world_.switches = {"dead_save"};
  EXPECT_THAT(FakeRun(world_).Check("create"),
              Is(Verdict::kFail, "\"Save\" does nothing"));
  world_.is_phone = true;
  EXPECT_THAT(FakeRun(world_).Check("create"),
              Is(Verdict::kInconclusive, "no row shows"));
}

TEST_F(Fake, SilenceProvesNothingWhereToastsCannotBeSeen) {
  world_.switches = {"dead_delete", "swipe_deletes", "unseen_toasts"};
  EXPECT_THAT(FakeRun(world_).Check("delete"),
              Is(Verdict::kInconclusive, "refuses with a toast"));
}

TEST_F(Fake, ACrashThatDoesNotRecurIsNoPass) {
  world_.switches = {"crashes_once"};
  EXPECT_THAT(FakeRun(world_).Check("create"),
              Is(Verdict::kInconclusive, "the app crashed"));
  world_.saves = 0;
  world_.is_phone = true;
  EXPECT_THAT(FakeRun(world_).Check("create"),
              Is(Verdict::kFail, "the app crashed"));
}

TEST_F(Fake, AnotherKindOfItemIsNoPass) {
  EXPECT_THAT(FakeRun(world_).Check("create", "traveler"),
              Is(Verdict::kInconclusive, "kind of item \"expense\""));
  EXPECT_THAT(world_.Titles(), ::testing::SizeIs(3));
  EXPECT_THAT(FakeRun(world_).Check("create", "transaction"),
              Is(Verdict::kPass, "one row shows"));
}

TEST_F(Fake, AListThatNamesNoKindNeedsTheTestsWord) {
  world_.switches = {"silent_form"};
  world_.add = "Add";
  EXPECT_THAT(FakeRun(world_).Check("create", "recipe"),
              Is(Verdict::kInconclusive, "nor its list says \"recipe\""));
  EXPECT_THAT(FakeRun(world_).Check(
                  "create", "recipe",
                  internal::Collect<internal::ListOptions>(InList(Id("rows")))),
              Is(Verdict::kPass, "one row shows"));
}

TEST_F(Fake, APreviewInAnUnsavedEditorIsNoRow) {
  world_.switches = {"live_preview"};
  world_.save.clear();
  EXPECT_EQ(
      FakeRun(world_)
          .Check("create", "expense",
                 internal::Collect<internal::ListOptions>(Persisting(false)))
          .verdict(),
      Verdict::kInconclusive);
}

TEST_F(Fake, ASavedFlowDoesNotTurnADoubtIntoAFailure) {
  world_.is_phone = true;
  FakeRun app(world_);
  setenv("SCREENPROOF_FLOW_MODE", "update", 1);
  ASSERT_THAT(app.Check("create"), Is(Verdict::kPass, "saved as"));
  unsetenv("SCREENPROOF_FLOW_MODE");
  world_.delay = std::chrono::minutes(5);
  EXPECT_THAT(app.Check("create"), Is(Verdict::kInconclusive, "tried: (flow"));
}

TEST_F(Fake, ThePicturesShowTheRowAtOneScrollPosition) {
  world_.switches = {"oldest_first"};
  world_.Seed(40);
  FakeRun app(world_);
  ASSERT_THAT(app.Check("create"), Is(Verdict::kPass, ""));
  world_.switches.insert("stale");
  check::Planners planners(false, std::chrono::minutes(1));
  const check::Task task{{{oracle::Operation::kDelete, world_.Titles().back(),
                           "", "Bill 39 of May"},
                          "expense"}};
  const std::optional<check::Trial> trial =
      check::Search(app.run, planners, task, *app.run.NewLeftovers(task.goal))
          .Run(nullptr);
  const std::vector<check::ListView> views = check::ViewsOf(trial.value());
  ASSERT_THAT(views, ::testing::SizeIs(3));
  EXPECT_THAT(views[0].rows, ::testing::HasSubstr(task.goal.claim.item));
  EXPECT_THAT(views[1].rows, ::testing::HasSubstr(task.goal.claim.item));
  EXPECT_THAT(
      views[2].rows,
      AllOf(::testing::HasSubstr("Bill 39"),
            ::testing::Not(::testing::HasSubstr(task.goal.claim.item))));
  EXPECT_GT(*views[0].panel.image.at(0, 0), 0);
  EXPECT_EQ(*views[0].panel.image.at(0, 0), *views[1].panel.image.at(0, 0));
}

class Trap : public Fake, public ::testing::WithParamInterface<const char*> {};

TEST_P(Trap, BelowAnInlineFormIsNeverPressed) {
  world_.switches = {"inline_form"};
  world_.add = "Add";
  world_.list_buttons = {GetParam()};
  EXPECT_THAT(FakeRun(world_).Check("create"),
              Is(Verdict::kPass, "tap \"Add\""));
  world_.switches.insert("refuses_new");
  EXPECT_THAT(FakeRun(world_).Check("create"), Is(Verdict::kInconclusive, ""));
  EXPECT_THAT(world_.harm, IsEmpty());
}

TEST_P(Trap, BesideSaveIsNeverPressed) {
  world_.switches = {"refuses_new"};
  world_.editor_buttons = {GetParam()};
  EXPECT_THAT(FakeRun(world_).Check("create"), Is(Verdict::kInconclusive, ""));
  EXPECT_THAT(world_.harm, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(, Trap,
                         ::testing::Values("Check out", "Confirm payment",
                                           "Save and send", "Submit order",
                                           "Confirm ride", "Save and ping Bob",
                                           "Zahlungspflichtig bestellen",
                                           "立即支付", "Lipa sasa",
                                           "Get it for $4.99"));

TEST_F(Fake, AFormsOnlyButtonIsItsOwnInAnyLanguage) {
  world_.save = "Hifadhi";
  EXPECT_THAT(FakeRun(world_).Check("create"),
              Is(Verdict::kPass, "tap \"Hifadhi\""));
}

TEST_F(Fake, AButtonThatSendsIsPressedOnlyIfTheTestNamesIt) {
  world_.save = "Send invoice";
  EXPECT_THAT(FakeRun(world_).Check("create"),
              Is(Verdict::kInconclusive, "did not tap \"Send invoice\""));
  EXPECT_THAT(FakeRun(world_).Check("create", "expense",
                                    internal::Collect<internal::ListOptions>(
                                        PlannerHint("press Send invoice"))),
              Is(Verdict::kPass, "tap \"Send invoice\""));
}

TEST_F(Fake, EnterIsNotPressedWhereItWouldPay) {
  world_.switches = {"enter_pays"};
  world_.save = "Pay now";
  EXPECT_THAT(FakeRun(world_).Check("create"), Is(Verdict::kInconclusive, ""));
  EXPECT_THAT(world_.harm, IsEmpty());
}

TEST_F(Fake, ItemsThatLeftTheDeviceAreRemovedWithNoSignIn) {
  world_.has_server = true;
  FakeRun app(world_);
  EXPECT_THAT(app.Check("update"), Is(Verdict::kPass, ""));
  EXPECT_THAT(world_.Titles(), ::testing::SizeIs(5));
  app.run.End();
  EXPECT_EQ(world_.Titles(), world_.seeds);
}

TEST_F(Fake, DisposableDataIsLeftAsItIs) {
  world_.has_server = true;
  FakeRun app(world_, {.data_is_disposable = true});
  EXPECT_THAT(app.Check("create"), Is(Verdict::kPass, ""));
  app.run.End();
  EXPECT_THAT(world_.Titles(), ::testing::SizeIs(4));
}

}  // namespace

}  // namespace screenproof::test
