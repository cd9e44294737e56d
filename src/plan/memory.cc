#include "plan/memory.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "ui/compare.h"
#include "ui/lists.h"

namespace screenproof::plan {

namespace {

std::string NameOf(const ui::Form& form, const ui::Entry& entry) {
  return form.Identity() + entry.input.ToString();
}

bool IsOutside(const ui::Moment& moment) {
  return moment.after->nodes.empty() || moment.before->nodes.empty() ||
         moment.after->nodes.front().package !=
             moment.before->nodes.front().package;
}

// The least care that would still have filled it.
Care CareOf(const ui::Entry& entry) {
  ui::Input first = entry.input;
  first.value = entry.first_value;
  if (!first.IsUnset() || first.kind == ui::Input::Kind::kDate ||
      first.kind == ui::Input::Kind::kTime)
    return Care::kWhole;
  return first.is_number() ? Care::kLeast : Care::kPlain;
}

}  // namespace

std::string KeyOf(ui::Step::Kind kind, const ui::Screen& screen,
                  const ui::Node* widget) {
  const std::string key =
      widget == nullptr ? "" : widget->code_names + screen.KeyOf(*widget);
  // Widgets with no name at all are told apart by where they are.
  return fmt::format("{} {} {}", ui::About(kind).words, key,
                     key.ends_with("||") ? ui::ToString(widget->bounds) : "");
}

std::string Memory::StateOf(const ui::Screen& screen) {
  const std::vector<ui::List> lists = ui::FindDataLists(screen);
  // A control may do nothing only for as long as the list is empty.
  std::string state =
      fmt::format("{} {} {}", ui::Identity(screen, ui::Level::kState),
                  base::Join(ui::Heading(screen), "|"),
                  lists.empty() || lists.front().rows.empty());
  for (const ui::Node& node : screen.nodes) {
    const ui::Node* const scroller = screen.ScrollerOf(node);
    // A pager's pages differ in what scrolls, and so do the stretches of a long
    // menu.
    if (node.constant && !node.editable && scroller != nullptr &&
        (ui::RoleOf(*scroller) == ui::Role::kPager || screen.IsPopup()))
      state += node.text;
    if (node.checked && ui::RoleOf(node) == ui::Role::kRadio)
      state += ui::CaptionOf(screen, node);
  }
  return state;
}

void Memory::Learn(const ui::Trace& steps) {
  const ui::Form* form = nullptr;
  for (const ui::Moment& moment : steps) {
    // What a form's buttons do depends on what it holds.
    const bool is_in_form = (form != nullptr && form->is_open()) ||
                            (moment.form != nullptr && moment.form->is_open());
    form = moment.form.get();
    for (const std::string& message : moment.messages)
      std::ranges::move(base::Words(message), std::back_inserter(asked_for_));
    if (is_in_form || moment.step.Scrolls() || moment.brought_system_dialog)
      continue;
    const std::string edge = StateOf(*moment.before) + KeyOf(moment);

    if (moment.Is(ui::Step::Kind::kMenu) && !moment.ChangedScreen())
      dead_ends_.insert(moment.before->activity + KeyOf(moment));
    if (IsOutside(moment) ||
        (!moment.ChangedScreen() && moment.messages.empty()))
      dead_ends_.insert(edge);
  }
}

bool Memory::LearnFailure(const ui::Trace& steps, const std::string& noun,
                          const std::string& title, Care care,
                          bool made_other_kind) {
  const ui::FormPtr last = steps.empty() ? nullptr : steps.back().form;
  if (last == nullptr) return false;
  for (const ui::Entry& entry : last->entries) {
    if (last->is_open() && entry.has_opened_picker && entry.input.IsUnset())
      std::ranges::move(base::Words(entry.input.label + " " + entry.input.id +
                                    " " + entry.input.value),
                        std::back_inserter(asked_for_));
  }
  if (last->place == ui::Form::Place::kInPicker)
    return spoilers_.insert(NameOf(*last, last->entries[last->picking])).second;
  const ui::FormPtr form = ui::FormWith(steps, title);
  if (form == nullptr) return false;
  // A form that an app begins with, and that is gone once it was sent.
  const bool leads_on =
      !form->is_open() &&
      std::ranges::none_of(
          steps,
          [&](const ui::Moment& moment) {
            return moment.form != nullptr && !moment.form->is_open() &&
                   ui::Same(*moment.after, *steps.front().before,
                            ui::Level::kPage);
          }) &&
      std::ranges::none_of(steps,
                           [](const ui::Moment& moment) {
                             return moment.form == nullptr &&
                                    moment.Is(ui::Step::Kind::kTap) &&
                                    ui::Name(*moment.before, *moment.node())
                                        .Means(words::Meaning::kCreate);
                           }) &&
      form->origin == nullptr;
  if (made_other_kind || leads_on)
    return other_forms_.insert(noun + form->Identity()).second && leads_on;
  // Unless a button that says so has sent it, the route is the likelier cause.
  if (!form->was_sent) return false;
  care = CareFor(*form, care);
  Care least = Care::kMending;
  for (const ui::Entry& entry : form->entries) {
    if (entry.touches > 0 && &entry != form->Holding(title) &&
        entry.refusals_at_touch == 0)
      least = std::min(least, CareOf(entry));
  }
  if (least >= Care::kLeast || least < care) return false;
  care_[form->Identity()] = least == Care::kWhole ? Care::kPlain : Care::kLeast;
  return true;
}

bool Memory::IsDeadEnd(const ui::Screen& screen, const std::string& key) const {
  return dead_ends_.contains(screen.activity + key) ||
         dead_ends_.contains(StateOf(screen) + key);
}

Care Memory::CareFor(const ui::Form& form, Care most) const {
  const auto known = care_.find(form.Identity());
  return known == care_.end() ? most : std::max(most, known->second);
}

bool Memory::Spoils(const ui::Form& form, const ui::Entry& entry) const {
  return !spoilers_.empty() && spoilers_.contains(NameOf(form, entry));
}

bool Memory::IsForSomethingElse(const ui::Form& form,
                                const std::string& noun) const {
  return other_forms_.contains(noun + form.Identity());
}

bool Memory::WasAskedFor(const words::Words& name) const {
  using enum words::Meaning;
  return std::ranges::any_of(
      words::Without(name, {kCreate, kFiller, kQualifier, kAnyKind, kWidget,
                            kChoose, kInto, kTitle, kConjunction}),
      [&](const std::string& word) {
        return words::Noun(word).IsIn(asked_for_);
      });
}

}  // namespace screenproof::plan
