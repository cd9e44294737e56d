// What to type.

#ifndef SCREENPROOF_PLAN_VALUES_H_
#define SCREENPROOF_PLAN_VALUES_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/screen.h"

namespace screenproof::plan {

// Natural titles such as "Amber lantern 47". They share no word with each
// other, and without a seed are random so that an account's older items do not
// match. At most eight.
std::vector<std::string> MakeTitles(
    size_t count, std::optional<uint32_t> seed = std::nullopt);

// The same title with another number for each attempt.
std::string Renumbered(const std::string& title, int attempt);

// One word of a title, since not every search matches a phrase.
std::string QueryFor(const std::string& title);

// What the links begin with that fill a field.
constexpr std::string_view kLinkStart = "https://example.com/";

bool IsSearchField(const ui::Screen& screen, const ui::Node& field);

// Whether a search field holds a query, so that a list may hide rows.
bool IsFiltered(const ui::Screen& screen);

// Whether a field takes any text, and so can hold a title.
bool TakesFreeText(const ui::Screen& screen, const ui::Node& field);

// A value that suits a field other than the title's. Nothing for a field that
// is best left alone: a date, a password, or one that has a value.
std::optional<std::string> FillerFor(const ui::Screen& screen,
                                     const ui::Node& field);

}  // namespace screenproof::plan

#endif  // SCREENPROOF_PLAN_VALUES_H_
