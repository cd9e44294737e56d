// The part of GuidedSearch that goes about.

#include "explore/search.h"

#include <algorithm>

#include "base/text.h"
#include "explore/goals.h"
#include "oracle/behavior/behavior_oracle.h"
#include "oracle/list/titles.h"
#include "ui/name.h"

namespace screenproof::explore {

GuidedSearch::GuidedSearch(Campaign& campaign, bool hunts, Visitor visitor)
    : campaign_(campaign),
      session_(campaign.session()),
      atlas_(campaign.atlas()),
      hunts_(hunts),
      visitor_(std::move(visitor)) {
  if (std::optional<model::Endpoint> endpoint =
          model::Endpoint::FromEnvironment();
      endpoint && hunts)
    chat_.emplace(*std::move(endpoint));
}

Base& GuidedSearch::ChooseBase() {
  // More data opens more screens, up to a point.
  constexpr int kMostDepthRewarded = 6;
  constexpr int kCostOfUse = 3;
  std::vector<std::pair<int, size_t>> costs;
  for (size_t i = 0; i < bases_.size(); ++i)
    costs.emplace_back(atlas_.CostFrom(bases_[i].state) +
                           kCostOfUse * bases_[i].uses -
                           2 * std::min(kMostDepthRewarded, bases_[i].depth) +
                           static_cast<int>(campaign_.Roll(kMostDepthRewarded)),
                       i);
  return bases_[std::ranges::min(costs).second];
}

void GuidedSearch::Play(const Moves& opening) {
  // Long enough to get deep, and short enough to replay in seconds.
  constexpr size_t kLongestEpisode = 70;
  Base& base = opening.empty() ? ChooseBase() : bases_.front();
  ++base.uses;
  path_ = {&base};
  screens_.clear();
  episode_.emplace(campaign_.NewEpisode(&base));
  // A walk leaves the app's behaviour to other checks.
  if (!hunts_)
    episode_->Want([](const std::string& /*signature*/) { return false; });
  screens_ = {session_.screen()};
  has_changed_settings_ = false;
  blocks_at_base_ = session_.screen()->inside.blocks;
  base.state = state_ = OfferOf(story(), now(), hunts_).state;
  try {
    for (const Move& move : opening) Take(move);
    opening.empty() ? DenyPermissionsIfDue() : Revisit();
    // It does not end on the threshold of something new.
    while (path_.moves.size() <
               kLongestEpisode *
                   (atlas_.CostFrom(state_) <= kTurnOfTap ? 2 : 1) &&
           !IsExhausted())
      Turn();
    constexpr int kEpisodesPerTwin = 4;
    LetDayPassIfDue();
    if (hunts_ && ++episodes_ % kEpisodesPerTwin == 0 &&
        !campaign_.is_compared())
      CompareWithTwin();
    if (chat_) campaign_.AskModel(*chat_, *episode_, path_);
  } catch (const Over&) {
    // The next episode begins afresh.
  }
  campaign_.PursueSuspects();
}

bool GuidedSearch::IsExhausted() {
  constexpr int kPatience = 60;
  return !hunts_ && atlas_.turns_since_new() > kPatience;
}

Offer GuidedSearch::Look() {
  episode_->Follow();
  Offer offer = OfferOf(story(), now(), hunts_);
  state_ = offer.state;
  KeepAllowed(offer, session_.GuardFor(episode_->warrant()), campaign_.refused);
  atlas_.NoteScreen(*offer.screen);
  if (const std::vector<const oracle::Fact*> rows =
          oracle::RowsAmong(story().facts(now()));
      !rows.empty() && !offer.screen->IsPopup())
    known_title_ = rows.back()->name;
  // What no run has reached, or what has changed since another build, is likely
  // behind a control of that name.
  constexpr int kHeadStart = 2;
  for (const std::string& name : atlas_.Wanted()) {
    words::Words words = base::Words(name);
    for (const char* const filler :
         {"activity", "fragment", "view", "model", "adapter"})
      std::erase(words, filler);
    for (Action& action : offer.actions) {
      if (action.widget != nullptr && action.turn == kTurnOfTap &&
          !action.entry && atlas_.IsNew(action) &&
          ui::Name(*offer.screen, *action.widget).HasAnyOf(words))
        action.turn -= kHeadStart;
    }
  }
  if (atlas_.IsFavoured(offer.screen->ShortActivity())) {
    for (Action& action : offer.actions) action.turn -= kHeadStart;
  }
  atlas_.Note(offer);
  return offer;
}

void GuidedSearch::Turn() {
  if (!campaign_.HasBudget()) throw Over();
  Offer offer = Look();
  if (visitor_ && !visitor_(offer, path_)) throw Over();
  if (hunts_) InterruptIfDue(offer);
  constexpr int kTurnsOfStall = 40;
  if (chat_ && atlas_.turns_since_gain() > kTurnsOfStall * (goals_ + 1))
    FollowModel();
  if (session_.screen() != offer.screen) offer = Look();
  const Action& action =
      atlas_.Choose(offer, static_cast<uint32_t>(campaign_.Roll(INT32_MAX)));
  if (has_changed_settings_ && !offer.screen->IsPopup() &&
      (action.kind != ui::Step::Kind::kTap || !atlas_.IsNew(action)))
    return Revisit();
  const size_t first_move = path_.moves.size();
  const bool is_new = atlas_.IsNew(action);
  try {
    if (!Act(offer, action)) {
      campaign_.CountStep();
      if (!was_interrupted_) atlas_.Learn(offer, action, {});
      return;
    }
  } catch (const std::exception&) {
    atlas_.Learn(offer, action, {.was_costly = true});
    throw;
  }
  atlas_.Learn(
      offer, action,
      {state_, session_.screen()->inside.blocks > offer.screen->inside.blocks,
       path_.moves.back().changed, episode_->has_left_app()});
  if (is_new || action.entry) FollowUp(offer, action, first_move, form_);
}

bool GuidedSearch::Act(const Offer& offer, const Action& action) {
  was_interrupted_ = false;
  ui::Step step{action.kind};
  if (action.widget != nullptr)
    step.target = ui::TargetFor(*offer.screen, *action.widget);
  if (action.kind == ui::Step::Kind::kType) {
    step.text = QueryFor(*action.entry, known_title_);
    if (!Take({.step = step})) return false;
    Search(step, *action.entry);
    return true;
  }
  if (action.entry) {
    title_ = NextTitle();
    for (const ui::Step& typing :
         Fill(*offer.screen, *action.entry, title_, known_title_))
      Take({.step = typing});
    // Suggestions lie over the form's button.
    if (session_.screen()->Floating() != nullptr) Take(ui::Step::Kind::kBack);
    // An interruption may close the form, and the item that it makes comes
    // first.
    const size_t filled = path_.moves.size();
    if (hunts_ &&
        (action.entry == Entry::kPlain ||
         action.entry == Entry::kPunctuation) &&
        !atlas_.Claim("fill " + offer.page))
      InterruptIfDue(offer);
    was_interrupted_ = path_.moves.size() > filled;
  }
  if (!Take({.step = step})) return false;
  form_ = episode_->last_step();
  constexpr std::chrono::seconds kTimeToLoad(4);
  const bool changed = path_.moves.back().changed;
  if (ui::CountProgress(*session_.screen()) >
          ui::CountProgress(*offer.screen) ||
      ui::ControlsInReach(*session_.screen()).empty()) {
    Take({.step = {.kind = ui::Step::Kind::kWait, .time = kTimeToLoad}});
    path_.moves.back().changed = changed;
  }
  return true;
}

bool GuidedSearch::Take(ui::Step::Kind kind, const ui::Node* widget) {
  ui::Step step{kind};
  if (widget != nullptr)
    step.target = ui::TargetFor(*session_.screen(), *widget);
  return Take({.step = step});
}

bool GuidedSearch::Take(Move move) {
  move.from = move.kind == Move::Kind::kOperation ? 0 : state_;
  const std::optional<Bug> bug = episode_->Apply(move);
  if (!bug && !episode_->has_moved()) return false;
  campaign_.CountStep();
  move.changed = episode_->has_changed();
  path_.moves.push_back(std::move(move));
  screens_.push_back(session_.screen());

  if (bug) campaign_.Suspect(path_, *bug);
  if (bug && bug->incident) throw Over();
  for (const std::string& warning : episode_->warnings()) {
    if (hunts_) campaign_.Warn(warning);
  }
  state_ = OfferOf(story(), now(), false).state;
  return true;
}

void GuidedSearch::FollowModel() {
  constexpr int kStepsOfGoal = 6;
  ++goals_;
  std::string goal;
  try {
    for (int i = 0; i < kStepsOfGoal && campaign_.HasBudget(); ++i) {
      const std::optional<ui::Step> step =
          ProposeStep(*chat_, Look(), atlas_.DescribeUnreached(), goal);
      if (!step || !Take({.step = *step})) return;
    }
  } catch (const session::HostLimit&) {
    throw;
  } catch (const base::Error& error) {
    campaign_.Warn(
        std::string(
            "the model was of no use, and the search went on without it: ") +
        error.what());
    chat_.reset();
  }
}

// An interruption that changed nothing may show only some steps later.
void GuidedSearch::CompareWithTwin() {
  constexpr size_t kStepsCompared = 4;
  constexpr size_t kLongestTwin = 45;
  Moves moves = path_.moves;
  moves.resize(std::min(moves.size(), kLongestTwin));
  while (!moves.empty() &&
         std::none_of(
             moves.end() - std::min(kStepsCompared, moves.size()), moves.end(),
             [](const Move& move) { return move.is_left_out_of_twin; }))
    moves.pop_back();
  if (moves.empty()) return;
  Episode plain = campaign_.NewEpisode(path_.base);
  size_t since = kStepsCompared;
  for (size_t i = 0; i < moves.size() && campaign_.HasBudget(); ++i) {
    since = moves[i].is_left_out_of_twin ? 0 : since + 1;
    if (since == 0) continue;
    if (plain.Apply(moves[i]) || !plain.has_moved()) return;
    const std::optional<ui::Finding> finding =
        since < kStepsCompared
            ? oracle::JudgeTwins(*session_.screen(), *screens_[i + 1])
            : std::nullopt;
    if (!finding) continue;
    moves.resize(i + 1);
    return campaign_.Suspect({path_.base, moves},
                             plain.BugFor(*finding, Bug::Kind::kTwin));
  }
}

std::string GuidedSearch::NextTitle() {
  const std::vector<std::string>& titles = campaign_.titles();
  const size_t number = titles_used_++;
  // The guard knows a walk's items by their titles, so it has only so many.
  return campaign_.presses_everything()
             ? oracle::Renumbered(titles[number % titles.size()],
                                  static_cast<int>(number / titles.size()))
             : titles[number % titles.size()];
}

Move GuidedSearch::RandomStep(Episode& episode) {
  episode.Follow();
  Offer offer = OfferOf(episode.story(), episode.story().size() - 1, false);
  KeepAllowed(offer, session_.GuardFor(episode.warrant()), campaign_.refused);
  std::erase_if(offer.actions,
                [](const Action& action) { return action.entry.has_value(); });
  const Action& action = offer.actions[campaign_.Roll(offer.actions.size())];
  return {.step = {action.kind, action.widget == nullptr
                                    ? std::nullopt
                                    : std::optional(ui::TargetFor(
                                          *offer.screen, *action.widget,
                                          episode.warrant()->titles))}};
}

}  // namespace screenproof::explore
