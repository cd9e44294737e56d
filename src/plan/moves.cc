#include "plan/moves.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/list/kind.h"
#include "oracle/list/progress.h"
#include "plan/creating.h"
#include "plan/ranker.h"
#include "plan/values.h"
#include "ui/compare.h"

namespace screenproof::plan {

namespace {

using Kind = ui::Step::Kind;
using oracle::Operation;
using ui::Node;
using words::Meaning;

// A number stays a number.
std::string NewTitle(const Goal& goal) {
  const std::optional<Shape> shape = ShapeOfTitle(goal.claim.item);
  return shape ? TitleAs(*shape, goal.title) : goal.claim.value;
}

void OpenItem(Ranker& ranker) {
  const ui::Screen& screen = ranker.screen;
  const oracle::Claim& claim = ranker.claim;
  const bool update = claim.Is(Operation::kUpdate);
  const bool on_list = ranker.row != nullptr;
  if (const Node* const field = ui::FieldHolding(screen, claim.item);
      field != nullptr && update)
    ranker.Add(Kind::kType, field, score::kRetypeTitle,
               NewTitle(ranker.now.goal));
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
    if (on_list && update) ranker.AddExplainedGestures(Meaning::kEdit, text);
    if (update && text->is_web())
      ranker.Add(Kind::kDoubleTap, text, score::kDoubleTapToEdit);
  }
  ranker.AddTaps(Meaning::kEdit, score::kEdit);
  ranker.AddTaps(Meaning::kOpen,
                 update ? score::kOpenToEdit : score::kOpenToRead);
  ranker.AddMenus(on_list ? score::kMenuOnList : score::kMenuOnItemsPage);
  if ((ranker.on_web && update && !ranker.now.steps.empty()) ||
      screen.IsPopup())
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
    ranker.AddExplainedGestures(Meaning::kDelete, text);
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

Ranking RankMoves(const Situation& now) {
  Ranker ranker(now);
  const oracle::Claim& claim = now.goal.claim;
  const bool typed = oracle::FindTyping(claim, now.steps) != now.steps.end();
  if (claim.Is(Operation::kSearch)) {
    typed ? SendQuery(ranker) : OpenSearch(ranker);
  } else if (typed) {
    now.seeks_list ? SeekList(ranker) : SendForm(ranker);
  } else if (claim.Is(Operation::kCreate)) {
    OpenForm(ranker);
  } else if (claim.Is(Operation::kDelete)) {
    Delete(ranker);
  } else {
    OpenItem(ranker);
  }
  return std::move(ranker.ranking);
}

std::vector<Move> WaysToEditor(const Situation& now) {
  Ranker ranker(now);
  OpenItem(ranker);
  std::vector<Move>& moves = ranker.ranking.moves;
  // What scores less may be any command.
  std::erase_if(moves, [](const Move& move) {
    return move.score < score::kMenuOnList || move.kind == Kind::kType ||
           move.kind == Kind::kScrollDown;
  });
  std::ranges::stable_sort(moves, std::greater(), &Move::score);
  return std::move(moves);
}

}  // namespace screenproof::plan
