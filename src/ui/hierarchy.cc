#include "ui/hierarchy.h"

#include <fmt/core.h>
#include <tinyxml2.h>

#include <algorithm>
#include <charconv>
#include <ranges>
#include <utility>

#include "base/error.h"
#include "base/secrets.h"
#include "base/text.h"

namespace screenproof::ui {
namespace {

using tinyxml2::XMLElement;

std::string Attribute(const XMLElement& element, const char* name) {
  const char* const value = element.Attribute(name);
  return value == nullptr ? "" : base::Clean(value);
}

std::optional<Paint> ReadPaint(const XMLElement& element) {
  if (element.Attribute("text-runs") == nullptr) return std::nullopt;
  Paint paint{
      {},
      element.IntAttribute("text-covered"),
      ParseBounds(Attribute(element, "text-covered-at")).value_or(Rect{}),
      element.IntAttribute("text-strength"),
      std::nullopt};
  const std::string runs = Attribute(element, "text-runs");
  for (const auto run : std::views::split(runs, ' '))
    paint.runs.push_back(
        ParseBounds({run.begin(), run.end()}).value_or(Rect{}));
  const auto color = [&](const char* name) {
    const unsigned rgb = element.UnsignedAttribute(name);
    return Color{static_cast<uint8_t>(rgb >> 16),
                 static_cast<uint8_t>(rgb >> 8), static_cast<uint8_t>(rgb)};
  };
  if (element.Attribute("text-color") != nullptr)
    paint.colors = {color("text-color"), color("text-behind")};
  return paint;
}

Node ReadNode(const XMLElement& element) {
  Node node;
  node.class_name = element.Attribute("class") != nullptr
                        ? Attribute(element, "class")
                        : element.Name();
  node.package = Attribute(element, "package");
  node.id = Attribute(element, "resource-id");
  node.text = Attribute(element, "text");
  node.description = Attribute(element, "content-desc");
  node.hint = Attribute(element, "hint");
  node.error = Attribute(element, "error");
  node.not_drawn = Attribute(element, "not-drawn");
  node.bounds = ParseBounds(Attribute(element, "bounds")).value_or(Rect{});
  node.drawing_order = element.IntAttribute("drawing-order");
  node.input_type = element.IntAttribute("input-type");
  node.max_length = std::max(0, element.IntAttribute("max-text-length"));
  node.range_value = Attribute(element, "range-value");
  node.code_names = Attribute(element, "code-names");
  node.floats = element.BoolAttribute("floats");
  node.checkable = element.BoolAttribute("checkable");
  node.checked = element.BoolAttribute("checked");
  node.clickable = element.BoolAttribute("clickable");
  node.long_clickable = element.BoolAttribute("long-clickable");
  node.enabled = element.BoolAttribute("enabled", true);
  node.focused = element.BoolAttribute("focused");
  node.password = element.BoolAttribute("password");
  node.scrollable = element.BoolAttribute("scrollable");
  node.selected = element.BoolAttribute("selected");
  // A label with an input type says that it is editable, and takes no tap.
  node.editable = (element.BoolAttribute("editable") &&
                   (node.clickable || node.ShortClass() != "TextView")) ||
                  base::Contains(node.ShortClass(), "EditText") ||
                  base::Contains(node.ShortClass(), "AutoComplete");
  node.showing_hint = element.BoolAttribute(
      "showing-hint",
      node.editable && !node.hint.empty() && node.hint == node.text);
  node.layout = {
      ParseBounds(Attribute(element, "text-frame")),
      ParseBounds(Attribute(element, "text-clip")).value_or(node.bounds),
      ParseBounds(Attribute(element, "text-box")),
      element.BoolAttribute("ellipsized"),
      element.IntAttribute("hidden-chars"),
      element.BoolAttribute("text-moves"),
      element.BoolAttribute("clip-is-of-canvas"),
      ReadPaint(element)};
  node.has_editor_action = element.BoolAttribute("editor-action");
  const auto fact = [&](const char* name) {
    return element.Attribute(name) == nullptr
               ? std::nullopt
               : std::optional(element.BoolAttribute(name));
  };
  node.scrolling = {fact("more-above"),
                    fact("more-below"),
                    element.IntAttribute("scrolled"),
                    element.IntAttribute("rows", -1),
                    Attribute(element, "buttons-above"),
                    Attribute(element, "buttons-below")};
  return node;
}

[[noreturn]] void FailAsTooLarge() {
  throw base::Error(fmt::format(
      "The hierarchy has more than {} widgets. Capture one screen at a time.",
      kMostNodes));
}

// tinyxml2 takes 30 times an empty element's size in memory, and quadratic time
// for an element's attributes. So both are counted before it begins.
void RequireModestSize(std::string_view xml) {
  constexpr size_t kMostAttributes = 200;
  size_t tags = 0;
  for (size_t at = xml.find('<'); at < xml.size() - 1; at = xml.find('<', at)) {
    if (++tags > 4 * kMostNodes) FailAsTooLarge();
    if (xml[++at] == '!') continue;
    for (size_t attributes = 0;
         (at = xml.find_first_of("\"'>", at)) < xml.size() && xml[at] != '>';) {
      if (++attributes > kMostAttributes)
        throw base::Error(
            fmt::format("A widget of the hierarchy has more than {} "
                        "attributes. Capture it again.",
                        kMostAttributes));
      at = std::min(xml.size(), xml.find(xml[at], at + 1)) + 1;
    }
  }
}

// tinyxml2 refuses deep nesting, which bounds the recursion.
void AddChildren(const XMLElement& element, int parent, Screen& screen) {
  std::vector<Node>& nodes = screen.nodes;
  for (const XMLElement* child = element.FirstChildElement(); child != nullptr;
       child = child->NextSiblingElement()) {
    // UiAutomator2 lists a recent toast as a node with no bounds.
    if (std::string_view(child->Name()) == "android.widget.Toast") {
      screen.toast = Attribute(*child, "text");
      continue;
    }
    if (!child->BoolAttribute("visible-to-user", true) ||
        !child->BoolAttribute("displayed", true)) {
      if (Node node = ReadNode(*child);
          !node.bounds.empty() && (node.clickable || !node.text.empty()) &&
          screen.undisplayed.size() < kMostNodes)
        screen.undisplayed.push_back(std::move(node));
      continue;
    }
    if (nodes.size() == kMostNodes) FailAsTooLarge();
    const size_t index = nodes.size();
    nodes.push_back(ReadNode(*child));
    nodes[index].index = static_cast<int>(index);
    nodes[index].parent = parent;
    if (parent >= 0)
      nodes[static_cast<size_t>(parent)].children.push_back(
          static_cast<int>(index));
    AddChildren(*child, static_cast<int>(index), screen);
    nodes[index].end = static_cast<int>(nodes.size());
  }
}

struct Choice {
  const XMLElement* hierarchy = nullptr;
  int rank = -1;
};

// Windows are listed from the top down, and may nest.
void ChooseWindow(const XMLElement& element, std::string_view package,
                  Choice& best) {
  for (const XMLElement* child = element.FirstChildElement(); child != nullptr;
       child = child->NextSiblingElement()) {
    if (std::string_view(child->Name()) != "hierarchy") {
      ChooseWindow(*child, package, best);
    } else if (const XMLElement* const root = child->FirstChildElement()) {
      const int rank = (Attribute(*root, "package") == package ? 2 : 0) +
                       (element.BoolAttribute("focused") ? 1 : 0);
      if (rank > best.rank) best = {child, rank};
    }
  }
}

// Suggestions are a window of the app's that lies over the focused one.
const XMLElement* FloatingListOver(const XMLElement& hierarchy) {
  const XMLElement* const window = hierarchy.Parent()->ToElement();
  const XMLElement* const root = hierarchy.FirstChildElement();
  if (window == nullptr || root == nullptr) return nullptr;
  for (const XMLElement* const other :
       {window->FirstChildElement("window"),
        window->PreviousSiblingElement("window")}) {
    const XMLElement* const inner =
        other == nullptr ? nullptr : other->FirstChildElement("hierarchy");
    if (inner != nullptr && inner->FirstChildElement() != nullptr &&
        Attribute(*inner->FirstChildElement(), "package") ==
            Attribute(*root, "package"))
      return inner;
  }
  return nullptr;
}

}  // namespace

Screen ParseHierarchy(std::string_view dump, std::string_view package) {
  const size_t begin =
      std::min(dump.find("<displays"), dump.find("<hierarchy"));
  const size_t end = dump.rfind('>');
  if (begin == std::string_view::npos || end == std::string_view::npos ||
      end < begin) {
    throw base::Error(
        fmt::format("This is not a view hierarchy: it begins {}. Capture one "
                    "with `uiautomator dump`.",
                    base::Quote(dump, 60)));
  }
  RequireModestSize(dump.substr(begin));
  tinyxml2::XMLDocument document;
  if (document.Parse(dump.data() + begin, end + 1 - begin) !=
      tinyxml2::XML_SUCCESS) {
    throw base::Error(
        fmt::format("The view hierarchy is cut short, malformed or nested too "
                    "deeply ({}). Capture it again.",
                    document.ErrorName()));
  }
  Choice choice{document.RootElement()};
  if (std::string_view(choice.hierarchy->Name()) == "displays") {
    choice = {};
    ChooseWindow(*document.RootElement(), package, choice);
  }
  Screen screen;
  if (choice.hierarchy != nullptr) {
    screen.toast = Attribute(*choice.hierarchy, "toast");
    screen.requests = choice.hierarchy->IntAttribute("requests");
    screen.density = std::clamp(choice.hierarchy->IntAttribute("density"), 0,
                                Screen::kHighestDensity);
    screen.limits = Attribute(*choice.hierarchy, "limits");
    const std::string out_of_sight =
        Attribute(*choice.hierarchy, "out-of-sight");
    for (const std::string_view line : base::Lines(out_of_sight))
      screen.out_of_sight.emplace_back(line);
    screen.inside = {choice.hierarchy->Int64Attribute("blocks"),
                     choice.hierarchy->Int64Attribute("deeds"),
                     Attribute(*choice.hierarchy, "storage")};
    screen.activity = Attribute(*choice.hierarchy, "activity");
    screen.task =
        ParseBounds(Attribute(*choice.hierarchy, "task")).value_or(Rect{});
    AddChildren(*choice.hierarchy, -1, screen);
    if (const XMLElement* const floating = FloatingListOver(*choice.hierarchy);
        floating != nullptr && screen.Floating() == nullptr) {
      const size_t root = screen.nodes.size();
      AddChildren(*floating, -1, screen);
      const bool lists = std::any_of(
          screen.nodes.begin() + root, screen.nodes.end(),
          [](const Node& node) { return RoleOf(node) == Role::kList; });
      if (lists) screen.nodes[root].floats = true;
      if (!lists) screen.nodes.resize(root);
    }
  }
  return screen;
}

Screen ReadUntilStill(const std::function<std::string()>& read) {
  constexpr int kMostReads = 4;
  Screen screen = ParseHierarchy(read());
  for (int i = 1; i < kMostReads; ++i) {
    const Screen before = std::exchange(screen, ParseHierarchy(read()));
    if (screen.toast.empty()) screen.toast = before.toast;
    if (!screen.nodes.empty() &&
        std::ranges::equal(before.nodes, screen.nodes, {}, &Node::bounds,
                           &Node::bounds))
      break;
  }
  return screen;
}

std::optional<Rect> ParseBounds(std::string_view text) {
  // Far beyond any display, and small enough that sums cannot overflow.
  constexpr int kFarthest = 1 << 20;
  Rect rect;
  for (const auto& [before, side] :
       {std::pair{std::string_view("["), &rect.left},
        {",", &rect.top},
        {"][", &rect.right},
        {",", &rect.bottom}}) {
    if (!text.starts_with(before)) return std::nullopt;
    const auto [next, error] = std::from_chars(
        text.data() + before.size(), text.data() + text.size(), *side);
    if (error != std::errc()) return std::nullopt;
    *side = std::clamp(*side, -kFarthest, kFarthest);
    text.remove_prefix(static_cast<size_t>(next - text.data()));
  }
  return text.starts_with(']') ? std::optional(rect) : std::nullopt;
}

std::string WriteHierarchy(const Screen& screen) {
  tinyxml2::XMLPrinter xml;
  const auto add = [&](const char* name, const std::string& value) {
    if (!value.empty()) xml.PushAttribute(name, base::Mask(value).c_str());
  };
  xml.OpenElement("hierarchy");
  if (screen.density > 0) xml.PushAttribute("density", screen.density);
  add("toast", screen.toast);
  add("limits", screen.limits);
  add("activity", screen.activity);
  add("task", ToString(screen.task));
  for (const Node& node : screen.nodes) {
    xml.OpenElement("node");
    for (const auto& [name, value] : {std::pair{"class", &node.class_name},
                                      {"package", &node.package},
                                      {"resource-id", &node.id},
                                      {"text", &node.text},
                                      {"content-desc", &node.description},
                                      {"hint", &node.hint},
                                      {"error", &node.error},
                                      {"range-value", &node.range_value},
                                      {"not-drawn", &node.not_drawn}})
      add(name, *value);
    add("bounds", ToString(node.bounds));
    if (node.input_type != 0) xml.PushAttribute("input-type", node.input_type);
    if (node.floats) xml.PushAttribute("floats", true);
    for (const auto& [name, value] : {std::pair{"checkable", node.checkable},
                                      {"checked", node.checked},
                                      {"clickable", node.clickable},
                                      {"long-clickable", node.long_clickable},
                                      {"editable", node.editable},
                                      {"enabled", node.enabled},
                                      {"focused", node.focused},
                                      {"password", node.password},
                                      {"scrollable", node.scrollable},
                                      {"selected", node.selected},
                                      {"showing-hint", node.showing_hint}})
      xml.PushAttribute(name, value);
    for (const Node* at = &node; at != nullptr && at->end == node.index + 1;
         at = screen.ParentOf(*at))
      xml.CloseElement();
  }
  xml.CloseElement();
  return xml.CStr();
}

}  // namespace screenproof::ui
