// `screenproof doctor` and `screenproof devices`: what this machine can test
// on.

#include <fmt/core.h>

#include <functional>

#include "base/error.h"
#include "base/process.h"
#include "base/settings.h"
#include "base/text.h"
#include "cli/commands.h"
#include "device/adb/automator.h"
#include "device/adb/pool.h"
#include "device/hosted.h"
#include "device/webdriver/chromedriver.h"
#include "model/endpoint.h"

namespace screenproof::cli {
namespace {

// Prints what the probe returns, or else the Error that says how to get it.
bool Examine(const char* what, const std::function<std::string()>& probe,
             bool is_optional = false) {
  try {
    fmt::print("ok       {:<16} {}\n", what, probe());
    return true;
  } catch (const base::Error& error) {
    fmt::print("missing  {:<16} {}{}\n", what, is_optional ? "Optional. " : "",
               error.what());
    return false;
  }
}

std::vector<device::ListedDevice> Attached() {
  return device::AdbClient(device::AdbClient::ServerFromEnvironment())
      .Devices();
}

}  // namespace

int Doctor() {
  bool usable = Examine("hosted Android", [] {
    device::StartHostedDevice(true);
    device::ReleaseHostedDevices();
    return "it starts";
  });
  usable |= Examine(
      "phone, emulator",
      [] {
        std::vector<std::string> ready;
        for (const device::ListedDevice& device : Attached()) {
          if (device.state == "device") ready.push_back(device.serial);
        }
        // This throws the advice that a test would get.
        if (ready.empty()) device::LeaseAttachedDevice("attached");
        return fmt::format("{}. Try one with `screenproof doctor --device {}`",
                           base::Join(ready, ", "),
                           ready.empty() ? "" : ready[0]);
      },
      /*is_optional=*/usable);
  usable |= Examine("web browser",
                    [] { return device::Chromedriver::Find().string(); });
  Examine("build tools", [] {
    for (const char* const tool : {"cmake", "c++"}) {
      if (!base::FindProgram(tool))
        throw base::Error(fmt::format(
            "Writing tests needs `{}`; `screenproof explore` does not. On "
            "Debian: apt install cmake g++ make libgtest-dev libgmock-dev",
            tool));
    }
    return "CMake and a compiler. Tests also need GoogleTest and GoogleMock";
  });
  if (const base::Path file = base::CheckSettings(); !file.empty())
    Examine("settings", [&] { return file.string(); });
  Examine("UiAutomator2", [] {
    const auto apks = device::AutomatorApks::Discover();
    if (!apks)
      throw base::Error(
          "Optional: it makes phones quick and types any text. Run `npm "
          "install appium-uiautomator2-server` here, and then this again.");
    return fmt::format(
        "{}. Tests install it on phones, where it listens on every network "
        "interface while a test runs; SCREENPROOF_UIAUTOMATOR2=off keeps it "
        "off",
        apks->server.parent_path().string());
  });
  Examine("model", [] {
    const auto endpoint = model::Endpoint::FromEnvironment();
    if (!endpoint)
      throw base::Error(
          "Optional: it plans where the rules cannot. Set "
          "SCREENPROOF_MODEL_URL and SCREENPROOF_MODEL.");
    TryModel(*endpoint);
    return endpoint->model + " is configured";
  });
  return usable ? kAllPassed : kInconclusive;
}

int Devices() {
  fmt::print("{:<24} {:<13} {}\n", "hosted", "ready",
             "Hosted Android, as many as there are tests at once");
  const std::string server = device::AdbClient::ServerFromEnvironment();
  if (!device::AdbClient(server).IsListening()) {
    fmt::print(
        "No adb server listens at {}. For phones and emulators, run `adb "
        "start-server`.\n",
        server);
    return kAllPassed;
  }
  for (const auto& [serial, state] : Attached()) {
    if (state != "device") {
      fmt::print("{:<24} {}\n", serial, state);
      continue;
    }
    const std::vector<std::string> said =
        device::AdbClient(server, serial)
            .AskAll(
                {"getprop ro.product.model", "getprop ro.build.version.sdk"});
    fmt::print("{:<24} {:<13} {}, API {}\n", serial,
               device::IsHeld(serial) ? "in use" : "ready",
               base::Clean(said[0]), base::Clean(said[1]));
  }
  return kAllPassed;
}

}  // namespace screenproof::cli
