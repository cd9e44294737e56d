#ifndef SCREENPROOF_CHECK_ATTEMPT_H_
#define SCREENPROOF_CHECK_ATTEMPT_H_

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "oracle/list/model_vote.h"
#include "plan/planner.h"
#include "screenproof/verdict.h"
#include "session/session.h"
#include "ui/drawing.h"

namespace screenproof::check {

// The longest that an app offers to undo a deletion.
constexpr base::Millis kUndoTime{12'000};

// One try at an operation: a planner acts, and the oracle is asked whenever the
// list is back. A broken postcondition is a failure only with a witness that
// the app is at fault and not the planner or the backend; without one the
// attempt is inconclusive.
class Attempt {
 public:
  Attempt(session::Session& session, plan::Goal goal)
      : session_(session), goal_(std::move(goal)) {}

  Verdict Run(plan::Planner& planner, base::Deadline deadline);
  // The user's steps are their own witness.
  Verdict RunOwn(const std::function<void()>& steps);
  // After a pass: whether the change is still there after a relaunch.
  Verdict CheckPersistence();

  // A field or the list may shorten what is typed; the goal then follows it.
  const plan::Goal& goal() const { return goal_; }
  const plan::Steps& steps() const { return steps_; }
  // What the list showed, and for a failure its witness.
  const std::string& seen() const { return seen_; }
  // The list before and after, with the rows that matter outlined.
  const std::vector<ui::Panel>& panels() const { return panels_; }
  // The same in words: a label and the rows.
  const std::vector<std::pair<std::string, std::string>>& rows() const {
    return rows_;
  }
  // Toasts and validation errors that the app showed on the way.
  const std::vector<std::string>& messages() const { return messages_; }
  // Why the backend may be to blame, or an empty string.
  const std::string& obstacle() const { return obstacle_; }

  // Whether the operation was asked for: a form filled in, or Delete chosen.
  bool acted() const;
  // Whether the form closed onto the same list, which does not show the change.
  bool sent_in_vain() const { return after_ != nullptr && obstacle_.empty(); }
  // That case for a model to judge, if a button that says so sent the form.
  std::optional<oracle::Dispute> dispute() const;
  // Adds the screen as it is now to the evidence, unless there is some.
  void CollectEvidence();

 private:
  using Detail = session::Session::Detail;
  using Tone = ui::Outline::Tone;

  // Long enough for a snackbar's Undo to expire.
  static constexpr base::Millis kListPatience{6000};
  static constexpr base::Millis kPagePatience{1600};

  // Acting, in attempt.cc.
  void Begin();
  void Perform(const ui::Action& action);
  bool FillGivenField();
  void OpenDrawer();
  void CloseDrawer();
  void AwaitBackend();
  void Listen(const ui::Screen& screen);
  Verdict Finish(Verdict verdict);

  // Judging, in judging.cc. These give no verdict while the attempt should go
  // on.
  std::optional<Verdict> Judge(bool last_chance);
  std::optional<Verdict> JudgeChange(bool last_chance);
  std::optional<Verdict> JudgeRowAsWhole();
  std::optional<Verdict> JudgeRead();
  std::optional<Verdict> JudgeSearch(bool last_chance);
  Verdict JudgeOwn();
  Verdict SearchAgain();
  bool HasSubmitted() const;
  ui::ScreenPtr ListPageLike(const ui::Screen& now) const;
  oracle::Outcome Check(const std::vector<ui::ScreenPtr>& pages) const;
  oracle::Outcome Observe(base::Millis patience);
  void ThrowIfListIsAmbiguous();

  // Blaming, in witness.cc.
  Verdict FindWitness(const oracle::Outcome& outcome);
  std::optional<Verdict> JudgeAlteredText(const ui::ScreenPtr& after);
  bool IsDoubled(const ui::Screen& after, const oracle::Outcome& outcome) const;
  Verdict CompareAfterRelaunch(const ui::Screen& after,
                               const oracle::Outcome& outcome);
  std::string OpenStaleRow();
  // The number, from 1, of the last step whose button says that it saves or
  // deletes.
  int SendingStep() const;
  Verdict Conclude(Verdict verdict, const std::string& seen);
  void AddPanel(const std::string& caption, const ui::Screen& screen,
                Tone tone);

  session::Session& session_;
  plan::Goal goal_;
  plan::Steps steps_;
  // Where the attempt began, and the list's page before the operation.
  ui::ScreenPtr start_;
  ui::ScreenPtr before_;
  // The same list after an operation that had no effect on it.
  ui::ScreenPtr after_;
  // The page with its drawer open, if the attempt opened it to see the list.
  ui::ScreenPtr drawer_;
  std::string seen_;
  std::vector<ui::Panel> panels_;
  std::vector<std::pair<std::string, std::string>> rows_;
  std::vector<std::string> messages_;
  std::string obstacle_;
  // Whether a progress indicator or a request has outlasted the wait for it.
  bool stalled_ = false;
};

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_ATTEMPT_H_
