#include "device/adb/screen_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "device/adb/output.h"
#include "ui/drawing.h"
#include "ui/hierarchy.h"

namespace screenproof::device {
namespace {

using Detail = Device::Detail;

constexpr const char* kDumpFile = "/data/local/tmp/screenproof-dump.xml";
constexpr const char* kOtherAutomation =
    "Stop the other UI automation (Appium, Maestro, an instrumented test) on "
    "this device.";

const char* FixFor(const std::string& said) {
  if (base::Contains(said, "idle state"))
    return "The screen never stops moving. Set SCREENPROOF_UIAUTOMATOR2, whose "
           "server reads it anyway, or turn the animation off for tests.";
  // A second client's exception goes to the log, and the process is killed.
  if (base::Contains(said, "already registered") ||
      base::Contains(said, "Killed"))
    return kOtherAutomation;
  return "Check that the screen is on and shows a window.";
}

// The app's part of the display, less the navigation bar.
Rect UsableArea(const ui::Screen& screen) {
  Rect area = screen.task;
  const Rect& bar = screen.navigation_bar;
  if (bar.Intersect(area).empty()) return area;
  if (bar.width() > bar.height()) {
    area.bottom = bar.top;
  } else if (bar.left > area.left) {
    area.right = bar.left;
  }
  return area;
}

}  // namespace

void MendDumperCut(ui::Size dumper_area, const Rect& area, ui::Screen& screen) {
  const auto has_none = [&](int index) {
    return screen[index].bounds == Rect{};
  };
  for (ui::Node& node : screen.nodes) {
    const ui::Node* const parent = screen.ParentOf(node);
    const Rect& limit = parent == nullptr ? area : parent->bounds;
    const auto lost = parent == nullptr || parent->IsScroller()
                          ? 0
                          : std::ranges::count_if(parent->children, has_none);
    Rect& bounds = node.bounds;
    if (bounds.right == dumper_area.width)
      bounds.right = std::max(bounds.right, limit.right);
    if (lost == 0 && bounds.bottom == dumper_area.height)
      bounds.bottom = std::max(bounds.bottom, limit.bottom);
    if (lost == 0 || bounds != Rect{} || limit.bottom <= dumper_area.height)
      continue;
    // Those wholly below the cut came with no bounds. They share the strip.
    const int top = std::max(limit.top, dumper_area.height);
    int left = limit.left;
    for (const int sibling : parent->children) {
      if (screen[sibling].bounds.top == top)
        left = std::max(left, screen[sibling].bounds.right);
    }
    bounds = {left, top, left + (limit.right - left) / static_cast<int>(lost),
              limit.bottom};
  }
}

ScreenReader::ScreenReader(const AdbClient& adb, Journal& journal,
                           InstalledApp app, bool extended, Remarks& remarks)
    : adb_(adb),
      journal_(journal),
      app_(std::move(app)),
      extended_(extended),
      remarks_(remarks) {}

void ScreenReader::ChooseWay() {
  apks_ = AutomatorApks::Configured();
  if (Automator::Answers(adb_))
    throw base::Error(fmt::format(
        "A UiAutomator2 server is running already, and Android allows one at a "
        "time. {}",
        kOtherAutomation));
  if (apks_) return StartAutomator();
  remarks_.push_back(
      {"The screen is read with `uiautomator dump`, which is slow and types "
       "only ASCII. `screenproof doctor` tells how to get the UiAutomator2 "
       "server."});
}

void ScreenReader::StartAutomator() {
  try {
    automator_.emplace(adb_, journal_, apks_.value(), app_.api_level);
    remarks_.push_back({"The screen is read through the UiAutomator2 server."});
  } catch (const base::Error& error) {
    remarks_.push_back(
        {fmt::format("the UiAutomator2 server did not start, so the slower "
                     "`uiautomator dump` is used: {}",
                     error.what()),
         true});
  }
}

std::optional<ui::Screen> ScreenReader::ReadFromAutomator() {
  constexpr int kMostRefusals = 4;
  for (int refusals = 0; automator_;) {
    try {
      return ui::ReadUntilStill([&] { return automator_.value().Source(); });
    } catch (const base::Error& error) {
      // A server that answers is alive. It finds no window while the app hangs
      // or dies.
      const auto* const refusal = dynamic_cast<const WireError*>(&error);
      if (refusal != nullptr && refusal->code() != "invalid session id") {
        if (++refusals == kMostRefusals) return ui::Screen();
        adb_.Run("sleep 0.4");
        continue;
      }
      automator_.reset();
      if (!std::exchange(restarted_, true)) {
        StartAutomator();
      } else {
        remarks_.push_back(
            {fmt::format("the UiAutomator2 server failed twice, so the slower "
                         "`uiautomator dump` is used: {}",
                         error.what()),
             true});
      }
    }
  }
  return std::nullopt;
}

ScreenReader::Reading ScreenReader::ReadOnce(Detail detail,
                                             const std::string& also,
                                             bool all_windows) {
  // The windows are read after the hierarchy, which waits for the screen to
  // settle: the keyboard may have come since.
  std::vector<std::string> commands = WindowQueries(app_.api_level);
  const size_t queries = commands.size();
  commands.push_back(also);
  if (std::optional<ui::Screen> screen = ReadFromAutomator()) {
    const std::vector<std::string> answers = adb_.AskAll(commands);
    Reading reading{std::move(*screen),
                    ParseWindows(std::span(answers).first(queries)),
                    answers.back()};
    reading.state.Describe(app_.package, reading.screen);
    return reading;
  }
  // A failed dump exits with 0 and leaves the old file, so that is removed
  // first, and afterwards too, since it holds what the screen showed.
  commands.insert(
      commands.begin(),
      extended_
          ? fmt::format("cmd screenproof dump{} 2>&1",
                        detail == Detail::kWithDrawing ? " --drawing" : "")
          : fmt::format("rm -f {0}; uiautomator dump {1}{0} 2>&1 && cat "
                        "{0} || echo Killed; rm -f {0}",
                        kDumpFile, all_windows ? "--windows " : ""));
  constexpr int kTries = 6;
  const base::Deadline deadline(base::Millis(25'000));
  std::string said;
  for (int i = 0; i < kTries && (i == 0 || !deadline.passed()); ++i) {
    if (i > 0) adb_.Run("sleep 0.4");
    ++dumps_;
    std::vector<std::string> answers = adb_.AskAll(commands);
    said = std::move(answers.front());
    if (!base::Contains(said, "<hierarchy")) continue;
    Reading reading{ui::ParseHierarchy(said, all_windows ? app_.package : ""),
                    ParseWindows(std::span(answers).subspan(1, queries)),
                    answers.back()};
    reading.state.Describe(app_.package, reading.screen);
    if (app_.api_level <= 33)
      MendDumperCut(reading.state.app_area, UsableArea(reading.screen),
                    reading.screen);
    return reading;
  }
  // Only a dump that said nothing else was killed.
  said = said.substr(0, said.find("\nKilled"));
  throw base::Error(fmt::format("Cannot read the screen: {}. {}",
                                base::Quote(said, 200), FixFor(said)));
}

ScreenReader::Reading ScreenReader::Read(Detail detail,
                                         const std::string& also) {
  Reading reading = ReadOnce(detail, also, false);
  // In a split, only the pane with the focus is read.
  if (!reading.state.PartnerHasFocus(app_.package)) return reading;
  adb_.Run(
      fmt::format("am task focus {}", reading.state.TaskOf(app_.package)->id));
  reading = ReadOnce(detail, also, false);
  if (!reading.state.PartnerHasFocus(app_.package)) return reading;
  if (app_.api_level < 30 || automator_)
    throw base::Error(
        "The other pane keeps the focus, so the app's cannot be read. Tap the "
        "app's pane, or use a device with API 30 or later.");
  return ReadOnce(detail, also, true);
}

ui::Image ScreenReader::Screenshot(const DisplayState& state) {
  // Raw pixels are quicker on a local socket, and PNG over a cable.
  if (extended_) return ParseScreencap(adb_.Run("screencap").out);
  // The first display of a folded device is the dark one.
  if (app_.api_level >= 30 && std::exchange(panel_, state.panel) != state.panel)
    panel_id_ = ParseActiveDisplayId(adb_.Ask("dumpsys display"));
  ui::Image image;
  if (!panel_id_.empty())
    image = ParseScreencap(adb_.Run("screencap -p -d " + panel_id_).out);
  if (image.empty()) image = ParseScreencap(adb_.Run("screencap -p").out);
  if (image.empty() || state.display.empty() || image.bounds() == state.display)
    return image;
  // Under a size override, some levels capture the whole panel.
  const ui::Image fitted = ui::Unletterbox(image, state.display);
  if (fitted.empty())
    remarks_.push_back({fmt::format(
        "A screenshot of {}x{} does not fit the display of {}x{}, and is not "
        "used.",
        image.bounds().width(), image.bounds().height(), state.display.width(),
        state.display.height())});
  return fitted;
}

}  // namespace screenproof::device
