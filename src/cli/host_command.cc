#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "base/settings.h"
#include "cli/commands.h"
#include "device/hosted.h"

namespace screenproof::cli {

int Host(const std::string& socket_file, int port) {
  const device::HostedLease lease = device::StartHostedDevice(
      base::SettingFlag("SCREENPROOF_LOOPBACK_ONLY", false), port);
  if (!socket_file.empty()) base::WriteFile(socket_file, lease.server);
  fmt::print(
      "Hosted Android is running. In another shell:\n  export "
      "ADB_SERVER_SOCKET={}\n  adb install app.apk\n",
      lease.server);
  std::fflush(stdout);
  // The device exits when this process does.
  pause();
  return kAllPassed;
}

}  // namespace screenproof::cli
