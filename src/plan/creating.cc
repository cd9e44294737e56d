#include "plan/creating.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/list/kind.h"
#include "oracle/list/progress.h"
#include "plan/filling.h"
#include "plan/scores.h"
#include "plan/values.h"
#include "session/deed.h"
#include "ui/compare.h"
#include "ui/lists.h"

namespace screenproof::plan {

namespace {

using Kind = ui::Step::Kind;
using words::Meaning;

// The form on the screen, touched or not.
ui::Form FormNow(const Situation& now) {
  const ui::FormPtr form = now.form();
  return form != nullptr ? *form : ui::FormOn(now.screen);
}

bool AddFill(Ranker& ranker, const ui::Form& form, Care care, int score) {
  const std::optional<Move> move =
      NextFill(ranker.now, form, ranker.now.memory.CareFor(form, care));
  if (move) ranker.Add(move->kind, move->widget, score, move->text);
  return move.has_value();
}

bool HasControl(const Ranker& ranker, Meaning meaning) {
  return std::ranges::any_of(ranker.screen.nodes, [&](const ui::Node& node) {
    return node.clickable && !node.editable &&
           ui::Name(ranker.screen, node).Means(meaning);
  });
}

// Free text is best, then an address, then a number. A web form puts the cursor
// into its first field, and an editor on Android often into its body.
const ui::Entry* TitleEntry(const Ranker& ranker, const ui::Form& form) {
  const auto likeness = [&](const ui::Entry& entry) {
    const ui::Input& input = entry.input;
    const bool is_text = input.kind == ui::Input::Kind::kText;
    return std::tuple(
        is_text && input.node->is_web() && input.node->focused,
        is_text &&
            (words::Says(input.label, Meaning::kTitle) ||
             ui::Name(ranker.screen, *input.node).Means(Meaning::kTitle)),
        is_text, !base::Contains(input.node->class_name, "AutoComplete"),
        !input.is_number(), input.IsUnset());
  };
  const bool edits_another =
      ui::FieldHolding(ranker.screen, PrerequisiteFor(ranker.now.goal.title)) !=
      nullptr;
  const ui::Entry* title = nullptr;
  for (const ui::Entry& entry : form.entries) {
    if (edits_another && (!entry.input.is_loose || !entry.input.IsUnset()))
      continue;
    // A field that filters letters out may still take a number.
    const bool is_free =
        entry.touches == 0 ||
        (!entry.was_entered() && !entry.has_opened_picker &&
         entry.touches <
             std::ssize(TitlesFor(entry.input.kind, ranker.now.goal.title)));
    if (form.Shows(entry) && entry.input.is_typed() && is_free &&
        !TitlesFor(entry.input.kind, ranker.now.goal.title).empty() &&
        (title == nullptr || likeness(entry) > likeness(*title)))
      title = &entry;
  }
  return title;
}

bool HasSend(const ui::Screen& screen) {
  return std::ranges::any_of(screen.nodes, [&](const ui::Node& node) {
    const ui::Name name(screen, node);
    return node.clickable && !node.editable &&
           (name.LabelMeans(Meaning::kSave) ||
            name.LabelMeans(Meaning::kConfirm));
  });
}

// The button of a field for tags, or the one that opened the form and is still
// there.
bool AddsSomethingElse(const Ranker& ranker, const ui::Form& form,
                       const ui::Node& control) {
  if (!ui::Name(ranker.screen, control).Means(Meaning::kCreate) ||
      !HasSend(*form.first_screen))
    return false;
  const int middle = control.bounds.center_y();
  const ui::Entry* const title = form.Holding(ranker.claim.text());
  return std::ranges::any_of(form.entries,
                             [&](const ui::Entry& entry) {
                               return &entry != title && entry.input.is_loose &&
                                      form.Shows(entry) &&
                                      middle > entry.input.node->bounds.top &&
                                      middle < entry.input.node->bounds.bottom;
                             }) ||
         std::ranges::any_of(ranker.now.steps, [&](const ui::Moment& moment) {
           return moment.Is(Kind::kTap) && moment.form == nullptr &&
                  ui::PageOf(*moment.before) == ui::PageOf(ranker.screen) &&
                  moment.before->CounterpartOf(ranker.screen, control) ==
                      moment.node();
         });
}

void AddSends(Ranker& ranker, const ui::Form& form, const ui::Node* title) {
  const ui::Screen& screen = ranker.screen;
  const bool creates = ranker.claim.Is(oracle::Operation::kCreate);
  const size_t first_tap = ranker.ranking.moves.size();
  ranker.AddTaps(Meaning::kSave, score::kSave);
  ranker.AddTaps(Meaning::kSubmit, score::kSave);
  ranker.AddTaps(Meaning::kConfirm, score::kConfirmForm);
  ranker.AddTaps(Meaning::kNext, score::kNextPage);
  ranker.AddTaps(creates ? Meaning::kCreate : Meaning::kEdit,
                 score::kSendByOwnVerb);
  for (const auto& [node, name] : ranker.controls) {
    // A dialog may end in a choice of kinds: File or Folder.
    if (screen.IsPopup() && creates && name.LabelMentions(ranker.noun) &&
        name.Unrelated({Meaning::kCreate}, ranker.noun).empty())
      ranker.Add(Kind::kTap, node, score::kChoiceOfKind);
    // The guard lets these through only if they are the form's own, or the test
    // has named them.
    if (session::DeedOf(screen, *node, ranker.noun) >= session::Deed::kUnknown)
      ranker.Add(Kind::kTap, node,
                 name.HasAnyOf(ranker.hints) ? score::kHintedControl
                                             : score::kUnknownButton);
  }
  for (Move& move : std::span(ranker.ranking.moves).subspan(first_tap)) {
    const int middle = move.widget->bounds.center_y();
    if (title != nullptr && move.kind == Kind::kTap &&
        middle > title->bounds.top && middle < title->bounds.bottom &&
        ranker.now.steps.front().before->CounterpartOf(screen, *title) !=
            nullptr)
      move.score += score::kBesideField;
  }
  ranker.AddFloatingButtons(score::kFloatingSend);
  ranker.AddUnnamedIcons(score::kIconToSend);
  // An input that says "Set date" or shows "Done" sends nothing.
  std::erase_if(ranker.ranking.moves, [&](const Move& move) {
    return move.score < score::kFillField && move.kind == Kind::kTap &&
           (form.EntryOf(*move.widget) != nullptr ||
            AddsSomethingElse(ranker, form, *move.widget));
  });
  const ui::Node* const scroller = screen.MainScroller();
  if (!form.has_shown_end) ranker.AddScroll(score::kScrollToSend);
  if (form.scrolls > 0 && scroller != nullptr &&
      scroller->scrolling.more_above != false)
    ranker.Add(Kind::kScrollUp, scroller,
               HasSend(*form.first_screen) && !HasSend(screen)
                   ? score::kScrollBackToSend
                   : score::kScrollUpToSend);
}

// A form that makes no item of the noun's: a first run's questions, something
// that the item needs, or a wizard's page before the title.
void FillOtherForm(Ranker& ranker, const ui::Form& form, const ui::Entry* name,
                   int score) {
  const std::string other = PrerequisiteFor(ranker.now.goal.title);
  const bool has_begun = ranker.now.form() != nullptr;
  if (name != nullptr && name->input.kind == ui::Input::Kind::kText &&
      name->input.IsUnset() && form.Holding(other) == nullptr)
    return ranker.Add(Kind::kType, name->input.node,
                      has_begun ? score::kFillField : score, other);
  const Care care = name == nullptr && ranker.HasAskedToCreate()
                        ? ranker.now.goal.care
                        : Care::kPlain;
  ui::Form asking = form;
  // Such a page is there to be answered.
  asking.refusals = std::max(form.refusals, 1);
  if (AddFill(ranker, asking, care, has_begun ? score::kFillField : score) ||
      !has_begun)
    return;
  AddSends(ranker, form, nullptr);
  ranker.AddTaps(Meaning::kProceed, score::kProceed);
  ranker.Add(Kind::kEnter, nullptr, score::kEnterInEditor);
  if (!ranker.screen.IsPopup()) ranker.AddMenus(score::kMenuToSend);
}

// Somebody's account gets no more than it must, and a folder needs no note.
bool MayNeedAnother(const Ranker& ranker) {
  return !ranker.now.guard.data_lasts() &&
         !ranker.noun.Is(Meaning::kSideKind) && !ranker.HasMadePrerequisite();
}

// False if nothing else on the screen is worth trying.
bool AddTitle(Ranker& ranker, const ui::Form& form, const ui::Entry& title) {
  using Is = oracle::KindOfItem::Is;
  const Situation& now = ranker.now;
  const ui::Node& field = *title.input.node;
  const oracle::KindOfItem kind =
      oracle::KindOfForm(ranker.noun, now.steps, ranker.screen, field);
  const bool offers_choice =
      std::ranges::any_of(ranker.controls, [&](const Ranker::Control& control) {
        return ranker.screen.IsPopup() &&
               control.name.LabelMentions(ranker.noun);
      });
  const bool needs_name =
      now.goal.must_name_noun ||
      (ranker.noun.Is(Meaning::kSideKind) && ranker.CameBy(Meaning::kMainKind));
  const bool is_other_kind =
      !now.goal.list_is_named && !offers_choice &&
      (kind.is == Is::kAnother || (kind.is == Is::kUnnamed && needs_name));
  const bool has_own_page =
      !now.steps.empty() &&
      now.steps.back().before->CounterpartOf(ranker.screen, field) == nullptr;
  const bool leads_on =
      HasControl(ranker, Meaning::kNext) && !HasControl(ranker, Meaning::kSave);
  // A wizard may ask for its numbers before the title.
  const bool is_question =
      leads_on && (title.input.kind != ui::Input::Kind::kText ||
                   (!ranker.HasAskedToCreate() && kind.is != Is::kTheNoun));
  if (is_question || now.memory.IsForSomethingElse(form, now.goal.noun) ||
      is_other_kind) {
    if (kind.is == Is::kAnother)
      ranker.ranking.remark = fmt::format(
          "It found how to make the kind of item {}, by the app's {}. If that "
          "is what the "
          "test means, use that word",
          base::Quote(kind.word), base::Quote(kind.label));

    const bool is_forced = is_question || !ranker.HasAskedToCreate() ||
                           now.memory.WasAskedFor(base::Words(kind.word));
    if (!ranker.HasMadePrerequisite() || is_question) {
      if (is_forced || MayNeedAnother(ranker))
        FillOtherForm(ranker, form, &title,
                      is_question ? score::kAnswerQuestion
                      : is_forced ? score::kMakePrerequisite
                                  : score::kMakeUnaskedPrerequisite);
    }
    return !has_own_page || is_question;
  }
  const ui::Name name(ranker.screen, field);
  const bool invited = !now.steps.empty() || name.Means(Meaning::kCreate) ||
                       name.Mentions(ranker.noun);
  const bool is_text = title.input.kind == ui::Input::Kind::kText;
  // A field for free text may come further down.
  if (!is_text && ranker.screen.ScrollsVertically() &&
      form.Scrolls(*ranker.screen.MainScroller()) && !form.has_shown_end &&
      ranker.HasAskedToCreate())
    ranker.AddScroll(score::kTypeTitle);
  ranker.Add(Kind::kType, &field,
             ranker.IsOffTopic(name) && !ranker.HasAskedToCreate()
                 ? score::kTypeOffTopic
             : !is_text && !ranker.HasAskedToCreate()
                 ? score::kTypeNumberUninvited
             : invited ? score::kTypeInvitedTitle
                       : score::kTypeTitle,
             TitlesFor(title.input.kind, now.goal.title)[title.touches]);
  // Any other button of a form that was asked for would send it empty.
  return !has_own_page || !ranker.HasAskedToCreate() ||
         (!ui::FindDataLists(ranker.screen).empty() &&
          !ranker.screen.IsPopup() &&
          !form.Scrolls(*ui::FindDataLists(ranker.screen).front().container) &&
          !HasControl(ranker, Meaning::kSave) &&
          !HasControl(ranker, Meaning::kSubmit));
}

void AddOtherControls(Ranker& ranker) {
  const ui::Screen& screen = ranker.screen;
  // Where the noun's items are added, the rows are such items, and lead to
  // none.
  const bool is_nouns_list =
      std::ranges::any_of(ranker.controls, [&](const Ranker::Control& control) {
        return control.name.LabelMeans(Meaning::kCreate) &&
               control.name.LabelMentions(ranker.noun);
      });
  const bool awaits_choice =
      std::ranges::any_of(screen.nodes, [&](const ui::Node& node) {
        return node.clickable && !node.enabled &&
               ui::Name(screen, node).Means(Meaning::kProceed);
      });
  const std::vector<ui::List> lists = ui::FindDataLists(screen);
  const std::string other = PrerequisiteFor(ranker.now.goal.title);
  for (const auto& [node, name] : ranker.controls) {
    const bool is_needed = !ranker.HasMadePrerequisite() &&
                           name.label().size() <= score::kMostWordsOfPlace &&
                           ranker.now.memory.WasAskedFor(name.label());
    if (ui::TextShows(screen.LabelOf(*node), other)) {
      ranker.Add(Kind::kTap, node, score::kOpenPrerequisite);
    } else if (is_needed && !name.Mentions(ranker.noun)) {
      ranker.Add(Kind::kTap, node, score::kWayToPrerequisite);
    } else if (name.Means(Meaning::kCreate) && name.Means(Meaning::kSideKind) &&
               !name.Means(Meaning::kMedia) && MayNeedAnother(ranker)) {
      ranker.Add(Kind::kTap, node, score::kMakeUnaskedPrerequisite);
    }
    // A wide control with no name is a divider or a background.
    if (ranker.IsOffTopic(name) || name.Means(Meaning::kDelete) ||
        name.Means(Meaning::kSearch) || name.Means(Meaning::kUp) ||
        name.Means(Meaning::kDrawer) ||
        (!name.has_label() &&
         node->bounds.width() > 3 * node->bounds.height()) ||
        node->selected || (node->is_web() && name.Means(Meaning::kEdit)) ||
        (is_nouns_list && !screen.IsPopup() &&
         ui::RowHolding(lists, *node) != nullptr))
      continue;
    const int unrelated = static_cast<int>(
        name.Unrelated({Meaning::kCreate}, ranker.noun).size());
    ranker.Add(Kind::kTap, node,
               name.HasAnyOf(ranker.hints) ? score::kHintedControl
               : name.Mentions(ranker.noun)
                   ? score::kControlWithNoun +
                         std::max(score::kMostLostByControlWithNoun,
                                  unrelated * score::kEachUnrelatedWord)
               : awaits_choice ? score::kChoiceBeforeProceeding
                               : score::kAnyControl);
  }
}

// The form is gone: a question may follow, a wizard's next page, or a page that
// is not the list.
void ReturnToList(Ranker& ranker) {
  const bool goes_on = HasControl(ranker, Meaning::kNext) ||
                       HasControl(ranker, Meaning::kSave) ||
                       HasControl(ranker, Meaning::kSubmit);
  const bool came_by_next = ranker.CameBy(Meaning::kNext);
  if (goes_on && came_by_next && ranker.claim.Is(oracle::Operation::kCreate) &&
      AddFill(ranker, FormNow(ranker.now), ranker.now.goal.care,
              score::kFillField))
    return;
  // A form may be a page of rows, each of which opens a dialog.
  const bool is_summary =
      came_by_next || (ranker.now.steps.back().before->IsPopup() &&
                       ranker.ItemText() != nullptr &&
                       !ui::IsInAppBar(ranker.screen, *ranker.ItemText()));
  for (const Meaning meaning : {Meaning::kSave, Meaning::kSubmit})
    ranker.AddTaps(meaning, ranker.screen.IsPopup() || is_summary
                                ? score::kSaveInQuestion
                                : score::kSaveOnLaterPage);
  if (came_by_next) ranker.AddTaps(Meaning::kCreate, score::kSendByOwnVerb);
  ranker.AddTaps(Meaning::kConfirm, score::kConfirmQuestion);
  ranker.AddTaps(Meaning::kNext,
                 came_by_next ? score::kNextPage : score::kSaveOnLaterPage);
  ranker.Add(Kind::kBack, nullptr, score::kBackToList);
  ranker.AddTaps(Meaning::kUp,
                 ranker.on_web ? score::kUpOnWeb : score::kUpFromForm);
  // Back would lead to the form again, or to a stale copy of the list.
  for (const auto& [node, name] : ranker.controls) {
    if (node->is_web() && name.LabelMentions(ranker.noun) &&
        name.Unrelated({Meaning::kUp}, ranker.noun).empty())
      ranker.Add(Kind::kTap, node, score::kLinkToList);
  }
}

}  // namespace

void OpenForm(Ranker& ranker) {
  const ui::Form form = FormNow(ranker.now);
  const bool has_begun = ranker.now.form() != nullptr;
  if (form.place == ui::Form::Place::kInPicker) {
    AddFill(ranker, form, Care::kPlain, score::kFillField);
    return;
  }
  const ui::Entry* const title = TitleEntry(ranker, form);
  if (has_begun &&
      form.Holding(PrerequisiteFor(ranker.now.goal.title)) != nullptr)
    return FillOtherForm(ranker, form, nullptr, score::kFillField);
  if (title != nullptr && !AddTitle(ranker, form, *title)) return;
  if (title == nullptr &&
      std::ranges::any_of(
          form.entries,
          [&](const ui::Entry& entry) { return form.Owns(entry); }) &&
      (has_begun || HasControl(ranker, Meaning::kProceed) ||
       HasControl(ranker, Meaning::kSave) ||
       (ranker.screen.IsPopup() && HasControl(ranker, Meaning::kConfirm))))
    FillOtherForm(ranker, form, nullptr,
                  HasControl(ranker, Meaning::kCreate)
                      ? score::kMakePrerequisite
                      : score::kAnswerQuestion);
  if (title == nullptr && !form.entries.empty() &&
      std::ranges::none_of(form.entries, [](const ui::Entry& entry) {
        return entry.input.is_typed() && entry.input.IsUnset();
      }))
    ranker.AddTaps(Meaning::kSave, score::kSaveBeforeTitle);
  // The default answer to a first run's question may lead nowhere.
  for (const ui::Entry& entry : form.entries) {
    if (entry.input.kind != ui::Input::Kind::kGroup ||
        !HasControl(ranker, Meaning::kProceed))
      continue;
    for (const ui::Node* const option :
         ui::OptionsOf(ranker.screen, entry.input)) {
      if (!option->checked) ranker.Add(Kind::kTap, option, score::kOtherAnswer);
    }
  }
  ranker.AddTaps(Meaning::kCreate, score::kCreate);
  // A floating button makes the main kind of item, not a folder or a label.
  ranker.AddFloatingButtons(ranker.noun.Is(Meaning::kSideKind)
                                ? score::kFloatingForSideKind
                                : score::kFloatingCreate);
  ranker.AddWaysPastNotices();
  ranker.AddMenus(score::kMenuForCreate);
  ranker.AddTaps(Meaning::kDrawer, score::kDrawer);
  ranker.AddUnnamedIcons(score::kIconForCreate);
  ranker.AddExplainedGestures(Meaning::kCreate, nullptr);
  AddOtherControls(ranker);
  ranker.AddScroll(score::kScrollForCreate);
  if (ranker.HasMadePrerequisite() && !has_begun &&
      !ui::Same(ranker.screen, *ranker.now.steps.front().before,
                ui::Level::kPage)) {
    ranker.Add(Kind::kBack, nullptr, score::kBackFromPrerequisite);
  }
}

void SendForm(Ranker& ranker) {
  const ui::Screen& screen = ranker.screen;
  const ui::Node* const title = ui::FieldHolding(screen, ranker.claim.text());
  if (title == nullptr && ranker.now.form() == nullptr)
    return ReturnToList(ranker);
  const ui::Form form = FormNow(ranker.now);
  const bool creates = ranker.claim.Is(oracle::Operation::kCreate);
  // The rows of some lists are fields, and one of them holds the title once it
  // is added.
  const bool is_filling = form.Holding(ranker.claim.text()) != nullptr;
  if (AddFill(ranker, form,
              creates && is_filling ? ranker.now.goal.care : Care::kMending,
              score::kFillField) ||
      form.place == ui::Form::Place::kInPicker)
    return;
  ranker.ranking.remark = DescribeRefusal(form);
  // The app has heard the last button and said no, so another would fare no
  // better.
  const ui::Trace& steps = ranker.now.steps;
  if (steps.size() > 1 && steps[steps.size() - 2].form != nullptr &&
      form.refusals > steps[steps.size() - 2].form->refusals &&
      std::ranges::any_of(form.entries, [](const ui::Entry& entry) {
        return !entry.complaint.empty();
      }))
    return;
  AddSends(ranker, form, title);
  // Many editors save on Back; a field on the list's own page wants Enter.
  const bool own_page =
      !ranker.on_web &&
      !ui::Same(screen, *ranker.now.steps.front().before, ui::Level::kPage) &&
      !screen.IsPopup();
  ranker.Add(Kind::kBack, nullptr,
             own_page ? score::kBackFromEditor : score::kBackFromDialog);
  ranker.Add(Kind::kEnter, nullptr,
             own_page ? score::kEnterInEditor : score::kEnterOnListPage);
  ranker.AddTaps(Meaning::kUp, score::kUpFromForm);
  if (!screen.IsPopup()) ranker.AddMenus(score::kMenuToSend);
}

void SeekList(Ranker& ranker) {
  const ui::Screen& screen = ranker.screen;
  ranker.AddTaps(Meaning::kDrawer, score::kDrawerToList);
  ranker.AddMenus(score::kMenuToList);
  for (const auto& [node, name] : ranker.controls) {
    if (node->selected || name.Means(Meaning::kCreate) ||
        name.Means(Meaning::kSearch) || name.Means(Meaning::kUp) ||
        name.Means(Meaning::kEdit) ||
        (ranker.IsOffTopic(name) && !name.LabelMeans(Meaning::kSideKind)) ||
        session::DeedOf(screen, *node, ranker.noun) > session::Deed::kMayOpen)
      continue;
    const ui::Node* const parent = screen.ParentOf(*node);
    const bool is_tab = parent != nullptr &&
                        std::ranges::any_of(parent->children, [&](int sibling) {
                          return screen[sibling].selected;
                        });
    ranker.Add(Kind::kTap, node,
               name.HasAnyOf(ranker.hints) || name.Mentions(ranker.noun)
                   ? score::kLinkToList
               : name.Means(Meaning::kListName) ? score::kPlaceLikeAList
               : is_tab || ui::RoleOf(*node) == ui::Role::kDropDown
                   ? score::kTabToList
               : name.Means(Meaning::kOpen) || name.Means(Meaning::kPlace)
                   ? score::kDrawer
                   : score::kAnyControl);
  }
  // An editor may stay open for the next item.
  const ui::Trace& steps = ranker.now.steps;
  const bool is_away =
      !ui::Same(screen, *steps.front().before, ui::Level::kPage);
  if (is_away &&
      ui::Same(screen, *oracle::FindTyping(ranker.claim, steps)->before,
               ui::Level::kPage)) {
    ranker.Add(Kind::kBack, nullptr, score::kBackFromEmptyEditor);
  } else if (screen.IsPopup() ||
             screen.activity != steps.front().before->activity) {
    ranker.Add(Kind::kBack, nullptr, score::kBackWhileSeeking);
  }
}

}  // namespace screenproof::plan
