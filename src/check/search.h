#ifndef SCREENPROOF_CHECK_SEARCH_H_
#define SCREENPROOF_CHECK_SEARCH_H_

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "check/attempt.h"
#include "model/chat.h"
#include "plan/flow.h"
#include "plan/rule_planner.h"

namespace screenproof::check {

// Who may plan for an assertion, and for how long.
struct Planners {
  // As the environment says; nobody, if only flows may be replayed.
  Planners(bool replay_only, base::Millis given);

  std::optional<model::Chat> chat;
  // It learns from one stage for the next.
  std::optional<plan::RulePlanner> rules;
  base::Millis time;
  base::Deadline deadline;
};

// An attempt, and what came of it.
struct Trial {
  oracle::ListEvidence evidence;
  oracle::Ruling ruling = {};
  plan::Goal goal = {};
  std::string planner = {};
  plan::Route route = {};
  std::vector<std::string> messages = {};
  std::optional<ui::Incident> crash = std::nullopt;
  // Whether it followed a known route and needed nothing else.
  bool replayed = false;

  Verdict verdict() const { return ui::VerdictOf(ruling.judgement); }
  bool is_settled() const {
    return verdict() != Verdict::kInconclusive || ruling.is_final;
  }
};

// Finds a way to do one operation: by a known route, the rules and the model in
// turn, each attempt from the same state of the app. It also takes the steps
// again where the oracle asks for that.
class Search {
 public:
  // Each title is added to `left` before an attempt types it.
  Search(AppRun& run, Planners& planners, Task task, Leftovers& left)
      : run_(run),
        planners_(planners),
        task_(std::move(task)),
        left_(left),
        start_(run.session.position()) {}

  // `known` may be null. If no attempt is settled, the app is left where the
  // search began.
  std::optional<Trial> Run(const plan::Route* known);
  Trial RunOwn(const std::function<void(const oracle::Claim&)>& steps);

  // For an inconclusive result: the routes, and what stood in their way.
  const std::vector<std::string>& tried() const { return tried_; }
  const std::vector<std::string>& remarks() const { return remarks_; }
  // Why the backend seems to be at fault, or an empty string.
  const std::string& obstacle() const { return obstacle_; }
  // What was made in place of the noun's kind of item, or an empty string.
  const std::string& other_kind() const { return other_kind_; }

 private:
  using Act = std::function<oracle::Ruling(Attempt&)>;

  std::optional<Trial> Replay(const plan::Route& known, plan::Planner* healer);
  std::optional<Trial> Plan(plan::Planner& planner);
  std::optional<Trial> AskModel(plan::Planner& model);
  std::optional<Trial> HoldVote();
  // One attempt, with the further ones that the oracle asks for.
  Trial Try(plan::Planner& planner);
  Trial Repeat(const plan::Route& route, const oracle::EarlierRuns& earlier,
               bool at_full_size = false);
  ui::Survey ReadListOffTheWay(const Trial& trial);
  Trial TryOnce(const Act& act, const oracle::EarlierRuns& earlier,
                bool at_full_size = false);
  void NotePrerequisite(const Trial& trial, const std::string& title);
  void Remember(const Trial& trial);
  void Remark(const std::string& remark);

  AppRun& run_;
  Planners& planners_;
  Task task_;
  Leftovers& left_;
  size_t start_;
  int attempts_ = 0;
  int comparisons_ = 0;
  int obstacles_ = 0;
  int other_kinds_ = 0;
  // The first trial that a model could judge.
  std::optional<Trial> disputed_;
  std::vector<std::string> tried_;
  std::vector<std::string> remarks_;
  std::string obstacle_;
  std::string other_kind_;
};

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_SEARCH_H_
