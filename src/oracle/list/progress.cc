#include "oracle/list/progress.h"

#include <algorithm>

#include "base/numbers.h"
#include "oracle/list/postcondition.h"
#include "ui/compare.h"
#include "ui/form.h"
#include "ui/name.h"

namespace screenproof::oracle {

namespace {

using StepKind = ui::Step::Kind;
using words::Meaning;

// A question about the deletion, shown in the list's own window.
bool AwaitsConfirmation(const ui::Screen& now, const ui::Screen& before) {
  return std::ranges::any_of(now.nodes, [&](const ui::Node& node) {
    if (!node.clickable || before.CounterpartOf(now, node) != nullptr)
      return false;
    const ui::Name name(now, node);
    return (name.LabelMeans(Meaning::kDelete) ||
            name.LabelMeans(Meaning::kConfirm)) &&
           name.Unrelated({Meaning::kDelete}).size() <= 1;
  });
}

// The title may be out of sight, above or behind a picker.
bool IsFilling(const Claim& claim, const ui::Trace& steps) {
  const ui::FormPtr& form = steps.back().form;
  return form != nullptr && form->is_open() &&
         form->Holding(claim.text()) != nullptr;
}

// A preview follows the typing, and an editor is opened for the item.
bool IsStillInEditor(const Claim& claim, const ui::Trace& steps) {
  const auto typing = FindTyping(claim, steps);
  const bool was_opened =
      std::any_of(steps.begin(), typing, [&](const ui::Moment& moment) {
        return moment.node() != nullptr && !moment.step.Scrolls() &&
               moment.before->CounterpartOf(*typing->before, *typing->node()) ==
                   nullptr &&
               !ui::Same(*moment.before, *typing->before, ui::Level::kList);
      });
  return was_opened || !ui::FindRows(*typing->after, claim.text()).empty();
}

// The app may go on to another list, such as that of a new category.
bool IsAnotherListWithIt(const Claim& claim, const ui::Screen& now) {
  const auto lists_it = [&](const ui::List& list) {
    return list.container->IsScroller() &&
           std::ranges::any_of(list.rows, [&](const ui::ListRow& row) {
             return row.Shows(claim.item);
           });
  };
  return claim.Is(Operation::kCreate) &&
         std::ranges::any_of(ui::FindDataLists(now), lists_it) &&
         std::ranges::none_of(now.nodes, [&](const ui::Node& node) {
           // A wizard's summary and a form of rows list the title too.
           return (node.editable && !ui::IsSearchField(now, node)) ||
                  (node.clickable &&
                   ui::Name(now, node).LabelMeans(Meaning::kSave));
         });
}

}  // namespace

ui::Trace::const_iterator FindTyping(const Claim& claim,
                                     const ui::Trace& steps) {
  return std::ranges::find_if(steps, [&](const ui::Moment& moment) {
    return moment.Is(StepKind::kType) &&
           // A field for money may move the point.
           (ui::TextShows(moment.step.text, claim.text()) ||
            (base::ParseNumber(moment.step.text) &&
             base::ParseNumber(claim.text()))) &&
           moment.held && ui::TextShows(*moment.held, claim.text());
  });
}

bool AsksToDelete(const ui::Moment& moment) {
  return moment.step.SwipesSideways() ||
         (moment.Is(StepKind::kTap) &&
          ui::Name(*moment.before, *moment.node()).Means(Meaning::kDelete));
}

bool WasAskedFor(const Claim& claim, const ui::Trace& steps) {
  return claim.Is(Operation::kDelete) ? std::ranges::any_of(steps, AsksToDelete)
                                      : FindTyping(claim, steps) != steps.end();
}

bool WasSent(const Claim& claim, const ui::Trace& steps,
             const ui::Screen& list) {
  if (!WasAskedFor(claim, steps)) return false;
  const ui::Screen& now = *steps.back().after;
  return claim.Is(Operation::kDelete)
             ? !AwaitsConfirmation(now, list)
             : ui::FieldHolding(now, claim.text()) == nullptr &&
                   !IsFilling(claim, steps);
}

int SendingStep(const Claim& claim, const ui::Trace& steps) {
  const bool deletes = claim.Is(Operation::kDelete);
  const auto first = deletes ? std::ranges::find_if(steps, AsksToDelete)
                             : FindTyping(claim, steps);
  int number = 0;
  for (auto moment = first; moment != steps.end(); ++moment) {
    if (!moment->Is(StepKind::kTap)) continue;
    const ui::Name name(*moment->before, *moment->node());
    if (name.LabelMeans(Meaning::kCancel)) return 0;
    if ((deletes ? name.Means(Meaning::kDelete) : name.Sends()) ||
        name.Means(Meaning::kConfirm) ||
        (claim.Is(Operation::kCreate) && name.LabelMeans(Meaning::kCreate)))
      number = static_cast<int>(moment - steps.begin()) + 1;
  }
  return number;
}

bool ItemIsChosen(const Claim& claim, const ui::Trace& steps) {
  return std::ranges::any_of(steps, [&](const ui::Moment& moment) {
    const auto holds = [&](const ui::ListRow& row) {
      return row.node->Holds(*moment.node());
    };
    return moment.node() != nullptr &&
           std::ranges::any_of(ui::FindRows(*moment.before, claim.item),
                               holds) &&
           moment.ChangedScreen();
  });
}

ui::ScreenPtr EarlierListPage(const Claim& claim, const ui::Trace& steps,
                              const std::vector<ui::ScreenPtr>& known) {
  const ui::Screen& now = *steps.back().after;
  const auto is_like = [&](const ui::ScreenPtr& page) {
    return page != nullptr && ui::Same(now, *page, ui::Level::kPage);
  };
  if (!claim.Is(Operation::kCreate)) {
    const auto found = std::ranges::find_if(known, is_like);
    return found == known.end() ? nullptr : *found;
  }
  const auto typing = FindTyping(claim, steps);
  for (auto moment = std::make_reverse_iterator(typing); moment != steps.rend();
       ++moment) {
    // A field of the form may have been filled before the title.
    if (!moment->Is(StepKind::kType) && !moment->before->IsPopup() &&
        is_like(moment->before))
      return moment->before;
  }
  // A form on the list's own page stays, empty again.
  const bool is_inline =
      typing != steps.end() && is_like(typing->before) && !now.IsPopup() &&
      now.CounterpartOf(*typing->before, *typing->node()) != nullptr;
  return is_inline ? typing->before : nullptr;
}

bool IsBackOnList(const Claim& claim, const ui::Trace& steps,
                  const ui::ScreenPtr& list) {
  const ui::ScreenPtr& now = steps.back().after;
  if (list == nullptr)
    return claim.Is(Operation::kCreate) && WasSent(claim, steps, *now) &&
           IsAnotherListWithIt(claim, *now);
  if (WasSent(claim, steps, *list)) return true;
  // An icon with no name may have deleted it, and a form beside the list may
  // keep its text.
  const bool may_have =
      claim.Is(Operation::kDelete)
          ? !ui::IsFiltered(*list) && ui::Same(*list, *now, ui::Level::kList) &&
                !steps.back().step.Scrolls()
          : WasAskedFor(claim, steps) && !steps.back().Is(StepKind::kType) &&
                !IsStillInEditor(claim, steps);
  return may_have && CheckPostcondition(claim, *list, {&now, 1}).holds();
}

}  // namespace screenproof::oracle
