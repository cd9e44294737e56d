#include "plan/recording.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "base/secrets.h"
#include "base/text.h"
#include "plan/values.h"
#include "ui/picker.h"

namespace screenproof::plan {

namespace {

using Kind = ui::Step::Kind;

constexpr std::string_view kValueSlot = "${value}";
constexpr std::string_view kNumberSlot = "${number}";

// A query is a part of the item's title, so the title goes first.
std::string WithParameters(const std::string& text,
                           const oracle::Claim& claim) {
  return base::ReplaceAll(base::ReplaceAll(text, claim.item, kItemSlot),
                          claim.value, kValueSlot);
}

bool IsGiven(const Goal& goal, const ui::Moment& moment) {
  return moment.Is(Kind::kType) &&
         std::ranges::any_of(goal.fields, [&](const auto& field) {
           return field.second == moment.step.text;
         });
}

std::string SlotOf(Shape shape, std::string_view of = "") {
  return fmt::format("${{{}{}{}}}", of, of.empty() ? "" : ":",
                     ShapeNames()[static_cast<size_t>(shape)]);
}

// As it was before the step, with its place in the form.
const ui::Entry* EntryTouchedBy(const ui::Moment& moment) {
  const ui::FormPtr& form = moment.form;
  if (form == nullptr || moment.node() == nullptr || form->steps_away > 0 ||
      form->entries.empty())
    return nullptr;
  return ui::FormOn(moment.before).EntryOf(*moment.node()) == nullptr
             ? nullptr
             : &form->entries[form->picking];
}

// Tomorrow's calendar has other days.
bool PicksDate(const ui::FormPtr& before, const ui::Moment& moment) {
  if (before != nullptr && before->place == ui::Form::Place::kInPicker) {
    const ui::Input::Kind kind = before->entries[before->picking].input.kind;
    return kind == ui::Input::Kind::kDate || kind == ui::Input::Kind::kTime ||
           !ui::DaysIn(moment.before->nodes).empty();
  }
  const ui::Entry* const entry = EntryTouchedBy(moment);
  return entry != nullptr && entry->input.is_inline;
}

std::string SlotFor(const Goal& goal, const ui::Moment& moment) {
  const oracle::Claim& claim = goal.claim;
  const std::string& text = moment.step.text;
  // A field may have kept less than it was given, and the goal has followed it.
  if (ui::TextShows(text, claim.text())) {
    const bool creates = claim.Is(oracle::Operation::kCreate);
    const std::optional<Shape> shape = claim.Is(oracle::Operation::kSearch)
                                           ? std::nullopt
                                           : ShapeOfTitle(text);
    return shape ? SlotOf(*shape, creates ? "item" : "value")
                 : std::string(creates ? kItemSlot : kValueSlot);
  }
  if (text == PrerequisiteFor(goal.title)) return SlotOf(Shape::kName);
  if (const ui::Entry* const entry = EntryTouchedBy(moment)) {
    if (const std::optional<Shape> shape =
            ShapeOf(text, entry->input, goal.title, moment.form->picking))
      return SlotOf(*shape);
  }
  return base::Mask(WithParameters(text, claim));
}

}  // namespace

Route Record(const Goal& goal, const ui::Trace& steps) {
  const oracle::Claim& claim = goal.claim;
  Route route;
  ui::FormPtr form;
  for (const ui::Moment& moment : steps) {
    const ui::FormPtr before = std::exchange(form, moment.form);
    const bool was_idle = !moment.Is(Kind::kTap) && !moment.Is(Kind::kType) &&
                          !moment.Is(Kind::kEnter) && !moment.ChangedScreen() &&
                          &moment != &steps.back();
    if (IsGiven(goal, moment) || was_idle ||
        ui::About(moment.step.kind).in_flow.empty())
      continue;
    if (PicksDate(before, moment)) {
      if (route.empty() || route.back().kind != Kind::kPick)
        route.push_back({Kind::kPick});
      continue;
    }
    ui::Step& step = route.emplace_back(moment.step);
    if (moment.Is(Kind::kType)) step.text = SlotFor(goal, moment);
    if (step.Scrolls()) step.target.reset();
    if (step.target) {
      step.target->selector.reset();
      step.target->label =
          base::ReplaceAll(WithParameters(step.target->label, claim),
                           PrerequisiteFor(goal.title), SlotOf(Shape::kName));
      // An input is known by its name, since its value will be another.
      if (const ui::Entry* const entry = EntryTouchedBy(moment);
          entry != nullptr && entry->input.node == moment.node() &&
          !moment.node()->editable && !moment.node()->checkable) {
        step.target->row.clear();
        if (entry->input.kind == ui::Input::Kind::kDate ||
            !entry->input.id.empty())
          step.target->label.clear();
      }
      for (std::string& text : step.target->row)
        text = base::ReplaceAll(text, PrerequisiteFor(goal.title),
                                SlotOf(Shape::kName));
      if (!step.target->item.empty())
        step.target->item = WithParameters(step.target->item, claim);
    } else if (!step.Scrolls()) {
      step.page = ui::PageOf(*moment.before);
    }
  }
  return route;
}

ui::Step Fill(ui::Step step, const Goal& goal) {
  constexpr unsigned kNumbers = 100'000;
  const auto fill = [&](std::string& text) {
    text = base::ReplaceAll(base::ReplaceAll(text, kItemSlot, goal.claim.item),
                            kValueSlot, goal.claim.value);
    text = base::ReplaceAll(text, SlotOf(Shape::kName),
                            PrerequisiteFor(goal.title));
    if (base::Contains(text, kNumberSlot))
      text = base::ReplaceAll(
          text, kNumberSlot, std::to_string(std::random_device{}() % kNumbers));
  };
  fill(step.text);
  if (step.target) {
    fill(step.target->label);
    fill(step.target->item);
    std::ranges::for_each(step.target->row, fill);
  }
  return step;
}

std::string TextFor(const std::string& slot, const Situation& now,
                    const ui::Node& field) {
  const ui::Form form =
      now.form() != nullptr && now.form()->screen == now.screen
          ? *now.form()
          : ui::FormOn(now.screen);
  const ui::Entry* const entry = form.EntryOf(field);
  for (size_t i = 0; i < ShapeNames().size(); ++i) {
    const auto shape = static_cast<Shape>(i);
    if (slot == SlotOf(shape, "item") || slot == SlotOf(shape, "value"))
      return TitleAs(shape, now.goal.title);
    if (slot == SlotOf(shape) && entry != nullptr)
      return ValueFor(shape, entry->input, now.goal.title,
                      entry - form.entries.data());
  }
  return slot;
}

bool TypesGoalText(const ui::Step& step) {
  return step.text == kItemSlot || step.text == kValueSlot ||
         step.text.starts_with("${item:") || step.text.starts_with("${value:");
}

}  // namespace screenproof::plan
