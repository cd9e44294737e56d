#include "explore/atlas.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <queue>
#include <random>

#include "base/text.h"

namespace screenproof::explore {

namespace {

// Costs are in the unit of Action::turn. All that is new comes before all that
// is not.
constexpr int kCostOfKnown = 34;
constexpr int kCostOfHop = 2;
constexpr int kCostOfRepeat = 6;
constexpr int kCostOfAbsence = 12;
constexpr int kCostOfTrouble = 25;
constexpr int kMostNoise = 3;
// After so many that brought nothing, the rest of a family is taken to be
// alike.
constexpr int kPatienceWithFamily = 3;

std::string ShortName(const std::string& activity) {
  return activity.substr(activity.find_last_of("./") + 1);
}

}  // namespace

int Atlas::CostOf(const Edge& edge) {
  constexpr int kMostReward = 8;
  const int extra = edge.absences * kCostOfAbsence + edge.tally->penalty;
  if (edge.tally->taken == 0 &&
      (edge.family == nullptr || edge.family->gains < kPatienceWithFamily))
    return edge.turn + extra;
  return kCostOfKnown + edge.turn / 4 + kCostOfRepeat * edge.taken +
         edge.tally->taken - std::min(kMostReward, 3 * edge.tally->gains) +
         extra;
}

Atlas::Goal Atlas::BestFrom(State& start) {
  using Reached = std::tuple<int, size_t, State*, const Edge*>;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> queue;
  std::set<State*> settled;
  Goal best{INT_MAX / 2};
  // The count keeps the order from depending on addresses.
  size_t count = 0;
  for (queue.emplace(0, count++, &start, nullptr);
       !queue.empty() && std::get<0>(queue.top()) < best.cost;) {
    const auto [distance, unused, state, first] = queue.top();
    queue.pop();
    if (!settled.insert(state).second) continue;
    for (const auto& [key, edge] : state->edges) {
      if (const int cost = distance + CostOf(edge) + state->pursuits;
          cost < best.cost)
        best = {cost, state, first};
      if (edge.is_way && edge.leads_to != nullptr && edge.absences == 0 &&
          edge.tally->penalty == 0)
        queue.emplace(distance + kCostOfHop * edge.length, count++,
                      edge.leads_to, first == nullptr ? &edge : first);
    }
  }
  return best;
}

Atlas::State& Atlas::Arrive(const Offer& offer) {
  State& state = states_[offer.state];
  pages_.insert(offer.page);
  state.pursuits = 0;
  for (auto& [key, edge] : state.edges) ++edge.absences;
  for (const Action& action : offer.actions) {
    Edge& edge = state.edges[action.key];
    edge.tally = &tallies_[action.key];
    edge.family = action.family.empty() ? nullptr : &tallies_[action.family];
    edge.turn = action.turn;
    edge.is_way = action.is_way;
    edge.absences = 0;
  }
  return state;
}

void Atlas::Note(const Offer& offer) {
  const std::scoped_lock lock(mutex_);
  Arrive(offer);
}

const Action& Atlas::Choose(const Offer& offer, uint32_t noise) {
  const std::scoped_lock lock(mutex_);
  State& state = states_.at(offer.state);
  const Goal goal = BestFrom(state);
  std::minstd_rand dice(noise);
  const Action* best = nullptr;
  int least = INT_MAX;
  for (const Action& action : offer.actions) {
    const Edge& edge = state.edges.at(action.key);
    const int cost = (&edge == goal.first ? std::min(goal.cost, CostOf(edge))
                                          : CostOf(edge)) +
                     static_cast<int>(dice() % kMostNoise);
    if (cost < least) std::tie(best, least) = std::pair(&action, cost);
  }
  if (&state.edges.at(best->key) == goal.first)
    goal.state->pursuits += kCostOfHop;
  return *best;
}

void Atlas::Learn(const Offer& offer, const Action& action,
                  const Result& result) {
  const std::scoped_lock lock(mutex_);
  Edge& edge = states_.at(offer.state).edges.at(action.key);
  if (result.state == 0 && !result.was_costly) {
    edge.leads_to = nullptr;
    edge.tally->penalty += kCostOfRepeat;
    return;
  }
  const bool gains = result.ran_new_code || (offer.screen->inside.blocks == 0 &&
                                             !states_.contains(result.state));
  turns_since_gain_ = gains ? 0 : turns_since_gain_ + 1;
  turns_since_new_ = edge.tally->taken == 0 ? 0 : turns_since_new_ + 1;
  if (edge.family != nullptr && edge.tally->taken == 0)
    edge.family->gains = gains ? 0 : edge.family->gains + 1;
  ++edge.taken;
  // The first time, any action runs new code.
  edge.tally->gains += gains && edge.tally->taken > 0 ? 1 : 0;
  ++edge.tally->taken;
  edge.tally->penalty =
      result.was_costly ? edge.tally->penalty + kCostOfTrouble : 0;
  edge.leads_to = result.state == 0 ? nullptr : &states_[result.state];
  edge.length = action.entry ? 3 : result.changed ? 4 : 1;
}

bool Atlas::IsNew(const Action& action) {
  const std::scoped_lock lock(mutex_);
  return tallies_[action.key].taken == 0;
}

int Atlas::CostFrom(size_t state) {
  const std::scoped_lock lock(mutex_);
  const auto found = states_.find(state);
  return found == states_.end() || found->second.edges.empty()
             ? 0
             : BestFrom(found->second).cost;
}

int Atlas::turns_since_gain() {
  const std::scoped_lock lock(mutex_);
  return turns_since_gain_;
}

int Atlas::turns_since_new() {
  const std::scoped_lock lock(mutex_);
  return turns_since_new_;
}

bool Atlas::Claim(const std::string& job) {
  const std::scoped_lock lock(mutex_);
  return jobs_.insert(job).second;
}

bool Atlas::IsClaimed(const std::string& job) {
  const std::scoped_lock lock(mutex_);
  return jobs_.contains(job);
}

void Atlas::Release(const std::string& job) {
  const std::scoped_lock lock(mutex_);
  jobs_.erase(job);
}

void Atlas::AddCoverage(const device::Coverage& coverage) {
  const std::scoped_lock lock(mutex_);
  const std::set<uint32_t> reached = std::exchange(coverage_, coverage).reached;
  coverage_.reached.insert(reached.begin(), reached.end());
  for (const std::string& activity : coverage.started)
    seen_.insert(base::Fold(ShortName(activity)));
}

void Atlas::NoteScreen(const ui::Screen& screen) {
  const std::scoped_lock lock(mutex_);
  seen_.insert(base::Fold(screen.ShortActivity()));
  for (const ui::Node& node : screen.nodes) {
    if (node.constant || !node.resource_name.empty())
      seen_.insert(
          base::Fold(node.text.empty() ? node.description : node.text));
  }
}

std::vector<std::string> Atlas::UnreachedOf(
    const std::vector<std::string>& declared) const {
  std::vector<std::string> unreached;
  for (const std::string& whole : declared) {
    const std::string name =
        &declared == &coverage_.activities ? ShortName(whole) : whole;
    if (!seen_.contains(base::Fold(name))) unreached.push_back(name);
  }
  return unreached;
}

std::vector<std::string> Atlas::UnreachedActivities() {
  const std::scoped_lock lock(mutex_);
  return UnreachedOf(coverage_.activities);
}

void Atlas::Favour(const std::vector<std::string>& classes) {
  const std::scoped_lock lock(mutex_);
  for (const std::string& name : classes) favoured_.insert(ShortName(name));
}

bool Atlas::IsFavoured(const std::string& activity) {
  const std::scoped_lock lock(mutex_);
  return favoured_.contains(activity);
}

std::vector<std::string> Atlas::Wanted() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> names = UnreachedOf(coverage_.activities);
  names.insert(names.end(), favoured_.begin(), favoured_.end());
  return names;
}

std::string Atlas::DescribeReached() {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> parts;
  if (coverage_.methods > 0)
    parts.push_back(
        fmt::format("{} % of the app's own methods",
                    100 * coverage_.reached.size() / coverage_.methods));
  for (const auto& [declared, what] :
       {std::pair{&coverage_.activities, "activities"},
        {&coverage_.entries, "menu items and preferences"}}) {
    if (!declared->empty())
      parts.push_back(fmt::format(
          "{} of {} {}", declared->size() - UnreachedOf(*declared).size(),
          declared->size(), what));
  }
  parts.push_back(
      fmt::format("{} screen{}", pages_.size(), pages_.size() == 1 ? "" : "s"));
  return base::Join(parts, ", ");
}

std::string Atlas::DescribeUnreached() {
  constexpr size_t kLongestList = 600;
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> names = UnreachedOf(coverage_.activities);
  for (const std::string& entry : UnreachedOf(coverage_.entries))
    names.push_back(base::Quote(entry, 40));
  return base::Shorten(base::Defuse(base::Clean(base::Join(names, ", "))),
                       kLongestList);
}

}  // namespace screenproof::explore
