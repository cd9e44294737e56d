#include "device/adb/output.h"

#include <algorithm>
#include <charconv>

#include "base/error.h"
#include "base/text.h"
#include "device/adb/bytes.h"
#include "ui/drawing.h"
#include "ui/hierarchy.h"

namespace screenproof::device {
namespace {

using base::Contains;
using std::string_view;

string_view After(string_view text, string_view marker) {
  const size_t at = text.find(marker);
  return at == string_view::npos ? string_view()
                                 : text.substr(at + marker.size());
}

string_view Before(string_view text, string_view stops) {
  return text.substr(0, text.find_first_of(stops));
}

string_view ValueOf(string_view line, string_view key) {
  return Before(After(line, key), " }");
}

int Number(string_view text) {
  constexpr int kLargest = 1 << 24;
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::clamp(number, -kLargest, kLargest);
}

// "ActivityRecord{hash u0 package/class t104}" has "package/class" third.
string_view ComponentIn(string_view line) {
  return Before(After(After(After(line, "ActivityRecord{"), " "), " "), " }");
}

void ReadInsets(string_view line, DisplayState& state) {
  const Rect frame = ui::ParseBounds(After(line, " frame=")).value_or(Rect{});
  if (ValueOf(line, " visible=") != "true" || frame.empty()) return;
  const string_view type = ValueOf(line, "type=");
  if (type == "statusBars" || type == "ITYPE_STATUS_BAR")
    state.status_bar = frame;
  if (type == "navigationBars" || type == "ITYPE_NAVIGATION_BAR")
    state.navigation_bar = frame;
  if (type == "ime" || type == "ITYPE_IME") state.keyboard = frame;
}

// "init=1080x2400 420dpi base=720x1600 280dpi cur=...": an override comes last.
void ReadSize(string_view line, DisplayState& state) {
  const string_view size = ValueOf(line, " cur=");
  state.display = {0, 0, Number(size), Number(After(size, "x"))};
  state.density = Number(
      After(After(line, Contains(line, " base=") ? " base=" : "init="), " "));
}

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

const TaskState* DisplayState::TaskOf(string_view package) const {
  const auto found = std::ranges::find(tasks, package, &TaskState::package);
  return found == tasks.end() ? nullptr : &*found;
}

const TaskState* DisplayState::PartnerOf(string_view package) const {
  const auto is_pane = [&](const TaskState& task) {
    return task.visible &&
           (task.mode == "multi-window" ||
            task.mode.starts_with("split-screen")) &&
           !task.bounds.empty() && task.bounds.area() < display.area();
  };
  const TaskState* const own = TaskOf(package);
  if (own == nullptr || !is_pane(*own)) return nullptr;
  const auto found = std::ranges::find_if(tasks, [&](const TaskState& task) {
    return is_pane(task) && task.bounds.Intersect(own->bounds).empty();
  });
  return found == tasks.end() ? nullptr : &*found;
}

DisplayState ParseDisplays(string_view dump) {
  DisplayState state;
  TaskState task;
  bool on_display = true;
  for (string_view line : base::Lines(dump)) {
    line = base::Trim(line);
    if (line.starts_with("Display: mDisplayId="))
      on_display = ValueOf(line, "mDisplayId=") == "0";
    if (!on_display) continue;
    if (line.starts_with("init=")) {
      ReadSize(line, state);
    } else if (line.starts_with("mFocusedApp=")) {
      state.activity = base::Clean(ComponentIn(line));
    } else if (line.starts_with("* Task{")) {
      task = {Number(After(line, " #")),
              "",
              std::string(ValueOf(line, " mode=")),
              ValueOf(line, " visible=") == "true",
              {}};
    } else if (line.starts_with("bounds=") && task.bounds.empty()) {
      task.bounds = ui::ParseBounds(After(line, "=")).value_or(Rect{});
    } else if (line.starts_with("* ActivityRecord{") && task.id >= 0) {
      // One task may be listed for each package in it, so that the app's own is
      // found under a permission dialog.
      task.package = Before(ComponentIn(line), "/");
      if (state.tasks.empty() || state.tasks.back().id != task.id ||
          state.tasks.back().package != task.package)
        state.tasks.push_back(task);
    } else if (line.starts_with("InsetsSource ")) {
      ReadInsets(line, state);
    }
  }
  return state;
}

std::optional<Rect> ParseDividerHandle(string_view dump) {
  const string_view window = After(dump, "SplitDivider}:");
  const string_view region = After(window.substr(0, window.find("Window #")),
                                   "touchable region=SkRegion((");
  if (region.empty()) return std::nullopt;
  const string_view second = After(region, ",");
  const string_view third = After(second, ",");
  return Rect{Number(region), Number(second), Number(third),
              Number(After(third, ","))};
}

Overridable<ui::Size> ParseWmSize(string_view answer) {
  const auto size = [&](string_view lead) {
    const string_view text = After(answer, lead);
    return ui::Size{Number(text), Number(After(text, "x"))};
  };
  return {size("Physical size: "),
          size(Contains(answer, "Override size: ") ? "Override size: "
                                                   : "Physical size: ")};
}

Overridable<int> ParseWmDensity(string_view answer) {
  const int physical = Number(After(answer, "Physical density: "));
  const int override = Number(After(answer, "Override density: "));
  return {physical, override > 0 ? override : physical};
}

std::optional<int> FindDeviceState(string_view answer, string_view words) {
  for (const string_view line : base::Lines(answer)) {
    if (Contains(line, words) && Contains(line, "identifier="))
      return Number(After(line, "identifier="));
  }
  return std::nullopt;
}

std::string ParseAppLocales(string_view answer) {
  return std::string(Before(After(answer, " are ["), "]"));
}

std::string ParseActiveDisplayId(string_view dump) {
  const string_view viewport =
      Before(After(After(dump, "mViewports="), "displayId=0,"), "}");
  const string_view id = Before(After(viewport, "uniqueId='local:"), "'");
  return id.find_first_not_of("0123456789") == string_view::npos
             ? std::string(id)
             : "";
}

std::optional<Incident> ParseIncident(string_view log, string_view package) {
  std::vector<LogLine> lines;
  for (const string_view line : base::Lines(log))
    lines.push_back(ReadLogLine(line));
  std::optional<Incident> from_event;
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
      return Incident{Incident::Kind::kCrash, CauseIn(report), report};
    }
    if (line.tag == "HostedAndroid" &&
        line.message.starts_with("HOST LIMIT: ") && names_package()) {
      const std::string report = Report(lines, i);
      return Incident{Incident::Kind::kHostLimit,
                      base::Shorten(Before(After(report, ": "), "\n"), 300),
                      report};
    }
    if (line.tag == "DEBUG" &&
        IsProcessOf(Before(After(line.message, ">>> "), " "), package)) {
      return Incident{Incident::Kind::kCrash, "a crash in native code",
                      Report(lines, i)};
    }
    if (!from_event && (line.tag == "am_anr" || line.tag == "am_crash") &&
        IsProcessOf(Before(EventFrom(line.message, 2), ","), package)) {
      const std::string reason = base::Defuse(
          base::Shorten(base::Clean(EventFrom(line.message, 4)), 300));
      from_event =
          Incident{line.tag == "am_anr" ? Incident::Kind::kNotResponding
                                        : Incident::Kind::kCrash,
                   reason, reason};
    }
  }
  return from_event;
}

std::vector<std::string> ParseComponents(string_view listing) {
  std::vector<std::string> components;
  for (string_view line : base::Lines(listing)) {
    line = base::Trim(line);
    if (Contains(line, "/") && !Contains(line, " "))
      components.emplace_back(line);
  }
  return components;
}

ui::Image ParseScreencap(string_view bytes) {
  // A warning about several displays may come first.
  constexpr size_t kLongestWarning = 2048;
  if (const size_t png = bytes.substr(0, kLongestWarning).find("\x89PNG\r\n");
      png != string_view::npos) {
    try {
      return ui::Image::Decode(bytes.substr(png));
    } catch (const base::Error&) {
      return {};
    }
  }
  const size_t width = NumberAt(bytes, 0, 4);
  const size_t height = NumberAt(bytes, 4, 4);
  const size_t format = NumberAt(bytes, 8, 4);  // 1 is RGBA and 2 is RGBX.
  const size_t header = bytes.size() - width * height * 4;
  if (width == 0 || height == 0 ||
      std::max(width, height) > ui::Image::kLongestSide ||
      (format != 1 && format != 2) || (header != 12 && header != 16))
    return {};
  return ui::FromRgba(static_cast<int>(width), static_cast<int>(height),
                      bytes.data() + header);
}

}  // namespace screenproof::device
