// Finds labels that show a programmer's placeholder where a value belongs.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <regex>

#include "base/text.h"
#include "oracle/display/scene.h"

namespace screenproof::oracle {
namespace {

// std::regex recurses on each character, so a long text is searched in pieces.
constexpr size_t kLongestSearched = 1000;

struct Placeholder {
  std::string word;
  bool certain = true;
};

std::optional<Placeholder> PlaceholderInPiece(const std::string& text) {
  static const std::regex exception(
      R"(on a null object reference|NullPointerException|\[object Object\])");
  // Also glued to the word before it, as by "Subtitles" + value.
  static const std::regex word(
      R"(null(?![a-z])|^[^a-z]*NULL(?![A-Z])[^a-z]*$|^undefined$|[:=/] ?undefined\b|\bNaN\b)");
  static const std::regex prose(
      R"(null and void|null hypothesis|/dev/null|non-?null|not null)");
  // The patterns are slow, and few texts come near them.
  const std::string folded = base::Fold(text);
  if (std::ranges::none_of(
          std::array{"null", "undefined", "nan", "[object"},
          [&](const char* part) { return base::Contains(folded, part); }))
    return std::nullopt;
  std::smatch match;
  if (std::regex_search(text, match, exception))
    return Placeholder{match.str()};
  if (!std::regex_search(text, match, word) || std::regex_search(text, prose))
    return std::nullopt;
  // In a sentence it may be meant: it is the German for zero, for one.
  constexpr int kLongestLabel = 6;
  return Placeholder{match.str(),
                     std::ranges::count(text, ' ') < kLongestLabel};
}

std::optional<Placeholder> PlaceholderIn(std::string_view text) {
  while (!text.empty()) {
    const size_t space = text.rfind(' ', kLongestSearched);
    const size_t end = text.size() <= kLongestSearched ||
                               space > kLongestSearched || space == 0
                           ? std::min(text.size(), kLongestSearched)
                           : space;
    if (auto found = PlaceholderInPiece(std::string(text.substr(0, end))))
      return found;
    text.remove_prefix(end);
  }
  return std::nullopt;
}

}  // namespace

std::vector<ui::Finding> FindNullText(const Scene& scene) {
  std::vector<ui::Finding> findings;
  for (const ui::Node* const node : scene.marks.nodes()) {
    if (node->editable) continue;  // People may type "null" on purpose.
    std::string text(base::Trim(node->text));
    for (const std::string& typed : scene.context.typed) {
      if (PlaceholderIn(typed)) text = base::ReplaceAll(text, typed, "");
    }
    if (const std::optional<Placeholder> found = PlaceholderIn(text)) {
      findings.push_back(
          {"null_display",
           found->certain ? ui::Finding::Severity::kError
                          : ui::Finding::Severity::kDoubt,
           node->bounds,
           {node->index},
           {},
           fmt::format("{} shows {}", scene.screen.Describe(*node),
                       base::Quote(found->word)),
           "A missing value reached the screen as a programmer's "
           "placeholder."});
    }
  }
  return findings;
}

}  // namespace screenproof::oracle
