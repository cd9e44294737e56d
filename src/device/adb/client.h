// Speaks to an adb server over its socket. No adb program is run.

#ifndef SCREENPROOF_DEVICE_ADB_CLIENT_H_
#define SCREENPROOF_DEVICE_ADB_CLIENT_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/socket.h"
#include "device/adb/shell.h"
#include "device/adb/transcript.h"

namespace screenproof::device {

struct ListedDevice {
  std::string serial;
  // "device" when it is ready, or "unauthorized", "offline" and so on.
  std::string state;
};

class AdbClient : public Shell {
 public:
  static constexpr base::Millis kCommandTime{120'000};

  // Takes "tcp:HOST:PORT", "tcp:PORT" or "localfilesystem:PATH".
  explicit AdbClient(std::string server, std::string serial = "")
      : server_(std::move(server)), serial_(std::move(serial)) {}

  // The server that the adb program would use.
  static std::string ServerFromEnvironment();

  const std::string& server() const { return server_; }
  const std::string& serial() const { return serial_; }
  bool IsListening() const { return Connect().has_value(); }
  std::vector<ListedDevice> Devices() const;
  // Sends a request to the server itself, and returns the open connection.
  base::Socket Request(std::string_view request) const;

  // Opens a service of the device, such as "tcp:6790".
  base::Socket Open(std::string_view service) const;

  ShellResult Run(std::string_view command) const override {
    return Feed(command, "");
  }
  // Runs a command that reads `input` to its end.
  ShellResult Feed(std::string_view command, std::string_view input) const;
  // Runs one that knows how much to read, and returns all that it prints.
  std::string Exec(std::string_view command, std::string_view input) const;
  void Push(std::string_view bytes, const std::string& path) const override;
  bool TellEmulator(const std::string& command) const override;

  int round_trips() const { return round_trips_; }
  // From now on, commands are recorded there. It must outlive this and its
  // copies.
  void Record(Transcript* transcript) { transcript_ = transcript; }

 private:
  std::optional<base::Socket> Connect() const;

  std::string server_;
  std::string serial_;
  Transcript* transcript_ = nullptr;
  mutable int round_trips_ = 0;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_CLIENT_H_
