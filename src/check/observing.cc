// The part of Attempt that observes what the oracle asks for.

#include <algorithm>

#include "check/attempt.h"
#include "check/item_reader.h"
#include "oracle/list/postcondition.h"
#include "oracle/list/progress.h"
#include "session/scrolling.h"
#include "ui/compare.h"
#include "ui/name.h"

namespace screenproof::check {

namespace {

using Need = oracle::Ruling::Need;
using oracle::Operation;

// What a healthy app takes to show a change.
constexpr base::Millis kFirstPatience(1600);

}  // namespace

std::optional<oracle::Ruling> Attempt::ObserveIfDue() {
  const oracle::Claim& claim = evidence_.claim;
  const ui::Trace& steps = evidence_.steps;
  const ui::Screen& now = *session_.screen();
  if (claim.Is(Operation::kSearch)) {
    if (!oracle::WasAskedFor(claim, steps)) return std::nullopt;
  } else if (claim.Is(Operation::kRead)) {
    // A context menu may have the item as its title; that is not reading it.
    const bool was_opened = steps.back().ChangedScreen() &&
                            (ui::FieldHolding(now, claim.item) != nullptr ||
                             (steps.back().Is(ui::Step::Kind::kTap) &&
                              (!now.IsPopup() || steps.size() == 1)));
    if (!was_opened &&
        !(steps.size() == 1 && oracle::RowIsWholeItem(now, claim.item)))
      return std::nullopt;
  } else {
    const ui::ScreenPtr list = oracle::EarlierListPage(
        claim, steps,
        {start_, task_.home ? task_.home->pages.front() : nullptr});
    if (!oracle::IsBackOnList(claim, steps, list)) return std::nullopt;
    ChoosePage(list);
  }
  return Observe();
}

// While its list is sought, only a page that lists the item is of interest.
std::optional<oracle::Ruling> Attempt::ObserveIfFound() {
  const auto lists_it = [&](const ui::ScreenPtr& screen) {
    const ui::Node* const drawer = ui::OpenDrawerOf(*screen);
    return std::ranges::any_of(
        evidence_.claim.RowsShowing(*screen, evidence_.claim.item),
        [&](const ui::ListRow& row) {
          return drawer == nullptr || drawer->Holds(*row.node);
        });
  };
  if (!session_.Await(kFirstPatience, lists_it) &&
      (ui::FindDataLists(*session_.screen()).empty() ||
       session_.screen()->IsPopup() ||
       !session::ScrollUntil(session_, lists_it)))
    return std::nullopt;

  evidence_.page = std::make_shared<const ui::Screen>();
  ChoosePage(nullptr);
  if (const std::optional<ui::Survey>& list = task_.earlier.list;
      list && !list->pages.empty()) {
    evidence_.before = *list;
    evidence_.page = list->pages.front();
  }
  return Observe();
}

// A create finds out only now which of the pages that it passed is the list.
void Attempt::ChoosePage(const ui::ScreenPtr& page) {
  if (page != nullptr) evidence_.page = page;
  if (!evidence_.claim.Is(Operation::kCreate)) return;
  const auto passed =
      std::ranges::find_if(passed_, [&](const ui::Survey& survey) {
        return ui::Same(*survey.pages.front(), *session_.screen(),
                        ui::Level::kList);
      });
  if (passed != passed_.end()) {
    evidence_.before = *passed;
    evidence_.page = passed->pages.front();
  } else if (page != nullptr &&
             ui::Same(*page, *session_.screen(), ui::Level::kList)) {
    evidence_.before = {{page}, !page->ScrollsVertically()};
  } else {
    evidence_.before = {};
  }
}

oracle::Ruling Attempt::Observe() {
  evidence_.before_waiting.reset();
  evidence_.relaunched.reset();
  evidence_.stored_after.reset();
  evidence_.opened.reset();
  evidence_.found_by_search.reset();
  evidence_.after = Read(kFirstPatience);
  if (reader_.has_opened_drawer() && drawer_ &&
      evidence_.after.PageShowing(evidence_.claim.item))
    evidence_.before = *drawer_;
  oracle::Ruling ruling;
  do {
    evidence_.data_may_have_left =
        session_.device().ReadTraffic().may_have_sent;
    ruling = oracle::Rule(evidence_);
  } while (Supply(ruling));
  if (ruling.need != Need::kMoreSteps) reader_.CloseDrawer();
  return ruling;
}

// False for a need that one attempt cannot meet.
bool Attempt::Supply(const oracle::Ruling& ruling) {
  switch (ruling.need) {
    case Need::kPatience:
      if (task_.purpose == Task::Purpose::kTidying) return false;
      WaitOut();
      return true;
    case Need::kRelaunch:
      Relaunch();
      return true;
    case Need::kStorage:
      evidence_.stored_after = session_.device().ReadStorage();
      return true;
    case Need::kOpenRow:
      OpenRow(ruling.row);
      return true;
    case Need::kShorterTitle:
      evidence_.typed_title = std::exchange(evidence_.claim.text(), ruling.row);
      replayer_.GoBackTo(*evidence_.after.pages.front(), ruling.row);
      return true;
    case Need::kSearchForItem:
      SearchForItem();
      return true;
    case Need::kItem:
      evidence_.item = evidence_.claim.Is(Operation::kRead)
                           ? ReadOpenItem(session_, evidence_.claim.item)
                           : ReadItem(run_, goal());
      return true;
    case Need::kListAgain:
      ReadListAgain();
      return true;
    case Need::kSecondQuery:
      SearchAgain();
      return true;
    default:
      return false;
  }
}

bool Attempt::Holds(const ui::Survey& survey) const {
  return oracle::CheckPostcondition(evidence_.claim, *evidence_.page,
                                    survey.pages)
      .holds();
}

// One page of a long list says too little to wait for.
ui::Survey Attempt::Read(base::Millis patience) {
  const oracle::Claim& claim = evidence_.claim;
  const auto is_right = [&](const ui::ScreenPtr& screen) {
    Listen();
    return Holds({{screen}});
  };
  if (claim.kind().changes) reader_.OpenDrawer();
  if (claim.Is(Operation::kRead) || !session_.screen()->ScrollsVertically()) {
    session_.Await(patience, is_right);
    return claim.Is(Operation::kRead) ? reader_.ReadPage()
                                      : reader_.ReadAfter(evidence_.before);
  }
  ui::Survey survey = reader_.ReadAfter(evidence_.before);
  if (Holds(survey)) return survey;
  session_.Pause(patience);
  Listen();
  return reader_.ReadAfter(evidence_.before);
}

// Half a minute of the app's time, unless the list comes right before.
void Attempt::WaitOut() {
  constexpr base::Millis kFirstPart(6000);
  evidence_.before_waiting = evidence_.after;
  for (const base::Millis part :
       {kFirstPart, session::kBackendTime - kFirstPart}) {
    // Only the other rows are wrong.
    if (Holds(evidence_.after)) session_.Pause(part);
    AwaitBackend();
    evidence_.after = Read(part);
    if (Holds(evidence_.after) &&
        oracle::CompareOtherRows(evidence_.claim, evidence_.before,
                                 evidence_.after)
            .damage.empty())
      break;
  }
}

const ui::Screen& Attempt::WholeList() const {
  return task_.home || !evidence_.claim.kind().changes
             ? *evidence_.before.pages.front()
             : *evidence_.after.pages.front();
}

void Attempt::Relaunch() {
  const bool is_patient = evidence_.earlier.lost_the_change;
  if (!evidence_.has_waited()) AwaitCommit(session_);
  if (is_patient) session_.Pause(session::kBackendTime);
  const bool was_in_drawer = reader_.has_opened_drawer();
  reader_.CloseDrawer();
  const ui::ScreenPtr closed = session_.screen();
  bool is_back = replayer_.RelaunchInto(
      was_in_drawer && session_.IsInApp() ? *closed : WholeList());
  // The operation may have left its mark on the page, such as another heading.
  const bool seeks_earlier_page =
      !is_back && !was_in_drawer && !evidence_.page->nodes.empty() &&
      evidence_.page->activity == WholeList().activity;
  if (seeks_earlier_page)
    is_back = ui::Same(*session_.screen(), *evidence_.page, ui::Level::kList) ||
              replayer_.RelaunchInto(*evidence_.page);
  // Any page has the same drawer.
  if (was_in_drawer && !is_back) {
    reader_.OpenDrawer();
    is_back = reader_.has_opened_drawer();
  }
  evidence_.relaunched =
      !is_back ? ui::Survey()
      : !evidence_.claim.kind().changes
          ? reader_.ReadBefore()
          : Read(is_patient ? session::kBackendTime : kFirstPatience);
  // That page has never shown the new title, so its lack says nothing.
  if (!seeks_earlier_page || !is_back ||
      evidence_.claim.Is(Operation::kDelete) || Holds(*evidence_.relaunched))
    return;
  SearchForItem();
  if (evidence_.found_by_search == false) evidence_.relaunched.emplace();
}

void Attempt::OpenRow(const std::string& title) {
  evidence_.opened = nullptr;
  const auto shows = [&](const ui::ScreenPtr& screen) {
    return !ui::FindRows(*screen, title).empty();
  };
  if (!session::ScrollUntil(session_, shows)) return;
  const ui::ScreenPtr list = session_.screen();
  const auto parts = list->Subtree(*ui::FindRows(*list, title).front().node);
  const ui::Node& text = *std::ranges::find_if(
      parts,
      [&](const ui::Node& part) { return ui::TextShows(part.text, title); });
  try {
    if (session_.Do(ui::Step::Kind::kTap, &text,
                    ui::Issue({ui::Warrant::Author::kOperation, {title}})))
      evidence_.opened = session_.Photograph();
  } catch (const session::AppDied& death) {
    evidence_.crash_on_opening = death.incident();
  }
}

void Attempt::SearchForItem() {
  const std::string& title = evidence_.claim.title_after();
  const ui::ScreenPtr list = session_.screen();
  const auto field = std::ranges::find_if(
      list->nodes,
      [&](const ui::Node& node) { return ui::IsSearchField(*list, node); });
  evidence_.found_by_search = false;
  if (field == list->nodes.end() ||
      !session_.Do({ui::Step::Kind::kType, ui::TargetFor(*list, *field),
                    oracle::QueryFor(title)},
                   warrant_))
    return;
  const auto shows = [&](const ui::ScreenPtr& screen) {
    return !ui::FindRows(*screen, title).empty();
  };
  evidence_.found_by_search =
      session_.Await(kFirstPatience, shows) ||
      (session_.Do({ui::Step::Kind::kEnter}, warrant_) &&
       session_.Await(kFirstPatience, shows));
}

void Attempt::ReadListAgain() {
  const oracle::Claim& claim = evidence_.claim;
  const bool was_in_drawer = reader_.has_opened_drawer();
  const bool is_back = replayer_.GoBackTo(WholeList(), claim.bystander);
  if (was_in_drawer) reader_.OpenDrawer();
  evidence_.list_again =
      is_back || was_in_drawer ? reader_.ReadBefore() : ui::Survey();
}

void Attempt::SearchAgain() {
  const oracle::Claim first = evidence_.claim;
  const ui::ScreenPtr screen = session_.screen();
  const ui::Node* const field = ui::FieldHolding(*screen, first.value);
  evidence_.second_results.emplace();
  if (field == nullptr) return;
  const auto typing = oracle::FindTyping(first, evidence_.steps);
  const oracle::Claim second = oracle::SecondSearch(first);
  if (!session_.Do(
          {ui::Step::Kind::kType, ui::TargetFor(*screen, *field), second.value},
          warrant_))
    return;
  for (auto moment = typing + 1; moment != evidence_.steps.end(); ++moment)
    session_.Do(moment->step, warrant_);
  evidence_.claim = second;
  ui::Survey results = Read(kFirstPatience);
  if (!Holds(results)) {
    session_.Do({ui::Step::Kind::kEnter}, warrant_);
    results = Read(session::kBackendTime);
  }
  evidence_.second_query_stays =
      ui::FieldHolding(*session_.screen(), second.value) != nullptr;
  evidence_.second_results = std::move(results);
  evidence_.claim = first;
}

}  // namespace screenproof::check
