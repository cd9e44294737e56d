// The rules of the functional oracle, and what they are given.

#ifndef SCREENPROOF_ORACLE_BEHAVIOR_RULES_H_
#define SCREENPROOF_ORACLE_BEHAVIOR_RULES_H_

#include <map>
#include <string>
#include <vector>

#include "ui/capture_files.h"
#include "ui/finding.h"

namespace screenproof::oracle {

class Story {
 public:
  explicit Story(const ui::Trace& recorded) : trace(recorded) {}

  // Steps are numbered by their screen. Each but the last has an action.
  size_t size() const { return trace.screens.size(); }
  const ui::Screen& screen(size_t step) const { return trace.screens[step]; }
  const std::string& kind(size_t step) const {
    return trace.actions[step].kind;
  }
  // The widget that a step's action is on, or null.
  const ui::Node* TargetOf(size_t step) const;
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

  const ui::Trace& trace;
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
