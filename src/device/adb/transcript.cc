#include "device/adb/transcript.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "device/adb/scan.h"

namespace screenproof::device {
namespace {

constexpr size_t kShortAnswer = 8;
constexpr size_t kMostLines = 40;
constexpr size_t kLongestLine = 220;
constexpr std::array kOfInterest = {
    "init=",       "mFocusedApp=", "Task{",         "bounds=",      "Stack id=",
    "Bars frame=", "_BAR frame=",  "ime frame=",    "_IME frame=",  "Divider}",
    "mViewports=", "resizeMode=",  "mInputShown=",  "DeviceState{", "ERROR",
    "Error",       "Status: ",     "configuration", "<hierarchy",   "am_crash"};

// Without the random words that set a batch's answers apart.
std::string WithoutMarkers(std::string_view command) {
  const std::string_view rest =
      Before(After(command, "; echo screenproof-"), ";");
  return rest.empty()
             ? std::string(command)
             : base::ReplaceAll(std::string(command),
                                fmt::format("; echo screenproof-{}", rest), "");
}

}  // namespace

void Transcript::AddHeading(std::string_view heading) {
  text_ += fmt::format("\n# {}\n", heading);
}

void Transcript::Add(std::string_view command, const ShellResult& result) {
  if (command.starts_with("sleep")) return;
  std::string entry = fmt::format("$ {}\n", WithoutMarkers(command));
  const bool binary =
      command.starts_with("screencap") || base::Contains(command, " tar -c");
  const std::string printed =
      (binary ? fmt::format("({} bytes)\n", result.out.size()) : result.out) +
      result.err;
  std::vector<std::string_view> lines = base::Lines(printed);
  std::erase_if(lines, [](std::string_view line) {
    return line.starts_with("screenproof-") || line.empty();
  });
  // A hierarchy is one line, with line breaks as character references.
  size_t kept = 0;
  for (const std::string_view line : lines) {
    const auto holds = [&](const char* part) {
      return base::Contains(line, part);
    };
    if (holds("<node") || holds("<hierarchy")) {
      if (holds("<hierarchy")) entry += "  (a hierarchy)\n";
    } else if ((lines.size() <= kShortAnswer ||
                command.starts_with("getprop") ||
                std::ranges::any_of(kOfInterest, holds)) &&
               ++kept <= kMostLines) {
      entry += fmt::format(
          "  {}\n", base::Shorten(base::Clean(base::Trim(line)), kLongestLine));
    }
  }
  if (result.status != 0) entry += fmt::format("  (exit {})\n", result.status);
  if (std::exchange(last_, entry) != entry) text_ += entry;
}

}  // namespace screenproof::device
