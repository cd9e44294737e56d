#include "device/adb/console.h"

#include <optional>

#include "base/error.h"
#include "base/settings.h"
#include "base/socket.h"
#include "base/text.h"
#include "device/adb/scan.h"

namespace screenproof::device {
namespace {

// The greeting and each reply end in a line "OK", or one that begins "KO".
bool ReadVerdict(base::Socket& console, base::Deadline deadline) {
  constexpr size_t kLongestReply = 1 << 14;
  std::string line;
  for (size_t i = 0; i < kLongestReply; ++i) {
    line += console.Read(1, deadline);
    if (line.back() != '\n') continue;
    if (line.starts_with("OK") || line.starts_with("KO"))
      return line.front() == 'O';
    line.clear();
  }
  return false;
}

}  // namespace

bool TellConsole(const std::string& serial, const std::string& command) {
  if (!serial.starts_with("emulator-")) return false;
  const base::Deadline deadline(base::Millis(10'000));
  std::optional<base::Socket> console = base::Socket::ConnectTcp(
      "127.0.0.1", std::to_string(Number(After(serial, "-"))), deadline);
  if (!console) return false;
  const auto tell = [&](std::string_view line) {
    console->Write(std::string(line) + "\n", deadline);
    return ReadVerdict(*console, deadline);
  };
  try {
    const base::Path file =
        base::Environment("HOME") + "/.emulator_console_auth_token";
    // An empty token turns authentication off.
    const std::string token(base::Trim(
        std::filesystem::exists(file) ? base::ReadFile(file, 1024) : ""));
    return ReadVerdict(*console, deadline) &&
           (token.empty() || tell("auth " + token)) && tell(command);
  } catch (const base::Error&) {
    return false;
  }
}

}  // namespace screenproof::device
