// Ranks what an interruption has changed by what the user loses.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "oracle/behavior/relations.h"
#include "oracle/display/lost_state.h"
#include "ui/lists.h"
#include "ui/name.h"
#include "ui/picker.h"

namespace screenproof::oracle {

namespace {

struct Interval {
  size_t before;
  size_t after;
  // Such as "after a rotation".
  std::string when;
  // Whether the app may rightly react, as to a tap. Only typed text must then
  // stay.
  bool is_step = false;
};

std::string NameOfPosture(const std::string& posture) {
  for (const auto& [part, name] : {std::pair{"split", "split-screen"},
                                   {"fold", "folding"},
                                   {"half_open", "folding"},
                                   {"font", "a change of font size"},
                                   {"night", "a change of theme"},
                                   {"day", "a change of theme"},
                                   {"locale", "a change of language"}}) {
    if (base::Contains(posture, part)) return name;
  }
  return "a rotation";
}

// A tap into a field, or on the backdrop while the field keeps the focus.
bool IsIdleTap(const Story& story, size_t step) {
  const ui::Node* const target = story.TargetOf(step);
  const ui::Screen& screen = story.screen(step);
  return story.kind(step) == Kind::kTap && target != nullptr &&
         !target->editable && screen.TextsIn(*target).empty() &&
         target->bounds.area() * 2 > screen.Window().area() &&
         std::ranges::any_of(story.screen(step + 1).nodes,
                             [](const ui::Node& node) {
                               return node.editable && node.focused;
                             });
}

// A link such as "Help" or "Learn more" only shows something.
bool IsLookingUp(const Story& story, size_t step) {
  return story.Means(step, words::Meaning::kHelp) && !story.Changes(step) &&
         !story.AreOfOnePage(step, step + 1);
}

std::optional<Interval> IntervalEndingAt(const Story& story, size_t now) {
  const size_t step = now - 1;
  switch (story.kind(step)) {
    case Kind::kPosture: {
      const bool is_back =
          story.kind(step - 1) == Kind::kPosture &&
          story.screen(step - 1).task == story.screen(now).task &&
          !story.screen(now).task.empty();
      const size_t first = is_back ? step - 1 : step;
      return Interval{
          first, now,
          "after " + NameOfPosture(story.text(first) + story.text(step))};
    }
    case Kind::kResume:
      if (story.kind(step - 1) != Kind::kHome) return std::nullopt;
      return Interval{step - 1, now, "after Home and back"};
    case Kind::kKill:
      return Interval{step, now,
                      "after the process was killed in the background"};
    case Kind::kDestroy:
      return Interval{step, now,
                      "after the activity was destroyed in the background"};
    case Kind::kBack:
      if (!IsLookingUp(story, step - 1)) return std::nullopt;
      return Interval{step - 1, now,
                      fmt::format("after a visit to {} and Back",
                                  base::Quote(story.screen(step - 1).LabelOf(
                                                  *story.TargetOf(step - 1)),
                                              40)),
                      true};
    default:
      if (!IsIdleTap(story, step)) return std::nullopt;
      return Interval{step, now, "after a tap on the backdrop", true};
  }
}

bool IsBlank(const ui::Image& image, const Rect& bounds) {
  // Of 255. Anti-aliasing and gradients stay below it.
  constexpr int kLeastInk = 24;
  const Rect area = bounds.Intersect(image.bounds());
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) {
      if (!std::equal(image.at(x, y), image.at(x, y) + ui::Image::kChannels,
                      image.at(area.left, area.top),
                      [](int a, int b) { return std::abs(a - b) < kLeastInk; }))
        return false;
    }
  }
  return true;
}

class Losses {
 public:
  Losses(Story& story, Interval interval)
      : story_(story),
        at_(std::move(interval)),
        before_(story.screen(at_.before)),
        after_(story.screen(at_.after)) {}

  void Find() {
    // An app may lock itself, and keep all behind the lock.
    const auto is_locked = [](const ui::Screen& screen) {
      return std::ranges::any_of(screen.nodes, &ui::Node::password) ||
             ui::FindKeypad(screen).has_value();
    };
    if (before_.nodes.empty() || (is_locked(after_) && !is_locked(before_)))
      return;
    story_.Cover("interruptions");
    const bool is_same_page = story_.AreOfOnePage(at_.before, at_.after);
    for (const Difference& difference :
         Differences(story_.facts(at_.before), story_.facts(at_.after))) {
      if (Weigh(difference, is_same_page)) return;
    }
    if (at_.is_step) return;
    if (!is_same_page) return WeighLostPage();
    if (before_.task != after_.task) return;
    WeighScrolling();
    WeighPixels();
  }

 private:
  // True once it has found an error. The other differences are likely to follow
  // from that.
  bool Weigh(const Difference& difference, bool is_same_page) {
    const Fact& fact = difference.either();
    const auto entered = story_[at_.before].entered.find(difference.key);
    const bool was_entered = entered != story_[at_.before].entered.end();
    const bool fell_back =
        was_entered &&
        std::ranges::count(entered->second,
                           difference.second == nullptr
                               ? std::nullopt
                               : std::optional(difference.second->value)) > 0;
    if (fact.kind == Fact::Kind::kField && difference.first != nullptr) {
      const std::string_view draft = base::Trim(fact.value);
      if (!was_entered || draft.empty() ||
          (difference.second == nullptr
               ? ShowsText(after_, draft)
               : base::Trim(difference.second->value) == draft))
        return false;
      if (difference.second == nullptr && !IsDropped(fact, is_same_page))
        return false;
      return Report(
          "data_loss", difference,
          "What the user had typed was lost without being saved or cancelled.");
    }
    if (at_.is_step) return false;
    if (fact.kind == Fact::Kind::kRow)
      return is_same_page && WeighRow(difference, fell_back);
    if (fact.kind == Fact::Kind::kSelection)
      return difference.first != nullptr && (was_entered || !is_same_page) &&
             ShowsText(after_, fact.name) && before_.task == after_.task &&
             (is_same_page || HasOtherSelection()) &&
             Report("state_loss", difference,
                    "The user has lost a tab or a selection.");
    // A choice in a dialog goes with the dialog, unless it took effect at once.
    const bool has_closed = !is_same_page && story_.IsPopup(at_.before) &&
                            fact.kind == Fact::Kind::kChoice && was_entered &&
                            difference.second == nullptr &&
                            entered->second.front() != fact.value &&
                            !MayBeStored();
    return ((difference.is_on_both() && fell_back && is_same_page) ||
            has_closed) &&
           Report("state_loss", difference,
                  "What the user had chosen is back as it was.");
  }

  bool WeighRow(const Difference& difference, bool fell_back) {
    if (!IsOfData(story_, at_.before, at_.after, difference)) return false;
    if (difference.first == nullptr)
      return fell_back &&
             Report("state_loss", difference,
                    "A row that the user had filtered out or removed is back.");
    // An item's details may fold away below its row.
    if (difference.second == nullptr &&
        story_.WasTyped(difference.first->name, at_.before) &&
        HasRowLike(*difference.first))
      return Report("state_loss", difference,
                    "An item that the user had made is no longer shown.");
    return false;
  }

  bool HasRowLike(const Fact& row) const {
    const std::vector<const Fact*> rest = RowsAmong(story_.facts(at_.after));
    return rest.empty() || std::ranges::any_of(rest, [&](const Fact* other) {
             return ui::AreOfOneKind(before_, *row.node, after_, *other->node);
           });
  }

  bool HasOtherSelection() const {
    return std::ranges::any_of(story_.facts(at_.after), [&](const auto& entry) {
      return entry.second.kind == Fact::Kind::kSelection &&
             !story_.facts(at_.before).contains(entry.first);
    });
  }

  bool MayBeStored() const {
    bool stored = story_[at_.before].has_stored;
    for (size_t step = at_.before; step < at_.after; ++step)
      stored |= story_.Stores(step) == true;
    return stored;
  }

  // A field that is only out of sight may still hold its text, and a page that
  // closes may save it.
  bool IsDropped(const Fact& field, bool is_same_page) const {
    if (ui::IsSearchField(before_, *field.node))
      return before_.task == after_.task;
    if (is_same_page)
      return before_.task == after_.task && !after_.ScrollsVertically();
    return (story_.IsPopup(at_.before) && !story_.IsPopup(at_.after)) ||
           (!MayBeStored() && (before_.task == after_.task ||
                               story_[at_.after].previous.has_value()));
  }

  void WeighLostPage() {
    const std::optional<size_t> opener = story_[at_.before].below;
    const bool is_popup = story_.IsPopup(at_.before);
    const bool is_menu =
        is_popup &&
        std::ranges::none_of(before_.nodes, [](const ui::Node& node) {
          return ui::RoleOf(node) == ui::Role::kButton || node.editable;
        });
    if (is_menu || (!is_popup && before_.task != after_.task)) return;
    const std::string& item = story_[at_.before].subject;
    const bool was_selecting =
        !is_popup && opener && story_.kind(*opener) == Kind::kLongPress &&
        story_.facts(at_.before).contains("row " + item) &&
        story_.AreOfOnePage(*opener, at_.after);
    ReportPage(was_selecting, nullptr,
               was_selecting
                   ? base::Quote(item) + " is no longer selected"
                   : fmt::format(
                         "the {} {} has closed", is_popup ? "dialog" : "page",
                         base::Quote(
                             base::Join(before_.TextsIn(before_[0]), " "), 40)),
               was_selecting ? "The user has lost a selection."
                             : "The user has to open it again.");
  }

  void WeighScrolling() {
    const auto shown = [](const ui::Screen& screen) {
      return screen.ScrollsVertically() ? screen.TextsIn(*screen.MainScroller())
                                        : std::vector<std::string>();
    };
    const std::vector<std::string> now = shown(after_);
    if (story_[at_.before].scrolls == 0 || now.empty() ||
        shown(before_).empty() || now.front() == shown(before_).front() ||
        after_.MainScroller()->scrolling.more_above.value_or(
            now != shown(story_.screen(story_[at_.before].opened_at))))
      return;
    // In a shorter list, a swipe or two finds the place again.
    constexpr int kRowsOfLongList = 40;
    constexpr int kScrollsOfLongList = 4;
    const bool is_long =
        before_.MainScroller()->scrolling.rows >= kRowsOfLongList ||
        story_[at_.before].scrolls >= kScrollsOfLongList;
    ReportPage(is_long && !RowsAmong(story_.facts(at_.before)).empty() &&
                   std::ranges::count(now, shown(before_).front()) == 0,
               after_.MainScroller(),
               "the list is back at its top; before, it showed " +
                   base::Quote(shown(before_).front(), 40),
               "The user has lost their place in a long list.");
  }

  void WeighPixels() {
    if (before_.image.empty() || after_.image.empty() ||
        before_.nodes.size() != after_.nodes.size() || !before_.toast.empty())
      return;
    for (const ui::Node& node : before_.nodes) {
      const ui::Node& now = after_[node.index];
      if (!node.children.empty() || node.editable ||
          node.bounds != now.bounds || node.text != now.text ||
          node.bounds.empty() ||
          (node.text.empty() && !base::Contains(node.ShortClass(), "Image")) ||
          IsBlank(before_.image, node.bounds) ||
          !IsBlank(after_.image, node.bounds))
        continue;
      return ReportPage(true, &now,
                        before_.Describe(node) + " is no longer drawn",
                        "The widget is still there, and shows nothing.");
    }
  }

  bool Report(const char* type, const Difference& difference,
              const char* explanation) {
    ReportDifference(story_, type, true, at_.before, at_.after, difference,
                     at_.when, explanation);
    return true;
  }

  void ReportPage(bool is_error, const ui::Node* node,
                  const std::string& evidence, const char* explanation) {
    story_.Report({.type = "state_loss",
                   .severity = ErrorIf(is_error),
                   .evidence = at_.when + ", " + evidence,
                   .explanation = explanation,
                   .step = at_.after,
                   .compared = {{at_.before, {}, "", at_.when}}},
                  node);
  }

  Story& story_;
  const Interval at_;
  const ui::Screen& before_;
  const ui::Screen& after_;
};

}  // namespace

void JudgeInterruption(Story& story, size_t now) {
  if (std::optional<Interval> interval = IntervalEndingAt(story, now))
    Losses(story, std::move(*interval)).Find();
}

}  // namespace screenproof::oracle
