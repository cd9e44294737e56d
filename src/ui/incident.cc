#include "ui/incident.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "base/secrets.h"
#include "base/text.h"

namespace screenproof::ui {

std::string Incident::Cause() const {
  return summary.substr(0, summary.find_first_of(":\n"));
}

std::string Incident::Signature() const {
  constexpr int kTellingFrames = 2;
  std::string signature = Cause();
  int frames = 0;
  for (const std::string_view line : base::Lines(log)) {
    if (base::Trim(line).starts_with("at ") && ++frames <= kTellingFrames)
      signature += line;
  }
  return signature;
}

std::string Incident::Headline() const {
  return (kind == Kind::kNotResponding ? "the app stopped responding: "
                                       : "the app crashed: ") +
         base::Mask(summary);
}

std::string Incident::ToString() const {
  // The log's first two lines name the thread and the process.
  constexpr size_t kFirstShown = 2;
  constexpr size_t kLastShown = 10;
  constexpr size_t kLongestLine = 160;
  std::string text = Headline();
  if (kind != Kind::kCrash) return text;
  const std::string masked = base::Mask(log);
  const std::vector<std::string_view> lines = base::Lines(masked);
  for (size_t i = kFirstShown; i < std::min(lines.size(), kLastShown); ++i)
    text += "\n      " + base::Shorten(base::Trim(lines[i]), kLongestLine);
  return text;
}

}  // namespace screenproof::ui
