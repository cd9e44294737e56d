#include "ui/picker.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "ui/name.h"

namespace screenproof::ui {

namespace {

constexpr int kShortestMonth = 28;
constexpr int kDaysOfLongestMonth = 31;
constexpr int kHoursOnFace = 12;
constexpr int kHoursOfDay = 24;
constexpr int kMostPartsOfCell = 5;

// The longest run of small widgets that count up by one.
std::vector<Cell> LongestCount(std::span<const Node> nodes, int highest) {
  std::vector<Cell> longest;
  std::vector<Cell> run;
  for (const Node& node : nodes) {
    if (node.bounds.empty() || node.editable ||
        node.end - node.index > kMostPartsOfCell ||
        node.bounds.width() > 3 * node.bounds.height() ||
        (!run.empty() && run.back().node->Holds(node)))
      continue;
    // "15", or "Tuesday, December 15, 2026", in which the month may be a number
    // too.
    std::vector<int> numbers =
        base::IntegersIn(node.text.empty() ? node.description : node.text);
    std::erase_if(numbers, [&](int number) { return number > highest; });
    if (numbers.empty()) continue;
    if (!run.empty() &&
        std::ranges::count(numbers, run.back().number + 1) > 0) {
      run.push_back({&node, run.back().number + 1});
    } else {
      // A run begins at its lowest number, or at the twelve.
      run = {{&node, std::ranges::min(numbers)}};
    }
    if (run.size() > longest.size()) longest = run;
  }
  return longest;
}

}  // namespace

std::vector<Cell> DaysIn(std::span<const Node> nodes) {
  std::vector<Cell> days = LongestCount(nodes, kDaysOfLongestMonth);
  return days.size() >= kShortestMonth ? days : std::vector<Cell>();
}

std::vector<Cell> HoursIn(std::span<const Node> nodes) {
  std::vector<Cell> hours = LongestCount(nodes, kHoursOfDay);
  // The twelve may come first.
  return hours.size() >= kHoursOnFace - 1 && hours.size() <= kHoursOfDay
             ? hours
             : std::vector<Cell>();
}

std::optional<Keypad> FindKeypad(const Screen& screen) {
  Keypad pad;
  for (const Node& node : screen.nodes) {
    if (node.text.size() == 1 && node.text[0] >= '0' && node.text[0] <= '9' &&
        !node.editable && screen.ControlOf(node) != nullptr)
      pad.digits[node.text[0] - '0'] = &node;
  }
  if (std::ranges::count(pad.digits, nullptr) > 0) return std::nullopt;
  // Keys stand in rows of three, unlike the numbers of a rating or a calendar.
  const auto column = [&](int digit) {
    return pad.digits[digit]->bounds.center_x();
  };
  const int slack = pad.digits[5]->bounds.width() / 2;
  if (std::abs(column(2) - column(5)) > slack ||
      std::abs(column(5) - column(8)) > slack || column(4) >= column(5))
    return std::nullopt;
  const int top =
      std::min(pad.digits[1]->bounds.top, pad.digits[7]->bounds.top);
  for (const Node& node : screen.nodes) {
    if ((node.text == "." || node.text == ",") && node.bounds.top >= top)
      pad.point = &node;
    if (IsTappable(screen, node) &&
        (screen.LabelOf(node) == "⌫" ||
         Name(screen, node).Means(words::Meaning::kErase)))
      pad.erase = &node;
    if (node.bounds.bottom <= top && node.children.empty() &&
        base::NumbersIn(node.text).size() == 1 &&
        base::Words(node.text).size() <= 3 &&
        (pad.display == nullptr ||
         node.bounds.height() >= pad.display->bounds.height()))
      pad.display = &node;
  }
  return pad;
}

void MarkKeypadDisplay(Screen& screen) {
  // Android's InputType for a number, and its flag for a fraction.
  constexpr int kWholeNumber = 2;
  constexpr int kWithFraction = 0x2000;
  const std::optional<Keypad> pad = FindKeypad(screen);
  if (!pad || pad->display == nullptr) return;
  Node& display = screen.nodes[pad->display->index];
  display.editable = display.is_keyed = true;
  display.input_type =
      kWholeNumber | (pad->point == nullptr ? 0 : kWithFraction);
}

}  // namespace screenproof::ui
