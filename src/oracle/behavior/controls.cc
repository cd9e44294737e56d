// A control does what it is there for, and to the item that it belongs to.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "oracle/behavior/relations.h"
#include "oracle/display/lost_state.h"
#include "ui/compare.h"
#include "ui/lists.h"
#include "ui/name.h"

namespace screenproof::oracle {

namespace {

bool HasLabel(const ui::Screen& screen, const std::string& text) {
  return std::ranges::any_of(
      screen.nodes, [&](const ui::Node& node) { return node.Value() == text; });
}

const Fact* RowTouchedAt(const Story& story, size_t step) {
  return story.TargetOf(step) == nullptr ||
                 story.trace().trace[step].step.Scrolls()
             ? nullptr
             : RowAround(story.facts(step), *story.TargetOf(step));
}

bool HasSamePixels(const ui::Image& a, const ui::Image& b) {
  const Rect all = a.bounds();
  return !a.empty() && all == b.bounds() &&
         std::equal(a.at(0, 0), a.at(0, all.bottom), b.at(0, 0));
}

}  // namespace

void JudgeOpenedRow(Story& story, size_t now) {
  const Fact* const row = story.kind(now - 1) == Kind::kTap
                              ? RowTouchedAt(story, now - 1)
                              : nullptr;
  if (row == nullptr || story[now].opened_at != now || story.IsPopup(now - 1))
    return;
  story.Cover("opened rows");
  const ui::Screen& page = story.screen(now);
  if (ShowsText(page, row->name) ||
      std::ranges::any_of(page.nodes, [&](const ui::Node& node) {
        return node.text.size() > 3 && ui::TextHolds(row->name, node.text);
      }))
    return;
  // The list may have been longer before a search.
  std::map<std::string, const ui::Node*> others;
  for (std::optional<size_t> list = now - 1; list;
       list = story[*list].previous) {
    for (const Fact* const other : RowsAmong(story.facts(*list))) {
      const auto shown = std::ranges::find_if(
          page.nodes,
          [&](const ui::Node& node) { return node.Value() == other->name; });
      if (shown != page.nodes.end() &&
          RowAround(story.facts(now), *shown) == nullptr &&
          !base::Contains(row->value, other->name) &&
          ui::AreOfOneKind(story.screen(*list), *other->node,
                           story.screen(now - 1), *row->node))
        others.emplace(other->name, &*shown);
    }
  }
  if (others.size() != 1) return;
  story.Report(
      {.type = "wrong_item",
       .evidence =
           fmt::format("a tap on the row {} opens {}", base::Quote(row->name),
                       base::Quote(others.begin()->first)),
       .explanation =
           "The app has opened another item than the one that was tapped.",
       .step = now,
       .compared = {{now - 1, row->node->bounds, "", ""}}},
      others.begin()->second);
}

void JudgeChangedRow(Story& story, size_t now) {
  // The list as it was when one of its rows was touched, and no other since.
  const std::optional<size_t> list = story[now].previous;
  const Fact* const row =
      list && !story.Interrupts(now - 1) ? RowTouchedAt(story, *list) : nullptr;
  if (row == nullptr || !story.facts(now).contains("row " + row->name) ||
      story.facts(now).at("row " + row->name).value != row->value)
    return;
  bool has_deleted = false;
  bool has_edited = false;
  for (size_t step = *list; step < now; ++step) {
    if (step > *list &&
        (RowTouchedAt(story, step) != nullptr && !story.IsOfSettings(step)))
      return;
    has_deleted |= story.Means(step, words::Meaning::kDelete);
    has_edited |= story.kind(step) == Kind::kType && story.Sends(step + 1);
  }
  if ((!has_deleted && !has_edited) ||
      story.screen(*list).task != story.screen(now).task)
    return;
  story.Cover("actions on a row");
  std::vector<Difference> others =
      Differences(story.facts(*list), story.facts(now));
  std::erase_if(others, [&](const Difference& one) {
    return one.either().kind != Fact::Kind::kRow ||
           !IsOfData(story, *list, now, one);
  });
  if (others.size() == 1 && others.front().first != nullptr &&
      (has_deleted ? others.front().second == nullptr
                   : others.front().is_on_both()) &&
      ui::AreOfOneKind(story.screen(*list), *row->node, story.screen(*list),
                       *others.front().first->node))
    ReportDifference(
        story, "wrong_item", true, *list, now, others.front(),
        fmt::format("after {} was {}, it is as it was, and",
                    base::Quote(row->name), has_deleted ? "deleted" : "edited"),
        "The app has acted on another item than the one that was chosen.");
}

void JudgeSearch(Story& story, size_t now) {
  // A search may take its time, or wait for Enter.
  const size_t typing = now - (story.kind(now - 2) == Kind::kEnter ? 3 : 2);
  const ui::Node* const field = story.TargetOf(typing);
  if (story.kind(now - 1) != Kind::kWait || story.kind(typing) != Kind::kType ||
      field == nullptr || !ui::IsSearchField(story.screen(typing), *field))
    return;
  const ui::Screen& results = story.screen(now);
  const std::string query = story.text(typing);
  if (query.size() < 3 || !story.AreOfOnePage(typing, now) ||
      !HasLabel(results, query) || results.ScrollsVertically() ||
      ui::CountProgress(results) > 0 || results.requests > 0 ||
      ui::IsFiltered(story.screen(typing)))
    return;
  for (const Fact* const row : RowsAmong(story.facts(typing))) {
    if (!row->name.starts_with(query + " ")) continue;
    story.Cover("searches");
    if (!ShowsText(results, row->name))
      return story.Report(
          {.type = "missed_row",
           .evidence = fmt::format("a search for {} does not find the row {}",
                                   base::Quote(query), base::Quote(row->name)),
           .explanation = "The row was listed before the search, and begins "
                          "with the query.",
           .step = now,
           .compared = {{typing, row->node->bounds, "", ""}}},
          nullptr);
  }
}

void JudgeWayBack(Story& story, size_t now) {
  // Elsewhere, a page may rightly replace the one that opens it, as a tab or an
  // introduction does.
  const auto lists_settings = [&](size_t number) {
    return !story.IsPopup(number) && story.IsOfSettings(number) &&
           std::ranges::any_of(story.screen(number).nodes,
                               [](const ui::Node& node) {
                                 return node.id == "android:id/title";
                               });
  };
  const size_t tap = now - 2;
  if (story.kind(now - 1) != Kind::kBack || story.kind(tap) != Kind::kTap ||
      story.TargetOf(tap) == nullptr || !lists_settings(tap) ||
      story.screen(tap).ScrollerOf(*story.TargetOf(tap)) == nullptr ||
      story[now - 1].opened_at != now - 1 || story.IsPopup(now - 1) ||
      std::ranges::count(story.screen(now - 1).nodes, "android:id/title",
                         &ui::Node::id) < 2 ||
      story.Stores(tap) == true)
    return;
  story.Cover("ways back");
  const ui::Screen& after = story.screen(now);
  const std::vector<std::string> entry =
      story.screen(tap).TextsIn(*story.TargetOf(tap));
  if (entry.empty() || story.IsPopup(now) || story.AreOfOnePage(tap, now) ||
      std::ranges::count(after.nodes, "android:id/title", &ui::Node::id) > 0)
    return;
  story.Report({.type = "skipped_page",
                .evidence = fmt::format(
                    "Back from {} leaves the settings, and not only that page",
                    base::Quote(entry.front())),
                .explanation =
                    "Back has skipped the page from which this one was opened.",
                .step = now,
                .compared = {{tap, story.TargetOf(tap)->bounds, "", ""}}},
               nullptr);
}

void JudgeReaction(Story& story, size_t now) {
  const ui::Screen& before = story.screen(now - 1);
  const ui::Screen& after = story.screen(now);
  const ui::Node* const target = story.TargetOf(now - 1);
  if (story.kind(now - 1) != Kind::kTap || target == nullptr) return;
  story.Cover("taps");
  if (target->ShortClass() != "Button" || !target->enabled ||
      target->selected || target->checkable || target->text.empty() ||
      !after.toast.empty() || !after.limits.empty() ||
      story.Stores(now - 1) == true ||
      !ui::Same(before, after, ui::Level::kExact) ||
      !std::ranges::equal(before.nodes, after.nodes, {}, &ui::Node::error,
                          &ui::Node::error))
    return;
  // Its effect may be a sound or a request, or it may have found nothing to act
  // on. Each takes some code of the app's.
  const bool is_dead =
      after.inside.deeds > 0 && after.inside.deeds == before.inside.deeds &&
      !target->is_web() && !target->id.starts_with("android:") &&
      (before.image.empty() || after.image.empty() ||
       HasSamePixels(before.image, after.image));
  if (after.inside.deeds > 0 && !is_dead) return;
  story.Report(
      {.type = "no_reaction",
       .severity = ErrorIf(is_dead),
       .evidence = fmt::format(
           "a tap on {} has changed nothing{}", base::Quote(target->text),
           is_dead ? ", and the app's code has done nothing about it" : ""),
       .explanation = "The control seems to do nothing.",
       .widget = target->id + target->text,
       .step = now},
      after.CounterpartOf(before, *target));
}

}  // namespace screenproof::oracle
