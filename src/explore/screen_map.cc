#include "explore/screen_map.h"

#include <algorithm>
#include <set>

#include "explore/shrink.h"
#include "ui/name.h"
#include "ui/picker.h"

namespace screenproof::explore {

namespace {

// The moves that lead to a state, without their rounds.
Moves WayTo(size_t state, Moves moves, bool keeps_changes) {
  std::erase_if(
      moves, [](const Move& move) { return move.kind != Move::Kind::kStep; });
  moves.push_back({.from = state});
  moves = Straighten(moves, keeps_changes, 0);
  moves.pop_back();
  return moves;
}

// The steps that follow a form's last field are its own.
bool HasJustSentForm(const Moves& moves) {
  const auto last = std::find_if(
      moves.rbegin(), moves.rend(),
      [](const Move& move) { return move.step.kind != ui::Step::Kind::kWait; });
  return moves.rend() - last >= 2 && last->step.kind != ui::Step::Kind::kBack &&
         last[1].step.kind == ui::Step::Kind::kType;
}

}  // namespace

bool AsksForSecret(const ui::Screen& screen, bool is_first) {
  // A later dialog sets a password, or guards one action.
  if (screen.IsPopup() && !is_first) return false;
  // With more, it is a form for an item that has a password, such as an
  // account.
  constexpr int kMostFields = 2;
  const auto fields = std::ranges::count_if(screen.nodes, &ui::Node::editable);
  return std::ranges::any_of(screen.nodes, [&](const ui::Node& node) {
    if (node.editable)
      return fields <= kMostFields &&
             (node.password ||
              ui::Name(screen, node).Means(words::Meaning::kSecret));
    // A keypad of the app's own, or a first page that asks for an address
    // alone.
    return !screen.ScrollsVertically() &&
           (node.clickable
                ? fields > 0 && fields <= kMostFields &&
                      ui::Name(screen, node).LabelMeans(words::Meaning::kSignIn)
                : !node.text.empty() &&
                      words::Says(node.text, words::Meaning::kSecret) &&
                      ui::FindKeypad(screen).has_value());
  });
}

ScreenMap::ScreenMap(const std::optional<plan::Flow>& saved) {
  if (!saved) return;
  for (const plan::Flow::Stage& stage : saved->stages) {
    Moves way;
    for (const ui::Step& step : stage.route) way.push_back({.step = step});
    stops_.push_back({.key = stage.name,
                      .name = stage.title,
                      .ways = {way},
                      .is_passed = stage.is_passed});
  }
}

std::vector<plan::Flow::Stage> ScreenMap::Stages(
    const std::function<bool(const Stop&)>& is_kept) const {
  std::vector<plan::Flow::Stage> stages;
  for (const Stop& stop : stops_) {
    if (!is_kept(stop)) continue;
    stages.push_back({stop.key, {}, stop.name, stop.is_passed});
    for (const Move& move : stop.ways.front())
      stages.back().route.push_back(move.step);
  }
  return stages;
}

std::vector<Moves> ScreenMap::WaysTo(const Stop& stop) const {
  // Each may lack the data that the screen needs, and costs a launch.
  constexpr size_t kMostGuesses = 3;
  std::vector<Moves> ways;
  for (const Stop& from : stops_) {
    const auto onward = stop.entrances.find(from.name);
    if (!from.is_reached || onward == stop.entrances.end()) continue;
    ways.push_back(from.ways.front());
    ways.back().insert(ways.back().end(), onward->second.begin(),
                       onward->second.end());
  }
  std::ranges::stable_sort(ways, {}, &Moves::size);
  ways.resize(std::min(ways.size(), kMostGuesses));
  ways.insert(!ways.empty() && stop.ways.front().size() <= ways.front().size()
                  ? ways.begin()
                  : ways.end(),
              stop.ways.front());
  ways.insert(ways.end(), stop.ways.begin() + 1, stop.ways.end());
  const auto describe = [](const Moves& way) {
    std::string words;
    for (const Move& move : way) words += move.step.ToString();
    return words;
  };
  std::set<std::string> seen;
  std::erase_if(ways, [&](const Moves& way) {
    return !seen.insert(describe(way)).second;
  });
  return ways;
}

std::optional<Moves> TakeWay(Campaign& campaign, Episode& episode,
                             const Moves& way, const std::string& look) {
  Moves taken;
  for (auto next = way.begin(); next != way.end() && LookOf(episode) != look;
       ++next) {
    Move move = *next;
    const ui::ScreenPtr screen = campaign.session().screen();
    const oracle::Facts facts = oracle::FactsOf(*screen);
    // A shorter way has made other items, and any of them will do.
    if (const std::vector<const oracle::Fact*> rows = oracle::RowsAmong(facts);
        move.step.target && !move.step.target->row.empty() && !rows.empty() &&
        ui::Locate(*move.step.target, *screen).node == nullptr) {
      const auto parts = screen->Subtree(*rows.front()->node);
      const auto part = std::ranges::find_if(parts, [&](const ui::Node& node) {
        return node.ShortId() == move.step.target->id &&
               node.ShortClass() == move.step.target->class_name;
      });
      move.step.target = ui::TargetFor(
          *screen, part == parts.end() ? *rows.front()->node : *part);
    }
    taken.push_back(move);
    if (const std::optional<Bug> crash = episode.Apply(move)) {
      campaign.Suspect({nullptr, taken}, *crash);
      return std::nullopt;
    }
    if (!episode.has_moved() || move.kind != Move::Kind::kStep)
      taken.pop_back();
  }
  return LookOf(episode) == look ? std::optional(taken) : std::nullopt;
}

std::string LookOf(const Episode& episode) {
  return OfferOf(episode.story(), episode.story().size() - 1, false).look;
}

void ScreenMap::Note(const Offer& offer, const Path& path, Trail& trail) {
  auto stop = std::ranges::find(stops_, offer.look, &Stop::key);
  if (stop == stops_.end())
    stop = stops_.insert(stop, {offer.look, offer.name});
  if (path.moves.empty() || trail.arrived_at > path.moves.size()) trail = {};
  const Trail last = trail;
  if (last.stop != &*stop) trail = {&*stop, path.moves.size()};
  if (last.stop != nullptr && last.stop->is_locked &&
      last.stop->name != stop->name && !offer.screen->IsPopup() &&
      HasJustSentForm(path.moves))
    last.stop->is_passed = true;
  stop->is_locked = AsksForSecret(*offer.screen, &*stop == &stops_.front());
  if (stop->is_reached || last.stop == &*stop) return;
  const Moves whole = FromCleanStart(path);
  const std::vector<Moves> ways = {WayTo(offer.state, whole, false),
                                   WayTo(offer.state, whole, true), whole};
  if (last.stop != nullptr && !path.moves.empty() &&
      (path.moves.back().step.kind != ui::Step::Kind::kBack ||
       path.moves.back().changed)) {
    const Moves onward = WayTo(
        offer.state,
        {path.moves.begin() + static_cast<std::ptrdiff_t>(last.arrived_at),
         path.moves.end()},
        false);
    Moves& known =
        stop->entrances.emplace(last.stop->name, onward).first->second;
    if (onward.size() < known.size()) known = onward;
  }
  if (!stop->is_due || stop->ways.size() < ways.size()) {
    stop->ways = ways;
  } else {
    for (size_t i = 0; i < ways.size(); ++i) {
      if (ways[i].size() < stop->ways[i].size()) stop->ways[i] = ways[i];
    }
  }
  stop->is_due = true;
}

}  // namespace screenproof::explore
