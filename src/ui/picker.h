// The parts of date pickers, clocks and keypads, known by their numbers and so
// in any toolkit and language.

#ifndef SCREENPROOF_UI_PICKER_H_
#define SCREENPROOF_UI_PICKER_H_

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "ui/screen.h"

namespace screenproof::ui {

// A day of a calendar, or an hour of a clock.
struct Cell {
  const Node* node;
  int number;
};

// The days of the month that shows, in order, or none.
std::vector<Cell> DaysIn(std::span<const Node> nodes);

// The hours on a clock's face, or none.
std::vector<Cell> HoursIn(std::span<const Node> nodes);

// The app's own keys for typing a number.
struct Keypad {
  std::array<const Node*, 10> digits = {};
  // Each of these may be null.
  const Node* point = nullptr;
  const Node* erase = nullptr;
  // The label that shows what was keyed.
  const Node* display = nullptr;
};
std::optional<Keypad> FindKeypad(const Screen& screen);

// Makes a keypad's display a field, so that it is read and filled as any other.
void MarkKeypadDisplay(Screen& screen);

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_PICKER_H_
