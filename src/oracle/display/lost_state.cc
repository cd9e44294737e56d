#include "oracle/display/lost_state.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "oracle/list/dum.h"
#include "ui/web.h"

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
               FindRows(before, text), [&](const ListRow& above) {
                 return above.node->parent == row.parent &&
                        above.node->end == row.index &&
                        StructuralDistance(before, *above.node, row) >
                            kAnotherKind;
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
    for (const ListRow& row : FindRows(before, typed)) {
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
                                         return TextHolds(own, text);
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
    return TextHolds(node.Value(), text) || TextHolds(node.description, text);
  });
}

bool ShowsSameContent(const ui::Screen& screen, const DisplayContext& context) {
  const ui::Screen& before = *context.full_size;
  if (!screen.activity.empty() && screen.activity != before.activity)
    return false;
  // What a page has stranded beyond its side is still its content.
  if (ui::IsWebPage(screen) && ui::IsWebPage(before) &&
      screen[0].hint.size() > before[0].hint.size())
    return true;
  const auto names_of = [&](const ui::Screen& which) {
    std::set<std::string> names;
    for (const Node& node : which.nodes) {
      if (node.text.empty() && node.description.empty()) continue;
      names.insert(context.language_differs
                       ? node.class_name + node.id
                       : node.text + "|" + node.description);
    }
    return names;
  };
  const std::set<std::string> known = names_of(before);
  const std::set<std::string> shown = names_of(screen);
  // A larger window shows more, and a smaller one less.
  const auto common = std::ranges::count_if(
      shown, [&](const std::string& name) { return known.contains(name); });
  return common * 2 >= std::min(std::ssize(known), std::ssize(shown));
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
