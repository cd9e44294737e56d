#include "plan/moves.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/list/kind.h"
#include "oracle/list/progress.h"
#include "plan/ranker.h"
#include "plan/values.h"
#include "ui/compare.h"

namespace screenproof::plan {

namespace {

using Kind = ui::Step::Kind;
using oracle::Operation;
using ui::Node;
using words::Meaning;

// A web form puts the cursor into its first field, and an editor on Android
// often into its body.
int LikenessToTitle(const ui::Screen& screen, const Node& field) {
  return (ui::Name(screen, field).Means(Meaning::kTitle) ? 1 : 0) +
         (field.is_web() && field.focused ? 2 : 0);
}

const Node* TitleField(const Ranker& ranker) {
  const Node* title = nullptr;
  for (const Node& node : ranker.screen.nodes) {
    if (TakesFreeText(ranker.screen, node) &&
        !WasTypedInto(ranker.screen, node, ranker.now.steps) &&
        (title == nullptr || LikenessToTitle(ranker.screen, node) >
                                 LikenessToTitle(ranker.screen, *title)))
      title = &node;
  }
  return title;
}

// False if the form has its own page, and is for another kind of item.
bool AddTitle(Ranker& ranker, const Node& title) {
  using Is = oracle::KindOfItem::Is;
  const Goal& goal = ranker.now.goal;
  const ui::Trace& steps = ranker.now.steps;
  const oracle::KindOfItem kind =
      oracle::KindOfForm(ranker.noun, steps, ranker.screen, title);
  const bool offers_choice =
      std::ranges::any_of(ranker.controls, [&](const Ranker::Control& control) {
        return ranker.screen.IsPopup() &&
               control.name.LabelMentions(ranker.noun);
      });
  const bool needs_name =
      goal.must_name_noun ||
      (ranker.noun.Is(Meaning::kSideKind) && ranker.CameBy(Meaning::kMainKind));
  if (!goal.list_is_named && !offers_choice &&
      (kind.is == Is::kAnother || (kind.is == Is::kUnnamed && needs_name))) {
    if (kind.is == Is::kAnother)
      ranker.ranking.remark = fmt::format(
          "It found how to make a {}, by the app's {}. If that is what the "
          "test means, use that word",
          base::Quote(kind.word), base::Quote(kind.label));
    return steps.empty() ||
           steps.back().before->CounterpartOf(ranker.screen, title) != nullptr;
  }
  const ui::Name name(ranker.screen, title);
  const bool invited = !steps.empty() || name.Means(Meaning::kCreate) ||
                       name.Mentions(ranker.noun);
  ranker.Add(Kind::kType, &title,
             ranker.IsOffTopic(name) ? score::kTypeOffTopic
             : invited               ? score::kTypeInvitedTitle
                                     : score::kTypeTitle,
             goal.claim.item);
  return true;
}

void OpenForm(Ranker& ranker) {
  if (const Node* const title = TitleField(ranker);
      title != nullptr && !AddTitle(ranker, *title))
    return;
  ranker.AddTaps(Meaning::kCreate, score::kCreate);
  // A floating button makes the main kind of item, not a folder or a label.
  ranker.AddFloatingButtons(ranker.noun.Is(Meaning::kSideKind)
                                ? score::kFloatingForSideKind
                                : score::kFloatingCreate);
  ranker.AddWaysPastNotices();
  ranker.AddMenus(score::kMenuForCreate);
  ranker.AddTaps(Meaning::kDrawer, score::kDrawer);
  ranker.AddUnnamedIcons(score::kIconForCreate);
  // Where the noun's items are added, the rows are such items, and lead to
  // none.
  const bool is_nouns_list =
      std::ranges::any_of(ranker.controls, [&](const Ranker::Control& control) {
        return control.name.LabelMeans(Meaning::kCreate) &&
               control.name.LabelMentions(ranker.noun);
      });
  const std::vector<ui::List> lists = ui::FindDataLists(ranker.screen);
  for (const auto& [node, name] : ranker.controls) {
    if (ranker.IsOffTopic(name) || name.Means(Meaning::kDelete) ||
        name.Means(Meaning::kSearch) || name.Means(Meaning::kUp) ||
        node->selected || (node->is_web() && name.Means(Meaning::kEdit)) ||
        (is_nouns_list && !ranker.screen.IsPopup() &&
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
                   : score::kAnyControl);
  }
  ranker.AddScroll(score::kScrollForCreate);
}

// The form is gone: a question may follow, or a page that is not the list.
void ReturnToList(Ranker& ranker) {
  for (const Meaning meaning : {Meaning::kSave, Meaning::kSubmit})
    ranker.AddTaps(meaning, ranker.screen.IsPopup() ? score::kSaveInQuestion
                                                    : score::kSaveOnLaterPage);
  ranker.AddTaps(Meaning::kConfirm, score::kConfirmQuestion);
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

void SendForm(Ranker& ranker, bool fill_form) {
  const ui::Screen& screen = ranker.screen;
  const ui::Trace& steps = ranker.now.steps;
  const bool creates = ranker.claim.Is(Operation::kCreate);
  const Node* const title = ui::FieldHolding(screen, ranker.claim.text());
  if (title == nullptr) return ReturnToList(ranker);
  for (const Node& node : screen.nodes) {
    if (!creates || !node.editable || &node == title ||
        WasTypedInto(screen, node, steps))
      continue;
    if (const std::optional<std::string> filler = FillerFor(screen, node);
        filler &&
        (fill_form || (!node.is_web() && !TakesFreeText(screen, node))))
      ranker.Add(Kind::kType, &node, score::kFillField, *filler);
  }
  const size_t first_tap = ranker.ranking.moves.size();
  ranker.AddTaps(Meaning::kSave, score::kSave);
  ranker.AddTaps(Meaning::kSubmit, score::kSave);
  ranker.AddTaps(Meaning::kConfirm, score::kConfirmForm);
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
    if (middle > title->bounds.top && middle < title->bounds.bottom &&
        steps.front().before->CounterpartOf(screen, *title) != nullptr)
      move.score += score::kBesideField;
  }
  ranker.AddFloatingButtons(score::kFloatingSend);
  // Many editors save on Back; a field on the list's own page wants Enter.
  const bool own_page =
      !title->is_web() &&
      !ui::Same(screen, *steps.front().before, ui::Level::kPage) &&
      !screen.IsPopup();
  ranker.Add(Kind::kBack, nullptr,
             own_page ? score::kBackFromEditor : score::kBackFromDialog);
  ranker.Add(Kind::kEnter, nullptr,
             own_page ? score::kEnterInEditor : score::kEnterOnListPage);
  ranker.AddTaps(Meaning::kUp, score::kUpFromForm);
  ranker.AddUnnamedIcons(score::kIconToSend);
  ranker.AddScroll(score::kScrollToSend);
}

void OpenItem(Ranker& ranker) {
  const ui::Screen& screen = ranker.screen;
  const oracle::Claim& claim = ranker.claim;
  const bool update = claim.Is(Operation::kUpdate);
  const bool on_list = ranker.row != nullptr;
  if (const Node* const field = ui::FieldHolding(screen, claim.item);
      field != nullptr && update)
    ranker.Add(Kind::kType, field, score::kRetypeTitle, claim.value);
  // A dialog for renaming may begin empty.
  for (const Node& node : screen.nodes) {
    if (update && screen.IsPopup() && TakesFreeText(screen, node) &&
        ranker.CameBy(Meaning::kEdit))
      ranker.Add(Kind::kType, &node, score::kTypeIntoRenameDialog, claim.value);
  }
  if (const Node* const text = ranker.ItemText()) {
    ranker.Add(Kind::kTap, text,
               !on_list || !ranker.now.steps.empty() ? score::kTapTitleAgain
               : update                              ? score::kTapRowToEdit
                                                     : score::kTapRowToRead);
    if (on_list) ranker.Add(Kind::kLongPress, text, score::kLongPressToEdit);
    if (on_list && update)
      ranker.Add(Kind::kSwipeRight, text, score::kSwipeToEdit);
    if (update && text->is_web())
      ranker.Add(Kind::kDoubleTap, text, score::kDoubleTapToEdit);
  }
  ranker.AddTaps(Meaning::kEdit, score::kEdit);
  ranker.AddTaps(Meaning::kOpen,
                 update ? score::kOpenToEdit : score::kOpenToRead);
  ranker.AddMenus(on_list ? score::kMenuOnList : score::kMenuOnItemsPage);
  if (ranker.on_web && update && !ranker.now.steps.empty())
    ranker.AddScroll(score::kScrollToEdit);
  if (!on_list) ranker.AddFloatingButtons(score::kFloatingEdit);
  ranker.AddUnnamedIcons(score::kIconForItem);
  ranker.KeepToRowUntilChosen();
}

void Delete(Ranker& ranker) {
  const bool on_list = ranker.row != nullptr;
  ranker.AddTaps(Meaning::kDelete, score::kDelete);
  if (std::ranges::any_of(ranker.now.steps, [](const ui::Moment& moment) {
        // A button that says "Delete" has been asked, even if nothing shows
        // that.
        return oracle::AsksToDelete(moment) &&
               (moment.ChangedScreen() ||
                (moment.Is(Kind::kTap) &&
                 !moment.before->TextsIn(*moment.node()).empty()));
      })) {
    ranker.AddTaps(Meaning::kConfirm, score::kConfirmDelete);
    if (!on_list) ranker.Add(Kind::kBack, nullptr, score::kBackAfterDelete);
    // A web form has its own Delete at its end, after those of its fields.
    if (ranker.on_web && !on_list)
      ranker.AddScroll(score::kScrollPastFieldsOwnDelete);
    return;
  }
  if (const Node* const text = ranker.ItemText();
      text != nullptr && on_list &&
      !oracle::ItemIsChosen(ranker.claim, ranker.now.steps)) {
    ranker.Add(Kind::kLongPress, text, score::kLongPressToDelete);
    ranker.Add(Kind::kTap, text, score::kTapRowToDelete);
    ranker.Add(Kind::kSwipeLeft, text, score::kSwipeLeftToDelete);
    ranker.Add(Kind::kSwipeRight, text, score::kSwipeRightToDelete);
  }
  ranker.AddMenus(score::kMenuForDelete);
  ranker.AddTaps(Meaning::kEdit, score::kEditToDelete);
  ranker.AddUnnamedIcons(score::kIconForItem);
  if (!on_list) ranker.AddScroll(score::kScrollToDelete);
  ranker.KeepToRowUntilChosen();
}

void OpenSearch(Ranker& ranker) {
  for (const Node& node : ranker.screen.nodes) {
    // The field that a search button opens need not say what it is.
    if (node.editable && (ui::IsSearchField(ranker.screen, node) ||
                          ranker.CameBy(Meaning::kSearch)))
      ranker.Add(Kind::kType, &node, score::kTypeQuery, ranker.claim.value);
  }
  ranker.row = nullptr;
  ranker.AddTaps(Meaning::kSearch, score::kSearch);
  ranker.AddMenus(score::kMenuForSearch);
  ranker.AddTaps(Meaning::kDrawer, score::kDrawer);
  ranker.AddUnnamedIcons(score::kIconForSearch);
}

void SendQuery(Ranker& ranker) {
  ranker.Add(Kind::kEnter, nullptr, score::kEnterQuery);
  for (const auto& [node, name] : ranker.controls) {
    if ((name.LabelMeans(Meaning::kSearch) || name.Sends() ||
         name.Means(Meaning::kConfirm)) &&
        !name.Means(Meaning::kUp) && !name.Means(Meaning::kProceed) &&
        !name.Means(Meaning::kCreate) &&
        name.Unrelated({Meaning::kSearch}, ranker.noun).size() <= 1)
      ranker.Add(Kind::kTap, node, score::kTapToSendQuery);
  }
}

}  // namespace

Ranking RankMoves(const Situation& now, bool fill_form) {
  Ranker ranker(now);
  const oracle::Claim& claim = now.goal.claim;
  const bool typed = oracle::FindTyping(claim, now.steps) != now.steps.end();
  if (claim.Is(Operation::kSearch)) {
    typed ? SendQuery(ranker) : OpenSearch(ranker);
  } else if (typed) {
    SendForm(ranker, fill_form);
  } else if (claim.Is(Operation::kCreate)) {
    OpenForm(ranker);
  } else if (claim.Is(Operation::kDelete)) {
    Delete(ranker);
  } else {
    OpenItem(ranker);
  }
  return std::move(ranker.ranking);
}

}  // namespace screenproof::plan
