#include "check/list_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/secrets.h"
#include "base/text.h"
#include "check/list_report.h"
#include "check/search.h"
#include "oracle/list/progress.h"
#include "oracle/list/titles.h"
#include "plan/recording.h"
#include "plan/siblings.h"
#include "ui/compare.h"

namespace screenproof::check {
namespace {

using oracle::Operation;
using plan::FlowMode;

// One assertion about one kind of item: it makes the items that it needs, acts
// on one, and keeps the flow.
class ListCheck {
 public:
  ListCheck(AppRun& run, plan::FlowStore& store, Operation operation,
            const std::string& noun, const internal::ListOptions& options)
      : run_(run),
        session_(run.session),
        operation_(operation),
        options_(options),
        mode_(plan::FlowModeFromEnvironment()),
        planners_(mode_ == FlowMode::kStrict,
                  options.deadline.value_or(std::chrono::minutes(
                      session_.traits().has_virtual_time ? 2 : 10))),
        goal_{
            .claim = {},
            .noun = noun,
            .hint = options.hint,
            .list_is_named =
                options.list || options.create_steps != nullptr ||
                (operation == Operation::kCreate && options.steps != nullptr)},
        found_{session_.traits().package, store.test(),
               std::string(oracle::About(operation).name), noun,
               options.list ? options.list->ToString() : ""},
        file_(store.NextFile(found_)),
        saved_(mode_ == FlowMode::kOff ? std::nullopt : plan::LoadFlow(file_)) {
    for (const FieldValue& field : options.fields) {
      if (field.secret) base::AddSecret(field.value);
      goal_.fields.emplace_back(field.field.query(), field.value);
    }
    if (options.list) goal_.claim.list = options.list->query();
    // "Add" is not enough where the app has a command for this very kind.
    for (const char* const verb : {"new ", "add ", "create ", "add new ",
                                   "create new ", "add a ", "create a "})
      goal_.must_name_noun |= words::Noun(noun).Is(words::Meaning::kSideKind) &&
                              session_.device().LookUp(verb + noun);
    session_.Look();
    leftovers_ = run.NewLeftovers(goal_);
  }

  CheckResult Run() {
    if (RunStages()) KeepFlow();
    if (planners_.chat && !planners_.chat->usage().empty())
      message_.Add("model", planners_.chat->usage());
    return message_.Finish(session_);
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
    const std::vector<std::string> titles = oracle::MakeTitles(3);
    if (operation_ == Operation::kCreate)
      return RunStage("create", {Operation::kCreate, titles[0], "", ""});
    if (!RunStage("bystander", {Operation::kCreate, titles[1], "", ""}))
      return false;
    const std::string bystander = made_;
    if (!RunStage("item", {Operation::kCreate, titles[0], "", ""}))
      return false;
    const std::string item = made_;

    oracle::Claim claim{operation_, item,
                        operation_ == Operation::kUpdate ? titles[2] : "",
                        bystander};
    std::optional<ui::Survey> home;
    if (options_.in_search_results)
      home = ListReader(session_, claim, goal_.noun, {}).ReadBefore();
    if (operation_ == Operation::kSearch || options_.in_search_results) {
      if (!RunStage("search", {Operation::kSearch, item, oracle::QueryFor(item),
                               bystander}))
        return false;
      // The new title still matches, so that it must show in the results.
      if (!claim.value.empty())
        claim.value =
            oracle::QueryFor(item) + claim.value.substr(claim.value.find(' '));
      claim.bystander = "";
    }
    return operation_ == Operation::kSearch ||
           RunStage(found_.assertion, claim, home);
  }

  // Returns whether it passed.
  bool RunStage(const std::string& name, const oracle::Claim& claim,
                const std::optional<ui::Survey>& home = std::nullopt) {
    const bool prepares = name != found_.assertion;
    Task task{.goal = goal_,
              .purpose = prepares ? Task::Purpose::kPreparing
                                  : Task::Purpose::kAsserting,
              .lives_in_memory = options_.persisting == false,
              .home = home};
    task.goal.claim = claim;
    if (!claim.Is(Operation::kCreate)) task.made = entered_;
    // Only these look at more than the title.
    if (operation_ == Operation::kDelete || operation_ == Operation::kSearch)
      task.goal.care = plan::Care::kPlain;
    if (!home) task.goal.claim.list = goal_.claim.list;
    const std::string purpose =
        prepares ? fmt::format(" (to have one to {})", found_.assertion) : "";
    const size_t start = session_.position();

    Search search(run_, planners_, task, *leftovers_);
    std::function<void(const TestItem&)> steps;
    if (claim.Is(Operation::kCreate)) steps = options_.create_steps;
    if (!prepares && options_.steps != nullptr) steps = options_.steps;
    const auto own_steps = [&](const oracle::Claim& asked) {
      steps({asked.item, asked.Is(Operation::kUpdate) ? asked.value : "",
             asked.Is(Operation::kSearch) ? asked.value : ""});
    };
    const std::optional<Trial> trial = steps != nullptr
                                           ? search.RunOwn(own_steps)
                                           : FollowOrPlan(search, name);
    const bool passed = trial && trial->verdict() == Verdict::kPass;
    if (!trial) {
      message_ = ReportNoWay(session_, search, task.goal, purpose, planners_);
    } else if (!prepares || !passed) {
      message_ = ReportTrial(session_, search, *trial, purpose);
    }
    if (!passed) return false;
    const oracle::Claim& done = trial->evidence.claim;
    if (done.kind().changes)
      session_.NoteEffect(start,
                          {done.title_after(), !done.Is(Operation::kDelete)});
    if (done.Is(Operation::kCreate)) {
      made_ = done.item;
      creation_ = trial->evidence.steps;
      entered_ = oracle::ExpectedValues(done, creation_);
    }
    return true;
  }

  std::optional<Trial> FollowOrPlan(Search& search, const std::string& name) {
    const plan::Route* const saved = saved_ ? saved_->Find(name) : nullptr;
    if (saved == nullptr && mode_ == FlowMode::kStrict)
      throw base::Error(fmt::format(
          "strict mode only replays, and {} {}. Run once with "
          "SCREENPROOF_FLOW_MODE=update, and commit the file.",
          file_.string(),
          saved_ ? "has no stage " + base::Quote(name) : "does not exist"));
    std::optional<Trial> trial =
        search.Run(saved != nullptr                    ? saved
                   : name == "item" && !again_.empty() ? &again_
                                                       : nullptr);
    if (trial && name == "bystander") again_ = RouteFromHere(*trial);
    if (!trial || trial->verdict() != Verdict::kPass) return trial;
    const bool unchanged = saved != nullptr && trial->replayed;
    found_.stages.push_back({name, unchanged ? *saved : trial->route});
    changed_ |= !unchanged;
    if (saved != nullptr && !unchanged) {
      const std::vector<std::string> lines =
          plan::Difference(*saved, trial->route);
      if (!lines.empty())
        healings_.push_back(name + ": " + base::Join(lines, "; "));
    }
    return trial;
  }

  // The second item is made as the first was, but without the introduction and
  // what had to be made first.
  plan::Route RouteFromHere(const Trial& trial) const {
    const oracle::ListEvidence& evidence = trial.evidence;
    const auto typing = oracle::FindTyping(evidence.claim, evidence.steps);
    const auto here =
        std::find_if(std::make_reverse_iterator(typing), evidence.steps.rend(),
                     [&](const ui::Moment& moment) {
                       return ui::Same(*moment.before, *session_.screen(),
                                       ui::Level::kList) &&
                              !moment.before->IsPopup();
                     });
    const auto first = here == evidence.steps.rend() ? evidence.steps.begin()
                                                     : here.base() - 1;
    return plan::Record(trial.goal, {first, evidence.steps.end()});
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

  AppRun& run_;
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
  ui::Trace creation_;
  std::vector<ui::Entry> entered_;
  plan::Route again_;
  std::shared_ptr<Leftovers> leftovers_;
  Message message_{ui::Judgement()};
};

void Validate(Operation operation, std::string_view noun,
              const internal::ListOptions& options) {
  if (base::Words(noun).empty())
    throw base::Error(
        "The noun is empty. Give the app's word for an item, such as "
        "\"note\".");
  if (options.persisting == true && !oracle::About(operation).changes)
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

CheckResult CheckList(AppRun& run, plan::FlowStore& flows, Operation operation,
                      std::string_view noun,
                      const internal::ListOptions& options) {
  Validate(operation, noun, options);
  session::Session& session = run.session;
  ListCheck check(run, flows, operation, std::string(noun), options);
  CheckResult result = check.Run();
  if (!options.every_kind || result.verdict() != Verdict::kPass) return result;

  const std::vector<std::string> siblings = check.FindSiblings();
  const std::string kinds = fmt::format(
      "{:>8}: {}\n", "kinds",
      siblings.empty() ? "the app offers no other on the way"
                       : std::string(noun) + ", " + base::Join(siblings, ", "));
  session.evidence().Note(kinds);
  for (const std::string& sibling : siblings) {
    ListCheck other(run, flows, operation, sibling, options);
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
