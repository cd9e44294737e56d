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

std::string SelectorFor(const ui::Screen& screen, const ui::Node& node) {
  constexpr size_t kLongestLabel = 40;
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
    if (!query.value.empty() && query.value.size() <= kLongestLabel &&
        query.FindAll(screen).size() == 1)
      return fmt::format("{}({})", by_text ? "Text" : "Description",
                         Literal(query.value));
  }
  const ui::Query query = ui::QueryFor(screen, node);
  const ui::Query& named =
      query.operands.empty() ? query : query.operands.front();
  return fmt::format(
      "{}({}){}", named.kind == ui::Query::Kind::kId ? "Id" : "ClassName",
      Literal(named.value),
      query.operands.empty() ? "" : fmt::format(".Nth({})", query.position));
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
