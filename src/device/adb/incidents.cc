#include "device/adb/incidents.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "device/adb/scan.h"

namespace screenproof::device {
namespace {

using std::string_view;

// A process is the package's if it has its name, or that and ":name".
bool IsProcessOf(string_view process, string_view package) {
  return Before(process, ":") == package;
}

// "date time pid tid priority tag: message"
struct LogLine {
  int pid = 0;
  string_view tag;
  string_view message;
};

LogLine ReadLogLine(string_view line) {
  const size_t colon = line.find(": ");
  const string_view head = base::Trim(line.substr(0, colon));
  return {Number(base::Trim(After(After(head, " "), " "))),
          head.substr(head.rfind(' ') + 1), After(line, ": ")};
}

// Messages hold commas, so only the leading fields of an event are split.
string_view EventFrom(string_view message, int field) {
  for (message = After(message, "["); field > 0; --field)
    message = After(message, ",");
  return message.ends_with(']') ? message.substr(0, message.size() - 1)
                                : message;
}

std::string Report(const std::vector<LogLine>& lines, size_t first) {
  constexpr size_t kMostLines = 120;
  std::vector<std::string> report;
  for (size_t i = first; i < lines.size() && report.size() < kMostLines; ++i) {
    if (lines[i].pid == lines[first].pid && lines[i].tag == lines[first].tag)
      report.emplace_back(lines[i].message);
  }
  return base::Defuse(base::Clean(base::Join(report, "\n")));
}

// The innermost cause says most.
std::string CauseIn(const std::string& report) {
  const std::vector<string_view> lines = base::Lines(report);
  const auto cause = std::find_if(
      lines.rbegin(), lines.rend(),
      [](string_view line) { return line.starts_with("Caused by: "); });
  return base::Shorten(cause != lines.rend() ? After(*cause, ": ")
                       : lines.size() > 2    ? lines[2]
                                             : report,
                       300);
}

}  // namespace

std::optional<ui::Incident> ParseIncident(string_view log,
                                          string_view package) {
  std::vector<LogLine> lines;
  for (const string_view line : base::Lines(log))
    lines.push_back(ReadLogLine(line));
  std::optional<ui::Incident> from_event;
  for (size_t i = 0; i < lines.size(); ++i) {
    const LogLine& line = lines[i];
    const auto names_package = [&] {
      const auto next =
          std::find_if(lines.begin() + static_cast<std::ptrdiff_t>(i) + 1,
                       lines.end(), [&](const LogLine& other) {
                         return other.pid == line.pid && other.tag == line.tag;
                       });
      return next != lines.end() &&
             IsProcessOf(Before(After(next->message, "Process: "), ","),
                         package);
    };
    if (line.message.starts_with("FATAL EXCEPTION") && names_package()) {
      const std::string report = Report(lines, i);
      return ui::Incident{ui::Incident::Kind::kCrash, CauseIn(report), report};
    }
    if (line.tag == "HostedAndroid" &&
        line.message.starts_with("HOST LIMIT: ") && names_package()) {
      const std::string report = Report(lines, i);
      return ui::Incident{ui::Incident::Kind::kHostLimit,
                          base::Shorten(Before(After(report, ": "), "\n"), 300),
                          report};
    }
    // Only hosted Android logs the stack of a main thread that hangs.
    if (from_event && line.tag == "HostedAndroid" &&
        line.message.starts_with("ANR in "))
      from_event->log = Report(lines, i);
    // Appium's log lacks the buffer of events.
    if (!from_event && line.tag == "ActivityManager" &&
        line.message.starts_with("ANR in ") &&
        IsProcessOf(Before(After(line.message, "ANR in "), " "), package)) {
      const std::string report = Report(lines, i);
      from_event = ui::Incident{
          ui::Incident::Kind::kNotResponding,
          base::Defuse(base::Shorten(
              base::Clean(Before(After(report, "Reason: "), "\n")), 300)),
          report};
    }
    if (line.tag == "DEBUG" &&
        IsProcessOf(Before(After(line.message, ">>> "), " "), package)) {
      const std::string report = Report(lines, i);
      const string_view signal = Before(After(report, "\nsignal "), "\n");
      return ui::Incident{
          ui::Incident::Kind::kCrash,
          base::Shorten(fmt::format("a crash in native code{}{}",
                                    signal.empty() ? "" : ": signal ", signal),
                        300),
          report};
    }
    if (!from_event && (line.tag == "am_anr" || line.tag == "am_crash") &&
        IsProcessOf(Before(EventFrom(line.message, 2), ","), package)) {
      const std::string reason = base::Defuse(
          base::Shorten(base::Clean(EventFrom(line.message, 4)), 300));
      from_event =
          ui::Incident{line.tag == "am_anr" ? ui::Incident::Kind::kNotResponding
                                            : ui::Incident::Kind::kCrash,
                       reason, reason};
    }
  }
  return from_event;
}

void IncidentLog::Forget() {
  // The device's clock may differ from this machine's.
  query_ = fmt::format(
      "logcat -d -v threadtime -b events -b crash -T {} -s am_crash am_anr "
      "AndroidRuntime DEBUG HostedAndroid",
      base::ShellQuote(shell_.Ask("date '+%m-%d %H:%M:%S'") + ".000"));
  const std::string log = shell_.Ask(query_);
  old_lines_.clear();
  for (const string_view line : base::Lines(log))
    old_lines_.emplace(base::Trim(line));
}

const std::string& IncidentLog::Query() {
  if (query_.empty()) Forget();
  return query_;
}

std::optional<ui::Incident> IncidentLog::Take(string_view answer) {
  std::string news;
  for (const string_view line : base::Lines(answer)) {
    if (!old_lines_.contains(base::Trim(line))) news.append(line) += '\n';
  }
  std::optional<ui::Incident> incident = ParseIncident(news, package_);
  if (incident) Forget();
  return incident;
}

}  // namespace screenproof::device
