#include "oracle/display/display_oracle.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "oracle/display/bare_image.h"
#include "oracle/display/display_rules.h"
#include "oracle/display/own_rule.h"
#include "oracle/display/scene.h"
#include "ui/compare.h"
#include "ui/marks.h"

namespace screenproof::oracle {
namespace {

using ui::Finding;
using ui::Node;

// The same in the next run, in another posture and in another row: a text
// counts only if it is the app's own.
std::string StableName(const ui::Screen& screen, const Node& node,
                       const std::vector<std::string>& typed,
                       bool is_of_style = false) {
  const Node* named = &node;
  while (named->id.empty() && named->parent >= 0)
    named = screen.ParentOf(*named);
  std::string name = base::Clean(node.ShortClass());
  if (!named->id.empty())
    name += fmt::format(" {}id/{}", named == &node ? "" : "in ",
                        base::Clean(named->ShortId()));
  std::string label = node.editable ? node.hint : screen.LabelOf(node);
  const bool is_own = std::any_of(
      &node, &node + (node.end - node.index),
      [&](const Node& part) { return part.constant && part.text == label; });
  // An id is enough, unless rows share it.
  const bool by_id =
      named == &node && !node.id.empty() &&
      (is_of_style || screen.ScrollerOf(node) == nullptr || !is_own ||
       std::ranges::count(screen.nodes, node.id, &Node::id) == 1);
  const bool is_data =
      !is_own && !node.text.empty() && !node.editable &&
      (screen.ScrollerOf(node) != nullptr ||
       std::ranges::any_of(typed, [&](const std::string& text) {
         return !text.empty() && base::Contains(label, text);
       }));
  std::erase_if(label, [](char c) { return c >= '0' && c <= '9'; });
  return by_id || is_data || label.empty()
             ? name
             : name + " " + base::Quote(base::Fold(label), 40);
}

bool IsIgnored(const ui::Screen& screen, const Finding& finding,
               const DisplayContext& context) {
  // What is lost is found only at full size.
  const bool lost = finding.nodes.empty() && context.full_size != nullptr;
  const ui::Screen& where = lost ? *context.full_size : screen;
  const std::vector<int>& nodes =
      lost ? finding.full_size_nodes : finding.nodes;
  return std::ranges::any_of(context.ignored, [&](const Exemption& exemption) {
    if (!exemption.type.empty() && exemption.type != finding.type) return false;
    if (!exemption.widgets) return true;
    return std::ranges::any_of(
        exemption.widgets->FindAll(where), [&](const Node* ignored) {
          return std::ranges::any_of(nodes, [&](int index) {
            return ignored->Holds(where[index]) ||
                   where.ControlOf(*ignored) == &where[index];
          });
        });
  });
}

// A covered text also looks cut, and a cut button also looks squeezed.
bool Explains(const ui::Screen& screen, const Finding& earlier,
              const Finding& later) {
  if (earlier.nodes.empty() || later.nodes.empty() || earlier.stands_alone ||
      later.stands_alone || earlier.type == "missing_image" ||
      (later.is_error() && !earlier.is_error()))
    return false;
  if (earlier.type == later.type && later.nodes.size() > 1)
    return std::ranges::is_permutation(earlier.nodes, later.nodes);
  const Node& victim = screen[later.nodes.front()];
  const auto is_victim = [&](int index) {
    return index == victim.index ||
           screen.ControlOf(victim) == &screen[index] ||
           screen.ControlOf(screen[index]) == &victim;
  };
  return earlier.type == "text_overlap"
             ? std::ranges::any_of(earlier.nodes, is_victim)
             : is_victim(earlier.nodes.front());
}

bool IsLoss(const Finding& finding) { return finding.lacks_room; }

// What a window has no room for is one finding. It is named for the last
// widget, which is the first to go in any posture.
bool JoinLoss(Finding& finding, std::vector<Finding>& all) {
  constexpr size_t kMostTold = 4;
  const auto earlier = std::ranges::find_if(all, [&](const Finding& other) {
    return IsLoss(other) && other.severity == finding.severity;
  });
  if (earlier == all.end()) return false;
  earlier->others.push_back(std::exchange(earlier->widget, finding.widget));
  if (earlier->others.size() <= kMostTold)
    earlier->evidence += earlier->others.size() < kMostTold
                             ? "; " + finding.evidence
                             : "; and more";
  earlier->full_size_nodes.insert(earlier->full_size_nodes.end(),
                                  finding.full_size_nodes.begin(),
                                  finding.full_size_nodes.end());
  return true;
}

void Add(const Scene& scene, std::vector<Finding> findings,
         ui::Judgement& judgement) {
  constexpr size_t kMostFindings = 100;
  const ui::Screen& screen = scene.screen;
  const DisplayContext& context = scene.context;
  std::vector<Finding> all = std::exchange(judgement.findings, {});
  const size_t known = all.size();
  for (Finding& finding : findings) {
    if ((all.size() >= kMostFindings && !finding.is_error()) ||
        all.size() >= 2 * kMostFindings ||
        IsIgnored(screen, finding, context) ||
        std::ranges::any_of(all, [&](const Finding& earlier) {
          return Explains(screen, earlier, finding);
        }))
      continue;
    for (const int index : finding.nodes) {
      if (const int number = scene.marks.NumberOf(index); number > 0)
        finding.marks.push_back(number);
      if (const Node* const twin = scene.AtFullSize(screen[index]))
        finding.full_size_nodes.push_back(twin->index);
    }
    if (!finding.nodes.empty()) {
      // A colour belongs to the layout that all rows share.
      finding.widget +=
          StableName(screen, screen[finding.nodes.front()], context.typed,
                     finding.type == "unreadable_text");
    } else if (!finding.full_size_nodes.empty()) {
      finding.widget = StableName(
          *context.full_size,
          (*context.full_size)[finding.full_size_nodes.front()], context.typed);
    }
    if (IsLoss(finding) && JoinLoss(finding, all)) continue;
    all.push_back(std::move(finding));
  }
  for (size_t i = 0; i < all.size(); ++i) {
    Finding& finding = all[i];
    const auto same =
        std::ranges::find_if(judgement.findings, [&](const Finding& other) {
          return i >= known && other.type == finding.type &&
                 other.widget == finding.widget &&
                 other.severity == finding.severity;
        });
    if (same == judgement.findings.end()) {
      judgement.findings.push_back(std::move(finding));
    } else {
      same->repeats.push_back(finding.bounds);
    }
  }
  if (all.size() >= kMostFindings)
    judgement.unjudged.push_back(
        fmt::format("the screen has over {} findings, and the rest were not "
                    "listed. Mend or "
                    "ignore these first",
                    kMostFindings));
}

}  // namespace

std::string ProblemWithPixels(const ui::Screen& screen) {
  if (screen.image.empty())
    return "there is no screenshot. Put one beside the hierarchy, or check "
           "that the window is not secure";
  const Rect window = screen.Window();
  for (const ui::Node& node : screen.nodes) {
    if (!node.not_drawn.empty() && node.is_web())
      return fmt::format(
          "a {} is open, which no screenshot shows. Answer it first",
          node.not_drawn);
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

void AddFindings(const ui::Screen& screen, const DisplayContext& context,
                 std::vector<Finding> findings, ui::Judgement& judgement) {
  const ui::Marks marks(screen);
  Add(Scene(screen, marks, context), std::move(findings), judgement);
}

ui::Judgement JudgeDisplay(const ui::Screen& screen,
                           const DisplayContext& context) {
  const ui::Marks marks(screen);
  const Scene scene(screen, marks, context);
  ui::Judgement judgement;
  if (screen.inferred) {
    judgement.unjudged = {
        "there is no view hierarchy, so only lines that are cut in half were "
        "looked for. Put an .xml dump beside the image, or set a vision model"};
    Add(scene, FindCutLines(screen), judgement);
    return judgement;
  }
  if (marks.nodes().empty())
    return ui::Judgement::CouldNotTell(
        "the hierarchy has no text, image or control to check. Wait for the "
        "screen to load");
  if (marks.is_over_limit())
    return ui::Judgement::CouldNotTell(fmt::format(
        "the screen has more than {} widgets, which is the limit of a display "
        "check. Check a screen with fewer",
        ui::Marks::kMost));
  const std::string problem = ProblemWithPixels(screen);
  judgement = problem.empty() ? ui::Judgement::Saw(fmt::format(
                                    "{} widgets checked", marks.nodes().size()))
                              : ui::Judgement::CouldNotTell(problem);
  std::vector<Finding> findings;
  for (const DisplayRule& rule : DisplayRules()) {
    if (problem.empty() || !rule.needs_pixels)
      std::ranges::move(rule.find(scene), std::back_inserter(findings));
  }
  for (const OwnRule& rule : context.own_rules) {
    if (problem.empty())
      std::ranges::move(RunOwnRule(rule, scene), std::back_inserter(findings));
  }
  Add(scene, std::move(findings), judgement);
  return judgement;
}

std::set<std::string> WidgetNames(const ui::Screen& screen,
                                  const std::vector<std::string>& typed) {
  std::set<std::string> names;
  for (const Node& node : screen.nodes)
    names.insert(StableName(screen, node, typed));
  return names;
}

bool IsUnchanged(const ui::Screen& screen, const DisplayContext& context) {
  // A text cursor blinks.
  constexpr double kNoise = 0.001;
  const ui::Screen& full = *context.full_size;
  const Rect window = screen.Window();
  if (context.language_differs) {
    std::set<std::string> texts;
    for (const Node& node : full.nodes) texts.insert(node.text);
    return std::ranges::all_of(screen.nodes, [&](const Node& node) {
      return texts.contains(node.text);
    });
  }
  if (context.night_differs && window != full.Window())
    return Ink(screen.image, window).background() ==
           Ink(full.image, full.Window()).background();
  return window == full.Window() && screen.hinge == full.hinge &&
         ui::Same(full, screen, ui::Level::kExact) &&
         (!context.night_differs ||
          PixelDifference(screen.image, window, full.image, window) < kNoise);
}

ui::Panel MarkedPanel(const std::string& caption, const ui::Screen& screen,
                      const std::vector<Finding>& findings) {
  ui::Panel panel{caption, screen.image, ui::Marks(screen).Outlines()};
  // A reader needs only the marks that a finding names.
  std::erase_if(panel.outlines, [&](const ui::Outline& mark) {
    return std::ranges::none_of(findings, [&](const Finding& finding) {
      return std::ranges::any_of(finding.marks, [&](int number) {
        return std::to_string(number) == mark.label;
      });
    });
  });
  for (const Finding& finding : findings) {
    const auto tone = finding.is_error() ? ui::Outline::Tone::kBad
                                         : ui::Outline::Tone::kWarning;
    if (!finding.bounds.empty())
      panel.outlines.push_back({finding.bounds, finding.type, tone});
    for (const Rect& repeat : finding.repeats)
      panel.outlines.push_back({repeat, "", tone});
  }
  return panel;
}

}  // namespace screenproof::oracle
