#include "report/page.h"

#include <fmt/chrono.h>

#include <ctime>
#include <set>

#include "base/text.h"
#include "report/markup.h"

namespace screenproof::report {

namespace {

constexpr const char* kHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>screenproof report</title>
<style>
:root { color-scheme: light dark }
body { font: 15px/1.4 system-ui, sans-serif; max-width: 75em; margin: 1.5em auto; padding: 0 1em; overflow-wrap: anywhere }
h1 { font-size: 1.4em; margin: .2em 0 } h2 { font-size: 1.15em; margin: 1.2em 0 .4em } h3 { font-size: 1em; margin: 1em 0 .4em }
p { margin: .5em 0 } li { margin: .4em 0 } ul { padding-left: 1.2em } small { opacity: .75 }
summary { cursor: pointer; padding: .3em 0 }
.test { border-top: 1px solid #8885; padding: .2em 0 } .test[open] { padding-bottom: 1.2em }
.test > summary .why { display: block; margin-left: 1.1em } .test[open] > summary .why { display: none }
[id] { scroll-margin-top: 4em }
b[class] { display: inline-block; padding: 0 .5em; color: #fff; border-radius: 4px; background: #666; white-space: nowrap }
b.failed, b.defect { background: #c62828 } b.inconclusive, b.warning { background: #9a5b00 }
b.flaky, b.accepted { background: #6a3fb5 } b.passed, b.fine { background: #237a3b }
pre { white-space: pre-wrap; background: #8882; padding: .6em; border-radius: 4px; margin: .4em 0; font-size: 13px }
pre.command { user-select: all }
.problems, .pictures, .film { display: flex; flex-wrap: wrap; gap: .8em; margin: .6em 0 }
figure { margin: 0; max-width: 100% } figcaption { font-size: 13px; width: 0; min-width: 100% } .film figure { min-width: 9em }
img { display: block; max-width: 100%; outline: 1px solid #8888; outline-offset: -1px }
.problems img { max-height: 42em } .pictures img { max-height: 24em } .film img { max-height: 30em } .look img { height: 9em; max-width: none }
.zoom > summary { display: block; padding: 0; cursor: zoom-in }
.zoom[open] > summary { position: fixed; inset: 0; z-index: 1; background: #000d; cursor: zoom-out }
.zoom[open] > summary img { width: 100%; height: 100%; max-height: none; object-fit: contain; outline: 0 }
.wide { overflow-x: auto } table { border-collapse: collapse; font-size: 13px }
th, td { border: 1px solid #8885; padding: .4em; text-align: left; vertical-align: top; overflow-wrap: normal }
.look { display: inline-block; vertical-align: top; margin-right: .4em }
.earlier { margin-left: 1.5em } dt { font-weight: bold; margin-top: .4em }
</style></head><body>
)";

constexpr const char* kLegend = R"(<dl>
<dt>failed</dt><dd>The test saw the app do something wrong.</dd>
<dt>inconclusive</dt><dd>The test could not tell whether the app is right. Its message says what would help.</dd>
<dt>flaky</dt><dd>The test passed only when it was run again.</dd>
<dt>warning</dt><dd>Something worth a look, which fails no test.</dd>
<dt>Pictures</dt><dd>Click one to enlarge it, and again to close it. A red frame marks a defect, or the widget that a step
touches. An orange frame marks a warning, and a green one the same widget or row where it was right. Thin violet frames number
the widgets that were checked, and messages call those numbers marks.</dd>
<dt>posture</dt><dd>A state of the window, such as the small pane of split-screen or a large font.</dd>
<dt>bystander</dt><dd>A second item that a list check makes, to see that the operation leaves other items alone.</dd>
<dt>planner</dt><dd>Who chose the steps: screenproof's rules, a model, or a flow, which is a saved list of steps.</dd>
<dt>then</dt><dd>What the check did after the operation, to confirm its verdict.</dd>
</dl>)";

std::string Badge(const Result& result) {
  return fmt::format(R"(<b class="{0}">{0}</b>)", result.word()) +
         (result.warnings == 0
              ? ""
              : fmt::format(R"( <b class="warning">{} warning{}</b>)",
                            result.warnings, result.warnings == 1 ? "" : "s"));
}

std::string Heading(const std::vector<Result>& results) {
  std::set<std::string> apps;
  for (const Result& result : results) apps.insert(result.app);
  apps.erase("");
  return fmt::format("<small>{}{}{:%Y-%m-%d %H:%M} UTC</small>\n<h1>{}</h1>\n",
                     Escape(base::Join({apps.begin(), apps.end()}, ", ")),
                     apps.empty() ? "" : " &middot; ",
                     fmt::gmtime(std::time(nullptr)),
                     Totals(results).ToString());
}

std::string Overview(const std::vector<Result>& results) {
  std::string items;
  for (const Result& result : results) {
    if (result.is_red() || result.flaky || result.warnings > 0)
      items += fmt::format("<li>{} <a href=\"#{}\">{}</a> {}</li>\n",
                           Badge(result), Escape(result.key),
                           Escape(result.suite + "." + result.name),
                           Escape(result.summary));
  }
  if (items.empty()) return "";
  const Totals totals(results);
  return fmt::format(
      "<h2>What needs attention</h2>\n<ul>{}</ul>\n<p>{}{}</p>\n<h2>All "
      "tests</h2>\n",
      items,
      totals.failures == 0 ? ""
                           : "A failed test has seen the app do something "
                             "wrong: open it for the pictures and the steps. ",
      totals.errors == 0 ? ""
                         : "An inconclusive test could not tell: do what its "
                           "message says, and run it again.");
}

}  // namespace

std::string PageOf(const std::vector<Result>& results,
                   const std::vector<std::string>& sections) {
  constexpr size_t kMostOpen = 3;
  std::string html = kHead + Heading(results) + Overview(results);
  for (size_t i = 0; i < results.size(); ++i) {
    const Result& result = results[i];
    // A browser opens a closed element when a link leads into it.
    html += fmt::format(
        "<details class=\"test\"{}><summary>{} {} <small>{:.1f} "
        "s</small><small class=\"why\">{}</small></summary>\n<div "
        "id=\"{}\">{}</div></details>\n",
        (result.is_red() && i < kMostOpen) || results.size() == 1 ? " open"
                                                                  : "",
        Badge(result), Escape(result.suite + "." + result.name), result.seconds,
        Escape(result.summary), Escape(result.key), sections[i]);
  }
  return html + Folded("How to read this page", kLegend) + "</body></html>\n";
}

}  // namespace screenproof::report
