// The rules of the functional oracle, and what they are given.

#ifndef SCREENPROOF_ORACLE_BEHAVIOR_RULES_H_
#define SCREENPROOF_ORACLE_BEHAVIOR_RULES_H_

#include <map>
#include <string>
#include <vector>

#include "ui/capture_files.h"
#include "ui/judgement.h"

namespace screenproof::oracle {

using Kind = ui::Step::Kind;

class Story {
 public:
  explicit Story(const ui::Recording& recorded) : trace(recorded) {}

  // Steps are numbered by their screen. Each but the last has an action.
  size_t size() const { return trace.size(); }
  const ui::Screen& screen(size_t step) const { return trace.screen(step); }
  Kind kind(size_t step) const {
    return step + 1 < size() ? trace.trace[step].step.kind : Kind::kUnknown;
  }
  // As a saved trace calls it.
  std::string_view NameOf(size_t step) const {
    return ui::About(kind(step)).in_trace;
  }
  bool Scrolls(size_t step) const { return NameOf(step) == "swipe"; }
  // What was typed, or the posture's name.
  std::string text(size_t step) const;
  // The widget that a step's action is on, or null.
  const ui::Node* TargetOf(size_t step) const {
    return step + 1 < size() ? trace.trace[step].node() : nullptr;
  }
  // Whether a step changes the window or leaves the app for a while, which must
  // cost the user nothing.
  bool Interrupts(size_t step) const;
  bool IsPopup(size_t step) const;
  // Whether a text holds something that was typed before a step.
  bool WasTyped(const std::string& text, size_t step) const;

  // Counts one thing that a rule has put to the test, such as "typed texts".
  void Cover(const std::string& what) { ++covered[what]; }
  // `node` is on the step's screen, or null. `widget` names the defect.
  void Report(const char* type, bool is_error, size_t step,
              const ui::Node* node, const std::string& widget,
              const std::string& evidence, const char* explanation);

  const ui::Recording& trace;
  std::map<std::string, int> covered;
  std::vector<ui::Finding> findings;
};

// In input_rules.cc.
void FindLostInput(Story& story);
void FindAlteredInput(Story& story);
// In state_rules.cc.
void FindUnkeptSettings(Story& story);
void FindLostOnInterruption(Story& story);
void FindDeadControls(Story& story);
// In text_rules.cc.
void FindImpossibleValues(Story& story);
void FindRawErrors(Story& story);
void FindUntranslatedText(Story& story);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_BEHAVIOR_RULES_H_
