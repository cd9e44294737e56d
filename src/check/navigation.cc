#include "check/navigation.h"

#include "base/text.h"
#include "oracle/list/dum.h"
#include "plan/values.h"
#include "plan/vocabulary.h"

namespace screenproof::check {

using Kind = ui::Action::Kind;

void GoBackTo(session::Session& session, const ui::Screen& list,
              const std::string& title) {
  constexpr int kMostBacks = 3;
  const bool was_shown = !oracle::FindRows(list, title).empty();
  const auto arrived = [&] {
    return oracle::IsSamePage(*session.screen(), list) &&
           !plan::IsFiltered(*session.screen()) &&
           (!was_shown || !oracle::FindRows(*session.screen(), title).empty());
  };
  for (int i = 0; i < kMostBacks && session.IsInApp() && !arrived(); ++i)
    session.Perform({Kind::kBack, session.screen(), -1, ""});
  if (!session.IsInApp() || plan::IsFiltered(*session.screen()))
    RelaunchInto(session, list);
}

bool RelaunchInto(session::Session& session, const ui::Screen& list) {
  const std::vector<ui::Action> known = session.Actions();
  session.Relaunch();
  session.SignInIfAsked();
  const auto arrived = [&](const ui::ScreenPtr& screen) {
    return oracle::IsSameList(*screen, list);
  };
  for (const ui::Action& action : known) {
    if (arrived(session.screen()) || arrived(action.screen) ||
        action.kind == Kind::kType)
      break;
    if (action.kind != Kind::kTap ||
        !oracle::IsSamePage(*action.screen, *session.screen()))
      continue;
    if (const std::optional<ui::Action> again = session.Relocate(action))
      session.Perform(*again);
  }
  session.AwaitBackend(list);
  return session.Await(base::Millis(1600), arrived);
}

bool OpenDrawerFor(session::Session& session, const std::string& noun) {
  if (!plan::IsOtherKind(base::Words(noun))) return false;
  const ui::ScreenPtr screen = session.screen();
  // Whatever it is called, a drawer's button is in the top corner.
  const bool has_drawer = std::ranges::any_of(
      screen->nodes,
      [](const ui::Node& node) { return node.ShortClass() == "DrawerLayout"; });
  const auto opens = [&](const ui::Node& node) {
    const plan::Name name(*screen, node);
    return node.clickable && !name.LabelMeans(plan::Meaning::kProceed) &&
           (name.LabelMeans(plan::Meaning::kDrawer) ||
            (has_drawer && node.bounds.right < screen->Dp(72) &&
             node.bounds.top < screen->Window().top + screen->Dp(56)));
  };
  const auto button = std::ranges::find_if(screen->nodes, opens);
  if (button == screen->nodes.end()) return false;
  session.Perform({ui::Action::Kind::kTap, screen, button->index, ""});
  return true;
}

}  // namespace screenproof::check
