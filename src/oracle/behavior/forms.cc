// What a form does to the data is what its user entered, and nothing else.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <ctime>

#include "base/numbers.h"
#include "base/text.h"
#include "oracle/behavior/relations.h"
#include "oracle/display/lost_state.h"
#include "ui/input.h"
#include "ui/lists.h"
#include "ui/name.h"

namespace screenproof::oracle {

namespace {

using words::Meaning;

// A shorter text is found anywhere.
constexpr size_t kShortestTitleText = 4;

// The step that last closed a form before a screen. Nothing if a later one may
// have changed data.
std::optional<size_t> ClosingStepBefore(const Story& story, size_t now) {
  // Opening an item again takes no more, also after a relaunch.
  constexpr size_t kMostStepsSince = 12;
  for (size_t step = now; step-- > 0;) {
    if (now - step >= kMostStepsSince) break;
    const bool closes = story[step + 1].opened_at != story[step].opened_at &&
                        !story.IsPopup(step + 1);
    if (closes && (story.Sends(step) || story.Means(step, Meaning::kCancel) ||
                   story.Changes(step)))
      return step;
    if (story.Changes(step)) break;
  }
  return std::nullopt;
}

// Whether a form was opened for an item that the page before it showed.
bool EditsItem(const Story& story, size_t form) {
  const std::optional<size_t> opener = story[form].below;
  const std::string& item = story[form].subject;
  return opener && !item.empty() &&
         ui::FieldHolding(story.screen(story[form].opened_at), item) !=
             nullptr &&
         (story.Means(*opener, Meaning::kEdit) ||
          (story.TargetOf(*opener) != nullptr &&
           RowAround(story.facts(*opener), *story.TargetOf(*opener)) !=
               nullptr));
}

bool IsSameValue(const std::string& first, const std::string& second) {
  const std::optional<double> number = base::ParseNumber(base::Trim(first));
  if (!number) return base::Words(first) == base::Words(second);
  return std::ranges::any_of(base::NumbersIn(second),
                             [&](const base::Number& shown) {
                               return shown.Is(std::abs(*number)) &&
                                      shown.is_negative == (*number < 0);
                             });
}

// Saving rightly sets the date of the last change.
bool MayBeToday(const std::string& text) {
  const std::time_t seconds = std::time(nullptr);
  std::tm today{};
  localtime_r(&seconds, &today);
  return words::IsTime(text) || words::Says(text, Meaning::kTime) ||
         ui::LooksLikeTime(text) ||
         std::ranges::count(base::IntegersIn(text), today.tm_mday) > 0;
}

void ReportChange(Story& story, size_t first, size_t now, bool with_fields,
                  const char* type, const std::string& when,
                  const char* explanation) {
  for (const Difference& difference :
       Differences(story.facts(first), story.facts(now))) {
    if (!IsOfData(story, first, now, difference) ||
        (difference.either().kind == Fact::Kind::kField && !with_fields) ||
        (difference.is_on_both() &&
         (IsSameValue(difference.first->value, difference.second->value) ||
          MayBeToday(difference.second->value))))
      continue;
    return ReportDifference(story, type, true, first, now, difference, when,
                            explanation);
  }
}

// An app may rightly cut, clamp or clean what is odd. It may not turn a debt
// into a credit.
bool MustComeBack(const ui::Input& entered, const std::string& now) {
  constexpr size_t kLongestPlainText = 30;
  constexpr double kLargestPlainNumber = 1000;
  if (const std::optional<double> number = base::ParseNumber(entered.value)) {
    const bool is_gone = std::ranges::all_of(
        base::NumbersIn(now),
        [](const base::Number& shown) { return shown.Is(0); });
    return *number < 0
               ? base::ShowsNumber(now, -*number)
               : *number > 1 && *number < kLargestPlainNumber && is_gone;
  }
  return entered.value.size() <= kLongestPlainText &&
         entered.kind == ui::Input::Kind::kText &&
         std::ranges::all_of(entered.value,
                             [](unsigned char c) {
                               return std::isalnum(c) != 0 || c == ' ';
                             }) &&
         (now.empty() || (!ui::TextShows(entered.value, now) &&
                          !ui::TextShows(now, entered.value)));
}

// Whether two visits to a form are for the same item, or for the same setting.
bool AreForOneThing(const Story& story, size_t sent, size_t now) {
  const std::optional<size_t> first = story[sent].below;
  const std::optional<size_t> second = story[now].below;
  if (!second || story.TargetOf(*second) == nullptr ||
      story.Means(*second, Meaning::kCreate))
    return false;
  if (story.IsOfSettings(now)) {
    if (!first || story.TargetOf(*first) == nullptr) return false;
    const auto name = [&](size_t step) {
      return story.screen(step).TextsIn(*story.TargetOf(step));
    };
    return story.AreOfOnePage(sent, now) && !name(*first).empty() &&
           !name(*second).empty() &&
           name(*first).front() == name(*second).front();
  }
  return story.screen(sent).activity == story.screen(now).activity &&
         story[now].subject.size() >= kShortestTitleText &&
         ui::FieldHolding(story.screen(sent), story[now].subject) != nullptr &&
         ui::FieldHolding(story.screen(now), story[now].subject) != nullptr;
}

std::string Unescaped(const std::string& text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool coded =
        text[i] == '%' && i + 2 < text.size() &&
        std::isxdigit(static_cast<unsigned char>(text[i + 1])) != 0 &&
        std::isxdigit(static_cast<unsigned char>(text[i + 2])) != 0;
    plain +=
        coded ? static_cast<char>(std::stoi(text.substr(i + 1, 2), nullptr, 16))
              : text[i];
    i += coded ? 2 : 0;
  }
  for (const auto& [code, character] : {std::pair{"&lt;", "<"},
                                        {"&gt;", ">"},
                                        {"&quot;", "\""},
                                        {"&#39;", "'"},
                                        {"&apos;", "'"},
                                        {"&amp;", "&"},
                                        {"\\'", "'"},
                                        {"''", "'"}})
    plain = base::ReplaceAll(plain, code, character);
  return plain;
}

}  // namespace

void JudgeIdleForm(Story& story, size_t now) {
  const std::optional<size_t> closing = ClosingStepBefore(story, now);
  if (!closing || story.IsPopup(now)) return;
  const size_t opened = story[*closing].opened_at;
  const bool cancels =
      story.Means(*closing, Meaning::kCancel) &&
      !story.Means(*closing, Meaning::kUndo) &&
      std::ranges::any_of(story.screen(*closing).nodes, &ui::Node::editable);
  if (opened == 0 ||
      (!cancels && !(story.Sends(*closing) && story[*closing].entered.empty() &&
                     EditsItem(story, *closing))))
    return;
  for (size_t step = opened; step < *closing; ++step) {
    if (!story.Scrolls(step) && !story.Interrupts(step) &&
        story.kind(step) != Kind::kWait &&
        !(cancels && story.kind(step) == Kind::kType))
      return;
  }
  const std::optional<size_t> earlier = LastSightOf(story, now, opened);
  if (!earlier) return;
  story.Cover(cancels ? "cancelled forms" : "saves with no change");
  ReportChange(story, *earlier, now, !cancels, "unasked_change",
               cancels ? "after a form was cancelled"
                       : "after a form was saved with no change",
               "The app has changed data that the user did not change.");
}

void JudgeUndo(Story& story, size_t now) {
  if (!story.Means(now - 1, Meaning::kUndo) || !story[now - 1].previous) return;
  // The bar that offers it came with the deed, and was not there on the screen
  // before.
  const size_t before = *story[now - 1].previous;
  const ui::Node& undo = *story.TargetOf(now - 1);
  if (story.screen(before).CounterpartOf(story.screen(now - 1), undo) !=
          nullptr ||
      !ShowOneView(story, before, now) ||
      RowsAmong(story.facts(before)).empty() || story[now - 1].entered.empty())
    return;
  for (size_t step = before; step + 2 < now; ++step) {
    if (story.kind(step) == Kind::kType || story.Stores(step) == true) return;
  }
  story.Cover("undos");
  ReportChange(story, before, now, false, "incomplete_undo", "after Undo",
               "Undo has not brought back what was there.");
}

void JudgeReopenedForm(Story& story, size_t now) {
  const std::optional<size_t> sent = story[now].opened_at == now
                                         ? ClosingStepBefore(story, now)
                                         : std::nullopt;
  if (!sent || story.Means(*sent, Meaning::kCancel) ||
      !AreForOneThing(story, *sent, now))
    return;
  const ui::Moment& sending = story.trace().trace[*sent];
  const bool is_setting = story.IsOfSettings(now);
  // It may have said why it would not take the value.
  if (is_setting && !sending.messages.empty()) return;
  story.Cover("forms opened again");
  const auto report = [&](const Difference& difference) {
    ReportDifference(story, is_setting ? "lost_setting" : "lost_value", true,
                     *sent, now, difference, "when the form is opened again",
                     "What the user saved has not come back.");
  };
  for (const Difference& difference :
       Differences(story.facts(*sent), story.facts(now))) {
    if (!difference.is_on_both() ||
        !story[*sent].entered.contains(difference.key) || !story.Sends(*sent))
      continue;
    const Fact& fact = *difference.first;
    const std::string& value = difference.second->value;
    if (fact.node->checkable) return report(difference);
    if (fact.kind != Fact::Kind::kField || IsSameValue(fact.value, value))
      continue;
    const std::vector<ui::Input> inputs = ui::InputsOf(story.screen(*sent));
    const auto input = std::ranges::find(inputs, fact.node, &ui::Input::node);
    const bool was_empty =
        story[*sent].entered.at(difference.key).front() == "";
    if (input == inputs.end() || input->is_loose ||
        (is_setting && was_empty && value.empty()))
      continue;
    const bool is_cleared_in_vain =
        fact.value.empty() && input != inputs.begin() &&
        story[*sent].entered.at(difference.key).back() == value &&
        !input->is_number();
    if (is_cleared_in_vain ||
        (!base::Trim(fact.value).empty() && MustComeBack(*input, value)))
      return report(difference);
  }
  // A list of options closes at the tap on one.
  const ui::Node* const option = story.TargetOf(*sent);
  for (const auto& [key, fact] : story.facts(*sent)) {
    const auto again = story.facts(now).find(key);
    if (!is_setting || fact.node != option || fact.value != "off" ||
        again == story.facts(now).end() || again->second.value != "off" ||
        sending.brought_system_dialog)
      continue;
    Fact chosen = fact;
    chosen.value = "tapped";
    return report({key, &chosen, &again->second});
  }
}

void JudgeShownInput(Story& story, size_t now) {
  const ui::Screen& screen = story.screen(now);
  for (size_t step = 0; step + 1 < now; ++step) {
    if (story.kind(step) != Kind::kType) continue;
    const std::string typed(
        base::Trim(story.trace().trace[step].held.value_or(story.text(step))));
    if (typed.size() < 2 ||
        std::ranges::none_of(
            typed, [](unsigned char c) { return std::ispunct(c) != 0; }) ||
        base::ParseNumber(typed) || ShowsText(screen, typed))
      continue;
    for (const ui::Node& node : screen.nodes) {
      const std::string& text = node.text;
      // A link is rightly escaped.
      const bool is_escaped =
          text.size() > typed.size() && !base::Contains(text, "://") &&
          !base::Contains(text, "?") && base::Contains(Unescaped(text), typed);
      const bool is_stripped =
          !text.empty() && typed.size() == text.size() + 1 &&
          typed.starts_with(text) &&
          std::ispunct(static_cast<unsigned char>(typed.back())) != 0;
      if ((!is_escaped && !is_stripped) || story.WasTyped(text, now) ||
          ShowsText(story.screen(step), text))
        continue;
      // Tidying takes away what ends a sentence or a list.
      return story.Report(
          {.type = "altered_input",
           .severity =
               ErrorIf(is_escaped ||
                       !base::Contains(".,;:!?/", typed.substr(text.size()))),
           .evidence = fmt::format("{} is shown for {}", base::Quote(text),
                                   base::Quote(typed)),
           .explanation = "The app has changed what the user typed.",
           .widget = node.id,
           .step = now},
          &node);
    }
  }
}

}  // namespace screenproof::oracle
