#ifndef SCREENPROOF_CHECK_ATTEMPT_H_
#define SCREENPROOF_CHECK_ATTEMPT_H_

#include <optional>
#include <string>
#include <vector>

#include "oracle/list/postcondition.h"
#include "plan/planner.h"
#include "session/session.h"

namespace screenproof::check {

// One try at an operation: a planner acts, and the oracle is asked whenever the
// list is back. A broken postcondition is a failure only with a witness that
// the app is at fault and not the planner; without one the attempt is
// inconclusive.
class Attempt {
 public:
  // A field may shorten or filter what is typed; the goal then follows it.
  Attempt(session::Session& session, plan::Goal& goal)
      : session_(session), goal_(goal) {}

  Verdict Run(plan::Planner& planner, base::Deadline deadline);

  const plan::Steps& steps() const { return steps_; }
  // What the list showed, and for a failure its witness.
  const std::string& seen() const { return seen_; }
  // The list before and after, with the rows that matter outlined.
  const std::vector<ui::Panel>& panels() const { return panels_; }
  // Toasts and validation errors that the app showed on the way.
  const std::vector<std::string>& messages() const { return messages_; }

 private:
  void Perform(const ui::Action& action, session::Session::Detail detail);
  // These give no verdict while the attempt should go on.
  std::optional<Verdict> JudgeChange(bool last_chance);
  std::optional<Verdict> JudgeRead();
  std::optional<Verdict> JudgeSearch(bool last_chance);

  bool HasSubmitted() const;
  ui::ScreenPtr ListPageLike(const ui::Screen& now) const;
  oracle::Outcome Check(const std::vector<ui::ScreenPtr>& pages) const;
  oracle::Outcome Observe(base::Millis patience);
  Verdict FindWitness(const oracle::Outcome& outcome);
  bool ReturnToList(const ui::Screen& list,
                    const std::vector<ui::Action>& known);
  Verdict Conclude(Verdict verdict, const std::string& seen);
  void AddPanel(const std::string& caption, const ui::Screen& screen,
                ui::Outline::Tone tone);

  session::Session& session_;
  plan::Goal& goal_;
  plan::Steps steps_;
  // The list's page before the operation.
  ui::ScreenPtr before_;
  std::string seen_;
  std::vector<ui::Panel> panels_;
  std::vector<std::string> messages_;
};

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_ATTEMPT_H_
