// The part of Attempt that decides when to look at the list, and what it shows.

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "check/attempt.h"
#include "oracle/list/which_list.h"
#include "plan/values.h"
#include "plan/vocabulary.h"
#include "ui/web.h"

namespace screenproof::check {
namespace {

using Kind = ui::Action::Kind;
using State = oracle::Outcome::State;
using oracle::Operation;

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

bool IsInMainList(const ui::Screen& screen, const std::string& title) {
  const std::vector<oracle::Dum> lists = oracle::FindDataLists(screen);
  return std::ranges::any_of(
      oracle::FindRows(screen, title), [&](const oracle::ListRow& row) {
        return !lists.empty() && lists.front().container->Holds(*row.node);
      });
}

}  // namespace

std::optional<Verdict> Attempt::Judge(bool last_chance) {
  switch (goal_.claim.operation) {
    case Operation::kRead:
      return JudgeRead();
    case Operation::kSearch:
      return JudgeSearch(last_chance);
    default:
      return JudgeChange(last_chance);
  }
}

bool Attempt::HasSubmitted() const {
  if (goal_.claim.operation == Operation::kDelete)
    return acted() && !AwaitsConfirmation(*session_.screen(), *before_);
  return acted() &&
         plan::FieldHolding(*session_.screen(), goal_.text()) == nullptr;
}

// The earlier capture of this page, if the page is one that can hold the list.
ui::ScreenPtr Attempt::ListPageLike(const ui::Screen& now) const {
  if (goal_.claim.operation != Operation::kCreate) {
    if (oracle::IsSamePage(now, *before_)) return before_;
    return goal_.home != nullptr && oracle::IsSamePage(now, *goal_.home)
               ? goal_.home
               : nullptr;
  }
  const auto typing = plan::FindTyping(goal_, steps_);
  for (auto step = std::make_reverse_iterator(typing); step != steps_.rend();
       ++step) {
    if (!step->action.screen->IsPopup() &&
        oracle::IsSamePage(now, *step->action.screen))
      return step + 1 == steps_.rend() && oracle::IsSameList(now, *start_)
                 ? start_
                 : step->action.screen;
  }
  // A form on the list's own page stays, empty again.
  const bool inline_form = typing != steps_.end() &&
                           oracle::IsSamePage(now, *typing->action.screen) &&
                           now.CounterpartOf(*typing->action.screen,
                                             *typing->action.node()) != nullptr;
  return inline_form && !now.IsPopup() ? typing->action.screen : nullptr;
}

oracle::Outcome Attempt::Check(const std::vector<ui::ScreenPtr>& pages) const {
  if (goal_.claim.operation == Operation::kCreate &&
      !goal_.claim.RowsShowing(*before_, goal_.text()).empty())
    return {State::kNoEffect,
            "the list already showed " + base::Quote(goal_.text())};
  std::vector<const ui::Screen*> screens(pages.size());
  std::ranges::transform(pages, screens.begin(), &ui::ScreenPtr::get);
  return oracle::CheckPostcondition(goal_.claim, *before_, screens);
}

// Waits for the postcondition without refreshing. Absence, whether it is wanted
// or feared, counts only after a scroll to both ends.
oracle::Outcome Attempt::Observe(base::Millis patience) {
  const auto holds = [&](const ui::ScreenPtr& screen) {
    Listen(*screen);
    return Check({screen}).state == State::kHolds;
  };
  const Operation operation = goal_.claim.operation;
  const bool rests_on_presence =
      operation == Operation::kCreate || operation == Operation::kRead;
  if (operation != Operation::kRead && operation != Operation::kSearch)
    OpenDrawer();
  oracle::Outcome outcome;  // A long list is scanned once early, so that a
                            // healthy app need not wait.
  for (const base::Millis time : {base::Millis(0), patience}) {
    if (!session_.Await(time, holds) && time == patience) AwaitBackend();
    const ui::ScreenPtr now = session_.screen();
    const std::vector<const ui::Node*> chosen =
        goal_.claim.list ? goal_.claim.list->FindAll(*now)
                         : std::vector<const ui::Node*>();
    const bool whole = !now->ScrollsVertically() ||
                       operation == Operation::kRead ||
                       (rests_on_presence && holds(now));
    const std::vector<ui::ScreenPtr> pages =
        whole
            ? std::vector{now}
            : session_.Scan(
                  rests_on_presence ? session::Session::Condition(holds)
                                    : nullptr,
                  !chosen.empty() && chosen.front()->scrollable ? chosen.front()
                                                                : nullptr);
    outcome = Check(rests_on_presence && holds(session_.screen())
                        ? std::vector{session_.screen()}
                        : pages);
    if (outcome.state == State::kHolds) break;
  }
  return outcome;
}

void Attempt::ThrowIfListIsAmbiguous() {
  if (goal_.claim.operation != Operation::kCreate ||
      oracle::FindRivalLists(*session_.screen(), goal_.claim, goal_.noun)
          .empty())
    return;
  const ui::ScreenPtr screen = session_.Look(Detail::kWithPixels);
  ui::Panel panel{"which list?", screen->image, {}};
  std::string candidates;
  for (const ui::Node* const list :
       oracle::FindRivalLists(*screen, goal_.claim, goal_.noun)) {
    panel.outlines.push_back({list->bounds,
                              std::to_string(panel.outlines.size() + 1),
                              Tone::kWarning});
    const std::vector<std::string> texts = screen->TextsIn(*list);
    candidates += fmt::format("\n       {}: InList({}), which shows {}",
                              panel.outlines.size(),
                              ui::QueryFor(*screen, *list).ToString(),
                              base::Quote(base::Join(texts, ", "), 60));
  }
  throw base::Error(
      fmt::format("the screen has {} lists that could be the one of {}. Add "
                  "one of these options:{}\n picture: {}",
                  panel.outlines.size(), base::Quote(goal_.noun), candidates,
                  session_.evidence().Save("which-list", {panel}, true)));
}

std::optional<Verdict> Attempt::JudgeChange(bool last_chance) {
  const ui::Screen& now = *session_.screen();
  const Operation operation = goal_.claim.operation;
  const ui::ScreenPtr list = ListPageLike(now);
  if (!HasSubmitted()) {
    // An icon with no name may have deleted it, and a form may keep its text.
    const bool may_have =
        (operation == Operation::kDelete && goal_.home == nullptr) ||
        (acted() && steps_.back().action.kind != Kind::kType);
    if (!may_have || list == nullptr ||
        Check({session_.screen()}).state != State::kHolds)
      return std::nullopt;
  } else if (list == nullptr) {
    // The app may go on to another list, such as that of a new category.
    const std::vector<oracle::Dum> lists = oracle::FindDataLists(now);
    const auto lists_it = [&](const oracle::Dum& other) {
      return other.container->IsScroller() &&
             std::ranges::any_of(other.rows, [&](const oracle::ListRow& row) {
               return row.Shows(goal_.text());
             });
    };
    const bool has_fields =
        std::ranges::any_of(now.nodes, [&](const ui::Node& node) {
          return node.editable && !plan::IsSearchField(now, node);
        });
    if (operation != Operation::kCreate ||
        std::ranges::none_of(lists, lists_it) || has_fields)
      return std::nullopt;
  }
  if (list != nullptr) before_ = list;
  const oracle::Outcome outcome = Observe(kListPatience);
  if (outcome.state == State::kHolds) {
    ThrowIfListIsAmbiguous();
    return Conclude(Verdict::kPass, outcome.seen);
  }
  seen_ = outcome.seen;
  // Closed again, the page is as it was, and the witness can open it anew.
  CloseDrawer();
  // A swipe may only have uncovered a button, or done nothing at all.
  const Kind last = steps_.back().action.kind;
  if (!last_chance && (last == Kind::kSwipeLeft || last == Kind::kSwipeRight) &&
      outcome.state == State::kNoEffect)
    return std::nullopt;
  return FindWitness(outcome);
}

std::optional<Verdict> Attempt::JudgeRowAsWhole() {
  const ui::Screen& now = *session_.screen();
  if (!oracle::IsSameList(now, *before_) ||
      !oracle::RowIsWholeItem(now, goal_.claim.item))
    return std::nullopt;
  return Conclude(
      Verdict::kPass,
      "the app has no detail view, and the row shows the whole of " +
          base::Quote(goal_.claim.item));
}

std::optional<Verdict> Attempt::JudgeRead() {
  const ui::Screen& now = *session_.screen();
  if (steps_.size() == 1 && JudgeRowAsWhole()) return Verdict::kPass;
  // A context menu may have the item as its title; that is not reading it.
  const bool in_editor = plan::FieldHolding(now, goal_.claim.item) != nullptr;
  if (!steps_.back().changed_screen() ||
      (!in_editor && (steps_.back().action.kind != Kind::kTap ||
                      (now.IsPopup() && steps_.size() > 1))))
    return std::nullopt;
  const oracle::Outcome outcome = Observe(kPagePatience);
  seen_ = outcome.seen;
  if (outcome.state == State::kNoEffect || !plan::ItemIsChosen(goal_, steps_))
    return std::nullopt;
  return Conclude(
      outcome.state == State::kHolds ? Verdict::kPass : Verdict::kFail,
      outcome.seen);
}

std::optional<Verdict> Attempt::JudgeSearch(bool last_chance) {
  const auto typing = plan::FindTyping(goal_, steps_);
  if (typing == steps_.end()) return std::nullopt;
  const oracle::Outcome outcome =
      Observe(last_chance ? kListPatience : kPagePatience);
  if (outcome.state == State::kHolds) {
    Conclude(Verdict::kPass, outcome.seen);
    return goal_.prepares ? Verdict::kPass : SearchAgain();
  }
  seen_ = outcome.seen;
  const bool submitted = std::any_of(
      typing, steps_.cend(),
      [](const plan::Step& step) { return step.action.kind == Kind::kEnter; });
  // Only a search that opens straight from the page whose main list this is, is
  // known to cover it.
  const bool own_search =
      plan::IsSearchField(*typing->action.screen, *typing->action.node()) &&
      typing - steps_.begin() <= 2 && IsInMainList(*start_, goal_.claim.item) &&
      // A page that has changed around its list may have results anywhere.
      (!ui::IsWebPage(*start_) ||
       oracle::IsSameList(*session_.screen(), *start_));
  if (!last_chance ||
      plan::FieldHolding(*session_.screen(), goal_.text()) == nullptr ||
      !submitted || !own_search)
    return std::nullopt;
  return Conclude(
      Verdict::kFail,
      outcome.seen +
          ", although the search field holds the query and it was submitted");
}

// The same steps with the bystander as the query must not leave the first
// results.
Verdict Attempt::SearchAgain() {
  const oracle::Claim first = goal_.claim;
  const ui::Node* const field =
      plan::FieldHolding(*session_.screen(), first.value);
  if (field == nullptr || !plan::IsSearchField(*session_.screen(), *field))
    return Verdict::kPass;
  const auto typing = plan::FindTyping(goal_, steps_);
  goal_.claim = {Operation::kSearch, first.bystander,
                 plan::QueryFor(first.bystander), first.item};
  session_.Perform(
      {Kind::kType, session_.screen(), field->index, goal_.text()});
  bool as_before = true;
  for (auto step = typing + 1; step != steps_.cend() && as_before; ++step) {
    const std::optional<ui::Action> again = session_.Relocate(step->action);
    as_before = again.has_value();
    if (again) session_.Perform(*again);
  }
  oracle::Outcome outcome = Observe(kPagePatience);
  const auto is_stale = [&] {
    return as_before && outcome.state != State::kHolds &&
           plan::FieldHolding(*session_.screen(), goal_.text()) != nullptr &&
           !oracle::FindRows(*session_.screen(), first.item).empty();
  };
  if (is_stale()) {
    session_.Perform({Kind::kEnter, session_.screen(), -1, ""});
    outcome = Observe(kListPatience);
  }
  const bool stale = is_stale();
  if (stale || outcome.state == State::kHolds)
    seen_ += fmt::format(". In a second search, for {}, {}",
                         base::Quote(goal_.text()), outcome.seen);
  goal_.claim = first;
  if (!stale) return Verdict::kPass;
  seen_ += ": the first search's results stay";
  AddPanel("second search", *session_.Look(Detail::kWithPixels), Tone::kBad);
  return Verdict::kFail;
}

Verdict Attempt::JudgeOwn() {
  const Operation operation = goal_.claim.operation;
  const bool changes =
      operation != Operation::kRead && operation != Operation::kSearch;
  const ui::ScreenPtr list =
      changes ? ListPageLike(*session_.screen()) : nullptr;
  if (list != nullptr) before_ = list;
  const bool on_list =
      list != nullptr && oracle::IsSameList(*session_.screen(), *list);
  const oracle::Outcome outcome = Observe(kListPatience);
  if (outcome.state == State::kHolds &&
      (!changes || on_list || operation == Operation::kCreate)) {
    ThrowIfListIsAmbiguous();
    return Conclude(Verdict::kPass, outcome.seen);
  }
  if (steps_.empty() || (!goal_.text().empty() && !acted()))
    return Conclude(Verdict::kInconclusive,
                    steps_.empty() ? "the steps did nothing in the app"
                                   : "the steps did not type " +
                                         base::Quote(goal_.text()) +
                                         ", which the TestItem gave them");
  if (changes && (!on_list || (!goal_.text().empty() && !HasSubmitted())))
    return Conclude(Verdict::kInconclusive,
                    "the steps did not end on the list that they began on");
  return Conclude(Verdict::kFail, outcome.seen + " after the test's own steps");
}

}  // namespace screenproof::check
