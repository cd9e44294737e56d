#include "report/section.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "report/markup.h"
#include "report/screen_table.h"
#include "ui/drawing.h"

namespace screenproof::report {

namespace {

using session::Evidence;

// A text in which the path of each picture links to it.
std::string LinkedBlock(std::string_view text, const Evidence* evidence,
                        const base::Path& folder) {
  std::string html = Block(text);
  if (evidence != nullptr) {
    for (const Evidence::Picture& picture : evidence->pictures())
      html = base::ReplaceAll(
          html, Escape(picture.path.string()),
          fmt::format(R"(<a href="#{}">{}</a>)", AnchorOf(picture.path),
                      Escape(picture.path.filename().string())));
  }
  return folder.empty()
             ? html
             : base::ReplaceAll(html, Escape((folder / "").string()), "");
}

std::string Pictures(const Evidence& evidence, bool of_problems) {
  std::set<base::Path> in_table;
  if (HasScreenTable(evidence)) {
    for (const Evidence::Look& look : evidence.looks())
      in_table.insert(look.picture);
  }
  std::string html;
  for (const Evidence::Picture& picture : evidence.pictures()) {
    if (picture.shows_problem == of_problems &&
        (of_problems || !in_table.contains(picture.path)))
      html += fmt::format(
          "<figure id=\"{}\">{}<figcaption>{}</figcaption></figure>\n",
          AnchorOf(picture.path), Zoomable(picture.jpeg, picture.title),
          Escape(picture.title));
  }
  return html.empty()
             ? ""
             : fmt::format("<div class=\"{}\">{}</div>\n",
                           of_problems ? "problems" : "pictures", html);
}

std::string Steps(const ui::Recording& steps, bool is_open) {
  if (steps.trace.empty()) return "";
  std::string html = "<div class=\"film\">";
  for (size_t i = 0; i < steps.trace.size(); ++i) {
    const ui::Moment& moment = steps.trace[i];
    const std::string caption =
        fmt::format("{}. {}", i + 1, moment.step.ToString());
    std::string jpeg = moment.frame != nullptr ? *moment.frame : "";
    if (jpeg.empty() && moment.before != nullptr)
      jpeg = ui::FrameOf(moment.before->image, moment.node() == nullptr
                                                   ? Rect{}
                                                   : moment.node()->bounds);
    html += fmt::format("<figure>{}<figcaption>{}</figcaption></figure>\n",
                        jpeg.empty() ? "" : Zoomable(jpeg, caption),
                        Escape(caption));
  }
  if (steps.last != nullptr && !steps.last->image.empty())
    html += fmt::format(
        "<figure>{}<figcaption>the last screen</figcaption></figure>\n",
        Zoomable(ui::FrameOf(steps.last->image, {}), "the last screen"));
  return Folded(fmt::format("Steps: {}", steps.trace.size()), html + "</div>\n",
                is_open);
}

std::string Exchanges(const std::vector<model::Exchange>& exchanges) {
  std::string html;
  std::string instructions;
  int tokens = 0;
  for (const model::Exchange& exchange : exchanges) {
    tokens += exchange.tokens;
    if (exchange.prompt.empty()) continue;
    if (std::exchange(instructions, exchange.instructions) !=
        exchange.instructions)
      html += Folded("Instructions", Block(instructions));
    html += Folded(fmt::format("Prompt{}, {}",
                               exchange.has_picture ? " with a picture" : "",
                               exchange.tokens == 0
                                   ? "from the cache"
                                   : fmt::format("{} tokens", exchange.tokens)),
                   Block(exchange.prompt)) +
            Block(exchange.reply);
  }
  return Folded(
      fmt::format("Model: {} exchanges, {} tokens", exchanges.size(), tokens),
      html);
}

std::string WhatToDo(const TestCase& test, const base::Path& folder) {
  std::string html;
  if (test.is_red() && test.evidence != nullptr &&
      !test.evidence->new_findings().empty())
    html +=
        "<p>To let these display defects stay for now, run this beside your "
        "tests, with the path of this report's folder. From a CI server, "
        "download that folder first:</p>\n" +
        Command(fmt::format(
            "screenproof accept {} {} --reason \"why they may stay\"",
            base::ShellWord(folder.filename().string()),
            base::Join(test.evidence->new_findings(), " ")));
  if (!test.rerun.empty()) {
    const std::string portable =
        test.project.empty()
            ? test.rerun
            : base::ReplaceAll(test.rerun, (test.project / "").string(), "./");
    html += fmt::format(
        "<p>To run it again{}:</p>\n{}",
        portable == test.rerun ? "" : ", in the folder of your tests",
        Command(portable));
  }
  return html;
}

}  // namespace

std::string SectionOf(const TestCase& test, const base::Path& folder) {
  // A longer message would push its pictures out of sight.
  constexpr size_t kMostLinesAbovePictures = 30;
  const Evidence* const evidence = test.evidence.get();
  const std::string details = LinkedBlock(test.details, evidence, folder);
  if (evidence == nullptr)
    return details + WhatToDo(test, folder) + Exchanges(test.exchanges);
  const std::string problems = Pictures(*evidence, true);
  return (base::Lines(test.details).size() > kMostLinesAbovePictures
              ? problems + details
              : details + problems) +
         (test.is_red() ? WhatToDo(test, folder) : "") +
         Folded("Warnings",
                LinkedBlock(
                    base::Join(WarningsIn(base::Join(evidence->notes(), "\n") +
                                          "\n" + test.details),
                               "\n"),
                    evidence, folder),
                true) +
         Folded("Crash log", Block(base::Join(evidence->crash_logs(), "\n\n")),
                test.is_red()) +
         (HasScreenTable(*evidence) ? ScreenTable(*evidence) : "") +
         Pictures(*evidence, false) +
         Steps(evidence->recording(), test.is_red()) +
         Folded(
             "What was checked and tried",
             LinkedBlock(base::Join(evidence->notes(), "\n"), evidence, folder),
             !test.is_red() && !HasScreenTable(*evidence)) +
         Exchanges(test.exchanges) +
         (test.is_red() ? "" : WhatToDo(test, folder));
}

std::string AfterEarlier(const std::string& section,
                         const std::string& earlier) {
  return earlier.empty()
             ? section
             : section + "<div class=\"earlier\">" +
                   Folded("The attempt before", earlier, true) + "</div>\n";
}

}  // namespace screenproof::report
