// Writes what a session did as C++ that does it again.

#ifndef SCREENPROOF_EXPLORE_SCRIPT_H_
#define SCREENPROOF_EXPLORE_SCRIPT_H_

#include <string>
#include <vector>

#include "ui/step.h"

namespace screenproof::explore {

// A string literal with exactly these bytes, but for secrets.
std::string Literal(std::string_view unmasked);

// An expression for a widget: by its words if they are short and its own, as a
// person would write it.
std::string SelectorFor(const ui::Screen& screen, const ui::Node& node);

// An expression for a posture.
std::string CodeFor(const ui::WindowMode& mode);

// A statement for each step.
std::vector<std::string> ScriptFor(const ui::Trace& steps);

// An identifier of these words, such as "LostSettingInSettingsActivity".
std::string NameFrom(std::string_view words);

std::string TestCaseFor(const std::string& suite, const std::string& name,
                        const std::vector<std::string>& statements);

// A statement for each, which expects the screen to show it.
std::vector<std::string> AssertionsOfTexts(
    const std::vector<std::string>& texts);

}  // namespace screenproof::explore

#endif  // SCREENPROOF_EXPLORE_SCRIPT_H_
