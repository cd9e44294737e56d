// `screenproof inspect`: a marked screenshot, and a selector for each widget.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "cli/commands.h"
#include "device/hosted.h"
#include "device/open_device.h"
#include "explore/script.h"
#include "ui/capture_files.h"
#include "ui/hierarchy.h"
#include "ui/marks.h"

namespace screenproof::cli {
namespace {

using Kind = ui::Query::Kind;

void Tap(session::Session& session, const std::string& label) {
  std::vector<const ui::Node*> found;
  const auto shows = [&](const ui::ScreenPtr& screen) {
    return std::ranges::any_of(
        std::vector{Kind::kText, Kind::kDescription, Kind::kId},
        [&](Kind kind) {
          return !(found = ui::Query{kind, label, 0, {}}.FindAll(*screen))
                      .empty();
        });
  };
  if (!session.Await(base::Millis(5000), shows))
    throw base::Error(fmt::format(
        "There is no {} to tap. The screen has {}.", base::Quote(label),
        ui::DescribeAlternatives(*session.screen(),
                                 {Kind::kText, label, 0, {}})));
  session.Do(ui::Step::Kind::kTap, found.front(), session::ByTest());
}

ui::Screen Capture(const InspectOptions& options) {
  // An installed app is somebody's, and is shown as it is.
  const bool keeps_data = !std::filesystem::exists(options.app) &&
                          !base::Contains(options.app, "://");
  session::Session session(
      device::OpenDevice(
          {options.app, options.device, options.loopback_only, keeps_data}),
      {}, std::make_shared<session::Evidence>(options.output));
  if (keeps_data) {
    session.Do({ui::Step::Kind::kResume}, session::ByTest());
  } else {
    session.StartClean();
  }
  for (const std::string& label : options.taps) Tap(session, label);
  return *session.Look(session::Session::Detail::kWithPixels);
}

std::string StatesOf(const ui::Node& node) {
  std::vector<std::string> states = {std::string(node.ShortClass())};
  for (const auto& [is, state] : {std::pair{node.clickable, "clickable"},
                                  {node.checked, "checked"},
                                  {!node.enabled, "disabled"}}) {
    if (is) states.emplace_back(state);
  }
  return base::Clean(base::Join(states, ", "));
}

}  // namespace

int Inspect(const InspectOptions& options) {
  const base::Path folder = std::filesystem::absolute(options.output);
  const bool is_saved = !base::Contains(options.app, "://") &&
                        (base::Fold(options.app).ends_with(".xml") ||
                         base::Fold(options.app).ends_with(".json"));
  if (is_saved && !options.taps.empty())
    throw base::Error(
        "A saved screen takes no tap. Name the app, or leave --tap out.");
  const ui::Screen screen =
      is_saved ? ui::LoadScreen(options.app) : Capture(options);
  device::StopHostedDevices();

  const ui::Marks marks(screen);
  for (const ui::Node* const node : marks.nodes())
    fmt::print("{:>3}  {:<44} {} at {}\n", marks.NumberOf(node->index),
               explore::SelectorFor(screen, *node), StatesOf(*node),
               ui::ToString(node->bounds));
  if (!screen.image.empty()) {
    base::WriteFile(folder / "marked.png",
                    ui::DrawPanels({{"", screen.image, marks.Outlines()}}, 1600)
                        .EncodePng());
    fmt::print("Picture: {}\n", (folder / "marked.png").string());
  }
  if (is_saved) return kAllPassed;
  base::WriteFile(folder / "screen.xml", ui::WriteHierarchy(screen));
  if (!screen.image.empty())
    base::WriteFile(folder / "screen.png", screen.image.EncodePng());
  fmt::print("Capture: {}\n", (folder / "screen.xml").string());
  return kAllPassed;
}

}  // namespace screenproof::cli
