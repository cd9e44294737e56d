#include "plan/ranker.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "oracle/list/progress.h"
#include "plan/values.h"
#include "ui/compare.h"

namespace screenproof::plan {

using words::Meaning;

Ranker::Ranker(const Situation& situation)
    : now(situation),
      claim(situation.goal.claim),
      screen(*situation.screen),
      noun(situation.goal.noun),
      on_web(screen.MainOrigin() == ui::Origin::kWeb),
      hints(words::Without(base::Words(situation.goal.hint),
                           {Meaning::kFiller, Meaning::kInto})) {
  const std::vector<ui::ListRow> rows = ui::FindRows(screen, claim.item);
  // The item's own web page may name it in what looks like a row.
  const bool left_list = on_web && !now.steps.empty() &&
                         now.steps.front().before->activity != screen.activity;
  if (!rows.empty() && !claim.Is(oracle::Operation::kCreate) && !left_list)
    row = rows.front().node;
  for (const ui::Node* const node : ui::ControlsInReach(screen)) {
    if (!node->checkable) controls.push_back({node, ui::Name(screen, *node)});
  }
}

void Ranker::Add(Kind kind, const ui::Node* node, int score, std::string text) {
  if (on_web && kind == Kind::kMenu) return;
  if (node != nullptr && node->is_web() &&
      (kind == Kind::kLongPress || ui::Step{kind}.SwipesSideways()))
    score /= score::kShareOfGestureOnWeb;
  if (score > 0) ranking.moves.push_back({kind, node, score, std::move(text)});
}

bool Ranker::IsOffTopic(const ui::Name& name) const {
  const bool other_kind = name.has_label() ? name.LabelMeans(Meaning::kSideKind)
                                           : name.Means(Meaning::kSideKind);
  return (other_kind || name.LabelMeans(Meaning::kDetour)) &&
         !name.Mentions(noun) && !name.HasAnyOf(hints);
}

void Ranker::AddTaps(Meaning meaning, int score) {
  // With more, a label is about something else, or is a sentence.
  constexpr int kMostWordsBesideDelete = 2;
  constexpr int kMostWordsBesideCommand = 5;
  for (const auto& [node, name] : controls) {
    if (!name.Means(meaning) ||
        (IsOffTopic(name) && meaning != Meaning::kDrawer) ||
        // Neither "Close menu" nor "Next month" leads on.
        ((meaning == Meaning::kDrawer || meaning == Meaning::kMore) &&
         name.LabelMeans(Meaning::kProceed)) ||
        (meaning == Meaning::kProceed &&
         (name.Means(Meaning::kDrawer) || name.Means(Meaning::kMore) ||
          name.Means(Meaning::kPlace))) ||
        (meaning != Meaning::kCancel && meaning != Meaning::kProceed &&
         name.LabelMeans(Meaning::kCancel)))
      continue;
    const bool by_label = name.LabelMeans(meaning);
    const int unrelated =
        meaning == Meaning::kDrawer
            ? 0
            : static_cast<int>(name.Unrelated({meaning}, noun).size());
    if ((meaning == Meaning::kDelete && unrelated > kMostWordsBesideDelete) ||
        (by_label && unrelated > kMostWordsBesideCommand))
      continue;
    const bool about_item = meaning == Meaning::kCreate ||
                            meaning == Meaning::kDelete ||
                            meaning == Meaning::kEdit;
    // The last tab of a bottom bar, in the lowest sixth, is often called
    // "More".
    const bool is_tab =
        meaning == Meaning::kMore && !screen.TextsIn(*node).empty() &&
        node->bounds.top * 6 > screen.Window().bottom * 5 && !screen.IsPopup();
    Add(Kind::kTap, node,
        score + (by_label ? 0 : score::kOnlyById) +
            (on_web && node->text.empty() ? score::kNotWritten : 0) +
            (is_tab ? score::kBottomTabCalledMore : 0) +
            std::max(score::kMostForUnrelatedWords,
                     unrelated * score::kEachUnrelatedWord) +
            (about_item && name.Mentions(noun) ? score::kNamesNoun : 0) +
            (name.HasAnyOf(hints) ? score::kNamedByHint : 0) +
            (row != nullptr && row->Holds(*node) ? score::kInItemsRow : 0));
  }
  // Any page has a menu or a Close somewhere.
  if (std::ranges::count(
          std::array{Meaning::kCreate, Meaning::kSave, Meaning::kSubmit,
                     Meaning::kConfirm, Meaning::kEdit, Meaning::kDelete},
          meaning) > 0)
    AddScrollsTo(meaning, score);
}

void Ranker::AddScrollsTo(Meaning meaning, int score) {
  const ui::Node* const scroller = screen.MainScroller();
  if (scroller == nullptr) return;
  for (const auto& [kind, names] :
       {std::pair{Kind::kScrollUp, &scroller->scrolling.buttons_above},
        {Kind::kScrollDown, &scroller->scrolling.buttons_below}}) {
    int best = 0;
    for (const std::string_view name : base::Lines(*names)) {
      const words::Words label = base::Words(name);
      if (!words::Has(label, meaning) || words::Has(label, Meaning::kCancel))
        continue;
      const auto unrelated =
          words::Without(noun.Without(label), {meaning, Meaning::kFiller})
              .size();
      best = std::max(
          best, score + score::kOutOfSight +
                    static_cast<int>(unrelated) * score::kEachUnrelatedWord +
                    (noun.IsIn(label) ? score::kNamesNoun : 0));
    }
    Add(kind, scroller, best);
  }
}

void Ranker::AddFloatingButtons(int score) {
  // Material's are 56 or 96 dp high, and one with a label is up to three times
  // as wide.
  constexpr int kLeastDp = 52;
  constexpr int kMostDp = 100;
  constexpr int kRoundingPixels = 4;
  const Rect window = screen.Window();
  for (const auto& [node, name] : controls) {
    const Rect& box = node->bounds;
    const bool shaped = box.height() >= screen.Dp(kLeastDp) &&
                        box.height() <= screen.Dp(kMostDp) &&
                        box.width() >= box.height() - kRoundingPixels &&
                        box.width() <= box.height() * 3 &&
                        box.center_x() * 5 >= window.center_x() * 4 &&
                        (box.width() <= box.height() + kRoundingPixels ||
                         !name.has_label() || name.Mentions(noun));
    if ((shaped || name.HasAnyOf({"fab"})) && !IsOffTopic(name) &&
        !name.Means(Meaning::kDelete) &&
        (claim.Is(oracle::Operation::kCreate) ||
         !name.LabelMeans(Meaning::kCreate) ||
         ui::FieldHolding(screen, claim.text()) != nullptr))
      Add(Kind::kTap, node,
          score + (name.Mentions(noun) ? score::kNamesNoun : 0) +
              (box.center_y() < window.center_y() ? score::kFloatsInUpperHalf
                                                  : 0));
  }
}

void Ranker::AddUnnamedIcons(int score) {
  constexpr int kTallestIconDp = 72;
  constexpr int kWidestIconDp = 96;
  for (const auto& [node, name] : controls) {
    if (name.has_label() || node->bounds.height() > screen.Dp(kTallestIconDp) ||
        node->bounds.width() > screen.Dp(kWidestIconDp) || IsOffTopic(name))
      continue;
    Add(Kind::kTap, node,
        score +
            score::kRightmostIcon * node->bounds.right /
                std::max(1, screen.Window().right) +
            (row != nullptr && row->Holds(*node) ? score::kIconInItemsRow : 0));
  }
}

void Ranker::AddMenus(int score) {
  AddTaps(Meaning::kMore, score);
  // Old apps have no button for their menu.
  const bool has_button =
      std::ranges::any_of(controls, [&](const Control& control) {
        return control.name.LabelMeans(Meaning::kMore) &&
               ui::IsInAppBar(screen, *control.node);
      });
  if (!screen.IsPopup() && !has_button)
    Add(Kind::kMenu, nullptr, score + score::kMenuKey);
}

void Ranker::AddScroll(int score) {
  const ui::Node* const scroller = screen.MainScroller();
  if (scroller != nullptr && scroller->scrolling.more_below != false)
    Add(Kind::kScrollDown, scroller, score);
}

void Ranker::AddWaysPastNotices() {
  const size_t first = ranking.moves.size();
  AddTaps(Meaning::kProceed, score::kProceed);
  if (screen.IsPopup()) AddTaps(Meaning::kConfirm, score::kConfirmNotice);
  for (Move& move : std::span(ranking.moves).subspan(first)) move.passes = true;
  if (screen.IsPopup()) {
    AddTaps(Meaning::kCancel, score::kCancelNotice);
    // A menu that the planner has opened is left by turning back.
    if (!CameBy(Meaning::kMore) &&
        (now.steps.empty() || !now.steps.back().Is(Kind::kMenu)))
      Add(Kind::kBack, nullptr, score::kBackFromNotice);
  }
  for (const ui::Node& node : screen.nodes) {
    if (node.scrollable && ui::RoleOf(node) == ui::Role::kPager)
      Add(Kind::kSwipeLeft, &node, score::kTurnPage);
  }
}

void Ranker::AddExplainedGestures(Meaning purpose, const ui::Node* target) {
  // The list's own page explains, and the step may come later.
  for (const ui::Node& node : screen.nodes) {
    const words::Words said = base::Words(node.text);
    if (node.editable || said.size() < 2 || !words::Has(said, purpose))
      continue;
    const ui::Node* const on = target != nullptr ? target
                               : screen.ScrollerOf(node) != nullptr
                                   ? screen.ScrollerOf(node)
                                   : &screen.RootOf(node);
    if (words::Has(said, Meaning::kSwipe))
      Add(words::Has(said, Meaning::kLeft)    ? Kind::kSwipeLeft
          : words::Has(said, Meaning::kRight) ? Kind::kSwipeRight
          : words::Has(said, Meaning::kDown)  ? Kind::kSwipeDown
          : target != nullptr                 ? Kind::kSwipeLeft
                                              : Kind::kSwipeUp,
          on, score::kExplainedGesture);
    if (words::Has(said, Meaning::kLongPress))
      Add(Kind::kLongPress, target != nullptr ? target : &node,
          score::kExplainedGesture);
    if (words::Has(said, Meaning::kDoubleTap))
      Add(Kind::kDoubleTap, target != nullptr ? target : &node,
          score::kExplainedGesture);
  }
}

bool Ranker::HasAskedToCreate() const {
  return std::ranges::any_of(now.steps, [&](const ui::Moment& moment) {
    if (moment.node() == nullptr || moment.step.Scrolls() ||
        moment.node()->editable)
      return false;
    const ui::Name name(*moment.before, *moment.node());
    return name.Means(Meaning::kCreate) || name.Mentions(noun) ||
           (!name.has_label() && !name.Means(Meaning::kProceed) &&
            ui::RoleOf(*moment.node()) != ui::Role::kPager);
  });
}

bool Ranker::HasMadePrerequisite() const {
  const ui::FormPtr form =
      ui::FormWith(now.steps, PrerequisiteFor(now.goal.title));
  return form != nullptr && !form->is_open();
}

void Ranker::KeepToRowUntilChosen() {
  if (oracle::ItemIsChosen(claim, now.steps)) return;
  std::erase_if(ranking.moves, [&](const Move& move) {
    return row == nullptr || move.widget == nullptr ||
           !row->Holds(*move.widget);
  });
  // Labels and folders are often changed on a page of their own, and a form may
  // list what it has made without letting it be changed.
  if (!now.steps.empty() &&
      !ui::Same(*now.steps.front().before, screen, ui::Level::kPage))
    return;
  for (const auto& [node, name] : controls) {
    const bool manages =
        name.LabelMeans(Meaning::kEdit) || name.LabelMeans(Meaning::kOpen);
    if (manages &&
        name.Unrelated({Meaning::kEdit, Meaning::kOpen}, noun).empty() &&
        (name.Mentions(noun) || ui::OpenDrawerOf(screen) != nullptr ||
         noun.Is(Meaning::kSideKind)))
      Add(Kind::kTap, node, score::kManage);
  }
  if (now.steps.empty() &&
      std::ranges::any_of(screen.nodes, &ui::Node::editable) && !on_web)
    Add(Kind::kBack, nullptr, score::kBackToOtherList);
}

const ui::Node* Ranker::ItemText() const {
  const auto found =
      std::ranges::find_if(screen.nodes, [&](const ui::Node& node) {
        return !node.editable && (row == nullptr || row->Holds(node)) &&
               ui::TextShows(node.text, claim.item);
      });
  return found == screen.nodes.end() ? nullptr : &*found;
}

bool Ranker::CameBy(Meaning meaning) const {
  return !now.steps.empty() && now.steps.back().Is(Kind::kTap) &&
         ui::Name(*now.steps.back().before, *now.steps.back().node())
             .Means(meaning);
}

}  // namespace screenproof::plan
