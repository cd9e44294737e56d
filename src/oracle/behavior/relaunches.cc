// A fresh launch shows what the app has stored. Where it differs from the
// screen before, one of the two is wrong.

#include <algorithm>

#include "base/text.h"
#include "oracle/behavior/relations.h"
#include "ui/name.h"

namespace screenproof::oracle {

namespace {

constexpr const char* kAfterRelaunch = "after a relaunch";

// The last relaunch before a screen, unless data may have changed since.
std::optional<size_t> RelaunchBefore(const Story& story, size_t now) {
  for (size_t step = now; step-- > 0;) {
    if (story.kind(step) == Kind::kRelaunch) return step;
    if (story.Changes(step)) break;
  }
  return std::nullopt;
}

// What led to a view in the life that a relaunch has ended.
struct History {
  // The view before the last change.
  std::optional<size_t> before_change = std::nullopt;
  bool has_deleted = false;
  // Whether that change added or took away a row, which a count has to follow.
  bool is_of_item = false;
  bool asks_for_restart = false;
  // Whether a step that stored nothing has changed what it lists, as a filter
  // does.
  bool is_narrowed = false;
};

History HistoryOf(const Story& story, size_t last) {
  History history;
  size_t later = last;
  bool has_changed = false;
  for (size_t step = last; step-- > 0;) {
    if (story.kind(step) == Kind::kRelaunch) break;
    has_changed |= story.Changes(step);
    if (!history.before_change) {
      const ui::Screen& screen = story.screen(step + 1);
      history.has_deleted |= story.Means(step, words::Meaning::kDelete);
      history.asks_for_restart |= words::Says(
          screen.toast + " " +
              base::Join(screen.nodes.empty() ? std::vector<std::string>()
                                              : screen.TextsIn(screen[0]),
                         " "),
          words::Meaning::kRestart);
    }
    if (!ShowOneView(story, step, last)) continue;
    if (has_changed && !history.before_change) {
      history.before_change = step;
      history.is_of_item = RowsAmong(story.facts(step)).size() !=
                           RowsAmong(story.facts(last)).size();
    }
    history.is_narrowed |=
        !has_changed && story.kind(later - 1) != Kind::kWait &&
        std::ranges::any_of(Differences(story.facts(step), story.facts(later)),
                            [&](const Difference& one) {
                              return IsOfData(story, step, later, one);
                            });
    later = step;
    has_changed = false;
  }
  return history;
}

std::optional<std::string> ValueOf(const Facts& facts, const std::string& key) {
  const auto found = facts.find(key);
  return found == facts.end() ? std::nullopt
                              : std::optional(found->second.value);
}

}  // namespace

void JudgeRelaunch(Story& story, size_t now) {
  const std::optional<size_t> relaunch = RelaunchBefore(story, now);
  const std::optional<size_t> last =
      relaunch && !story.IsPopup(now) && !HasToBeSaved(story.screen(now))
          ? LastSightOf(story, now, *relaunch)
          : std::nullopt;
  if (!last) return;
  story.Cover("pages after a relaunch");
  const std::vector<Difference> differences =
      Differences(story.facts(*last), story.facts(now));
  const History history =
      differences.empty() ? History() : HistoryOf(story, *last);
  if (!history.before_change || history.is_narrowed) return;
  for (const Difference& difference : differences) {
    const Fact& fact = difference.either();
    // A button such as Start or Stop tells what the process is doing.
    const bool is_shown_data = fact.kind == Fact::Kind::kRow ||
                               (fact.kind == Fact::Kind::kLabel &&
                                !fact.node->ShortClass().ends_with("Button"));
    if (!is_shown_data || !IsOfData(story, *last, now, difference)) continue;
    const std::optional<std::string> old =
        ValueOf(story.facts(*history.before_change), difference.key);
    const std::optional<std::string> shown =
        ValueOf(story.facts(*last), difference.key);
    const bool is_undone = old == ValueOf(story.facts(now), difference.key);
    // The user's last change did not show until now. A row that only goes may
    // be one of this life, such as a log's.
    const bool was_stale =
        old == shown && !history.asks_for_restart &&
        (fact.kind == Fact::Kind::kRow || history.is_of_item ||
         !story[*last].entered.contains(difference.key)) &&
        (difference.second != nullptr || history.has_deleted) &&
        (fact.kind == Fact::Kind::kRow ||
         difference.first->node->constant == difference.second->node->constant);
    const bool was_lost =
        fact.kind == Fact::Kind::kRow && is_undone &&
        (difference.first == nullptr
             ? history.has_deleted
             : story.WasTyped(fact.name + " " + fact.value, *last));
    if (was_lost)
      return ReportDifference(
          story, "lost_change", true, *last, now, difference, kAfterRelaunch,
          "The app showed the user's change, and has not stored it.");
    if (was_stale)
      return ReportDifference(story, "stale_screen", true, *last, now,
                              difference, kAfterRelaunch,
                              "The screen did not follow the user's last "
                              "change until the app was launched again.");
  }
}

// It needs no relaunch: any later visit to the page shows it.
void JudgeSettings(Story& story, size_t now) {
  if (story.IsPopup(now) || !story.IsOfSettings(now) ||
      HasToBeSaved(story.screen(now)))
    return;
  bool has_relaunched = false;
  size_t last = story[now].opened_at;
  for (size_t step = last; step < now; ++step) {
    if (!story.Scrolls(step) && story.kind(step) != Kind::kWait) return;
  }
  do {
    if (last == 0 || story.Changes(last - 1)) return;
    --last;
    has_relaunched |= story.kind(last) == Kind::kRelaunch;
  } while (!story.AreOfOnePage(last, now));
  for (const Difference& difference :
       Differences(story.facts(last), story.facts(now))) {
    const auto entered = story[last].entered.find(difference.key);
    if (entered == story[last].entered.end() || !difference.is_on_both() ||
        difference.first->kind == Fact::Kind::kField ||
        ui::IsInAppBar(story.screen(last), *difference.first->node) ||
        entered->second.back() != difference.second->value ||
        !IsOfData(story, last, now, difference))
      continue;
    return ReportDifference(
        story, "lost_setting", true, last, now, difference,
        has_relaunched ? kAfterRelaunch : "when the page is opened again",
        "The app has not kept what the user chose.");
  }
  if (!story[last].entered.empty()) story.Cover("settings seen again");
}

}  // namespace screenproof::oracle
