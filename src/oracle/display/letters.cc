#include "oracle/display/letters.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace screenproof::oracle {
namespace {

struct Shape {
  std::u32string_view characters;
  double width;
  double ascent;
  double descent;
};

// Rounded from Roboto, and near enough for other upright fonts.
constexpr Shape kShapes[] = {
    {U"acenoøsuvxzавгезиклнопстхчъьэя", 0.44, 0.53, 0},
    {U"mwæœжмшыю", 0.69, 0.53, 0},
    {U"r", 0.26, 0.53, 0},
    {U"gpqyру", 0.45, 0.53, 0.21},
    {U"дц", 0.53, 0.53, 0.15},
    {U"щ", 0.74, 0.53, 0.15},
    {U"ф", 0.64, 0.75, 0.21},
    {U"bdhkßđб", 0.44, 0.75, 0},
    {U"ilI!і", 0.1, 0.73, 0},
    {U"j", 0.19, 0.72, 0.21},
    {U"f1ł", 0.29, 0.73, 0},
    {U"t", 0.28, 0.66, 0},
    {U"023456789EFJL?ГЕ", 0.45, 0.71, 0},
    {U"BCDGHKNOØPRSTUXYZ&#БВЗИКЛНОПРСТУХЧЬЭЯ", 0.53, 0.71, 0},
    {U"Q", 0.57, 0.71, 0.11},
    {U"AVM%АМФЪЫ", 0.64, 0.71, 0},
    {U"ДЦ", 0.65, 0.71, 0.15},
    {U"WЖШЩЮ", 0.82, 0.71, 0},
    {U"()[]{}", 0.23, 0.8, 0.21},
    {U"/\\", 0.36, 0.71, 0.06},
    {U".", 0.11, 0.11, 0},
    {U",", 0.14, 0.11, 0.14},
    {U":", 0.11, 0.54, 0},
    {U";", 0.15, 0.54, 0.14},
    {U"-", 0.24, 0.34, -0.26},
    {U"'’‘", 0.1, 0.75, -0.52},
    {U"\"”“", 0.22, 0.75, -0.52}};

Letter LetterFor(int32_t character) {
  std::array<utf8proc_int32_t, 4> parts{character};
  int unused = 0;
  const auto count = utf8proc_decompose_char(
      character, parts.data(), parts.size(), UTF8PROC_DECOMPOSE, &unused);
  const auto is_one_of = [&](std::u32string_view characters) {
    return characters.find(static_cast<char32_t>(parts[0])) !=
           std::u32string_view::npos;
  };
  for (const Shape& shape : kShapes) {
    if (!is_one_of(shape.characters)) continue;
    Letter letter{shape.width, shape.ascent, shape.descent};
    letter.holes = is_one_of(U"B8%&øØæфФВв") ? 2
                   : is_one_of(U"abdegopqADOPQR0469#đœабдеоръыьюяАБДОРЪЫЬЮЯ")
                       ? 1
                       : 0;
    if (count > 1) {
      constexpr int kAbove = 230;
      if (utf8proc_get_property(parts[1])->combining_class == kAbove) {
        letter.ascent = parts[0] == 'i' ? 0.75 : letter.ascent + 0.2;
        letter.width = std::max(letter.width, 0.24);
      } else {
        letter.descent = 0.21;
      }
    }
    return letter;
  }
  return {0.6, 0.7, 0, false};
}

}  // namespace

std::vector<Letter> LettersOf(std::string_view text, bool in_capitals) {
  std::vector<Letter> letters;
  bool after_space = true;
  bool after_line = false;
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()),
                         std::ssize(text), &character);
    text.remove_prefix(length > 0 ? static_cast<size_t>(length) : 1);
    const std::string_view category = utf8proc_category_string(character);
    if (category[0] == 'Z' || category == "Cc") {
      after_space = true;
      after_line |= character == '\n';
    } else if (category[0] != 'M' && category != "Cf") {
      const bool ellipsis = character == U'…';
      Letter letter = LetterFor(ellipsis      ? '.'
                                : in_capitals ? utf8proc_toupper(character)
                                              : character);
      letter.is_punctuation = category[0] != 'L' && category[0] != 'N';
      letter.begins_word = std::exchange(after_space, false);
      letter.begins_line = std::exchange(after_line, false);
      letters.insert(letters.end(), ellipsis ? 3 : 1, letter);
    }
  }
  return letters;
}

}  // namespace screenproof::oracle
