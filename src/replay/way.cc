#include "replay/way.h"

#include <algorithm>
#include <climits>

#include "session/deed.h"
#include "ui/compare.h"

namespace screenproof::replay {

namespace {

using Kind = ui::Step::Kind;

bool IsSamePlace(const ui::Screen& a, const ui::Screen& b) {
  return ui::Same(a, b, ui::Level::kList);
}

// A row may have to be scrolled to.
bool CanTake(const ui::Moment& moment, const ui::Screen& screen) {
  const std::optional<ui::Target>& target = moment.step.target;
  return !target || ui::Locate(*target, screen).node != nullptr ||
         (screen.ScrollsVertically() &&
          (!target->row.empty() || !target->item.empty()));
}

}  // namespace

Way::Way(const ui::Trace& trace, const ui::Screen& list, bool data_lasts) {
  // What the test typed where the app starts, such as a PIN.
  ui::Trace unlocking;
  for (const ui::Moment& moment : trace) {
    const bool unlocks =
        moment.warrant->is_tests() && !moment.Is(Kind::kBack) &&
        ui::Same(*moment.before, *trace.front().before, ui::Level::kPage) &&
        !ui::Same(*moment.before, list, ui::Level::kPage);
    if (!unlocks) unlocking.clear();
    const bool leaves =
        !ui::Same(*moment.before, *moment.after, ui::Level::kPage);
    if (unlocks && (moment.Is(Kind::kType) || !unlocking.empty() || !leaves)) {
      unlocking.push_back(moment);
      if (leaves) hops_.push_back({std::exchange(unlocking, {})});
    }
    const bool is_way = moment.Is(Kind::kTap) || moment.Is(Kind::kMenu) ||
                        moment.Is(Kind::kLink) || moment.step.SwipesSideways();
    if (!is_way || !moment.ChangedScreen()) continue;
    // A notice may have to be confirmed at each launch.
    const session::Deed deed = session::DeedOf(moment);
    const bool is_notice = moment.Is(Kind::kTap) && moment.before->IsPopup() &&
                           IsSamePlace(*moment.before, *trace.front().before);
    if (deed <= session::Deed::kMayOpen || is_notice ||
        (deed == session::Deed::kUnknown && !data_lasts))
      hops_.push_back({{moment}});
  }

  // Breadth first, backwards from the list.
  std::vector<const Hop*> reached = {nullptr};
  for (int distance = 1; !reached.empty(); ++distance) {
    std::vector<const Hop*> further;
    for (Hop& hop : hops_) {
      const ui::Screen& after = *hop.steps.back().after;
      const auto leads_to = [&](const Hop* next) {
        if (next == nullptr) return IsSamePlace(after, list);
        const ui::Moment& first = next->steps.front();
        return IsSamePlace(after, *first.before) && CanTake(first, after);
      };
      if (hop.distance != INT_MAX ||
          IsSamePlace(*hop.steps.front().before, list) ||
          std::ranges::none_of(reached, leads_to))
        continue;
      hop.distance = distance;
      further.push_back(&hop);
    }
    reached = std::move(further);
  }
  std::erase_if(hops_, [](const Hop& hop) { return hop.distance == INT_MAX; });
  std::ranges::stable_sort(hops_, {}, &Hop::distance);
}

ui::Trace Way::Next(const ui::Screen& screen) {
  const auto hop = std::ranges::find_if(hops_, [&](const Hop& one) {
    const ui::Moment& first = one.steps.front();
    // What a page offers may have changed with its data.
    const bool is_named =
        first.step.target && !first.step.target->label.empty();
    return (is_named ? ui::PageOf(*first.before) == ui::PageOf(screen)
                     : ui::Same(*first.before, screen, ui::Level::kPage)) &&
           CanTake(first, screen);
  });
  if (hop == hops_.end()) return {};
  ui::Trace steps = std::move(hop->steps);
  hops_.erase(hop);
  return steps;
}

bool IsFromList(const ui::Moment& moment, const ui::Trace& trace) {
  const ui::Moment* last = &moment;
  for (const ui::Moment& other : trace) {
    if (other.effect != moment.effect) continue;
    if (&other < &moment && session::DeedOf(other) >= session::Deed::kChanges &&
        !other.before->IsPopup())
      return false;
    last = &other;
  }
  return IsSamePlace(*moment.before, *last->after);
}

}  // namespace screenproof::replay
