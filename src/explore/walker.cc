#include "explore/walker.h"

#include <algorithm>
#include <array>
#include <deque>
#include <tuple>

#include "base/text.h"
#include "plan/planner.h"
#include "plan/values.h"
#include "ui/compare.h"
#include "ui/lists.h"
#include "ui/name.h"

namespace screenproof::explore {
namespace {

using Kind = ui::Step::Kind;

constexpr int kUnreachable = 1000;

std::string KeyOf(const ui::Screen& screen, const plan::Move& move) {
  return std::string(ui::About(move.kind).words) +
         (move.widget == nullptr || move.kind == Kind::kScrollDown
              ? ""
              : ui::ConstantName(screen, *move.widget));
}

// A row that is not the app's own text is an item.
bool IsData(const ui::Screen& screen, const ui::Node& node) {
  const ui::Node* const list = screen.ScrollerOf(node);
  // A whole web page scrolls, so only its lists count.
  return list != nullptr &&
         (!node.is_web() || ui::RoleOf(*list) == ui::Role::kList) &&
         std::ranges::none_of(screen.Subtree(node), &ui::Node::constant);
}

bool HasMenuButton(const ui::Screen& screen) {
  return std::ranges::any_of(screen.nodes, [&](const ui::Node& node) {
    return node.clickable &&
           ui::Name(screen, node).Means(words::Meaning::kMore);
  });
}

}  // namespace

std::vector<std::string> Walker::Texts() {
  return {"Garden party", "Tom & Ann's list", "Ask the dentist about Thursday",
          "50% off"};
}

std::vector<plan::Move> Walker::Choices(const ui::Screen& screen) {
  std::vector<plan::Move> choices = {{Kind::kBack}};
  if (screen.ScrollsVertically())
    choices.push_back({Kind::kScrollDown, screen.MainScroller()});
  // Old apps have no button for their menu.
  if (!screen.IsPopup() && !HasMenuButton(screen) &&
      screen.MainOrigin() != ui::Origin::kWeb)
    choices.push_back({Kind::kMenu});
  const auto add_swipes = [&](const ui::Node& node) {
    for (const Kind kind : {Kind::kSwipeLeft, Kind::kSwipeRight})
      choices.push_back({kind, &node});
  };
  for (const ui::Node& node : screen.nodes) {
    if (!node.enabled || node.bounds.empty()) continue;
    if (node.scrollable && ui::RoleOf(node) == ui::Role::kPager)
      add_swipes(node);
    if (node.editable && !node.password) {
      const ui::Entry entry{{&node, ui::KindOfField(screen, node)}, nullptr};
      if (!ui::IsSearchField(screen, node))
        choices.push_back({Kind::kType, &node, 0,
                           plan::TakesFreeText(screen, node)
                               ? Texts()[Roll(Texts().size())]
                               : plan::ValuesFor(entry, "", 0).front()});
    }
    if (!ui::IsTappable(screen, node)) continue;
    choices.push_back({Kind::kTap, &node});
    if (screen.IsPopup() || node.is_web()) continue;
    if (screen.ScrollerOf(node) != nullptr && !node.children.empty() &&
        (node.long_clickable || !node.clickable))
      choices.push_back({Kind::kLongPress, &node});
    if (IsData(screen, node) && !screen.TextsIn(node).empty() &&
        node.bounds.width() * 3 > screen.Window().width() * 2)
      add_swipes(node);
  }
  return choices;
}

int Walker::DistanceToNew(const std::string& from) const {
  std::set<std::string> seen = {from};
  for (std::deque<std::pair<std::string, int>> queue = {{from, 0}};
       !queue.empty(); queue.pop_front()) {
    const auto state = graph_.find(queue.front().first);
    if (state == graph_.end()) continue;
    for (const auto& [key, edge] : state->second) {
      if (edge.taken == 0) return queue.front().second;
      if (seen.insert(edge.leads_to).second)
        queue.emplace_back(edge.leads_to, queue.front().second + 1);
    }
  }
  return kUnreachable;
}

ui::Step Walker::Next(const ui::ScreenPtr& screen, const session::Guard& guard,
                      const ui::Warrant& warrant) {
  const std::string here = ui::Identity(*screen, ui::Level::kState);
  if (last_ != nullptr) last_->leads_to = here;
  State& state = graph_[here];
  std::vector<plan::Move> choices = Choices(*screen);
  std::erase_if(choices, [&](const plan::Move& move) {
    if (guard.WhyNot(move.kind, move.widget).empty()) return false;
    if (move.kind == Kind::kTap && !IsData(*screen, *move.widget) &&
        !screen->LabelOf(*move.widget).empty() &&
        session::DeedOf(*screen, *move.widget, words::Noun()) >=
            session::Deed::kUnknown)
      refused_.insert(base::Quote(screen->LabelOf(*move.widget), 40));
    return true;
  });
  std::vector<std::tuple<int, size_t, size_t>> ranks;
  for (size_t i = 0; i < choices.size(); ++i) {
    const plan::Move& action = choices[i];
    const Edge& edge = state[KeyOf(*screen, action)];
    // A form is filled before it is sent, and a page is left last.
    const int order =
        action.kind == Kind::kType && action.widget->Value().empty() ? 0
        : action.kind == Kind::kBack                                 ? 2
                                                                     : 1;
    const int rank =
        edge.taken == 0 ? order
        : order == 0 && Roll(2) == 0
            ? 1
            : 3 + edge.taken + 2 * std::min(4, DistanceToNew(edge.leads_to));
    ranks.emplace_back(rank, Roll(kUnreachable), i);
  }
  const plan::Move& chosen = choices[std::get<2>(std::ranges::min(ranks))];
  last_ = &state[KeyOf(*screen, chosen)];
  steps_since_new_ = last_->taken++ == 0 ? 0 : steps_since_new_ + 1;
  ui::Step step{.kind = chosen.kind, .text = chosen.text};
  if (chosen.widget != nullptr)
    step.target = ui::TargetFor(*screen, *chosen.widget, warrant.titles);
  return step;
}

bool Walker::IsExhausted() const {
  constexpr int kPatience = 60;
  return steps_since_new_ > kPatience;
}

}  // namespace screenproof::explore
