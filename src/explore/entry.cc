#include "explore/entry.h"

#include <algorithm>

#include "base/numbers.h"
#include "base/text.h"
#include "plan/values.h"
#include "ui/form.h"
#include "ui/input.h"
#include "ui/name.h"

namespace screenproof::explore {

namespace {

constexpr const char* kPunctuation = R"( it's "a/b" (c [d] <e> & 50%)";

std::string TextFor(Entry entry, const std::string& plain,
                    const std::string& known) {
  constexpr int kSentences = 12;
  switch (entry) {
    case Entry::kPunctuation:
      return plain + kPunctuation;
    case Entry::kDuplicate:
      return known.empty() ? plain : known;
    case Entry::kSmallLetters:
      return base::Fold(plain);
    case Entry::kBlanks:
      return "  ";
    case Entry::kLong: {
      std::string text = plain + " \U0001F389";
      for (int i = 0; i < kSentences; ++i)
        text += " and it goes on for much longer";
      return text;
    }
    default:
      return plain;
  }
}

std::string NumberFor(Entry entry, const std::string& plain) {
  switch (entry) {
    case Entry::kNegative:
      return "-" + plain;
    case Entry::kHuge:
      return "99999999999999999999";
    case Entry::kDuplicate:
      return "0.5";
    case Entry::kLong:
      return "0";
    case Entry::kSmallLetters:
      return "9999";
    case Entry::kBlanks:
      return ".";
    default:
      return plain;
  }
}

std::string ValueFor(Entry entry, const ui::Input& input,
                     const std::string& plain, const std::string& known) {
  if (input.is_number()) return NumberFor(entry, plain);
  // The end of a month that has no such day.
  if (input.kind == ui::Input::Kind::kDate && entry == Entry::kHuge)
    return "31/02/2025";
  // A preference often takes a number in a field for any text.
  if (entry == Entry::kNegative || entry == Entry::kHuge)
    return !input.value.empty() && input.value.find_first_not_of(
                                       "0123456789.") == std::string::npos
               ? NumberFor(entry, input.value)
               : plain;
  // Letters and digits alone also pass for a key.
  if (input.kind == ui::Input::Kind::kPassword)
    return base::ParseNumber(plain) ? plain : "Quietriver234567";
  return input.kind != ui::Input::Kind::kText && entry == Entry::kSmallLetters
             ? "word"
             : TextFor(entry, plain, known);
}

}  // namespace

std::vector<ui::Step> Fill(const ui::Screen& screen, Entry entry,
                           const std::string& title, const std::string& known) {
  // Each costs several captures.
  constexpr size_t kMostFields = 6;
  std::vector<ui::Step> steps;
  bool has_title = false;
  size_t place = 0;
  for (const ui::Input& input : ui::InputsOf(screen)) {
    if (!input.is_typed() || !input.node->enabled || place == kMostFields)
      continue;
    const bool is_title =
        !has_title && plan::TakesFreeText(screen, *input.node);
    has_title |= is_title;
    // One password opens whatever an earlier one has locked.
    const std::vector<std::string> plain =
        is_title ? std::vector{title}
                 : plan::ValuesFor({input, nullptr},
                                   input.node->password ? "" : title,
                                   input.node->password ? 0 : place);
    const bool is_cleared =
        entry == Entry::kCleared || (entry == Entry::kFirstAlone && place > 0);
    ++place;
    // The app's own default is the plainest value.
    const bool is_set =
        input.is_number() && !input.IsUnset() && place > 1 &&
        (entry == Entry::kPlain || entry == Entry::kPunctuation);
    if (plain.empty() || is_set || (is_cleared && input.node->Value().empty()))
      continue;
    steps.push_back({ui::Step::Kind::kType, ui::TargetFor(screen, *input.node),
                     is_cleared ? ""
                                : ValueFor(entry, input, plain.front(),
                                           is_title ? known : "")});
    // A field with no hint is otherwise known by what it holds.
    if (input.node->hint.empty() && !input.node->id.empty())
      steps.back().target->label.clear();
  }
  return steps;
}

std::string QueryFor(Entry entry, const std::string& known) {
  if (entry == Entry::kQuery)
    return known.empty() ? "a" : known.substr(0, known.find(' '));
  return entry == Entry::kCleared
             ? ""
             : std::string(base::Trim(TextFor(entry, "", known)));
}

}  // namespace screenproof::explore
