#include "oracle/list/kind.h"

#include <algorithm>
#include <span>

#include "base/text.h"
#include "ui/compare.h"
#include "ui/lists.h"
#include "ui/name.h"

namespace screenproof::oracle {

namespace {

using words::Has;
using words::Meaning;
using Is = KindOfItem::Is;

// "List item" is any item but a list.
bool TakesAnyKind(const words::Noun& noun) {
  return noun.Is(Meaning::kAnyKind);
}

// What is left of "Add a new trip" or "Trip name".
words::Words ObjectOf(const words::Words& label) {
  words::Words rest;
  for (const std::string& word : label) {
    if (!rest.empty() && Has({word}, Meaning::kInto)) break;
    if (Has({word}, Meaning::kInto)) return {};
    if (word.find_first_of("0123456789") == std::string::npos &&
        !words::Without(
             {word}, {Meaning::kCreate, Meaning::kEdit, Meaning::kSave,
                      Meaning::kTitle, Meaning::kFiller, Meaning::kQualifier,
                      Meaning::kAnyKind, Meaning::kConjunction, Meaning::kMore})
             .empty())
      rest.push_back(word);
  }
  return rest;
}

// `verbs` are the meanings that make the rest of the label a kind of item.
KindOfItem KindInLabel(const words::Noun& noun, const std::string& text,
                       std::initializer_list<Meaning> verbs) {
  // More words are a sentence.
  constexpr size_t kLongestKind = 2;
  const words::Words label = base::Words(text);
  if (!TakesAnyKind(noun) && noun.IsObjectOf(label)) return {Is::kTheNoun};
  const words::Words object = ObjectOf(label);
  const auto* const verb = std::ranges::find_if(
      verbs, [&](Meaning meaning) { return Has(label, meaning); });
  if (verb == verbs.end() || object.empty() || object.size() > kLongestKind)
    return {};
  const words::Noun other(base::Join(object, " "));
  // A word of another language may be the noun's translation.
  const bool differs =
      TakesAnyKind(noun)
          ? noun.words().size() > 1 && other.Is(Meaning::kSideKind)
          : words::HasInEnglish(label, *verb) || other.is_known() ||
                !noun.is_known();
  if (!differs) return {};
  return {Is::kAnother, base::Join(object, " "), text};
}

// A developer's name for a control may be older than its label.
KindOfItem KindOfControl(const words::Noun& noun, const ui::Screen& screen,
                         const ui::Node& control) {
  const ui::Name name(screen, control);
  KindOfItem by_label =
      KindInLabel(noun, screen.LabelOf(control), {Meaning::kCreate});
  const bool is_translated =
      !words::HasInEnglish(name.label(), Meaning::kCreate);
  if (by_label.is == Is::kTheNoun ||
      (by_label.is == Is::kAnother && !is_translated))
    return by_label;
  const bool is_list_widget =
      noun.Is(Meaning::kSideKind) && !name.Means(Meaning::kCreate);
  return !TakesAnyKind(noun) && !is_list_widget && noun.IsObjectOf(name.id())
             ? KindOfItem{Is::kTheNoun}
             : by_label;
}

// The texts above the form's first field that came with it.
std::vector<const ui::Node*> TitlesOf(const ui::Screen& form,
                                      const ui::Screen* earlier) {
  constexpr size_t kMostTitles = 2;
  std::vector<const ui::Node*> titles;
  for (const ui::Node& node : form.nodes) {
    if (node.editable || titles.size() == kMostTitles) break;
    if (!base::Trim(node.text).empty() && form.ControlOf(node) == nullptr &&
        (earlier == nullptr || form.IsPopup() ||
         std::ranges::count(earlier->nodes, node.text, &ui::Node::text) == 0))
      titles.push_back(&node);
  }
  return titles;
}

// Since the last step back.
std::span<const ui::Moment> LastStretch(std::span<const ui::Moment> way) {
  const auto back =
      std::find_if(way.rbegin(), way.rend(), [](const ui::Moment& moment) {
        return (moment.Is(ui::Step::Kind::kBack) && moment.ChangedScreen()) ||
               (moment.Is(ui::Step::Kind::kTap) &&
                ui::Name(*moment.before, *moment.node())
                    .LabelMeans(Meaning::kCancel));
      });
  return way.last(back - way.rbegin());
}

bool NamesList(const words::Noun& noun, const ui::Screen& list,
               const std::vector<std::string>& places) {
  const auto says_plural = [&](const std::string& text) {
    return noun.IsPluralIn(base::Words(text));
  };
  if (std::ranges::any_of(ui::Heading(list), says_plural)) return true;
  // "Shopping list" is the title of many a list of products.
  if (noun.Is(Meaning::kSideKind))
    return std::ranges::any_of(places, [&](const std::string& place) {
      const words::Words table =
          base::Words(place.substr(place.find_last_of(":/") + 1));
      return base::Contains(place, ":") && noun.Without(table).size() <= 1 &&
             noun.IsIn(table) && !Has(table, Meaning::kAnyKind);
    });
  const auto says = [&](const std::string& text) {
    return noun.IsIn(base::Words(text));
  };
  return says(list.activity) || std::ranges::any_of(places, says) ||
         std::ranges::any_of(ui::Heading(list), says) ||
         std::ranges::any_of(list.nodes, [&](const ui::Node& node) {
           // A control may lead to the noun's own list, elsewhere.
           const ui::Node* const control = list.ControlOf(node);
           const bool in_row =
               list.ScrollerOf(node) != nullptr && !node.is_web();
           return (control == nullptr || in_row || node.editable) &&
                  (says(std::string(node.ShortId())) || says(node.hint) ||
                   (control == nullptr &&
                    (says(node.text) || says(node.resource_name))));
         });
}

}  // namespace

KindOfItem KindOfForm(const words::Noun& noun, std::span<const ui::Moment> way,
                      const ui::Screen& form, const ui::Node& field) {
  way = LastStretch(way);
  const auto opener =
      std::find_if(way.rbegin(), way.rend(), [&](const ui::Moment& moment) {
        // Without ids, a list's search field may have the place of the form's.
        const ui::Node* const same = moment.before->CounterpartOf(form, field);
        return same == nullptr || ui::IsSearchField(*moment.before, *same) !=
                                      ui::IsSearchField(form, field);
      });
  std::vector<KindOfItem> kinds;
  if (opener != way.rend()) {
    for (const ui::Node* const title : TitlesOf(form, opener->before.get())) {
      KindOfItem kind = KindOfControl(noun, form, *title);
      // The app's own name may be "Shopping List".
      if (kind.is == Is::kAnother || !noun.Is(Meaning::kSideKind) ||
          ObjectOf(noun.Without(base::Words(title->text))).empty())
        kinds.push_back(std::move(kind));
    }
  }
  // The control that opened the form, and the menu or the tab before it.
  constexpr int kTellingTaps = 2;
  int taps = 0;
  for (auto moment = opener; moment != way.rend() && taps < kTellingTaps;
       ++moment) {
    if (!moment->Is(ui::Step::Kind::kTap)) continue;
    ++taps;
    const bool is_row =
        !moment->step.target->item.empty() || !moment->step.target->row.empty();
    if (!is_row || moment == opener)
      kinds.push_back(KindOfControl(noun, *moment->before, *moment->node()));
  }
  // A field on the list's own page is named as a command is.
  kinds.insert(opener == way.rend() ? kinds.begin() : kinds.end(),
               KindOfControl(noun, form, field));
  const auto named = std::ranges::find_if(
      kinds, [](const KindOfItem& kind) { return kind.is != Is::kUnnamed; });
  if (named != kinds.end()) return *named;
  const bool id_names_it =
      !TakesAnyKind(noun) && noun.IsObjectOf(ui::Name(form, field).id());
  return {id_names_it ? Is::kTheNoun : Is::kUnnamed};
}

KindOfItem KindOfNewItem(const words::Noun& noun, const ui::Trace& steps,
                         ui::Trace::const_iterator typing,
                         const ui::Screen& list,
                         const std::vector<std::string>& places) {
  const ui::Screen& form = *typing->before;
  // A dialog may end in a choice of kinds: File or Folder.
  for (auto moment = typing; moment != steps.end(); ++moment) {
    if (!moment->Is(ui::Step::Kind::kTap) ||
        !ui::Same(form, *moment->before, ui::Level::kPage))
      continue;
    const ui::Name name(*moment->before, *moment->node());
    if (!TakesAnyKind(noun) && noun.IsObjectOf(name.label()) &&
        name.Unrelated({Meaning::kCreate, Meaning::kSave}, noun).empty() &&
        ui::FieldHolding(*moment->after, typing->step.text) == nullptr)
      return {Is::kTheNoun};
  }
  KindOfItem by_form =
      KindOfForm(noun, {steps.begin(), typing}, form, *typing->node());
  if (by_form.is != Is::kUnnamed) return by_form;
  // "Merchant name" may be a field of an expense.
  const KindOfItem by_field =
      KindInLabel(noun, form.LabelOf(*typing->node()), {Meaning::kTitle});
  if (TakesAnyKind(noun))
    return by_field.is == Is::kAnother ? by_field : KindOfItem{Is::kTheNoun};
  const auto says = [&](const std::string& text) {
    return noun.IsIn(base::Words(text));
  };
  const bool is_named =
      by_field.is == Is::kAnother
          ? !noun.Is(Meaning::kSideKind) &&
                std::ranges::any_of(ui::Heading(list), says)
          : NamesList(noun, list, places) ||
                (!noun.Is(Meaning::kSideKind) &&
                 (NamesList(noun, *steps.front().before, {}) &&
                  ui::Same(*steps.front().before, list, ui::Level::kPage))) ||
                (!noun.Is(Meaning::kSideKind) && says(form.activity));
  return is_named ? KindOfItem{Is::kTheNoun} : by_field;
}

}  // namespace screenproof::oracle
