// The system around the app, beyond what the sample's journeys show.

#include <fstream>

#include "notes_fixture.h"

namespace screenproof::test {
namespace {

class AroundTheApp : public AppTest {
 protected:
  AppOptions Options() const override { return options_; }

  std::string Choose(const char* entry) {
    app().Tap(Description("More options"));
    app().Tap(Text(entry));
    const std::vector<Widget> status = app().screen().FindAll(Id("status"));
    return status.empty() ? "" : status.front().text();
  }

  static std::string FileWith(const std::string& text) {
    const std::string path =
        ::testing::TempDir() + "errands-" + std::to_string(getpid()) + ".txt";
    std::ofstream(path) << text;
    return path;
  }

  AppOptions options_{ERRANDS_APK, "", {}};
};

TEST_F(AroundTheApp, TheClockTheZoneAndTheNetworkFollowTheTest) {
  constexpr std::time_t kNewYear2030 = 1'893'456'000;
  app().SetTimeZone("Asia/Tokyo");
  app().SetClock(std::chrono::system_clock::from_time_t(kNewYear2030));
  EXPECT_EQ(Choose("Sync"), "Synced on 2030-01-01 at 09");
  app().GoOffline();
  EXPECT_EQ(Choose("Sync"), "You are offline");
  app().Relaunch();
  EXPECT_EQ(Choose("Sync"), "You are offline");
  app().GoOnline();
  EXPECT_EQ(Choose("Sync"), "Synced on 2030-01-01 at 09");
  EXPECT_THAT(EndingOf([&] { app().SetTimeZone("Mars/Olympus"); }),
              ::testing::AllOf(::testing::HasSubstr("Inconclusive"),
                               ::testing::HasSubstr("Unknown time zone")));
}

TEST_F(AroundTheApp, SettingTheClockFiresAnAlarmAndAnActionSnoozesIt) {
  EXPECT_EQ(Choose("Remind me"), "Reminder set");
  app().KillInBackground();
  app().SetClock(std::chrono::system_clock::now() + std::chrono::hours(3));
  app().TapNotification("Errands", "snooze");
  EXPECT_THAT(app().notifications(), ::testing::IsEmpty());
  app().AdvanceClock(std::chrono::hours(2));
  EXPECT_THAT(app().notifications(), ::testing::SizeIs(1));
  EXPECT_THAT(
      EndingOf([&] { app().TapNotification("Lunch"); }),
      ::testing::HasSubstr("The app shows {Errands: Time to go [Snooze]}"));
}

TEST_F(AroundTheApp, PermissionsAreDeniedFromTheStartAndGrantedLater) {
  options_.denied_permissions = {"CAMERA", "SCHEDULE_EXACT_ALARM"};
  EXPECT_EQ(Choose("Photo"), "That needs your permission");
  EXPECT_EQ(Choose("Remind me"), "Allow alarms in Settings");
  app().GrantPermission("SCHEDULE_EXACT_ALARM");
  EXPECT_EQ(Choose("Remind me"), "Reminder set");
  app().GrantPermission("android.permission.CAMERA");
  Choose("Photo");
  app().Answer();
  EXPECT_THAT(app().screen(), Shows(Text("Photo of width 160")));
  app().Type(Id("errand"), "Stamps");
  app().RevokePermission("CAMERA");
  EXPECT_THAT(
      app().screen(),
      ::testing::AllOf(Shows(Text("Stamps")),
                       ::testing::Not(Shows(TextContaining("Photo of")))));
}

TEST_F(AroundTheApp, SeededDataIsSharedAndAPickerIsAnsweredOrCancelled) {
  options_.seed_files["/data/data/dev.screenproof.errands/files/errands.txt"] =
      FileWith("Tea\nJam");
  Choose("Share");
  EXPECT_EQ(app().sent_intents().at(0).extras.at("android.intent.extra.TEXT"),
            "Tea, Jam");
  app().CancelIntent();
  Choose("Import");
  app().CancelIntent();
  EXPECT_THAT(app().screen(), Shows(Text("Cancelled")));
  Choose("Import");
  app().AnswerWithFile(FileWith("Grüße"));
  EXPECT_THAT(app().rows(), HasRow("Grüße"));
  EXPECT_THAT(EndingOf([&] { app().Answer(); }),
              ::testing::HasSubstr("has opened no file picker"));
}

TEST_F(AroundTheApp, APointIsTappedAndAnotherAppIsNoUpgrade) {
  const Rect add = app().WaitFor(Id("add")).bounds();
  app().TapAt(add.center_x(), add.center_y());
  app().WaitForToast("first");
  EXPECT_THAT(EndingOf([&] { app().Upgrade(FORMS_APK); }),
              ::testing::HasSubstr("Give a build of the same app"));
}

TEST_F(AroundTheApp, AComparisonIsAnAssertion) {
  options_.app = ERRANDS_FAULTY_APK;
  EXPECT_THAT(CheckRegression(app(), ERRANDS_APK, MaxSteps(15)),
              Is(Verdict::kFail, "is gone after the upgrade"));
}

}  // namespace
}  // namespace screenproof::test
