#include "check/navigation.h"

#include "oracle/list/dum.h"
#include "plan/values.h"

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

}  // namespace screenproof::check
