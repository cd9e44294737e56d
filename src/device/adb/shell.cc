#include "device/adb/shell.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "base/text.h"

namespace screenproof::device {

std::string NewMarker() {
  std::random_device dice;
  return fmt::format("screenproof-{:08x}{:08x}", dice(), dice());
}

std::string Shell::Ask(const std::string& command) const {
  const ShellResult result = Run(command);
  return std::string(base::Trim(result.out.empty() ? result.err : result.out));
}

std::vector<std::string> Shell::AskAll(
    const std::vector<std::string>& commands) const {
  const std::string marker = NewMarker();
  const std::string printed =
      Run(base::Join(commands, "; echo " + marker + "; ")).out;
  std::string_view rest = printed;
  std::vector<std::string> answers(commands.size());
  for (std::string& answer : answers) {
    const std::string_view part = rest.substr(0, rest.find(marker));
    answer = base::Trim(part);
    rest.remove_prefix(std::min(rest.size(), part.size() + marker.size()));
  }
  return answers;
}

bool Shell::Await(const std::function<bool()>& condition) const {
  constexpr int kReads = 20;
  for (int i = 0; i < kReads; ++i) {
    if (condition()) return true;
    Run("sleep 0.2");
  }
  return false;
}

}  // namespace screenproof::device
