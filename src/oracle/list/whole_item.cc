#include "oracle/list/whole_item.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/numbers.h"
#include "base/text.h"
#include "oracle/list/same_value.h"
#include "ui/name.h"

namespace screenproof::oracle {

namespace {

using InputKind = ui::Input::Kind;

// A text outside any form that is about the item.
struct Shown {
  ui::ScreenPtr screen;
  const ui::Node* node;
  const char* where;
  // Without the title, whose number is no value.
  std::string text;
};

std::vector<Shown> TextsAbout(const Claim& claim, const ui::ScreenPtr& list,
                              const ItemViews& views) {
  const std::string& title = claim.title_after();
  std::vector<Shown> texts;
  const auto add = [&](const ui::ScreenPtr& screen,
                       std::span<const ui::Node> nodes, const char* where) {
    const std::vector<ui::ListRow> others =
        ui::FindRows(*screen, claim.bystander);
    for (const ui::Node& node : nodes) {
      if (std::ranges::none_of(
              others,
              [&](const ui::ListRow& row) { return row.node->Holds(node); }) &&
          !node.showing_hint && node.children.empty())
        texts.push_back(
            {screen, &node, where,
             base::ReplaceAll(
                 base::Fold(node.text.empty() ? node.description : node.text),
                 base::Fold(title), "")});
    }
  };
  for (const ui::ScreenPtr& page : {list, views.unfolded}) {
    if (page == nullptr) continue;
    for (const ui::ListRow& row : claim.RowsShowing(*page, title))
      add(page, page->Subtree(*row.node), "its row");
  }
  for (const ui::ScreenPtr& page : views.pages)
    add(page, page->nodes, "its page");
  for (const ui::ScreenPtr& page : views.editor)
    add(page, page->nodes, "its editor");
  return texts;
}

words::Words SubjectOfId(std::string_view id) {
  return words::Without(base::Words(id), {words::Meaning::kWidget});
}

// The value in the place that a row or a page keeps for an input: a label of
// its id, or what follows its name.
std::optional<std::string> ValueInPlaceOf(const ui::Input& input,
                                          const Shown& shown) {
  const ui::Screen& screen = *shown.screen;
  const words::Words name = base::Words(input.label);
  const words::Words said = base::Words(shown.node->text);
  if (shown.node->editable || screen.ControlOf(*shown.node) == shown.node)
    return std::nullopt;
  if (const size_t colon = shown.node->text.find(':');
      colon != std::string::npos && !name.empty() &&
      base::Words(shown.node->text.substr(0, colon)) == name) {
    const ui::Node* const next = shown.node->end < std::ssize(screen.nodes)
                                     ? &screen[shown.node->end]
                                     : nullptr;
    const bool goes_on = said == name && next != nullptr &&
                         next->bounds.center_y() < shown.node->bounds.bottom;
    if (said != name || goes_on)
      return std::string(base::Trim(
          goes_on ? next->text : shown.node->text.substr(colon + 1)));
    return std::nullopt;
  }
  const words::Words subject = SubjectOfId(input.id);
  const bool is_caption = shown.node->constant ||
                          (!said.empty() && (said == name || said == subject));
  if (subject.empty() || subject != SubjectOfId(shown.node->ShortId()) ||
      is_caption || !base::Contains(shown.node->class_name, "Text"))
    return std::nullopt;
  return shown.node->text;
}

bool StoresValue(const ui::Stored& stored, const ui::Input& input) {
  // Money is often kept in cents, or in thousandths.
  constexpr std::array kUnits = {1, 100, 1000};
  const std::vector<base::Number> numbers = base::NumbersIn(input.value);
  if (!input.is_number() || numbers.empty()) return stored.Holds(input.value);
  return std::ranges::any_of(kUnits, [&](int unit) {
    return stored.Holds(
        fmt::format("{}", numbers.front().readings.back() * unit));
  });
}

class ValueJudge {
 public:
  ValueJudge(const Claim& claim, const ui::ScreenPtr& list,
             const ItemViews& views, const std::optional<ui::Stored>& stored)
      : claim_(claim),
        texts_(TextsAbout(claim, list, views)),
        stored_(stored && stored->is_whole && stored->Holds(claim.title_after())
                    ? &*stored
                    : nullptr) {
    for (const ui::ScreenPtr& page : views.editor)
      std::ranges::move(ui::FormOn(page).entries, std::back_inserter(editor_));
  }

  void Judge(const ui::Entry& entry, ItemJudgement& judgement) const {
    const ui::Input& input = entry.input;
    const bool shows = entry.was_entered() &&
                       std::ranges::any_of(texts_, [&](const Shown& shown) {
                         return ShowsValue(shown.text, input);
                       });
    const auto field = std::ranges::find_if(
        editor_,
        [&](const ui::Entry& other) { return entry.IsNamedAs(other.input); });
    const Sameness sameness = field == editor_.end()
                                  ? Sameness::kUnknown
                                  : CompareValues(entry, field->input);
    std::optional<WrongValue> wrong;
    // A tag that was typed comes back beside its field.
    if (sameness == Sameness::kDifferent &&
        !(shows && field->input.value.empty() &&
          !claim_.Is(Operation::kUpdate)))
      wrong = Wrong(entry, "its editor", field->input.value, field->screen,
                    *field->input.node);
    if (field == editor_.end() && !shows && entry.was_entered())
      wrong = FindWrongText(entry);
    if (wrong) {
      judgement.wrong.push_back(*std::move(wrong));
    } else if (entry.was_entered() || sameness == Sameness::kSame) {
      (sameness == Sameness::kSame || shows ? judgement.came_back
                                            : judgement.not_shown)
          .push_back(input.ToString());
    }
  }

 private:
  std::optional<WrongValue> FindWrongText(const ui::Entry& entry) const {
    const ui::Input& input = entry.input;
    if (!input.is_typed() || input.kind == InputKind::kDate ||
        input.kind == InputKind::kTime)
      return std::nullopt;
    // Where the storage has the value, a row may well show a total or another
    // currency in its place.
    const bool is_lost = stored_ != nullptr && !StoresValue(*stored_, input);
    for (const Shown& shown : texts_) {
      ui::Input there = input;
      if (const std::optional<std::string> value =
              ValueInPlaceOf(input, shown)) {
        there.value = *value;
        const bool is_garbled = input.is_number()
                                    ? IsSpoiltNumber(*value, input.value)
                                    : value->empty() || is_lost;
        if (is_garbled && CompareValues(entry, there) == Sameness::kDifferent)
          return Wrong(entry, shown.where, *value, shown.screen, *shown.node);
      } else if (is_lost && input.kind == InputKind::kDecimal &&
                 IsSpoiltNumber(shown.text, input.value)) {
        return Wrong(entry, shown.where, shown.node->text, shown.screen,
                     *shown.node);
      }
    }
    return std::nullopt;
  }

  WrongValue Wrong(const ui::Entry& entry, const char* where,
                   const std::string& value, const ui::ScreenPtr& screen,
                   const ui::Node& node) const {
    const ui::Input& input = entry.input;
    std::string seen = fmt::format(
        "{} {} {}{}, and {} {}", input.ToString(),
        entry.was_entered() ? "was given" : "held", base::Quote(input.value),
        claim_.Is(Operation::kUpdate) ? " before the update" : "", where,
        value.empty() ? "shows it empty" : "shows " + base::Quote(value));
    if (stored_ != nullptr && input.is_typed() &&
        input.kind != InputKind::kDate && input.kind != InputKind::kTime &&
        !input.value.empty())
      seen += StoresValue(*stored_, input)
                  ? ", although the app's storage holds the value"
                  : ", and the app's storage does not hold the value";
    return {seen, screen, node.bounds};
  }

  const Claim& claim_;
  std::vector<Shown> texts_;
  std::vector<ui::Entry> editor_;
  const ui::Stored* stored_;
};

}  // namespace

std::vector<ui::Entry> ExpectedValues(const Claim& claim,
                                      const ui::Trace& steps,
                                      const std::vector<ui::Entry>& made) {
  std::vector<ui::Entry> expected = made;
  const ui::FormPtr form =
      claim.kind().changes ? ui::FormWith(steps, claim.text()) : nullptr;
  if (form == nullptr) return expected;
  const ui::Entry* const title = form->Holding(claim.text());
  for (const std::vector<ui::Entry>* const page :
       {&form->earlier_entries, &form->entries}) {
    for (const ui::Entry& entry : *page) {
      const auto is_named = [&](const ui::Entry& other) {
        return other.IsNamedAs(entry.input);
      };
      const bool is_known = std::ranges::any_of(expected, is_named);
      // What follows the title or the clock is no value of its own.
      const bool is_kept = claim.Is(Operation::kUpdate) && !is_known &&
                           form->Owns(entry) && !entry.input.IsUnset() &&
                           entry.input.value == entry.first_value &&
                           !words::IsTime(entry.input.value) &&
                           !ui::TextShows(entry.input.value, claim.item);
      if (&entry == title || entry.was_entered())
        std::erase_if(expected, is_named);
      if (&entry != title && entry.input.kind != InputKind::kPassword &&
          (is_kept ||
           (entry.was_entered() && !entry.input.value.empty() &&
            (entry.input.is_typed() ||
             !words::Says(entry.input.value, words::Meaning::kNone)))))
        expected.push_back(entry);
    }
  }
  return expected;
}

std::string ItemJudgement::Describe() const {
  std::vector<std::string> parts;
  if (!came_back.empty())
    parts.push_back(base::Join(came_back, ", ") + " came back");
  if (!not_shown.empty())
    parts.push_back(fmt::format(
        "{} {} not judged, since no screen shows {} again",
        base::Join(not_shown, ", "), not_shown.size() == 1 ? "was" : "were",
        not_shown.size() == 1 ? "it" : "them"));
  return base::Join(parts, "; ");
}

ItemJudgement JudgeValues(const Claim& claim,
                          const std::vector<ui::Entry>& expected,
                          const ui::ScreenPtr& list, const ItemViews& views,
                          const std::optional<ui::Stored>& stored) {
  const ValueJudge judge(claim, list, views, stored);
  ItemJudgement judgement;
  for (const ui::Entry& entry : expected) judge.Judge(entry, judgement);
  return judgement;
}

}  // namespace screenproof::oracle
