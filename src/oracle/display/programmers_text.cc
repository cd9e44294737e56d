// Finds labels that show what only a programmer should see. Both rules use the
// public interface alone.

#include <algorithm>
#include <array>
#include <optional>
#include <regex>

#include "base/text.h"
#include "oracle/display/own_rule.h"
#include "words/lexicon.h"

namespace screenproof::oracle {

namespace {

// std::regex recurses on each character, so a long text is searched in pieces.
constexpr size_t kLongestSearched = 1000;
// A text with more spaces is a sentence, which may mean what it says.
constexpr int kSpacesOfLabel = 6;

struct Oddity {
  std::string part;
  bool is_certain = true;
};

std::optional<Oddity> PlaceholderIn(const std::string& text,
                                    const Widget& widget) {
  static const std::regex exception(
      R"(on a null object reference|NullPointerException|\[object Object\])");
  // Also glued to the word before it, as by "Subtitles" + value.
  static const std::regex word(
      R"(null(?![a-z])|^[^a-z]*NULL(?![A-Z])[^a-z]*$|^undefined$|[:=/] ?undefined\b|\bNaN\b)");
  static const std::regex prose(
      R"(null and void|null hypothesis|/dev/null|non-?null|not null)");
  static const std::regex after_word(R"([^:=( ] null\b)");
  // The patterns are slow, and few texts come near them.
  const std::string folded = base::Fold(text);
  if (std::ranges::none_of(
          std::array{"null", "undefined", "nan", "[object"},
          [&](const char* part) { return base::Contains(folded, part); }))
    return std::nullopt;
  std::smatch match;
  if (std::regex_search(text, match, exception)) return Oddity{match.str()};
  if (!std::regex_search(text, match, word) || std::regex_search(text, prose) ||
      (std::regex_search(text, after_word) &&
       (widget.is_from_apk() ||
        words::Says(text, words::Meaning::kBeforeNull))))
    return std::nullopt;
  return Oddity{match.str(), std::ranges::count(text, ' ') < kSpacesOfLabel};
}

std::optional<Oddity> RawPartIn(const std::string& text, const Widget& widget) {
  // An opening tag alone may be a prompt, as in "<name>".
  static const std::regex markup(
      R"(</(a|b|big|body|div|em|font|h[1-6]|html|i|li|ol|p|small|span|strong|sub|sup|tt|u|ul|xliff:g)>|)"
      R"(<br ?/?>|<(a href|img src|font color)=|<!\[CDATA\[|)"
      R"(&(amp|lt|gt|quot|apos|nbsp|[mn]dash|hellip|[lr][sd]quo|[aou]uml|eacute|#\d{2,5}|#x[0-9a-fA-F]{2,5});)");
  static const std::regex code(
      R"((^|[^\w%/=&.-])(%(\d\$)?(\.\d)?[sdf]|%\d\$)(?![\w%])|\{\{ ?\w+ ?\}\}|\$\{\w+\}|(^|\s)\{\d\}|)"
      R"(@(string|plurals|array)/\w+|\bR\.string\.\w+|^@?21[34]\d{7}$|)"
      R"(\b([a-z]\w*\.){2,}[A-Za-z][\w$]*@[0-9a-f]{5,8}\b)");
  if (text.find_first_of("<&%{@") == std::string::npos &&
      !base::Contains(text, "R.string") && !text.starts_with("21"))
    return std::nullopt;
  std::smatch match;
  if (std::regex_search(text, match, markup)) return Oddity{match.str()};
  if (!std::regex_search(text, match, code)) return std::nullopt;
  // A help text may explain the placeholders that a setting takes, and a number
  // may be a phone's.
  return Oddity{
      std::string(base::Trim(match.str())),
      !text.starts_with("21") &&
          std::ranges::count(text, ' ') <
              std::ptrdiff_t{widget.is_from_apk() ? 1 : 2} * kSpacesOfLabel};
}

template <auto kFind>
void ReportOddities(Display& display) {
  for (const Widget& widget : display.widgets()) {
    if (widget.editable()) continue;  // People may type anything.
    const std::string whole = display.UntypedText(widget);
    std::optional<Oddity> found;
    for (std::string_view rest = base::Trim(whole); !rest.empty() && !found;) {
      const size_t space = rest.rfind(' ', kLongestSearched);
      const size_t end = rest.size() <= kLongestSearched ||
                                 space > kLongestSearched || space == 0
                             ? std::min(rest.size(), kLongestSearched)
                             : space;
      found = kFind(std::string(rest.substr(0, end)), widget);
      rest.remove_prefix(end);
    }
    if (!found) continue;
    const std::string evidence = "shows " + base::Quote(found->part);
    found->is_certain ? display.Error(widget, evidence)
                      : display.Doubt(widget, evidence);
  }
}

}  // namespace

std::vector<ui::Finding> FindNullText(const Scene& scene) {
  return RunOwnRule(
      {"null_display",
       "A missing value reached the screen as a programmer's placeholder.",
       &ReportOddities<&PlaceholderIn>},
      scene);
}

std::vector<ui::Finding> FindRawText(const Scene& scene) {
  return RunOwnRule({"raw_text",
                     "Markup, a format placeholder or a resource's name is "
                     "shown in place of the text that it stands for.",
                     &ReportOddities<&RawPartIn>},
                    scene);
}

}  // namespace screenproof::oracle
