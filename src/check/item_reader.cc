#include "check/item_reader.h"

#include <algorithm>
#include <set>

#include "plan/moves.h"
#include "session/scrolling.h"
#include "ui/compare.h"
#include "ui/name.h"

namespace screenproof::check {

namespace {

// The way to an editor that has not been tried, or nothing.
std::optional<ui::Step> NextWay(const plan::Situation& now,
                                std::set<std::string>& tried) {
  for (const plan::Move& move : plan::WaysToEditor(now)) {
    if (plan::WhyNot(now, move.kind, move.widget).empty() &&
        tried
            .insert(ui::DescribeSteps(now.steps) +
                    plan::KeyOf(move.kind, *now.screen, move.widget))
            .second)
      return now.StepOn(move.kind, move.widget);
  }
  return std::nullopt;
}

bool Mentions(const ui::Screen& screen, const std::string& title) {
  return std::ranges::any_of(screen.nodes, [&](const ui::Node& node) {
    return ui::TextShows(node.text, title);
  });
}

}  // namespace

oracle::ItemViews ReadOpenItem(session::Session& session,
                               const std::string& title) {
  // An item's values come before its history or its comments.
  constexpr size_t kMostPages = 5;
  // A drop-down's options may be loaded after the fields.
  constexpr base::Millis kTimeToFill(400);
  session.AwaitLoaded();
  session.Pause(kTimeToFill);
  std::vector<ui::ScreenPtr> pages = {session.Photograph()};
  const bool is_editor = ui::FieldHolding(*pages.front(), title) != nullptr;
  while (pages.size() < kMostPages && pages.back()->ScrollsVertically() &&
         session::ScrollDown(session))
    pages.push_back(session.Photograph());
  if (pages.size() > 1)
    session::ScrollToTop(session, std::nullopt, static_cast<int>(pages.size()));
  return is_editor ? oracle::ItemViews{.editor = pages}
                   : oracle::ItemViews{.pages = pages};
}

oracle::ItemViews ReadItem(AppRun& run, plan::Goal goal) {
  // A tap, a long press and a row's menu; and from there a menu and its Edit.
  constexpr int kMostTries = 3;
  constexpr size_t kMostSteps = 3;
  session::Session& session = run.session;
  const std::string title = goal.claim.title_after();
  goal.claim = {oracle::Operation::kUpdate, title, "", goal.claim.bystander};
  const ui::WarrantPtr warrant =
      ui::Issue({.author = ui::Warrant::Author::kOperation,
                 .titles = {title},
                 .noun = goal.noun});
  const auto has_row = [&](const ui::ScreenPtr& screen) {
    return !ui::FindRows(*screen, title).empty();
  };
  oracle::ItemViews views;
  std::set<std::string> tried;
  const size_t start = session.position();
  for (int i = 0; i < kMostTries && views.editor.empty() &&
                  session::ScrollUntil(session, has_row);
       ++i) {
    const ui::ScreenPtr list = session.screen();
    ui::Trace steps;
    while (steps.size() < kMostSteps && views.editor.empty()) {
      const ui::ScreenPtr screen = session.screen();
      const std::optional<ui::Step> step = NextWay(
          {goal, screen, steps, session.GuardFor(warrant), run.memory}, tried);
      if (!step || !session.Do(*step, warrant)) break;
      session.AwaitBackend(*screen);
      steps.push_back(session.trace().back());
      const ui::ScreenPtr now = session.screen();
      if (!session.IsInApp() || !steps.back().ChangedScreen()) break;
      const bool is_editor = ui::FieldHolding(*now, title) != nullptr;
      if (!is_editor && ui::Same(*now, *list, ui::Level::kControls)) {
        // The tap has ticked the item off, started it or unfolded its row. A
        // second one takes that back.
        if (has_row(now)) views.unfolded = session.Photograph();
        session.Do(*step, warrant);
        break;
      }
      if (is_editor) {
        views.editor = ReadOpenItem(session, title).editor;
      } else if (views.pages.empty() && Mentions(*now, title) &&
                 !ui::Same(*now, *list, ui::Level::kPage) && !has_row(now)) {
        views.pages = ReadOpenItem(session, title).pages;
      }
    }
    if (steps.empty() || !run.replayer.GoBackTo(*list, title)) break;
    // Back ends a selection.
    if (!ui::Same(*session.screen(), *list, ui::Level::kControls) &&
        steps.front().Is(ui::Step::Kind::kLongPress))
      session.Do({ui::Step::Kind::kBack}, session::ToLook());
    if (!session.IsInApp()) run.replayer.RelaunchInto(*list);
  }
  // These steps have changed nothing, so no replay needs them.
  session.ForgetSince(start);
  return views;
}

}  // namespace screenproof::check
