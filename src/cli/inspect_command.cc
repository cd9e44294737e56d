// `screenproof inspect`: a marked screenshot, and a selector for each widget.

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <sstream>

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

std::string StepNames() {
  std::vector<std::string> names = {"drag"};
  for (const ui::StepKind& kind : ui::StepKinds()) {
    if (!kind.in_flow.empty() && !kind.code.empty())
      names.emplace_back(kind.in_flow);
  }
  return base::Join(names, ", ");
}

// By its text, its description, its id, or else the number of its mark.
ui::Target TargetNamed(session::Session& session, const std::string& label) {
  constexpr base::Millis kTimeToShow(5000);
  const ui::Node* found = nullptr;
  const auto shows = [&](const ui::ScreenPtr& screen) {
    if (!label.empty() && base::WithoutDigits(label).empty())
      found = ui::Marks(*screen).NodeOf(std::atoi(label.c_str()));
    for (const Kind kind : {Kind::kText, Kind::kDescription, Kind::kId}) {
      const std::vector<const ui::Node*> all =
          ui::Query{kind, label, 0, {}}.FindAll(*screen);
      if (found == nullptr && !all.empty()) found = all.front();
    }
    return found != nullptr;
  };
  if (label.empty() || !session.Await(kTimeToShow, shows))
    throw base::Error(fmt::format(
        "There is no {} to act on. The screen has {}.", base::Quote(label),
        ui::DescribeAlternatives(*session.screen(),
                                 {Kind::kText, label, 0, {}})));
  ui::Target target = ui::TargetFor(*session.screen(), *found);
  target.selector = ui::QueryFor(*session.screen(), *found);
  return target;
}

// A line is a step's name, its widget, and its text or its seconds.
void TakeLine(session::Session& session, const std::string& line) {
  std::istringstream words(line);
  const auto next = [&] {
    std::string word;
    words >> std::quoted(word);
    return word;
  };
  const std::string name = next();
  const auto kind =
      std::ranges::find_if(ui::StepKinds(), [&](const ui::StepKind& one) {
        return !name.empty() && !one.code.empty() &&
               (one.in_flow == name ||
                (one.kind == ui::Step::Kind::kDrag && name == "drag"));
      });
  if (kind == ui::StepKinds().end())
    throw base::Error(fmt::format("{} is no step. Use one of {}.",
                                  base::Quote(name), StepNames()));
  ui::Step step{kind->kind};
  if (kind->needs == ui::StepKind::Needs::kWidget)
    step.target = TargetNamed(session, next());
  if (step.kind == ui::Step::Kind::kDrag)
    step.destination = TargetNamed(session, next());
  if (step.kind == ui::Step::Kind::kWait)
    step.time = std::chrono::seconds(std::max(0, std::atoi(next().c_str())));
  if (step.kind == ui::Step::Kind::kType)
    std::getline(words >> std::ws, step.text);
  if (!session.Do(step, session::ByTest()))
    throw base::Error("The screen does not allow to " + step.ToString() + ".");
}

std::string StatesOf(const ui::Node& node) {
  std::vector<std::string> states = {std::string(node.ShortClass())};
  if (!node.id.empty()) states.push_back("id " + std::string(node.ShortId()));
  for (const auto& [is, state] : {std::pair{node.clickable, "clickable"},
                                  {node.checked, "checked"},
                                  {!node.enabled, "disabled"}}) {
    if (is) states.emplace_back(state);
  }
  return base::Clean(base::Join(states, ", "));
}

void Show(const ui::Screen& screen, const base::Path& folder) {
  constexpr int kLongestSide = 1600;
  const ui::Marks marks(screen);
  for (const ui::Node* const node : marks.nodes())
    fmt::print("{:>3}  {:<44} {} at {}\n", marks.NumberOf(node->index),
               explore::SelectorFor(screen, *node), StatesOf(*node),
               ui::ToString(node->bounds));
  if (screen.image.empty()) return;
  base::WriteFile(
      folder / "marked.png",
      ui::DrawPanels({{"", screen.image, marks.Outlines()}}, kLongestSide)
          .EncodePng());
  fmt::print("Picture: {}\n", (folder / "marked.png").string());
}

// Shows the screen, and keeps it and the steps so far.
void ShowAndKeep(session::Session& session, const base::Path& folder) {
  const ui::ScreenPtr screen =
      session.Look(session::Session::Detail::kWithPixels);
  Show(*screen, folder);
  base::WriteFile(folder / "screen.xml", ui::WriteHierarchy(*screen));
  if (!screen->image.empty())
    base::WriteFile(folder / "screen.png", screen->image.EncodePng());
  fmt::print("Capture: {}\n", (folder / "screen.xml").string());
  std::vector<std::string> script = explore::ScriptFor(session.trace());
  if (script.empty()) return;
  script.emplace_back("EXPECT_NO_FUNCTIONAL_BUG(app());");
  base::WriteFile(folder / "recorded_test.cc",
                  "#include <screenproof/screenproof.h>\n\nusing namespace "
                  "screenproof;\n\nclass Recorded : public AppTest {};\n\n" +
                      explore::TestCaseFor("Recorded", "Steps", script));
  fmt::print("Test:    {}\n", (folder / "recorded_test.cc").string());
}

void InspectApp(const InspectOptions& options, const base::Path& folder) {
  // An installed app is somebody's, and is shown as it is.
  const bool keeps_data = !std::filesystem::exists(options.app) &&
                          !base::Contains(options.app, "://");
  session::Session session(
      device::OpenDevice(
          {options.app, options.device, options.loopback_only, keeps_data}),
      {}, std::make_shared<session::Evidence>(folder));
  if (keeps_data) {
    session.Do({ui::Step::Kind::kResume}, session::ByTest());
    session.ForgetSince(0);
  } else {
    session.StartClean();
  }
  for (const std::string& line : options.steps) TakeLine(session, line);
  ShowAndKeep(session, folder);
  if (!options.stays_open) return;
  fmt::print(
      "Give a step, such as `tap 3` or `type Title Milk`, or `quit`. The steps "
      "are {}.\n",
      StepNames());
  for (std::string line; (std::cout << "> " << std::flush) &&
                         std::getline(std::cin, line) &&
                         base::Trim(line) != "quit";) {
    try {
      if (!base::Trim(line).empty())
        TakeLine(session, std::string(base::Trim(line)));
    } catch (const std::runtime_error& error) {
      fmt::print("{}\n", error.what());
    }
    ShowAndKeep(session, folder);
  }
}

}  // namespace

int Inspect(const InspectOptions& options) {
  const base::Path folder = std::filesystem::absolute(options.output);
  const bool is_saved = !base::Contains(options.app, "://") &&
                        (base::Fold(options.app).ends_with(".xml") ||
                         base::Fold(options.app).ends_with(".json"));
  if (is_saved && (!options.steps.empty() || options.stays_open))
    throw base::Error(
        "A saved screen takes no step. Name the app, or leave --tap, --step "
        "and --open out.");
  is_saved ? Show(ui::LoadScreen(options.app), folder)
           : InspectApp(options, folder);
  device::ReleaseHostedDevices();
  return kAllPassed;
}

}  // namespace screenproof::cli
