#include "check/list_reader.h"

#include <algorithm>
#include <utility>

#include "session/scrolling.h"
#include "ui/name.h"

namespace screenproof::check {

using oracle::Operation;
using words::Meaning;

session::Session::Condition ListReader::Showing(
    const std::string& title) const {
  if (title.empty()) return nullptr;
  return [this, title](const ui::ScreenPtr& screen) {
    return !claim_.RowsShowing(*screen, title).empty();
  };
}

std::optional<ui::Target> ListReader::ChosenList() const {
  if (!claim_.list || claim_.list->FindAll(*session_.screen()).size() != 1)
    return std::nullopt;
  return ui::Target{.selector = claim_.list};
}

ui::Survey ListReader::ReadPage() {
  const ui::ScreenPtr page =
      options_.takes_pictures ? session_.Photograph() : session_.screen();
  return {{page}, !page->ScrollsVertically()};
}

ui::Survey ListReader::ReadBefore() {
  const bool needs_row =
      !claim_.Is(Operation::kCreate) && !claim_.Is(Operation::kSearch);
  if (!options_.reads_all || ui::FindDataLists(*session_.screen()).empty()) {
    if (needs_row)
      session::ScrollUntil(session_, Showing(claim_.item), ChosenList());
    // A web page's own commands are at its top, and scroll away with it.
    if (!needs_row && session_.screen()->MainOrigin() == ui::Origin::kWeb)
      session::ScrollToTop(session_);
    return ReadPage();
  }
  const auto item = Showing(claim_.Is(Operation::kCreate) ? "" : claim_.item);
  return session::SurveyList(session_, {.list = ChosenList(),
                                        .wanted = needs_row ? item : nullptr,
                                        .with_pixels = options_.takes_pictures,
                                        .also_wanted = item});
}

ui::Survey ListReader::ReadAfter(const ui::Survey& before) {
  const bool deletes = claim_.Is(Operation::kDelete);
  const bool searches = claim_.Is(Operation::kSearch);
  const auto row = Showing(claim_.title_after());
  const bool stops_at_row =
      !options_.reads_all && claim_.Is(Operation::kCreate);
  if (stops_at_row && row(session_.screen())) return ReadPage();
  return session::SurveyList(
      session_,
      {.list = ChosenList(),
       .wanted = deletes || searches ? nullptr : row,
       .stops_at_wanted = stops_at_row,
       .with_pixels = options_.takes_pictures,
       .also_wanted = searches ? nullptr : Showing(claim_.bystander),
       .least_pages =
           searches ? 0 : before.PageShowing(claim_.item).value_or(0) + 1});
}

void ListReader::OpenDrawer() {
  const auto shows = [&](const std::string& title) {
    return !ui::FindRows(*session_.screen(), title).empty();
  };
  if (drawer_ != nullptr &&
      drawer_->nodes.size() == session_.screen()->nodes.size())
    return;
  drawer_ = !shows(claim_.item) && !shows(claim_.value) &&
                    !shows(claim_.bystander) && OpenDrawerFor(session_, noun_)
                ? session_.screen()
                : nullptr;
}

void ListReader::CloseDrawer() {
  const ui::ScreenPtr drawer = std::exchange(drawer_, nullptr);
  if (drawer == nullptr ||
      drawer->nodes.size() != session_.screen()->nodes.size())
    return;
  session_.Do({ui::Step::Kind::kBack}, session::ToLook());
  // Not every app closes its drawer on Back.
  if (!session_.IsInApp())
    session_.Do({ui::Step::Kind::kRelaunch}, session::ToLook());
}

bool OpenDrawerFor(session::Session& session, const std::string& noun) {
  // Whatever it is called, a drawer's button is in the app bar's corner.
  constexpr int kCornerWidthDp = 72;
  constexpr int kCornerHeightDp = 56;
  if (!words::Noun(noun).Is(Meaning::kSideKind)) return false;
  const ui::ScreenPtr screen = session.screen();
  const bool has_drawer = std::ranges::any_of(
      screen->nodes,
      [](const ui::Node& node) { return node.ShortClass() == "DrawerLayout"; });
  const auto button =
      std::ranges::find_if(screen->nodes, [&](const ui::Node& node) {
        const ui::Name name(*screen, node);
        return node.clickable && !name.LabelMeans(Meaning::kProceed) &&
               (name.LabelMeans(Meaning::kDrawer) ||
                (has_drawer && node.bounds.right < screen->Dp(kCornerWidthDp) &&
                 node.bounds.top <
                     screen->Window().top + screen->Dp(kCornerHeightDp)));
      });
  return button != screen->nodes.end() &&
         session.Do(ui::Step::Kind::kTap, &*button,
                    ui::Issue({ui::Warrant::Author::kOperation}));
}

void AwaitCommit(session::Session& session) {
  // The longest that an app offers to undo, and how long it takes to write.
  constexpr base::Millis kUndoTime(12'000);
  constexpr base::Millis kWritingTime(1000);
  session.Await(kUndoTime, [](const ui::ScreenPtr& screen) {
    return std::ranges::none_of(screen->nodes, [&](const ui::Node& node) {
      return node.clickable &&
             ui::Name(*screen, node).LabelMeans(Meaning::kUndo);
    });
  });
  const ui::ScreenPtr before = session.screen();
  session.Pause(kWritingTime);
  session.AwaitBackend(*before);
}

}  // namespace screenproof::check
