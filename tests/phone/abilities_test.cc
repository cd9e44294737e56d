// What the driver can do on a phone, and that it leaves the phone as it was.

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <future>

#include "base/secrets.h"
#include "base/text.h"
#include "device/adb/pool.h"
#include "phone/rig.h"

namespace screenproof::test {
namespace {

using oracle::Operation;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST_P(EachProfile, JudgesAListAndLeavesThePhoneAsItWas) {
  const std::string before = State();
  Begin();
  EXPECT_EQ(Ask("settings get global animator_duration_scale"), "0");
  EXPECT_THAT(CheckList(Operation::kDelete), Is(Verdict::kPass));
  EXPECT_THAT(app_->evidence().notes(),
              Contains(HasSubstr("uiautomator dump")));
  End();
  EXPECT_EQ(State(), before);
}

TEST_P(EachProfile, ReadsTheBarsTheKeyboardAndTheActivity) {
  Begin();
  Do(Kind::kTap, "add");
  Do(Kind::kTap, "title");
  EXPECT_EQ(Screen().activity, "app.notes/.Main");
  EXPECT_EQ(Screen().status_bar.height(), 24);
  EXPECT_EQ(Screen().navigation_bar.height(), 48);
  // The session puts the keyboard away before it looks.
  EXPECT_TRUE(Screen().keyboard.empty());
  const Rect field = Widget("title").bounds;
  Ask("input tap " + std::to_string(field.center_x()) + " " +
      std::to_string(field.center_y()));
  EXPECT_EQ(app_->device().Capture({}).keyboard.height(), 280);
}

TEST_P(EachProfile, SplitsTheScreenInEachPaneAndComesBack) {
  const std::string before = State();
  Begin();
  const Rect whole = Screen().task;
  for (const Pane pane : {Pane::kTop, Pane::kBottom, Pane::kTop}) {
    ASSERT_TRUE(Enter({true, pane}));
    EXPECT_FALSE(app_->device().is_emulated());
    EXPECT_EQ(Screen().task.height(), whole.height() / 2 - 5);
    EXPECT_EQ(Screen().task.top == 0, pane == Pane::kTop);
    EXPECT_TRUE(app_->IsInApp());
  }
  Enter({});
  EXPECT_EQ(Screen().task, whole);
  EXPECT_THAT(CheckDisplay({SplitScreen()}), Is(Verdict::kPass));
  Enter({true, Pane::kBottom});
  End();
  EXPECT_EQ(State(), before);
}

TEST_P(EachProfile, ReportsAnAppThatRefusesToResize) {
  Set("resizable", "false");
  Begin();
  const CheckResult result = CheckDisplay({SplitScreen()});
  EXPECT_THAT(result, Is(Verdict::kInconclusive));
  EXPECT_THAT(result.message(), HasSubstr("The app refuses to resize"));
  EXPECT_TRUE(app_->IsInApp());
}

TEST_P(EachProfile, TypesAnyTextThroughTheServerAndNeverDumps) {
  const std::string before = State();
  UseAutomator();
  Begin();
  Do(Kind::kTap, "add");
  EXPECT_EQ(Do(Kind::kType, "title", "Grüße 日本"), "Grüße 日本");
  EXPECT_EQ(Do(Kind::kType, "title", "C:\\n"), "C:\\n");
  End();
  EXPECT_THAT(Commands(), Not(Contains(StartsWith("uiautomator"))));
  EXPECT_EQ(State(), before);
}

TEST_P(EachProfile, PassesTheDoctor) {
  const std::string before = State();
  const std::string command = fmt::format(
      "cd {} && {} doctor --device attached >out && {} doctor --device "
      "attached "
      "--app app.apk >>out",
      folder_.string(), SCREENPROOF_CLI, SCREENPROOF_CLI);
  // NOLINTNEXTLINE(bugprone-command-processor)
  const int status = std::system(command.c_str());
  const std::string printed = base::ReadFile(folder_ / "out", base::kMiB);
  EXPECT_EQ(status, 0) << printed;
  EXPECT_THAT(printed, AllOf(::testing::ContainsRegex("split_bottom_half +ok"),
                             HasSubstr("$ pm clear app.notes"),
                             Not(HasSubstr("pm clear com.android.settings")),
                             Not(HasSubstr("Private words"))));
  EXPECT_EQ(State(), before);
}

class Phone : public Rig {
 protected:
  Phone() { Plug("34"); }
};

TEST_F(Phone, FindsANewRowAtTheEndOfSixty) {
  UseAutomator();
  Begin();
  std::string titles;
  for (int i = 0; i < 60; ++i)
    titles += fmt::format(" Row{}{}", static_cast<char>('a' + i / 26),
                          static_cast<char>('a' + i % 26));
  Ask("fake notes" + titles);
  app_->Do({Kind::kRelaunch}, session::ByTest());
  EXPECT_THAT(CheckList(oracle::Operation::kCreate), Is(Verdict::kPass));
  EXPECT_THAT(Screen().TextsIn(Widget("list")), Contains("Rowch"));
}

TEST_F(Phone, ShowsAStaleList) {
  Set("fault", R"("stale_delete")");
  Begin();
  EXPECT_THAT(CheckList(Operation::kDelete), Is(Verdict::kFail));
}

TEST_F(Phone, TakesOneDumpAndThreeRoundTripsForATap) {
  Begin();
  // The first screenshot also asks which display is on.
  app_->Photograph();
  app_->Look();
  const auto cost = [&] {
    std::array<int, 3> counts{};
    EXPECT_EQ(std::sscanf(app_->device().DescribeCost().c_str(),
                          "%d inputs, %d dumps, %d", counts.data(), &counts[1],
                          &counts[2]),
              3);
    return counts;
  };
  const auto [inputs, dumps, trips] = cost();
  Do(Kind::kTap, "add");
  EXPECT_EQ(cost(), (std::array{inputs + 1, dumps + 1, trips + 3}));
  app_->Do({Kind::kBack}, session::ByTest(),
           session::Session::Detail::kWithPixels);
  EXPECT_EQ(cost()[1], dumps + 2);
}

TEST_F(Phone, KeepsTheDataOfAnAppThatTheUserInstalled) {
  Open();
  Ask("rm -f /data/local/tmp/screenproof-app.notes");
  EXPECT_THAT(ErrorOf([&] { Begin(); }), HasSubstr("would erase its data"));
  EXPECT_THAT(Commands(), Not(Contains(HasSubstr("pm clear"))));
  setenv("SCREENPROOF_ALLOW_RESET", "1", 1);
  EXPECT_EQ(Open("app.notes")->traits().package, "app.notes");
}

TEST_F(Phone, InstallsAllPartsOfASplitAppOnce) {
  EXPECT_THAT(ErrorOf([&] { Open("split/base.apk"); }),
              HasSubstr("name a folder that holds all of its APKs"));
  EXPECT_THAT(ErrorOf([&] { Open("split/split_config.xxhdpi.apk"); }),
              HasSubstr("one part of a split app"));
  EXPECT_THAT(ErrorOf([&] { Open("automator/apks"); }),
              HasSubstr("2 base APKs and 0 splits"));
  Open("split");
  Open("split");
  EXPECT_THAT(Commands(), Contains(HasSubstr("install-commit 42")).Times(1));
}

TEST_F(Phone, RewindsADebugBuildFromACopyAndAReleaseBuildByReplay) {
  for (const bool debuggable : {true, false}) {
    Set("debuggable", debuggable ? "true" : "false");
    Begin();
    AddNote("Kept");
    const size_t position = app_->position();
    for (int i = 0; i < 3; ++i) {
      AddNote("Undone");
      Commands();
      run_->replayer.Rewind(position);
      EXPECT_THAT(Screen().TextsIn(Widget("list")),
                  ::testing::ElementsAre("Kept"));
    }
    EXPECT_THAT(Commands(), Contains(debuggable ? "run-as app.notes tar -xof -"
                                                : "pm clear app.notes"));
  }
}

TEST_F(Phone, HasNoCopyAfterAResetWhichTakesItsKeys) {
  Set("debuggable", "true");
  const auto phone = Open();
  ASSERT_TRUE(phone->snapshots()->Save(0));
  EXPECT_TRUE(phone->snapshots()->Restore(0));
  phone->Reset();
  EXPECT_FALSE(phone->snapshots()->Restore(0));
}

TEST_F(Phone, FallsBackToDumpsAndSaysSoIfTheServerDoesNotStart) {
  UseAutomator();
  Set("server_starts", "false");
  Begin();
  EXPECT_THAT(
      app_->evidence().notes(),
      Contains(StartsWith(" warning: the UiAutomator2 server did not start")));
  setenv("SCREENPROOF_UIAUTOMATOR2", folder_.c_str(), 1);
  EXPECT_THAT(ErrorOf([&] { Begin(); }),
              HasSubstr("does not hold the UiAutomator2"));
}

TEST_F(Phone, RestartsTheServerOnceAndThenDoesWithout) {
  UseAutomator();
  Begin();
  for (const bool dumps : {false, true}) {
    Ask("am force-stop io.appium.uiautomator2.server");
    Commands();
    EXPECT_FALSE(app_->Look()->nodes.empty());
    EXPECT_THAT(Commands(),
                Contains(StartsWith("uiautomator")).Times(dumps ? 1 : 0));
  }
}

TEST_F(Phone, KeepsAServerThatFindsNoWindowForAMoment) {
  UseAutomator();
  Begin();
  Set("failing_sources", "3");
  Commands();
  EXPECT_FALSE(app_->Look()->nodes.empty());
  EXPECT_THAT(Commands(), Not(Contains(HasSubstr("force-stop"))));
}

TEST_F(Phone, ClosesAKeyboardThatFillsTheDisplayBeforeATap) {
  Begin();
  Do(Kind::kTap, "add");
  Enter({.configuration = {.landscape = true}});
  Do(Kind::kType, "title", "Wide");
  Do(Kind::kTap, "save");
  EXPECT_THAT(Screen().TextsIn(Widget("list")), ::testing::ElementsAre("Wide"));
}

TEST_F(Phone, TurnsBackADisplayThatADumpLockedUpright) {
  Begin();
  Enter({.configuration = {.landscape = true}});
  Ask("settings put system user_rotation 0");
  app_->Look();
  EXPECT_EQ(Ask("settings get system user_rotation"), "1");
}

TEST_F(Phone, UsesTheServerThatTheDoctorFound) {
  const base::Path modules = folder_ / ".appium/node_modules";
  std::filesystem::create_directories(modules);
  std::filesystem::rename(folder_ / "automator",
                          modules / "appium-uiautomator2-server");
  // NOLINTNEXTLINE(bugprone-command-processor)
  EXPECT_EQ(std::system(SCREENPROOF_CLI " doctor --device attached >/dev/null"),
            0);
  Begin();
  EXPECT_THAT(app_->evidence().notes(),
              Contains(HasSubstr("through the UiAutomator2")));
}

TEST_F(Phone, KeepsSecretsFromTheServerWhichLogsThemAndSeesToasts) {
  UseAutomator();
  Begin();
  Do(Kind::kTap, "add");
  Do(Kind::kTap, "save");
  EXPECT_EQ(Screen().toast, "Title required");
  base::AddSecret("hunter2");
  Do(Kind::kType, "title", "hunter2");
  EXPECT_EQ(Screen().toast, "");
  EXPECT_THAT(Commands(), AllOf(Contains("input text hunter2"),
                                Not(Contains(HasSubstr("/keys")))));
}

TEST_F(Phone, DismissesAnotherAppsHang) {
  Set("other_app_hangs", "true");
  Begin();
  EXPECT_TRUE(app_->IsInApp());
  EXPECT_THAT(app_->evidence().notes(),
              Contains(HasSubstr("System UI isn't responding")));
}

TEST_F(Phone, JudgesNoPixelsOfASecureWindow) {
  Begin();
  for (const char* const picture : {R"("empty")", R"("black")"}) {
    Set("secure", picture);
    EXPECT_THAT(CheckDisplay(), Is(Verdict::kInconclusive));
  }
}

TEST_F(Phone, ThatDoesNotFoldEmulatesItOutsideAGate) {
  Begin();
  Enter(kFolded);
  EXPECT_TRUE(app_->device().is_emulated());
  EXPECT_EQ(Screen().task, (Rect{0, 0, 411, 797}));
  setenv("SCREENPROOF_GATE", "1", 1);
  EXPECT_THAT(ErrorOf([&] { Enter(kFolded); }),
              HasSubstr("a gate does not accept"));
}

TEST_F(Phone, ThatIgnoresASettingIsInconclusiveWithTheCause) {
  Set("keeps_settings", "true");
  Begin();
  const CheckResult result = CheckDisplay({NightMode()});
  EXPECT_THAT(result, Is(Verdict::kInconclusive));
  EXPECT_THAT(result.message(), HasSubstr("did not take night mode"));
}

TEST_F(Phone, IsRestoredByTheNextRunAfterAKill) {
  Ask("wm size 380x700");
  UseAutomator();
  const std::string before = State();
  const pid_t test = fork();
  if (test == 0) {
    Begin();
    Enter({true,
           Pane::kTop,
           PaneSize::kHalf,
           {ui::Fold::kOpen, {}, false, 1.3, "de-DE", true}});
    raise(SIGKILL);
  }
  waitpid(test, nullptr, 0);
  EXPECT_THAT(State(),
              AllOf(HasSubstr("de-DE"), HasSubstr("com.android.settings")));
  Open();
  EXPECT_EQ(State(), before);
}

TEST_F(Phone, UndoesAJournalThatHasNoHeading) {
  Ask("cmd uimode night yes");
  device::AdbClient("tcp:5037", "127.0.0.1:6003")
      .Push("cmd uimode night 'no'\n", "/data/local/tmp/screenproof-undo");
  Open();
  EXPECT_EQ(Ask("cmd uimode night"), "Night mode: no");
}

TEST_F(Rig, TheChoiceOfADeviceLeavesNoDoubt) {
  const auto lease = [](const char* choice) {
    return ErrorOf([&] { device::LeaseAttachedDevice(choice); });
  };
  EXPECT_THAT(lease(""), HasSubstr("No device is attached"));
  Plug("locked");
  EXPECT_THAT(lease(""), HasSubstr("is unauthorized. Unlock it and accept"));
  Plug("34");
  EXPECT_EQ(lease(""), "no error");
  Plug("30");
  EXPECT_THAT(lease(""), HasSubstr("2 are attached"));
  EXPECT_THAT(lease("third"), HasSubstr("There is no device \"third\""));
}

TEST_F(Rig, APoolPassesOverADeviceThatIsStillBooting) {
  Plug("34");
  Set("booted", "false");
  EXPECT_THAT(ErrorOf([&] { Open("app.apk", "attached"); }),
              HasSubstr("has not finished booting"));
  Plug("30");
  EXPECT_THAT(Open("app.apk", "attached")->traits().name, HasSubstr("API 30"));
}

TEST_F(Rig, APoolGivesEachTestAFreeDeviceAndALostOneCostsOneTest) {
  Plug("34");
  Plug("30");
  Plug("locked");
  std::unique_ptr<device::Device> first = Open("app.apk", "attached");
  std::unique_ptr<device::Device> second = Open("app.apk", "attached");
  if (base::Contains(first->traits().name, "API 30")) std::swap(first, second);
  EXPECT_THAT(second->traits().name, HasSubstr("API 30"));
  Unplug(0);
  EXPECT_NE(ErrorOf([&] { first->Stop(); }), "no error");
  first.reset();
  auto third = std::async(std::launch::async, [&] {
    return Open("app.apk", "attached")->traits().name;
  });
  second.reset();
  EXPECT_THAT(third.get(), HasSubstr("API 30"));
}

}  // namespace
}  // namespace screenproof::test
