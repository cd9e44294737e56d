#include "oracle/display/lost_state.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "ui/compare.h"
#include "ui/lists.h"
#include "ui/name.h"

namespace screenproof::oracle {
namespace {

using ui::Finding;
using ui::Node;

bool AnyShows(const std::vector<ui::ScreenPtr>& pages, std::string_view text) {
  return std::ranges::any_of(
      pages, [&](const ui::ScreenPtr& page) { return ShowsText(*page, text); });
}

void AddLostDrafts(const std::vector<ui::ScreenPtr>& pages,
                   const DisplayContext& context,
                   std::vector<Finding>& findings) {
  const ui::Screen& before = *context.full_size;
  const ui::Screen& now = *pages.front();
  for (const Node& field : before.nodes) {
    const std::string draft(base::Trim(field.Value()));
    if (!field.editable || field.password || draft.empty() ||
        std::ranges::none_of(context.typed,
                             [&](const std::string& typed) {
                               return !base::Trim(typed).empty() &&
                                      base::Contains(draft, base::Trim(typed));
                             }) ||
        AnyShows(pages, draft))
      continue;
    const auto is_there = [&](const ui::ScreenPtr& page) {
      return page->CounterpartOf(before, field) != nullptr;
    };
    // A field that is only out of sight may still hold its text.
    const auto page = std::ranges::find_if(pages, is_there);
    if (page == pages.end() && ShowsSameContent(now, context)) continue;
    const Node* const same =
        page == pages.end() ? nullptr : (*page)->CounterpartOf(before, field);
    findings.push_back(
        {.type = "state_loss",
         .bounds = page == pages.begin() ? same->bounds : Rect{},
         .evidence = fmt::format(
             "{} held {}, and {}", before.Describe(field), base::Quote(draft),
             same == nullptr ? "is gone with its form"
             : same->Value().empty()
                 ? "is empty now"
                 : "now holds " + base::Quote(same->Value())),
         .explanation = "What the user had typed did not survive the change.",
         .full_size_nodes = {field.index}});
  }
}

bool MayBeAnotherTab(const ui::Screen& before, const ui::Screen& now,
                     const Node& list) {
  const Node* const outer = now.ScrollerOf(list);
  return (outer != nullptr && base::Contains(outer->class_name, "Pager")) ||
         std::ranges::any_of(now.nodes, [&](const Node& node) {
           if (!node.selected) return false;
           const Node* const earlier = before.CounterpartOf(now, node);
           return earlier == nullptr || !earlier->selected;
         });
}

// An expandable list shows an item's details as other rows below its own, and
// may fold them away.
bool IsDetailOfKeptRow(const Node& row, const std::vector<ui::ScreenPtr>& pages,
                       const DisplayContext& context) {
  constexpr double kAnotherKind = 0.34;
  const ui::Screen& before = *context.full_size;
  return std::ranges::any_of(context.typed, [&](const std::string& text) {
    return AnyShows(pages, text) &&
           std::ranges::any_of(
               ui::FindRows(before, text), [&](const ui::ListRow& above) {
                 return above.node->parent == row.parent &&
                        above.node->end == row.index &&
                        ui::StructuralDistance(before, *above.node, before,
                                               row) > kAnotherKind;
               });
  });
}

// A swipe may have gone to a drawer over the list, and moved nothing.
bool WasSeenWhole(const ui::Screen& screen, const Node& list,
                  const DisplayContext& context) {
  return &list == screen.MainScroller() && context.at_start && context.at_end &&
         std::ranges::none_of(screen.nodes, [&](const Node& other) {
           return other.IsScroller() && !other.Holds(list) &&
                  !list.Holds(other) &&
                  other.bounds.Intersect(list.bounds).area() * 4 >
                      list.bounds.area();
         });
}

void AddLostRows(const std::vector<ui::ScreenPtr>& pages,
                 const DisplayContext& context,
                 std::vector<Finding>& findings) {
  const ui::Screen& before = *context.full_size;
  const ui::Screen& now = *pages.front();
  for (const std::string& typed : context.typed) {
    for (const ui::ListRow& row : ui::FindRows(before, typed)) {
      const Node* const list = before.ScrollerOf(*row.node);
      const Node* const same =
          list == nullptr ? nullptr : now.CounterpartOf(before, *list);
      // A small row may drop its preview, so any of the test's texts will do.
      if (same == nullptr || same->bounds.height() < now.Dp(48) ||
          IsDetailOfKeptRow(*row.node, pages, context) ||
          (same->scrollable && !WasSeenWhole(now, *same, context)) ||
          std::ranges::any_of(context.typed, [&](const std::string& text) {
            return std::ranges::any_of(row.texts,
                                       [&](const std::string& own) {
                                         return ui::TextHolds(own, text);
                                       }) &&
                   AnyShows(pages, text);
          }))
        continue;
      const bool turned = MayBeAnotherTab(before, now, *same);
      findings.push_back(
          {.type = "state_loss",
           .severity =
               turned ? Finding::Severity::kWarning : Finding::Severity::kError,
           .bounds = same->bounds,
           .evidence =
               fmt::format("the row {} is gone{}", base::Quote(typed),
                           turned ? ", perhaps because another tab is shown"
                                  : " from its list"),
           .explanation =
               "An item that the user had made did not survive the change.",
           .full_size_nodes = {list->index}});
    }
  }
}

}  // namespace

bool ShowsText(const ui::Screen& screen, std::string_view text) {
  return std::ranges::any_of(screen.nodes, [&](const Node& node) {
    return ui::TextHolds(node.Value(), text) ||
           ui::TextHolds(node.description, text);
  });
}

bool ShowsSameContent(const ui::Screen& screen, const DisplayContext& context) {
  // Two pages of one activity may differ in little but their titles.
  const auto title = [](const ui::Screen& page) {
    const auto found = std::ranges::find_if(page.nodes, [&](const Node& node) {
      return !node.text.empty() && page.ControlOf(node) == nullptr &&
             ui::IsInAppBar(page, node);
    });
    return found == page.nodes.end() ? "" : found->resource_name;
  };
  if (const std::string before = title(*context.full_size);
      !before.empty() && !context.language_differs && !title(screen).empty() &&
      std::ranges::count(screen.nodes, before, &Node::resource_name) == 0)
    return false;
  return ui::Same(*context.full_size, screen,
                  context.language_differs ? ui::Level::kContentInAnyLanguage
                                           : ui::Level::kContent);
}

std::vector<Finding> FindLostState(const std::vector<ui::ScreenPtr>& pages,
                                   const DisplayContext& context) {
  std::vector<Finding> findings = FindLostRows(pages, context);
  AddLostDrafts(pages, context, findings);
  return findings;
}

std::vector<Finding> FindLostRows(const std::vector<ui::ScreenPtr>& pages,
                                  const DisplayContext& context) {
  std::vector<Finding> findings;
  if (ShowsSameContent(*pages.front(), context))
    AddLostRows(pages, context, findings);
  return findings;
}

}  // namespace screenproof::oracle
