#include "oracle/display/display_oracle.h"

#include <fmt/core.h>

#include <algorithm>

#include "oracle/display/ink.h"
#include "oracle/display/scene.h"
#include "ui/marks.h"

namespace screenproof::oracle {
namespace {

using ui::Finding;

// Why the pixels cannot be judged, or an empty string.
std::string ProblemWithPixels(const ui::Screen& screen) {
  if (screen.image.empty())
    return "there is no screenshot. Put one beside the hierarchy, or check "
           "that the window is not secure";
  const Rect window = screen.Window();
  for (const ui::Node& node : screen.nodes) {
    if (!node.not_drawn.empty() && node.bounds.area() * 4 > window.area()) {
      return fmt::format(
          "much of the window is a {}, which hosted Android cannot draw. Run "
          "this test on an emulator or a phone",
          node.not_drawn);
    }
  }
  const Rect visible = window.Intersect(screen.image.bounds());
  if (visible.area() * 10 < window.area() * 9) {
    return fmt::format(
        "the screenshot {} does not hold the window {}. Capture both at the "
        "display's size",
        ui::ToString(screen.image.bounds()), ui::ToString(window));
  }
  // The system's bars are drawn even over a secure window.
  const int margin =
      screen.IsPopup() ? 0 : std::min(screen.Dp(24), visible.height() / 4);
  const Rect content{visible.left, visible.top + margin, visible.right,
                     visible.bottom - 2 * margin};
  for (int y = content.top; y < content.bottom; ++y) {
    for (int x = content.left; x < content.right; x += 2) {
      if (Contrasts(screen.image.at(x, y),
                    screen.image.at(content.left, content.top)))
        return "";
    }
  }
  return "the screenshot is blank. Check that the screen is on and has loaded, "
         "and that the window is not secure (FLAG_SECURE)";
}

// Two findings about the same widget, or one and its label, are one defect.
bool Repeats(const ui::Screen& screen, const Finding& earlier,
             const Finding& later) {
  if (earlier.nodes.empty() || later.nodes.empty() ||
      earlier.type == "null_display" ||
      (later.is_error() && !earlier.is_error()))
    return false;
  const ui::Node& victim = screen[later.nodes.front()];
  return std::ranges::any_of(earlier.nodes, [&](int index) {
    return index == victim.index ||
           screen.ControlOf(victim) == &screen[index] ||
           screen.ControlOf(screen[index]) == &victim;
  });
}

bool IsIgnored(const ui::Screen& screen, const Finding& finding,
               const DisplayContext& context) {
  for (const ui::Query& query : context.ignored) {
    // A lost control is found only at full size.
    const ui::Screen& where =
        finding.nodes.empty() ? *context.full_size : screen;
    const std::vector<int>& nodes =
        finding.nodes.empty() ? finding.full_size_nodes : finding.nodes;
    for (const ui::Node* const ignored : query.FindAll(where)) {
      if (std::ranges::any_of(nodes, [&](int index) {
            return ignored->Holds(where[index]) ||
                   where.ControlOf(*ignored) == &where[index];
          }))
        return true;
    }
  }
  return false;
}

}  // namespace

ui::Judgement JudgeDisplay(const ui::Screen& screen,
                           const DisplayContext& context) {
  const ui::Marks marks(screen);
  if (marks.nodes().empty()) {
    return {
        Verdict::kInconclusive,
        {},
        screen.nodes.empty()
            ? "there is no view hierarchy. Put an .xml dump beside the image"
            : "the hierarchy has no text, image or control to check. Wait for "
              "the screen to load"};
  }
  const bool comparable = context.full_size != nullptr &&
                          ProblemWithPixels(*context.full_size).empty();
  const Scene scene{screen, marks, comparable ? context.full_size : nullptr,
                    context.typed};
  const std::string problem = ProblemWithPixels(screen);

  ui::Judgement judgement;
  for (const auto check : {&FindNullText, &FindTextOverlap, &FindOcclusion,
                           &FindTruncation, &FindLostControls}) {
    if (check != &FindNullText && !problem.empty()) break;
    for (Finding& finding : check(scene)) {
      if (IsIgnored(screen, finding, context) ||
          std::ranges::any_of(judgement.findings, [&](const Finding& earlier) {
            return Repeats(screen, earlier, finding);
          }))
        continue;
      for (const int index : finding.nodes) {
        if (const int number = marks.NumberOf(index); number > 0)
          finding.marks.push_back(number);
        const ui::Node* const twin = scene.AtFullSize(screen[index]);
        if (twin != nullptr) finding.full_size_nodes.push_back(twin->index);
      }
      judgement.findings.push_back(std::move(finding));
    }
  }
  judgement.verdict =
      std::ranges::any_of(judgement.findings, &Finding::is_error)
          ? Verdict::kFail
      : problem.empty() ? Verdict::kPass
                        : Verdict::kInconclusive;
  judgement.summary =
      problem.empty() ? fmt::format("{} widgets checked", marks.nodes().size())
                      : problem;
  return judgement;
}

ui::Panel MarkedPanel(const std::string& caption, const ui::Screen& screen,
                      const std::vector<Finding>& findings) {
  ui::Panel panel{caption, screen.image, ui::Marks(screen).Outlines()};
  for (const Finding& finding : findings) {
    panel.outlines.push_back({finding.bounds, finding.type,
                              finding.is_error()
                                  ? ui::Outline::Tone::kBad
                                  : ui::Outline::Tone::kWarning});
  }
  return panel;
}

}  // namespace screenproof::oracle
