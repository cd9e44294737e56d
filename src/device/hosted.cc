#include "device/hosted.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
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
// Long enough to change a line and build the app again.
constexpr std::chrono::seconds kRestTime(180);
// Each takes about 400 MB. `explore` and `compare` use two.
constexpr size_t kMostResting = 2;

// A device's folder holds its `home`, a lock, and one empty file whose name is
// its claim: HOLDER.KIND. The holder is a run, or kResting. The kind says which
// runs the device suits. A device changes hands when its claim is renamed.
constexpr const char* kResting = "resting";
// The start of a kind that never rests.
constexpr const char* kOnce = "once";

std::string RunName() {
  const base::Run& run = base::CurrentRun();
  return fmt::format("run-{}-{}", run.owner_pid,
                     base::Sha256(run.id).substr(0, 6));
}

std::vector<Path> EntriesOf(const Path& folder, std::string_view prefix) {
  std::vector<Path> found;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (entry->path().filename().string().starts_with(prefix))
      found.push_back(*entry);
  }
  std::ranges::sort(found);
  return found;
}

// The claims of all devices that begin so.
std::vector<Path> Claims(std::string_view prefix) {
  std::vector<Path> claims;
  for (const Path& folder : EntriesOf(base::PrivateFolder(), "device-")) {
    for (Path& claim : EntriesOf(folder, prefix))
      claims.push_back(std::move(claim));
  }
  return claims;
}

// Empty if another run or the warden came first.
std::optional<Path> HandOver(const Path& claim, const std::string& holder) {
  Path renamed = claim.parent_path() / (holder + claim.extension().string());
  std::error_code error;
  fs::rename(claim, renamed, error);
  return error ? std::nullopt : std::optional(std::move(renamed));
}

std::optional<base::Descriptor> TryLock(const Path& folder) {
  return base::Lock(folder / "lock", Deadline(Millis(0)));
}

AdbClient ClientOf(const Path& folder) {
  return AdbClient("localfilesystem:" + (folder / "home/adb.sock").string(),
                   "hosted");
}

bool Answers(const Path& folder) {
  try {
    const AdbClient adb = ClientOf(folder);
    return adb.IsListening() && adb.Run("true").status == 0;
  } catch (const base::Error&) {
    return false;  // It is dying.
  }
}

// For a name such as run-PID-HASH or device-PID-NUMBER.
bool HasLivingOwner(const Path& path) {
  const std::string name = path.filename();
  return base::FindProcess(Number(Before(After(name, "-"), "-"))).has_value();
}

// A run that was killed together with its wardens has left these.
void RemoveFoldersOfEndedRuns() {
  std::error_code error;
  for (const Path& folder : EntriesOf(base::PrivateFolder(), "run-")) {
    if (!HasLivingOwner(folder)) fs::remove_all(folder, error);
  }
  for (const Path& folder : EntriesOf(base::PrivateFolder(), "device-")) {
    if (!HasLivingOwner(folder) && !ClientOf(folder).IsListening() &&
        std::ranges::none_of(EntriesOf(folder, "run-"), HasLivingOwner))
      fs::remove_all(folder, error);
  }
}

// A confined device can see neither its owner nor its claim. This tells it when
// the owner was killed or its rest is over, and then clears up. Its argument is
// the seconds of a rest.
constexpr const char* kWarden = R"(
while sleep 0.2; do
  [ -e home/wanted ] || exit
  set -- run-* resting.*
  if [ -e "$1" ]; then
    owner=${1#run-} rested=0
    kill -0 "${owner%%-*}" || ! rm "$1" || break
  elif [ $((rested += 1)) -gt $(($0 * 5)) ] && rm "$2"; then
    break
  fi
done 2>/dev/null
rm -f home/wanted
for _ in $(seq 300); do [ -S home/adb.sock ] && sleep 0.2 || break; done
sleep 0.3
rm -rf "$PWD" "${PWD%/*}/${1%.*}")";

void Start(const Path& folder, bool loopback_only, int port) {
  const Path home = folder / "home";
  fs::create_directories(home);
  HostedCommand command =
      PrepareHostedDevice(fs::canonical(home), loopback_only);
  if (port != 0)
    command.words.insert(command.words.end(), {"--port", std::to_string(port)});
  if (!fs::exists(home / "wanted")) {
    base::WriteFile(home / "wanted", "");
    base::StartDetached(
        {"/bin/sh", "-c", kWarden, std::to_string(kRestTime.count())},
        folder / "warden.log");
  }
  const base::Descriptor running = base::StartDetached(
      command.words, home / "device.log", command.surroundings);
  const Deadline deadline(kStartTime);
  while (!deadline.passed() &&
         !base::AwaitExit(running, Deadline(Millis(20)))) {
    if (Answers(folder)) return;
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

void Stop(const Path& folder) {
  constexpr Millis kStopTime(10'000);
  try {
    ClientOf(folder).Request("host:kill").ReadAtMost(1, Deadline(kStopTime));
  } catch (const base::Error&) {
    // It has stopped already.
  }
  std::error_code error;
  fs::remove_all(folder, error);
}

HostedLease Hold(const Path& folder, base::Descriptor lock) {
  const AdbClient adb = ClientOf(folder);
  // A device does not exit while a client is connected.
  return {adb.server(),
          std::make_shared<std::pair<base::Descriptor, base::Socket>>(
              std::move(lock), adb.Request("host:track-devices"))};
}

HostedLease StartNew(const std::string& kind, bool loopback_only, int port) {
  for (int i = 0; i < kMostDevices; ++i) {
    const Path folder =
        base::PrivateFolder() / fmt::format("device-{}-{}", getpid(), i);
    if (!fs::create_directory(folder)) continue;
    std::optional<base::Descriptor> lock = TryLock(folder);
    if (!lock) continue;
    base::WriteFile(folder / (RunName() + "." + kind), "");
    try {
      Start(folder, loopback_only, port);
    } catch (const base::Error&) {
      Stop(folder);
      throw;
    }
    return Hold(folder, std::move(*lock));
  }
  throw base::Error(fmt::format(
      "{} hosted devices are in use. Run fewer tests at once.", kMostDevices));
}

// The memory that a process shares with no other.
size_t OwnMemoryOf(std::string_view pid) {
  size_t whole = 0;
  size_t resident = 0;
  size_t shared = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid)) >> whole >> resident >>
      shared;
  return (resident - shared) * static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

// Whether the device has erased what the run left, and is fit for another.
bool Erase(const Path& folder) {
  // Each other app that a device runs leaves it some tens of MB larger.
  constexpr size_t kLargestResting = 500 * base::kMiB;
  constexpr std::string_view kFit = "fit ";
  try {
    const std::string said = ClientOf(folder).Ask("cmd screenproof erase");
    return said.starts_with(kFit) &&
           OwnMemoryOf(said.substr(kFit.size())) <= kLargestResting;
  } catch (const base::Error&) {
    return false;
  }
}

// Keeps those that were used last.
void StopSurplusResting() {
  std::vector<std::pair<fs::file_time_type, Path>> resting;
  std::error_code error;
  for (const Path& claim : Claims(kResting))
    resting.emplace_back(fs::last_write_time(claim.parent_path(), error),
                         claim);
  std::ranges::sort(resting, std::greater());
  for (size_t i = kMostResting; i < resting.size(); ++i) {
    if (HandOver(resting[i].second, RunName()))
      Stop(resting[i].second.parent_path());
  }
}

}  // namespace

HostedLease LeaseHostedDevice(bool loopback_only) {
  RemoveFoldersOfEndedRuns();
  const std::string kind =
      (base::SettingFlag("SCREENPROOF_KEEP_WARM", true) ? "" : kOnce) +
      KindOfHostedDevice(loopback_only);
  for (const Path& claim : Claims(RunName() + "." + kind)) {
    const Path folder = claim.parent_path();
    if (std::optional<base::Descriptor> lock = TryLock(folder)) {
      if (!Answers(folder)) Start(folder, loopback_only, 0);
      return Hold(folder, std::move(*lock));
    }
  }
  for (const Path& claim : Claims(fmt::format("{}.{}", kResting, kind))) {
    const Path folder = claim.parent_path();
    if (!HandOver(claim, RunName())) continue;
    std::optional<base::Descriptor> lock = TryLock(folder);
    if (!lock) continue;  // Another test of this run has just taken it.
    if (Answers(folder)) return Hold(folder, std::move(*lock));
    Stop(folder);
  }
  return StartNew(kind, loopback_only, 0);
}

HostedLease StartHostedDevice(bool loopback_only, int port) {
  RemoveFoldersOfEndedRuns();
  return StartNew(kOnce, loopback_only, port);
}

int LeaseWorkerIndex() {
  static const int index = [] {
    for (int i = 0; i < kMostDevices; ++i) {
      if (std::optional<base::Descriptor> lock =
              TryLock(base::PrivateFolder() / RunName() / std::to_string(i))) {
        static const base::Descriptor held = std::move(*lock);
        return i;
      }
    }
    throw base::Error(
        fmt::format("{} tests are running. Run fewer at once.", kMostDevices));
  }();
  return index;
}

void ReleaseHostedDevices() {
  for (const Path& claim : Claims(RunName() + ".")) {
    const Path folder = claim.parent_path();
    std::optional<base::Descriptor> lock = TryLock(folder);
    if (!lock) continue;
    FinishClassArchive(folder / "home");
    if (base::Contains(claim.extension().string(), kOnce) || !Erase(folder)) {
      Stop(folder);
      continue;
    }
    lock.reset();
    HandOver(claim, kResting);
  }
  StopSurplusResting();
  std::error_code error;
  fs::remove_all(base::PrivateFolder() / RunName(), error);
}

}  // namespace screenproof::device
