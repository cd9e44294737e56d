#include "ui/capture_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/secrets.h"
#include "base/stored_json.h"
#include "base/text.h"
#include "ui/droidbot.h"
#include "ui/form.h"
#include "ui/hierarchy.h"

namespace screenproof::ui {
namespace {

namespace fs = std::filesystem;
using base::Path;

constexpr size_t kLargestImage = 64 * base::kMiB;
constexpr size_t kMostTraceNodes = 1'000'000;
constexpr int kTraceVersion = 1;

constexpr size_t kLargestState = 8 * base::kMiB;

bool IsJson(const Path& file) {
  return base::Fold(file.extension().string()) == ".json";
}

bool IsHierarchy(const Path& file) {
  return base::Fold(file.extension().string()) == ".xml" || IsJson(file);
}

// Other JSON files lie among captures too.
bool IsDroidBotState(const Path& file) {
  std::error_code error;
  return fs::file_size(file, error) <= kLargestState &&
         base::Contains(base::ReadText(file, kLargestState), "\"state_str\"");
}

bool IsImage(const Path& file) {
  const std::string extension = base::Fold(file.extension().string());
  return extension == ".png" || extension == ".jpg" || extension == ".jpeg";
}

// Each extension may be in small letters, in capitals, or begin with one.
std::optional<Path> WithExtension(
    Path file, std::initializer_list<std::string> extensions) {
  for (std::string extension : extensions) {
    for (char& letter : extension) {
      letter = static_cast<char>(std::toupper(letter));
      if (fs::is_regular_file(file.replace_extension(extension))) return file;
    }
  }
  return std::nullopt;
}

std::optional<Path> HierarchyOf(const Path& file) {
  if (IsHierarchy(file)) return file;
  if (auto dump = WithExtension(file, {".xml"})) return dump;
  const std::optional<Path> state = WithExtension(file, {".json"});
  return state && IsDroidBotState(*state) ? state : std::nullopt;
}

std::optional<Path> ImageOf(const Path& file) {
  return IsImage(file) ? file : WithExtension(file, {".png", ".jpg", ".jpeg"});
}

std::optional<Path> TraceFileIn(const Path& folder) {
  for (const char* const stem : {"trace", "Trace", "TRACE"}) {
    if (auto file = WithExtension(folder / stem, {".json"})) return file;
  }
  return std::nullopt;
}

nlohmann::json ReadJson(const Path& file, size_t limit) {
  constexpr int kDeepest = 32;
  const std::string text = base::ReadText(file, limit);
  const auto watch = [&](int depth, auto /*event*/, auto& /*part*/) {
    if (depth > kDeepest)
      throw base::Error(
          fmt::format("{} is nested more than {} deep. See docs/formats.md.",
                      file.string(), kDeepest));
    return true;
  };
  try {
    return nlohmann::json::parse(text, watch);
  } catch (const nlohmann::json::exception& error) {
    throw base::Error(
        fmt::format("{} is not JSON: {}. Correct it, and save it as UTF-8.",
                    file.string(), base::Quote(error.what(), 200)));
  }
}

Screen ReadHierarchy(const Path& file) {
  return IsJson(file) ? ParseDroidBotState(ReadJson(file, kLargestState))
                      : ParseHierarchy(base::ReadText(file, kLargestHierarchy));
}

Rect BoundsIn(const nlohmann::json& action) {
  if (!action.contains("bounds") || !action["bounds"].is_array() ||
      action["bounds"].size() != 4)
    return {};
  const nlohmann::json& sides = action["bounds"];
  const auto side = [&](size_t i) {
    return sides[i].is_number() ? sides[i].dump() : "";
  };
  return ParseBounds(
             fmt::format("[{},{}][{},{}]", side(0), side(1), side(2), side(3)))
      .value_or(Rect{});
}

std::string StringAt(const nlohmann::json& object, const char* key) {
  return object.contains(key) && object[key].is_string()
             ? object[key].get<std::string>()
             : "";
}

// Of the widgets in one place, the one that takes the step.
int WidgetAt(const Screen& screen, const Rect& bounds, Step::Kind kind) {
  const Node* found = nullptr;
  for (const Node& node : screen.nodes) {
    if (bounds.empty() || node.bounds != bounds) continue;
    if (found == nullptr ||
        (kind == Step::Kind::kType ? node.editable
                                   : node.clickable || !found->clickable))
      found = &node;
  }
  return found == nullptr ? -1 : found->index;
}

// A trace does not say which way a swipe went.
Moment ReadMoment(const nlohmann::json& action, const ScreenPtr& before,
                  const ScreenPtr& after) {
  const std::string name = StringAt(action, "kind");
  // Several kinds are saved as "wait", and several as "system".
  const auto known =
      name == "wait" || name == "system"
          ? std::ranges::find(
                StepKinds(),
                name == "wait" ? Step::Kind::kWait : Step::Kind::kUnknown,
                &StepKind::kind)
          : std::ranges::find(StepKinds(), name == "rotate" ? "posture" : name,
                              &StepKind::in_trace);
  Moment moment{
      {.kind = known == StepKinds().end() ? Step::Kind::kUnknown : known->kind,
       .text = StringAt(action, "text")},
      before,
      after};
  moment.widget = WidgetAt(*before, BoundsIn(action), moment.step.kind);
  // Some recorders type into whichever field has the focus.
  const auto field = std::ranges::find_if(before->nodes, [](const Node& node) {
    return node.editable && node.focused;
  });
  if (moment.widget < 0 && moment.Is(Step::Kind::kType) &&
      field != before->nodes.end())
    moment.widget = field->index;
  return moment;
}

nlohmann::ordered_json WriteAction(const Moment& moment) {
  const Step& step = moment.step;
  nlohmann::ordered_json action = {
      {"kind", About(step.kind).in_trace},
      {"text",
       base::Mask(base::Clean(moment.Is(Step::Kind::kPosture) ? step.mode.name()
                              : moment.Is(Step::Kind::kType)  ? step.text
                                                              : ""))}};
  if (const Node* const node = moment.node())
    action["bounds"] = {node->bounds.left, node->bounds.top, node->bounds.right,
                        node->bounds.bottom};
  return action;
}

}  // namespace

bool IsTraceFolder(const Path& path) { return TraceFileIn(path).has_value(); }

std::vector<Path> FindCaptures(const Path& path) {
  if (!fs::is_directory(path) || IsTraceFolder(path)) return {path};
  std::vector<Path> captures;
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    const Path& inner = entry.path();
    if (inner.filename().string().starts_with('.')) continue;
    if (entry.is_directory() && !entry.is_symlink()) {
      std::ranges::move(FindCaptures(inner), std::back_inserter(captures));
    } else if (IsJson(inner)
                   ? !WithExtension(inner, {".xml"}) && IsDroidBotState(inner)
                   : IsHierarchy(inner) ||
                         (IsImage(inner) && !HierarchyOf(inner))) {
      captures.push_back(inner);
    }
  }
  std::ranges::sort(captures);
  return captures;
}

Screen LoadScreen(const Path& file) {
  if (!fs::exists(file))
    throw base::Error(
        fmt::format("There is no {}. Check the path.", file.string()));
  if (!IsHierarchy(file) && !IsImage(file)) {
    throw base::Error(
        fmt::format("{} is not a capture. Give an .xml hierarchy, a .png or "
                    ".jpg image, or a folder.",
                    file.string()));
  }
  const std::optional<Path> hierarchy = HierarchyOf(file);
  const std::optional<Path> image = ImageOf(file);
  Screen screen = hierarchy ? ReadHierarchy(*hierarchy) : Screen{};
  if (image)
    screen.image = Image::Decode(base::ReadFile(*image, kLargestImage));
  return screen;
}

Recording LoadTrace(const Path& folder) {
  const Path file = TraceFileIn(folder).value_or(folder / "trace.json");
  const nlohmann::json json = ReadJson(file, 4 * base::kMiB);
  if (!json.contains("steps") || !json["steps"].is_array() ||
      json["steps"].empty() || json["steps"].size() > kMostTraceSteps) {
    throw base::Error(
        fmt::format("{} must be JSON with a list of 1 to {} \"steps\". See "
                    "docs/formats.md.",
                    file.string(), kMostTraceSteps));
  }
  try {
    base::RequireVersion(json.value("version", nlohmann::json(1)),
                         kTraceVersion);
  } catch (const base::Error& error) {
    throw base::Error(
        fmt::format("{} cannot be read: {}.", file.string(), error.what()));
  }
  Recording recording;
  if (json.contains("claim") && !StringAt(json["claim"], "kind").empty()) {
    const nlohmann::json& claim = json["claim"];
    recording.claim = {StringAt(claim, "kind"), StringAt(claim, "item"),
                       StringAt(claim, "new_value")};
  }
  size_t nodes = 0;
  nlohmann::json action;
  for (const nlohmann::json& step : json["steps"]) {
    const Path dump =
        folder / Path(StringAt(step, "screen") + ".xml").filename();
    const auto screen = std::make_shared<Screen>(
        ReadHierarchy(WithExtension(dump, {".xml"}).value_or(dump)));
    if ((nodes += screen->nodes.size()) > kMostTraceNodes)
      throw base::Error(
          fmt::format("{} has more than {} widgets in all. Split the trace.",
                      file.string(), kMostTraceNodes));
    if (const std::optional<Path> image = ImageOf(dump);
        image && !recording.claim && &step == &json["steps"].back())
      screen->image = Image::Decode(base::ReadFile(*image, kLargestImage));
    if (recording.last != nullptr) {
      Moment moment = ReadMoment(action, recording.last, screen);
      moment.form = FollowForm(recording.trace, moment);
      recording.trace.push_back(std::move(moment));
    }
    recording.last = screen;
    action = step.contains("action") ? step["action"] : nlohmann::json();
  }
  return recording;
}

void SaveTrace(const Recording& recording, const Path& folder) {
  auto steps = nlohmann::ordered_json::array();
  for (size_t i =
           recording.size() - std::min(recording.size(), kMostTraceSteps);
       i < recording.size(); ++i) {
    const std::string stem = fmt::format("{:02}", i);
    const Screen& screen = recording.screen(i);
    base::WriteFile(folder / (stem + ".xml"), WriteHierarchy(screen));
    steps.push_back({{"screen", stem}});
    if (i < recording.trace.size()) {
      steps.back()["action"] = WriteAction(recording.trace[i]);
    } else if (!screen.image.empty()) {
      base::WriteFile(folder / (stem + ".png"), screen.image.EncodePng());
    }
  }
  base::WriteFile(
      folder / "trace.json",
      nlohmann::ordered_json{{"version", kTraceVersion}, {"steps", steps}}.dump(
          1));
}

}  // namespace screenproof::ui
