// Runs the driver's parsers over output of real devices that others published.
// Usage: android_output FOLDER

#include <gmock/gmock.h>

#include "base/files.h"
#include "device/adb/incidents.h"
#include "device/adb/output.h"
#include "device/adb/windows.h"

namespace screenproof::device {
namespace {

using ::testing::HasSubstr;

const char* folder = nullptr;

std::string Read(const char* name) {
  return base::ReadFile(base::Path(folder) / name, base::kMiB);
}

TEST(RealOutput, Displays) {
  const DisplayState state = ParseDisplays(Read("window-displays-api36.txt"));
  EXPECT_EQ(state.display, (Rect{0, 0, 1080, 2400}));
  EXPECT_EQ(state.density, 420);
  EXPECT_EQ(state.activity, "com.android.settings/.Settings");
  EXPECT_EQ(state.status_bar.bottom, 136);
  EXPECT_EQ(state.navigation_bar.top, 2337);
  EXPECT_TRUE(state.keyboard.empty());
  ASSERT_EQ(state.tasks.size(), 3U);
  EXPECT_EQ(state.tasks[0].id, 104);
  EXPECT_EQ(state.PartnerOf("com.android.settings"), nullptr);
}

TEST(RealOutput, Stacks) {
  const std::vector<TaskState> tasks = ParseStacks(Read("am-stack-list.txt"));
  ASSERT_EQ(tasks.size(), 2U);
  EXPECT_EQ(tasks[0].id, 231);
  EXPECT_EQ(tasks[0].package, "com.android.dialer");
  EXPECT_EQ(tasks[0].mode, "fullscreen");
  EXPECT_TRUE(tasks[0].visible && !tasks[1].visible);
}

TEST(RealOutput, Folding) {
  EXPECT_EQ(FindDeviceState(Read("device-state-print-states-fold.txt"),
                            "name='OPENED'"),
            2);
  EXPECT_EQ(
      FindDeviceState(Read("device-state-override-fold.txt"), "Override state"),
      3);
  const std::string panel =
      ParseActiveDisplayId(Read("display-fold-closed-api36.txt"));
  EXPECT_THAT(Read("surfaceflinger-display-id-fold-api36.txt"),
              HasSubstr("Display " + panel + " (HWC display 1)"));
}

TEST(RealOutput, SizeAndStart) {
  EXPECT_EQ(ParseWmSize(Read("wm-size-override.txt")).current,
            (ui::Size{720, 1600}));
  EXPECT_THAT(ParseStartError(Read("am-start-error.txt")),
              HasSubstr("does not exist"));
}

TEST(RealOutput, Incidents) {
  const std::string crash = Read("logcat-java-crash.txt");
  EXPECT_THAT(ParseIncident(crash, "com.android.settings")
                  .value_or(ui::Incident())
                  .summary,
              ::testing::StartsWith("java.lang.NullPointerException"));
  EXPECT_FALSE(ParseIncident(crash, "com.android"));
  // This is the main buffer's report. The driver reads the event, and must take
  // no other process in it for the one that hangs.
  EXPECT_FALSE(
      ParseIncident(Read("logcat-anr.txt"), "com.google.android.youtube"));
}

}  // namespace
}  // namespace screenproof::device

int main(int argc, char** argv) {
  ::testing::InitGoogleMock(&argc, argv);
  screenproof::device::folder = argc > 1 ? argv[1] : ".";
  return RUN_ALL_TESTS();
}
