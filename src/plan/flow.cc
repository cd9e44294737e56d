#include "plan/flow.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/stored_json.h"
#include "base/text.h"

namespace screenproof::plan {
namespace {

using Json = nlohmann::ordered_json;
using Kind = ui::Step::Kind;

constexpr int kVersion = 2;
constexpr size_t kMostSteps = 2000;
constexpr int kDeepest = 8;
constexpr int kLongestWait = 366 * 24 * 60 * 60;

Json Write(const ui::Step& step) {
  Json json = {{"action", ui::About(step.kind).in_flow}};
  const auto put = [&](const char* key, const std::string& value) {
    if (!value.empty()) json[key] = value;
  };
  if (step.kind == Kind::kType) json["text"] = step.text;
  put("page", step.page);
  if (step.kind == Kind::kWait) json["seconds"] = step.time.count();
  if (!step.target) return json;
  put("label", step.target->label);
  put("id", step.target->id);
  put("class", step.target->class_name);
  if (!step.target->item.empty()) json["in_item_row"] = true;
  if (!step.target->row.empty()) json["row"] = step.target->row;
  if (step.target->is_field) {
    json["field"] = step.target->nth;
  } else {
    json["near"] = {step.target->x, step.target->y};
  }
  return json;
}

ui::Step ReadStep(const Json& json) {
  const std::string name = json.at("action");
  const auto action =
      std::ranges::find(ui::StepKinds(), name, &ui::StepKind::in_flow);
  if (action == ui::StepKinds().end() || name.empty())
    throw base::Error(
        fmt::format("it has the unknown action {}", base::Quote(name)));
  ui::Step step{.kind = action->kind,
                .text = json.value("text", ""),
                .page = json.value("page", ""),
                .time = std::chrono::seconds(
                    std::clamp(json.value("seconds", 0), 0, kLongestWait))};
  if (action->needs != ui::StepKind::Needs::kWidget) return step;
  const auto near = json.value("near", std::array{50, 50});
  step.target = {
      .id = json.value("id", ""),
      .label = json.value("label", ""),
      .class_name = json.value("class", ""),
      .is_field = json.contains("field") || step.kind == Kind::kType,
      .item = std::string(json.value("in_item_row", false) ? kItemSlot : ""),
      .row = json.value("row", std::vector<std::string>()),
      .nth = std::clamp(json.value("field", 0), 0, 1000),
      .x = std::clamp(near[0], 0, 100),
      .y = std::clamp(near[1], 0, 100)};
  return step;
}

const Json& ListAt(const Json& json, const char* key) {
  const Json& list = json.at(key);
  if (!list.is_array() || list.size() > kMostSteps)
    throw base::Error(fmt::format("its \"{}\" are not a list of at most {}",
                                  key, kMostSteps));
  return list;
}

}  // namespace

const Route* Flow::Find(std::string_view stage) const {
  const auto found = std::ranges::find(stages, stage, &Stage::name);
  return found == stages.end() ? nullptr : &found->route;
}

// A step is one line, so that a review shows a changed step as one.
std::string Flow::ToJson() const {
  const auto dump = [](const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  std::string text = fmt::format("{{\n  \"version\": {},\n", kVersion);
  for (const auto& [key, value] : {std::pair{"app", app},
                                   {"test", test},
                                   {"assertion", assertion},
                                   {"noun", noun},
                                   {"list", list},
                                   {"build", build}}) {
    if (!value.empty())
      text += fmt::format("  \"{}\": {},\n", key, dump(value));
  }
  std::vector<std::string> written;
  for (const Stage& stage : stages) {
    std::vector<std::string> steps;
    for (const ui::Step& step : stage.route)
      steps.push_back("      " + dump(Write(step)));
    written.push_back(fmt::format(
        "    {{\"name\": {}, {}{}\"steps\": [\n{}\n    ]}}", dump(stage.name),
        stage.title.empty() ? "" : "\"title\": " + dump(stage.title) + ", ",
        stage.is_passed ? "\"passed\": true, " : "", base::Join(steps, ",\n")));
  }
  return text + "  \"stages\": [\n" + base::Join(written, ",\n") + "\n  ]\n}\n";
}

Flow Flow::FromJson(std::string_view text) {
  try {
    const Json json =
        base::ParseStoredJson(base::DecodeFile(text), kVersion, kDeepest);
    Flow flow{json.value("app", ""),       json.value("test", ""),
              json.value("assertion", ""), json.value("noun", ""),
              json.value("list", ""),      json.value("build", "")};
    for (const Json& stage : ListAt(json, "stages")) {
      flow.stages.push_back({stage.at("name"),
                             {},
                             stage.value("title", ""),
                             stage.value("passed", false)});
      for (const Json& step : ListAt(stage, "steps"))
        flow.stages.back().route.push_back(ReadStep(step));
    }
    return flow;
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw base::Error(
        base::Shorten(base::Clean(what.substr(what.find(' ') + 1)), 200));
  }
}

std::vector<std::string> Difference(const Route& before, const Route& after) {
  // The length of the longest common run of steps from each pair of positions.
  std::vector common(before.size() + 1, std::vector<int>(after.size() + 1));
  const auto same = [&](size_t i, size_t j) {
    return before[i].ToString() == after[j].ToString();
  };
  for (size_t i = before.size(); i-- > 0;) {
    for (size_t j = after.size(); j-- > 0;)
      common[i][j] = same(i, j) ? common[i + 1][j + 1] + 1
                                : std::max(common[i + 1][j], common[i][j + 1]);
  }
  std::vector<std::string> lines;
  for (size_t i = 0, j = 0; i < before.size() || j < after.size();) {
    if (i < before.size() && j < after.size() && same(i, j)) {
      ++i;
      ++j;
    } else if (j == after.size() ||
               (i < before.size() && common[i + 1][j] >= common[i][j + 1])) {
      lines.push_back("- " + before[i++].ToString());
    } else {
      lines.push_back("+ " + after[j++].ToString());
    }
  }
  return lines;
}

}  // namespace screenproof::plan
