#include "ui/name.h"

#include <algorithm>
#include <iterator>

#include "base/text.h"
#include "ui/lists.h"

namespace screenproof::ui {

using words::Meaning;

Name::Name(const Screen& screen, const Node& node)
    : id_(base::Words(node.ShortId())) {
  std::string label = screen.LabelOf(node);
  if (!node.text.empty() && node.description != node.text)
    label += " " + node.description;
  label_ = base::Words(base::ReplaceAll(label, "&", " and "));
  // Beside a minus it counts up.
  if (base::Trim(label) == "+" &&
      std::ranges::count(screen.nodes, "-", &Node::text) == 0)
    label_ = {"add"};
  // An icon's id often says more than that of the button around it.
  if (node.children.size() == 1 && label_.empty())
    std::ranges::move(base::Words(screen[node.children.front()].ShortId()),
                      std::back_inserter(id_));
  if (label_.empty())
    std::ranges::move(base::Words(node.code_names), std::back_inserter(id_));
  // These two say where a control is, not what it does.
  const size_t id_words = id_.size();
  std::erase_if(id_, [&](const std::string& word) {
    return word == "view" || (word == "menu" && id_words > 1 && has_label());
  });
  // A text's resource name is in English, whatever the text is in.
  const auto parts = screen.Subtree(node);
  const auto named = std::ranges::find_if(
      parts, [](const Node& part) { return !part.resource_name.empty(); });
  if (named != parts.end() && has_label() &&
      (named->index == node.index || screen.TextsIn(node).size() == 1))
    std::ranges::move(base::Words(named->resource_name),
                      std::back_inserter(id_));
}

bool Name::Means(Meaning meaning) const {
  return LabelMeans(meaning) || words::Has(id_, meaning);
}

bool Name::LabelMeans(Meaning meaning) const {
  return words::Has(label_, meaning);
}

bool Name::Mentions(const words::Noun& noun) const {
  return noun.IsIn(label_) || noun.IsIn(id_);
}

bool Name::LabelMentions(const words::Noun& noun) const {
  return noun.IsIn(label_);
}

bool Name::HasAnyOf(const words::Words& wanted) const {
  return std::ranges::find_first_of(label_, wanted) != label_.end() ||
         std::ranges::find_first_of(id_, wanted) != id_.end();
}

bool Name::Sends() const {
  return Means(Meaning::kSave) || Means(Meaning::kSubmit);
}

words::Words Name::Unrelated(std::initializer_list<Meaning> meanings,
                             const words::Noun& noun) const {
  return words::Without(words::Without(noun.Without(label_), meanings),
                        {Meaning::kFiller});
}

bool IsTappable(const Screen& screen, const Node& node) {
  const Node* const parent = screen.ParentOf(node);
  // The items of a ListView, and so of menus, often do not say that they take
  // taps.
  const bool item = parent != nullptr && !node.is_web() &&
                    (parent->ShortClass().ends_with("ListView") ||
                     parent->ShortClass() == "GridView");
  return (node.clickable || item) && node.enabled && !node.editable &&
         !node.IsScroller() && !node.bounds.empty() &&
         !LeadsOutward(screen, node);
}

bool IsInAppBar(const Screen& screen, const Node& node) {
  // An app bar is 56 dp high, and a status bar 24.
  constexpr int kAppBarDp = 60;
  constexpr int kBothBarsDp = 84;
  return node.bounds.bottom <=
         std::max(screen.Window().top, screen.status_bar.bottom) +
             screen.Dp(screen.status_bar.empty() ? kBothBarsDp : kAppBarDp);
}

const Node* OpenDrawerOf(const Screen& screen) {
  for (const Node& node : screen.nodes) {
    const Node* const layout = screen.ParentOf(node);
    if (layout != nullptr && layout->ShortClass() == "DrawerLayout" &&
        layout->children.size() > 1 &&
        node.bounds.width() < layout->bounds.width() &&
        node.bounds.height() * 4 > layout->bounds.height() * 3)
      return &node;
  }
  return nullptr;
}

std::vector<const Node*> ControlsInReach(const Screen& screen) {
  const Node* const drawer = OpenDrawerOf(screen);
  const Node* const floating = screen.Floating();
  std::vector<const Node*> controls;
  for (const Node& node : screen.nodes) {
    const bool is_scrim = node.children.empty() && !node.is_web() &&
                          node.bounds.height() * 4 > screen.Window().height() &&
                          node.text.empty() &&
                          words::Says(node.description, Meaning::kProceed);
    const bool is_covered = floating != nullptr
                                ? !floating->Holds(node)
                                : drawer != nullptr &&
                                      screen.ParentOf(*drawer)->Holds(node) &&
                                      !drawer->Holds(node);
    if (IsTappable(screen, node) && !is_scrim && !is_covered)
      controls.push_back(&node);
  }
  return controls;
}

bool LeadsOutward(const Screen& screen, const Node& node) {
  const Node* const control = screen.ControlOf(node);
  return control != nullptr && RoleOf(*control) == Role::kOutwardLink;
}

bool IsSearchField(const Screen& screen, const Node& field) {
  return field.editable && Name(screen, field).Means(Meaning::kSearch);
}

bool IsFiltered(const Screen& screen) {
  return std::ranges::any_of(screen.nodes, [&](const Node& node) {
    // Some devices give an empty field's hint as its text.
    return IsSearchField(screen, node) && !base::Trim(node.Value()).empty() &&
           !words::Says(node.Value(), Meaning::kSearch);
  });
}

const Node* FieldHolding(const Screen& screen, const std::string& text) {
  const auto found = std::ranges::find_if(screen.nodes, [&](const Node& node) {
    return node.editable && TextShows(node.Value(), text);
  });
  return found == screen.nodes.end() ? nullptr : &*found;
}

int CountProgress(const Screen& screen) {
  return std::ranges::count_if(screen.nodes, [&](const Node& node) {
    if (node.bounds.empty() || node.editable) return false;
    // A bar in a row shows how far that item is, and not that the app is busy.
    const bool in_row = screen.ScrollerOf(node) != nullptr &&
                        node.bounds.width() > 2 * node.bounds.height();
    return RoleOf(node) == Role::kProgress ? !in_row
                                           : words::SaysBusy(node.text);
  });
}

}  // namespace screenproof::ui
