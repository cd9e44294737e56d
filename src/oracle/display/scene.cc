#include "oracle/display/scene.h"

#include <utility>

#include "base/text.h"

namespace screenproof::oracle {
namespace {

// The two ancestors-or-selves that are siblings, or roots.
std::pair<const ui::Node*, const ui::Node*> Fork(const ui::Screen& screen,
                                                 const ui::Node& a,
                                                 const ui::Node& b) {
  const auto below_common = [&](const ui::Node* node, const ui::Node& other) {
    while (node->parent >= 0 && !screen.ParentOf(*node)->Holds(other))
      node = screen.ParentOf(*node);
    return node;
  };
  return {below_common(&a, b), below_common(&b, a)};
}

}  // namespace

bool Scene::IsLabel(const ui::Node& node) {
  return !base::Trim(node.text).empty() && node.children.empty() &&
         !base::Contains(node.ShortClass(), "Switch") &&
         !base::Contains(node.ShortClass(), "Image") &&
         node.ShortClass() != "View";
}

bool Scene::IsButton(const ui::Node& node) const {
  const ui::Node* const control = screen.ControlOf(node);
  if (control == nullptr || control->checkable) return false;
  // Compose puts the role on a child that lies beside the label.
  for (int i = control->index; i < control->end; ++i) {
    if (screen[i].ShortClass() == "Button" &&
        (i == node.index || screen[i].text.empty()))
      return screen.TextsIn(*control).size() == 1;
  }
  return false;
}

bool Scene::ScrollApart(const ui::Node& a, const ui::Node& b) const {
  for (const auto& [inner, other] : {std::pair{&a, &b}, {&b, &a}}) {
    for (const ui::Node* at = screen.ScrollerOf(*inner);
         at != nullptr && !at->Holds(*other); at = screen.ScrollerOf(*at)) {
      if (at->scrollable || !base::Contains(at->ShortClass(), "ScrollView"))
        return true;
    }
  }
  return false;
}

bool Scene::OnDifferentSheets(const ui::Node& a, const ui::Node& b) const {
  const auto [first, second] = Fork(screen, a, b);
  const ui::Node& upper = IsDrawnAfter(a, b) ? *first : *second;
  const int64_t window = screen.RootOf(a).bounds.area();
  return first->parent < 0 ||
         (!upper.children.empty() && upper.bounds.area() * 4 > window);
}

bool Scene::IsDrawnAfter(const ui::Node& a, const ui::Node& b) const {
  const auto [first, second] = Fork(screen, a, b);
  return std::pair(first->drawing_order, first->index) >
         std::pair(second->drawing_order, second->index);
}

}  // namespace screenproof::oracle
