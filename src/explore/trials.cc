// The part of GuidedSearch that takes the steps which the relations need: an
// interruption, a relaunch, a second look.

#include <algorithm>

#include "explore/search.h"
#include "explore/shrink.h"
#include "oracle/behavior/relations.h"
#include "oracle/list/titles.h"
#include "ui/lists.h"
#include "ui/name.h"

namespace screenproof::explore {

namespace {

using replay::Interruption;

// What the user stands to lose on a screen, or an empty string.
std::string StakeOn(const oracle::Story& story, size_t now) {
  if (story.kind(now - 1) == ui::Step::Kind::kLongPress && !story.IsPopup(now))
    return "selection";
  if (story.kind(now - 1) == ui::Step::Kind::kScrollDown)
    return story[now].scrolls > 1 &&
                   !oracle::RowsAmong(story.facts(now)).empty()
               ? "place"
               : "";
  const auto entered = story.EnteredOn(now);
  if (entered.empty()) return "";
  // The last thing that was entered is new to the interruptions.
  const std::optional<size_t> previous = story[now].previous;
  const auto newest = std::ranges::find_if(entered, [&](const auto* entry) {
    const auto was = story.facts(*previous).find(entry->first);
    return was == story.facts(*previous).end() ||
           was->second.value != entry->second.value;
  });
  constexpr const char* kStakes[] = {"input", "choice", "tab", "text", "rows"};
  return kStakes[static_cast<int>(
      (newest == entered.end() ? entered.front() : *newest)->second.kind)];
}

}  // namespace

void GuidedSearch::InterruptIfDue(const Offer& offer) {
  // An interruption takes as long as several steps.
  constexpr int kStepsPerInterruption = 7;
  constexpr size_t kTurnsPerSurprise = 40;
  const std::string stake = StakeOn(story(), now());
  const bool is_menu =
      offer.screen->IsPopup() &&
      std::ranges::none_of(offer.screen->nodes, [](const ui::Node& node) {
        return node.editable || node.checkable ||
               ui::RoleOf(node) == ui::Role::kButton;
      });
  const bool is_cheap = interruptions_ * kStepsPerInterruption <=
                        campaign_.steps() + 4 * kStepsPerInterruption;
  if (is_menu ||
      (!is_cheap && stake != "input" && stake != "tab" && stake != "selection"))
    return;
  // An interruption may close a dialog, so that is first filled in.
  if (offer.screen->IsPopup() && stake != "input" &&
      atlas_.CostFrom(offer.state) < kTurnOfTap / 2)
    return;
  const std::string job =
      offer.page + (ui::IsFiltered(*offer.screen) ? " filtered " : " ") + stake;
  if (atlas_.Claim("rotate " + job)) {
    // An app that does not turn still changes with the font.
    if (!Interrupt(Interruption::kRotation, stake.empty()))
      Interrupt(Interruption::kFontSize);
  } else if (!is_cheap) {
    return;
  } else if (!stake.empty() && stake != "rows" &&
             atlas_.Claim("leave " + job)) {
    Interrupt(Interruption::kHome);
  } else if (!offer.screen->IsPopup() &&
             atlas_.Claim("kill " + offer.page +
                          (stake == "input" ? stake : ""))) {
    Interrupt(Interruption::kProcessDeath);
  } else if (campaign_.Roll(kTurnsPerSurprise) == 0) {
    const size_t roll = campaign_.Roll(replay::kInterruptions.size() + 1);
    roll < replay::kInterruptions.size()
        ? Interrupt(replay::kInterruptions[roll])
        : Take({.kind = Move::Kind::kRotate});
  }
}

bool GuidedSearch::Interrupt(Interruption interruption, bool with_pixels) {
  const size_t before = now();
  const size_t state = state_;
  ++interruptions_;
  if (!Take({.kind = Move::Kind::kInterruption,
             .interruption = interruption,
             .with_pixels = with_pixels}))
    return false;
  path_.moves.back().is_left_out_of_twin =
      state == state_ &&
      oracle::Differences(story().facts(before), story().facts(now())).empty();
  return true;
}

void GuidedSearch::Search(const ui::Step& typing, Entry entry) {
  constexpr std::chrono::seconds kTimeToSearch(3);
  if (typing.text.empty()) return;
  Take(ui::Step::Kind::kEnter);
  Take({.step = {.kind = ui::Step::Kind::kWait, .time = kTimeToSearch}});
  if (entry != Entry::kQuery || !hunts_) return;
  // With one result there may be no list to be known by.
  const std::vector<ui::ListRow> results =
      ui::FindRows(*session_.screen(), typing.text);
  if (!results.empty() &&
      atlas_.Claim("open a result of " + session_.screen()->activity +
                   known_title_))
    Take(ui::Step::Kind::kTap, results.front().node);
}

// `form` is the number of the screen that the action's last step was taken on.
void GuidedSearch::FollowUp(const Offer& offer, const Action& action,
                            size_t first_move, size_t form) {
  if (episode_->has_left_app() || action.kind == ui::Step::Kind::kType) return;
  const std::string title = title_;
  const bool is_listed =
      action.entry && !ui::FindRows(*session_.screen(), title).empty();
  const bool has_closed = story()[form].opened_at != story()[now()].opened_at;
  const bool changed = path_.moves.back().changed || is_listed;
  if (is_listed && action.entry == Entry::kPlain &&
      ui::FieldHolding(*offer.screen, story()[form].subject) == nullptr)
    AddItems(offer, first_move);
  if (!changed || story().IsPopup(now())) return;
  if (story().IsOfSettings(now())) {
    has_changed_settings_ = hunts_;
    if (!hunts_ || !has_closed || !story().IsPopup(form) ||
        !story()[form].below ||
        !atlas_.Claim("reopen " + offer.page +
                      (action.entry ? action.key : "")))
      return;
    // Its row has a new summary by now.
    const size_t opening = *story()[form].below;
    const std::vector<std::string> texts =
        story().TargetOf(opening) == nullptr
            ? std::vector<std::string>()
            : story().screen(opening).TextsIn(*story().TargetOf(opening));
    const ui::ScreenPtr page = session_.screen();
    const auto row =
        texts.empty()
            ? page->nodes.end()
            : std::ranges::find(page->nodes, texts.front(), &ui::Node::text);
    if (row != page->nodes.end() && Take(ui::Step::Kind::kTap, &*row) &&
        story().IsPopup(now()))
      Take(ui::Step::Kind::kBack);
    return;
  }
  const bool is_draft = !is_listed &&
                        (oracle::HasToBeSaved(*session_.screen()) ||
                         story().Stores(form) == false) &&
                        !story().Means(form, words::Meaning::kDelete);
  // A walk relaunches only to keep its data.
  const bool is_odd = action.entry > Entry::kPunctuation &&
                      action.entry != Entry::kSmallLetters;
  if (!is_draft && !is_odd &&
      (hunts_ || (bases_.size() < 3 && session_.traits().is_quick)))
    Revisit();
  if (hunts_ && is_listed && action.entry <= Entry::kFirstAlone) Reopen(title);
}

// Most of what an app does needs several items, and some a list that is longer
// than its screen.
void GuidedSearch::AddItems(const Offer& offer, size_t first_move) {
  constexpr size_t kLongestWay = 6;
  constexpr int kFewItems = 2;
  const std::optional<size_t> list = story()[now()].previous;
  if (!list || session_.DataLasts()) return;
  const size_t list_state = OfferOf(story(), *list, false).state;
  size_t start = first_move;
  while (start > 0 && path_.moves[start].from != list_state &&
         first_move - start < kLongestWay)
    --start;
  if (path_.moves[start].from != list_state) return;
  Moves creation(path_.moves.begin() + static_cast<std::ptrdiff_t>(start),
                 path_.moves.end());
  std::erase_if(creation, [](const Move& move) {
    return move.kind != Move::Kind::kStep;
  });
  if (!campaign_.ClaimOwn("items of " + offer.page)) return;
  const Moves earlier = std::exchange(creation_, std::move(creation));
  RepeatCreation(kFewItems);
  if (!earlier.empty()) creation_ = earlier;
}

void GuidedSearch::RepeatCreation(int times) {
  const std::string kept = title_;
  for (int i = 0; i < times && campaign_.HasBudget(); ++i) {
    const std::string title = NextTitle();
    for (Move move : creation_) {
      if (move.step.kind == ui::Step::Kind::kType &&
          oracle::IsTestTitle(move.step.text) &&
          move.step.text.size() == kept.size())
        move.step.text = title;
      if (!Take(move)) return;
    }
  }
}

void GuidedSearch::Revisit() {
  constexpr int kDeepestBase = 12;
  constexpr size_t kMostBases = 60;
  has_changed_settings_ = false;
  const int64_t blocks = session_.screen()->inside.blocks;
  const bool is_kept = campaign_.CanKeepData() && blocks > blocks_at_base_ &&
                       path_.base->depth < kDeepestBase &&
                       bases_.size() < kMostBases;
  const int copy = static_cast<int>(bases_.size());
  Moves moves = Straighten(path_.moves, true);
  moves.push_back({.step = {ui::Step::Kind::kRelaunch}, .from = state_});
  Base base{path_.base, copy, std::move(moves), 0,
            path_.base->depth + 1 +
                static_cast<int>(std::ranges::count(
                    path_.moves, Move::Kind::kRevisit, &Move::kind))};
  if (is_kept) session_.CopyAtRelaunch(copy);
  const size_t before = now();
  Take({.kind = Move::Kind::kRevisit});
  // The copy exists only if the move got as far as its relaunch.
  for (size_t step = before; is_kept && step < now(); ++step) {
    if (story().kind(step) != ui::Step::Kind::kRelaunch) continue;
    base.state = OfferOf(story(), step + 1, false).state;
    bases_.push_back(base);
    blocks_at_base_ = blocks;
    break;
  }
  // Once all that is near has been tried, the list grows past its screen.
  constexpr int kManyItems = 12;
  constexpr int kStepsBeforeMany = 150;
  if (hunts_ && !creation_.empty() && campaign_.steps() > kStepsBeforeMany &&
      !session_.screen()->ScrollsVertically() &&
      ui::Locate(creation_.front().step.target.value_or(ui::Target()),
                 *session_.screen())
              .node != nullptr &&
      atlas_.Claim("a long list"))
    RepeatCreation(kManyItems);
}

// A user may refuse what the app asks for, and the app must go on without it.
void GuidedSearch::DenyPermissionsIfDue() {
  constexpr int kEpisodesPerDenial = 3;
  if (hunts_ && campaign_.presses_everything() &&
      session_.traits().has_virtual_time && session_.has_met_system_dialog() &&
      ++episodes_with_permissions_ % kEpisodesPerDenial == 0)
    Take({.step = {.kind = ui::Step::Kind::kDeny, .text = "*"}});
}

// What the episode has set going falls due. A day later every screen may
// rightly differ, so only a crash counts.
void GuidedSearch::LetDayPassIfDue() {
  constexpr std::chrono::hours kPastTomorrow(25);
  if (!hunts_ || !campaign_.presses_everything() ||
      !session_.traits().has_virtual_time || !campaign_.HasBudget() ||
      campaign_.is_compared() ||
      std::ranges::none_of(path_.moves, &Move::changed))
    return;
  episode_->Want([](const std::string& /*signature*/) { return false; });
  Take({.step = {.kind = ui::Step::Kind::kWait, .time = kPastTomorrow}});
  const std::vector<Notification> shown = session_.system().Notifications();
  if (shown.empty()) return;
  for (const std::string& action : shown.front().actions) {
    if (atlas_.Claim("notification " + action)) {
      Take(
          {.step = {.kind = ui::Step::Kind::kTapNotification, .page = action}});
      return;
    }
  }
  Take(ui::Step::Kind::kTapNotification);
}

bool GuidedSearch::TapControl(words::Meaning meaning) {
  const ui::ScreenPtr screen = session_.screen();
  for (const ui::Node* const control : ui::ControlsInReach(*screen)) {
    if (ui::Name(*screen, *control).Means(meaning) &&
        oracle::RowAround(story().facts(now()), *control) == nullptr)
      return Take(ui::Step::Kind::kTap, control);
  }
  return false;
}

// Opens an item's form again. Once for each form, it then saves that with no
// change, and looks a last time.
void GuidedSearch::Reopen(const std::string& title) {
  const auto is_open = [&] {
    return ui::FieldHolding(*session_.screen(), title) != nullptr;
  };
  const std::vector<ui::ListRow> rows = ui::FindRows(*session_.screen(), title);
  if (!rows.empty()) Take(ui::Step::Kind::kTap, rows.front().node);
  if (!is_open()) TapControl(words::Meaning::kEdit);
  if (is_open() &&
      atlas_.Claim("save no change in " + session_.screen()->activity) &&
      (TapControl(words::Meaning::kSave) ||
       TapControl(words::Meaning::kConfirm)))
    Reopen(title);
}

}  // namespace screenproof::explore
