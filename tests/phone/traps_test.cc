// Ways in which a driver goes wrong on real Android.

#include <future>

#include "base/text.h"
#include "device/adb/output.h"
#include "device/adb/pool.h"
#include "phone/rig.h"

namespace screenproof::test {
namespace {

using Trap = Rig;
using Detail = session::Session::Detail;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST_F(Trap, 01_AnExitStatusOfZeroIsNoSuccess) {
  Plug("34");
  const auto phone = Open();
  Set("broken_launcher", "true");
  EXPECT_THAT(ErrorOf([&] { phone->Start({}); }), HasSubstr("does not exist"));
  Set("drops_connection", "true");
  EXPECT_THAT(ErrorOf([&] { phone->Stop(); }), HasSubstr("was lost"));
}

TEST_F(Trap, 02_AFailedDumpDoesNotGiveTheOldFile) {
  Plug("34");
  Begin();
  Ask("uiautomator dump /data/local/tmp/screenproof-dump.xml");
  Set("failing_dumps", "99");
  EXPECT_THAT(ErrorOf([&] { app_->Look(); }),
              AllOf(HasSubstr("null root node"), Not(HasSubstr("other UI"))));
  Set("failing_dumps", "2");
  Do(Kind::kTap, "add");
  EXPECT_EQ(Widget("heading").text, "Edit note");
}

TEST_F(Trap, 03_BoundsArriveClippedAndHiddenRowsAreAbsent) {
  Plug("26");
  Begin();
  Ask("fake notes a b c d e f g h i j k l m n o p q r s last");
  app_->Do({Kind::kRelaunch}, session::ByTest());
  EXPECT_THAT(Screen().TextsIn(Widget("list")), Not(Contains("last")));
  EXPECT_THAT(CheckDisplay(), Is(Verdict::kPass));
  EXPECT_THAT(CheckList(oracle::Operation::kCreate), Is(Verdict::kPass));
}

TEST_F(Trap, 04_OnlyPixelsTellACutText) {
  Plug("34");
  Begin();
  EXPECT_THAT(Widget("heading").text, HasSubstr("…"));
  EXPECT_THAT(CheckDisplay(), Is(Verdict::kPass));
  Set("fault", R"("cut_heading")");
  Begin();
  EXPECT_THAT(CheckDisplay().message(), HasSubstr("defect: text_truncation"));
}

TEST_F(Trap, 05_AHintIsNoValueAndCapitalsAreATheme) {
  Plug("30");
  Begin();
  Do(Kind::kTap, "add");
  EXPECT_EQ(Widget("title").text, "Title");
  EXPECT_EQ(Do(Kind::kType, "title", "Milk"), "Milk");
  EXPECT_EQ(Do(Kind::kType, "title", ""), "");
  EXPECT_EQ(Text("Save").query().FindAll(Screen()).size(), 1U);
}

TEST_F(Trap, 06_ADumpHasOnlyTheActiveWindow) {
  Plug("34");
  Begin();
  Do(Kind::kTap, "add");
  Do(Kind::kTap, "title");
  // Save lies under the keyboard, which the dump does not show.
  Do(Kind::kTap, "save");
  EXPECT_EQ(Widget("title").text, "Title");
  Enter({true});
  for (const char* const grants_focus : {"true", "false"}) {
    Set("grants_focus", grants_focus);
    Ask("input tap 100 700");
    EXPECT_EQ((*app_->Look())[0].package, "app.notes");
  }
}

TEST_F(Trap, 07_OverlappingRectanglesAreNoDefect) {
  Plug("36");
  Begin();
  AddNote("Milk");
  EXPECT_FALSE(Screen()[1].bounds.Intersect(Screen().navigation_bar).empty());
  EXPECT_FALSE(Widget("add").bounds.Intersect(Widget("list").bounds).empty());
  EXPECT_THAT(CheckDisplay(), Is(Verdict::kPass));
}

TEST_F(Trap, 08_TheDumpersCutIsNotTheApps) {
  Plug("33");
  Begin();
  Do(Kind::kTap, "add");
  EXPECT_THAT(Ask("uiautomator dump /f; cat /f"), HasSubstr("[0,0][0,0]"));
  EXPECT_EQ(Widget("save").bounds, (Rect{0, 728, 360, 752}));
  EXPECT_THAT(CheckDisplay({SplitScreen()}), Is(Verdict::kPass));
}

TEST_F(Trap, 09_ADeviceTakesOneClientAndOneTest) {
  const std::string serial = Plug("34");
  std::unique_ptr<device::Device> first = Open();
  EXPECT_TRUE(device::IsHeld(serial));
  auto second =
      std::async(std::launch::async, [&] { return Open()->traits().package; });
  first.reset();
  EXPECT_EQ(second.get(), "app.notes");
  Set("other_automation", "true");
  EXPECT_THAT(ErrorOf([&] { Begin(); }),
              HasSubstr("Stop the other UI automation"));
  End();
  Ask("fake serve");
  EXPECT_THAT(ErrorOf([&] { Open(); }), HasSubstr("running already"));
  EXPECT_THAT(Commands(), Not(Contains(HasSubstr("force-stop io.appium"))));
}

TEST_F(Trap, 10_AScreenMayNeverRest) {
  Plug("34");
  Set("never_idle", "true");
  EXPECT_THAT(ErrorOf([&] { Begin(); }), HasSubstr("never stops moving"));
  UseAutomator();
  Begin();
  EXPECT_THAT(CheckList(oracle::Operation::kCreate), Is(Verdict::kPass));
}

TEST_F(Trap, 11_OneLevelMayHaveTwoSpellings) {
  Plug("33");
  Set("early_build", "true");
  Begin();
  EXPECT_TRUE(Enter({true, Pane::kBottom}));
  EXPECT_FALSE(app_->device().is_emulated());
  EXPECT_THAT(
      Commands(),
      Contains(::testing::ContainsRegex("WMShell moveToSideStage [0-9]+ 1")));
}

TEST_F(Trap, 12_TheWordMultiWindowIsNoSplit) {
  Plug("36");
  Begin();
  EXPECT_THAT(Ask("dumpsys window displays"), HasSubstr("mode=multi-window"));
  EXPECT_EQ(Screen().task.height(), 800);
  Enter({true});
  EXPECT_EQ(Screen().task.height(), 395);
}

TEST_F(Trap, 13_TheDividerSnapsAndASizeOverrideIsNoSplit) {
  Plug("29");
  Begin();
  ui::WindowMode small{true, Pane::kTop, PaneSize::kSmall};
  EXPECT_TRUE(Enter(small));
  EXPECT_EQ(Screen().task.height(), 245);
  small.configuration.landscape = true;
  EXPECT_THAT(Enter(small).why, HasSubstr("has no stop"));
  Set("takes_split_commands", "false");
  Begin();
  const CheckResult result = CheckDisplay({SplitScreen()});
  EXPECT_THAT(result, Is(Verdict::kPass));
  EXPECT_THAT(result.message(),
              HasSubstr("(360x400, emulated by a size override)"));
  setenv("SCREENPROOF_GATE", "1", 1);
  EXPECT_THAT(CheckDisplay({SplitScreen()}), Is(Verdict::kInconclusive));
}

TEST_F(Trap, 14_AStopEndsTheSplitAndAResetThePermissions) {
  Plug("30");
  Set("asks_permission", "true");
  Begin();
  Enter({true, Pane::kBottom});
  const Rect pane = Screen().task;
  app_->Do({Kind::kRelaunch}, session::ByTest());
  EXPECT_EQ(Screen().task, pane);
  run_->replayer.Rewind(0);
  EXPECT_EQ(Screen().task.height(), 800);
  EXPECT_THAT(app_->evidence().notes(),
              Contains(HasSubstr("Allow access?")).Times(2));
}

TEST_F(Trap, 15_AnOverrideIsRecordedBeforeItIsReplaced) {
  Plug("34");
  Ask("wm size 380x700");
  Begin();
  EXPECT_EQ(Screen().task.width(), 380);
  Commands();
  Enter(kFolded);
  const std::string ran = base::Join(Commands(), "\n");
  EXPECT_LT(ran.find("wm size 380x700; wm density reset"),
            ran.find("wm size 411x797"));
  End();
  EXPECT_THAT(Ask("wm size"), HasSubstr("Override size: 380x700"));
}

class Foldable : public EachProfile {};
INSTANTIATE_TEST_SUITE_P(Trap, Foldable,
                         ::testing::Values("foldable", "emulator"),
                         [](const auto& profile) { return profile.param; });

TEST_P(Foldable, 16_StatesGoByNameAndTheLitPanelIsCaptured) {
  const std::string before = State();
  Begin();
  EXPECT_EQ(app_->Look(Detail::kWithPixels)->image.bounds().width(), 700);
  Enter(kFolded);
  EXPECT_FALSE(app_->device().is_emulated());
  const ui::Image image = app_->Look(Detail::kWithPixels)->image;
  ASSERT_EQ(image.bounds().width(), 360);
  EXPECT_EQ(*image.at(200, 400), 250);
  EXPECT_THAT(Commands(), Contains("cmd device_state state 4")
                              .Times(GetParam() == "emulator" ? 0 : 1));
  End();
  EXPECT_EQ(State(), before);
}

TEST_F(Trap, 17_AWarningMayComeBeforeThePicture) {
  const device::AdbClient adb("tcp:5037", Plug("foldable"));
  const std::string mixed = adb.Exec("screencap -p", "");
  EXPECT_THAT(mixed, StartsWith("[Warning]"));
  EXPECT_EQ(device::ParseScreencap(mixed).bounds().width(), 700);
  EXPECT_THAT(adb.Run("screencap -p").out, StartsWith("\x89PNG"));
}

TEST_F(Trap, 18_TextIsQuotedAndBackIsOnlyForAKeyboardThatShows) {
  Plug("34");
  Set("keyboard_delay", "null");
  Begin();
  Do(Kind::kTap, "add");
  for (const char* const text :
       {"#tag", "~/x", "a$b `c` *", "it's & \"so\"", "50%s off", "-n"})
    EXPECT_EQ(Do(Kind::kType, "title", text), text);
  EXPECT_THAT(ErrorOf([&] { Do(Kind::kType, "title", "Grüße"); }),
              HasSubstr("types only ASCII"));
  EXPECT_THAT(Commands(), Not(Contains("input keyevent 4")));
  Set("keyboard_delay", "1.5");
  Begin();
  AddNote("Late");
  EXPECT_THAT(Screen().TextsIn(Widget("list")), Contains("Late"));
}

TEST_F(Trap, 19_OnlyTheAppsOwnNewIncidentsCount) {
  Plug("34");
  const auto log = [&](const std::string& event) {
    Ask("fake log ' 10 11 I " + event + "'");
  };
  log("am_crash: [55,0,app.notes,9,java.lang.Error,before the test,A.java,1]");
  Begin();
  log("am_crash: [55,0,app.notes.debug,9,java.lang.Error,another "
      "app,A.java,1]");
  EXPECT_NO_THROW(app_->Look());
  log("am_anr  : [0,55,app.notes,9,Input dispatching timed out]");
  EXPECT_THROW(app_->Look(), session::AppDied);
  EXPECT_NO_THROW(app_->Look());
  EXPECT_THAT(Commands(), Not(Contains(StartsWith("logcat -c"))));
}

// A naive client must fall into the traps, or the tests above prove nothing.
TEST_F(Trap, 20_TheFakeIsNoKinderThanAPhone) {
  Plug("29");
  Begin();
  Do(Kind::kTap, "add");
  Do(Kind::kTap, "title");
  const auto dump = [&] {
    return Ask("uiautomator dump --windows /f; cat /f");
  };
  Ask("input text a$b; input text #c\ninput text '5%s'; input text ü");
  EXPECT_THAT(dump(),
              AllOf(HasSubstr("text=\"a5 \""), Not(HasSubstr("<window"))));
  Set("failing_dumps", "1");
  EXPECT_THAT(dump(), HasSubstr("a5 "));
  Ask("am start --windowingMode 3 -n 'app.notes/.Main$Home'");
  Ask("dumpsys activity service SystemUIService WMShell splitscreen "
      "moveToSideStage 1 0");
  EXPECT_THAT(Ask("am stack list"), Not(HasSubstr("split-screen")));
  // The first Back only closes the keyboard.
  const Rect field = Widget("title").bounds;
  Ask("input tap " + std::to_string(field.center_x()) + " " +
      std::to_string(field.center_y()));
  Ask("input keyevent 4 4");
  EXPECT_THAT(dump(), HasSubstr("Add note"));
}

TEST_F(Trap, AnAppForAnOldAndroidIsInstalledAndItsWarningDismissed) {
  Plug("34");
  Set("old_target", "true");
  Begin();
  EXPECT_TRUE(app_->IsInApp());
  EXPECT_TRUE(app_->has_met_system_dialog());
}

TEST_F(Trap, ThePhoneStaysAwakeAndFreeOfOverlaysAndALockIsNamed) {
  Plug("34");
  Begin();
  EXPECT_THAT(State(),
              AllOf(HasSubstr(R"(stay_on_while_plugged_in": "7")"),
                    HasSubstr(R"(heads_up_notifications_enabled": "0")"),
                    HasSubstr(R"(stylus_handwriting_enabled": "0")")));
  Set("locked", "true");
  EXPECT_THAT(ErrorOf([&] { app_->Look(); }), HasSubstr("Unlock the phone"));
}

TEST_F(Trap, ASamsungFoldsUnderItsOwnNames) {
  Plug("foldable");
  Set("samsung", "true");
  Begin();
  Enter(kFolded);
  EXPECT_FALSE(app_->device().is_emulated());
}

TEST_F(Trap, ARelaunchWaitsUntilTheAppHasStopped) {
  Plug("34");
  Begin();
  AddNote("Milk");
  Set("stop_delay", "3");
  app_->Do({Kind::kRelaunch}, session::ByTest());
  EXPECT_THAT(Screen().TextsIn(Widget("list")), Contains("Milk"));
}

}  // namespace
}  // namespace screenproof::test
