#include "oracle/list/altered_text.h"

#include <algorithm>

#include "base/text.h"
#include "ui/lists.h"

namespace screenproof::oracle {

std::optional<AlteredText> FindAlteredText(
    std::span<const ui::ScreenPtr> before, const ui::Screen& after,
    const std::string& title) {
  // Two of the check's own titles share at most a word, or a third.
  constexpr double kLeastLikeness = 0.45;
  const std::string wanted = base::Fold(title);
  const std::vector<std::string> words = base::Words(title);
  for (const ui::Node& node : after.nodes) {
    const std::string shown = base::Fold(node.text);
    if (node.editable || node.constant ||
        base::Likeness(wanted, shown) < kLeastLikeness ||
        ui::TextShows(node.text, title) ||
        std::ranges::any_of(before,
                            [&](const ui::ScreenPtr& page) {
                              return std::ranges::count(page->nodes, node.text,
                                                        &ui::Node::text) > 0;
                            }) ||
        ui::FindRows(after, node.text).empty())
      continue;
    // Folding spells an ellipsis as dots.
    if (base::Contains(shown, ".."))
      return {{&node, AlteredText::Kind::kParsed}};
    if (wanted.starts_with(shown)) return {{&node, AlteredText::Kind::kCut}};
    const bool parsed =
        !base::Contains(shown, "+") &&
        std::ranges::all_of(base::Words(shown), [&](const std::string& word) {
          return std::ranges::find(words, word) != words.end();
        });
    return {{&node, parsed ? AlteredText::Kind::kParsed
                           : AlteredText::Kind::kGarbled}};
  }
  return std::nullopt;
}

}  // namespace screenproof::oracle
