#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "oracle/behavior/behavior_oracle.h"
#include "oracle/display/bare_image.h"
#include "oracle/display/display_oracle.h"
#include "oracle/display/model_review.h"
#include "oracle/list/postcondition.h"
#include "ui/capture_files.h"

namespace screenproof::cli {
namespace {

using Json = nlohmann::ordered_json;

struct Result {
  std::string input;
  ui::Judgement judgement;
};

std::string NameOf(Verdict verdict) {
  return (std::ostringstream() << verdict).str();
}

ui::Judgement JudgeTrace(const ui::Recording& trace) {
  if (trace.claim) return oracle::JudgeClaim(trace);
  ui::Judgement judgement = oracle::JudgeBehavior(trace);
  if (const std::optional<model::Endpoint> endpoint =
          model::Endpoint::FromEnvironment()) {
    model::Chat chat(*endpoint);
    oracle::AskAboutBehavior(chat, trace, judgement);
  }
  return judgement;
}

ui::Judgement Judge(const base::Path& capture, const base::Path& picture,
                    const std::optional<model::Endpoint>& vision, bool review) {
  try {
    if (ui::IsTraceFolder(capture)) return JudgeTrace(ui::LoadTrace(capture));
    ui::Screen screen = ui::LoadScreen(capture);
    if (screen.nodes.empty() && !screen.image.empty())
      screen = oracle::InferWidgets(screen.image);
    ui::Judgement judgement = oracle::JudgeDisplay(screen);
    if (vision) {
      model::Chat chat(*vision);
      oracle::AskModel(chat, screen, {}, "as captured",
                       review || screen.inferred, judgement);
    }
    if (!picture.empty() && !screen.image.empty())
      base::WriteFile(
          picture,
          ui::DrawPanels({oracle::MarkedPanel("", screen, judgement.findings)})
              .EncodePng());
    return judgement;
  } catch (const base::Error& error) {
    return ui::Judgement::CouldNotTell(error.what());
  }
}

Json ToJson(const Rect& box) {
  return {box.left, box.top, box.right, box.bottom};
}

void PrintJson(const std::vector<Result>& results) {
  Json list = Json::array();
  for (const auto& [input, judgement] : results) {
    Json findings = Json::array();
    for (const ui::Finding& finding : judgement.findings) {
      Json repeats = Json::array();
      for (const Rect& box : finding.repeats) repeats.push_back(ToJson(box));
      findings.push_back(
          {{"type", finding.type},
           {"severity", finding.is_error() ? "error" : "warning"},
           {"bounds", ToJson(finding.bounds)},
           {"repeats", repeats},
           {"marks", finding.marks},
           {"evidence", finding.evidence},
           {"explanation", finding.explanation}});
      if (finding.step) findings.back()["step"] = *finding.step;
    }
    list.push_back({{"input", input},
                    {"verdict", NameOf(ui::VerdictOf(judgement))},
                    {"findings", findings},
                    {"summary", judgement.summary()}});
  }
  fmt::print("{}\n", Json{{"version", 1}, {"results", list}}.dump(
                         1, ' ', false, Json::error_handler_t::replace));
}

void PrintText(const std::vector<Result>& results,
               std::map<Verdict, int>& counts) {
  for (const auto& [input, judgement] : results) {
    fmt::print("{:<12} {}: {}\n", NameOf(ui::VerdictOf(judgement)),
               base::Clean(input), judgement.summary());
    for (const ui::Finding& finding : judgement.findings)
      fmt::print("    {} {}: {}\n", finding.is_error() ? "error" : "warning",
                 finding.type, finding.evidence);
  }
  fmt::print("{} passed, {} failed, {} inconclusive\n", counts[Verdict::kPass],
             counts[Verdict::kFail], counts[Verdict::kInconclusive]);
}

}  // namespace

int Check(const CheckOptions& options) {
  const auto& [paths, json, pictures, review] = options;
  const std::optional<model::Endpoint> vision = oracle::VisionModel(review);
  std::vector<Result> results;
  for (const std::string& path : paths) {
    const std::vector<base::Path> captures = ui::FindCaptures(path);
    if (captures.empty())
      results.push_back(
          {path, ui::Judgement::CouldNotTell(
                     "The folder holds no capture. Give .xml hierarchies "
                     "with their images, or trace folders.")});
    for (const base::Path& capture : captures) {
      const std::string name = fmt::format(
          "{:03}-{}.png", results.size() + 1,
          base::FileNameFor(
              (capture.parent_path().filename() / capture.stem()).string()));
      results.push_back(
          {capture.string(),
           Judge(capture,
                 pictures.empty() ? base::Path() : base::Path(pictures) / name,
                 vision, review)});
    }
  }
  std::map<Verdict, int> counts;
  for (const Result& result : results)
    ++counts[ui::VerdictOf(result.judgement)];
  json ? PrintJson(results) : PrintText(results, counts);
  return counts[Verdict::kFail] > 0           ? kSomeFailed
         : counts[Verdict::kInconclusive] > 0 ? kInconclusive
                                              : kAllPassed;
}

}  // namespace screenproof::cli
