#include "report/html.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "report/markup.h"
#include "ui/drawing.h"

namespace screenproof::report {
namespace {

using session::Evidence;

constexpr const char* kHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>screenproof report</title>
<style>
:root { color-scheme: light dark }
body { font: 15px/1.4 system-ui, sans-serif; max-width: 75em; margin: 1.5em auto; padding: 0 1em }
h1 { font-size: 1.4em } h2 { font-size: 1em; margin: 1.2em 0 .4em }
summary { cursor: pointer; overflow-wrap: anywhere; padding: .3em 0 }
body > details { border-top: 1px solid #8885; padding: .2em 0 }
body > details[open] { padding-bottom: 1.2em }
summary b { display: inline-block; width: 7.5em; color: #fff; border-radius: 4px; text-align: center; margin-right: .5em; background: #666 }
.failed > summary b { background: #c62828 } .inconclusive > summary b { background: #9a5b00 }
.flaky > summary b { background: #6a3fb5 } .passed > summary b { background: #237a3b }
small { opacity: .75 }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #8882; padding: .6em; border-radius: 4px; margin: .4em 0; font-size: 13px }
pre.command { user-select: all }
figure { display: inline-block; vertical-align: top; margin: .4em .8em .4em 0; max-width: 100% }
figure img { max-width: 100%; display: block } figcaption { font-size: 13px; overflow-wrap: anywhere }
.film { display: flex; flex-wrap: wrap; gap: .8em }
.film figure { flex: none; margin: 0; width: min-content; min-width: 9em }
.film img, .film svg { max-width: none; display: block; outline: 1px solid #8888; outline-offset: -1px; background: #bbb }
.window { fill: #fff } .control { fill: #0001; stroke: #aaa } .touched { fill: none; stroke: #e61428; stroke-width: 3 }
rect { vector-effect: non-scaling-stroke }
.earlier { margin-left: 1.5em }
</style></head><body>
)";

std::string Block(std::string_view text) {
  constexpr size_t kLongest = 50'000;
  return text.empty()
             ? ""
             : "<pre>" + Escape(base::Shorten(text, kLongest)) + "</pre>\n";
}

std::string Folded(const std::string& title, const std::string& body,
                   bool open = false) {
  return body.empty()
             ? ""
             : fmt::format("<details{}><summary>{}</summary>\n{}</details>\n",
                           open ? " open" : "", title, body);
}

// Those of a problem come first and larger. The rest of a long row are links.
std::string Pictures(const Evidence& evidence, const base::Path& folder) {
  constexpr int kMostProblems = 12;
  constexpr int kMostOthers = 3;
  std::vector<Evidence::Picture> pictures = evidence.pictures();
  std::ranges::stable_partition(pictures, &Evidence::Picture::shows_problem);
  std::string html;
  int problems = 0;
  int others = 0;
  for (const auto& [path, shows_problem] : pictures) {
    const std::string name = path.filename();
    std::string tag;
    try {
      if (shows_problem ? ++problems <= kMostProblems
                        : ++others <= kMostOthers) {
        const ui::Image image =
            ui::Image::Decode(base::ReadFile(path, 64 * base::kMiB));
        const Rect size = image.bounds();
        const int height = shows_problem ? 640 : 320;
        tag = ImageTag(
            ui::DrawPanels(
                {{"", image, {}}},
                height * std::max(size.width(), size.height()) / size.height()),
            name);
      }
    } catch (const base::Error&) {
      // The link remains.
    }
    html += fmt::format(
        "<figure><a href=\"{}\">{}<figcaption>{}</figcaption></a></figure>\n",
        Escape(path.lexically_relative(folder).string()), tag, Escape(name));
  }
  return html;
}

std::string Filmstrip(const ui::Recording& steps, size_t most) {
  if (steps.trace.empty()) return "";
  const size_t first = steps.size() - std::min(most, steps.size());
  std::string html =
      fmt::format("<h2>Steps{}</h2>\n<div class=\"film\">",
                  first == 0 ? "" : fmt::format(" from number {}", first + 1));
  for (size_t i = first; i < steps.size(); ++i) {
    const bool is_last = i == steps.trace.size();
    const ui::Node* const widget = is_last ? nullptr : steps.trace[i].node();
    const std::string caption =
        is_last ? "the last screen" : steps.trace[i].step.ToString();
    html += fmt::format(
        "<figure>{}<figcaption>{}. {}</figcaption></figure>\n",
        FrameOf(steps.screen(i), widget == nullptr ? Rect{} : widget->bounds,
                caption),
        i + 1, Escape(caption));
  }
  return html + "</div>\n";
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

}  // namespace

std::string SectionOf(const TestCase& test, const base::Path& folder) {
  std::string html = Block(test.details);
  if (const Evidence* const evidence = test.evidence.get()) {
    html +=
        Pictures(*evidence, folder) +
        Filmstrip(evidence->recording(), test.is_red() ? 40 : 10) +
        Folded("Crash log", Block(base::Join(evidence->crash_logs(), "\n\n")),
               test.is_red()) +
        Folded("What was checked and tried",
               Block(base::Join(evidence->notes(), "\n")), !test.is_red());
  }
  html += Exchanges(test.exchanges);
  if (!test.rerun.empty())
    html += "<h2>To run it again</h2>\n<pre class=\"command\">" +
            Escape(test.rerun) + "</pre>\n";
  return html;
}

std::string AfterEarlier(const std::string& section,
                         const std::string& earlier) {
  return earlier.empty()
             ? section
             : section + "<div class=\"earlier\">" +
                   Folded("The attempt before", earlier, true) + "</div>\n";
}

std::string PageOf(const std::vector<Result>& results,
                   const std::vector<std::string>& sections) {
  constexpr size_t kMostOpen = 10;
  const Totals totals(results);
  std::string html = fmt::format("{}<h1>{}</h1>\n", kHead, totals.ToString());
  for (size_t i = 0; i < results.size(); ++i) {
    const Result& result = results[i];
    const bool is_red = static_cast<int>(i) < totals.failures + totals.errors;
    html += fmt::format(
        "<details class=\"{0}\" id=\"{1}\"{2}><summary><b>{0}</b>{3} "
        "<small>{4:.1f} s</small></summary>\n{5}</details>\n",
        result.word(), Escape(result.key),
        is_red && i < kMostOpen ? " open" : "",
        Escape(result.suite + "." + result.name), result.seconds, sections[i]);
  }
  return html + "</body></html>\n";
}

}  // namespace screenproof::report
