#include "check/attempt.h"

#include <algorithm>

#include "base/text.h"
#include "oracle/list/dum.h"
#include "plan/values.h"
#include "plan/vocabulary.h"

namespace screenproof::check {
namespace {

using Detail = session::Session::Detail;
using Kind = ui::Action::Kind;
using State = oracle::Outcome::State;
using Tone = ui::Outline::Tone;
using oracle::Operation;

constexpr size_t kMostSteps = 24;
// Long enough for a snackbar's Undo to expire.
constexpr base::Millis kListPatience(6000);
constexpr base::Millis kPagePatience(1600);

// A question about the deletion, shown in the list's own window.
bool AwaitsConfirmation(const ui::Screen& now, const ui::Screen& before) {
  return std::ranges::any_of(now.nodes, [&](const ui::Node& node) {
    if (!node.clickable || before.CounterpartOf(now, node) != nullptr)
      return false;
    const plan::Name name(now, node);
    return (name.LabelMeans(plan::Meaning::kDelete) ||
            name.LabelMeans(plan::Meaning::kConfirm)) &&
           name.CountUnrelated(plan::Meaning::kDelete, {}) <= 1;
  });
}

}  // namespace

Verdict Attempt::Run(plan::Planner& planner, base::Deadline deadline) {
  const Operation operation = goal_.claim.operation;
  before_ = session_.Look(Detail::kWithPixels);
  const auto judge = [&](bool last_chance) {
    return operation == Operation::kRead     ? JudgeRead()
           : operation == Operation::kSearch ? JudgeSearch(last_chance)
                                             : JudgeChange(last_chance);
  };
  while (steps_.size() < kMostSteps && !deadline.passed()) {
    const std::optional<ui::Action> action =
        planner.Next(goal_, session_.screen(), steps_,
                     base::Deadline(deadline.left() + std::chrono::seconds(5)));
    if (!action) break;
    // Any page on the way to a form may turn out to be the list.
    const bool seeking_list = operation == Operation::kCreate &&
                              action->kind != Kind::kType &&
                              plan::FindTyping(goal_, steps_) == steps_.end();
    Perform(*action, planner.needs_pixels() || seeking_list
                         ? Detail::kWithPixels
                         : Detail::kHierarchy);
    if (!session_.IsInApp()) return Verdict::kInconclusive;
    if (const std::optional<Verdict> verdict = judge(false)) return *verdict;
  }
  return steps_.empty() ? Verdict::kInconclusive
                        : judge(true).value_or(Verdict::kInconclusive);
}

void Attempt::Perform(const ui::Action& action, Detail detail) {
  // The step is listed even if it crashes the app.
  steps_.push_back({action, action.screen});
  const std::optional<std::string> held = session_.Perform(action, detail);
  constexpr size_t kShortestTitle = 4;
  if (held && action.text == goal_.text() && held->size() >= kShortestTitle &&
      oracle::TextShows(action.text, *held)) {
    (goal_.claim.operation == Operation::kCreate ? goal_.claim.item
                                                 : goal_.claim.value) = *held;
  }
  const ui::Screen& after = *(steps_.back().after = session_.screen());
  std::vector<std::string> messages = {after.toast};
  for (const ui::Node& node : after.nodes)
    messages.push_back(base::Contains(node.id, "snackbar_text") ||
                               base::Contains(node.id, "textinput_error")
                           ? node.text
                           : node.error);
  for (const std::string& message : messages) {
    if (!message.empty() &&
        std::ranges::find(messages_, message) == messages_.end())
      messages_.push_back(message);
  }
}

bool Attempt::HasSubmitted() const {
  if (goal_.claim.operation == Operation::kDelete)
    return std::ranges::any_of(steps_, plan::AsksToDelete) &&
           !AwaitsConfirmation(*session_.screen(), *before_);
  return plan::FindTyping(goal_, steps_) != steps_.end() &&
         plan::FieldHolding(*session_.screen(), goal_.text()) == nullptr;
}

// The earlier capture of this page, if the page is one that can hold the list.
ui::ScreenPtr Attempt::ListPageLike(const ui::Screen& now) const {
  if (goal_.claim.operation != Operation::kCreate)
    return oracle::IsSamePage(now, *before_) ? before_ : nullptr;
  const auto typing = plan::FindTyping(goal_, steps_);
  for (auto step = std::make_reverse_iterator(typing); step != steps_.rend();
       ++step) {
    if (!step->action.screen->IsPopup() &&
        oracle::IsSamePage(now, *step->action.screen))
      return step->action.screen;
  }
  // A form on the list's own page stays, empty again.
  const bool inline_form = typing != steps_.end() &&
                           oracle::IsSamePage(now, *typing->action.screen) &&
                           now.CounterpartOf(*typing->action.screen,
                                             *typing->action.node()) != nullptr;
  return inline_form && !now.IsPopup() ? typing->action.screen : nullptr;
}

oracle::Outcome Attempt::Check(const std::vector<ui::ScreenPtr>& pages) const {
  std::vector<const ui::Screen*> screens(pages.size());
  std::ranges::transform(pages, screens.begin(), &ui::ScreenPtr::get);
  return oracle::CheckPostcondition(goal_.claim, *before_, screens);
}

// Waits for the postcondition without refreshing. Absence, whether it is wanted
// or feared, counts only after a scroll to both ends.
oracle::Outcome Attempt::Observe(base::Millis patience) {
  const auto holds = [&](const ui::ScreenPtr& screen) {
    return Check({screen}).state == State::kHolds;
  };
  const bool rests_on_presence = goal_.claim.operation == Operation::kCreate ||
                                 goal_.claim.operation == Operation::kRead;
  oracle::Outcome outcome;
  // A long list is scanned once early, so that a healthy app need not wait.
  for (const base::Millis time : {base::Millis(0), patience}) {
    session_.Await(time, holds);
    const bool whole = session_.screen()->MainScroller() == nullptr ||
                       goal_.claim.operation == Operation::kRead ||
                       (rests_on_presence && holds(session_.screen()));
    const std::vector<ui::ScreenPtr> pages =
        whole ? std::vector{session_.screen()}
              : session_.Scan(rests_on_presence
                                  ? session::Session::Condition(holds)
                                  : nullptr);
    outcome = Check(rests_on_presence && holds(session_.screen())
                        ? std::vector{session_.screen()}
                        : pages);
    if (outcome.state == State::kHolds) break;
  }
  return outcome;
}

std::optional<Verdict> Attempt::JudgeChange(bool last_chance) {
  const ui::Screen& now = *session_.screen();
  const Operation operation = goal_.claim.operation;
  const bool typed = plan::FindTyping(goal_, steps_) != steps_.end();
  const ui::ScreenPtr list = ListPageLike(now);
  if (!HasSubmitted()) {
    // An icon with no name may have deleted it, and a form may keep its text.
    const bool acted = operation == Operation::kDelete ||
                       (typed && steps_.back().action.kind != Kind::kType);
    if (!acted || list == nullptr ||
        Check({session_.screen()}).state != State::kHolds)
      return std::nullopt;
  } else if (list == nullptr) {
    // The app may go on to another list, such as that of a new category.
    const std::vector<oracle::Dum> lists = oracle::FindLists(now);
    const bool listed = !lists.empty() &&
                        lists.front().container->IsScroller() &&
                        std::ranges::any_of(lists.front().rows,
                                            [&](const oracle::ListRow& row) {
                                              return row.Shows(goal_.text());
                                            });
    const bool has_fields =
        std::ranges::any_of(now.nodes, [&](const ui::Node& node) {
          return node.editable && !plan::IsSearchField(now, node);
        });
    if (operation != Operation::kCreate || !listed || has_fields)
      return std::nullopt;
  }
  if (list != nullptr) before_ = list;
  const oracle::Outcome outcome = Observe(kListPatience);
  if (outcome.state == State::kHolds)
    return Conclude(Verdict::kPass, outcome.seen);
  seen_ = outcome.seen;
  // A swipe may only have uncovered a button, or done nothing at all.
  const Kind last = steps_.back().action.kind;
  if (!last_chance && (last == Kind::kSwipeLeft || last == Kind::kSwipeRight) &&
      outcome.state == State::kNoEffect)
    return std::nullopt;
  return FindWitness(outcome);
}

Verdict Attempt::FindWitness(const oracle::Outcome& outcome) {
  const ui::ScreenPtr after = session_.Look(Detail::kWithPixels);
  if (!oracle::IsSameList(*after, *before_)) return Verdict::kInconclusive;
  AddPanel("before", *before_, Tone::kMark);
  AddPanel("after", *after, Tone::kBad);

  const auto typing = plan::FindTyping(goal_, steps_);
  const auto sends =
      std::count_if(typing, steps_.cend(), [](const plan::Step& step) {
        return step.action.kind == Kind::kTap ||
               step.action.kind == Kind::kEnter;
      });
  if (oracle::FindRows(*after, goal_.text()).size() > 1 &&
      outcome.state == State::kBroken && sends <= 1) {
    seen_ = outcome.seen + ", although the form was sent once";
    return Verdict::kFail;
  }
  const std::vector<ui::Action> known = session_.Actions();
  session_.Relaunch();
  if (!ReturnToList(*after, known)) return Verdict::kInconclusive;
  const oracle::Outcome relaunched = Observe(kPagePatience);
  // A page with none of the test's rows may just be another list.
  const bool lost_every_row =
      outcome.state == State::kBroken &&
      oracle::FindRows(*after, goal_.claim.item).empty() &&
      oracle::FindRows(*after, goal_.text()).empty() &&
      oracle::FindRows(*after, goal_.claim.bystander).empty();
  if (lost_every_row) return Verdict::kInconclusive;
  if (relaunched.state == State::kHolds) {
    seen_ = outcome.seen + ". After a relaunch into the same list, " +
            relaunched.seen + ": the app stored the change and did not show it";
  } else if (outcome.state == State::kBroken &&
             relaunched.state == State::kBroken &&
             goal_.claim.operation != Operation::kCreate &&
             !oracle::FindRows(*session_.screen(), goal_.claim.item).empty() &&
             oracle::FindRows(*session_.screen(), goal_.claim.bystander)
                 .empty()) {
    seen_ = outcome.seen + " for good, and " + base::Quote(goal_.claim.item) +
            " stays: the app changed the wrong item";
  } else {
    return Verdict::kInconclusive;
  }
  AddPanel("after a relaunch", *session_.Look(Detail::kWithPixels),
           Tone::kGood);
  return Verdict::kFail;
}

// Follows taps that led from page to page before, until the list is back.
bool Attempt::ReturnToList(const ui::Screen& list,
                           const std::vector<ui::Action>& known) {
  const auto arrived = [&](const ui::ScreenPtr& screen) {
    return oracle::IsSameList(*screen, list);
  };
  for (const ui::Action& action : known) {
    if (arrived(session_.screen()) || arrived(action.screen) ||
        action.kind == Kind::kType)
      break;
    if (action.kind != Kind::kTap ||
        !oracle::IsSamePage(*action.screen, *session_.screen()))
      continue;
    if (const std::optional<ui::Action> again = session_.Relocate(action))
      session_.Perform(*again);
  }
  return session_.Await(kPagePatience, arrived);
}

std::optional<Verdict> Attempt::JudgeRead() {
  // A context menu may have the item as its title; that is not reading it.
  if (steps_.back().action.kind != Kind::kTap ||
      !steps_.back().changed_screen() ||
      (session_.screen()->IsPopup() &&
       !plan::FieldHolding(*session_.screen(), goal_.claim.item) &&
       steps_.size() > 1))
    return std::nullopt;
  const oracle::Outcome outcome = Observe(kPagePatience);
  seen_ = outcome.seen;
  if (outcome.state == State::kNoEffect) return std::nullopt;
  return Conclude(
      outcome.state == State::kHolds ? Verdict::kPass : Verdict::kFail,
      outcome.seen);
}

std::optional<Verdict> Attempt::JudgeSearch(bool last_chance) {
  const auto typing = plan::FindTyping(goal_, steps_);
  if (typing == steps_.end()) return std::nullopt;
  const oracle::Outcome outcome =
      Observe(last_chance ? kListPatience : kPagePatience);
  if (outcome.state == State::kHolds)
    return Conclude(Verdict::kPass, outcome.seen);
  seen_ = outcome.seen;
  const ui::Node* const field =
      plan::FieldHolding(*session_.screen(), goal_.text());
  const bool submitted = std::any_of(
      typing, steps_.cend(),
      [](const plan::Step& step) { return step.action.kind == Kind::kEnter; });
  // Only a search that opens straight from the list is known to be this list's.
  const bool own_search =
      plan::IsSearchField(*typing->action.screen, *typing->action.node()) &&
      typing - steps_.begin() <= 2;
  if (!last_chance || field == nullptr || !submitted || !own_search)
    return std::nullopt;
  return Conclude(
      Verdict::kFail,
      outcome.seen +
          ", although the search field holds the query and it was submitted");
}

Verdict Attempt::Conclude(Verdict verdict, const std::string& seen) {
  seen_ = seen;
  AddPanel("before", *before_, Tone::kMark);
  AddPanel("after", *session_.Look(Detail::kWithPixels),
           verdict == Verdict::kPass ? Tone::kGood : Tone::kBad);
  return verdict;
}

void Attempt::AddPanel(const std::string& caption, const ui::Screen& screen,
                       Tone tone) {
  ui::Panel panel{caption, screen.image, {}};
  const oracle::Claim& claim = goal_.claim;
  for (const auto& [title, label] :
       {std::pair{claim.item, "item"},
        {claim.operation == Operation::kUpdate ? claim.value : "", "new title"},
        {claim.bystander, "bystander"}}) {
    for (const oracle::ListRow& row : oracle::FindRows(screen, title))
      panel.outlines.push_back({row.node->bounds, label,
                                title == claim.bystander ? Tone::kMark : tone});
  }
  if (panel.outlines.empty() && tone == Tone::kBad) {
    const std::vector<oracle::Dum> lists = oracle::FindLists(screen);
    panel.outlines.push_back(
        {lists.empty() ? screen.Window() : lists.front().container->bounds, "",
         tone});
  }
  panels_.push_back(std::move(panel));
}

}  // namespace screenproof::check
