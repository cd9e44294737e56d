#include "device/hosted.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <vector>

#include "base/error.h"
#include "base/process.h"
#include "base/settings.h"
#include "base/text.h"
#include "device/adb/client.h"

namespace screenproof::device {
namespace {

namespace fs = std::filesystem;
using base::Deadline;
using base::Millis;
using base::Path;

constexpr int kMostDevices = 256;
constexpr Millis kStartTime(60'000);

Path RunFolder() {
  const base::Run& run = base::CurrentRun();
  return base::PrivateFolder() / fmt::format("run-{}-{}", run.owner_pid,
                                             base::Sha256(run.id).substr(0, 6));
}

std::string ServerOf(const Path& home) {
  return "localfilesystem:" + (home / "adb.sock").string();
}

// A killed run cannot clean up after itself.
void RemoveFoldersOfEndedRuns() {
  std::error_code error;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(base::PrivateFolder(), error)) {
    const std::string name = entry.path().filename();
    if (name.starts_with("run-") &&
        !base::FindProcess(std::atoi(name.substr(4).c_str())))
      fs::remove_all(entry.path(), error);
  }
}

Path FindJava() {
  if (const std::string chosen = base::Setting("SCREENPROOF_JAVA");
      !chosen.empty()) {
    if (access(chosen.c_str(), X_OK) == 0) return fs::absolute(chosen);
    throw base::Error(fmt::format(
        "Hosted Android needs Java, and SCREENPROOF_JAVA ({}) is not a "
        "program. Point it at the `java` of Java 17 or later.",
        chosen));
  }
  Path in_home =
      Path(base::Environment("JAVA_HOME", "/nonexistent")) / "bin" / "java";
  if (access(in_home.c_str(), X_OK) == 0) return in_home;
  if (const std::optional<Path> on_path = base::FindProgram("java"))
    return fs::absolute(*on_path);
  throw base::Error(
      "Hosted Android needs Java 17 or later, and there is no `java` on PATH. "
      "Install it (apt install default-jre-headless), or set JAVA_HOME.");
}

Path FindRuntime() {
  if (const std::optional<Path> list =
          base::FindNearOwnBinary("share/screenproof/hosted/classpath.txt"))
    return list->parent_path();
  throw base::Error(
      "Hosted Android's files (share/screenproof/hosted) are not near the "
      "library. Build or install screenproof with SCREENPROOF_HOSTED=ON.");
}

std::vector<std::string> Command(const Path& home, bool loopback_only) {
  const Path runtime = FindRuntime();
  const std::string jars =
      base::ReadFile(runtime / "classpath.txt", base::kMiB);
  std::vector<std::string> class_path;
  for (const std::string_view jar : base::Lines(jars))
    class_path.push_back(runtime / jar);
  std::vector<std::string> command = {
      // The JVM takes the encoding of file names from the locale.
      "/usr/bin/env", "LC_ALL=C.UTF-8", FindJava(), "-Xmx1200m", "-Xms256m",
      "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
      "-XX:-OmitStackTraceInFastThrow",
      // The JDK's caches hold a dead process's classes softly, by default for
      // a quarter of an hour.
      "-XX:SoftRefLRUPolicyMSPerMB=2",
      // Converted code is valid for ART, not for the JVM's verifier.
      "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote",
      "-Dfile.encoding=UTF-8", "-Djava.awt.headless=true",
      "-Djava.io.tmpdir=" + (home / "tmp").string(),
      "-Duser.home=" + (home / "tmp").string(), "-cp",
      base::Join(class_path, ":")};
  // Apps reflect on the core library as freely as ART lets them.
  for (const char* const package :
       {"java.io", "java.lang", "java.lang.reflect", "java.net", "java.nio",
        "java.text", "java.time", "java.util", "java.util.concurrent",
        "java.util.concurrent.atomic", "jdk.internal.access", "sun.nio.fs"}) {
    command.push_back(
        fmt::format("--add-opens=java.base/{}=ALL-UNNAMED", package));
  }
  command.push_back(fmt::format("-javaagent:{}={}",
                                (runtime / "screenproof-hosted.jar").string(),
                                loopback_only ? "loopback" : "open"));
  command.insert(command.end(), {"screenproof.hosted.Main", "--home", home,
                                 "--cache", base::CacheFolder(), "--owner",
                                 std::to_string(base::CurrentRun().owner_pid)});
  return command;
}

void Start(const Path& home, bool loopback_only, int port) {
  fs::create_directories(home / "tmp");
  std::vector<std::string> command = Command(home, loopback_only);
  if (port != 0)
    command.insert(command.end(), {"--port", std::to_string(port)});
  const base::Descriptor running =
      base::StartDetached(command, home / "device.log");
  const AdbClient adb(ServerOf(home), "hosted");
  const Deadline deadline(kStartTime);
  while (!deadline.passed() &&
         !base::AwaitExit(running, Deadline(Millis(20)))) {
    try {
      if (adb.IsListening() && adb.Run("true").status == 0) return;
    } catch (const base::Error&) {
      // It died while booting; the next round notices.
    }
  }
  const std::string log = base::ReadFile(home / "device.log", 16 * base::kMiB);
  const bool too_old = base::Contains(log, "UnsupportedClassVersionError") ||
                       base::Contains(log, "Unrecognized");
  throw base::Error(
      fmt::format("Hosted Android did not start with {}: {}. {}",
                  FindJava().string(), base::Quote(base::Trim(log), 400),
                  too_old ? "It needs Java 17 or later; set JAVA_HOME to one."
                          : "It needs Java 17 or later, 2 GB of memory and 300 "
                            "MB in the temporary folder."));
}

}  // namespace

HostedLease LeaseHostedDevice(bool loopback_only, int port) {
  RemoveFoldersOfEndedRuns();
  for (int i = 0; i < kMostDevices; ++i) {
    const Path home =
        RunFolder() /
        fmt::format("{}{}", loopback_only ? "loopback" : "device", i);
    std::optional<base::Descriptor> lock =
        base::Lock(home / "lock", Deadline(Millis(0)));
    if (!lock) continue;
    const AdbClient adb(ServerOf(home));
    if (!adb.IsListening()) Start(home, loopback_only, port);
    // A device does not exit while a client is connected.
    return {adb.server(),
            std::make_shared<std::pair<base::Descriptor, base::Socket>>(
                std::move(*lock), adb.Request("host:track-devices"))};
  }
  throw base::Error(fmt::format(
      "{} hosted devices are in use. Run fewer tests at once.", kMostDevices));
}

int LeaseWorkerIndex() {
  static const int index = [] {
    for (int i = 0; i < kMostDevices; ++i) {
      if (std::optional<base::Descriptor> lock =
              base::Lock(RunFolder() / fmt::format("worker{}/lock", i),
                         Deadline(Millis(0)))) {
        static const base::Descriptor held = std::move(*lock);
        return i;
      }
    }
    throw base::Error(
        fmt::format("{} tests are running. Run fewer at once.", kMostDevices));
  }();
  return index;
}

void StopHostedDevices() {
  std::error_code error;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(RunFolder(), error)) {
    const std::optional<base::Descriptor> lock =
        base::Lock(entry.path() / "lock", Deadline(Millis(0)));
    if (!lock) continue;
    try {
      AdbClient(ServerOf(entry.path()))
          .Request("host:kill")
          .ReadAtMost(1, Deadline(Millis(10'000)));
    } catch (const base::Error&) {
      // It has stopped already.
    }
    fs::remove_all(entry.path(), error);
  }
  fs::remove(RunFolder(), error);
}

}  // namespace screenproof::device
