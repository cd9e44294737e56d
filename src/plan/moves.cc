#include "plan/moves.h"

#include <algorithm>

#include "base/text.h"
#include "oracle/list/dum.h"
#include "plan/values.h"
#include "plan/vocabulary.h"
#include "ui/web.h"

namespace screenproof::plan {
namespace {

using Kind = ui::Action::Kind;
using oracle::Operation;
using ui::Node;

class Ranker {
 public:
  Ranker(const Goal& goal, const ui::ScreenPtr& screen, const Steps& steps)
      : goal_(goal),
        pointer_(screen),
        screen_(*screen),
        steps_(steps),
        is_web_(ui::IsWebPage(*screen)),
        nouns_(base::Words(goal.noun)),
        hints_(base::Words(goal.hint)) {
    std::erase_if(hints_,
                  [](const std::string& word) { return word.size() < 4; });
    const std::vector<oracle::ListRow> rows =
        oracle::FindRows(screen_, goal.claim.item);
    // The item's own web page may name it in what looks like a row.
    const bool left_list =
        is_web_ && !steps.empty() &&
        steps.front().action.screen->activity != screen_.activity;
    if (!rows.empty() && goal.claim.operation != Operation::kCreate &&
        !left_list)
      row_ = rows.front().node;
    for (const Node& node : screen_.nodes) {
      if (IsCandidate(node)) controls_.push_back({&node, Name(screen_, node)});
    }
  }

  std::vector<Move> Rank(bool fill_form) && {
    const Operation operation = goal_.claim.operation;
    const bool typed = FindTyping(goal_, steps_) != steps_.end();
    if (operation == Operation::kSearch) {
      typed ? SendQuery() : OpenSearch();
    } else if (typed) {
      SendForm(fill_form && operation == Operation::kCreate);
    } else if (operation == Operation::kCreate) {
      OpenForm();
    } else if (operation == Operation::kDelete) {
      Delete();
    } else {
      OpenItem();
    }
    return std::move(moves_);
  }

 private:
  struct Control {
    const Node* node;
    Name name;
  };

  bool IsCandidate(const Node& node) const {
    return IsTappable(screen_, node) && !node.checkable &&
           !Name(screen_, node).IsDangerous() &&
           !IsInOtherRow(goal_, screen_, node);
  }

  void Add(Kind kind, const Node* node, int score, std::string text = "") {
    // Web pages have no Menu key, and seldom take a long press or a swipe.
    if (is_web_ && (kind == Kind::kMenu || kind == Kind::kLongPress ||
                    kind >= Kind::kSwipeUp))
      score = kind == Kind::kMenu ? 0 : score / 6;
    if (score > 0 && (node == nullptr || !ui::LeadsOutward(screen_, *node)))
      moves_.push_back({{kind, pointer_, node == nullptr ? -1 : node->index,
                         std::move(text)},
                        score});
  }

  bool IsOffTopic(const Name& name) const {
    const bool other_kind = name.has_label()
                                ? name.LabelMeans(Meaning::kOtherKind)
                                : name.Means(Meaning::kOtherKind);
    return (other_kind || name.LabelMeans(Meaning::kDetour)) &&
           !name.Mentions(nouns_) && !name.Mentions(hints_);
  }

  // Taps on the controls that have a meaning, the plainer the better.
  void AddTaps(Meaning meaning, int score) {
    for (const auto& [node, name] : controls_) {
      if (!name.Means(meaning) ||
          (IsOffTopic(name) && meaning != Meaning::kDrawer))
        continue;
      if (meaning != Meaning::kCancel && meaning != Meaning::kProceed &&
          name.LabelMeans(Meaning::kCancel))
        continue;
      const bool by_label = name.LabelMeans(meaning);
      const int unrelated = name.CountUnrelated(meaning, nouns_);
      if (meaning == Meaning::kDelete &&
          (unrelated > 2 || name.LabelMeans(Meaning::kMany)))
        continue;
      // A sentence that happens to hold the word is no command.
      if (meaning != Meaning::kDrawer && by_label && unrelated > 5) continue;
      const bool about_item = meaning == Meaning::kCreate ||
                              meaning == Meaning::kDelete ||
                              meaning == Meaning::kEdit;
      // The last tab of a bottom bar is often called "More".
      const bool is_tab = meaning == Meaning::kMore &&
                          !screen_.TextsIn(*node).empty() &&
                          node->bounds.top * 6 > screen_.Window().bottom * 5 &&
                          !screen_.IsPopup();
      const int in_row = row_ != nullptr && row_->Holds(*node) ? 25 : 0;
      Add(Kind::kTap, node,
          score - (by_label ? 0 : 8) - (is_tab ? 25 : 0) -
              std::min(36, unrelated * (meaning == Meaning::kDrawer ? 0 : 9)) +
              (about_item && name.Mentions(nouns_) ? 15 : 0) +
              (name.Mentions(hints_) ? 30 : 0) + in_row);
    }
  }

  // A round button that floats in the lower half is a screen's main action.
  void AddFloatingButtons(int score) {
    const Rect window = screen_.Window();
    for (const auto& [node, name] : controls_) {
      const Rect& box = node->bounds;
      const bool shaped =
          box.height() >= screen_.Dp(52) && box.height() <= screen_.Dp(100) &&
          box.width() >= box.height() - 4 && box.width() <= box.height() * 3 &&
          box.center_x() * 5 >= window.center_x() * 4 &&
          (box.width() <= box.height() + 4 || !name.has_label() ||
           name.Mentions(nouns_));
      if ((shaped || name.Mentions({"fab"})) && !IsOffTopic(name) &&
          !name.Means(Meaning::kDelete) &&
          (goal_.claim.operation == Operation::kCreate ||
           !name.LabelMeans(Meaning::kCreate) ||
           FieldHolding(screen_, goal_.text()) != nullptr))
        Add(Kind::kTap, node,
            score + (name.Mentions(nouns_) ? 15 : 0) -
                (box.center_y() < window.center_y() ? 15 : 0));
    }
  }

  // Icons that say nothing about themselves; the rightmost is the likeliest.
  void AddUnnamedIcons(int score) {
    for (const auto& [node, name] : controls_) {
      if (name.has_label() || node->bounds.height() > screen_.Dp(72) ||
          node->bounds.width() > screen_.Dp(96) || IsOffTopic(name))
        continue;
      Add(Kind::kTap, node,
          score + 8 * node->bounds.right / std::max(1, screen_.Window().right) +
              (row_ != nullptr && row_->Holds(*node) ? 10 : 0));
    }
  }

  void AddMenus(int score) {
    AddTaps(Meaning::kMore, score);
    // Old apps have no button for their menu.
    if (!screen_.IsPopup()) Add(Kind::kMenu, nullptr, score - 18);
  }

  // Introductions, notices and requests stand between a new user and any list.
  void AddWaysPastNotices() {
    AddTaps(Meaning::kProceed, 52);
    if (screen_.IsPopup()) {
      AddTaps(Meaning::kConfirm, 56);
      AddTaps(Meaning::kCancel, 30);
      Add(Kind::kBack, nullptr, 18);
    }
    for (const Node& node : screen_.nodes) {
      if (node.scrollable && base::Contains(node.class_name, "Pager"))
        Add(Kind::kSwipeLeft, &node, 21);
    }
  }

  // Whether a control for a note or a task was taken, where a folder or the
  // like is wanted.
  bool LedToMainKind() const {
    return IsOtherKind(nouns_) && !steps_.empty() &&
           steps_.back().action.kind == Kind::kTap &&
           Name(*steps_.back().action.screen, *steps_.back().action.node())
               .Means(Meaning::kMainKind);
  }

  // By the control that led here, or by what came with the form.
  bool NounWasNamed() const {
    const ui::Screen* const previous =
        steps_.empty() ? nullptr : steps_.back().action.screen.get();
    const auto names = [&](const Node& node) {
      const bool is_new = previous != nullptr &&
                          previous->CounterpartOf(screen_, node) == nullptr;
      const Name name(screen_, node);
      return node.editable ? name.Mentions(nouns_)
                           : is_new && node.children.empty() &&
                                 name.LabelMentions(nouns_) &&
                                 (!node.clickable || screen_.IsPopup());
    };
    const auto led_here = [&](const Step& step) {
      return step.action.kind == Kind::kTap &&
             Name(*step.action.screen, *step.action.node()).Mentions(nouns_);
    };
    return std::ranges::any_of(screen_.nodes, names) ||
           std::ranges::any_of(steps_, led_here);
  }

  // A web form puts the cursor into its first field, and an editor on Android
  // often into its body.
  int LikenessToTitle(const Node& field) const {
    const Name name(screen_, field);
    return (name.Means(Meaning::kTitle) ? 1 : 0) +
           (is_web_ && field.focused ? 2 : 0);
  }

  // Typing there would rename an item, and not make one.
  bool HoldsAnItem(const Node& field) const {
    return !field.showing_hint && field.Value().size() > 3 &&
           (is_web_ || !field.hint.empty()) &&
           std::ranges::any_of(steps_, [&](const Step& step) {
             return std::ranges::any_of(
                 oracle::FindRows(*step.action.screen, field.Value()),
                 [&](const oracle::ListRow& row) {
                   return step.action.node() != nullptr &&
                          row.node->Holds(*step.action.node()) &&
                          !Name(*step.action.screen, *step.action.node())
                               .Means(Meaning::kCreate);
                 });
           });
  }

  void OpenForm() {
    const Node* title = nullptr;
    for (const Node& node : screen_.nodes) {
      if (TakesFreeText(screen_, node) &&
          !WasTypedInto(screen_, node, steps_) && !HoldsAnItem(node) &&
          (title == nullptr || LikenessToTitle(node) > LikenessToTitle(*title)))
        title = &node;
    }
    if (title != nullptr && (goal_.must_name_noun || LedToMainKind()) &&
        !NounWasNamed()) {
      // The form is for another kind, unless it is just part of the list's
      // page.
      if (!steps_.empty() && steps_.back().action.screen->CounterpartOf(
                                 screen_, *title) == nullptr)
        return;
    } else if (title != nullptr) {
      const Name name(screen_, *title);
      const bool invited = !steps_.empty() || name.Means(Meaning::kCreate) ||
                           name.Mentions(nouns_);
      Add(Kind::kType, title,
          IsOffTopic(name) ? 20
          : invited        ? 130
                           : 110,
          goal_.claim.item);
    }
    AddTaps(Meaning::kCreate, 80);
    // A floating button makes the main kind of item, not a folder or a label.
    AddFloatingButtons(IsOtherKind(nouns_) ? 28 : 68);
    AddWaysPastNotices();
    AddMenus(44);
    AddTaps(Meaning::kDrawer, 30);
    AddUnnamedIcons(18);
    for (const auto& [node, name] : controls_) {
      if (IsOffTopic(name) || name.Means(Meaning::kDelete) ||
          name.Means(Meaning::kSearch) || name.Means(Meaning::kUp) ||
          node->selected || (is_web_ && name.Means(Meaning::kEdit)))
        continue;
      Add(Kind::kTap, node,
          name.Mentions(hints_) ? 95
          : name.Mentions(nouns_)
              ? 58 - std::min(30,
                              9 * name.CountUnrelated(Meaning::kCreate, nouns_))
              : 8);
    }
    if (const Node* const scroller = screen_.MainScroller())
      Add(Kind::kScrollDown, scroller, 16);
  }

  void SendForm(bool fill_form) {
    if (FieldHolding(screen_, goal_.text()) == nullptr) {
      // The form is gone: a question may follow, or a page that is not the
      // list.
      AddTaps(Meaning::kSubmit, screen_.IsPopup() ? 80 : 50);
      AddTaps(Meaning::kConfirm, 75);
      Add(Kind::kBack, nullptr, 60);
      AddTaps(Meaning::kUp, is_web_ ? 70 : 40);
      // Back would lead to the form again, or to a stale copy of the list.
      for (const auto& [node, name] : controls_) {
        if (is_web_ && name.LabelMentions(nouns_) &&
            name.CountUnrelated(Meaning::kUp, nouns_) == 0)
          Add(Kind::kTap, node, 72);
      }
      return;
    }
    for (const Node& node : screen_.nodes) {
      if (!node.editable || oracle::TextShows(node.Value(), goal_.text()) ||
          WasTypedInto(screen_, node, steps_))
        continue;
      if (const std::optional<std::string> filler = FillerFor(screen_, node);
          filler &&
          (fill_form || (goal_.claim.operation == Operation::kCreate &&
                         !is_web_ && !TakesFreeText(screen_, node)))) {
        Add(Kind::kType, &node, 300, *filler);
      }
    }
    AddTaps(Meaning::kSubmit, 95);
    // A dialog may end in a choice of kinds: File or Folder.
    for (const auto& [node, name] : controls_) {
      if (screen_.IsPopup() && goal_.claim.operation == Operation::kCreate &&
          name.LabelMentions(nouns_) &&
          name.CountUnrelated(Meaning::kCreate, nouns_) == 0)
        Add(Kind::kTap, node, 96);
    }
    AddTaps(Meaning::kConfirm, 88);
    AddTaps(goal_.claim.operation == Operation::kCreate ? Meaning::kCreate
                                                        : Meaning::kEdit,
            74);
    AddFloatingButtons(62);
    // Many editors save on Back; a field on the list's own page wants Enter.
    const bool own_page =
        !is_web_ &&
        !oracle::IsSamePage(screen_, *steps_.front().action.screen) &&
        !screen_.IsPopup();
    Add(Kind::kBack, nullptr, own_page ? 58 : 15);
    Add(Kind::kEnter, nullptr, own_page ? 35 : 60);
    AddTaps(Meaning::kUp, 40);
    AddUnnamedIcons(36);
    if (const Node* const scroller = screen_.MainScroller())
      Add(Kind::kScrollDown, scroller, 45);
  }

  // The text that shows the item; its row's middle may be another control.
  const Node* ItemText() const {
    const auto found =
        std::ranges::find_if(screen_.nodes, [&](const Node& node) {
          return !node.editable && (row_ == nullptr || row_->Holds(node)) &&
                 oracle::TextShows(node.text, goal_.claim.item);
        });
    return found == screen_.nodes.end() ? nullptr : &*found;
  }

  // Until the item is chosen, only its own row is touched.
  void KeepToRowUntilChosen() {
    if (!ItemIsChosen(goal_, steps_))
      std::erase_if(moves_, [&](const Move& move) {
        return row_ == nullptr || move.action.node() == nullptr ||
               !row_->Holds(*move.action.node());
      });
  }

  void OpenItem() {
    const bool update = goal_.claim.operation == Operation::kUpdate;
    if (const Node* const field = FieldHolding(screen_, goal_.claim.item);
        field != nullptr && update)
      Add(Kind::kType, field, 200, goal_.claim.value);
    // A dialog for renaming may begin empty.
    const bool after_edit =
        !steps_.empty() && steps_.back().action.kind == Kind::kTap &&
        Name(*steps_.back().action.screen, *steps_.back().action.node())
            .LabelMeans(Meaning::kEdit);
    for (const Node& node : screen_.nodes) {
      if (update && after_edit && screen_.IsPopup() &&
          TakesFreeText(screen_, node))
        Add(Kind::kType, &node, 100, goal_.claim.value);
    }
    if (const Node* const text = ItemText()) {
      Add(Kind::kTap, text,
          row_ != nullptr && steps_.empty() ? (update ? 72 : 130) : 42);
      if (row_ != nullptr) Add(Kind::kLongPress, text, 48);
      if (row_ != nullptr && update) Add(Kind::kSwipeRight, text, 12);
      if (update && is_web_) Add(Kind::kDoubleTap, text, 40);
    }
    AddTaps(Meaning::kEdit, 90);
    AddTaps(Meaning::kOpen, update ? 25 : 80);
    AddMenus(row_ == nullptr ? 54 : 40);
    if (const Node* const scroller = screen_.MainScroller();
        scroller != nullptr && is_web_ && update && !steps_.empty())
      Add(Kind::kScrollDown, scroller, 44);
    if (row_ == nullptr) AddFloatingButtons(46);
    AddUnnamedIcons(20);
    KeepToRowUntilChosen();
  }

  void Delete() {
    const bool asked = std::ranges::any_of(steps_, [](const Step& step) {
      return AsksToDelete(step) && step.changed_screen();
    });
    AddTaps(Meaning::kDelete, 90);
    if (asked) {
      AddTaps(Meaning::kConfirm, 85);
      if (row_ == nullptr) Add(Kind::kBack, nullptr, 45);
      // A web form has its own Delete at its end, after those of its fields.
      if (is_web_ && row_ == nullptr && screen_.MainScroller() != nullptr)
        Add(Kind::kScrollDown, screen_.MainScroller(), 50);
      return;
    }
    if (const Node* const text = ItemText();
        text != nullptr && row_ != nullptr && !ItemIsChosen(goal_, steps_)) {
      Add(Kind::kLongPress, text, 75);
      Add(Kind::kTap, text, 62);
      Add(Kind::kSwipeLeft, text, 56);
      Add(Kind::kSwipeRight, text, 50);
    }
    AddMenus(55);
    AddTaps(Meaning::kEdit, 36);
    AddUnnamedIcons(20);
    if (const Node* const scroller = screen_.MainScroller();
        scroller != nullptr && row_ == nullptr)
      Add(Kind::kScrollDown, scroller, 40);
    KeepToRowUntilChosen();
  }

  void OpenSearch() {
    for (const Node& node : screen_.nodes) {
      // The field that a search button opens need not say what it is.
      const bool opened =
          node.editable && !steps_.empty() &&
          steps_.back().action.node() != nullptr &&
          Name(*steps_.back().action.screen, *steps_.back().action.node())
              .Means(Meaning::kSearch);
      if (IsSearchField(screen_, node) || opened)
        Add(Kind::kType, &node, 200, goal_.claim.value);
    }
    row_ = nullptr;
    AddTaps(Meaning::kSearch, 90);
    AddMenus(45);
    AddTaps(Meaning::kDrawer, 30);
    AddUnnamedIcons(15);
  }

  void SendQuery() {
    Add(Kind::kEnter, nullptr, 90);
    for (const auto& [node, name] : controls_) {
      if ((name.LabelMeans(Meaning::kSearch) || name.Means(Meaning::kSubmit) ||
           name.Means(Meaning::kConfirm)) &&
          !name.Means(Meaning::kUp) && !name.Means(Meaning::kProceed) &&
          !name.Means(Meaning::kCreate) &&
          name.CountUnrelated(Meaning::kSearch, nouns_) <= 1)
        Add(Kind::kTap, node, 60);
    }
  }

  const Goal& goal_;
  const ui::ScreenPtr& pointer_;
  const ui::Screen& screen_;
  const Steps& steps_;
  const bool is_web_;
  std::vector<std::string> nouns_;
  std::vector<std::string> hints_;
  // The item's row, if this screen shows it.
  const Node* row_ = nullptr;
  std::vector<Control> controls_;
  std::vector<Move> moves_;
};

}  // namespace

std::vector<Move> RankMoves(const Goal& goal, const ui::ScreenPtr& screen,
                            const Steps& steps, bool fill_form) {
  return Ranker(goal, screen, steps).Rank(fill_form);
}

}  // namespace screenproof::plan
