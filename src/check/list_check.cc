#include "check/list_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "check/cleanup.h"
#include "check/list_report.h"
#include "check/navigation.h"
#include "check/search.h"
#include "plan/siblings.h"
#include "plan/values.h"
#include "plan/vocabulary.h"

namespace screenproof::check {
namespace {

using oracle::Operation;
using plan::FlowMode;

// What a check may have left in an account.
struct Leftovers {
  ui::ScreenPtr list;
  std::vector<std::string> titles;
};

// One assertion about one kind of item: it makes the items that it needs, acts
// on one, and keeps the flow.
class ListCheck {
 public:
  ListCheck(session::Session& session, plan::FlowStore& store,
            Operation operation, const std::string& noun,
            const internal::ListOptions& options)
      : session_(session),
        operation_(operation),
        options_(options),
        mode_(plan::FlowModeFromEnvironment()),
        planners_(mode_ == FlowMode::kStrict,
                  options.deadline.value_or(std::chrono::minutes(
                      session.device().has_virtual_time() ? 2 : 10))),
        goal_{{}, noun, options.hint, {}},
        found_{session.device().package(), store.test(),
               std::string(oracle::NameOf(operation)), noun,
               options.list ? options.list->ToString() : ""},
        file_(store.NextFile(found_)),
        saved_(mode_ == FlowMode::kOff ? std::nullopt : plan::LoadFlow(file_)) {
    for (const FieldValue& field : options.fields) {
      if (field.secret) session.AddSecret(field.value);
      goal_.fields.emplace_back(field.field.query(), field.value);
    }
    if (options.list) goal_.claim.list = options.list->query();
    // "Add" is not enough where the app has a command for this very kind.
    for (const char* const verb : {"new ", "add ", "create ", "add new ",
                                   "create new ", "add a ", "create a "})
      goal_.must_name_noun |= plan::IsOtherKind(base::Words(noun)) &&
                              session.IsConstant(verb + noun);
  }

  CheckResult Run() {
    leftovers_->list = session_.Look();
    if (session_.is_signed_in())
      session_.AtEnd([&session = session_, goal = goal_, left = leftovers_] {
        RemoveItems(session, goal, *left->list, left->titles);
      });
    if (RunStages()) {
      KeepFlow();
      if (!plan::NamesNoun(goal_.noun, creation_))
        message_.Add(
            "note",
            fmt::format("no screen on the way has the word {}; see in the "
                        "steps that the right kind of item was made",
                        base::Quote(goal_.noun)));
    }
    if (planners_.chat && !planners_.chat->usage().empty())
      message_.Add("model", planners_.chat->usage());
    return message_.Finish(verdict_, session_);
  }

  // For a sibling, which is known to have a control of its own.
  void RequireNoun() { goal_.must_name_noun = true; }

  std::vector<std::string> FindSiblings() {
    return plan::FindSiblings(goal_.noun, creation_,
                              planners_.chat ? &*planners_.chat : nullptr,
                              base::Deadline(std::chrono::minutes(2)));
  }

  std::optional<model::Chat>& chat() { return planners_.chat; }

 private:
  bool RunStages() {
    const std::vector<std::string> titles = plan::MakeTitles(3);
    if (operation_ == Operation::kCreate)
      return RunStage("create", {Operation::kCreate, titles[0], "", ""});
    if (!RunStage("bystander", {Operation::kCreate, titles[1], "", ""}))
      return false;
    const std::string bystander = made_;
    if (!RunStage("item", {Operation::kCreate, titles[0], "", ""}))
      return false;
    const std::string item = made_;
    const ui::ScreenPtr list = session_.screen();
    oracle::Claim claim{operation_, item,
                        operation_ == Operation::kUpdate ? titles[2] : "",
                        bystander};
    if (operation_ == Operation::kSearch || options_.in_search_results) {
      if (!RunStage("search", {Operation::kSearch, item, plan::QueryFor(item),
                               bystander}))
        return false;
      // The new title still matches, so that it must show in the results.
      if (!claim.value.empty())
        claim.value =
            plan::QueryFor(item) + claim.value.substr(claim.value.find(' '));
      claim.bystander = "";
      goal_.home = list;
    }
    if (operation_ != Operation::kSearch && !RunStage(found_.assertion, claim))
      return false;
    if (operation_ == Operation::kRead || goal_.home != nullptr)
      GoBackTo(session_, *list, bystander);
    return true;
  }

  // Returns whether it passed.
  bool RunStage(const std::string& name, oracle::Claim claim) {
    plan::Goal goal = goal_;
    claim.list = goal.home == nullptr ? goal_.claim.list : std::nullopt;
    goal.claim = claim;
    goal.prepares = name != found_.assertion;
    const std::string purpose =
        goal.prepares ? fmt::format(" (to have one to {})", found_.assertion)
                      : "";
    const size_t start = session_.position();
    Search search(session_, planners_, goal, leftovers_->titles);
    std::function<void(const TestItem&)> steps;
    if (claim.operation == Operation::kCreate) steps = options_.create_steps;
    if (!goal.prepares && options_.steps != nullptr) steps = options_.steps;
    const TestItem item{
        claim.item, claim.operation == Operation::kUpdate ? claim.value : "",
        claim.operation == Operation::kSearch ? claim.value : ""};
    Trial trial = steps != nullptr ? search.RunOwn([&] { steps(item); })
                                   : FollowOrPlan(search, name);

    if (trial.verdict == Verdict::kPass &&
        claim.operation == Operation::kCreate)
      NoteCreation(*trial.attempt, start);
    // A row also leaves the results when the search ends, so the whole list
    // must agree.
    const bool changed_a_result =
        goal.home != nullptr && claim.operation != Operation::kRead;
    if (trial.verdict == Verdict::kPass && !goal.prepares &&
        (options_.persisting || changed_a_result)) {
      trial.verdict = trial.attempt->CheckPersistence();
      if (trial.verdict == Verdict::kFail && !options_.persisting)
        trial.verdict = Verdict::kInconclusive;
      trial.seen = trial.attempt->seen();
    }
    verdict_ = trial.verdict;
    if (trial.attempt == nullptr) {
      message_ = ReportNoWay(session_, search, goal, purpose, planners_);
    } else if (!goal.prepares || verdict_ != Verdict::kPass) {
      message_ = ReportTrial(session_, search, trial, purpose);
    }
    return verdict_ == Verdict::kPass;
  }

  Trial FollowOrPlan(Search& search, const std::string& name) {
    const plan::Route* const saved = saved_ ? saved_->Find(name) : nullptr;
    if (saved == nullptr && mode_ == FlowMode::kStrict)
      throw base::Error(fmt::format(
          "strict mode only replays, and {} {}. Run once with "
          "SCREENPROOF_FLOW_MODE=update, and commit the file.",
          file_.string(),
          saved_ ? "has no stage " + base::Quote(name) : "does not exist"));
    // The second item is made as the first was.
    Trial trial = search.Run(saved != nullptr ? saved
                             : name == "item" ? found_.Find("bystander")
                                              : nullptr,
                             saved != nullptr);
    if (trial.verdict != Verdict::kPass) return trial;
    const bool unchanged = saved != nullptr && trial.replayed;
    found_.stages.push_back({name, unchanged ? *saved : trial.route});
    changed_ |= !unchanged;
    if (saved != nullptr && !unchanged) {
      const std::vector<std::string> lines =
          plan::Difference(*saved, trial.route);
      if (!lines.empty())
        healings_.push_back(name + ": " + base::Join(lines, "; "));
    }
    return trial;
  }

  void NoteCreation(const Attempt& attempt, size_t start) {
    made_ = attempt.goal().claim.item;
    session_.NoteCreation(start, made_);
    leftovers_->list = session_.screen();
    leftovers_->titles.push_back(made_);
    creation_ = attempt.steps();
  }

  // What was found always goes with the report, and to the sources on request.
  void KeepFlow() {
    if (!changed_) {
      if (!found_.stages.empty())
        message_.Add("flow", "replayed " + file_.string());
      return;
    }
    const base::Path copy = session_.evidence().folder() / file_.filename();
    base::WriteFile(copy, found_.ToJson());
    if (mode_ == FlowMode::kUpdate) base::WriteFile(file_, found_.ToJson());
    const std::string kept =
        mode_ == FlowMode::kUpdate
            ? "saved as " + file_.string()
            : fmt::format("{}; SCREENPROOF_FLOW_MODE=update saves it",
                          copy.string());
    for (const std::string& healing : healings_)
      message_.Add("warning",
                   "the saved flow was healed in its stage " + healing);
    message_.Add("flow", kept);
  }

  session::Session& session_;
  Operation operation_;
  const internal::ListOptions& options_;
  FlowMode mode_;
  Planners planners_;
  plan::Goal goal_;
  plan::Flow found_;
  base::Path file_;
  std::optional<plan::Flow> saved_;
  bool changed_ = false;
  std::vector<std::string> healings_;
  // The last item that was made, and how.
  std::string made_;
  plan::Steps creation_;
  std::shared_ptr<Leftovers> leftovers_ = std::make_shared<Leftovers>();
  Verdict verdict_ = Verdict::kInconclusive;
  Message message_;
};

void Validate(Operation operation, std::string_view noun,
              const internal::ListOptions& options) {
  if (base::Words(noun).empty())
    throw base::Error(
        "The noun is empty. Give the app's word for an item, such as "
        "\"note\".");
  if (options.persisting &&
      (operation == Operation::kRead || operation == Operation::kSearch))
    throw base::Error(
        "A read or a search stores nothing. Use Persisting() with create, "
        "update or delete.");
  if (options.in_search_results &&
      (operation == Operation::kCreate || operation == Operation::kSearch))
    throw base::Error(
        "InSearchResults() acts on a result. Use it with update, delete or "
        "read.");
  if (options.every_kind &&
      (options.steps != nullptr || options.create_steps != nullptr))
    throw base::Error(
        "EveryKind() needs a planner for each kind. Leave out the own steps, "
        "or write an assertion for each kind.");
  if (std::ranges::any_of(options.fields, [](const FieldValue& field) {
        return field.secret && base::Trim(field.value).empty();
      }))
    throw base::Error(
        "The secret is empty. Set the variable that it comes from.");
}

}  // namespace

CheckResult CheckList(session::Session& session, plan::FlowStore& flows,
                      Operation operation, std::string_view noun,
                      const internal::ListOptions& options) {
  Validate(operation, noun, options);
  session.MarkConstants();
  ListCheck check(session, flows, operation, std::string(noun), options);
  CheckResult result = check.Run();
  if (!options.every_kind || result.verdict() != Verdict::kPass) return result;

  const std::vector<std::string> siblings = check.FindSiblings();
  const std::string kinds = fmt::format(
      "{:>8}: {}\n", "kinds",
      siblings.empty() ? "the app offers no other on the way"
                       : std::string(noun) + ", " + base::Join(siblings, ", "));
  session.evidence().Note(kinds);
  for (const std::string& sibling : siblings) {
    ListCheck other(session, flows, operation, sibling, options);
    other.RequireNoun();
    // All kinds share the assertion's budget.
    std::swap(other.chat(), check.chat());
    const CheckResult next = other.Run();
    std::swap(other.chat(), check.chat());
    // A failure outranks a kind that could not be checked.
    if (next.verdict() != Verdict::kPass &&
        result.verdict() != Verdict::kFail &&
        (next.verdict() == Verdict::kFail ||
         result.verdict() == Verdict::kPass))
      result = {next.verdict(),
                next.message() + fmt::format("{:>8}: {}\n", "kind", sibling)};
  }
  if (check.chat() && !check.chat()->usage().empty())
    session.evidence().Note("For all kinds, the model used " +
                            check.chat()->usage());
  return {result.verdict(), result.message() + kinds};
}

}  // namespace screenproof::check
