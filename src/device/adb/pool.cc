#include "device/adb/pool.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <thread>

#include "base/error.h"
#include "base/text.h"

namespace screenproof::device {
namespace {

using base::Error;

constexpr std::chrono::minutes kLongestQueue(20);

// A file lock holds across ctest runs, and a kill releases it.
std::optional<base::Descriptor> TryLock(const std::string& serial) {
  return base::Lock(
      base::PrivateFolder() / (base::FileNameFor(serial) + ".lock"),
      base::Deadline(base::Millis(0)));
}

// Those of the choice that are ready. Throws Error if there is none.
std::vector<std::string> Candidates(const std::vector<ListedDevice>& devices,
                                    const std::string& choice) {
  std::vector<std::string> named;
  std::istringstream list(choice == "attached" ? "" : choice);
  for (std::string serial; std::getline(list, serial, ',');)
    named.emplace_back(base::Trim(serial));
  std::vector<std::string> all;
  std::vector<std::string> ready;
  const ListedDevice* unready = nullptr;
  for (const ListedDevice& device : devices) {
    if (device.state == "device") all.push_back(device.serial);
    if (!named.empty() && std::ranges::count(named, device.serial) == 0)
      continue;
    if (device.state == "device") {
      ready.push_back(device.serial);
    } else {
      unready = &device;
    }
  }
  if (choice.empty() && ready.size() > 1)
    throw Error(fmt::format(
        "Cannot choose a device: {} are attached ({}). Set SCREENPROOF_DEVICE "
        "to one of them, or to `attached` to use them all.",
        ready.size(), base::Join(ready, ", ")));
  if (!ready.empty()) return ready;
  if (unready != nullptr)
    throw Error(
        fmt::format("The device {} is {}. {}", unready->serial, unready->state,
                    unready->state == "unauthorized"
                        ? "Unlock it and accept the USB debugging prompt."
                        : "Reconnect it, and check it with `adb devices`."));
  if (named.empty())
    throw Error(
        "No device is attached. Connect a phone or start an emulator, or set "
        "SCREENPROOF_DEVICE=hosted.");
  throw Error(fmt::format(
      "There is no device {} (attached: {}). Set SCREENPROOF_DEVICE to hosted, "
      "attached or a serial from `adb devices`.",
      base::Quote(choice), all.empty() ? "none" : base::Join(all, ", ")));
}

// An emulator is listed long before it can run a test, and would fail every
// test of the queue at once. If none has booted, opening one says so.
std::vector<std::string> Booted(const std::string& server,
                                const std::vector<std::string>& serials) {
  std::vector<std::string> booted;
  for (const std::string& serial : serials) {
    try {
      if (serials.size() == 1 || IsHeld(serial) ||
          AdbClient(server, serial).Ask("getprop sys.boot_completed") == "1")
        booted.push_back(serial);
    } catch (const Error&) {
      // It has just gone.
    }
  }
  return booted.empty() ? serials : booted;
}

}  // namespace

AttachedLease LeaseAttachedDevice(const std::string& choice) {
  const std::string server = AdbClient::ServerFromEnvironment();
  const base::Deadline deadline(kLongestQueue);
  // Devices come and go during the wait, so they are listed each time.
  while (true) {
    const std::vector<std::string> serials =
        Booted(server, Candidates(AdbClient(server).Devices(), choice));
    for (const std::string& serial : serials) {
      if (std::optional<base::Descriptor> lock = TryLock(serial))
        return {AdbClient(server, serial),
                std::make_shared<base::Descriptor>(std::move(*lock))};
    }
    if (deadline.passed())
      throw Error(
          fmt::format("Other tests have held {} for {} minutes. Run fewer at "
                      "once, or add a device.",
                      base::Join(serials, ", "), kLongestQueue.count()));
    std::this_thread::sleep_for(base::Millis(200));
  }
}

bool IsHeld(const std::string& serial) { return !TryLock(serial); }

}  // namespace screenproof::device
