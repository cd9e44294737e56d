#include "session/scrolling.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "ui/compare.h"
#include "ui/lists.h"
#include "ui/name.h"

namespace screenproof::session {

namespace {

using Kind = ui::Step::Kind;

// A clock with seconds has changed by then.
constexpr base::Millis kOneTick(1100);

// About 3,000 rows where scrolling is quick, and else 450.
int MostScrolls(const device::Traits& traits) {
  constexpr int kWhereQuick = 400;
  constexpr int kWhereSlow = 60;
  return traits.has_virtual_time ? kWhereQuick : kWhereSlow;
}

// Null if nothing scrolls up and down.
const ui::Node* ScrollerFor(const ui::Screen& screen, const ListTarget& list) {
  const ui::Node* const named = list ? ui::Locate(*list, screen).node : nullptr;
  if (named == nullptr)
    return screen.ScrollsVertically() ? screen.MainScroller() : nullptr;
  const ui::Node* scroller = named;
  while (scroller != nullptr && !scroller->scrollable)
    scroller = screen.ScrollerOf(*scroller);
  return scroller != nullptr && ui::RoleOf(*scroller) != ui::Role::kPager
             ? scroller
             : nullptr;
}

bool HasMoved(Session& session, const ui::Screen& before) {
  const ui::ScreenPtr after = session.screen();
  if (ui::Same(before, *after, ui::Level::kLayout)) return false;
  const auto top = [](const ui::Node& node) {
    return std::pair(node.bounds.top, node.scrolling.offset);
  };
  if (!std::ranges::equal(before.nodes, after->nodes, {}, top, top))
    return true;
  // Only texts differ. Either the list moved by whole rows, or they tick.

  session.Pause(kOneTick);
  return ui::Same(*after, *session.screen(), ui::Level::kLayout);
}

bool ScrollOnce(Session& session, Kind kind, const ListTarget& list,
                Session::Detail detail = Session::Detail::kHierarchy) {
  const ui::ScreenPtr before = session.screen();
  const ui::Node* const scroller = ScrollerFor(*before, list);
  if (scroller == nullptr ||
      (kind == Kind::kScrollDown ? scroller->scrolling.more_below
                                 : scroller->scrolling.more_above) == false)
    return false;
  const size_t position = session.position();
  session.Do({kind, ui::TargetFor(*before, *scroller)}, ToLook(), detail);
  if (HasMoved(session, *before)) return true;
  session.ForgetSince(position);
  return false;
}

// At the end of what it has, a list may load more by itself, or offer to.
bool LoadMore(Session& session, bool has_scrolled) {
  constexpr base::Millis kTimeToBegin(1200);
  const ui::ScreenPtr before = session.screen();
  const auto offer =
      std::ranges::find_if(before->nodes, [&](const ui::Node& node) {
        const ui::Name name(*before, node);
        return ui::IsTappable(*before, node) &&
               name.LabelMeans(words::Meaning::kLoadMore) &&
               name.Unrelated({words::Meaning::kLoadMore}).size() <= 1 &&
               node.bounds.center_y() > before->Window().height() / 4;
      });
  if (offer == before->nodes.end() ? !has_scrolled
                                   : !session.Do(Kind::kTap, &*offer, ToLook()))
    return false;
  session.Pause(kTimeToBegin);
  session.AwaitLoaded();
  const ui::ScreenPtr now = session.screen();
  if (!ui::Same(*before, *now, ui::Level::kPage)) {
    // "See more" may lead to another page.
    session.Do({Kind::kBack}, ToLook());
    return false;
  }
  return !ui::Same(*before, *now, ui::Level::kLayout) ||
         (now->ScrollsVertically() &&
          now->MainScroller()->scrolling.more_below == true &&
          before->ScrollsVertically() &&
          before->MainScroller()->scrolling.more_below == false);
}

void CountRows(const ui::Screen& page, std::set<std::string>& rows) {
  const std::vector<ui::List> lists = ui::FindLists(page);
  if (lists.empty()) return;
  for (const ui::ListRow& row : lists.front().rows)
    rows.insert(base::Join(row.texts, "\n"));
}

}  // namespace

bool ScrollDown(Session& session, const ListTarget& list,
                Session::Detail detail) {
  return ScrollOnce(session, Kind::kScrollDown, list, detail);
}

void ScrollToTop(Session& session, const ListTarget& list, int depth) {
  // The last page down may have been short, and a list that has hidden its app
  // bar takes longer strokes. So only three quarters of the others are safe.
  for (int i = 0; i < (depth - 1) * 3 / 4; ++i)
    ScrollOnce(session, Kind::kScrollUp, list);
  // A nudge is half a page.
  for (int i = 0; i < 2 * MostScrolls(session.traits()) &&
                  ScrollOnce(session, Kind::kNudgeUp, list);)
    ++i;
}

bool ScrollUntil(Session& session, const Session::Condition& condition,
                 const ListTarget& list) {
  if (condition(session.screen())) return true;
  const ui::Survey survey = SurveyList(session, {list, condition, true});
  if (condition(session.screen())) return true;
  if (!survey.is_whole)
    throw base::Error(DescribeEndlessList(session.traits()));
  return false;
}

std::string DescribeEndlessList(const device::Traits& traits) {
  return "The list has no end after " + std::to_string(MostScrolls(traits)) +
         " scrolls. Test with fewer rows.";
}

size_t MostRowsSurveyed(const device::Traits& traits) {
  // Either takes some seconds.
  constexpr size_t kWhereQuick = 200;
  constexpr size_t kWhereSlow = 60;
  return traits.is_quick ? kWhereQuick : kWhereSlow;
}

ui::Survey SurveyList(Session& session, const SurveyPlan& plan) {
  ScrollToTop(session, plan.list);
  // Pages are joined by their rows, so the session must know which texts tick.
  for (int i = 0;
       i < 2 && session.traits().has_virtual_time && !plan.stops_at_wanted &&
       ScrollerFor(*session.screen(), plan.list) != nullptr;
       ++i)
    session.Pause(kOneTick);
  const size_t top = session.position();
  ui::Survey survey{.is_whole = false};
  std::set<std::string> rows;
  bool found = false;
  bool found_too = !plan.also_wanted;
  int depth = 0;
  for (int turn = 0; turn <= MostScrolls(session.traits()); ++turn) {
    const bool is_compared = survey.pages.size() < survey.compared_pages;
    const bool is_wanted = plan.wanted && plan.wanted(session.screen());
    found |= is_wanted;
    found_too = found_too || plan.also_wanted(session.screen());
    survey.pages.push_back(plan.with_pixels &&
                                   (is_compared || is_wanted ||
                                    survey.pages.size() + 1 == plan.least_pages)
                               ? session.Photograph()
                               : session.screen());
    if (is_wanted && plan.stops_at_wanted) {
      survey.is_whole =
          depth == 0 && ScrollerFor(*session.screen(), plan.list) == nullptr;
      return survey;
    }
    CountRows(*session.screen(), rows);
    if (is_compared && rows.size() >= MostRowsSurveyed(session.traits()))
      survey.compared_pages = survey.pages.size();
    if (survey.pages.size() >=
            std::max(survey.compared_pages, plan.least_pages) &&
        (found || !plan.wanted) && found_too)
      break;
    if (ScrollDown(session, plan.list)) {
      ++depth;
    } else if (!LoadMore(session, depth > 0)) {
      survey.is_whole = true;
      break;
    }
  }
  if (plan.wanted && plan.wanted(session.screen())) return survey;
  ScrollToTop(session, plan.list, depth);
  if (std::ranges::all_of(
          session.TraceSince(top),
          [](const ui::Moment& moment) { return moment.step.Scrolls(); }))
    session.ForgetSince(top);
  for (; found && depth > 0 && !plan.wanted(session.screen()); --depth)
    ScrollDown(session, plan.list);
  return survey;
}

}  // namespace screenproof::session
