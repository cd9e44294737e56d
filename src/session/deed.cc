#include "session/deed.h"

#include <algorithm>
#include <regex>

#include "base/text.h"
#include "ui/lists.h"

namespace screenproof::session {

namespace {

using words::Has;
using words::Meaning;

bool HasAny(const words::Words& label,
            std::initializer_list<Meaning> meanings) {
  return std::ranges::any_of(
      meanings, [&](Meaning meaning) { return Has(label, meaning); });
}

// Whether it stands among its like in a list, a menu or a strip of tabs, and so
// is no button of its own.
bool IsEntry(const ui::Screen& screen, const ui::Node& control) {
  const auto parts = screen.Subtree(control);
  const ui::Node* const parent = screen.ParentOf(control);
  const bool is_tab = parent != nullptr && parent->children.size() > 1 &&
                      std::ranges::any_of(parent->children, [&](int sibling) {
                        return screen[sibling].selected;
                      });
  // A link to another page is the one thing on the web that takes a long press.
  if (is_tab || (control.is_web() && control.long_clickable)) return true;
  if (std::ranges::any_of(parts,
                          [](const ui::Node& part) {
                            return ui::RoleOf(part) == ui::Role::kButton &&
                                   !base::Contains(part.class_name, "Image");
                          }) &&
      screen.TextsIn(control).size() == 1)
    return false;
  const ui::Node* const list = screen.ScrollerOf(control);
  return ui::RoleOf(control) == ui::Role::kDropDown ||
         screen.TextsIn(control).size() > 1 ||
         (list != nullptr && ui::RoleOf(*list) == ui::Role::kList) ||
         ui::RowHolding(ui::FindLists(screen), control) != nullptr;
}

bool NamesAPrice(const ui::Screen& screen, const ui::Node& control) {
  static const std::regex price(R"((\$|€|£|¥|₹) ?\d|\d ?(\$|€|£|¥|₹))");
  constexpr size_t kLongestButton = 60;
  const std::string label = screen.LabelOf(control);
  return label.size() < kLongestButton && std::regex_search(label, price) &&
         !IsEntry(screen, control);
}

bool Commits(const words::Words& all, const words::Noun& noun) {
  const bool is_about_noun =
      noun.IsPluralIn(all) ||
      HasAny(all, {Meaning::kCreate, Meaning::kSave, Meaning::kEdit,
                   Meaning::kDelete, Meaning::kOpen, Meaning::kSearch});
  const words::Words label = words::Without(
      is_about_noun ? noun.Without(all) : all, {Meaning::kHarmless});
  const bool clears_query =
      Has(label, Meaning::kSearch) &&
      words::Without(label,
                     {Meaning::kWipe, Meaning::kSearch, Meaning::kQualifier})
          .empty();
  if (Has(label, Meaning::kCommit) ||
      (Has(label, Meaning::kWipe) && !clears_query))
    return true;
  if (Has(label, Meaning::kDelete))
    return HasAny(label, {Meaning::kEvery, Meaning::kMany}) ||
           noun.IsPluralIn(all);
  // "All notes" and "Show all" only show; "Mark all read" does not.
  return Has(label, Meaning::kEvery) &&
         !HasAny({label.front()}, {Meaning::kEvery, Meaning::kOpen});
}

// Nothing if the words hold no verb that is known.
std::optional<Deed> DeedOfWords(const words::Words& all,
                                const words::Noun& noun) {
  words::Words strange = words::Without(
      noun.Without(all),
      {Meaning::kCreate,     Meaning::kSave,     Meaning::kSubmit,
       Meaning::kConfirm,    Meaning::kDelete,   Meaning::kEdit,
       Meaning::kOpen,       Meaning::kSearch,   Meaning::kMore,
       Meaning::kDrawer,     Meaning::kUp,       Meaning::kProceed,
       Meaning::kCancel,     Meaning::kPlace,    Meaning::kHarmless,
       Meaning::kEvery,      Meaning::kSideKind, Meaning::kMainKind,
       Meaning::kAnyKind,    Meaning::kFiller,   Meaning::kQualifier,
       Meaning::kConjunction});
  std::erase_if(strange, [](const std::string& word) {
    return word.find_first_of("0123456789") != std::string::npos;
  });
  const bool is_plain = strange.empty();
  if (!is_plain && Has(all, Meaning::kConjunction) &&
      HasAny(all, {Meaning::kCreate, Meaning::kSave, Meaning::kSubmit,
                   Meaning::kConfirm, Meaning::kProceed}))
    return Deed::kUnknown;
  if (Has(all, Meaning::kDelete) && !Has(all, Meaning::kPlace))
    return Deed::kDeletes;
  if (Has(all, Meaning::kUndo) || Has(all, Meaning::kSave))
    return Deed::kChanges;
  if (HasAny(all, {Meaning::kCreate, Meaning::kEdit})) return Deed::kOpens;
  if (HasAny(all, {Meaning::kSubmit, Meaning::kConfirm}))
    return is_plain ? Deed::kChanges : Deed::kUnknown;
  if (Has(all, Meaning::kProceed)) return Deed::kOpens;
  if (HasAny(all, {Meaning::kOpen, Meaning::kSearch, Meaning::kMore,
                   Meaning::kDrawer, Meaning::kCancel, Meaning::kLoadMore}))
    return Deed::kLooks;
  if (!is_plain || all.empty()) return std::nullopt;
  return HasAny(all, {Meaning::kPlace, Meaning::kUp, Meaning::kEvery}) ||
                 noun.IsPluralIn(all)
             ? Deed::kLooks
             : Deed::kOpens;
}

}  // namespace

const ui::Node& ControlFor(const ui::Screen& screen, const ui::Node& widget) {
  // The items of a menu do not say that they take taps, so their list is found.
  const ui::Node* control = &widget;
  while (!control->clickable && control->parent >= 0 &&
         !screen.ParentOf(*control)->IsScroller())
    control = screen.ParentOf(*control);
  return screen[control->parent < 0 ? widget.index : control->index];
}

Deed DeedOf(const ui::Screen& screen, const ui::Node& widget,
            const words::Noun& noun) {
  const ui::Node& control = ControlFor(screen, widget);
  const ui::Name name(screen,
                      screen.LabelOf(widget).empty() ? control : widget);
  if (Commits(name.label(), noun) || NamesAPrice(screen, control))
    return Deed::kCommits;
  const std::optional<Deed> by_label = DeedOfWords(name.label(), noun);
  // "OK" and "Next" say too little to outweigh an id such as "pay".
  const bool is_clear =
      by_label &&
      HasAny(name.label(), {Meaning::kCreate, Meaning::kSave, Meaning::kEdit,
                            Meaning::kDelete, Meaning::kOpen, Meaning::kSearch,
                            Meaning::kMore, Meaning::kCancel, Meaning::kPlace});
  if (!is_clear &&
      Has(words::Without(noun.Without(name.id()), {Meaning::kHarmless}),
          Meaning::kCommit))
    return Deed::kCommits;
  if (!by_label && Commits(name.id(), noun)) return Deed::kCommits;
  if (std::ranges::any_of(screen.Subtree(control), [&](const ui::Node& part) {
        return part.checkable && !part.selected &&
               (&part == &widget || &part == &control || !part.clickable) &&
               !(ui::RoleOf(part) == ui::Role::kOther ||
                 part.ShortClass() == "CheckedTextView");
      }))
    return std::max(Deed::kChanges, by_label.value_or(Deed::kChanges));
  if (by_label) return *by_label;

  const bool is_entry =
      screen.TextsIn(control).empty() || IsEntry(screen, control);
  // An id has many words, of which one may say what the control does. That of a
  // dialog's button says only where it is.
  for (const std::string& word : name.id()) {
    const bool is_weak = HasAny({word}, {Meaning::kConfirm, Meaning::kSubmit});
    const std::optional<Deed> deed =
        HasAny({word}, {Meaning::kCreate, Meaning::kSave, Meaning::kSubmit,
                        Meaning::kConfirm, Meaning::kDelete, Meaning::kEdit,
                        Meaning::kSearch, Meaning::kMore, Meaning::kDrawer,
                        Meaning::kProceed, Meaning::kCancel, Meaning::kPlace})
            ? DeedOfWords({word}, noun)
            : std::nullopt;
    if (deed && (!is_weak || is_entry))
      return Has(name.id(), Meaning::kDelete) ? Deed::kDeletes : *deed;
  }
  return is_entry ? Deed::kMayOpen : Deed::kUnknown;
}

Deed DeedOf(const ui::Moment& moment) {
  using Kind = ui::Step::Kind;
  const ui::Node* const widget = moment.node();
  if (moment.Is(Kind::kEnter) || moment.Is(Kind::kPushFile) ||
      moment.Is(Kind::kTapAt) || moment.step.IsOfSystem())
    return Deed::kChanges;
  if (widget == nullptr || moment.step.Scrolls()) return Deed::kLooks;
  if (moment.Is(Kind::kType))
    return ui::IsSearchField(*moment.before, *widget) ? Deed::kLooks
                                                      : Deed::kChanges;
  if (!moment.Is(Kind::kTap))
    return ui::RoleOf(*widget) == ui::Role::kPager ? Deed::kLooks
                                                   : Deed::kChanges;
  return DeedOf(*moment.before, *widget,
                words::Noun(moment.warrant ? moment.warrant->noun : ""));
}

}  // namespace screenproof::session
