#include "ui/screen.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace screenproof::ui {
namespace {

bool GoesSideways(const Node& scroller) {
  return base::Contains(scroller.class_name, "Pager") ||
         base::Contains(scroller.class_name, "Horizontal");
}

}  // namespace

std::string_view Node::ShortClass() const {
  return std::string_view{class_name}.substr(class_name.find_last_of(".$") + 1);
}

std::string_view Node::ShortId() const {
  return std::string_view{id}.substr(id.find('/') + 1);
}

std::string_view Node::Value() const {
  return showing_hint ? std::string_view() : text;
}

bool Node::IsScroller() const {
  if (editable || ShortClass() == "Spinner") return false;
  constexpr std::string_view kClasses[] = {"ScrollView", "RecyclerView",
                                           "ListView",   "GridView",
                                           "ViewPager",  "WebView"};
  return scrollable ||
         std::ranges::any_of(kClasses, [&](std::string_view name) {
           return base::Contains(ShortClass(), name);
         });
}

const Node& Screen::RootOf(const Node& node) const {
  const Node* root = &node;
  while (root->parent >= 0) root = ParentOf(*root);
  return *root;
}

const Node* Screen::ScrollerOf(const Node& node) const {
  const Node* at = ParentOf(node);
  while (at != nullptr && !at->IsScroller()) at = ParentOf(*at);
  return at;
}

const Node* Screen::ControlOf(const Node& node) const {
  const Node* at = &node;
  while (at != nullptr && !at->clickable && !at->long_clickable)
    at = ParentOf(*at);
  return at;
}

const Node* Screen::MainScroller() const {
  // A pager is often the largest, but it is the list inside that scrolls down.
  const auto rank = [](const Node& node) {
    return std::pair(!GoesSideways(node), node.bounds.area());
  };
  const Node* best = nullptr;
  for (const Node& node : nodes) {
    if (node.scrollable && node.IsScroller() &&
        node.ShortClass() != "NumberPicker" &&
        (best == nullptr || rank(node) >= rank(*best)))
      best = &node;
  }
  return best;
}

bool Screen::ScrollsVertically() const {
  const Node* const scroller = MainScroller();
  return scroller != nullptr && !GoesSideways(*scroller);
}

const Node* Screen::Floating() const {
  return nodes.empty() || !RootOf(nodes.back()).floats ? nullptr
                                                       : &RootOf(nodes.back());
}

Rect Screen::Window() const {
  Rect window;
  for (size_t i = 0; i < nodes.size(); i = static_cast<size_t>(nodes[i].end)) {
    if (nodes[i].bounds.area() > window.area()) window = nodes[i].bounds;
  }
  return window;
}

bool Screen::IsPopup() const {
  const Rect whole = task.empty() ? image.bounds() : task;
  return Window().area() * 4 < whole.area() * 3 ||
         Window().width() * 20 < whole.width() * 19;
}

Origin Screen::MainOrigin() const {
  const int64_t whole = Window().area();
  return std::ranges::any_of(nodes,
                             [&](const Node& node) {
                               return node.is_web() &&
                                      node.bounds.area() * 2 > whole;
                             })
             ? Origin::kWeb
             : Origin::kNative;
}

std::string Screen::ShortActivity() const {
  return activity.substr(activity.find_last_of("./") + 1);
}

const Node* Screen::Undrawn() const {
  const auto found = std::ranges::find_if(nodes, [](const Node& node) {
    return !node.not_drawn.empty() && !node.is_web() && !node.bounds.empty();
  });
  return found == nodes.end() ? nullptr : &*found;
}

int Screen::Dp(int dp) const {
  constexpr int kBaseDensity = 160;
  constexpr int kPhoneWidthDp = 400;
  if (density > 0) return dp * density / kBaseDensity;
  const Rect whole = image.empty() ? Window() : image.bounds();
  return std::max(dp,
                  dp * std::min(whole.width(), whole.height()) / kPhoneWidthDp);
}

std::vector<std::string> Screen::TextsIn(const Node& node) const {
  std::vector<std::string> texts;
  for (int i = node.index; i < node.end; ++i) {
    const Node& inner = (*this)[i];
    if (inner.editable) {
      i = inner.end - 1;
    } else if (!base::Trim(inner.text).empty()) {
      texts.push_back(inner.text);
    }
  }
  return texts;
}

std::string Screen::LabelOf(const Node& node) const {
  constexpr size_t kMostParts = 3;
  if (node.editable && !node.hint.empty()) return node.hint;
  std::vector<std::string> parts;
  for (int i = node.index; i < node.end && parts.size() < kMostParts; ++i) {
    const Node& inner = (*this)[i];
    if (i > node.index &&
        (inner.clickable || inner.editable || inner.IsScroller())) {
      i = inner.end - 1;
      continue;
    }
    // What was typed into a field is not its name.
    const std::string& part =
        inner.text.empty() || (inner.editable && inner.end > i + 1)
            ? inner.description
            : inner.text;
    if (part.empty()) continue;
    if (i == node.index) return part;
    parts.push_back(part);
  }
  return base::Join(parts, ", ");
}

std::string Screen::Describe(const Node& node) const {
  std::string description = base::Clean(node.ShortClass());
  if (const std::string label = LabelOf(node); !label.empty())
    description += " " + base::Quote(label, 50);
  if (!node.id.empty())
    description +=
        fmt::format(" (id/{})", base::Defuse(base::Clean(node.ShortId())));
  return description + " at " + ToString(node.bounds);
}

std::string Screen::KeyOf(const Node& node) const {
  const bool named_by_label =
      !node.editable && (node.clickable || node.children.empty());
  return fmt::format(
      "{}|{}|{}", node.class_name, node.id,
      named_by_label ? LabelOf(node) : node.hint + node.description);
}

const Node* Screen::CounterpartOf(const Screen& other, const Node& node) const {
  const std::string key = other.KeyOf(node);
  const auto alike = [&](const Screen& screen) {
    std::vector<const Node*> found;
    for (const Node& candidate : screen.nodes) {
      if (candidate.id == node.id && candidate.class_name == node.class_name &&
          screen.KeyOf(candidate) == key)
        found.push_back(&candidate);
    }
    return found;
  };
  const std::vector<const Node*> there = alike(other);
  const std::vector<const Node*> here = alike(*this);
  const auto position =
      static_cast<size_t>(std::ranges::find(there, &node) - there.begin());
  return position < here.size() ? here[position] : nullptr;
}

const Node* Screen::NamesakeOf(const Screen& other, const Node& node) const {
  const auto found = std::ranges::find(nodes, node.id, &Node::id);
  return node.id.empty() || found == nodes.end() ||
                 std::ranges::count(other.nodes, node.id, &Node::id) > 1
             ? nullptr
             : &*found;
}

std::string ToString(const Rect& rect) {
  return fmt::format("[{},{}][{},{}]", rect.left, rect.top, rect.right,
                     rect.bottom);
}

}  // namespace screenproof::ui
