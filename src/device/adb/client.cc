#include "device/adb/client.h"

#include <fmt/core.h>

#include <charconv>

#include "base/error.h"
#include "base/settings.h"
#include "base/text.h"
#include "device/adb/bytes.h"
#include "device/adb/console.h"

namespace screenproof::device {
namespace {

using base::Deadline;
using base::Socket;

constexpr base::Millis kServerTime(5000);
constexpr size_t kLargestOutput = 256 * base::kMiB;
constexpr size_t kLongestRequest = 0xffff;
constexpr size_t kSyncChunk = 1 << 16;

std::string ReadCounted(Socket& socket) {
  const std::string digits = socket.Read(4, Deadline(kServerTime));
  size_t length = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), length, 16);
  return socket.Read(length, Deadline(kServerTime));
}

void Send(Socket& socket, std::string_view request) {
  if (request.size() > kLongestRequest)
    throw base::Error(
        "A command for the device is longer than 65,535 bytes. Use a shorter "
        "text.");
  socket.Write(fmt::format("{:04x}{}", request.size(), request),
               Deadline(kServerTime));
  const std::string status = socket.Read(4, Deadline(kServerTime));
  if (status == "FAIL") {
    throw base::Error(
        fmt::format("adb refused: {}. Check the device with `adb devices`.",
                    base::Quote(ReadCounted(socket), 120)));
  }
  if (status != "OKAY")
    throw base::Error(
        "What listens on adb's socket is not an adb server. Check "
        "ADB_SERVER_SOCKET.");
}

}  // namespace

std::string AdbClient::ServerFromEnvironment() {
  return base::Environment(
      "ADB_SERVER_SOCKET",
      fmt::format("tcp:{}:{}",
                  base::Environment("ANDROID_ADB_SERVER_ADDRESS", "localhost"),
                  base::Environment("ANDROID_ADB_SERVER_PORT", "5037")));
}

std::optional<Socket> AdbClient::Connect() const {
  const std::string address = server_.substr(server_.find(':') + 1);
  if (server_.starts_with("localfilesystem:"))
    return Socket::ConnectUnix(address, Deadline(kServerTime));
  if (!server_.starts_with("tcp:")) {
    throw base::Error(
        fmt::format("ADB_SERVER_SOCKET is {}. Set it to tcp:HOST:PORT or "
                    "localfilesystem:PATH.",
                    base::Quote(server_)));
  }
  const size_t colon = address.rfind(':');
  return Socket::ConnectTcp(
      colon == std::string::npos ? "localhost" : address.substr(0, colon),
      address.substr(colon + 1), Deadline(kServerTime));
}

Socket AdbClient::Request(std::string_view request) const {
  std::optional<Socket> socket = Connect();
  if (!socket)
    throw base::Error(
        fmt::format("No adb server listens at {}. Connect a device and run "
                    "`adb start-server`.",
                    server_));
  Send(*socket, request);
  return std::move(*socket);
}

Socket AdbClient::Open(std::string_view service) const {
  ++round_trips_;
  Socket socket = Request("host:transport:" + serial_);
  Send(socket, service);
  return socket;
}

std::vector<ListedDevice> AdbClient::Devices() const {
  Socket socket = Request("host:devices");
  const std::string listing = ReadCounted(socket);
  std::vector<ListedDevice> devices;
  for (const std::string_view line : base::Lines(listing)) {
    if (const size_t tab = line.find('\t'); tab != std::string_view::npos)
      devices.push_back({std::string(line.substr(0, tab)),
                         std::string(line.substr(tab + 1))});
  }
  return devices;
}

ShellResult AdbClient::Feed(std::string_view command,
                            std::string_view input) const {
  enum PacketId : char { kStdin, kStdout, kStderr, kExit, kCloseStdin };
  // What the oldest devices take in one piece.
  constexpr size_t kPacket = 4000;
  const Deadline deadline(kCommandTime);
  Socket socket = Open(fmt::format("shell,v2,raw:{}", command));
  try {
    for (size_t at = 0; at < input.size(); at += kPacket) {
      const std::string_view piece = input.substr(at, kPacket);
      socket.Write(
          std::string(1, kStdin) + FourBytes(piece.size()).append(piece),
          deadline);
    }
    socket.Write(std::string(1, kCloseStdin) + FourBytes(0), deadline);
  } catch (const base::Error&) {
    // A quick command may have ended already. Reading tells.
  }
  // A stream that ends without an exit packet is a lost connection: Read
  // throws.
  for (ShellResult result;;) {
    const std::string header = socket.Read(5, deadline);
    const size_t size = NumberAt(header, 1, 4);
    if (result.out.size() + result.err.size() + size > kLargestOutput)
      throw base::Error(
          "The device sent more than 256 MiB for one command. Restart it.");
    const std::string data = socket.Read(size, deadline);
    if (header[0] == kStdout) result.out += data;
    if (header[0] == kStderr) result.err += data;
    if (header[0] == kExit) {
      result.status = static_cast<int>(NumberAt(data, 0, 1));
      if (transcript_ != nullptr) transcript_->Add(command, result);
      return result;
    }
  }
}

std::string AdbClient::Exec(std::string_view command,
                            std::string_view input) const {
  const Deadline deadline(kCommandTime * 3);
  Socket socket = Open(fmt::format("exec:{}", command));
  socket.Write(input, deadline);
  std::string printed = socket.ReadAtMost(base::kMiB, deadline);
  if (transcript_ != nullptr) transcript_->Add(command, {printed, "", 0});
  return printed;
}

void AdbClient::Push(std::string_view bytes, const std::string& path) const {
  const Deadline deadline(kCommandTime * 3);
  Socket socket = Open("sync:");
  const std::string target = path + ",33188";  // Mode 0100644.
  // adbd removes a file whose transfer breaks off, so a small one goes in one
  // write, which a kill cannot cut.
  std::string pending = "SEND" + FourBytes(target.size()) + target;
  for (size_t at = 0; at < bytes.size(); at += kSyncChunk) {
    if (at > 0) socket.Write(std::exchange(pending, ""), deadline);
    const std::string_view chunk = bytes.substr(at, kSyncChunk);
    pending += "DATA" + FourBytes(chunk.size()).append(chunk);
  }
  socket.Write(
      pending + "DONE" + FourBytes(static_cast<size_t>(std::time(nullptr))),
      deadline);
  const std::string reply = socket.Read(8, deadline);
  if (!reply.starts_with("OKAY")) {
    const std::string reason =
        socket.Read(std::min(kSyncChunk, NumberAt(reply, 4, 4)), deadline);
    throw base::Error(
        fmt::format("Cannot write {} on the device: {}. Use a path under "
                    "/sdcard or /data/local/tmp.",
                    base::Quote(path), base::Quote(reason)));
  }
  socket.Write("QUIT" + FourBytes(0), deadline);
}

bool AdbClient::TellEmulator(const std::string& command) const {
  // The console of a remote server's emulator is not on this machine.
  const bool is_local =
      !server_.starts_with("tcp:") || server_.find(':') == server_.rfind(':') ||
      server_.starts_with("tcp:localhost:") || server_.starts_with("tcp:127.");
  const bool done = is_local && TellConsole(serial_, command);
  if (transcript_ != nullptr && serial_.starts_with("emulator-"))
    transcript_->Add("emu " + command, {done ? "OK" : "KO", "", 0});
  return done;
}

}  // namespace screenproof::device
