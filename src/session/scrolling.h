// Reads lists without changing them. No stroke here is long enough to pull a
// list down at its top, which would refresh it.

#ifndef SCREENPROOF_SESSION_SCROLLING_H_
#define SCREENPROOF_SESSION_SCROLLING_H_

#include <optional>
#include <string>

#include "session/session.h"
#include "ui/survey.h"
#include "ui/target.h"

namespace screenproof::session {

// Which list is meant. Without a target, it is the screen's main one.
using ListTarget = std::optional<ui::Target>;

// Scrolls down by most of a page. False if the list was at its end.
bool ScrollDown(Session& session, const ListTarget& list = std::nullopt,
                Session::Detail detail = Session::Detail::kHierarchy);

// `depth` is how many pages down the list is known to be.
void ScrollToTop(Session& session, const ListTarget& list = std::nullopt,
                 int depth = 0);

// Scrolls down, and then down from the top, until the condition holds.
bool ScrollUntil(Session& session, const Session::Condition& condition,
                 const ListTarget& list = std::nullopt);

struct SurveyPlan {
  ListTarget list = std::nullopt;
  // Reading goes on past the limit on rows until this holds.
  Session::Condition wanted = nullptr;
  // Whether to stop there, or to read the other rows too.
  bool stops_at_wanted = false;
  bool with_pixels = false;
  // It also goes on until this has held, and for at least so many pages.
  Session::Condition also_wanted = nullptr;
  size_t least_pages = 0;
};

std::string DescribeEndlessList(const device::Traits& traits);

// How many rows a survey reads, beside the one that it looks for.
size_t MostRowsSurveyed(const device::Traits& traits);

// Reads a list from its top, loading more where it offers that. It leaves the
// list where the wanted row shows, or else at its top.
ui::Survey SurveyList(Session& session, const SurveyPlan& plan);

}  // namespace screenproof::session

#endif  // SCREENPROOF_SESSION_SCROLLING_H_
