#include "session/guard.h"

#include <algorithm>
#include <utility>

#include "base/numbers.h"
#include "base/text.h"
#include "ui/compare.h"
#include "ui/form.h"
#include "ui/name.h"

namespace screenproof::session {

namespace {

using Kind = ui::Step::Kind;
using words::Meaning;

constexpr const char* kOthersItem = "that is somebody else's item";
constexpr const char* kCannotBeTakenBack =
    "it may pay, order, send or erase something";
constexpr const char* kMayChangeData =
    "it may change data that outlives the test";

bool Matches(const std::vector<ui::Query>& queries, const ui::Screen& screen,
             const ui::Node& widget) {
  return std::ranges::any_of(queries, [&](const ui::Query& query) {
    return std::ranges::any_of(
        query.FindAll(screen), [&](const ui::Node* named) {
          return ControlFor(screen, *named).Holds(widget);
        });
  });
}

// The control that stands level with a field, as "Add" does, or null.
const ui::Node* ControlBeside(const ui::Screen& screen, const ui::Node& field) {
  const ui::Node* nearest = nullptr;
  const auto distance = [&](const ui::Node& node) {
    return std::abs(node.bounds.center_x() - field.bounds.right);
  };
  for (const ui::Node& node : screen.nodes) {
    if (ui::IsTappable(screen, node) && !node.Holds(field) && !node.checkable &&
        node.bounds.center_y() > field.bounds.top &&
        node.bounds.center_y() < field.bounds.bottom &&
        (nearest == nullptr || distance(node) < distance(*nearest)))
      nearest = &node;
  }
  return nearest;
}

// The guard has let each of its steps through, so it is nobody else's.
ui::FormPtr OwnFormOf(const ui::Trace& trace, const ui::Warrant& warrant) {
  const ui::FormPtr form = trace.empty() ? nullptr : trace.back().form;
  if (form == nullptr || !form->is_open() ||
      warrant.author != ui::Warrant::Author::kOperation)
    return nullptr;
  const bool has_title =
      std::ranges::any_of(warrant.titles, [&](const std::string& title) {
        return form->Holding(title) != nullptr;
      });
  return has_title ? form : nullptr;
}

}  // namespace

Guard::Guard(ui::ScreenPtr screen, const ui::Trace& trace,
             ui::WarrantPtr warrant, bool data_lasts)
    : held_(std::move(screen)),
      screen_(*held_),
      trace_(trace),
      warrant_(std::move(warrant)),
      data_lasts_(data_lasts),
      noun_(warrant_->noun),
      lists_(ui::FindLists(screen_)),
      subject_(SubjectOf(screen_, trace, *warrant_)),
      form_(OwnFormOf(trace, *warrant_)) {}

std::string Guard::WhyNot(Kind kind, const ui::Node* widget) const {
  if (warrant_->is_tests()) return "";
  if (widget != nullptr && Matches(warrant_->avoided, screen_, *widget))
    return "the test avoids it";
  if (widget != nullptr && ui::LeadsOutward(screen_, *widget))
    return "it leads to another site";
  if (warrant_->author == ui::Warrant::Author::kOfflineWalk && !data_lasts_)
    return "";
  if (kind == Kind::kEnter) return WhyNotEnter();
  if (widget == nullptr || ui::Step{kind}.Scrolls() ||
      ui::RoleOf(*widget) == ui::Role::kPager)
    return "";
  if (const std::optional<std::string> why = WhyNotFill(kind, *widget))
    return *why;
  if (kind == Kind::kType) return WhyNotType(*widget);
  if (kind == Kind::kTap &&
      (widget->editable || IsNamedByTest(*widget) ||
       ui::Name(screen_, *widget).LabelMeans(Meaning::kLoadMore)))
    return "";
  if (const ui::Node* const row = OthersRowOf(*widget))
    return WhyNotInRow(kind, *widget, *row);
  const bool in_own_row = IsInOwnRow(screen_, *widget, *warrant_);
  if (kind != Kind::kTap && only_looks()) return kMayChangeData;
  // A swipe deletes in many lists, and a long press selects a row for that.
  const bool may_hit_row =
      kind != Kind::kSwipeUp && kind != Kind::kSwipeDown &&
      kind != Kind::kSlide &&
      std::ranges::any_of(
          lists_, [](const ui::List& list) { return !list.rows.empty(); });
  if (kind != Kind::kTap && !in_own_row && may_hit_row &&
      (screen_.ScrollerOf(*widget) != nullptr || widget->IsScroller()))
    return kOthersItem;
  const bool is_own_title =
      std::ranges::any_of(warrant_->titles, [&](const std::string& title) {
        return ui::TextShows(screen_.LabelOf(*widget), title) &&
               !ui::TextShows(widget->description, title);
      });
  return is_own_title || (kind != Kind::kTap &&
                          (in_own_row || screen_.ControlOf(*widget) == nullptr))
             ? ""
             : WhyNotPress(*widget);
}

std::optional<std::string> Guard::WhyNotFill(Kind kind,
                                             const ui::Node& widget) const {
  if (form_ == nullptr) return std::nullopt;
  const Deed deed = DeedOf(screen_, widget, noun_);
  if (form_->place == ui::Form::Place::kInPicker) {
    // An option may be called anything, and a button may do anything.
    const bool is_option =
        ui::RoleOf(ControlFor(screen_, widget)) != ui::Role::kButton ||
        (widget.is_web() && screen_.IsPopup());
    const bool is_harmless = kind == Kind::kType || deed <= Deed::kChanges ||
                             (deed == Deed::kUnknown && is_option) ||
                             widget.id.ends_with(":id/button1");
    return is_harmless && kind != Kind::kLongPress &&
                   !ui::Step{kind}.SwipesSideways() && !AsksToCommit() &&
                   (screen_.IsPopup() || screen_.Floating() != nullptr ||
                    OthersRowOf(widget) == nullptr ||
                    (widget.checkable && !data_lasts_))
               ? std::optional("")
               : std::nullopt;
  }
  const ui::Form now = form_->screen == held_ ? *form_ : ui::FormOn(held_);
  const ui::Entry* const entry = now.EntryOf(widget);
  if (entry == nullptr || !form_->Owns(*entry) ||
      (widget.editable && entry->touches == 0 && !entry->input.IsUnset() &&
       OthersRowOf(widget) != nullptr))
    return std::nullopt;
  // "Transfer" as the value of a drop-down only opens that.
  return deed == Deed::kCommits && !widget.editable &&
                 ui::RoleOf(*entry->input.node) != ui::Role::kDropDown
             ? kCannotBeTakenBack
             : "";
}

// An introduction's button may say anything.
bool Guard::IsOnlyWayOn(const ui::Node& control) const {
  return !data_lasts_ && !screen_.IsPopup() &&
         ui::FindDataLists(screen_).empty() &&
         std::ranges::none_of(screen_.nodes, [&](const ui::Node& node) {
           return node.editable ||
                  (&node != &control && ui::IsTappable(screen_, node) &&
                   !node.Holds(control) &&
                   DeedOf(screen_, node, noun_) != Deed::kLooks) ||
                  (!node.constant && !base::NumbersIn(node.text).empty());
         });
}

// Enter sends the form as its button would.
std::string Guard::WhyNotEnter() const {
  const auto field = std::ranges::find_if(
      screen_.nodes,
      [](const ui::Node& node) { return node.editable && node.focused; });
  if (field != screen_.nodes.end() && ui::IsSearchField(screen_, *field))
    return "";
  if (only_looks()) return kMayChangeData;
  if (IsOthersEditor() || IsOnOthersPage()) return kOthersItem;
  // Without a field, it would press whichever control has the focus.
  if (field == screen_.nodes.end()) return "no field has the focus";
  if (const ui::Node* const beside = ControlBeside(screen_, *field))
    return WhyNotPress(*beside) == kCannotBeTakenBack ? kCannotBeTakenBack : "";
  bool can_commit = false;
  for (const ui::Node& node : screen_.nodes) {
    if (!ui::IsTappable(screen_, node) ||
        ui::RoleOf(node) != ui::Role::kButton ||
        node.bounds.top < field->bounds.top || OthersRowOf(node) != nullptr ||
        IsNamedByTest(node))
      continue;
    const ui::Name name(screen_, node);
    const Deed deed = DeedOf(screen_, node, noun_);
    if (deed < Deed::kUnknown && (name.Sends() || name.Means(Meaning::kCreate)))
      return "";
    can_commit |= deed == Deed::kCommits && name.LabelMeans(Meaning::kCommit);
  }
  return can_commit ? kCannotBeTakenBack : "";
}

std::string Guard::WhyNotType(const ui::Node& field) const {
  if (ui::IsSearchField(screen_, field)) return "";
  if (only_looks()) return kMayChangeData;
  if (OwnField() == &field || (subject_ && subject_->is_own)) return "";
  if (IsOthersEditor()) return kOthersItem;
  // A field that the test has not filled or asked for may be an item itself, as
  // in a checklist, or in an editor that the app has reopened.
  const bool holds_data =
      (!field.hint.empty() || field.is_web() || field.input_type != 0) &&
      !field.constant && !base::Words(field.Value()).empty() &&
      field.Value().find_first_not_of("0123456789.,-") != std::string::npos;
  const bool was_asked_for =
      std::ranges::any_of(trace_, [&](const ui::Moment& moment) {
        return moment.warrant == warrant_ && moment.Is(Kind::kTap) &&
               moment.before->CounterpartOf(screen_, field) == nullptr;
      });
  if (holds_data && !was_asked_for && !IsNamedByTest(field) &&
      (OwnField() == nullptr || OthersRowOf(field) != nullptr))
    return kOthersItem;
  return IsOnOthersPage() && !AddsItems(field) ? kOthersItem : "";
}

// Somebody's list may take the test's item, but their item takes no comment.
bool Guard::AddsItems(const ui::Node& field) const {
  const ui::Node* const beside = ControlBeside(screen_, field);
  const ui::Name name(screen_, field);
  const ui::Name button(screen_, beside == nullptr ? field : *beside);
  const auto is_plain = [&](const ui::Name& one) {
    return one
        .Unrelated({Meaning::kCreate, Meaning::kAnyKind, Meaning::kTitle,
                    Meaning::kQualifier},
                   noun_)
        .empty();
  };
  return (name.Means(Meaning::kCreate) || button.Means(Meaning::kCreate)) &&
         (name.LabelMentions(noun_) || button.LabelMentions(noun_) ||
          (is_plain(name) && is_plain(button)));
}

// Somebody's row may be opened, where that cannot change it.
std::string Guard::WhyNotInRow(Kind kind, const ui::Node& widget,
                               const ui::Node& row) const {
  const ui::Node& control = ControlFor(screen_, widget);
  const std::vector<std::string> texts = screen_.TextsIn(control);
  const bool is_whole_row = !texts.empty() && !screen_.TextsIn(row).empty() &&
                            ui::RoleOf(control) != ui::Role::kButton &&
                            (texts.front() == screen_.TextsIn(row).front() ||
                             control.bounds.width() * 2 > row.bounds.width());
  if (kind != Kind::kTap || !is_whole_row ||
      std::ranges::any_of(screen_.Subtree(row), &ui::Node::checkable) ||
      (only_looks() && DeedOf(screen_, widget, noun_) != Deed::kLooks))
    return kOthersItem;
  // Without the APK's texts, a list of commands looks like a list of items.
  const Deed deed = DeedOf(screen_, widget, noun_);
  return texts.size() == 1 && deed >= Deed::kDeletes && deed != Deed::kUnknown
             ? WhyNotPress(widget)
             : "";
}

std::string Guard::WhyNotPress(const ui::Node& widget) const {
  const Deed deed = DeedOf(screen_, widget, noun_);
  const ui::Node& control = ControlFor(screen_, widget);
  const ui::Name name(screen_, control);
  if (deed == Deed::kLooks) return "";
  if (deed == Deed::kCommits) return kCannotBeTakenBack;
  if (only_looks()) {
    const bool opens_own = name.Means(Meaning::kEdit) && deed == Deed::kOpens &&
                           (IsInOwnRow(screen_, widget, *warrant_) ||
                            (subject_ && subject_->is_own));
    const bool is_link =
        control.is_web() && control.long_clickable && deed <= Deed::kMayOpen;
    return opens_own || is_link ? "" : kMayChangeData;
  }
  if (deed == Deed::kDeletes) return WhyNotDelete(control);
  if (IsOthersEditor()) return kOthersItem;
  if (IsOnOthersPage() && OwnField() == nullptr && deed != Deed::kOpens &&
      (deed != Deed::kMayOpen ||
       warrant_->author != ui::Warrant::Author::kOperation))
    return kOthersItem;
  if (deed == Deed::kUnknown && !BelongsToOwnForm(control) &&
      !IsOnlyWayOn(control))
    return "its words do not say that it is harmless";
  return AsksToCommit() ? kCannotBeTakenBack : "";
}

std::string Guard::WhyNotDelete(const ui::Node& widget) const {
  constexpr const char* kMayDeleteOthers = "that could delete another item";
  if (!warrant_->deletes) return kMayDeleteOthers;
  if (IsInOwnRow(screen_, widget, *warrant_)) return "";
  // In a grid with no view for a row, nothing tells whose each button is.
  const bool has_twin =
      !widget.is_web() &&
      std::ranges::count_if(screen_.nodes, [&](const ui::Node& node) {
        return node.clickable && screen_.KeyOf(node) == screen_.KeyOf(widget);
      }) > 1;
  return subject_ && subject_->is_own && !has_twin ? "" : kMayDeleteOthers;
}

bool Guard::IsNamedByTest(const ui::Node& widget) const {
  const words::Words label = ui::Name(screen_, widget).label();
  const words::Words hint = base::Words(warrant_->hint);
  // A hint such as "the Add button" names no control that is about a row.
  return Matches(warrant_->allowed, screen_, widget) ||
         (!label.empty() && !std::ranges::search(hint, label).empty() &&
          DeedOf(screen_, widget, noun_) >= Deed::kUnknown);
}

const ui::Node* Guard::OthersRowOf(const ui::Node& widget) const {
  if (IsInOwnRow(screen_, widget, *warrant_)) return nullptr;
  const ui::Node* const own_field = OwnField();
  for (const ui::List& list : lists_) {
    const auto row = std::ranges::find_if(
        list.rows,
        [&](const ui::ListRow& one) { return one.node->Holds(widget); });
    if (row == list.rows.end()) continue;
    // The parts of a form are alike and aligned too.
    const bool is_list = ui::RoleOf(*list.container) == ui::Role::kList;
    if (own_field != nullptr && (!is_list || list.container->Holds(*own_field)))
      continue;
    const bool is_beside_own =
        std::ranges::any_of(list.rows, [&](const ui::ListRow& other) {
          return IsInOwnRow(screen_, *other.node, *warrant_) &&
                 ui::AreOfOneKind(screen_, *other.node, screen_, *row->node);
        });
    const auto parts = screen_.Subtree(*row->node);
    const auto title = std::ranges::find_if(parts, [](const ui::Node& part) {
      return !base::Trim(part.Value()).empty();
    });
    const bool is_data =
        title != parts.end() && !title->constant && !screen_.IsPopup() &&
        (is_list || (row->node->clickable && parts.size() > 2));
    if (is_beside_own || is_data) return row->node;
  }
  return nullptr;
}

const ui::Node* Guard::OwnField() const {
  for (const std::string& title : warrant_->titles) {
    const ui::Node* const field = ui::FieldHolding(screen_, title);
    if (field != nullptr && !ui::IsSearchField(screen_, *field)) return field;
  }
  return nullptr;
}

bool Guard::IsOthersEditor() const {
  // A shorter text is also found in counters and default values.
  constexpr size_t kShortestTelling = 3;
  if (!subject_ || subject_->is_own || OwnField() != nullptr ||
      form_ != nullptr)
    return false;
  return std::ranges::any_of(screen_.nodes, [&](const ui::Node& field) {
    return field.editable && field.Value().size() >= kShortestTelling &&
           !ui::IsSearchField(screen_, field) &&
           std::ranges::any_of(subject_->texts, [&](const std::string& text) {
             return base::Fold(text) == base::Fold(field.Value()) ||
                    (&text == &subject_->texts.front() &&
                     !subject_->is_constant &&
                     (ui::TextShows(text, field.Value()) ||
                      ui::TextShows(field.Value(), text)));
           });
  });
}

bool Guard::IsOnOthersPage() const {
  if (!subject_ || subject_->is_own || form_ != nullptr ||
      subject_->opened_by_test || subject_->began_another)
    return false;
  // An entry of a menu leads to a page with its name too, but has no more
  // texts.
  return !subject_->is_constant ||
         (subject_->texts.size() > 1 &&
          std::ranges::all_of(subject_->texts, [&](const std::string& text) {
            return std::ranges::count(screen_.nodes, text, &ui::Node::text) > 0;
          }));
}

// A button of unknown words is taken for the form's own if it stands beside the
// title's field, or if the form has a page of its own and no other way out.
bool Guard::BelongsToOwnForm(const ui::Node& control) const {
  const ui::Node* const field = OwnField();
  const ui::Name name(screen_, control);
  // One that has known words too promises more than saving.
  if ((field == nullptr && form_ == nullptr) ||
      name.LabelMeans(Meaning::kConfirm) || name.LabelMeans(Meaning::kSubmit) ||
      name.LabelMeans(Meaning::kConjunction) ||
      warrant_->author != ui::Warrant::Author::kOperation)
    return false;
  const bool was_opened =
      field == nullptr
          ? form_->origin != nullptr
          : std::ranges::any_of(trace_, [&](const ui::Moment& moment) {
              return moment.warrant == warrant_ && moment.Is(Kind::kTap) &&
                     moment.before->CounterpartOf(screen_, *field) == nullptr;
            });
  const ui::Form inputs = ui::FormOn(held_);
  const bool has_rival =
      std::ranges::any_of(screen_.nodes, [&](const ui::Node& node) {
        if (&node == &control || !ui::IsTappable(screen_, node) ||
            inputs.EntryOf(node) != nullptr)
          return false;
        const Deed deed = DeedOf(screen_, node, noun_);
        const ui::Name other(screen_, node);
        return deed == Deed::kUnknown
                   ? !control.id.ends_with("/button1")
                   : deed < Deed::kUnknown &&
                         (other.Sends() || other.LabelMeans(Meaning::kCreate));
      });
  return (was_opened && !has_rival) ||
         (field != nullptr && ControlBeside(screen_, *field) == &control &&
          !has_rival);
}

// "OK" does whatever its dialog asks.
bool Guard::AsksToCommit() const {
  if (!screen_.IsPopup() || OwnField() != nullptr) return false;
  const bool asked_to_delete =
      warrant_->deletes && subject_ && subject_->is_own;
  return std::ranges::any_of(screen_.nodes, [&](const ui::Node& node) {
    // A longer text is a notice, or terms to agree to.
    constexpr size_t kLongestQuestion = 120;
    const std::string question = base::Fold(node.text);
    if (screen_.ControlOf(node) != nullptr ||
        question.size() > kLongestQuestion || !base::Contains(question, "?"))
      return false;
    const words::Words asked = words::Without(
        noun_.Without(base::Words(question)), {Meaning::kHarmless});
    return !asked_to_delete && (words::Has(asked, Meaning::kCommit) ||
                                words::Has(asked, Meaning::kDelete));
  });
}

}  // namespace screenproof::session
