#include "plan/picking.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "plan/values.h"
#include "ui/compare.h"
#include "ui/lists.h"
#include "ui/name.h"
#include "ui/picker.h"

namespace screenproof::plan {

namespace {

using Kind = ui::Step::Kind;
using words::Meaning;

bool MayTap(const Situation& now, const ui::Node& node) {
  const ui::Node* const control = now.screen->ControlOf(node);
  return node.enabled && (control == nullptr || control->enabled) &&
         now.guard.WhyNot(Kind::kTap, &node).empty();
}

// One step from where it stands, so that the item stays in the week or the
// month that its list shows.
const ui::Node* Neighbour(const Situation& now,
                          const std::vector<ui::Cell>& cells, int otherwise,
                          bool later) {
  auto current = std::ranges::find_if(cells, [](const ui::Cell& cell) {
    return cell.node->checked || cell.node->selected;
  });
  if (current == cells.end())
    current = std::ranges::find(cells, otherwise, &ui::Cell::number);
  const auto from = current == cells.end() ? 0 : current - cells.begin();
  for (int distance = 1; distance < std::ssize(cells); ++distance) {
    for (const auto at : {later ? from + distance : from - distance,
                          later ? from - distance : from + distance}) {
      if (at >= 0 && at < std::ssize(cells) && MayTap(now, *cells[at].node))
        return cells[at].node;
    }
  }
  return nullptr;
}

// Of a date's wheels the day's, since a step of a month or a year takes the
// item far away.
std::optional<Move> TurnWheel(const ui::Screen& screen,
                              std::span<const ui::Node> parts, bool later) {
  const ui::Node* wheel = nullptr;
  const auto shows = [&](const ui::Node& node, auto fits) {
    return std::ranges::any_of(screen.Subtree(node), [&](const ui::Node& part) {
      return part.editable && fits(base::ParseNumber(part.text));
    });
  };
  for (const ui::Node& node : parts) {
    if (node.ShortClass() != "NumberPicker") continue;
    constexpr int kLongestMonth = 31;
    const auto is_day = [](std::optional<double> number) {
      return number && *number <= kLongestMonth;
    };
    if (wheel == nullptr || (!shows(*wheel, is_day) && shows(node, is_day)) ||
        shows(node,
              [](std::optional<double> number) { return number == Today(); }))
      wheel = &node;
  }
  if (wheel == nullptr) return std::nullopt;
  const ui::Node* button = nullptr;
  for (const ui::Node& part : screen.Subtree(*wheel)) {
    if (ui::RoleOf(part) == ui::Role::kButton && (button == nullptr || later))
      button = &part;
  }
  return button != nullptr ? Move{Kind::kTap, button}
                           : Move{Kind::kSwipeUp, wheel};
}

bool Closes(const ui::Screen& screen, const ui::Node& node) {
  const ui::Name name(screen, node);
  return node.id.ends_with(":id/button1") ||
         ((name.Sends() || name.Means(Meaning::kConfirm) ||
           name.LabelMeans(Meaning::kNext) ||
           (name.LabelMeans(Meaning::kChoose) &&
            std::ranges::count(screen.Subtree(node), ui::Role::kButton,
                               &ui::RoleOf) > 0)) &&
          name.Unrelated({Meaning::kSave, Meaning::kSubmit, Meaning::kConfirm,
                          Meaning::kNext, Meaning::kChoose})
              .empty());
}

std::vector<const ui::Node*> OptionsAmong(const ui::Screen& screen,
                                          const ui::Form& form,
                                          std::span<const ui::Node> parts) {
  const bool is_in_form = screen.Floating() == nullptr &&
                          ui::PageOf(screen) == ui::PageOf(*form.screen) &&
                          screen.Window() == form.screen->Window();
  std::vector<const ui::Node*> options;
  for (const ui::Node& node : parts) {
    const ui::Name name(screen, node);
    if ((ui::IsTappable(screen, node) || node.checkable) &&
        !ui::CaptionOf(screen, node).empty() &&
        (name.has_label() || node.checkable) && !Closes(screen, node) &&
        !node.id.starts_with("android:id/button") &&
        !name.LabelMeans(Meaning::kUp) &&
        (screen.IsPopup() || is_in_form || !ui::IsInAppBar(screen, node)) &&
        (options.empty() || !options.back()->Holds(node)) &&
        (!is_in_form || form.screen->CounterpartOf(screen, node) == nullptr))
      options.push_back(&node);
  }
  return options;
}

std::optional<Move> Choose(const Situation& now, const ui::Form& form,
                           std::span<const ui::Node> parts) {
  // More letters were meant as the value, and not to bring suggestions.
  constexpr size_t kLongestBeginning = 2;
  const ui::Screen& screen = *now.screen;
  const ui::Entry& entry = form.entries[form.picking];
  if (screen.Floating() != nullptr && entry.input.is_typed() &&
      entry.was_entered() && entry.input.value.size() > kLongestBeginning)
    return std::nullopt;
  if (std::optional<Move> move = PickDateOrTime(now, entry, parts)) return move;
  const std::vector<const ui::Node*> options =
      OptionsAmong(screen, form, parts);
  const ui::Node* const option = ChooseOption(now, entry, options);
  for (const ui::Entry& inner : screen.Floating() == nullptr && screen.IsPopup()
                                    ? ui::FormOn(now.screen).entries
                                    : std::vector<ui::Entry>()) {
    if (inner.input.kind == ui::Input::Kind::kSlider)
      return Move{Kind::kSlide, inner.input.node};
    if (inner.input.is_typed() &&
        (option == nullptr || inner.input.node->is_keyed) &&
        form.screen->CounterpartOf(screen, *inner.input.node) == nullptr)
      return Move{Kind::kType, inner.input.node, 0,
                  inner.input.kind == ui::Input::Kind::kText
                      ? PrerequisiteFor(now.goal.title)
                      : ValuesFor(inner, now.goal.title, form.picking).front()};
  }
  if (option != nullptr) return Move{Kind::kTap, option};
  return std::nullopt;
}

}  // namespace

const std::string* GivenFor(const Goal& goal, const ui::Entry& entry) {
  for (const auto& [query, value] : goal.fields) {
    for (const ui::Node* const named : query.FindAll(*entry.screen)) {
      if (entry.input.node->Holds(*named)) return &value;
    }
  }
  return nullptr;
}

const ui::Node* ChooseOption(const Situation& now, const ui::Entry& entry,
                             const std::vector<const ui::Node*>& options) {
  const words::Noun noun(now.goal.noun);
  const std::string* const given = GivenFor(now.goal, entry);
  std::vector<const ui::Node*> values;
  const ui::Node* present = nullptr;
  for (const ui::Node* const option : options) {
    const std::string caption = ui::CaptionOf(*now.screen, *option);
    const words::Words said = base::Words(caption);
    if (given != nullptr ? base::Fold(caption) == base::Fold(*given)
                         : noun.IsIn(said) && noun.Without(said).empty())
      return option;
    if (given != nullptr || !MayTap(now, *option) ||
        std::ranges::any_of(
            std::array{Meaning::kChoose, Meaning::kCancel, Meaning::kCreate,
                       Meaning::kEdit, Meaning::kDelete, Meaning::kWipe,
                       Meaning::kSearch},
            [&](Meaning meaning) { return words::Has(said, meaning); }))
      continue;
    if (option->checked || ui::TextShows(entry.input.value, caption) ||
        words::Has(said, Meaning::kNone) || words::Has(said, Meaning::kHides) ||
        said.empty()) {
      if (present == nullptr && !said.empty()) present = option;
    } else {
      values.push_back(option);
    }
  }
  return values.empty() ? present : values.front();
}

std::optional<Move> PickDateOrTime(const Situation& now, const ui::Entry& entry,
                                   std::span<const ui::Node> parts) {
  constexpr int kUsualHour = 9;
  // A date that must be asked for is mostly a due date. After a complaint, the
  // other way is tried.
  const bool is_due = words::Says(entry.input.label + " " + entry.input.id +
                                      " " + entry.first_value,
                                  Meaning::kLater) ||
                      base::IntegersIn(entry.first_value).empty() ||
                      entry.input.kind != ui::Input::Kind::kDate;
  const bool later = is_due == entry.complaint.empty();
  const ui::Node* cell = Neighbour(now, ui::DaysIn(parts), Today(), later);
  if (cell == nullptr && entry.input.kind != ui::Input::Kind::kChoice)
    cell = Neighbour(now, ui::HoursIn(parts), kUsualHour, later);
  return cell != nullptr ? Move{Kind::kTap, cell}
                         : TurnWheel(*now.screen, parts, later);
}

std::optional<Move> NextPick(const Situation& now, const ui::Form& form) {
  // A date, a time and their two buttons, or an option that is first made.
  constexpr int kMostSteps = 7;
  constexpr int kMostBacks = 3;
  const ui::Screen& screen = *now.screen;
  if (form.steps_away >= kMostSteps + kMostBacks) return std::nullopt;
  const std::span<const ui::Node> parts =
      screen.Floating() != nullptr ? screen.Subtree(*screen.Floating())
                                   : std::span(screen.nodes);
  const ui::Moment& last = now.steps.back();
  const bool has_chosen = form.steps_away > 0 && last.node() != nullptr &&
                          ui::Same(*last.before, screen, ui::Level::kContent) &&
                          !Closes(*last.before, *last.node());
  const bool is_stuck = form.steps_away >= kMostSteps ||
                        (form.steps_away > 0 && last.Is(Kind::kBack));
  const auto find = [&](auto fits) -> std::optional<Move> {
    for (const ui::Node& node : parts) {
      if (!is_stuck && ui::IsTappable(screen, node) && fits(node) &&
          MayTap(now, node) &&
          (last.ChangedScreen() || last.node() == nullptr ||
           KeyOf(last) != KeyOf(Kind::kTap, screen, &node)))
        return Move{Kind::kTap, &node};
    }
    return std::nullopt;
  };
  // A clock goes on to its minutes by itself.
  const bool was_on_clock = form.steps_away > 0 &&
                            !ui::HoursIn(last.before->nodes).empty() &&
                            ui::DaysIn(last.before->nodes).empty();
  std::optional<Move> move = has_chosen || was_on_clock || is_stuck
                                 ? std::nullopt
                                 : Choose(now, form, parts);
  // With nothing to choose, an option has to be made first.
  if (!move && !has_chosen && !was_on_clock &&
      form.entries[form.picking].input.kind == ui::Input::Kind::kChoice &&
      form.steps_away == 0)
    move = find([&](const ui::Node& node) {
      return ui::Name(screen, node).Means(Meaning::kCreate);
    });
  if (!move)
    move = find([&](const ui::Node& node) { return Closes(screen, node); });
  if (!move && last.Is(Kind::kType) && form.steps_away > 0)
    move = find([&](const ui::Node& node) {
      return ui::Name(screen, node).Means(Meaning::kCreate);
    });
  return move ? move : Move{Kind::kBack};
}

}  // namespace screenproof::plan
