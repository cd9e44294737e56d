#ifndef SCREENPROOF_CHECK_ATTEMPT_H_
#define SCREENPROOF_CHECK_ATTEMPT_H_

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "check/app_run.h"
#include "check/list_reader.h"
#include "oracle/list/ruling.h"
#include "plan/planner.h"

namespace screenproof::check {

// An operation that is to be done.
struct Task {
  enum class Purpose {
    kAsserting,
    // The same, in an exploration, which takes pictures only of what it
    // confirms.
    kExploring,
    // It makes what the asserted operation needs.
    kPreparing,
    // It removes an item at the test's end.
    kTidying,
  };

  plan::Goal goal;
  Purpose purpose = Purpose::kAsserting;
  bool lives_in_memory = false;
  // The whole list, if the operation acts on the results of a search.
  std::optional<ui::Survey> home = std::nullopt;
  std::vector<ui::Query> avoided = {};
  oracle::EarlierRuns earlier = {};
  // What was entered when the item was made.
  std::vector<ui::Entry> made = {};
};

// One try at an operation. A planner or the test acts. Whenever the list is
// back, the attempt observes it, and goes on observing for as long as the
// oracle asks. It judges nothing itself.
class Attempt {
 public:
  Attempt(AppRun& run, const Task& task);
  Attempt(const Attempt&) = delete;
  Attempt& operator=(const Attempt&) = delete;

  oracle::Ruling Run(plan::Planner& planner, base::Deadline deadline);
  oracle::Ruling RunOwn(const std::function<void()>& steps);

  const oracle::ListEvidence& evidence() const { return evidence_; }
  // A field or the list may shorten what is typed; the goal then follows it.
  plan::Goal goal() const;
  // Toasts and validation errors that the app showed on the way.
  const std::vector<std::string>& messages() const { return messages_; }

 private:
  // Acting, in attempt.cc.
  void Begin();
  void ReadListOnTheWay();
  bool Take(const ui::Step& step, const ui::WarrantPtr& warrant);
  void FollowTitle(const ui::Moment& moment);
  bool FillGivenField();
  bool MayBeElsewhere(const oracle::Ruling& ruling) const;
  void AwaitBackend();
  void Listen();

  // Observing, in observing.cc.
  std::optional<oracle::Ruling> ObserveIfDue();
  std::optional<oracle::Ruling> ObserveIfFound();
  void ChoosePage(const ui::ScreenPtr& page);
  oracle::Ruling Observe();
  bool Supply(const oracle::Ruling& ruling);
  ui::Survey Read(base::Millis patience);
  bool Holds(const ui::Survey& survey) const;
  void WaitOut();
  void Relaunch();
  void OpenRow(const std::string& title);
  void SearchForItem();
  void ReadListAgain();
  void SearchAgain();
  const ui::Screen& WholeList() const;

  AppRun& run_;
  session::Session& session_;
  replay::Replayer& replayer_;
  const Task task_;
  oracle::ListEvidence evidence_;
  ui::WarrantPtr warrant_;
  ListReader reader_;
  // The page that it began on, and the lists that it passed before the form.
  ui::ScreenPtr start_;
  std::vector<ui::Survey> passed_;
  std::optional<ui::Survey> drawer_;
  std::vector<std::string> messages_;
  bool has_stalled_ = false;
};

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_ATTEMPT_H_
