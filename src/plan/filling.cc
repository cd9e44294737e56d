#include "plan/filling.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "plan/picking.h"
#include "plan/values.h"
#include "ui/lists.h"
#include "ui/name.h"
#include "ui/query.h"

namespace screenproof::plan {

namespace {

using Kind = ui::Step::Kind;
using words::Meaning;

class Filler {
 public:
  using InputKind = ui::Input::Kind;

  Filler(const Situation& now, const ui::Form& form, Care care)
      : now_(now),
        screen_(*now.screen),
        form_(form),
        care_(care),
        noun_(now.goal.noun),
        is_refused_(form.refusals > 0 || CannotBeSent()) {}

  std::optional<Move> Next() const {
    // An app that has refused so often wants something that cannot be guessed.
    constexpr int kMostRefusals = 8;
    // No form has so many inputs, so some of them must be commands.
    constexpr int kMostTouches = 32;
    const int touches = std::accumulate(
        form_.entries.begin(), form_.entries.end(), 0,
        [](int sum, const ui::Entry& entry) { return sum + entry.touches; });
    if (form_.refusals > kMostRefusals || touches > kMostTouches)
      return std::nullopt;
    const bool is_pointed_at = std::ranges::any_of(
        form_.entries,
        [&](const ui::Entry& entry) { return IsFaulted(entry); });
    for (const ui::Entry& entry : form_.entries) {
      if (!form_.Shows(entry) || !form_.Owns(entry) ||
          now_.memory.Spoils(form_, entry))
        continue;
      const bool is_due = IsFaulted(entry) ||
                          (entry.touches == 0 &&
                           (Wants(entry) || (is_refused_ && !is_pointed_at &&
                                             MayBeMissed(entry)))) ||
                          DidNotTake(entry);
      if (const std::optional<Move> move =
              is_due ? MoveOn(entry) : std::nullopt;
          move && now_.guard.WhyNot(move->kind, move->widget).empty())
        return move;
    }
    return Scroll();
  }

 private:
  bool CannotBeSent() const {
    bool is_disabled = false;
    for (const ui::Node& node : screen_.nodes) {
      const ui::Name name(screen_, node);
      if (!node.clickable ||
          !(name.Sends() || name.LabelMeans(Meaning::kConfirm) ||
            name.LabelMeans(Meaning::kCreate) ||
            name.LabelMeans(Meaning::kNext)))
        continue;
      if (node.enabled && name.Sends()) return false;
      is_disabled |= !node.enabled;
    }
    return is_disabled;
  }

  bool IsFaulted(const ui::Entry& entry) const {
    return !entry.complaint.empty() &&
           (entry.refusals_at_touch < form_.refusals ||
            (form_.Shows(entry) && !entry.input.node->error.empty() &&
             CannotBeSent()));
  }

  // A field may filter what is typed, and an opener may need its icon tapped.
  static bool DidNotTake(const ui::Entry& entry) {
    constexpr int kMostTries = 3;
    return entry.touches > 0 && entry.touches < kMostTries &&
           !entry.was_entered() && !entry.has_opened_picker &&
           entry.input.node->editable;
  }

  bool Wants(const ui::Entry& entry) const {
    constexpr int kMostToggles = 2;
    const ui::Input& input = entry.input;
    const bool whole = care_ == Care::kWhole;
    if (GivenFor(now_.goal, entry) != nullptr)
      return !input.is_typed() &&
             base::Fold(input.value) != base::Fold(*GivenFor(now_.goal, entry));
    // A tag or a name that is typed on the way may outlive the item.
    if (care_ == Care::kMending || (input.is_loose && now_.guard.data_lasts()))
      return false;
    switch (input.kind) {
      case InputKind::kPassword:
        return input.IsUnset() && care_ != Care::kLeast && IsItemsPassword();
      case InputKind::kDate:
      case InputKind::kTime:
      case InputKind::kSlider:
      case InputKind::kWheel:
        return whole;
      // What a default stands for is not known, so it stays where the data
      // lasts. "Expense" stays for an expense.
      case InputKind::kChoice:
      case InputKind::kGroup:
        return (input.IsUnset() && care_ != Care::kLeast) ||
               OffersNoun(input) ||
               (whole && !now_.guard.data_lasts() &&
                !noun_.IsIn(base::Words(input.value)));
      case InputKind::kToggle:
        return whole && !now_.guard.data_lasts() && !input.label.empty() &&
               !words::Says(input.label + " " + input.id, Meaning::kHides) &&
               std::ranges::count_if(form_.entries, [](const ui::Entry& other) {
                 return other.input.kind == InputKind::kToggle &&
                        other.touches > 0;
               }) < kMostToggles;
      default:
        // Many an app dies of an empty number. A text that the app has preset
        // has a format of its own.
        return input.IsUnset()
                   ? care_ != Care::kLeast ||
                         (input.is_number() && !input.node->is_web())
                   : whole && input.is_number();
    }
  }

  // As in a password manager.
  bool IsItemsPassword() const {
    return form_.Holding(now_.goal.claim.text()) != nullptr &&
           std::ranges::none_of(screen_.nodes, [](const ui::Node& node) {
             return words::Says(node.text, Meaning::kSignIn);
           });
  }

  bool OffersNoun(const ui::Input& input) const {
    return input.kind == InputKind::kGroup &&
           !noun_.IsIn(base::Words(input.value)) &&
           std::ranges::any_of(
               ui::OptionsOf(screen_, input), [&](const ui::Node* option) {
                 return noun_.IsIn(
                     base::Words(ui::CaptionOf(screen_, *option)));
               });
  }

  // For a refusal that names no field.
  static bool MayBeMissed(const ui::Entry& entry) {
    const ui::Input& input = entry.input;
    return input.IsUnset() ||
           (input.kind == InputKind::kToggle && input.value == "off" &&
            words::Says(input.label, Meaning::kProceed));
  }

  std::optional<Move> MoveOn(const ui::Entry& entry) const {
    constexpr int kMostChoices = 3;
    const ui::Input& input = entry.input;
    const ui::Node* const node = input.node;
    if (!node->editable && entry.touches >= kMostChoices) return std::nullopt;
    if (input.is_inline)
      return PickDateOrTime(now_, entry, screen_.Subtree(*node));
    switch (input.kind) {
      case InputKind::kSlider:
        return Move{Kind::kSlide, node};
      case InputKind::kToggle:
        return Move{Kind::kTap, node};
      case InputKind::kGroup: {
        const ui::Node* const option =
            ChooseOption(now_, entry, ui::OptionsOf(screen_, input));
        return option == nullptr ? std::nullopt
                                 : std::optional(Move{Kind::kTap, option});
      }
      case InputKind::kChoice:
      case InputKind::kDate:
      case InputKind::kTime:
        return Open(entry);
      // A password that is guessed may reach somebody's server.
      case InputKind::kPassword:
        return now_.is_offline || IsItemsPassword() ? Type(entry)
                                                    : std::nullopt;
      default:
        return entry.touches == 1 && !entry.was_entered() &&
                       IconOf(input) != nullptr
                   ? Open(entry)
                   : Type(entry);
    }
  }

  const ui::Node* IconOf(const ui::Input& input) const {
    const auto parts = screen_.Subtree(*input.node).subspan(1);
    const auto icon = std::ranges::find_if(parts, [&](const ui::Node& part) {
      return ui::IsTappable(screen_, part);
    });
    return icon == parts.end() ? nullptr : &*icon;
  }

  // By a tap on it, then on its icon. A field that opens nothing is typed into.
  std::optional<Move> Open(const ui::Entry& entry) const {
    const ui::Input& input = entry.input;
    const bool is_typed_on_web = input.node->is_web() && input.node->editable;
    if (!is_typed_on_web && (entry.touches == 0 || entry.has_opened_picker ||
                             !input.node->editable))
      return Move{Kind::kTap, input.node};
    if (entry.touches == 1 && IconOf(input) != nullptr)
      return Move{Kind::kTap, IconOf(input)};
    return Type(entry);
  }

  std::optional<Move> Type(const ui::Entry& entry) const {
    const Goal& goal = now_.goal;
    const bool is_title = !goal.claim.text().empty() &&
                          ui::TextShows(entry.input.value, goal.claim.text());
    if (GivenFor(goal, entry) != nullptr ||
        (is_title && !goal.claim.Is(oracle::Operation::kCreate)))
      return std::nullopt;
    for (const std::string& value :
         is_title
             ? TitlesFor(entry.input.kind, goal.title)
             : ValuesFor(entry, goal.title, &entry - form_.entries.data())) {
      if (value != entry.input.value &&
          std::ranges::count(entry.typed, value) == 0)
        return Move{Kind::kType, entry.input.node, 0, value};
    }
    return std::nullopt;
  }

  // Down for more inputs, and up for one that the app has faulted.
  std::optional<Move> Scroll() const {
    constexpr int kMostScrolls = 8;
    const ui::Node* const scroller = screen_.MainScroller();
    if (!screen_.ScrollsVertically() || !form_.Scrolls(*scroller) ||
        form_.scrolls >= kMostScrolls)
      return std::nullopt;
    const bool was_in_vain = !now_.steps.empty() &&
                             now_.steps.back().step.Scrolls() &&
                             !now_.steps.back().ChangedScreen();
    const bool lies_above =
        std::ranges::any_of(form_.entries, [&](const ui::Entry& entry) {
          return !form_.Shows(entry) && entry.scrolls < form_.scrolls &&
                 (IsFaulted(entry) ||
                  (form_.refusals > 0 && entry.touches == 0 &&
                   MayBeMissed(entry)));
        });
    if (was_in_vain) return std::nullopt;
    if (lies_above && scroller->scrolling.more_above != false)
      return Move{Kind::kScrollUp, scroller};
    const bool wants_more = care_ <= Care::kPlain || is_refused_;
    return wants_more && scroller->scrolling.more_below != false &&
                   !form_.has_shown_end
               ? std::optional(Move{Kind::kScrollDown, scroller})
               : std::nullopt;
  }

  const Situation& now_;
  const ui::Screen& screen_;
  const ui::Form& form_;
  Care care_;
  words::Noun noun_;
  bool is_refused_;
};

}  // namespace

std::optional<Move> NextFill(const Situation& now, const ui::Form& form,
                             Care care) {
  return form.place == ui::Form::Place::kInPicker
             ? NextPick(now, form)
             : Filler(now, form, care).Next();
}

std::string DescribeRefusal(const ui::Form& form) {
  constexpr size_t kLongestQuoted = 120;
  if (!form.is_open() || form.refusals == 0) return "";
  auto entry = std::ranges::find_if(form.entries, [](const ui::Entry& one) {
    return !one.complaint.empty();
  });
  if (entry == form.entries.end())
    entry = std::ranges::find_if(
        form.entries, [](const ui::Entry& one) { return one.input.IsUnset(); });
  if (entry == form.entries.end()) return "";
  const std::string& said =
      entry->complaint.empty() ? form.refusal : entry->complaint;
  return fmt::format(
      "The form was refused{} at {}. Say what that takes with FieldValue({}, "
      "\"...\")",
      said.empty() ? "" : " with " + base::Quote(said, kLongestQuoted),
      entry->input.ToString(),
      entry->input.id.empty()
          ? ui::QueryFor(*entry->screen, *entry->input.node).ToString()
          : "Id(" + base::Quote(entry->input.id) + ")");
}

}  // namespace screenproof::plan
