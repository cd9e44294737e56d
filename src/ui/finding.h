#ifndef SCREENPROOF_UI_FINDING_H_
#define SCREENPROOF_UI_FINDING_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "screenproof/rect.h"
#include "screenproof/verdict.h"

namespace screenproof::ui {

// The types of display findings. docs/display-checks.md describes them.
constexpr std::string_view kDisplayTypes[] = {
    "text_truncation", "text_overlap",  "widget_occlusion", "nav_bar_overlap",
    "missing_image",   "null_display",  "split_mismatch",   "fold_mismatch",
    "layout_mismatch", "page_overflow", "state_loss",       "crash"};

// One defect. Only an error fails the test.
struct Finding {
  // A doubt is a warning that a vision model may settle either way.
  enum class Severity { kError, kWarning, kDoubt };

  // Such as "text_truncation".
  std::string type;
  Severity severity = Severity::kError;
  Rect bounds = {};
  // The widgets that it is about, the one that suffers first.
  std::vector<int> nodes = {};
  // Their numbers in the marked picture.
  std::vector<int> marks = {};
  // What was measured, and what it means.
  std::string evidence = {};
  std::string explanation = {};
  // The same widgets in the full-size capture that this one was compared with.
  std::vector<int> full_size_nodes = {};
  // Names the widget that suffers, with no coordinates and no generated text.
  std::string widget = {};
  // Where other rows show the same defect.
  std::vector<Rect> repeats = {};
  // In a trace, the screen that shows it.
  std::optional<size_t> step = {};

  bool is_error() const { return severity == Severity::kError; }
};

// An oracle's answer.
struct Judgement {
  Verdict verdict = Verdict::kInconclusive;
  std::vector<Finding> findings;
  // What was checked, or why nothing could be.
  std::string summary;
};

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_FINDING_H_
