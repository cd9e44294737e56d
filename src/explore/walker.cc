#include "explore/walker.h"

#include <algorithm>
#include <array>
#include <deque>
#include <tuple>

#include "base/text.h"
#include "oracle/list/dum.h"
#include "plan/planner.h"
#include "plan/values.h"
#include "plan/vocabulary.h"
#include "ui/web.h"

namespace screenproof::explore {
namespace {

using Kind = ui::Action::Kind;
using plan::Meaning;

constexpr int kUnreachable = 1000;

// A whole page scrolls, so only its lists are taken for data.
bool IsInWebList(const ui::Screen& screen, const ui::Node& node) {
  const ui::Node* const list = screen.ScrollerOf(node);
  return list != nullptr && list->ShortClass() == "ListView";
}

// The app's own words, without data.
std::string ConstantName(const ui::Screen& screen, const ui::Node& node) {
  std::string name = node.class_name + node.id;
  for (int i = node.index; i < std::min(node.end, node.index + 6); ++i) {
    if (screen[i].constant && !screen[i].editable) return name + screen[i].text;
  }
  std::string description =
      screen.ScrollerOf(node) == nullptr ? node.description : "";
  if (ui::IsWebPage(screen) && !node.editable && !IsInWebList(screen, node))
    description = screen.LabelOf(node);
  std::erase_if(description, [](char c) { return c >= '0' && c <= '9'; });
  return name + description;
}

std::string KeyOf(const ui::Action& action) {
  return std::to_string(static_cast<int>(action.kind)) +
         (action.node() == nullptr || action.IsScroll()
              ? ""
              : ConstantName(*action.screen, *action.node()));
}

// A row that is not the app's own text is somebody's item.
bool IsData(const ui::Screen& screen, const ui::Node& node) {
  if (ui::IsWebPage(screen)) return IsInWebList(screen, node);
  return screen.ScrollerOf(node) != nullptr &&
         std::none_of(&node, &node + (node.end - node.index),
                      [](const ui::Node& part) {
                        return part.constant && !part.text.empty();
                      });
}

bool MayChangeData(const ui::Screen& screen, const ui::Node& node) {
  const plan::Name name(screen, node);
  const bool leads_on = std::ranges::any_of(
      std::array{Meaning::kDetour, Meaning::kMore, Meaning::kDrawer,
                 Meaning::kUp, Meaning::kCancel, Meaning::kSearch},
      [&](Meaning meaning) { return name.Means(meaning); });
  return IsData(screen, node) || !leads_on || name.Means(Meaning::kDelete) ||
         std::any_of(&node, &node + (node.end - node.index),
                     [](const ui::Node& part) { return part.checkable; });
}

bool HasMenuButton(const ui::Screen& screen) {
  return std::ranges::any_of(screen.nodes, [&](const ui::Node& node) {
    return node.clickable && plan::Name(screen, node).Means(Meaning::kMore);
  });
}

}  // namespace

std::string StateOf(const ui::Screen& screen) {
  std::set<std::string> parts;
  for (const ui::Node& node : screen.nodes) {
    const ui::Node* const list = screen.ScrollerOf(node);
    // What scrolls differs with the position, unless it is all that there is.
    // A page's fields and menus tell that it has changed.
    const bool marks_page = ui::IsWebPage(screen) &&
                            (node.editable || node.drawing_order > 0) &&
                            !IsInWebList(screen, node);
    if (list == nullptr || !list->scrollable || marks_page) {
      if (node.clickable || node.editable || node.constant)
        parts.insert(ConstantName(screen, node));
    }
    if (node.selected && node.constant) parts.insert("*" + node.text);
  }
  return base::Sha256(screen.activity +
                      base::Join({parts.begin(), parts.end()}, "|"));
}

void Walker::Trust(const std::vector<ui::Action>& steps) {
  std::vector<std::string> way;
  for (const ui::Action& step : steps) {
    const bool may_send =
        std::ranges::any_of(own_titles_, [&](const std::string& title) {
          return plan::FieldHolding(*step.screen, title) != nullptr;
        });
    if (step.kind == Kind::kType) {
      ways_to_forms_.insert(way.begin(), way.end());
      if (!step.text.empty()) own_titles_.push_back(step.text);
    } else if (may_send) {
      way.clear();
    } else if (step.kind == Kind::kTap && !IsData(*step.screen, *step.node()) &&
               !step.node()->checkable &&
               !plan::Name(*step.screen, *step.node())
                    .Means(Meaning::kDelete)) {
      way.push_back(step.screen->activity + step.Key());
    }
  }
}

bool Walker::IsSafe(const ui::ScreenPtr& screen, const ui::Node& node) const {
  if (!MayChangeData(*screen, node)) return true;
  const plan::Name name(*screen, node);
  if (!ui::IsWebPage(*screen) || name.Means(Meaning::kDelete) || node.checkable)
    return false;
  const bool in_own_row =
      std::ranges::any_of(own_titles_, [&](const std::string& title) {
        return std::ranges::any_of(
            oracle::FindRows(*screen, title), [&](const oracle::ListRow& row) {
              return row.node->Holds(node) &&
                     (oracle::TextShows(screen->LabelOf(node), title) ||
                      &node == row.node || name.Means(Meaning::kMore) ||
                      name.Means(Meaning::kEdit) || name.Means(Meaning::kOpen));
            });
      });
  // A link to another page is the one thing that takes a long press there.
  return in_own_row || (node.long_clickable && !IsData(*screen, node)) ||
         ways_to_forms_.contains(
             screen->activity +
             ui::Action{Kind::kTap, screen, node.index, ""}.Key());
}

std::vector<ui::Action> Walker::Choices(const ui::ScreenPtr& screen) {
  constexpr const char* kTexts[] = {"Garden party", "Tom & Ann's list",
                                    "Call the dentist about Thursday",
                                    "50% off"};
  std::vector<ui::Action> choices = {{Kind::kBack, screen, -1, ""}};
  if (screen->ScrollsVertically())
    choices.push_back(
        {Kind::kScrollDown, screen, screen->MainScroller()->index, ""});
  // Old apps have no button for their menu.
  if (!screen->IsPopup() && !HasMenuButton(*screen) && !ui::IsWebPage(*screen))
    choices.push_back({Kind::kMenu, screen, -1, ""});
  const auto add_swipes = [&](const ui::Node& node) {
    for (const Kind kind : {Kind::kSwipeLeft, Kind::kSwipeRight}) {
      if (!only_looks_) choices.push_back({kind, screen, node.index, ""});
    }
  };
  for (const ui::Node& node : screen->nodes) {
    if (!node.enabled || node.bounds.empty()) continue;
    if (node.scrollable && base::Contains(node.class_name, "Pager"))
      add_swipes(node);
    if (node.editable && !node.password && !only_looks_) {
      const std::optional<std::string> text =
          plan::TakesFreeText(*screen, node) ? kTexts[Roll(std::size(kTexts))]
                                             : plan::FillerFor(*screen, node);
      if (text) choices.push_back({Kind::kType, screen, node.index, *text});
    }
    if (!plan::IsTappable(*screen, node) ||
        plan::Name(*screen, node).IsDangerous() ||
        (only_looks_ && !IsSafe(screen, node)))
      continue;
    choices.push_back({Kind::kTap, screen, node.index, ""});
    if (!only_looks_ && screen->ScrollerOf(node) != nullptr &&
        !node.children.empty() && (node.long_clickable || !node.clickable) &&
        !screen->IsPopup())
      choices.push_back({Kind::kLongPress, screen, node.index, ""});
    if (IsData(*screen, node) && !screen->IsPopup() &&
        !screen->TextsIn(node).empty() &&
        node.bounds.width() * 3 > screen->Window().width() * 2)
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

ui::Action Walker::Next(const ui::ScreenPtr& screen) {
  const std::string here = StateOf(*screen);
  if (last_ != nullptr) last_->leads_to = here;
  State& state = graph_[here];
  const std::vector<ui::Action> choices = Choices(screen);
  std::vector<std::tuple<int, size_t, size_t>> ranks;
  for (size_t i = 0; i < choices.size(); ++i) {
    const ui::Action& action = choices[i];
    const Edge& edge = state[KeyOf(action)];
    // A form is filled before it is sent, and a page is left last.
    const int order =
        action.kind == Kind::kType && action.node()->Value().empty() ? 0
        : action.kind == Kind::kBack                                 ? 2
                                                                     : 1;
    const int rank =
        edge.taken == 0 ? order
        : order == 0 && Roll(2) == 0
            ? 1
            : 3 + edge.taken + 2 * std::min(4, DistanceToNew(edge.leads_to));
    ranks.emplace_back(rank, Roll(kUnreachable), i);
  }
  const ui::Action& chosen = choices[std::get<2>(std::ranges::min(ranks))];
  last_ = &state[KeyOf(chosen)];
  steps_since_new_ = last_->taken++ == 0 ? 0 : steps_since_new_ + 1;
  return chosen;
}

bool Walker::IsExhausted() const {
  constexpr int kPatience = 60;
  return steps_since_new_ > kPatience;
}

}  // namespace screenproof::explore
