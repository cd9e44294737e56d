#include "explore/offer.h"

#include <algorithm>
#include <map>

#include "base/numbers.h"
#include "base/text.h"
#include "oracle/behavior/page.h"
#include "ui/input.h"
#include "ui/name.h"

namespace screenproof::explore {

namespace {

using words::Meaning;
using StepKind = ui::Step::Kind;

// The turns of actions. Data comes first, since most screens need some, and
// what undoes or leaves comes last.
constexpr int kTurnOfIdleSave = 0;
constexpr int kTurnOfFilling = 1;
constexpr int kTurnOfCreating = 2;
constexpr int kTurnOfGesture = 9;
constexpr int kTurnOfLeaving = 12;
constexpr int kTurnOfFirstEdge = 8;
constexpr int kTurnsBetweenEdges = 2;
constexpr int kTurnOfOddGesture = 20;

using oracle::OwnWordsOf;

class Offering {
 public:
  Offering(const oracle::Story& story, size_t number, bool edges)
      : story_(story),
        number_(number),
        screen_(story.screen(number)),
        edges_(edges),
        offer_{story[number].screen} {}

  Offer Make() {
    NamePage();
    FindFields();
    for (const ui::Node* const control : ui::ControlsInReach(screen_))
      AddControl(*control);
    AddGestures();
    AddForm();
    TellTwinsApart();
    std::string state = offer_.page;
    for (const std::string& part : parts_) state += part;
    offer_.state = std::hash<std::string>()(state);
    if (ui::OpenDrawerOf(screen_) == nullptr && !screen_.IsPopup())
      offer_.look += is_editing_               ? ", editing"
                     : parts_.contains("rows") ? ", with rows"
                                               : "";
    for (Action& action : offer_.actions) {
      action.key = offer_.page + " " + action.key;
      if (!action.family.empty()) action.family = offer_.page + action.family;
    }
    return std::move(offer_);
  }

 private:
  void NamePage() {
    oracle::Page page = oracle::PageShown(screen_, story_.facts(number_));
    offer_.page = std::move(page.place);
    offer_.look = std::move(page.key);
    offer_.name = std::move(page.name);
    if (ui::IsFiltered(screen_)) parts_.insert("filtered");
    if (screen_.task.width() > screen_.task.height()) parts_.insert("sideways");
  }

  void FindFields() {
    if (ui::OpenDrawerOf(screen_) != nullptr || screen_.Floating() != nullptr)
      return;
    for (const ui::Node& node : screen_.nodes) {
      if (!node.editable || !node.enabled || node.bounds.empty()) continue;
      parts_.insert("field" + node.id);
      if (!ui::IsSearchField(screen_, node)) {
        fields_.push_back(&node);
        if (node.input_type == 0 && !node.is_keyed)
          Add({StepKind::kTap, &node, "field" + node.id, "", {}, kTurnOfTap});
        continue;
      }
      const std::string key =
          oracle::RowsAmong(story_.facts(number_)).size() > 1 ? "search rows"
                                                              : "search";
      Add({StepKind::kType, &node, key, "", Entry::kQuery, kTurnOfTap, false});
      if (edges_)
        Add({StepKind::kType, &node, key + " punctuation", "",
             Entry::kPunctuation, kTurnOfFirstEdge, false});
      if (ui::IsFiltered(screen_))
        Add({StepKind::kType, &node, "clear search", "", Entry::kCleared,
             kTurnOfLeaving});
    }
    const std::string& item = story_[number_].subject;
    is_editing_ = !fields_.empty() && !item.empty() &&
                  ui::FieldHolding(story_.screen(story_[number_].opened_at),
                                   item) != nullptr;
    if (is_editing_) parts_.insert("editing");
  }

  void AddControl(const ui::Node& control) {
    const ui::Name name(screen_, control);
    const oracle::Fact* const row =
        oracle::RowAround(story_.facts(number_), control);
    const bool is_row = row != nullptr &&
                        control.bounds.width() * 2 > row->node->bounds.width();
    const bool is_menu_row =
        row != nullptr && std::ranges::all_of(screen_.Subtree(*row->node),
                                              [](const ui::Node& part) {
                                                return part.constant ||
                                                       part.text.empty();
                                              });
    const std::string shape = control.class_name + control.id;
    const std::string key =
        shape + (is_row && !is_menu_row ? "row" : OwnWordsOf(screen_, control));
    const bool is_named = std::ranges::any_of(
        screen_.Subtree(control),
        [](const ui::Node& part) { return !part.resource_name.empty(); });
    const std::string family =
        !is_named || (screen_.IsPopup() && control.checkable) ? shape : "";
    parts_.insert(row != nullptr                                       ? "rows"
                  : is_named || screen_.ScrollerOf(control) == nullptr ? key
                                                                       : shape);
    const bool leaves =
        name.Means(Meaning::kCancel) || name.Means(Meaning::kUp);
    const bool deletes =
        row == nullptr
            ? name.Means(Meaning::kDelete) || name.Means(Meaning::kWipe)
            : !is_row && name.Means(Meaning::kDelete);
    const bool sends =
        !leaves && !deletes && row == nullptr && !control.checkable &&
        (name.Sends() || name.Means(Meaning::kConfirm) ||
         name.Means(Meaning::kNext) || name.Means(Meaning::kSignIn) ||
         name.LabelMeans(Meaning::kCreate));
    if (!fields_.empty() && !leaves && !deletes && row == nullptr &&
        (sends ||
         (ui::RoleOf(control) == ui::Role::kButton && !control.text.empty())))
      (sends ? senders_ : buttons_).push_back({StepKind::kTap, &control, key});
    const bool is_idle_save =
        sends && is_editing_ && story_[number_].entered.empty();
    const int turn =
        is_idle_save ? kTurnOfIdleSave
        : leaves || (control.checked && screen_.IsPopup()) ||
                (deletes && !screen_.IsPopup()) || (sends && !fields_.empty())
            ? kTurnOfLeaving
        : row == nullptr &&
                (name.Means(Meaning::kCreate) || name.Means(Meaning::kProceed))
            ? kTurnOfCreating
            : kTurnOfTap;
    // What an action does to a row may depend on how the list is narrowed.
    const std::string choice = (sends || name.Means(Meaning::kProceed)) &&
                                       !leaves && fields_.empty() &&
                                       row == nullptr && !control.checkable
                                   ? LastChoice()
                                   : "";
    const std::string context = is_idle_save ? " idle"
                                : row != nullptr && ui::IsFiltered(screen_)
                                    ? " filtered"
                                    : choice;
    Add({StepKind::kTap,
         &control,
         key + context,
         choice.empty() ? family : "choices",
         {},
         choice.empty() ? turn : kTurnOfFilling});
    if (!screen_.IsPopup() && !control.is_web() &&
        (is_row || (control.long_clickable && !is_named &&
                    ui::RoleOf(control) != ui::Role::kButton)))
      Add({StepKind::kLongPress,
           &control,
           "hold " + key,
           "hold" + shape,
           {},
           kTurnOfTap});
    if (is_row && !is_menu_row && !screen_.IsPopup()) {
      for (const StepKind swipe : {StepKind::kSwipeLeft, StepKind::kSwipeRight})
        AddOnce({swipe,
                 &control,
                 std::string(ui::About(swipe).words) + shape,
                 "",
                 {},
                 kTurnOfOddGesture,
                 false});
    }
    if (edges_ && (is_row || turn == kTurnOfCreating))
      AddOnce({StepKind::kDoubleTap,
               &control,
               "twice " + shape,
               "",
               {},
               kTurnOfOddGesture + kTurnOfTap,
               false});
  }

  // What a button that goes on does depends on what was chosen before it.
  std::string LastChoice() const {
    for (const auto* const entry : story_.EnteredOn(number_)) {
      const oracle::Fact& fact = entry->second;
      if (fact.kind == oracle::Fact::Kind::kChoice && fact.value == "on")
        return " with " + OwnWordsOf(screen_, *fact.node);
    }
    return screen_.IsPopup() && !story_.EnteredOn(number_).empty()
               ? " with a choice"
               : "";
  }

  void AddGestures() {
    Add({StepKind::kBack, nullptr, "back", "", {}, kTurnOfLeaving + 2});
    if (screen_.ScrollsVertically()) {
      const ui::Node& list = *screen_.MainScroller();
      // The last text tells one stretch of a page of settings from the next.
      const auto parts = screen_.Subtree(list);
      const auto last = std::find_if(
          parts.rbegin(), parts.rend(),
          [](const ui::Node& part) { return !part.resource_name.empty(); });
      const std::string place =
          last == parts.rend() ||
                  !oracle::RowsAmong(story_.facts(number_)).empty()
              ? std::to_string(std::min(story_[number_].scrolls, 2))
              : last->resource_name;
      if (list.scrolling.more_below != false)
        Add({StepKind::kScrollDown,
             &list,
             "down " + place,
             screen_.IsPopup() ? "down" : "",
             {},
             kTurnOfGesture});
      if (list.scrolling.more_above.value_or(story_[number_].scrolls > 0))
        Add({StepKind::kScrollUp, &list, "up", "", {}, kTurnOfOddGesture});
    }
    bool has_menu =
        screen_.IsPopup() || screen_.MainOrigin() == ui::Origin::kWeb;
    for (const ui::Node& node : screen_.nodes) {
      has_menu |= node.clickable && !node.description.empty() &&
                  words::Says(node.description, Meaning::kMore);
      if (ui::RoleOf(node) == ui::Role::kSlider && node.enabled)
        AddOnce({StepKind::kSlide,
                 &node,
                 "slide" + node.id,
                 "",
                 {},
                 kTurnOfGesture,
                 false});
      if (ui::RoleOf(node) != ui::Role::kPager || !node.scrollable) continue;
      const std::vector<std::string> texts = screen_.TextsIn(node);
      const std::string page =
          texts.empty() ? "" : base::WithoutDigits(texts.front());
      AddOnce({StepKind::kSwipeLeft,
               &node,
               "next page " + page,
               "next page",
               {},
               kTurnOfGesture});
      AddOnce({StepKind::kSwipeRight,
               &node,
               "last page",
               "",
               {},
               kTurnOfOddGesture});
    }
    // Old apps have no button for their menu.
    if (!has_menu)
      Add({StepKind::kMenu, nullptr, "menu", "", {}, kTurnOfGesture});
  }

  void AddForm() {
    constexpr size_t kMostSenders = 3;
    if (fields_.empty()) return;
    // Without a button that says so, any may send the form, and so may Enter or
    // leaving it.
    if (senders_.empty()) {
      senders_ = buttons_;
      senders_.resize(std::min(senders_.size(), kMostSenders - 1),
                      {StepKind::kTap});
      if (senders_.empty() && fields_.size() == 1)
        senders_.push_back({StepKind::kEnter, nullptr, "enter"});
      if (!screen_.IsPopup())
        senders_.push_back({StepKind::kBack, nullptr, "back"});
    }
    std::ranges::stable_partition(senders_, [&](const Action& sender) {
      return sender.widget != nullptr &&
             !ui::Name(screen_, *sender.widget).LabelMeans(Meaning::kCreate);
    });
    const bool has_number =
        std::ranges::any_of(fields_, [&](const ui::Node* field) {
          const ui::Input::Kind kind = ui::KindOfField(screen_, *field);
          return kind == ui::Input::Kind::kInteger ||
                 kind == ui::Input::Kind::kDecimal ||
                 kind == ui::Input::Kind::kDate ||
                 base::ParseNumber(field->Value());
        });
    for (size_t i = 0; i < std::min(senders_.size(), kMostSenders); ++i) {
      for (int style = 0;
           style < static_cast<int>(edges_ && i == 0 ? Entry::kQuery
                                                     : Entry::kPunctuation);
           ++style) {
        const auto entry = static_cast<Entry>(style);
        if (((entry == Entry::kNegative || entry == Entry::kHuge) &&
             !has_number) ||
            (entry == Entry::kFirstAlone && fields_.size() == 1) ||
            (is_editing_ && entry > Entry::kFirstAlone &&
             entry != Entry::kDuplicate))
          continue;
        Action action = senders_[i];
        action.key += (is_editing_ ? " edit " : " fill ") +
                      std::to_string(style) + fields_.front()->id;
        action.entry = entry;
        action.turn = entry == Entry::kPlain
                          ? kTurnOfFilling
                          : kTurnOfFirstEdge + kTurnsBetweenEdges * style;
        action.is_way = entry == Entry::kPlain;
        Add(std::move(action));
      }
    }
  }

  // Of many widgets with one key, the first and the last are tried. A few icons
  // with no name are each their own.
  void TellTwinsApart() {
    constexpr size_t kMostIcons = 8;
    std::map<std::string, std::vector<size_t>> twins;
    for (size_t i = 0; i < offer_.actions.size(); ++i)
      twins[offer_.actions[i].key].push_back(i);
    for (const auto& [key, places] : twins) {
      const ui::Node* const widget = offer_.actions[places.front()].widget;
      const bool are_icons =
          places.size() <= kMostIcons && widget != nullptr &&
          oracle::RowAround(story_.facts(number_), *widget) == nullptr;
      for (size_t i = 1; i < places.size(); ++i) {
        Action& action = offer_.actions[places[i]];
        action.key = are_icons                ? key + std::to_string(i)
                     : i + 1 == places.size() ? key + " last"
                                              : "";
        action.turn += are_icons ? 0 : kTurnOfGesture;
      }
    }
    std::erase_if(offer_.actions,
                  [](const Action& action) { return action.key.empty(); });
  }

  void Add(Action action) { offer_.actions.push_back(std::move(action)); }
  void AddOnce(Action action) {
    if (std::ranges::count(offer_.actions, action.key, &Action::key) == 0)
      Add(std::move(action));
  }

  const oracle::Story& story_;
  size_t number_;
  const ui::Screen& screen_;
  bool edges_;
  Offer offer_;
  // What tells this state from the others of its page.
  std::set<std::string> parts_;
  std::vector<const ui::Node*> fields_;

  bool is_editing_ = false;
  std::vector<Action> senders_;
  std::vector<Action> buttons_;
};

}  // namespace

Offer OfferOf(const oracle::Story& story, size_t number, bool edges) {
  return Offering(story, number, edges).Make();
}

void KeepAllowed(Offer& offer, const session::Guard& guard,
                 std::set<std::string>& refused) {
  const ui::Screen& screen = *offer.screen;
  const bool may_type =
      std::ranges::any_of(screen.nodes, [&](const ui::Node& node) {
        return node.editable && !ui::IsSearchField(screen, node) &&
               guard.WhyNot(StepKind::kType, &node).empty();
      });
  std::erase_if(offer.actions, [&](const Action& action) {
    // A form's own button is judged once the form is filled.
    if (action.entry && action.kind != StepKind::kType) return !may_type;
    if (guard.WhyNot(action.kind, action.widget).empty()) return false;
    if (action.kind == StepKind::kTap &&
        ui::RoleOf(*action.widget) == ui::Role::kButton &&
        !screen.LabelOf(*action.widget).empty() &&
        session::DeedOf(screen, *action.widget, words::Noun()) >=
            session::Deed::kUnknown)
      refused.insert(base::Quote(screen.LabelOf(*action.widget), 40));
    return true;
  });
}

}  // namespace screenproof::explore
