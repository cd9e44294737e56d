// Speaks to an adb server over its socket. No adb program is run.

#ifndef SCREENPROOF_DEVICE_ADB_CLIENT_H_
#define SCREENPROOF_DEVICE_ADB_CLIENT_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/socket.h"

namespace screenproof::device {

struct ShellResult {
  std::string out;
  std::string err;
  // Many commands fail with 0, so read the state back too.
  int status = 0;
};

struct ListedDevice {
  std::string serial;
  // "device" when it is ready, or "unauthorized", "offline" and so on.
  std::string state;
};

class AdbClient {
 public:
  static constexpr base::Millis kCommandTime{120'000};

  // Takes "tcp:HOST:PORT", "tcp:PORT" or "localfilesystem:PATH".
  explicit AdbClient(std::string server, std::string serial = "")
      : server_(std::move(server)), serial_(std::move(serial)) {}

  // The server that the adb program would use.
  static std::string ServerFromEnvironment();

  const std::string& server() const { return server_; }
  bool IsListening() const { return Connect().has_value(); }
  std::vector<ListedDevice> Devices() const;
  // Sends a request to the server itself, and returns the open connection.
  base::Socket Request(std::string_view request) const;

  // Runs one line of sh. Quote each argument with base::ShellQuote.
  ShellResult Shell(std::string_view command) const;
  // Runs a command that reads `input`, and returns what it prints.
  std::string Feed(std::string_view command, std::string_view input) const;
  void Push(std::string_view bytes, const std::string& path) const;

 private:
  std::optional<base::Socket> Connect() const;
  base::Socket OpenService(std::string_view service) const;

  std::string server_;
  std::string serial_;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_CLIENT_H_
