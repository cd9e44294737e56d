// Text that comes from apps, devices and models, and so may be anything.

#ifndef SCREENPROOF_BASE_TEXT_H_
#define SCREENPROOF_BASE_TEXT_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace screenproof::base {

// Valid UTF-8 of characters that XML allows; the rest become U+FFFD.
std::string Clean(std::string_view text);

// UTF-8 from UTF-16.
std::string FromUtf16(std::string_view bytes, bool big_endian = false);

// A text file's content as UTF-8, from UTF-8 or UTF-16 with or without a mark.
std::string DecodeFile(std::string_view bytes);

// The share of a text's letter pairs that the other has too, from 0 to 1.
double Likeness(std::string_view a, std::string_view b);

// For comparing: no case, no invisible characters, and single spaces.
std::string Fold(std::string_view text);

// The folded words of a label or an identifier: "btnAdd_note" has three.
std::vector<std::string> Words(std::string_view text);

size_t CountCharacters(std::string_view text);

// At most `limit` characters, with an ellipsis where it was cut.
std::string Shorten(std::string_view text, size_t limit);

// Breaks the markers that ctest and JUnit readers would act on.
std::string Defuse(std::string_view text);

// Cleaned, masked, defused, shortened, on one line, and in double quotes.
std::string Quote(std::string_view text, size_t limit = 80);

// Letters, digits, '.', '_' and '-' only, and never a hidden or empty name.
std::string FileNameFor(std::string_view text);

// One word for sh.
std::string ShellQuote(std::string_view text);
// The same for people to read: in quotes only if it needs them.
std::string ShellWord(std::string_view text);

// The lines, without their "\n" or "\r\n".
std::vector<std::string_view> Lines(std::string_view text);

// The same with ASCII for the digits, the minus signs and the separators of any
// script.
std::string WithAsciiDigits(std::string_view text);

// As older versions of uiautomator dump a text: each half of a character beyond
// 16 bits, such as an emoji, is a dot.
std::string WithDotsForEmoji(std::string_view text);

// Counters and times differ only in these.
std::string WithoutDigits(std::string text);

std::string_view Trim(std::string_view text);
bool Contains(std::string_view text, std::string_view part);
std::string ReplaceAll(std::string text, std::string_view from,
                       std::string_view to);
std::string Join(const std::vector<std::string>& parts,
                 std::string_view separator);

std::string Sha256(std::string_view bytes);
std::string Base64(std::string_view bytes);
// Line breaks are skipped. What is not base64 gives an empty string.
std::string FromBase64(std::string text);

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_TEXT_H_
