// Builders of screens, for tests.

#ifndef SCREENPROOF_TESTS_UNIT_FIXTURES_H_
#define SCREENPROOF_TESTS_UNIT_FIXTURES_H_

#include <fmt/core.h>

#include <functional>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "base/error.h"
#include "ui/hierarchy.h"
#include "ui/step.h"

namespace screenproof::test {

// A node of the app "app.test", as XML.
inline std::string Xml(const std::string& kind, const Rect& bounds,
                       const std::string& attributes = "",
                       const std::string& children = "") {
  return fmt::format(
      R"(<node class="android.widget.{}" package="app.test" bounds="{}" {}>{}</node>)",
      kind, ui::ToString(bounds), attributes, children);
}

inline std::string Label(const std::string& text, const Rect& bounds,
                         const std::string& attributes = "") {
  return Xml("TextView", bounds,
             fmt::format(R"(text="{}" {})", text, attributes));
}

inline std::string Button(const std::string& text, const Rect& bounds,
                          const std::string& attributes = "") {
  return Xml("Button", bounds,
             fmt::format(R"(text="{}" clickable="true" {})", text, attributes));
}

inline std::string List(const std::vector<std::string>& titles,
                        const std::string& kind = "ListView") {
  std::string rows;
  int top = 100;
  for (const std::string& title : titles) {
    rows += Xml("LinearLayout", {0, top, 400, top + 50}, R"(clickable="true")",
                Label(title, {10, top, 390, top + 50}));
    top += 50;
  }
  return Xml(kind, {0, 100, 400, 700}, "", rows);
}

// A 400x800 display at one pixel to the dp.
inline ui::Screen Page(const std::string& children, int height = 800) {
  ui::Screen screen = ui::ParseHierarchy(
      "<hierarchy>" + Xml("FrameLayout", {0, 0, 400, height}, "", children) +
      "</hierarchy>");
  screen.task = {0, 0, 400, height};
  screen.density = 160;
  return screen;
}

inline ui::ScreenPtr SharedPage(const std::string& children) {
  return std::make_shared<const ui::Screen>(Page(children));
}

// A step that was taken on a widget, or a key for -1.
inline ui::Moment Took(ui::Step::Kind kind, const ui::ScreenPtr& before,
                       int widget, const ui::ScreenPtr& after,
                       const std::string& text = "",
                       const std::string& own_title = "") {
  ui::Moment moment{
      {.kind = kind, .text = text}, before, after, widget, ui::Issue({})};
  if (widget >= 0)
    moment.step.target = ui::TargetFor(*before, (*before)[widget], {own_title});
  if (kind == ui::Step::Kind::kType) moment.held = text;
  return moment;
}

// The message of the Error that a call throws, or "no error".
inline std::string ErrorOf(const std::function<void()>& call) {
  try {
    call();
  } catch (const base::Error& error) {
    return error.what();
  }
  return "no error";
}

// Seeded damage to a sample: bytes changed, dropped and repeated, and ends cut.
inline std::vector<std::string> Mutations(const std::string& sample,
                                          int count = 500) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 random(20261225);
  std::vector<std::string> mutations;
  for (int i = 0; i < count; ++i) {
    std::string text = sample;
    for (size_t edits = 1 + random() % 4; edits > 0 && !text.empty(); --edits) {
      const size_t at = random() % text.size();
      switch (random() % 4) {
        case 0:
          text[at] = static_cast<char>(random());
          break;
        case 1:
          text.erase(at, random() % 12);
          break;
        case 2:
          text.insert(at, text.substr(random() % text.size(), random() % 20));
          break;
        default:
          text.resize(random() % 3 == 0 ? at : text.size());
      }
    }
    mutations.push_back(text);
  }
  return mutations;
}

}  // namespace screenproof::test

#endif  // SCREENPROOF_TESTS_UNIT_FIXTURES_H_
