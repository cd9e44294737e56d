#ifndef SCREENPROOF_UI_FINDING_H_
#define SCREENPROOF_UI_FINDING_H_

#include <string>
#include <vector>

#include "screenproof/rect.h"
#include "screenproof/verdict.h"

namespace screenproof::ui {

// One defect. An error fails the test; a warning is only reported.
struct Finding {
  enum class Severity { kError, kWarning };

  // Such as "text_truncation".
  std::string type;
  Severity severity = Severity::kError;
  Rect bounds;
  // The widgets that it is about, the one that suffers first.
  std::vector<int> nodes;
  // Their numbers in the marked picture.
  std::vector<int> marks;
  // What was measured, and what it means.
  std::string evidence;
  std::string explanation;
  // The same widgets in the full-size capture that this one was compared with.
  std::vector<int> full_size_nodes = {};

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
