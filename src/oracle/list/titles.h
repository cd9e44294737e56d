// The titles that checks give their items.

#ifndef SCREENPROOF_ORACLE_LIST_TITLES_H_
#define SCREENPROOF_ORACLE_LIST_TITLES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace screenproof::oracle {

// Natural titles such as "Amber lantern 47". They share no word with each
// other, and without a seed are random so that an account's older items do not
// match. At most eight.
std::vector<std::string> MakeTitles(
    size_t count, std::optional<uint32_t> seed = std::nullopt);

// The same title with another number for each attempt.
std::string Renumbered(const std::string& title, int attempt);

// The number that stands for a title where an item has no text. It is from 61
// to 96, and so no day and no minute, and differs for titles that were made
// together.
int NumberFor(const std::string& title);

// Whether a text holds such a title, from this test or from another.
bool IsTestTitle(const std::string& text);

}  // namespace screenproof::oracle

#endif  // SCREENPROOF_ORACLE_LIST_TITLES_H_
