#include "oracle/display/scene.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace screenproof::oracle {
namespace {

using ui::Node;

// The two ancestors-or-selves that are siblings, or roots.
std::pair<const Node*, const Node*> Fork(const ui::Screen& screen,
                                         const Node& a, const Node& b) {
  const auto below_common = [&](const Node* node, const Node& other) {
    while (node->parent >= 0 && !screen.ParentOf(*node)->Holds(other))
      node = screen.ParentOf(*node);
    return node;
  };
  return {below_common(&a, b), below_common(&b, a)};
}

// Beside it, the page fills the layout.
bool IsDrawer(const ui::Screen& screen, const Node& node) {
  const Node* const parent = screen.ParentOf(node);
  return parent != nullptr && parent->ShortClass() == "DrawerLayout" &&
         node.bounds.width() < parent->bounds.width();
}

// A large frame with no text and no control near the place is clear there.
bool HoldsOnlyFloaters(const ui::Screen& screen, const Node& frame,
                       const Rect& place) {
  return !frame.clickable && !frame.children.empty() &&
         frame.end - frame.index <= 4 && screen.TextsIn(frame).empty() &&
         std::ranges::all_of(frame.children, [&](int child) {
           return screen[child].bounds.Intersect(place).empty();
         });
}

}  // namespace

const ui::ScreenPtr& Scene::Shared() const {
  if (shared_ == nullptr) shared_ = std::make_shared<const ui::Screen>(screen);
  return shared_;
}

const Node* Scene::AtFullSize(const Node& node) const {
  return context.full_size == nullptr
             ? nullptr
             : context.full_size->CounterpartOf(screen, node);
}

const Reading& Scene::Read(const Node& label) const {
  if (const auto known = readings_.find(label.index); known != readings_.end())
    return known->second;
  Reading reading(Ink(screen.image, label.bounds), label.text);
  // The commonest colour may be the margin around a button's fill.
  const Rect fill = reading.ink.extent();
  if (!reading.IsSure() && label.clickable && reading.ink.ShareOf(fill) > 0.6 &&
      fill.area() * 4 > label.bounds.area()) {
    const int corner = std::min(fill.width(), fill.height()) / 4;
    reading = Reading(Ink(screen.image, {fill.left + corner, fill.top + 2,
                                         fill.right - corner, fill.bottom - 2}),
                      label.text);
  }
  return readings_.emplace(label.index, std::move(reading)).first->second;
}

std::vector<const Node*> Scene::Meeting(const Node& node) const {
  std::vector<const Node*> others = marks.Meeting(node.bounds);
  std::erase_if(others, [&](const Node* other) {
    return node.Holds(*other) || other->Holds(node);
  });
  return others;
}

bool Scene::KnowsItsBox(const Node& node) {
  return node.layout.frame || node.layout.box;
}

Rect Scene::BoxOf(const Node& node) {
  return node.layout.frame.value_or(node.layout.box.value_or(node.bounds))
      .Intersect(node.bounds);
}

Rect Scene::Essential(const Node& node) const {
  if (KnowsItsBox(node)) return BoxOf(node);
  return IsLabel(node) && Read(node).IsWhole() ? Read(node).FoundBox()
                                               : node.bounds;
}

bool Scene::IsLabel(const Node& node) {
  return !base::Trim(node.text).empty() && node.children.empty() &&
         !base::Contains(node.ShortClass(), "Image") &&
         node.ShortClass() != "View" && !IsSystems(node) &&
         // A bare switch has the word for its state, which it does not draw.
         !(base::Contains(node.ShortClass(), "Switch") &&
           (base::CountCharacters(node.text) <= 4 ||
            node.bounds.width() < 2 * node.bounds.height()));
}

bool Scene::IsSystems(const Node& node) {
  return node.package == "com.android.systemui" ||
         base::Contains(node.package, "inputmethod");
}

bool Scene::IsButton(const Node& node) const {
  const Node* const control = screen.ControlOf(node);
  if (control == nullptr || control->checkable) return false;
  // Compose puts the role on a child that lies beside the label.
  for (int i = control->index; i < control->end; ++i) {
    if (screen[i].ShortClass() == "Button" &&
        (i == node.index || screen[i].text.empty()))
      return screen.TextsIn(*control).size() == 1;
  }
  return false;
}

bool Scene::IsSmallControl(const Node& node) const {
  return (node.clickable || node.editable) && node.enabled &&
         !IsSystems(node) && node.bounds.height() <= screen.Dp(96) &&
         (node.children.empty() || screen.TextsIn(node).size() <= 1);
}

bool Scene::IsInWebView(const Node& node) const {
  for (const Node* at = screen.ScrollerOf(node); at != nullptr;
       at = screen.ScrollerOf(*at)) {
    if (base::Contains(at->ShortClass(), "WebView")) return true;
  }
  return false;
}

bool Scene::ShowsTyped(const Node& node) const {
  return std::ranges::any_of(context.typed, [&](const std::string& typed) {
    return !base::Trim(typed).empty() && base::Contains(node.text, typed);
  });
}

bool Scene::ScrollsClear(const Node& node, const Rect& part,
                         const Node* other) const {
  for (const Node* at = screen.ScrollerOf(node);
       at != nullptr && (other == nullptr || !at->Holds(*other));
       at = screen.ScrollerOf(*at)) {
    const bool spent = part.center_y() > at->bounds.center_y()
                           ? context.at_end
                           : context.at_start;
    // Turning a page takes the widget away, and does not uncover it.
    if (base::Contains(at->class_name, "Pager") ||
        (spent && at == screen.MainScroller() && screen.ScrollsVertically()))
      continue;
    // A list may scroll without saying so.
    if (at->scrollable || !base::Contains(at->ShortClass(), "ScrollView"))
      return true;
  }
  return false;
}

bool Scene::ScrollApart(const Node& a, const Node& b) const {
  // In a page, the drawing order tells what is fixed, or a menu, from what
  // passes under it.
  constexpr int kMenu = 2;
  if (a.is_web() && b.is_web() && a.drawing_order != b.drawing_order) {
    if (a.drawing_order == kMenu || b.drawing_order == kMenu) return true;
    if (screen[0].scrollable)
      return a.bounds.center_y() > screen[0].bounds.center_y()
                 ? !context.at_end
                 : !context.at_start;
  }
  const Rect shared = a.bounds.Intersect(b.bounds);
  // A heading that sticks to the top of a list is meant to cover the rows that
  // pass under it.
  constexpr int kTallestHeading = 72;
  if (const Node* const list = screen.ScrollerOf(a);
      context.moved && !context.at_start && list != nullptr &&
      list == screen.ScrollerOf(b) &&
      shared.bottom <= list->bounds.top + screen.Dp(kTallestHeading) &&
      std::ranges::none_of(list->children, [&](int row) {
        return screen[row].Holds(a) && screen[row].Holds(b);
      }))
    return true;
  return ScrollsClear(a, shared, &b) || ScrollsClear(b, shared, &a);
}

bool Scene::IsSheet(const Node& node) const {
  const Node* const parent = screen.ParentOf(node);
  return parent == nullptr ||
         ((!node.children.empty() || node.IsScroller()) &&
          (IsDrawer(screen, node) || node.ShortId() == "action_mode_bar" ||
           node.bounds.area() * 4 > screen.RootOf(node).bounds.area()));
}

bool Scene::OnDifferentSheets(const Node& a, const Node& b) const {
  const auto [first, second] = Fork(screen, a, b);
  return IsSheet(IsDrawnAfter(a, b) ? *first : *second);
}

bool Scene::ShowsThrough(const Node& branch, const Rect& box) const {
  constexpr int kMostTries = 6;
  int tries = 0;
  for (int i = branch.index; i < branch.end && tries < kMostTries; ++i) {
    const Node& label = screen[i];
    if (!IsLabel(label) || label.bounds.Intersect(box) != label.bounds)
      continue;
    ++tries;
    if (Read(label).IsSure() &&
        Read(label).CountLost(0, Read(label).last) == 0 &&
        Read(label).last >= 4)
      return true;
  }
  return false;
}

bool Scene::IsUnderASheet(const Node& node, bool any_size) const {
  const auto covers = [&](const Node& other, const Node& branch) {
    // Without a drawing order, the dump is sorted by position.
    const bool may_be_later = other.drawing_order == 0 ||
                              branch.drawing_order == 0 ||
                              other.drawing_order > branch.drawing_order;
    return &other != &branch && may_be_later &&
           (!other.children.empty() || other.IsScroller()) &&
           (any_size || IsSheet(other)) &&
           other.bounds.Intersect(node.bounds).area() * (any_size ? 20 : 5) >
               node.bounds.area() &&
           (other.parent >= 0 || other.package != node.package) &&
           (IsDrawer(screen, other) || !ShowsThrough(branch, other.bounds)) &&
           !HoldsOnlyFloaters(screen, other, node.bounds);
  };
  const Node* at = &node;
  for (; at->parent >= 0; at = screen.ParentOf(*at)) {
    const Node& parent = *screen.ParentOf(*at);
    // The rows of a list are no sheets.
    if (!parent.IsScroller() &&
        std::ranges::any_of(parent.children, [&](int child) {
          return covers(screen[child], *at);
        }))
      return true;
  }
  for (int root = 0; root < std::ssize(screen.nodes); root = screen[root].end) {
    if (covers(screen[root], *at)) return true;
  }
  return !screen.keyboard.Intersect(node.bounds).empty();
}

bool Scene::IsBehindADrawer(const Node& node) const {
  for (const Node* at = &node; at->parent >= 0; at = screen.ParentOf(*at)) {
    if (std::ranges::any_of(screen.ParentOf(*at)->children, [&](int child) {
          return child != at->index && IsDrawer(screen, screen[child]);
        }))
      return true;
  }
  return false;
}

bool Scene::IsFilledOver(const Node& upper, const Node& lower) const {
  const Rect shared = lower.bounds.Intersect(upper.bounds);
  if (shared.area() * 20 > lower.bounds.area() * 19) return false;
  const Color own = Ink(screen.image, upper.bounds).background();
  return Distance(Ink(screen.image, lower.bounds, shared).background().data(),
                  own.data()) > 12 &&
         Distance(Ink(screen.image, shared).background().data(), own.data()) <=
             12;
}

bool Scene::IsDrawnAfter(const Node& a, const Node& b) const {
  const auto [first, second] = Fork(screen, a, b);
  return std::pair(first->drawing_order, first->index) >
         std::pair(second->drawing_order, second->index);
}

}  // namespace screenproof::oracle
