#include "oracle/behavior/page.h"

#include <algorithm>

#include "base/text.h"
#include "ui/name.h"

namespace screenproof::oracle {

namespace {

constexpr size_t kLongestTitle = 30;

// The title in its bar, or else its first heading. Null if that is data.
const ui::Node* OwnTitleOf(const ui::Screen& screen) {
  const auto title =
      std::ranges::find_if(screen.nodes, [&](const ui::Node& node) {
        return !node.editable && !node.text.empty() &&
               (screen.IsPopup() ||
                (screen.ControlOf(node) == nullptr &&
                 (ui::IsInAppBar(screen, node) ||
                  (node.constant &&
                   screen.Window().height() > 2 * node.bounds.top))));
      });
  return title != screen.nodes.end() && (title->constant || title->is_web()) &&
                 !OwnWordsOf(screen, *title).empty()
             ? &*title
             : nullptr;
}

bool IsBareList(const ui::Screen& screen) {
  return std::ranges::all_of(screen.nodes, [&](const ui::Node& node) {
    const ui::Node* const list = screen.ScrollerOf(node);
    return node.text.empty() ||
           (list != nullptr && ui::RoleOf(*list) == ui::Role::kList);
  });
}

// A page with no title of its own is known by its first controls.
void AddFirstControls(const ui::Screen& screen, const Facts& facts,
                      Page& page) {
  constexpr size_t kTellingControls = 2;
  std::vector<std::string> names;
  for (const ui::Node* const control : ui::ControlsInReach(screen)) {
    if (control->checkable || RowAround(facts, *control) != nullptr) continue;
    const auto parts = screen.Subtree(*control);
    const auto named = std::ranges::find_if(parts, [](const ui::Node& part) {
      return !part.editable &&
             (part.constant || !part.resource_name.empty() || part.is_web()) &&
             !base::Trim(base::WithoutDigits(part.text + part.description))
                  .empty();
    });
    // An obfuscator gives all ids one name.
    const std::string id(
        base::Words(control->ShortId()).empty() ? "" : control->ShortId());
    if (id.empty() && named == parts.end()) continue;
    page.key += " " + (id.empty() ? OwnWordsOf(screen, *named) : id);
    names.push_back(named == parts.end()
                        ? "id/" + id
                        : base::Quote(screen.LabelOf(*named), kLongestTitle));
    if (names.size() == kTellingControls) break;
  }
  if (!names.empty()) page.name += " with " + base::Join(names, " and ");
}

}  // namespace

std::string OwnWordsOf(const ui::Screen& screen, const ui::Node& node) {
  for (const ui::Node& part : screen.Subtree(node)) {
    if (part.editable || (part.text.empty() && part.description.empty()))
      continue;
    if (!part.resource_name.empty()) return part.resource_name;
    // Nothing tells a web page's own words, nor those of a phone's app that has
    // no APK here.
    const ui::Node* const list = screen.ScrollerOf(node);
    const bool may_be_data = list != nullptr &&
                             ui::RoleOf(*list) == ui::Role::kList &&
                             !screen.IsPopup();
    const std::string words = part.text + part.description;
    const bool has_digits = base::WithoutDigits(words) != words;
    return (part.constant && !has_digits) ||
                   (!may_be_data && !(has_digits && screen.IsPopup()))
               ? base::Shorten(base::WithoutDigits(words), 24)
               : "";
  }
  return node.code_names;
}

Page PageShown(const ui::Screen& screen, const Facts& facts) {
  Page page{(screen.IsPopup() ? "dialog of " : "") + screen.ShortActivity(), "",
            ""};
  page.name = page.place;
  const auto add = [&](const ui::Node& node, const char* joint) {
    const std::string words = OwnWordsOf(screen, node);
    page.place += " " + words;
    if (!words.empty())
      page.name += joint + base::Quote(screen.LabelOf(node), kLongestTitle);
  };
  const ui::Node* const title = OwnTitleOf(screen);
  // The options of a drop-down are data, and differ as it scrolls.
  if (screen.IsPopup() && (title == nullptr || title->resource_name.empty()) &&
      IsBareList(screen)) {
    page.key = page.name = "options of " + screen.ShortActivity();
    return page;
  }
  if (title != nullptr) add(*title, " ");
  if (ui::OpenDrawerOf(screen) != nullptr) {
    page.key = page.name = "drawer of " + screen.ShortActivity();
    return page;
  }
  for (const auto& [key, fact] : facts) {
    if (fact.kind == Fact::Kind::kSelection && !fact.is_of_item &&
        !screen.IsPopup())
      add(*fact.node, ", tab ");
  }
  page.key = base::Trim(page.place);
  if (title == nullptr) AddFirstControls(screen, facts, page);
  return page;
}

}  // namespace screenproof::oracle
