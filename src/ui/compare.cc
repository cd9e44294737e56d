#include "ui/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "base/text.h"
#include "ui/name.h"
#include "words/lexicon.h"

namespace screenproof::ui {

namespace {

using Features = std::set<std::string>;

bool IsInList(const Screen& screen, const Node& node) {
  const Node* const scroller = screen.ScrollerOf(node);
  return scroller != nullptr && RoleOf(*scroller) == Role::kList;
}

// The controls around the lists, which stay while rows come and go.
Features Furniture(const Screen& screen) {
  const Rect window = screen.Window();
  Features keys;
  for (int i = 0; i < std::ssize(screen.nodes); ++i) {
    const Node& node = screen[i];
    const bool card = node.clickable &&
                      node.bounds.width() > window.width() / 3 &&
                      node.bounds.height() < window.height() / 2 &&
                      !screen.TextsIn(node).empty();
    if (RoleOf(node) == Role::kList || card) {
      i = node.end - 1;
    } else if (node.clickable || node.editable) {
      keys.insert(node.class_name + node.id +
                  (node.editable ? "" : screen.LabelOf(node)));
    }
  }
  return keys;
}

Features ListWidgets(const Screen& screen) {
  Features keys;
  for (const Node& node : screen.nodes) {
    if (RoleOf(node) == Role::kList)
      keys.insert(node.class_name + "#" + node.id);
  }
  return keys;
}

Features Offers(const Screen& screen) {
  Features parts;
  for (const Node& node : screen.nodes) {
    const Node* const list = screen.ScrollerOf(node);
    // What scrolls differs with the position, unless it is all that there is.
    // A web page scrolls whole, and its fields and menus tell that it has
    // changed.
    const bool marks_page = node.is_web() &&
                            (node.editable || node.drawing_order > 0) &&
                            !IsInList(screen, node);
    if ((list == nullptr || !list->scrollable || marks_page) &&
        (node.clickable || node.editable || node.constant))
      parts.insert(ConstantName(screen, node));
    if (node.selected && node.constant) parts.insert("*" + node.text);
  }
  return parts;
}

std::string FeatureOf(const Node& node, Level level) {
  const bool has_words = !node.text.empty() || !node.description.empty();
  switch (level) {
    case Level::kContent:
      return has_words ? node.text + "|" + node.description : "";
    case Level::kContentInAnyLanguage:
      return has_words ? node.class_name + node.id : "";
    case Level::kLayout:
      // Two stretches of a web page may look alike, so its offset counts.
      return node.restless || words::IsTime(node.text)
                 ? fmt::format("{} {}", node.id, node.bounds.top)
                 : fmt::format("{} {} {} {}", node.id, node.text,
                               ToString(node.bounds), node.scrolling.offset);
    default:
      return fmt::format("{} {} {} {} {} {}{}{}", node.class_name, node.id,
                         node.restless ? "" : node.text, node.description,
                         ToString(node.bounds), node.checked, node.selected,
                         node.enabled);
  }
}

Features FeaturesOf(const Screen& screen, Level level) {
  if (level <= Level::kList) return Furniture(screen);
  if (level == Level::kState) return Offers(screen);
  Features features;
  for (const Node& node : screen.nodes) features.insert(FeatureOf(node, level));
  features.erase("");
  return features;
}

bool IsSamePage(const Screen& a, const Screen& b, size_t shared, size_t fewer,
                size_t more) {
  // A list that gains its first row often gains a search or a sort button. So
  // two thirds of the fewer controls will do, if they are a third of the
  // others.
  return a.activity == b.activity && a.Window().width() == b.Window().width() &&
         a.IsPopup() == b.IsPopup() && shared * 3 >= fewer * 2 &&
         shared * 3 >= more;
}

// The tabs may be out of sight on one of them.
bool SelectsAlike(const Screen& a, const Screen& b) {
  return std::ranges::none_of(a.nodes, [&](const Node& tab) {
    return tab.selected && !IsInList(a, tab) &&
           std::ranges::any_of(b.nodes, [&](const Node& other) {
             return other.clickable && !other.selected && other.id == tab.id &&
                    other.bounds.left == tab.bounds.left &&
                    base::WithoutDigits(b.LabelOf(other)) ==
                        base::WithoutDigits(a.LabelOf(tab));
           });
  });
}

// What two stretches of one web page show need have nothing in common.
bool AreStretchesOfOneAddress(const Screen& a, const Screen& b) {
  return !a.nodes.empty() && !b.nodes.empty() && a[0].is_web() &&
         a[0].scrollable && b[0].scrollable && a.activity == b.activity &&
         a.Window() == b.Window() &&
         std::abs(a[0].scrolling.offset - b[0].scrolling.offset) * 8 >
             a.Window().height();
}

// Not every tab says that it is selected, so the list widgets must agree too.
bool NamesSameList(const Screen& a, const Screen& b) {
  const Features first = ListWidgets(a);
  const Features second = ListWidgets(b);
  // A web page's heading scrolls away, and its address does that job.
  return (a.MainOrigin() == Origin::kWeb ? SelectsAlike(a, b)
                                         : Heading(a) == Heading(b)) &&
         (first.empty() || second.empty() ||
          std::ranges::find_first_of(first, second) != first.end());
}

// A larger window shows more and a smaller one less, so half of the fewer texts
// will do.
bool HasSameContent(const Screen& a, const Screen& b, size_t shared,
                    size_t in_a, size_t in_b) {
  if (!b.activity.empty() && b.activity != a.activity) return false;
  // What a web page has stranded beyond its side is still its content.
  if (!a.nodes.empty() && !b.nodes.empty() && a[0].is_web() &&
      b[0].hint.size() > a[0].hint.size())
    return true;
  // The page behind a dialog often has the dialog's words, and many more.
  if (a.IsPopup() && !b.IsPopup() && shared * 3 < in_b * 2) return false;
  return shared * 2 >= std::min(in_a, in_b);
}

}  // namespace

Comparison Compare(const Screen& a, const Screen& b, Level level) {
  const Features first = FeaturesOf(a, level);
  const Features second = FeaturesOf(b, level);
  Comparison result;
  std::ranges::set_difference(first, second,
                              std::inserter(result.gone, result.gone.end()));
  std::ranges::set_difference(second, first,
                              std::inserter(result.came, result.came.end()));
  const size_t shared = first.size() - result.gone.size();
  const auto [fewer, more] = std::minmax({first.size(), second.size()});
  switch (level) {
    case Level::kPage:
    case Level::kList:
      result.same = (IsSamePage(a, b, shared, fewer, more) ||
                     AreStretchesOfOneAddress(a, b)) &&
                    (level == Level::kPage || NamesSameList(a, b));
      break;
    case Level::kContent:
    case Level::kContentInAnyLanguage:
      result.same = HasSameContent(a, b, shared, first.size(), second.size());
      break;
    default:
      result.same = shared == more && a.activity == b.activity;
  }
  return result;
}

std::string Identity(const Screen& screen, Level level) {
  const Features features = FeaturesOf(screen, level);
  return base::Sha256(screen.activity +
                      base::Join({features.begin(), features.end()}, "|"));
}

std::string ConstantName(const Screen& screen, const Node& node) {
  // A control's own label is among its first parts.
  constexpr int kFirstParts = 6;
  std::string name = node.class_name + node.id;
  for (int i = node.index; i < std::min(node.end, node.index + kFirstParts);
       ++i) {
    if (screen[i].constant && !screen[i].editable) return name + screen[i].text;
  }
  // Nothing tells a web page's own words, so all outside its lists count.
  if (node.is_web() && !node.editable && !IsInList(screen, node))
    return name + base::WithoutDigits(screen.LabelOf(node));
  return screen.ScrollerOf(node) == nullptr
             ? name + base::WithoutDigits(node.description)
             : name;
}

std::vector<std::string> Heading(const Screen& screen) {
  std::vector<std::string> texts;
  for (const Node& node : screen.nodes) {
    if (node.editable || IsInList(screen, node)) continue;
    // Counters change.
    if (node.selected || (IsInAppBar(screen, node) && !node.text.empty()))
      texts.push_back(base::WithoutDigits(screen.LabelOf(node)));
  }
  return texts;
}

}  // namespace screenproof::ui
