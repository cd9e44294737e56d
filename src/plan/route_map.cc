#include "plan/route_map.h"

#include <algorithm>
#include <utility>

namespace screenproof::plan {

void RouteMap::Offer(const std::string& state,
                     const std::map<std::string, Offering>& moves) {
  std::map<std::string, Edge>& edges = edges_[state];
  for (auto& [move, edge] : edges) edge.score = 0;
  for (const auto& [move, offering] : moves) {
    edges[move].score = offering.score;
    edges[move].passes = offering.passes;
  }
  Evaluate();
}

void RouteMap::NoteArrival(const std::string& from, const std::string& move,
                           const std::string& to) {
  edges_[from][move].targets.insert(to);
  NoteEnd(from, move);
}

void RouteMap::NoteEnd(const std::string& from, const std::string& move) {
  edges_[from][move].was_tried = true;
  Evaluate();
}

int RouteMap::ValueOf(const std::string& state) const {
  const auto value = values_.find(state);
  return value == values_.end() ? 0 : value->second;
}

int RouteMap::ValueOf(const std::string& state, const std::string& move) const {
  return ValueOf(edges_.at(state).at(move));
}

int RouteMap::ValueOf(const Edge& edge) const {
  // What lies behind a guess is less sure than its own words say, since any
  // page may have an "Add".
  constexpr int kMostGain = 2;
  constexpr int kCostOfStep = 1;
  if (!edge.was_tried || edge.score == 0) return edge.score;
  int best = 0;
  for (const std::string& target : edge.targets)
    best = std::max(best, ValueOf(target) - kCostOfStep);
  return edge.passes ? best : std::min(best, edge.score * kMostGain);
}

// Values only rise from zero, so a circle of tried moves is worth nothing.
void RouteMap::Evaluate() {
  // Less than any guess.
  constexpr int kScoreBesideWayPast = 5;
  for (auto& [state, edges] : edges_) {
    const bool was_passed =
        std::ranges::any_of(edges, [&, &state = state](const auto& entry) {
          return entry.second.passes && entry.second.targets.size() >
                                            entry.second.targets.count(state);
        });
    for (auto& [move, edge] : edges) {
      if (was_passed && !edge.was_tried)
        edge.score = std::min(edge.score, kScoreBesideWayPast);
    }
  }
  values_.clear();
  for (bool has_risen = true; std::exchange(has_risen, false);) {
    for (const auto& [state, edges] : edges_) {
      int& value = values_[state];
      for (const auto& [move, edge] : edges) {
        const int reached = ValueOf(edge);
        has_risen |= reached > value;
        value = std::max(value, reached);
      }
    }
  }
}

}  // namespace screenproof::plan
