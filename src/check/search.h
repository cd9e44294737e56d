#ifndef SCREENPROOF_CHECK_SEARCH_H_
#define SCREENPROOF_CHECK_SEARCH_H_

#include <functional>
#include <memory>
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
  Planners(bool replay_only, base::Millis time);

  std::optional<model::Chat> chat;
  // It learns from one stage for the next.
  std::optional<plan::RulePlanner> rules;
  base::Deadline deadline;
};

// An attempt, and what came of it.
struct Trial {
  Verdict verdict = Verdict::kInconclusive;
  std::unique_ptr<Attempt> attempt;
  std::string planner;
  // What was seen; for a failure, also its witness.
  std::string seen;
  plan::Route route;
  bool crashed = false;
  // Whether it followed a known route and needed nothing else.
  bool replayed = false;
};

// Finds a way to do one operation: by a known route, the model and the rules in
// turn, each attempt from the same state of the app. It adds the witnesses that
// take more than one attempt.
class Search {
 public:
  // Each title is added to `titles` before an attempt types it.
  Search(session::Session& session, Planners& planners, plan::Goal goal,
         std::vector<std::string>& titles)
      : session_(session),
        planners_(planners),
        goal_(std::move(goal)),
        titles_(titles),
        start_(session.position()) {}

  // `known` may be null. If it is `proven`, it has passed in an earlier run.
  // An inconclusive trial leaves the app where the search began.
  Trial Run(const plan::Route* known, bool proven);
  Trial RunOwn(const std::function<void()>& steps);

  // For an inconclusive result: the routes, and what stood in their way.
  const std::vector<std::string>& tried() const { return tried_; }
  const std::vector<std::string>& remarks() const { return remarks_; }
  // Why the backend seems to be at fault, or an empty string.
  const std::string& obstacle() const { return obstacle_; }

 private:
  enum class Purpose { kSearch, kConfirm, kAtFullSize };

  std::optional<Trial> Replay(const plan::Route& known, bool proven,
                              plan::Planner* healer);
  std::optional<Trial> Plan(plan::Planner& planner);
  std::optional<Trial> AskModel();

  // One attempt, with the further ones that confirm what it found.
  Trial Try(plan::Planner& planner, Purpose purpose = Purpose::kSearch);
  Trial TryOnce(plan::Planner& planner, Purpose purpose);
  Trial ConfirmCrash(Trial trial);
  Trial CompareWithFullSize(Trial trial);
  std::optional<Trial> ConfirmRegression(const plan::Route& known);
  void Remember(const Trial& trial);
  void Remark(const std::string& remark);

  session::Session& session_;
  Planners& planners_;
  plan::Goal goal_;
  std::vector<std::string>& titles_;
  size_t start_;
  int attempts_ = 0;
  int comparisons_ = 0;
  int obstacles_ = 0;
  // The first trial that a model could judge.
  std::optional<Trial> disputed_;
  std::vector<std::string> tried_;
  std::vector<std::string> remarks_;

  std::string obstacle_;
};

// Such as: tap "New note", type "Milk" into "Title"
std::string DescribeRoute(const plan::Steps& steps);

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_SEARCH_H_
