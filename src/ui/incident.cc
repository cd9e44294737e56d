#include "ui/incident.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "base/secrets.h"
#include "base/text.h"

namespace screenproof::ui {

std::string Incident::Cause() const {
  return summary.substr(0, summary.find_first_of(":\n"));
}

namespace {

bool IsOwnFrame(std::string_view line) {
  return line.starts_with("at ") &&
         std::ranges::none_of(
             std::array{"at android.", "at androidx.", "at com.android.",
                        "at com.google.", "at java.", "at jdk.", "at sun.",
                        "at libcore.", "at kotlin", "at screenproof.",
                        "at org.robolectric."},
             [&](const char* system) { return line.starts_with(system); });
}

}  // namespace

std::string Incident::Signature() const {
  // The framework wraps many causes in one exception, and throws in one place
  // for many callers.
  const size_t cause = log.rfind("\nCaused by: ");
  const std::string_view innermost =
      std::string_view{log}.substr(cause == std::string::npos ? 0 : cause + 1);
  std::string thrower;
  for (const std::string_view line : base::Lines(innermost)) {
    const std::string_view frame = base::Trim(line);
    if (thrower.empty() && frame.starts_with("at ")) thrower = frame;
    if (!IsOwnFrame(frame)) continue;
    thrower = frame;
    break;
  }
  return Cause() + " " + thrower;
}

std::string Incident::Headline() const {
  return (kind == Kind::kNotResponding ? "the app stopped responding: "
                                       : "the app crashed: ") +
         base::Mask(summary);
}

std::string Incident::ToString() const {
  // The innermost cause says most. The first two lines name the thread and the
  // process.
  constexpr size_t kFirstShown = 2;
  constexpr int kMostFrames = 4;
  constexpr int kMostOwnFrames = 4;
  constexpr size_t kLongestLine = 160;
  std::string text = Headline();
  if (kind == Kind::kHostLimit) return text;
  const std::string masked = base::Mask(log);
  const size_t cause = masked.rfind("\nCaused by: ");
  const std::vector<std::string_view> lines =
      base::Lines(std::string_view(masked).substr(
          cause == std::string::npos ? 0 : cause + 1));
  int shown = 0;
  int own_frames = 0;
  for (size_t i = cause == std::string::npos ? kFirstShown : 0;
       i < lines.size(); ++i) {
    const std::string_view line = base::Trim(lines[i]);
    if (shown++ <= kMostFrames ||
        (IsOwnFrame(line) && ++own_frames <= kMostOwnFrames))
      text += "\n      " + base::Shorten(line, kLongestLine);
  }
  return text;
}

}  // namespace screenproof::ui
