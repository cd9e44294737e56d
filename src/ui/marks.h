// Set-of-Mark: the widgets that matter, numbered in reading order, so that a
// finding or a model can name one.

#ifndef SCREENPROOF_UI_MARKS_H_
#define SCREENPROOF_UI_MARKS_H_

#include <string>
#include <vector>

#include "ui/drawing.h"
#include "ui/neighbors.h"
#include "ui/screen.h"

namespace screenproof::ui {

class Marks {
 public:
  // Widgets that all lie in one place take quadratic time.
  static constexpr size_t kMost = 2000;

  // Keeps controls, texts and images that are large enough and not decoration,
  // and orders them by a depth-first walk from each to its nearest neighbour.
  // The screen must outlive the marks.
  explicit Marks(const Screen& screen);

  const std::vector<const Node*>& nodes() const { return nodes_; }
  // Whether the screen has more widgets than were given a mark.
  bool is_over_limit() const { return kept_.size() > kMost; }
  // Numbers start at 1. These give null and 0 for what has no mark.
  const Node* NodeOf(int number) const;
  int NumberOf(int node_index) const;

  // Those that share a pixel with a box, in the hierarchy's order.
  std::vector<const Node*> Meeting(const Rect& box) const;

  std::vector<Outline> Outlines() const;
  // A line for each mark: number, class, text, id, bounds and state.
  std::string Table() const;

 private:
  const Screen& screen_;
  // In the hierarchy's order, and in reading order.
  std::vector<const Node*> kept_;
  Neighbors neighbors_;
  std::vector<const Node*> nodes_;
};

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_MARKS_H_
