#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/output_folder.h"
#include "oracle/display/display_oracle.h"
#include "oracle/display/model_review.h"
#include "ui/capture_files.h"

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

class Examples {
 public:
  Examples(ui::Baseline baseline, base::Path target)
      : baseline_(std::move(baseline)), target_(std::move(target)) {}

  void AddRun(const base::Path& output) {
    for (const auto& [folder, sightings] : OutputFolder(output).sightings) {
      for (const ui::Sightings::Screen& screen : sightings.screens) {
        const base::Path picture = folder / screen.marked_picture;
        if (!screen.marked_picture.empty() &&
            !std::filesystem::is_symlink(picture))
          Add(screen, [&] { return base::ReadFile(picture, 64 * base::kMiB); });
      }
    }
  }

  // Only a record of the drawing labels a capture.
  void AddCapture(const base::Path& file) {
    const ui::Screen screen = ui::LoadScreen(file);
    const auto drawn = std::ranges::find_if(
        screen.nodes,
        [](const ui::Node& node) { return node.layout.paint.has_value(); });
    if (drawn == screen.nodes.end()) return;
    const ui::Judgement judgement = oracle::JudgeDisplay(screen);
    if (!judgement.unjudged.empty()) return;
    ui::Sightings::Screen record;
    record.table = oracle::ReviewTable(screen, "as captured");
    record.drawn_by = drawn->package;
    for (const ui::Finding& finding : judgement.findings) {
      ui::Defect defect;
      defect.app = drawn->package;
      defect.type = finding.type;
      record.findings.push_back({defect, finding.is_error(), finding.marks,
                                 finding.evidence, finding.explanation});
    }
    Add(record, [&] { return oracle::ReviewPicture(screen).EncodePng(); });
  }

  bool empty() const { return images_.empty(); }
  const std::string& lines() const { return lines_; }
  std::string Describe() const {
    return fmt::format(
        "{} screens, {} of them healthy, with {} defects and {} false alarms",
        images_.size(), healthy_, defects_, false_alarms_);
  }

 private:
  void Add(const ui::Sightings::Screen& screen,
           const std::function<std::string()>& picture) {
    const Verdicts verdicts = Sort(screen, baseline_);
    if (!verdicts.complete ||
        (verdicts.defects.empty() && verdicts.false_alarms.empty() &&
         (screen.drawn_by.empty() || !screen.findings.empty())))
      return;
    const std::string png = picture();
    const std::string image =
        "images/" + base::Sha256(png).substr(0, 16) + ".png";
    if (!images_.insert(image).second) return;
    base::WriteFile(target_ / image, png);
    // A trainer takes each such tag for a picture.
    const auto message = [](const char* role, const std::string& lead,
                            const std::string& text) {
      return Json{
          {"role", role},
          {"content", lead + base::ReplaceAll(text, "<image>", "<image >")}};
    };
    lines_ += Json{{"messages",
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
    defects_ += verdicts.defects.size();
    healthy_ += verdicts.defects.empty() ? 1 : 0;
    false_alarms_ += verdicts.false_alarms.size();
  }

  ui::Baseline baseline_;
  base::Path target_;
  std::string lines_;
  std::set<std::string> images_;
  size_t defects_ = 0;
  size_t false_alarms_ = 0;
  size_t healthy_ = 0;
};

}  // namespace

int Dataset(const std::vector<std::string>& inputs,
            const std::string& baseline_file, const std::string& target) {
  Examples examples(ui::Baseline::Load(baseline_file), target);
  for (const std::string& input : inputs) {
    std::filesystem::is_regular_file(input) ? examples.AddCapture(input)
                                            : examples.AddRun(input);
  }
  if (examples.empty())
    throw base::Error(
        fmt::format("No screen is labelled. Run display checks on hosted "
                    "Android, or decide on all errors of a screen with "
                    "`screenproof accept`, which writes {}.",
                    baseline_file));
  base::WriteFile(base::Path(target) / "screenproof.jsonl", examples.lines());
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
  fmt::print("{}: {}\n", target, examples.Describe());
  return kAllPassed;
}

}  // namespace screenproof::cli
