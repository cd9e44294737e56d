// Looks for data manipulation errors that take more than one operation.

#include "explore/list_campaign.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "plan/siblings.h"
#include "ui/name.h"

namespace screenproof::explore {
namespace {

using oracle::Operation;

class ListCampaign {
 public:
  ListCampaign(Campaign& campaign, GuidedSearch& search,
               const std::string& noun, bool leaves_search)
      : session_(campaign.session()),
        campaign_(campaign),
        search_(search),
        lists_(campaign.outcome.lists),
        takes_any_kind_(noun.empty()),
        leaves_search_(leaves_search) {
    lists_.push_back({noun.empty() ? "item" : noun});
  }

  std::string Run() {
    size_t learned = 0;
    size_t episodes = 0;
    campaign_.Repeat([&] {
      // The siblings wait until the main list has had its first episodes.
      constexpr size_t kEpisodesPerList = 4;
      const bool is_due = episodes++ % kEpisodesPerList == 0;
      if (learned < lists_.size() && (is_due || KnownLists().empty())) {
        Learn(learned++);
      } else if (leaves_search_ && KnownLists().empty()) {
        return false;
      } else if (is_due && KnownLists().empty()) {
        Learn(0);  // A busy machine may have cut the first search short.
      } else {
        Play();
      }
      return true;
    });
    if (checks_ == 0) return "";
    // The items that the planner can make are data for the search.
    campaign_.LimitTo(1);
    if (leaves_search_ && lists_[0].page != nullptr)
      campaign_.Repeat([&] {
        search_.Play({{.kind = Move::Kind::kOperation},
                      {.kind = Move::Kind::kOperation, .item = 1}});
        return false;
      });
    return Covered();
  }

 private:
  std::string Covered() const {
    std::vector<std::string> kinds;
    for (const KnownList& list : lists_) {
      std::vector<std::string> names;
      for (const auto& [operation, route] : list.routes)
        names.emplace_back(oracle::About(operation).name);
      std::vector<std::string> missed;
      for (const oracle::Operation operation :
           {oracle::Operation::kUpdate, oracle::Operation::kDelete,
            oracle::Operation::kRead, oracle::Operation::kSearch}) {
        if (!list.routes.contains(operation))
          missed.emplace_back(oracle::About(operation).name);
      }
      if (list.page != nullptr)
        kinds.push_back(fmt::format(
            "{} ({}){}", list.noun,
            names.empty() ? "create" : base::Join(names, ", "),
            missed.empty()
                ? ""
                : " with no way found to " + base::Join(missed, ", ")));
    }
    return fmt::format("operations checked: {}, on {}", checks_,
                       kinds.empty() ? "no list" : base::Join(kinds, ", "));
  }

  std::vector<size_t> KnownLists() const {
    std::vector<size_t> known;
    for (size_t i = 0; i < lists_.size(); ++i) {
      if (lists_[i].page != nullptr) known.push_back(i);
    }
    return known;
  }

  // What a screen offers to make is learned later. An account gets no more
  // kinds of item than it must.
  void NoteKindsOn(const ui::Screen& screen) {
    constexpr size_t kMostKinds = 5;
    if (!takes_any_kind_ || (session_.DataLasts() && !KnownLists().empty()))
      return;
    for (const std::string& kind : plan::KindsMadeOn(screen)) {
      if (lists_.size() < kMostKinds && !IsMadeAlready(kind))
        lists_.push_back({kind, true});
    }
  }

  // The main list's own word is known only from its way to create.
  bool IsMadeAlready(const std::string& kind) const {
    const words::Noun noun(kind);
    return std::ranges::any_of(
               main_creation_,
               [&](const ui::Moment& moment) {
                 return moment.node() != nullptr &&
                        ui::Name(*moment.before, *moment.node()).Mentions(noun);
               }) ||
           std::ranges::count(lists_, kind, &KnownList::noun) > 0;
  }

  // False once the episode has ended in a bug.
  bool Make(Episode& episode, Moves& moves, const Move& move, bool learns) {
    campaign_.CountStep();
    const std::optional<Bug> bug = episode.Apply(move, learns);
    if (!learns || bug || episode.has_checked()) moves.push_back(move);
    checks_ += episode.has_checked() ? 1 : 0;
    for (const std::string& warning : episode.warnings())
      campaign_.Warn(warning);
    if (bug) campaign_.Suspect({nullptr, moves}, *bug);
    if (bug) campaign_.PursueSuspects();
    return !bug;
  }

  void Learn(size_t list) {
    Episode episode = campaign_.NewEpisode();
    Moves moves;
    for (const auto& [operation, item] :
         {std::pair<Operation, size_t>{Operation::kCreate, 0},
          {Operation::kCreate, 1},
          {Operation::kDelete, 1},
          {Operation::kCreate, 2},
          {Operation::kUpdate, 2},
          {Operation::kRead, 0},
          {Operation::kDelete, 2},
          {Operation::kCreate, 3},
          {Operation::kSearch, 0}}) {
      if (!campaign_.HasBudget() ||
          !Make(episode, moves,
                {.kind = Move::Kind::kOperation,
                 .operation = operation,
                 .list = list,
                 .item = item},
                true) ||
          lists_[list].page == nullptr)
        return;
      if (list > 0 || moves.size() > 1 || lists_.size() > 1) continue;
      main_creation_ = episode.last_steps();
      for (const std::string& sibling :
           plan::FindSiblings(lists_[0].noun, main_creation_, nullptr,
                              base::Deadline(base::Millis(0))))
        lists_.push_back({sibling, true});
    }
  }

  // The variant that has been made least.
  Move ChooseOperation(const Episode& episode, size_t list, size_t& next_item) {
    const std::vector<size_t> items = episode.ItemsOf(list);
    const auto has = [&](Operation operation) {
      return lists_[list].routes.contains(operation);
    };
    Moves variants;
    for (const Operation operation :
         {Operation::kCreate, Operation::kUpdate, Operation::kDelete,
          Operation::kRead, Operation::kSearch}) {
      const bool creates = operation == Operation::kCreate;
      if (creates ? items.size() >= Episode::kMostItems
                  : items.empty() || !has(operation))
        continue;
      Move move{
          .kind = Move::Kind::kOperation,
          .operation = operation,
          .list = list,
          .item = creates ? next_item : items[campaign_.Roll(items.size())]};
      variants.push_back(move);
      if (!creates && operation != Operation::kSearch &&
          has(Operation::kSearch)) {
        variants.push_back(move);
        variants.back().in_results = true;
      }
      for (const replay::Interruption kind :
           {replay::Interruption::kRotation, replay::Interruption::kHome}) {
        move.interruption = kind;
        if (creates || operation == Operation::kUpdate)
          variants.push_back(move);
      }
    }
    if (variants.empty()) return {.kind = Move::Kind::kRelaunch};
    const auto key = [](const Move& move) {
      return std::tuple(move.list, move.operation, move.in_results,
                        move.interruption);
    };
    std::vector<std::pair<size_t, size_t>> ranks;
    for (size_t i = 0; i < variants.size(); ++i)
      ranks.emplace_back(made_[key(variants[i])] * 4 + campaign_.Roll(6), i);
    Move chosen = variants[std::ranges::min(ranks).second];
    ++made_[key(chosen)];
    next_item += chosen.operation == Operation::kCreate ? 1 : 0;
    return chosen;
  }

  // Episodes of operations, of those and random actions, and of the search take
  // turns.
  void Play() {
    constexpr size_t kLength[] = {9, 14};
    constexpr size_t kPercentOperations[] = {85, 50};
    const std::vector<size_t> known = KnownLists();
    const size_t style =
        known.empty() ? 2 : played_++ % (leaves_search_ ? 2 : 3);
    if (style == 2) return search_.Play();
    const size_t list = known[campaign_.Roll(known.size())];
    Episode episode = campaign_.NewEpisode();
    Moves moves;
    size_t next_item = 0;
    Move last;
    int deletions = 0;
    while (moves.size() < kLength[style] && campaign_.HasBudget()) {
      constexpr Move::Kind kEvents[] = {Move::Kind::kRotate,
                                        Move::Kind::kInterruption,
                                        Move::Kind::kRelaunch};
      Move move;
      const std::vector<size_t> items = episode.ItemsOf(list);
      if (moves.size() < 2) {
        move = {
            .kind = Move::Kind::kOperation, .list = list, .item = next_item++};
      } else if (last.operation == Operation::kDelete && !items.empty() &&
                 deletions++ % 3 == 0) {
        // What works once may not work twice.
        move = last;
        move.item = items.back();
      } else if (campaign_.Roll(100) < kPercentOperations[style]) {
        move = ChooseOperation(episode, list, next_item);
      } else if (style == 0 || campaign_.Roll(8) == 0) {
        move = {.kind = kEvents[campaign_.Roll(std::size(kEvents))],
                .interruption = replay::Interruption::kHome};
      } else {
        NoteKindsOn(*session_.screen());
        move = search_.RandomStep(episode);
      }
      if (!Make(episode, moves, move, false)) return;
      last = move;
    }
  }

  session::Session& session_;
  Campaign& campaign_;
  GuidedSearch& search_;
  std::vector<KnownList>& lists_;
  bool takes_any_kind_;
  bool leaves_search_;
  ui::Trace main_creation_;
  std::map<
      std::tuple<size_t, Operation, bool, std::optional<replay::Interruption>>,
      size_t>
      made_;
  size_t played_ = 0;
  int checks_ = 0;
};

}  // namespace

std::string TryLists(Campaign& campaign, GuidedSearch& search,
                     const std::string& noun, bool leaves_search) {
  return ListCampaign(campaign, search, noun, leaves_search).Run();
}

}  // namespace screenproof::explore
