#include "oracle/behavior/story.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "ui/compare.h"
#include "ui/lists.h"
#include "ui/name.h"

namespace screenproof::oracle {

namespace {

// The first words of a dialog, or the title in a page's bar.
std::string TitleOf(const ui::Screen& screen, bool is_popup) {
  for (const ui::Node& node : screen.nodes) {
    if (node.editable || node.text.empty() ||
        node.package == "com.android.systemui")
      continue;
    if (is_popup ||
        (ui::IsInAppBar(screen, node) && screen.ControlOf(node) == nullptr &&
         screen.ScrollerOf(node) == nullptr))
      return node.resource_name.empty() ? base::WithoutDigits(node.text)
                                        : node.resource_name;
  }
  return "";
}

// The buttons that belong to a page itself, however wide they are.
std::set<std::string> ButtonsOf(const ui::Screen& screen) {
  std::set<std::string> buttons;
  for (const ui::Node& node : screen.nodes) {
    if (node.ShortClass() == "Button" && screen.ScrollerOf(node) == nullptr)
      buttons.insert(node.id.empty() ? base::WithoutDigits(node.text)
                                     : node.id);
  }
  return buttons;
}

bool HaveOtherButtons(const ui::Screen& a, const ui::Screen& b) {
  const std::set<std::string> first = ButtonsOf(a);
  const std::set<std::string> second = ButtonsOf(b);
  return !first.empty() && !second.empty() &&
         first.size() + second.size() > 2 &&
         std::ranges::find_first_of(first, second) == first.end();
}

}  // namespace

size_t Story::Follow(ui::Recording trace) {
  trace_ = std::move(trace);
  size_t known = 0;
  while (known < std::min(size(), trace_.size()) &&
         &screen(known) == &trace_.screen(known))
    ++known;
  sights_.resize(known);
  while (size() < trace_.size())
    AddSight(size() + 1 < trace_.size() ? trace_.trace[size()].before
                                        : trace_.last);
  return known;
}

void Story::AddSight(const ui::ScreenPtr& now) {
  const size_t number = size();
  sights_.push_back(
      {now, std::make_shared<const Facts>(FactsOf(*now)), "", number});
  Sight& sight = sights_.back();
  sight.title = TitleOf(*now, IsPopup(number));
  if (number == 0 || kind(number - 1) == Kind::kRelaunch) return;
  const ui::Node* const target = TargetOf(number - 1);
  const Fact* const row =
      target == nullptr ? nullptr : RowAround(facts(number - 1), *target);
  for (std::optional<size_t> open = number - 1; open;
       open = sights_[*open].below) {
    const bool was_closed =
        *open + 1 < number && !IsPopup(*open + 1) &&
        (kind(*open) == Kind::kBack || Means(*open, words::Meaning::kSave));
    if (was_closed || !AreOfOnePage(*open, number)) continue;

    ContinueVisit(number, *open);
    if (row != nullptr && kind(number - 1) == Kind::kLongPress)
      sight.subject = row->name;
    return;
  }
  sight.below = number - 1;
  sight.subject = row != nullptr ? row->name : sights_[number - 1].subject;
}

void Story::ContinueVisit(size_t number, size_t previous) {
  Sight& sight = sights_[number];
  const Sight& last = sights_[previous];
  const size_t step = number - 1;
  sight.opened_at = last.opened_at;
  sight.previous = previous;
  sight.below = last.below;
  sight.subject = sights_[last.opened_at].subject;
  sight.entered = last.entered;
  sight.has_stored = last.has_stored;
  for (size_t between = previous; between < number; ++between)
    sight.has_stored |= !Interrupts(between) && Stores(between) == true;
  sight.scrolls =
      std::max(0, last.scrolls + (kind(step) == Kind::kScrollDown ? 1
                                  : kind(step) == Kind::kScrollUp ? -1
                                                                  : 0));
  if (Interrupts(step) || kind(step) == Kind::kWait ||
      (Scrolls(step) && !trace_.trace[step].step.SwipesSideways()))
    return;
  for (const Difference& difference : Differences(*last.facts, *sight.facts)) {
    const Fact::Kind of = difference.either().kind;
    if (difference.is_on_both() || of == Fact::Kind::kRow ||
        of == Fact::Kind::kSelection)
      sight.entered[difference.key].push_back(
          difference.first == nullptr ? std::nullopt
                                      : std::optional(difference.first->value));
  }
}

std::string Story::text(size_t step) const {
  if (step >= trace_.trace.size()) return "";
  const ui::Step& done = trace_.trace[step].step;
  return done.kind == Kind::kPosture && done.text.empty() ? done.mode.name()
                                                          : done.text;
}

bool Story::Means(size_t step, words::Meaning meaning) const {
  const ui::Node* const target = TargetOf(step);
  return kind(step) == Kind::kTap && target != nullptr &&
         RowAround(facts(step), *target) == nullptr &&
         ui::Name(screen(step), *target).Means(meaning);
}

bool Story::Sends(size_t step) const {
  using words::Meaning;
  return !Means(step, Meaning::kCancel) && !Means(step, Meaning::kDelete) &&
         (Means(step, Meaning::kSave) || Means(step, Meaning::kSubmit) ||
          Means(step, Meaning::kConfirm));
}

bool Story::Interrupts(size_t step) const {
  const Kind of = kind(step);
  return of == Kind::kPosture || of == Kind::kHome || of == Kind::kResume ||
         of == Kind::kKill || of == Kind::kDestroy;
}

std::optional<bool> Story::Stores(size_t step) const {
  const std::string& before = screen(step).inside.storage;
  const std::string& after = screen(step + 1).inside.storage;
  return before.empty() || after.empty() ? std::nullopt
                                         : std::optional(before != after);
}

bool Story::Changes(size_t step) const {
  const Kind of = kind(step);
  const ui::Node* const target = TargetOf(step);
  if (Interrupts(step) || of == Kind::kRelaunch || of == Kind::kWait ||
      of == Kind::kMenu || trace_.trace[step].step.Scrolls())
    return false;
  if (trace_.trace[step].step.IsOfSystem() || of == Kind::kDrag) return true;
  if (of == Kind::kType)
    return target == nullptr || !ui::IsSearchField(screen(step), *target);
  if (Stores(step) == true || Sends(step) ||
      Means(step, words::Meaning::kDelete) ||
      Means(step, words::Meaning::kUndo))
    return true;
  if (of == Kind::kBack)
    return !Stores(step) &&
           std::ranges::any_of(EnteredOn(step), [](const auto* entry) {
             return entry->second.kind == Fact::Kind::kField;
           });
  if (!AreOfOnePage(step, step + 1))
    return !Stores(step) && IsPopup(step) &&
           sights_[step + 1].previous.has_value();
  if (!Stores(step)) return !Scrolls(step);
  // An app may keep a setting in its memory, and store it later.
  return IsOfSettings(step) &&
         !Differences(facts(step), facts(step + 1)).empty();
}

bool Story::IsPopup(size_t number) const {
  // Another recorder does not say how large the display is.
  return screen(number).task.empty() ? screen(number).Window().left > 0
                                     : screen(number).IsPopup();
}

bool Story::AreOfOnePage(size_t first, size_t second) const {
  const ui::Screen& a = screen(first);
  const ui::Screen& b = screen(second);
  if (a.activity != b.activity || IsPopup(first) != IsPopup(second) ||
      sights_[first].title != sights_[second].title || a.nodes.empty() ||
      b.nodes.empty() || a[0].package != b[0].package)
    return false;
  // A window of another shape shows other controls.
  return a.task.width() != b.task.width() || a.task.height() != b.task.height()
             ? ui::Same(a, b, ui::Level::kContent)
             : ui::Same(a, b, ui::Level::kPage) && !HaveOtherButtons(a, b);
}

bool Story::IsOfSettings(size_t number) const {
  const auto says_so = [](std::string_view text) {
    return words::Says(text, words::Meaning::kSettings);
  };
  const std::optional<size_t> below = sights_[number].below;
  if (IsPopup(number)) return below && IsOfSettings(*below);
  return says_so(screen(number).ShortActivity()) ||
         says_so(sights_[number].title) ||
         (below && Means(*below, words::Meaning::kSettings)) ||
         std::ranges::any_of(screen(number).nodes, [](const ui::Node& node) {
           return node.id == "android:id/widget_frame" ||
                  node.id == "android:id/summary";
         });
}

std::vector<const Facts::value_type*> Story::EnteredOn(size_t number) const {
  std::vector<const Facts::value_type*> entries;
  for (const auto& [key, values] : sights_[number].entered) {
    const auto fact = facts(number).find(key);
    if (fact != facts(number).end() && values.front() != fact->second.value)
      entries.push_back(&*fact);
  }
  std::ranges::stable_sort(
      entries, {}, [](const auto* entry) { return entry->second.kind; });
  return entries;
}

bool Story::WasTyped(const std::string& text, size_t number) const {
  return std::any_of(
      trace_.trace.begin(),
      trace_.trace.begin() + std::min(number, trace_.trace.size()),
      [&](const ui::Moment& moment) {
        const std::string_view typed = base::Trim(moment.step.text);
        return moment.Is(Kind::kType) && !typed.empty() &&
               base::Contains(text, typed) &&
               (moment.node() == nullptr ||
                !ui::IsSearchField(*moment.before, *moment.node()));
      });
}

void Story::Report(ui::Finding finding, const ui::Node* node) {
  const size_t step = finding.step.value_or(0);
  const size_t page = finding.compared ? finding.compared->step : step;
  // An item's page has the item's title, and one form is titled both "New" and
  // "Edit". So a form goes by its first field.
  const std::vector<ui::Node>& nodes = screen(page).nodes;
  const auto field = std::ranges::find_if(nodes, [&](const ui::Node& one) {
    return one.editable && !ui::IsSearchField(screen(page), one);
  });
  const std::string name = field != nodes.end() ? field->id + field->hint
                           : sights_[page].subject.empty() ? sights_[page].title
                                                           : "";
  // What changes by itself shows on many pages.
  if (finding.type != "unasked_change" && finding.type != "wrong_item")
    finding.widget = fmt::format("{} {} {}", screen(page).ShortActivity(), name,
                                 finding.widget);
  if (std::ranges::any_of(findings, [&](const ui::Finding& other) {
        return other.type == finding.type && other.widget == finding.widget &&
               (other.is_error() || !finding.is_error());
      }))
    return;
  if (node != nullptr) finding.bounds = node->bounds;
  findings.push_back(std::move(finding));
}

void ReportDifference(Story& story, const char* type, bool is_error,
                      size_t first, size_t second, const Difference& difference,
                      const std::string& when, const char* explanation) {
  const auto say = [&](const Fact* fact) {
    const Fact& other = difference.either();
    if (fact != nullptr) return fact->ToString();
    return other.kind == Fact::Kind::kField
               ? base::Quote(other.value) + " is gone with its field"
               : base::Quote(other.name, 50) +
                     (other.kind == Fact::Kind::kSelection ? " is not selected"
                      : other.kind == Fact::Kind::kRow     ? " is not listed"
                                                           : " is gone");
  };
  story.Report(
      {.type = type,
       .severity = ErrorIf(is_error),
       .evidence = fmt::format("{}, {}; before, {}", when,
                               say(difference.second), say(difference.first)),
       .explanation = explanation,
       .step = second,
       .compared = {{first,
                     difference.first == nullptr
                         ? Rect{}
                         : difference.first->node->bounds,
                     difference.key, when}}},
      difference.second == nullptr ? nullptr : difference.second->node);
}

}  // namespace screenproof::oracle
