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
#include "device/adb/scan.h"
#include "device/class_archive.h"
#include "device/hosted_command.h"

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

// A confined device can see neither its owner nor the run's folder. This tells
// it when the owner has ended, and then clears up, as an owner that was killed
// cannot.
constexpr const char* kWarden = R"(
while kill -0 "$0" 2>/dev/null && [ -e wanted ]; do sleep 0.2; done
kill -0 "$0" 2>/dev/null && exit
rm -f wanted
for _ in $(seq 3000); do [ -S adb.sock ] && sleep 0.2 || break; done
sleep 0.3
run=${PWD%/*}
rm -rf "$PWD"
ls "$run"/*/device.log || rm -rf "$run")";

void Start(const Path& home, bool loopback_only, int port) {
  HostedCommand command =
      PrepareHostedDevice(fs::canonical(home), loopback_only);
  if (port != 0)
    command.words.insert(command.words.end(), {"--port", std::to_string(port)});
  if (!fs::exists(home / "wanted")) {
    base::WriteFile(home / "wanted", "");
    base::StartDetached({"/bin/sh", "-c", kWarden,
                         std::to_string(base::CurrentRun().owner_pid)},
                        home / "warden.log");
  }
  const base::Descriptor running = base::StartDetached(
      command.words, home / "device.log", command.surroundings);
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
  if (base::Contains(log, "CANNOT CONFINE: "))
    throw base::Error(
        CannotConfine(Before(After(log, "CANNOT CONFINE: "), "\n")));
  const bool too_old = base::Contains(log, "UnsupportedClassVersionError") ||
                       base::Contains(log, "Unrecognized");
  throw base::Error(
      fmt::format("Hosted Android did not start with {}: {}. {}",
                  command.words.front(), base::Quote(base::Trim(log), 400),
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
    if (!entry.is_directory(error)) continue;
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
    FinishClassArchive(entry.path());
    fs::remove_all(entry.path(), error);
  }
  fs::remove(RunFolder(), error);
}

}  // namespace screenproof::device
