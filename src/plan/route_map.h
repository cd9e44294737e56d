// The states that a search has seen, and what each move there has led to. It
// says which move leads toward the most promising one that is untried,
// anywhere.

#ifndef SCREENPROOF_PLAN_ROUTE_MAP_H_
#define SCREENPROOF_PLAN_ROUTE_MAP_H_

#include <map>
#include <set>
#include <string>

namespace screenproof::plan {

class RouteMap {
 public:
  struct Offering {
    int score = 0;
    // Whether it gets past a notice or an introduction. Once one such move has,
    // the others there are of no interest.
    bool passes = false;
  };

  // Replaces the moves that a state offers. What is known of them stays.
  void Offer(const std::string& state,
             const std::map<std::string, Offering>& moves);

  void NoteArrival(const std::string& from, const std::string& move,
                   const std::string& to);
  // The move was made, and nothing came of it.
  void NoteEnd(const std::string& from, const std::string& move);

  // The best that can be reached, in the points of plan/scores.h, or 0.
  int ValueOf(const std::string& state) const;
  int ValueOf(const std::string& state, const std::string& move) const;

 private:
  struct Edge {
    int score = 0;
    bool passes = false;
    bool was_tried = false;
    std::set<std::string> targets;
  };

  int ValueOf(const Edge& edge) const;
  void Evaluate();

  std::map<std::string, std::map<std::string, Edge>> edges_;
  std::map<std::string, int> values_;
};

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_ROUTE_MAP_H_
