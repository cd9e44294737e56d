// Asks a model about a trace, and believes only what holds up.

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "oracle/behavior/behavior_oracle.h"
#include "oracle/behavior/prompts.h"
#include "ui/drawing.h"

namespace screenproof::oracle {
namespace {

constexpr int kQueries = 2;

nlohmann::json Ask(model::Chat& chat, const model::Question& question) {
  const std::optional<std::string> answer =
      chat.Ask(question, base::Deadline(std::chrono::minutes(3)));
  if (!answer) throw base::Error(chat.last_problem());
  return nlohmann::json::parse(*answer);
}

const ui::Node* Quoted(const ui::Screen& screen, const std::string& quote) {
  const auto found =
      std::ranges::find_if(screen.nodes, [&](const ui::Node& node) {
        return base::Contains(base::Fold(node.text), quote) ||
               base::Contains(base::Fold(node.description), quote);
      });
  return found == screen.nodes.end() ? nullptr : &*found;
}

// Nothing if the reply claims no bug, or names what the trace does not have.
std::optional<ui::Finding> Ground(const ui::Recording& trace,
                                  const nlohmann::json& reply) {
  const std::string quote =
      base::Fold(base::ReplaceAll(reply["quote"], "…", ""));
  if (reply["category"] == "none" || quote.empty() ||
      reply["step"] < FirstStepShown(trace) || reply["step"] < 0 ||
      reply["step"] >= trace.size())
    return std::nullopt;
  const size_t step = reply["step"];
  const ui::Node* const node = Quoted(trace.screen(step), quote);
  if (node == nullptr &&
      !base::Contains(base::Fold(trace.screen(step).toast), quote) &&
      (step == 0 || Quoted(trace.screen(step - 1), quote) == nullptr))
    return std::nullopt;
  return ui::Finding{.type = reply["category"],
                     .bounds = node == nullptr ? Rect{} : node->bounds,
                     .evidence = fmt::format(
                         "at step {}, of {}, the model says {}", step,
                         base::Quote(reply["quote"].get<std::string>()),
                         base::Quote(reply["reason"].get<std::string>(), 300)),
                     .widget = quote,
                     .step = step};
}

// True once a claim is confirmed.
bool RunPrompt(model::Chat& chat, const ui::Recording& trace,
               const model::Question& question,
               std::vector<ui::Finding>& findings) {
  for (int i = 0; i < kQueries; ++i) {
    std::optional<ui::Finding> claim = Ground(trace, Ask(chat, question));
    // A claim gets one second look, however often it is made.
    if (!claim || std::ranges::any_of(findings, [&](const ui::Finding& other) {
          return other.step == claim->step && other.widget == claim->widget;
        }))
      continue;
    const nlohmann::json look =
        Ask(chat, {SecondLookInstructions(),
                   fmt::format("{}\nThe claim: {}, {}\n", question.text,
                               claim->type, claim->evidence),
                   question.image, SecondLookSchema()});
    const bool confirmed = look["verdict"] == "bug";
    if (!confirmed) claim->severity = ui::Finding::Severity::kWarning;
    claim->explanation =
        confirmed ? "A second look found no innocent explanation."
                  : "A second look thinks " +
                        base::Quote(look["innocent"].get<std::string>(), 300);
    findings.push_back(std::move(*claim));
    if (confirmed) return true;
  }
  return false;
}

}  // namespace

void AskAboutBehavior(model::Chat& chat, const ui::Recording& trace,
                      ui::Judgement& judgement) {
  if (ui::VerdictOf(judgement) != Verdict::kPass) return;
  const std::string steps = ExtractText(trace);
  const ui::Image& last = trace.last->image;
  const bool sees = chat.has_vision() && !last.empty();
  try {
    if (!RunPrompt(chat, trace, {LogicInstructions(), steps, "", ClaimSchema()},
                   judgement.findings) &&
        sees)
      RunPrompt(chat, trace,
                {DisplayInstructions(), steps,
                 ui::DrawPanels({{"", last, {}}}).EncodePng(), ClaimSchema()},
                judgement.findings);
    judgement.seen.push_back(
        fmt::format("the model read steps {} to {}{}", FirstStepShown(trace),
                    trace.size() - 1, sees ? " and saw the last" : ""));
  } catch (const base::Error& error) {
    judgement.findings.push_back(
        {.type = "no_model",
         .severity = ui::Finding::Severity::kWarning,
         .evidence = fmt::format(
             "the model was of no use, so only the rules have judged: {}",
             error.what()),
         .explanation = "`screenproof doctor` tries the model."});
  }
}

}  // namespace screenproof::oracle
