#include "oracle/behavior/builds.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <set>

#include "base/numbers.h"
#include "base/text.h"
#include "oracle/behavior/facts.h"
#include "oracle/display/ink.h"
#include "oracle/display/lost_state.h"
#include "ui/compare.h"
#include "ui/lists.h"
#include "words/lexicon.h"

namespace screenproof::oracle {

namespace {

// A shorter text is found anywhere.
constexpr size_t kShortestTelling = 4;

// Two devices' clocks differ by moments.
bool HasTimeOfDay(const std::string& text) {
  static const std::regex time(R"(\d[:.]\d\d([:.]\d\d| ?[AaPp][Mm])|\d:\d\d)");
  return words::IsTime(text) ||
         std::regex_search(base::Shorten(text, 500), time);
}

// A label may be reworded, and a number formatted otherwise.
bool SaysTheSame(const Fact& a, const Fact& b) {
  if (base::Fold(a.value) == base::Fold(b.value) || HasTimeOfDay(a.value) ||
      HasTimeOfDay(b.value))
    return true;
  if (a.kind == Fact::Kind::kChoice) return false;
  const auto digits = [](const std::string& text) {
    std::vector<std::string> runs = base::Words(text);
    std::erase_if(runs, [](const std::string& word) {
      return base::WithoutDigits(word) == word;
    });
    for (std::string& run : runs)
      std::erase_if(run, [](char c) { return c < '0' || c > '9'; });
    std::ranges::sort(runs);
    return runs;
  };
  const std::vector<base::Number> amounts = base::NumbersIn(a.value);
  const bool has_same_amounts =
      !amounts.empty() &&
      std::ranges::equal(amounts, base::NumbersIn(b.value),
                         [](const base::Number& x, const base::Number& y) {
                           return x.is_negative == y.is_negative &&
                                  y.Is(x.readings.front());
                         }) &&
      digits(a.value).size() <= 2 * amounts.size();
  if (a.kind == Fact::Kind::kField) return has_same_amounts;
  const bool is_reworded =
      base::WithoutDigits(a.value) != base::WithoutDigits(b.value);
  return has_same_amounts || digits(a.value) == digits(b.value) ||
         (is_reworded && digits(a.value).size() != digits(b.value).size());
}

std::optional<std::string> ValueIn(const ui::Screen& screen,
                                   const std::string& key) {
  const Facts facts = FactsOf(screen);
  return facts.contains(key) ? std::optional(facts.at(key).value)
                             : std::nullopt;
}

bool HoldsTyped(const Fact& fact, std::span<const BothBuilds> steps) {
  return std::ranges::any_of(steps, [&](const BothBuilds& both) {
    return both.step.kind == ui::Step::Kind::kType &&
           base::Trim(both.step.text).size() >= kShortestTelling &&
           ui::TextHolds(fact.kind == Fact::Kind::kRow ? fact.name : fact.value,
                         both.step.text);
  });
}

ui::Finding Regression(const char* type, const Fact& in_old, const Fact* in_new,
                       const std::string& key) {
  ui::Finding finding{
      .type = type,
      .bounds = in_new == nullptr ? Rect{} : in_new->node->bounds,
      .evidence = fmt::format("in the old build {}, and in the new one {}",
                              in_old.ToString(),
                              in_new == nullptr ? "not" : in_new->ToString()),
      .widget = in_old.kind == Fact::Kind::kRow ? "row" : key,
      .compared =
          ui::Finding::Compared{.bounds = in_old.node->bounds, .fact = key}};
  if (in_old.kind != Fact::Kind::kChoice &&
      in_old.kind != Fact::Kind::kSelection && !in_old.value.empty())
    finding.others = {in_old.kind == Fact::Kind::kRow && in_new == nullptr
                          ? in_old.name
                          : in_old.value};
  return finding;
}

std::optional<ui::Finding> JudgeDeadEnd(std::span<const BothBuilds> steps) {
  const BothBuilds& now = steps.back();
  const BothBuilds& before = steps[steps.size() - 2];
  const auto shows_something = [](const ui::Screen& screen) {
    return std::ranges::any_of(screen.nodes, [](const ui::Node& node) {
      return node.clickable || !node.text.empty();
    });
  };
  const bool is_dead =
      now.step.kind == ui::Step::Kind::kTap && now.in_new->toast.empty() &&
      ui::Same(*before.in_new, *now.in_new, ui::Level::kExact) &&
      now.in_new->inside.storage == before.in_new->inside.storage &&
      ui::Same(*before.in_old, *before.in_new, ui::Level::kContent) &&
      ui::PageOf(*before.in_old) != ui::PageOf(*now.in_old) &&
      (!now.in_old->IsPopup() || !before.in_old->IsPopup()) &&
      now.in_old->activity.starts_with(
          before.in_old->activity.substr(0, before.in_old->activity.find('/')));
  if (!is_dead &&
      (shows_something(*now.in_new) || !shows_something(*now.in_old)))
    return std::nullopt;
  return ui::Finding{
      .type = is_dead ? "dead_control" : "blank_screen",
      .evidence =
          fmt::format("{} leads to {} in the old build, and {} in the new one",
                      now.step.ToString(), ui::PageOf(*now.in_old),
                      is_dead ? "does nothing" : "to a blank screen"),
      .widget = now.step.ToString()};
}

}  // namespace

std::optional<ui::Finding> JudgeBuilds(std::span<const BothBuilds> steps) {
  if (steps.size() < 2) return std::nullopt;
  if (std::optional<ui::Finding> dead_end = JudgeDeadEnd(steps))
    return dead_end;
  const BothBuilds& now = steps.back();
  const BothBuilds& before = steps[steps.size() - 2];
  if (ui::PageOf(*now.in_old) != ui::PageOf(*now.in_new)) return std::nullopt;
  const Facts in_old = FactsOf(*now.in_old);
  const Facts in_new = FactsOf(*now.in_new);
  for (const Difference& difference : Differences(in_old, in_new)) {
    const Fact* const was = difference.first;
    const Fact* const is = difference.second;
    // Where a screen should have stayed, the build that changed is the wrong
    // one.
    if (was == nullptr ||
        (now.should_keep &&
         ValueIn(*before.in_old, difference.key) != was->value))
      continue;
    const bool is_users = HoldsTyped(*was, steps);
    const bool has_agreed = std::ranges::any_of(
        steps.first(steps.size() - 1), [&](const BothBuilds& both) {
          const std::optional<std::string> value =
              ValueIn(*both.in_old, difference.key);
          return value && value == ValueIn(*both.in_new, difference.key);
        });
    if (is == nullptr) {
      const bool is_lost =
          was->kind == Fact::Kind::kSelection
              ? has_agreed && ShowsText(*now.in_new, was->name)
              : was->kind == Fact::Kind::kRow && is_users &&
                    !ShowsText(*now.in_new, was->name) &&
                    !now.in_new->ScrollsVertically() &&
                    ui::Same(*now.in_old, *now.in_new, ui::Level::kPage);
      if (is_lost)
        return Regression("lost_value", *was, nullptr, difference.key);
    } else if (is_users && was->kind != Fact::Kind::kRow &&
               !ShowsText(*now.in_new, was->value) && !HoldsTyped(*is, steps)) {
      return Regression("lost_value", *was, is, difference.key);
    } else if (has_agreed && !SaysTheSame(*was, *is) &&
               !(HoldsTyped(*is, steps) && !is_users)) {
      return Regression("changed_value", *was, is, difference.key);
    }
  }
  return std::nullopt;
}

std::optional<ui::Finding> JudgeUpgrade(const ui::Screen& before,
                                        const std::vector<ui::ScreenPtr>& after,
                                        const std::vector<std::string>& typed,
                                        const std::vector<std::string>& keys) {
  const auto lost = [](std::string evidence, std::string widget,
                       const Rect& bounds) {
    return ui::Finding{.type = "lost_in_upgrade",
                       .evidence = std::move(evidence),
                       .widget = std::move(widget),
                       .compared = ui::Finding::Compared{.bounds = bounds}};
  };
  const Facts facts = FactsOf(before);
  for (const std::string& text : typed) {
    const std::vector<ui::ListRow> rows = ui::FindRows(before, text);
    // A new layout may show less of a row than its title.
    if (text.size() < kShortestTelling || rows.empty() ||
        !ui::TextHolds(rows.front().texts.front(), text) ||
        std::ranges::any_of(after, [&](const ui::ScreenPtr& page) {
          return ShowsText(*page, text);
        }))
      continue;
    ui::Finding finding =
        lost("the row " + base::Quote(text) + " is gone after the upgrade",
             "row", rows.front().node->bounds);
    finding.others = {text};
    return finding;
  }
  for (const ui::ScreenPtr& page : after) {
    const Facts now = FactsOf(*page);
    for (const std::string& key : keys) {
      if (facts.contains(key) && now.contains(key) &&
          !SaysTheSame(facts.at(key), now.at(key)))
        return lost(
            fmt::format("before the upgrade {}, and after it {}",
                        facts.at(key).ToString(), now.at(key).ToString()),
            key, facts.at(key).node->bounds);
    }
  }
  return std::nullopt;
}

std::string DescribeChange(const ui::Screen& in_old, const ui::Screen& in_new) {
  constexpr size_t kLongestList = 160;
  const auto words_only_in = [](const ui::Screen& screen,
                                const ui::Screen& other) {
    std::set<std::string> texts;
    for (const ui::Node& node : screen.nodes) {
      if (!node.resource_name.empty() && !node.editable)
        texts.insert(base::Quote(screen.LabelOf(node), 40));
    }
    for (const ui::Node& node : other.nodes)
      texts.erase(base::Quote(other.LabelOf(node), 40));
    return base::Shorten(base::Join({texts.begin(), texts.end()}, ", "),
                         kLongestList);
  };
  std::vector<std::string> parts;
  if (const std::string gone = words_only_in(in_old, in_new); !gone.empty())
    parts.push_back("no longer shows " + gone);
  if (const std::string came = words_only_in(in_new, in_old); !came.empty())
    parts.push_back("now shows " + came);
  // A clock or a random text takes less of a window.
  constexpr double kOtherLook = 0.04;
  const Rect window = in_new.Window().Intersect(in_new.image.bounds());
  if (parts.empty() &&
      PixelDifference(in_old.image, window, in_new.image, window) > kOtherLook)
    parts.emplace_back("looks different");
  return base::Join(parts, ", and ");
}

}  // namespace screenproof::oracle
