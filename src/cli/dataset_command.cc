#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output_folder.h"
#include "oracle/display/model_review.h"

namespace screenproof::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Verdicts {
  std::vector<ui::Sighting> defects;
  std::vector<ui::Sighting> false_alarms;
  // An answer that left out an undecided error might teach the model to miss
  // it.
  bool complete = true;
};

// Whether a record of the drawing proves a finding of this type.
bool IsFactOfDrawing(const std::string& type) {
  return type == "text_truncation" || type == "text_overlap" ||
         type == "widget_occlusion" || type == "unreadable_text" ||
         type == "null_display";
}

Verdicts Sort(const ui::Sightings::Screen& screen,
              const ui::Baseline& baseline) {
  Verdicts verdicts;
  for (const ui::Sighting& sighting : screen.findings) {
    const ui::Decision* const decision = baseline.Covering(sighting.defect);
    if (decision == nullptr && sighting.is_error && !screen.drawn_by.empty() &&
        IsFactOfDrawing(sighting.defect.type) && !sighting.marks.empty()) {
      verdicts.defects.push_back(sighting);
    } else if (decision == nullptr) {
      // What has no mark, such as a control that is gone, is in no picture.
      verdicts.complete &= !sighting.is_error || sighting.marks.empty();
    } else if (oracle::IsForModels(sighting.defect.type) &&
               !sighting.marks.empty()) {
      (decision->false_alarm ? verdicts.false_alarms : verdicts.defects)
          .push_back(sighting);
    }
  }
  return verdicts;
}

}  // namespace

int Dataset(const std::vector<std::string>& folders,
            const std::string& baseline_file, const std::string& target) {
  const ui::Baseline baseline = ui::Baseline::Load(baseline_file);
  std::string lines;
  std::set<std::string> images;
  size_t defects = 0;
  size_t false_alarms = 0;
  size_t healthy = 0;
  for (const std::string& output : folders) {
    for (const auto& [folder, sightings] : OutputFolder(output).sightings) {
      for (const ui::Sightings::Screen& screen : sightings.screens) {
        const Verdicts verdicts = Sort(screen, baseline);
        if (!verdicts.complete ||
            (verdicts.defects.empty() && verdicts.false_alarms.empty() &&
             (screen.drawn_by.empty() || !screen.findings.empty())) ||
            screen.marked_picture.empty() ||
            std::filesystem::is_symlink(folder / screen.marked_picture))
          continue;
        const std::string png =
            base::ReadFile(folder / screen.marked_picture, 64 * base::kMiB);
        const std::string image =
            "images/" + base::Sha256(png).substr(0, 16) + ".png";
        if (!images.insert(image).second) continue;
        base::WriteFile(base::Path(target) / image, png);
        // A trainer takes each such tag for a picture.
        const auto message = [](const char* role, const std::string& lead,
                                const std::string& text) {
          return Json{{"role", role},
                      {"content",
                       lead + base::ReplaceAll(text, "<image>", "<image >")}};
        };
        lines += Json{{"messages",
                       {message("system", "", oracle::ReviewInstructions()),
                        message("user", "<image>", screen.table),
                        message("assistant", "",
                                oracle::ReviewAnswer(verdicts.defects,
                                                     verdicts.false_alarms))}},
                      {"images", Json::array({image})},
                      {"app", screen.findings.empty()
                                  ? screen.drawn_by
                                  : screen.findings.front().defect.app}}
                     .dump(-1, ' ', false, Json::error_handler_t::replace) +
                 "\n";
        defects += verdicts.defects.size();
        healthy += verdicts.defects.empty() ? 1 : 0;
        false_alarms += verdicts.false_alarms.size();
      }
    }
  }
  if (images.empty())
    throw base::Error(
        fmt::format("No screen is labelled. Run display checks on hosted "
                    "Android, or decide on all errors of a screen with "
                    "`screenproof accept`, which writes {}.",
                    baseline_file));
  base::WriteFile(base::Path(target) / "screenproof.jsonl", lines);
  base::WriteFile(base::Path(target) / "dataset_info.json", R"({
  "screenproof": {
    "file_name": "screenproof.jsonl",
    "formatting": "sharegpt",
    "columns": {"messages": "messages", "images": "images"},
    "tags": {"role_tag": "role", "content_tag": "content", "user_tag": "user",
             "assistant_tag": "assistant", "system_tag": "system"}
  }
}
)");
  base::WriteFile(base::Path(target) / "schema.json", oracle::ReviewSchema());
  fmt::print(
      "{}: {} screens, {} of them healthy, with {} defects and {} false "
      "alarms\n",
      target, images.size(), healthy, defects, false_alarms);
  return kAllPassed;
}

}  // namespace screenproof::cli
