#include "session/subject.h"

#include <algorithm>

#include "session/deed.h"
#include "ui/compare.h"
#include "ui/form.h"
#include "ui/lists.h"
#include "ui/name.h"
#include "ui/picker.h"

namespace screenproof::session {

namespace {

// The row or the card that a step touched, or null.
const ui::Node* RowTouchedBy(const ui::Moment& moment) {
  const ui::Node* const widget = moment.node();
  const ui::Screen& screen = *moment.before;
  if (widget == nullptr || widget->editable || moment.step.Scrolls() ||
      screen.IsPopup())
    return nullptr;
  const ui::Node* const scroller = screen.ScrollerOf(*widget);
  const bool opened_picker = !ui::DaysIn(moment.after->nodes).empty() ||
                             !ui::HoursIn(moment.after->nodes).empty();
  if (opened_picker && moment.after->IsPopup() &&
      (scroller == nullptr || ui::RoleOf(*scroller) != ui::Role::kList))
    return nullptr;
  const std::vector<ui::List> lists = ui::FindLists(screen);
  if (const ui::ListRow* const row = ui::RowHolding(lists, *widget))
    return row->node;
  // A list of one row is not known as a list.

  const ui::Node& card = ControlFor(screen, *widget);
  const auto parts = screen.Subtree(card);
  const bool shows_data = std::ranges::any_of(parts, [](const ui::Node& part) {
    return !part.text.empty() && !part.constant;
  });
  return shows_data && parts.size() > 1 &&
                 card.bounds.width() * 3 > screen.Window().width()
             ? &card
             : nullptr;
}

bool MayBeginAnItem(const ui::Moment& moment) {
  if (!moment.Is(ui::Step::Kind::kTap)) return false;
  const ui::Name name(*moment.before, *moment.node());
  return name.Means(words::Meaning::kCreate) || !name.has_label();
}

}  // namespace

bool IsInOwnRow(const ui::Screen& screen, const ui::Node& widget,
                const ui::Warrant& warrant) {
  return std::ranges::any_of(warrant.titles, [&](const std::string& title) {
    return std::ranges::any_of(
        ui::FindRows(screen, title),
        [&](const ui::ListRow& row) { return row.node->Holds(widget); });
  });
}

std::optional<Subject> SubjectOf(const ui::Screen& screen,
                                 const ui::Trace& trace,
                                 const ui::Warrant& warrant) {
  // No way from a row to its editor is longer.
  constexpr size_t kMostStepsBack = 100;
  std::vector<const ui::Screen*> since = {&screen};

  bool began_another = false;
  for (auto moment = trace.rbegin();
       moment != trace.rend() && since.size() <= kMostStepsBack &&
       !moment->Is(ui::Step::Kind::kRelaunch);
       ++moment) {
    // The options of a picker are nobody's rows.
    const ui::Form* const form =
        moment + 1 == trace.rend() ? nullptr : (moment + 1)->form.get();
    if (moment->step.Scrolls() || moment->Is(ui::Step::Kind::kPosture) ||
        (form != nullptr && form->is_open() && moment->form != nullptr &&
         moment->form->is_open()))
      continue;
    const ui::Screen& list = *moment->before;
    if (moment->node() != nullptr && !moment->node()->editable &&
        IsInOwnRow(list, *moment->node(), warrant)) {
      if (ui::Same(list, screen, ui::Level::kExact)) return std::nullopt;
      return Subject{.texts = {}, .is_own = true};
    }
    const ui::Node* const row = RowTouchedBy(*moment);
    const auto is_list_again = [&](const ui::Screen* later) {
      return ui::Same(list, *later, ui::Level::kList) &&
             ui::Same(list, *later, ui::Level::kControls);
    };
    if (row != nullptr && std::ranges::none_of(since, is_list_again)) {
      Subject subject{
          .texts = list.TextsIn(*row),
          .is_constant = std::ranges::all_of(list.Subtree(*row),
                                             [](const ui::Node& part) {
                                               return part.constant ||
                                                      part.text.empty();
                                             }),
          .opened_by_test = moment->warrant->is_tests(),
          .began_another =
              began_another ||
              (list.TextsIn(*row).size() == 1 &&
               ui::Name(list, *moment->node())
                   .LabelMeans(words::Meaning::kCreate) &&
               std::ranges::none_of(screen.nodes, [&](const ui::Node& node) {
                 return node.text == list.TextsIn(*row).front();
               }))};
      // The commands of an item's page may be a list too.
      const bool is_command =
          ui::Name(list, *moment->node())
              .Unrelated({words::Meaning::kDelete, words::Meaning::kEdit,
                          words::Meaning::kMore, words::Meaning::kCreate},
                         words::Noun(warrant.noun))
              .empty() &&
          subject.texts.size() == 1;
      if (!is_command) return subject;
    }
    began_another |= MayBeginAnItem(*moment);
    since.push_back(&list);
  }
  return std::nullopt;
}

}  // namespace screenproof::session
