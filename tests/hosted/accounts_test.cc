// An app whose data lives on a server. Neither a slow server nor a dead one may
// become the app's failure, and the account is left as it was found.

#include "../../samples/backend.h"
#include "notes_fixture.h"

namespace screenproof::test {
namespace {

using std::chrono::seconds;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

// It owns its App, so that a test can look at the server after the app's end.
class Accounts : public ::testing::Test {
 protected:
  App& Start(const std::string& faults = "none") {
    backend_.Add(user_, "Somebody's note");
    return app_.emplace(
        AppOptions{
            "", "", {{"backend", backend_.url()}, {"faults", faults}}, false},
        [this](App& app) {
          ++sign_ins_;
          app.Type(Id("user"), user_);
          app.Type(Id("password"), Secret(notes::Backend::kPassword));
          app.Tap(Id("sign_in"));
          app.WaitFor(Text("Somebody's note"));
        });
  }

  const std::string user_ = "tester" + std::to_string(WorkerIndex());
  notes::Backend backend_;
  int sign_ins_ = 0;
  std::optional<App> app_;
};

TEST_F(Accounts, OnlyTheChecksItemsAreRemovedAtTheEnd) {
  App& app = Start();
  EXPECT_DMF_UPDATE(app, "note", Persisting());
  EXPECT_THAT(backend_.TitlesOf(user_), SizeIs(3));
  app_.reset();
  EXPECT_THAT(backend_.TitlesOf(user_), ElementsAre("Somebody's note"));
}

TEST_F(Accounts, ExplorationChangesOnlyItsOwnItems) {
  EXPECT_NO_DME(Start(), "note", MaxSteps(24));
  app_.reset();
  EXPECT_THAT(backend_.TitlesOf(user_), ElementsAre("Somebody's note"));
}

TEST_F(Accounts, ExplorationCleansUpWithoutWhatItMustAvoid) {
  EXPECT_NO_DME(Start(), "note", MaxSteps(2), Avoiding(Text("Delete")));
  app_.reset();
  EXPECT_THAT(backend_.TitlesOf(user_), SizeIs(3));
}

TEST_F(Accounts, BacktrackingMakesNoItemTwice) {
  // A long press leads nowhere here, and it is the first thing that is tried.
  App& app = Start("hidden_delete");
  EXPECT_DMF_DELETE(app, "note");
  EXPECT_THAT(backend_.TitlesOf(user_), SizeIs(2));
  EXPECT_GT(sign_ins_, 1);
}

TEST_F(Accounts, AServerSlowerThanTheListsPatiencePasses) {
  App& app = Start("no_spinner");
  backend_.SetDelay(seconds(8));
  EXPECT_DMF_CREATE(app, "note");
  backend_.SetDelay(seconds(0));
}

TEST_F(Accounts, AServerThatNeverAnswersIsInconclusive) {
  App& app = Start("no_spinner");
  backend_.SetDelay(std::chrono::minutes(10));
  EXPECT_THAT(CheckCreate(app, "note", Deadline(seconds(5))),
              Is(Verdict::kInconclusive, "backend seems to be slow or down"));
  backend_.SetDown(true);
}

TEST_F(Accounts, AServerThatGoesDownIsInconclusiveEvenWithOwnSteps) {
  App& app = Start();
  const OwnSteps steps([&](const TestItem& item) {
    backend_.SetDown(true);
    app.LongPress(Text(item.title));
    app.Tap(Text("Delete"));
  });
  EXPECT_THAT(CheckDelete(app, "note", steps),
              Is(Verdict::kInconclusive, "Could not reach the server"));
}

TEST_F(Accounts, ASignInThatFailsIsInconclusiveAndKeepsTheSecret) {
  backend_.SetDown(true);
  EXPECT_THAT(EndingOf([&] { Start(); }),
              AllOf(HasSubstr("Inconclusive: could not sign in"),
                    HasSubstr("Could not reach the server"),
                    Not(HasSubstr(notes::Backend::kPassword))));
}

TEST_F(Accounts, AStaleListStillFails) {
  EXPECT_THAT(CheckCreate(Start("stale_sync"), "note"),
              Is(Verdict::kFail, "stored the change and did not show it"));
}

}  // namespace
}  // namespace screenproof::test
