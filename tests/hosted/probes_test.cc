// Hosted Android against what Android documents: the order of callbacks, what a
// process's death takes with it, and how the host's limits are reported.

#include <httplib.h>

#include <cerrno>
#include <fstream>
#include <thread>

#include "notes_fixture.h"

namespace screenproof::test {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

class Probes : public AppTest {
 protected:
  AppOptions Options() const override { return {PROBES_APK, "", {}, true}; }

  std::string Log() { return app().WaitFor(Id("log")).text(); }

  void Start(const std::string& probe) {
    app().Type(Id("field"), probe);
    app().PressEnter();
  }

  std::string Probe(const std::string& probe) {
    Start(probe);
    return Log();
  }
};

TEST_F(Probes, ProvidersStartBeforeTheApplication) {
  EXPECT_EQ(Log(),
            "Provider.create App.create Main.create Main.start Main.resume");
}

TEST_F(Probes, AnActivityCoversAnotherAndReturnsAResult) {
  EXPECT_EQ(Probe("result"),
            "Main.pause Second.create Second.start Second.resume Main.stop "
            "Main.save");
  app().Back();
  EXPECT_THAT(
      Log(),
      EndsWith("Main.save Second.pause Main.restart Main.start "
               "Main.result(7,-1) Main.resume Second.stop Second.destroy"));
}

TEST_F(Probes, ADialogActivityOnlyPausesTheOneBehind) {
  EXPECT_EQ(Probe("sheer"), "Main.pause Sheer.create Sheer.start Sheer.resume");
}

TEST_F(Probes, ASearchViewOpensTheDefaultSearchable) {
  EXPECT_THAT(Probe("search"), HasSubstr("Second.resume"));
}

TEST_F(Probes, LaunchModesReuseAndClear) {
  EXPECT_EQ(Probe("singleTop"), "Main.pause Main.newIntent Main.resume");
  EXPECT_THAT(
      Probe("clearTop"),
      AllOf(HasSubstr("Second.pause Main.create Main.start Main.resume"),
            HasSubstr("Main.destroy"), HasSubstr("Second.destroy")));
  EXPECT_THAT(Probe("singleTask"),
              AllOf(HasSubstr("Second.pause Single.newIntent Single.resume"),
                    HasSubstr("Second.destroy")));
}

TEST_F(Probes, BackOnTheLaunchersActivityKeepsIt) {
  app().Back();
  app().Resume();
  EXPECT_THAT(Log(), EndsWith("Main.resume Main.pause Main.stop Main.save "
                              "Main.restart Main.start Main.resume"));
}

TEST_F(Probes, SplitScreenRecreatesAnActivityUnlessItHandlesTheChange) {
  {
    const PostureScope split = app().Hold(SplitScreen());
    EXPECT_THAT(
        Log(),
        EndsWith("Main.destroy Main.recreate Main.start Main.resume(split)"));
    EXPECT_THAT(app().WaitFor(Id("log")).description(), HasSubstr("411x416"));
  }
  Start("flexible");
  const PostureScope split = app().Hold(SplitScreen());
  EXPECT_THAT(Log(), AllOf(HasSubstr("Flexible.configuration(416)"),
                           EndsWith("Flexible.resume(split)"),
                           Not(HasSubstr("Flexible.destroy"))));
}

TEST_F(Probes, OtherAppsAndPermissionsAnswer) {
  EXPECT_EQ(Probe("permission"), "Main.pause Main.permission(0,0) Main.resume");
  Start("otherApp");
  app().Back();
  EXPECT_THAT(Log(), HasSubstr("Main.result(8,0)"));
}

TEST_F(Probes, ServicesBroadcastsAndProvidersWork) {
  EXPECT_EQ(Probe("startService"),
            "Service.create Service.start Service.destroy");
  EXPECT_EQ(
      Probe("bindService"),
      "Service.create Service.bind connected Service.unbind Service.destroy");
  EXPECT_EQ(Probe("broadcast"), "Receiver(4) Receiver(5)");
  EXPECT_EQ(Probe("pendingIntent"), "Receiver(9)");
  EXPECT_EQ(Probe("observer"), "/rows/1");
}

TEST_F(Probes, APopupHangsFromItsAnchorAndBackClosesOnlyIt) {
  const Rect anchor = app().WaitFor(Id("field")).bounds();
  Start("popup");
  EXPECT_EQ(app().WaitFor(ClassName("ListView")).bounds().top, anchor.bottom);
  app().Back();
  EXPECT_THAT(app().screen(), Shows(Id("field")));
}

TEST_F(Probes, ARenderThreadAnimationEndsAfterItsTime) {
  EXPECT_THAT(Probe("reveal"), Not(HasSubstr("revealed")));
  app().WaitFor(Text("revealed"));
}

TEST_F(Probes, ARelaunchKeepsFilesAndKeysAndDropsStatics) {
  Start("count");
  EXPECT_EQ(Probe("count"), "static=2 file=2");
  EXPECT_EQ(Probe("keystore"), "keys=0 bytes=16 pair=true");
  app().Relaunch();
  EXPECT_EQ(Probe("count"), "static=1 file=3");
  EXPECT_THAT(Probe("keystore"), HasSubstr("keys=2"));
}

TEST_F(Probes, AndroidXsNativeLibrariesWork) {
  EXPECT_EQ(Probe("androidx"), "counter=1 quadratics=8 radius=100.0");
}

TEST_F(Probes, DalviksUntypedInstructionsKeepTheirMeaning) {
  EXPECT_EQ(
      Probe("bytecode"),
      "[93, -8, 15, 3, 24, -60129542145, 14] "
      "[0.5, -1.5, 4, 1.5032385536E10, false, A] "
      "[[1.5, 2.5], [1073741824, 1065353216], [1.0E100, 1.75], [1099511627776, "
      "-5]] "
      "[[-1, 2, 3], [-300, 2, 3], [a, ü, c], [true, false, true], [[0, 0]]] "
      "[packed, next, sparse, null] [caught@3.0, caught@1.0, x!] [8, 7]");
}

TEST_F(Probes, ATaskBeginsAfterTheMessageThatStartedIt) {
  EXPECT_EQ(Probe("race"), "read=1");
}

TEST_F(Probes, PathsLeadIntoTheDeviceAndNotIntoTheHost) {
  const std::string local =
      ::testing::TempDir() + "screenproof-probe-" + std::to_string(getpid());
  std::ofstream(local) << "pushed";
  app().PushFile(local, "/sdcard/Download/a.txt");
  EXPECT_EQ(Probe("read:/storage/emulated/0/Download/a.txt"), "pushed");
  EXPECT_THAT(Probe("read:" + local), HasSubstr("FileNotFoundException"));
  std::remove(local.c_str());
}

TEST_F(Probes, TheAppReachesASlowBackendOnLoopbackOnly) {
  httplib::Server backend;
  backend.Get("/", [](const httplib::Request& /*request*/,
                      httplib::Response& response) {
    std::this_thread::sleep_for(std::chrono::seconds(2));
    response.body = "answered";
  });
  const int port = backend.bind_to_any_port("127.0.0.1");
  const std::jthread serving([&] { backend.listen_after_bind(); });
  const std::shared_ptr<void> stop(nullptr,
                                   [&](void* /*unused*/) { backend.stop(); });
  Start("http://127.0.0.1:" + std::to_string(port) + "/");
  app().WaitFor(Text("answered"));
  // Not loopback. TCP to a multicast address never leaves the machine, even if
  // the guard broke.
  Start("http://224.0.0.1:" + std::to_string(port) + "/");
  app().WaitFor(TextContaining("kept off the network"));
}

TEST_F(Probes, ServicesThatEveryPhoneHasDoNotCrashTheApp) {
  EXPECT_EQ(Probe("services"), "answered");
  EXPECT_EQ(Probe("magnifier"), "magnified");
}

TEST_F(Probes, ReadingTheScreenDoesNotCrashTheApp) {
  EXPECT_EQ(Probe("undescribable"), "added");
}

TEST_F(Probes, TheSystemsProvidersStartEmptyAndTakeRows) {
  Start("askForProviders");
  EXPECT_EQ(Probe("providers"), "1 0 0 0");
}

TEST_F(Probes, TheAppFindsItsOwnComponentsAndThePhonesSensors) {
  EXPECT_EQ(Probe("self"), "true 0 1");
}

TEST_F(Probes, TheCoreLibraryAnswersAsAndroidsDoes) {
  EXPECT_EQ(Probe("libcore"), "true 16 true HTTP/1.1 true");
}

TEST_F(Probes, TheAppSeesNothingOfTheMachine) {
  EXPECT_EQ(Probe("variables"),
            "/system/bin null /data/user/0/dev.screenproof.probes/files");
  const std::string denied = "errno=" + std::to_string(EACCES);
  EXPECT_EQ(Probe("jni:open:" PROBES_APK), denied);
  EXPECT_EQ(Probe("jni:open:/proc/" + std::to_string(getpid()) + "/environ"),
            denied);
  EXPECT_THAT(Probe("read:/proc/self/root" PROBES_APK),
              HasSubstr("Permission denied"));
}

TEST_F(Probes, NativeCodeKeepsToTheNetworkSetting) {
  EXPECT_EQ(Probe("jni:connect"),
            "loopback=0 multicast=" + std::to_string(ENETUNREACH));
}

TEST_F(Probes, NativeCodeLivesAndDiesWithItsProcess) {
  Start("jni:count");
  EXPECT_EQ(Probe("jni:count"), "count=3.0");
  EXPECT_THAT(EndingOf([&] { Start("jni:crash"); }),
              AllOf(HasSubstr("the app crashed"), HasSubstr("SIGSEGV"),
                    HasSubstr("libprobes.so")));
  app().Relaunch();
  EXPECT_EQ(Probe("jni:count"), "count=1.5");
}

TEST_F(Probes, AWebViewShowsItsPageAndTalksToTheApp) {
  Start("webView");
  app().WaitFor(Text("visits=1"));
  app().Type(Id("word"), "Grüße");
  app().Tap(Text("Send"));
  app().WaitFor(Text("Grüße!"));
  app().Relaunch();
  Start("webView");
  app().WaitFor(Text("visits=2"));
}

TEST_F(Probes, AlarmsAndJobsRunWhenTheyAreDue) {
  Start("schedule");
  app().AdvanceClock(std::chrono::minutes(59));
  EXPECT_EQ(Log(), "scheduled");
  app().AdvanceClock(std::chrono::minutes(2));
  EXPECT_EQ(Log(), "scheduled Receiver(0)");
  app().AdvanceClock(std::chrono::hours(1));
  EXPECT_THAT(Log(), EndsWith("Job(3)"));
}

TEST_F(Probes, TheTimeOfDayFollowsTheDevicesClock) {
  EXPECT_EQ(Probe("clock"), "seconds=3");
}

TEST_F(Probes, ANotificationShowsOnlyInAChannel) {
  Start("permission");
  EXPECT_EQ(Probe("notify"), "shown=1");
}

TEST_F(Probes, TheKeyboardResizesTheWindow) {
  Start("keyboard");
  app().Tap(Id("field"));
  EXPECT_EQ(Log(), "shrank grew");
}

TEST_F(Probes, AKilledProcessComesBackWithItsTaskAndItsSavedState) {
  Start("result");
  app().KillInBackground();
  EXPECT_EQ(
      Log(),
      "Provider.create App.create Second.recreate Second.start Second.resume");
  app().Back();
  EXPECT_THAT(Log(), HasSubstr("Main.recreate Main.start Main.result(7,-1)"));
  EXPECT_EQ(app().WaitFor(Id("field")).text(), "result");
}

TEST_F(Probes, AClassThatTheApkLacksIsTheAppsFault) {
  EXPECT_THAT(
      EndingOf([&] { Start("missingClass"); }),
      AllOf(HasSubstr("the app crashed"), Not(HasSubstr("Inconclusive"))));
}

TEST_F(Probes, ADatabaseAtAFixedPathStaysInTheDevicesFolder) {
  EXPECT_EQ(Probe("database"), "exists=true");
}

TEST_F(Probes, TheDeviceSurvivesACrashAHangAndAnExit) {
  EXPECT_THAT(EndingOf([&] { Start("unknown"); }),
              HasSubstr("the app crashed: java.lang.IllegalArgumentException: "
                        "no probe unknown"));
  app().Relaunch();
  EXPECT_THAT(EndingOf([&] { Start("hang"); }),
              HasSubstr("the app stopped responding"));
  app().Relaunch();
  Start("exit");
  EXPECT_THAT(app().screen(), Not(Shows(Id("log"))));
  app().Resume();
  EXPECT_EQ(Probe("count"), "static=1 file=1");
}

TEST_F(Probes, TheHostsLimitsAreNamedAndInconclusive) {
  EXPECT_THAT(EndingOf([&] { Start("native"); }),
              AllOf(HasSubstr("Inconclusive: Hosted Android cannot run"),
                    HasSubstr("libengine.so for x86_64")));
  app().Relaunch();
  EXPECT_THAT(EndingOf([&] { Start("camera"); }),
              AllOf(HasSubstr("Inconclusive: Hosted Android cannot run"),
                    HasSubstr("camera")));
  app().Relaunch();
  EXPECT_THAT(EndingOf([&] { Start("visualizer"); }),
              AllOf(HasSubstr("Inconclusive"), HasSubstr("audio effects")));
}

}  // namespace
}  // namespace screenproof::test
