// Hosted Android against what Android documents: the order of callbacks, what a
// process's death takes with it, and how the host's limits are reported.

#include <httplib.h>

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

TEST_F(Probes, AMissingSystemProviderIsALimitOfTheHost) {
  EXPECT_THAT(
      EndingOf([&] { Start("mediaStore"); }),
      AllOf(HasSubstr("Inconclusive"), HasSubstr("content provider media")));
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
                    HasSubstr("engine")));
  app().Relaunch();
  EXPECT_THAT(EndingOf([&] { Start("camera"); }),
              AllOf(HasSubstr("Inconclusive: Hosted Android cannot run"),
                    HasSubstr("camera")));
  app().Relaunch();
  EXPECT_THAT(EndingOf([&] { Start("visualizer"); }),
              AllOf(HasSubstr("Inconclusive"), HasSubstr("audio effects")));
  app().Relaunch();
  Start("webView");
  EXPECT_THAT(CheckDisplay(app()), Is(Verdict::kInconclusive, "WebView"));
}

}  // namespace
}  // namespace screenproof::test
