#include "ui/target.h"

#include <algorithm>
#include <cstdlib>

#include "base/secrets.h"
#include "base/text.h"
#include "ui/lists.h"

namespace screenproof::ui {

namespace {

// The screen's rows, found once for all of its widgets.
class Describer {
 public:
  Describer(const Screen& screen, const std::vector<std::string>& titles)
      : screen_(screen),
        window_(screen.Window()),
        lists_(FindDataLists(screen)) {
    for (const std::string& title : titles) {
      for (const ListRow& row : FindRows(screen, title))
        own_rows_.emplace_back(title, row.node);
    }
    titles_ = titles;
  }

  Target Describe(const Node& node) const {
    constexpr size_t kLongestLabel = 80;
    Target target{.id = std::string(node.ShortId()),
                  .label = screen_.LabelOf(node),
                  .class_name = std::string(node.ShortClass()),
                  .is_field = node.editable,
                  .nth = static_cast<int>(std::count_if(
                      screen_.nodes.data(), &node,
                      [](const Node& other) { return other.editable; })),
                  .x = 100 * (node.bounds.center_x() - window_.left) /
                       std::max(1, window_.width()),
                  .y = 100 * (node.bounds.center_y() - window_.top) /
                       std::max(1, window_.height())};
    for (const auto& [title, row] : own_rows_) {
      if (row->Holds(node)) target.item = title;
    }
    if (const ListRow* const row = RowHolding(lists_, node);
        row != nullptr && target.item.empty() && !node.editable) {
      for (const std::string& text : SteadyTexts(screen_, *row->node))
        target.row.push_back(base::Mask(text));
    }
    target.label = base::Shorten(LabelFor(node, target), kLongestLabel);
    return target;
  }

 private:
  // The rest of a row's text, such as its date, is not the same next time.
  std::string LabelFor(const Node& node, const Target& target) const {
    for (const std::string& title : titles_) {
      if (TextShows(node.editable ? node.Value() : target.label, title) &&
          !TextShows(node.description, title))
        return title;
    }
    if (node.editable && target.label == node.text && !node.showing_hint)
      return "";
    std::string label = base::Mask(target.label);
    return !target.row.empty() && base::Contains(label, target.row.front())
               ? target.row.front()
               : label;
  }

  const Screen& screen_;
  Rect window_;
  std::vector<List> lists_;
  std::vector<std::string> titles_;
  std::vector<std::pair<std::string, const Node*>> own_rows_;
};

// Counters and times in a label change.
std::string Letters(const std::string& label) {
  const std::string letters = base::WithoutDigits(base::Fold(label));
  return base::Trim(letters).empty() ? label : letters;
}

bool IsInRowOf(const Target& wanted, const Target& found, const Screen& screen,
               const Node& node) {
  if (!wanted.item.empty()) return !found.item.empty();
  // A list of one row is not known as a list.
  const Node* const around =
      found.row.empty() ? screen.ControlOf(node) : nullptr;
  const std::vector<std::string> texts =
      around != nullptr ? screen.TextsIn(*around) : found.row;
  return std::ranges::all_of(wanted.row, [&](const std::string& text) {
    return std::ranges::count(texts, text) > 0;
  });
}

// How a widget agrees with a target, the weightiest first.
struct Fit {
  bool label = false;
  bool id = false;
  bool class_name = false;
  bool digits = false;
  int nearness = 0;

  auto operator<=>(const Fit&) const = default;
};

std::optional<Fit> FitOf(const Target& wanted, const Target& found,
                         const Screen& screen, const Node& node) {
  // In percent of the window. A widget with no name may have moved this far.
  constexpr int kFarthest = 20;
  if (!IsInRowOf(wanted, found, screen, node)) return std::nullopt;
  const bool in_row = !wanted.item.empty() || !wanted.row.empty();
  const int distance = wanted.is_field
                           ? kFarthest * std::abs(wanted.nth - found.nth)
                           : std::abs(wanted.x - found.x) +
                                 (in_row ? 0 : std::abs(wanted.y - found.y));
  const Fit fit{
      !wanted.label.empty() && Letters(wanted.label) == Letters(found.label),
      !wanted.id.empty() && wanted.id == found.id,
      wanted.class_name == found.class_name, wanted.label == found.label,
      -distance};
  // Every dialog has a button1, and every entry of a menu the same id.
  const bool id_tells =
      fit.id && (wanted.label.empty() ||
                 (wanted.label != wanted.item && !screen.IsPopup() &&
                  !node.id.starts_with("android:") &&
                  std::ranges::count(screen.nodes, node.id, &Node::id) == 1));
  const bool unnamed_twin = wanted.label.empty() && wanted.id.empty() &&
                            found.label.empty() && fit.class_name &&
                            distance < kFarthest;
  return fit.label || id_tells || unnamed_twin ? std::optional(fit)
                                               : std::nullopt;
}

bool CanBeTouched(const Screen& screen, const Node& node,
                  const Target& wanted) {
  const Node* const parent = screen.ParentOf(node);
  const bool is_part = (node.children.empty() && !wanted.label.empty()) ||
                       (parent != nullptr && parent->IsScroller());
  return node.editable == wanted.is_field && node.enabled &&
         !node.bounds.empty() &&
         (node.editable || node.clickable || node.long_clickable ||
          node.scrollable || is_part || RoleOf(node) == Role::kSlider ||
          !node.id.empty());
}

bool CountsPlaces(const Query& query) {
  return query.kind == Query::Kind::kNth ||
         std::ranges::any_of(query.operands, &CountsPlaces);
}

}  // namespace

std::string Target::ToString() const {
  constexpr size_t kLongestShown = 40;
  if (!label.empty()) return base::Quote(label, kLongestShown);
  if (!id.empty()) return "id " + base::Quote(id);
  return selector ? selector->ToString()
                  : "an unnamed " + base::Quote(class_name);
}

Target TargetFor(const Screen& screen, const Node& node,
                 const std::vector<std::string>& titles) {
  return Describer(screen, titles).Describe(node);
}

Located Locate(const Target& target, const Screen& screen) {
  const bool was_found = !target.class_name.empty();
  if (target.selector) {
    const std::vector<const Node*> found = target.selector->FindAll(screen);
    // The same place may hold another row by now.
    const bool by_row =
        was_found && !target.row.empty() && CountsPlaces(*target.selector);
    if (found.size() == 1 && !by_row) return {found.front()};
    if (!was_found) return {};
  }
  std::vector<std::string> titles = {target.item};
  if (target.is_field) titles.push_back(target.label);
  const Describer describer(screen, titles);
  Located best;
  std::optional<Fit> best_fit;
  for (const Node& node : screen.nodes) {
    if (!CanBeTouched(screen, node, target)) continue;
    const Target found = describer.Describe(node);
    const std::optional<Fit> fit = FitOf(target, found, screen, node);
    if (!fit || fit < best_fit) continue;
    if (fit > best_fit) {
      best = {&node};
      best_fit = fit;
    } else if (!best.node->Holds(node)) {
      best.is_ambiguous = !found.row.empty() || !found.item.empty();
      const int y = describer.Describe(*best.node).y;
      if (std::abs(found.y - target.y) < std::abs(y - target.y))
        best.node = &node;
    }
  }
  return best;
}

}  // namespace screenproof::ui
