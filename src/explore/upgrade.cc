#include "explore/upgrade.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "explore/script.h"
#include "oracle/behavior/builds.h"
#include "oracle/behavior/page.h"
#include "session/scrolling.h"
#include "ui/lists.h"

namespace screenproof::explore {

namespace {

// A page that shows what the user has stored, with the keys of the choices that
// they changed.
struct Keepsake {
  ui::ScreenPtr screen;
  std::vector<std::string> keys;
};

std::vector<Keepsake> KeepsakesIn(const Record& record,
                                  const std::vector<std::string>& typed) {
  constexpr size_t kMostPages = 5;
  std::map<std::string, Keepsake> pages;
  std::map<std::string, std::string> first_values;
  for (const ui::ScreenPtr& screen : record.screens) {
    if (screen == nullptr || screen->IsPopup()) continue;
    const oracle::Facts facts = oracle::FactsOf(*screen);
    Keepsake page{screen, {}};
    for (const auto& [key, fact] : facts) {
      const bool is_set =
          first_values.emplace(key, fact.value).first->second != fact.value;
      if (is_set &&
          (fact.kind == oracle::Fact::Kind::kChoice || key.starts_with("row ")))
        page.keys.push_back(key);
    }
    if (!page.keys.empty() ||
        std::ranges::any_of(typed, [&](const std::string& text) {
          return !text.empty() && !ui::FindRows(*screen, text).empty();
        }))
      pages[oracle::PageShown(*screen, facts).key] = page;
  }
  std::vector<Keepsake> some;
  for (const auto& [key, page] : pages) {
    if (some.size() < kMostPages) some.push_back(page);
  }
  return some;
}

}  // namespace

std::string CheckUpgrade(Build& old_build, const Moves& filling,
                         const std::string& new_apk) {
  constexpr size_t kMostScrolls = 8;
  session::Session& session = old_build.session();
  replay::Replayer& replayer = old_build.campaign().run().replayer;
  const Record record = old_build.Follow(filling);
  if (record.screens.empty()) return "";
  std::vector<std::string> typed;
  for (const Move& move : filling) typed.push_back(move.step.text);
  const auto report = [&](Bug bug, const std::vector<std::string>& assertions) {
    bug.expected = "an upgrade keeps every item and setting";
    bug = old_build.episode().BugWith(std::move(bug), assertions);
    bug.script.insert(bug.script.begin(), "// Start this test on the old APK.");
    old_build.campaign().Add(std::move(bug));
  };
  // Only what the old build itself keeps over a relaunch counts.
  std::vector<Keepsake> kept;
  try {
    for (const Keepsake& page : KeepsakesIn(record, typed)) {
      if (replayer.RelaunchInto(*page.screen))
        kept.push_back({session.Photograph(), page.keys});
    }
  } catch (const session::AppDied&) {
    return "";
  }
  size_t compared = 0;
  try {
    session.Do({.kind = ui::Step::Kind::kUpgrade, .text = new_apk},
               session::ByTest());
    for (const Keepsake& page : kept) {
      if (!replayer.RelaunchInto(*page.screen) &&
          session.screen()->activity != page.screen->activity)
        continue;
      session.AwaitLoaded();
      std::vector<ui::ScreenPtr> after = {session.Photograph()};
      while (after.size() < kMostScrolls &&
             session::ScrollDown(session, std::nullopt))
        after.push_back(session.screen());
      ++compared;
      const std::optional<ui::Finding> loss =
          oracle::JudgeUpgrade(*page.screen, after, typed, page.keys);
      if (!loss) continue;
      report({.kind = Bug::Kind::kBehavior,
              .signature = loss->type + loss->widget,
              .name = NameFrom(loss->type),
              .seen = loss->type + ": " + loss->evidence,
              .panels = {{"before the upgrade",
                          page.screen->image,
                          {{loss->compared.value().bounds, "",
                            ui::Outline::Tone::kGood}}},
                         {"after it", after.front()->image, {}}}},
             AssertionsOfTexts(loss->others));
      break;
    }
  } catch (const session::AppDied& death) {
    report({.kind = Bug::Kind::kCrash,
            .signature = death.incident().Signature(),
            .name = "CrashesAfterUpgrade",
            .seen = std::string("after an upgrade, ") + death.what(),
            .panels = {{"before the crash",
                        kept.empty() ? ui::Image() : kept.front().screen->image,
                        {}}},
            .incident = death.incident()},
           {});
  }
  return fmt::format(
      "pages with stored data that were compared over an upgrade: {}",
      compared);
}

}  // namespace screenproof::explore
