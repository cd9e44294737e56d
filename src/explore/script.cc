#include "explore/script.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/secrets.h"
#include "base/text.h"
#include "ui/query.h"

namespace screenproof::explore {
std::string Literal(std::string_view unmasked) {
  const std::string text = base::Mask(unmasked);
  std::string literal = "\"";
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    // A bracket could begin a marker for ctest, and U+2000 on has controls of
    // direction.
    const bool coded =
        byte < ' ' || byte == 0x7f || byte == '[' || byte == '?' ||
        (byte >= 0x80 &&
         std::ranges::any_of(text, [](char c) { return c == '\xe2'; }));
    if (byte == '"' || byte == '\\') literal += '\\';
    literal += coded && (byte != '?' || (i > 0 && text[i - 1] == '?'))
                   ? fmt::format("\\{:03o}", byte)
                   : std::string(1, text[i]);
  }
  return literal + '"';
}

namespace {

std::string CodeOf(const ui::Query& query) {
  const std::string printed = query.ToString();
  if (query.operands.empty())
    return printed.substr(0, printed.find('(')) + "(" + Literal(query.value) +
           ")";
  const std::string call =
      printed.substr(query.operands.front().ToString().size());
  return CodeOf(query.operands.front()) + call.substr(0, call.find('(')) + "(" +
         (query.operands.size() == 1 ? std::to_string(query.position)
                                     : CodeOf(query.operands.back())) +
         ")";
}

// The argument that a step has beside its widget and its text.
std::string OtherArgumentOf(const ui::Moment& moment) {
  const ui::Step& step = moment.step;
  if (step.destination)
    return SelectorFor(*moment.before,
                       *ui::Locate(*step.destination, *moment.before).node);
  if (step.kind == ui::Step::Kind::kTapAt)
    return fmt::format("{}, {}", step.point.first, step.point.second);
  if (!step.intent) return Literal(step.page);
  std::vector<std::string> extras;
  for (const auto& [key, value] : step.intent->extras)
    extras.push_back(fmt::format("{{{}, {}}}", Literal(key), Literal(value)));
  return fmt::format("{{{}, {}, {}, {{{}}}}}", Literal(step.intent->action),
                     Literal(step.intent->data), Literal(step.intent->type),
                     base::Join(extras, ", "));
}

}  // namespace

std::string SelectorFor(const ui::Screen& screen, const ui::Node& node) {
  constexpr size_t kLongestLabel = 40;
  const ui::Query other = ui::QueryFor(screen, node);
  // Data, a date or a sum is another tomorrow, where an id is not. A row is
  // meant by its data.
  const bool has_own_id =
      other.kind == ui::Query::Kind::kId && !node.id.starts_with("android:") &&
      (node.editable ||
       !(screen.ScrollerOf(node) != nullptr &&
         ui::RoleOf(*screen.ScrollerOf(node)) == ui::Role::kList));
  for (int i = node.index; i < node.end && !(node.editable && !node.id.empty());
       ++i) {
    const ui::Node& part = screen[i];
    if (i > node.index && (part.clickable || node.editable)) break;
    const bool by_text = !part.text.empty();
    const ui::Query query{
        by_text ? ui::Query::Kind::kText : ui::Query::Kind::kDescription,
        by_text ? part.text : part.description,
        0,
        {}};
    const bool lasts = (part.constant || !by_text) &&
                       base::WithoutDigits(query.value) == query.value;
    if (!query.value.empty() && query.value.size() <= kLongestLabel &&
        (lasts || !has_own_id) && query.FindAll(screen).size() == 1)
      return CodeOf(query);
  }
  return CodeOf(other);
}

std::vector<std::string> AssertionsOfTexts(
    const std::vector<std::string>& texts) {
  std::vector<std::string> lines;
  lines.reserve(texts.size());
  for (const std::string& text : texts)
    lines.push_back(
        fmt::format("EXPECT_THAT(app().screen(), Shows(TextContaining({})));",
                    Literal(text)));
  return lines;
}

std::string CodeFor(const ui::WindowMode& mode) {
  constexpr const char* kSizes[] = {"kSmall", "kHalf", "kLarge"};
  constexpr const char* kFolds[] = {"Folded()", "HalfOpen()", "Unfolded()"};
  const auto& [fold, size, landscape, font_scale, locale, night] =
      mode.configuration;
  std::vector<std::string> parts;
  if (mode.split)
    parts.push_back(fmt::format("SplitScreen(Pane::{}, PaneSize::{})",
                                mode.pane == Pane::kTop ? "kTop" : "kBottom",
                                kSizes[static_cast<int>(mode.size)]));
  if (fold) parts.emplace_back(kFolds[static_cast<int>(*fold)]);
  if (size)
    parts.push_back(
        fmt::format("WindowSize({}, {})", size->width, size->height));
  if (landscape) parts.emplace_back(*landscape ? "Landscape()" : "Portrait()");
  if (font_scale) parts.push_back(fmt::format("FontScale({})", *font_scale));
  if (locale) parts.push_back(fmt::format("AppLocale({})", Literal(*locale)));
  if (night) parts.emplace_back(*night ? "NightMode()" : "NightMode(false)");
  if (mode.keyboard) parts.emplace_back("WithKeyboard()");
  return parts.empty() ? "FullScreen()" : base::Join(parts, " & ");
}

std::vector<std::string> ScriptFor(const ui::Trace& steps) {
  std::vector<std::string> script;
  ui::WindowMode held;
  for (size_t i = 0; i < steps.size(); ++i) {
    const ui::Step& step = steps[i].step;
    const std::string_view code = ui::About(step.kind).code;
    if (step.kind == ui::Step::Kind::kPosture) {
      // A posture that is held names all that it changes.
      ui::WindowMode mode = step.mode;
      if (held.configuration.landscape && !mode.configuration.landscape)
        mode.configuration.landscape = false;
      if (i + 1 < steps.size() && steps[i + 1].Is(step.kind) &&
          steps[i + 1].step.mode == held) {
        script.push_back(fmt::format(
            "{{ const PostureScope held = app().Hold({}); }}", CodeFor(mode)));
        ++i;
        continue;
      }
      held = step.mode;
      script.push_back(
          fmt::format("const PostureScope held{} = app().Hold({});",
                      script.size() + 1, CodeFor(mode)));
    } else if (!code.empty()) {
      const ui::Node* const widget = steps[i].node();
      script.push_back(
          "app()." +
          fmt::format(
              fmt::runtime(code),
              fmt::arg("text", Literal(steps[i].held.value_or(step.text))),
              fmt::arg("other", OtherArgumentOf(steps[i])),
              fmt::arg("seconds", step.time.count()),
              fmt::arg("widget",
                       widget == nullptr
                           ? ""
                           : SelectorFor(*steps[i].before, *widget))) +
          ";");
    }
  }
  return script;
}

std::string NameFrom(std::string_view words) {
  constexpr size_t kLongestName = 70;
  std::string name;
  for (std::string word : base::Words(words)) {
    std::erase_if(word, [](unsigned char c) {
      return c >= 0x80 || std::isalnum(c) == 0;
    });
    if (word.empty() || word == "a" || word == "the" ||
        name.size() + word.size() > kLongestName)
      continue;
    word[0] = static_cast<char>(std::toupper(word[0]));
    name += word;
  }
  return name;
}

std::string TestCaseFor(const std::string& suite, const std::string& name,
                        const std::vector<std::string>& statements) {
  return fmt::format("TEST_F({}, {}) {{\n  {}\n}}\n", suite, name,
                     base::Join(statements, "\n  "));
}

}  // namespace screenproof::explore
