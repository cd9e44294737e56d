// An Android device's shell, whether adb or Appium leads to it.

#ifndef SCREENPROOF_DEVICE_ADB_SHELL_H_
#define SCREENPROOF_DEVICE_ADB_SHELL_H_

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace screenproof::device {

struct ShellResult {
  std::string out;
  std::string err;
  // Many commands fail with 0, so read the state back too.
  int status = 0;
};

class Shell {
 public:
  virtual ~Shell() = default;

  // Runs one line of sh. Quote each argument with base::ShellQuote.
  virtual ShellResult Run(std::string_view command) const = 0;
  virtual void Push(std::string_view bytes, const std::string& path) const = 0;
  // False if the device has no emulator console, or that refuses the command.
  virtual bool TellEmulator(const std::string& command) const = 0;

  // What a command prints, or else its complaint, trimmed.
  std::string Ask(const std::string& command) const;
  // What each command prints, trimmed, in one round trip.
  std::vector<std::string> AskAll(
      const std::vector<std::string>& commands) const;
  // Asks for about four seconds of the device's time.
  bool Await(const std::function<bool()>& condition) const;
};

// A word that no app can foresee, to set commands' output apart.
std::string NewMarker();

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_SHELL_H_
