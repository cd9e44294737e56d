// A trace as the relations read it: the facts of each screen, which page it is
// of, and what the user has entered there.

#ifndef SCREENPROOF_ORACLE_BEHAVIOR_STORY_H_
#define SCREENPROOF_ORACLE_BEHAVIOR_STORY_H_

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "oracle/behavior/facts.h"
#include "ui/capture_files.h"
#include "ui/finding.h"
#include "words/meaning.h"

namespace screenproof::oracle {

using Kind = ui::Step::Kind;

// One screen of a story.
struct Sight {
  ui::ScreenPtr screen;
  std::shared_ptr<const Facts> facts;
  // What tells its page from others with the same controls.
  std::string title;
  // A visit lasts from when a page opens until it closes. These are the number
  // of its first screen, that of its last before this one, and that of the
  // screen that it was opened from.
  size_t opened_at = 0;
  std::optional<size_t> previous = std::nullopt;
  std::optional<size_t> below = std::nullopt;
  // The item whose row was opened on the way here, or an empty string.
  std::string subject = {};
  // The facts that the user's steps have changed in this visit, each with the
  // values that it had. Nothing stands for a time when it was not there.
  std::map<std::string, std::vector<std::optional<std::string>>> entered = {};
  // Whether a step of this visit has stored something, and how far down it has
  // scrolled.
  bool has_stored = false;
  int scrolls = 0;
};

// Screens are numbered from 0. Each but the last has a step, of the same
// number.
class Story {
 public:
  // Takes the trace as it is now, and returns the number of its first new
  // screen.
  size_t Follow(ui::Recording trace);

  const ui::Recording& trace() const { return trace_; }
  size_t size() const { return sights_.size(); }
  const Sight& operator[](size_t number) const { return sights_[number]; }
  const ui::Screen& screen(size_t number) const {
    return *sights_[number].screen;
  }
  const Facts& facts(size_t number) const { return *sights_[number].facts; }

  // These take any number, also one that has gone below 0.
  Kind kind(size_t step) const {
    return step < trace_.trace.size() ? trace_.trace[step].step.kind
                                      : Kind::kUnknown;
  }
  const ui::Node* TargetOf(size_t step) const {
    return step < trace_.trace.size() ? trace_.trace[step].node() : nullptr;
  }
  // What was typed, or the posture's name.
  std::string text(size_t step) const;
  // Whether it is on a control that has this meaning.
  bool Means(size_t step, words::Meaning meaning) const;
  // Whether it is on a control that sends a form.
  bool Sends(size_t step) const;
  // Whether it changes the window or leaves the app for a while, which must
  // cost the user nothing.
  bool Interrupts(size_t step) const;
  bool Scrolls(size_t step) const {
    return ui::About(kind(step)).in_trace == "swipe";
  }
  // Whether the device saw the app store something. Nothing if it cannot tell.
  std::optional<bool> Stores(size_t step) const;
  // Whether it may have changed the app's data.
  bool Changes(size_t step) const;

  bool IsPopup(size_t number) const;
  bool AreOfOnePage(size_t first, size_t second) const;
  // Whether a screen is of the app's settings, or of a dialog over them.
  bool IsOfSettings(size_t number) const;
  // The facts of a screen that are not as its visit found them, by the user's
  // doing.
  std::vector<const Facts::value_type*> EnteredOn(size_t number) const;
  // Whether a text holds something that was typed before a screen, other than a
  // query.
  bool WasTyped(const std::string& text, size_t number) const;

  // Counts one thing that a relation has put to the test, such as "relaunches".
  void Cover(const std::string& what) { ++covered[what]; }
  // Adds a finding, unless it has that one. `widget` names the defect among
  // those of its type on this page, and `node` is on the finding's screen, or
  // null.
  void Report(ui::Finding finding, const ui::Node* node);

  std::map<std::string, int> covered;
  std::vector<ui::Finding> findings;

 private:
  void AddSight(const ui::ScreenPtr& screen);
  void ContinueVisit(size_t number, size_t previous);

  ui::Recording trace_;
  std::vector<Sight> sights_;
};

inline ui::Finding::Severity ErrorIf(bool condition) {
  return condition ? ui::Finding::Severity::kError
                   : ui::Finding::Severity::kWarning;
}

// A finding that a fact differs between two screens. `when` is such as "after a
// relaunch".
void ReportDifference(Story& story, const char* type, bool is_error,
                      size_t first, size_t second, const Difference& difference,
                      const std::string& when, const char* explanation);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_BEHAVIOR_STORY_H_
