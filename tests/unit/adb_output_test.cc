// The parsers of Android's output. The samples are made up, in the formats that
// the platform's source prints.

#include <gmock/gmock.h>

#include "device/adb/bytes.h"
#include "device/adb/incidents.h"
#include "device/adb/output.h"
#include "device/adb/shell_system.h"
#include "device/adb/windows.h"
#include "device/apk.h"
#include "device/string_constants.h"
#include "unit/fixtures.h"

namespace screenproof::test {
namespace {

using ::testing::HasSubstr;
using ui::Incident;

const std::string kDisplays =
    "  Display: mDisplayId=0 (organized)\r\n"
    R"(    init=1080x2400 420dpi base=720x1600 280dpi cur=720x1600 app=720x1600
  mFocusedApp=ActivityRecord{1 u0 app.test/.Main t7}
      * Task{a #3 type=undefined U=0 visible=true mode=fullscreen sz=2}
        bounds=[0,0][720,1600]
        * Task{b #7 type=standard A=10:other.affinity U=0 mode=multi-window visibleRequested=false visible=true}
          bounds=[0,0][720,790]
          * ActivityRecord{1 u0 app.test/.Main t7}
        * Task{c #8 type=standard U=0 visible=true mode=multi-window}
          bounds=[0,810][720,1600]
          * ActivityRecord{2 u0 com.android.settings/.Settings t8}
        * Task{d #5 type=undefined U=0 visible=false mode=multi-window sz=0}
          bounds=[0,1600][720,2400]
        InsetsSource id=1 type=statusBars frame=[0,0][720,40] visible=true flags=
        InsetsSource id=3 type=ime frame=[0,900][720,1600] visible=false flags=
        InsetsSource type=ITYPE_NAVIGATION_BAR frame=[0,1520][720,1600] visible=true
  Display: mDisplayId=2
    init=10x10 99dpi cur=10x10
)";

TEST(Displays, ReadsTheOverrideTheBarsAndASplit) {
  const device::DisplayState state = device::ParseDisplays(kDisplays);
  EXPECT_EQ(state.display, (Rect{0, 0, 720, 1600}));
  EXPECT_EQ(state.density, 280);
  EXPECT_EQ(state.activity, "app.test/.Main");
  EXPECT_EQ(state.status_bar.bottom, 40);
  EXPECT_EQ(state.navigation_bar.top, 1520);
  EXPECT_TRUE(state.keyboard.empty());
  ASSERT_NE(state.PartnerOf("app.test"), nullptr);
  EXPECT_EQ(state.PartnerOf("app.test")->id, 8);
}

TEST(Displays, AnEmptyMultiWindowTaskIsNoPartner) {
  std::string alone = kDisplays;
  alone.erase(alone.find("* ActivityRecord{2"), 1);
  EXPECT_EQ(device::ParseDisplays(alone).PartnerOf("app.test"), nullptr);
}

const std::string kStacks =
    R"(Stack id=3 bounds=[0,0][400,390] displayId=0 userId=0
  taskId=7: app.test/app.test.Main bounds=[0,0][400,390] userId=0 visible=true
Stack id=1 bounds=[0,400][400,800] displayId=0 userId=0
  taskId=5: app.below/app.below.Main bounds=[0,400][400,800] userId=0 visible=true
  taskId=8: app.beside/app.beside.Main userId=0 visible=true
Stack id=9 bounds=[0,0][9,9] displayId=2 userId=0
  taskId=9: app.cast/app.cast.Main bounds=[0,0][9,9] userId=0 visible=true
)";

TEST(Stacks, ShowOnlyTheirTopTaskAndOnlyOnTheFirstDisplay) {
  device::DisplayState state;
  state.display = {0, 0, 400, 800};
  state.tasks = device::ParseStacks(kStacks);
  ASSERT_EQ(state.tasks.size(), 3U);
  ASSERT_NE(state.PartnerOf("app.test"), nullptr);
  EXPECT_EQ(state.PartnerOf("app.test")->package, "app.beside");
  for (const std::string& text : Mutations(kStacks)) {
    const std::vector<device::TaskState> tasks =
        device::ParseWindows(std::vector{kDisplays, text, text}).tasks;
    EXPECT_LE(std::ranges::count(tasks, true, &device::TaskState::visible),
              std::ranges::count(text, '\n') + 1);
    for (const device::TaskState& task : tasks)
      EXPECT_THAT(text, HasSubstr(task.package));
  }
}

const std::string kLog = R"(--------- beginning of crash
01-02 03:04:05.006    70    70 E AndroidRuntime: FATAL EXCEPTION: main
01-02 03:04:05.006    70    70 E AndroidRuntime: Process: app.test.debug, PID: 70
01-02 03:04:06.000    80    81 E AndroidRuntime: FATAL EXCEPTION: worker
01-02 03:04:06.000    90    90 E AndroidRuntime: someone else's line
01-02 03:04:06.000    80    81 E AndroidRuntime: Process: app.test:sync, PID: 80
01-02 03:04:06.000    80    81 E AndroidRuntime: java.lang.RuntimeException: outer
01-02 03:04:06.000    80    81 E AndroidRuntime: Caused by: java.io.IOException: disk, full
01-02 03:04:07.000    10    11 I am_anr  : [0,55,app.slow,9,Input dispatching timed out (a, b)]
01-02 03:04:08.000    60    60 F DEBUG   : pid: 4, tid: 5, name: x  >>> app.native <<<
)";

TEST(Incidents, BelongToTheExactPackage) {
  EXPECT_EQ(device::ParseIncident(kLog, "app.test")->summary,
            "java.io.IOException: disk, full");
  EXPECT_THAT(device::ParseIncident(kLog, "app.test")->log,
              ::testing::Not(HasSubstr("someone")));
  EXPECT_EQ(device::ParseIncident(kLog, "app.slow")->kind,
            Incident::Kind::kNotResponding);
  EXPECT_EQ(device::ParseIncident(kLog, "app.slow")->summary,
            "Input dispatching timed out (a, b)");
  EXPECT_EQ(device::ParseIncident(kLog, "app.native")->kind,
            Incident::Kind::kCrash);
  EXPECT_FALSE(device::ParseIncident(kLog, "app").has_value());
}

TEST(Screencap, TakesEitherHeaderOrAPngAfterAWarning) {
  const std::string header =
      device::FourBytes(1) + device::FourBytes(1) + device::FourBytes(1);
  EXPECT_EQ(device::ParseScreencap(header + "abcd").at(0, 0)[2], 'c');
  EXPECT_EQ(device::ParseScreencap(header + device::FourBytes(1) + "abcd")
                .at(0, 0)[2],
            'c');
  EXPECT_EQ(device::ParseScreencap("[Warning] Multiple displays\n" +
                                   ui::Image(1, 1, {7, 8, 9}).EncodePng())
                .at(0, 0)[2],
            9);
  EXPECT_TRUE(device::ParseScreencap("").empty());
  EXPECT_TRUE(device::ParseScreencap(std::string(16, '\0')).empty());
}

TEST(Output, GivesTheLitPanel) {
  EXPECT_EQ(device::ParseActiveDisplayId(
                "mViewports=[V{displayId=3, uniqueId='local:11'}, "
                "V{displayId=0, uniqueId='local:22'}]"),
            "22");
}

// A binary manifest: a UTF-8 string pool, and <manifest package="app.test">.
std::string Manifest() {
  using device::FourBytes;
  const std::string strings =
      std::string("\7\7package\0\10\10app.test\0", 21) + "   ";
  const std::string pool =
      FourBytes(0x1c0001) + FourBytes(36 + strings.size()) + FourBytes(2) +
      FourBytes(0) + FourBytes(0x100) + FourBytes(36) + FourBytes(0) +
      FourBytes(0) + FourBytes(10) + strings;
  const std::string element =
      FourBytes(0x100102) + FourBytes(56) + std::string(16, '\0') +
      FourBytes(0x140014) + FourBytes(1) + FourBytes(0) +
      FourBytes(0xffffffff) + FourBytes(0) + FourBytes(1) +
      FourBytes(0x03000008) + FourBytes(1);
  return FourBytes(0x80003) + FourBytes(8 + pool.size() + element.size()) +
         pool + element;
}

TEST(Manifest, GivesAPackageNameOrNothing) {
  EXPECT_EQ(device::PackageInManifest(Manifest()), "app.test");
  for (const std::string& bytes : Mutations(Manifest())) {
    const std::string package = device::PackageInManifest(bytes);
    EXPECT_TRUE(package.empty() || device::IsPackageName(package));
  }
  EXPECT_FALSE(device::IsPackageName("a.b; reboot"));
}

TEST(Output, DamageNeverInventsAnIncidentOrAnOverlappingSplit) {
  for (const std::string& text : Mutations(kLog))
    EXPECT_FALSE(device::ParseIncident(text, "org.absent").has_value());
  for (const std::string& text : Mutations(kDisplays)) {
    const device::DisplayState state = device::ParseDisplays(text);
    const device::TaskState* const partner = state.PartnerOf("app.test");
    EXPECT_TRUE(
        partner == nullptr ||
        partner->bounds.Intersect(state.TaskOf("app.test")->bounds).empty());
  }
}

// A resource table's header, and then a pool of one string.
std::string TableWith(const std::string& string, bool utf8) {
  using device::FourBytes;
  return FourBytes(0x00040002) + FourBytes(0x001c0001) + FourBytes(0) +
         FourBytes(1) + FourBytes(0) + FourBytes(utf8 ? 0x100 : 0) +
         FourBytes(32) + FourBytes(0) + FourBytes(0) + string;
}

TEST(StringConstants, AreReadFromBothEncodingsAndFromCode) {
  using namespace std::string_literals;
  const std::string dex = std::string(0x38, ' ') + device::FourBytes(1) +
                          device::FourBytes(0x40) + device::FourBytes(0x44) +
                          "\x04Help\0"s;
  device::StringConstants constants;
  constants.AddResources(TableWith("\x03\x04Tür\0"s, true));
  constants.AddResources(TableWith("\x02\0O\0K\0"s, false));
  constants.AddCode(dex);
  EXPECT_TRUE(constants.Find("tür").has_value() &&
              constants.Find("ok").has_value() &&
              constants.Find("HELP").has_value());
  for (const std::string& damaged :
       Mutations(TableWith("\x02\x02OK", true) + dex)) {
    constants.AddResources(damaged);
    constants.AddCode(damaged);
  }
  EXPECT_FALSE(constants.Find("Milk").has_value() ||
               constants.Find("").has_value());
}

TEST(StringConstants, HaveTheirResourceNames) {
  const std::string table =
      device::ReadEntry(NOTES_APK, "resources.arsc", base::kMiB).value();
  device::StringConstants constants;
  constants.AddResources(table);
  EXPECT_EQ(constants.Find("PROFILE"), "profile");
  for (const std::string& damaged : Mutations(table))
    constants.AddResources(damaged);
  EXPECT_EQ(constants.Find("profile"), "profile");
}

TEST(Settings, AreReadWithTheirOverrides) {
  const std::string size =
      "Physical size: 1080x2400\r\nOverride size: 720x1600\r\nPhysical "
      "density: 420\r\n";
  EXPECT_EQ(device::ParseWmSize(size).current, (ui::Size{720, 1600}));
  EXPECT_EQ(device::ParseWmSize(size).physical, (ui::Size{1080, 2400}));
  EXPECT_EQ(device::ParseWmDensity(size).current, 420);
  const std::string states =
      "Supported states: [\n DeviceState{identifier=4, name='HALF_OPENED'},\n "
      "DeviceState{identifier=7, name='OPENED'},\n]";
  EXPECT_EQ(device::FindDeviceState(states, "name='OPENED'"), 7);
  EXPECT_EQ(device::FindDeviceState(states, "name='CLOSED'"), std::nullopt);
  EXPECT_EQ(
      device::ParseAppLocales("Locales for a.b for user 0 are [de-DE,en]\n"),
      "de-DE,en");
  for (const std::string& text : Mutations(size + states)) {
    EXPECT_LE(std::abs(device::ParseWmSize(text).current.width), 1 << 24);
    EXPECT_LE(device::FindDeviceState(text, "OPENED").value_or(0), 1 << 24);
  }
}

TEST(Displays, ReadsTheCutoutAGestureBarAndTheLockScreen) {
  const device::DisplayState state =
      device::ParseDisplays(R"(  Display: mDisplayId=0
    init=720x1600 280dpi cur=720x1600 app=720x1600
    mDisplayCutout=DisplayCutout{insets=Rect(0, 90 - 0, 0) boundingRect={Bounds=[Rect(0, 0 - 0, 0), Rect(330, 0 - 390, 90), Rect(0, 0 - 0, 0)]}}
    isKeyguardShowing=true
        InsetsSource id=1 type=navigationBars frame=[0,1558][720,1600] visible=true
        InsetsSource id=2 type=tappableElement frame=[0,0][0,0] visible=true
)");
  ui::Screen screen;
  state.Describe("app.test", screen);
  EXPECT_EQ(screen.cutout, (Rect{330, 0, 390, 90}));
  EXPECT_TRUE(screen.has_gesture_bar);
  EXPECT_TRUE(state.is_locked);
  device::ParseDisplays(kDisplays).Describe("app.test", screen);
  EXPECT_FALSE(screen.has_gesture_bar);
}

TEST(Displays, AWidgetThatABarHidesWhollyIsKept) {
  ui::Screen screen =
      Page(Button("Under", {10, 5, 90, 35}, R"(displayed="false")") +
           Button("Gone", {10, 200, 90, 235}, R"(displayed="false")"));
  device::ParseDisplays(kDisplays).Describe("app.test", screen);
  ASSERT_EQ(screen.nodes.size(), 2);
  EXPECT_EQ(screen.nodes.back().text, "Under");
}

TEST(Notifications, OnlyTheAppsOwnThatShowAreRead) {
  const std::string dump = R"dump(  Notification List:
    NotificationRecord(0x1: pkg=other user=UserHandle{0} id=1)
          android.title=String (Theirs)
    NotificationRecord(0x2: pkg=app.test user=UserHandle{0} id=1)
          [0] "Snooze" -> PendingIntent{1}
          android.title=String (Pay (now))
  Snoozed notifications:
    NotificationRecord(0x3: pkg=app.test user=UserHandle{0} id=2)
)dump";
  const std::vector<Notification> all =
      device::ParseNotifications(dump, "app.test");
  ASSERT_EQ(all.size(), 1);
  EXPECT_EQ(all[0].title, "Pay (now)");
  EXPECT_THAT(all[0].actions, ::testing::ElementsAre("Snooze"));
  for (const std::string& text : Mutations(dump))
    EXPECT_LE(device::ParseNotifications(text, "app.test").size(), 3);
}

TEST(Incidents, AHangIsReadFromTheBuffersThatAppiumHas) {
  const std::string log =
      "03-07 10:00:00.000  500  510 E ActivityManager: ANR in app.test "
      "(app.test/.Main)\n03-07 10:00:00.000  500  510 E ActivityManager: "
      "Reason: Input dispatching timed out\n";
  EXPECT_THAT(device::ParseIncident(log, "app.test").value().summary,
              HasSubstr("Input dispatching"));
  EXPECT_FALSE(device::ParseIncident(log, "app.other"));
}

}  // namespace
}  // namespace screenproof::test
