#include "base/text.h"

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <memory>

#include "base/secrets.h"

namespace screenproof::base {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

std::u32string Decode(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
        static_cast<utf8proc_ssize_t>(text.size()), &character);
    characters += size > 0 ? static_cast<char32_t>(character) : kReplacement;
    text.remove_prefix(size > 0 ? static_cast<size_t>(size) : 1);
  }
  return characters;
}

std::string Encode(std::u32string_view characters) {
  std::string text;
  for (const char32_t character : characters) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(
        static_cast<utf8proc_int32_t>(character), bytes.data());
    text.append(bytes.begin(), bytes.begin() + size);
  }
  return text;
}

// Most texts are, and searches fold each many times over.
bool IsPrintableAscii(std::string_view text) {
  return std::ranges::all_of(
      text, [](char c) { return (c >= ' ' && c <= '~') || c == '\n'; });
}

std::string FoldCase(std::string_view text) {
  if (IsPrintableAscii(text)) {
    std::string small(text);
    for (char& c : small)
      c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return small;
  }
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
      utf8proc_NFKC_Casefold(
          reinterpret_cast<const utf8proc_uint8_t*>(Clean(text).c_str())),
      &std::free);
  return folded ? reinterpret_cast<const char*>(folded.get()) : "";
}

utf8proc_category_t CategoryOf(char32_t character) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(character));
}

}  // namespace

std::string Clean(std::string_view text) {
  if (IsPrintableAscii(text)) return std::string(text);
  std::u32string characters = Decode(text);
  for (char32_t& c : characters) {
    if ((c < ' ' && c != '\t' && c != '\n' && c != '\r') || c == 0xFFFE ||
        c == 0xFFFF)
      c = kReplacement;
  }
  return Encode(characters);
}

std::string Fold(std::string_view text) {
  std::string result;
  for (const char c : FoldCase(text)) {
    const bool space = c == ' ' || c == '\t' || c == '\n' || c == '\r';
    if (!space) {
      result += c;
    } else if (!result.empty() && result.back() != ' ') {
      result += ' ';
    }
  }
  return std::string(Trim(result));
}

std::vector<std::string> Words(std::string_view text) {
  std::vector<std::string> words;
  std::u32string word;
  for (const char32_t c : Decode(text) + U' ') {
    const utf8proc_category_t category = CategoryOf(c);
    const bool in_word =
        category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
    const bool hump = category == UTF8PROC_CATEGORY_LU && !word.empty() &&
                      CategoryOf(word.back()) == UTF8PROC_CATEGORY_LL;
    if ((!in_word || hump) && !word.empty()) {
      words.push_back(Fold(Encode(word)));
      word.clear();
    }
    if (in_word) word += c;
  }
  return words;
}

std::string WithAsciiDigits(std::string_view text) {
  if (IsPrintableAscii(text)) return std::string(text);
  constexpr int kBase = 10;
  std::u32string characters = Decode(text);
  for (char32_t& c : characters) {
    // Each script has its ten digits in a row, from zero.
    char32_t zero = c;
    while (CategoryOf(zero) == UTF8PROC_CATEGORY_ND &&
           CategoryOf(zero - 1) == UTF8PROC_CATEGORY_ND)
      --zero;
    if (CategoryOf(c) == UTF8PROC_CATEGORY_ND) c = '0' + (c - zero) % kBase;
    if (c == U'−' || c == U'–') c = '-';
    if (c == U'٫') c = '.';
    if (c == U'٬') c = ',';
    if (c == U'’') c = '\'';
  }
  return Encode(characters);
}

std::string WithDotsForEmoji(std::string_view text) {
  constexpr char32_t kLastOf16Bits = 0xFFFF;
  std::u32string dotted;
  for (const char32_t c : Decode(text))
    dotted += c > kLastOf16Bits ? std::u32string(U"..") : std::u32string(1, c);
  return Encode(dotted);
}

std::string WithoutDigits(std::string text) {
  std::erase_if(text, [](char c) { return c >= '0' && c <= '9'; });
  return text;
}

size_t CountCharacters(std::string_view text) { return Decode(text).size(); }

std::string FromUtf16(std::string_view bytes, bool big_endian) {
  std::u32string characters;
  for (size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const char32_t unit =
        static_cast<unsigned char>(bytes[at + (big_endian ? 1 : 0)]) |
        static_cast<unsigned char>(bytes[at + (big_endian ? 0 : 1)]) << 8;
    if (unit >> 10 == 0x37 && !characters.empty() &&
        characters.back() >> 10 == 0x36) {
      characters.back() =
          0x10000 + ((characters.back() & 0x3ff) << 10) + (unit & 0x3ff);
    } else {
      characters += unit;
    }
  }
  return Encode(characters);
}

std::string DecodeFile(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
    return FromUtf16(bytes.substr(2), bytes.front() == '\xfe');
  // All our formats begin with ASCII, so a zero byte there tells UTF-16.
  if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0'))
    return FromUtf16(bytes, bytes[0] == '\0');
  return std::string(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0));
}

double Likeness(std::string_view a, std::string_view b) {
  size_t shared = 0;
  for (size_t i = 0; i + 1 < a.size(); ++i)
    shared += Contains(b, a.substr(i, 2)) ? 1 : 0;
  return static_cast<double>(shared) /
         static_cast<double>(std::max({a.size(), b.size(), size_t{1}}));
}

std::string Shorten(std::string_view text, size_t limit) {
  const std::u32string characters = Decode(text);
  return characters.size() <= limit
             ? Encode(characters)
             : Encode(characters.substr(0, limit - 1)) + "…";
}

std::string Defuse(std::string_view text) {
  std::string safe =
      ReplaceAll(std::string(text), "[[ATTACHMENT|", "[[ATTACHMENT |");
  safe = ReplaceAll(safe, "[  SKIPPED ]", "[ SKIPPED ]");
  return ReplaceAll(ReplaceAll(safe, "<CTestMeasurement", "< CTestMeasurement"),
                    "<DartMeasurement", "< DartMeasurement");
}

std::string Quote(std::string_view text, size_t limit) {
  std::string quoted = Defuse(Shorten(Mask(Clean(text)), limit));
  for (const auto& [from, to] : {std::pair{"\\", "\\\\"},
                                 {"\"", "\\\""},
                                 {"\n", "\\n"},
                                 {"\r", "\\r"}}) {
    quoted = ReplaceAll(quoted, from, to);
  }
  return '"' + quoted + '"';
}

std::string FileNameFor(std::string_view text) {
  constexpr size_t kLongest = 80;
  std::string name(text.substr(0, kLongest));
  for (char& c : name) {
    if (c < 0 || (std::isalnum(static_cast<unsigned char>(c)) == 0 &&
                  c != '.' && c != '-'))
      c = '_';
  }
  return name.empty() || name.front() == '.' ? "_" + name : name;
}

std::string ShellWord(std::string_view text) {
  const bool plain =
      !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
        return (c < 128 && std::isalnum(c) != 0) ||
               std::string_view("/._-:,").find(static_cast<char>(c)) !=
                   std::string_view::npos;
      });
  return plain ? std::string(text) : ShellQuote(text);
}

std::string ShellQuote(std::string_view text) {
  return "'" + ReplaceAll(std::string(text), "'", "'\\''") + "'";
}

std::vector<std::string_view> Lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    std::string_view line = text.substr(0, end);
    while (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back(line);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const size_t first = text.find_first_not_of(kSpace);
  return first == std::string_view::npos
             ? std::string_view()
             : text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string ReplaceAll(std::string text, std::string_view from,
                       std::string_view to) {
  if (from.empty()) return text;
  for (size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string Join(const std::vector<std::string>& parts,
                 std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string Sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string Base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                  reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return text;
}

std::string FromBase64(std::string text) {
  std::erase_if(text, [](char c) { return c == '\n' || c == '\r'; });
  std::string bytes(text.size() / 4 * 3 + 3, '\0');
  const int size =
      EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<const unsigned char*>(text.data()),
                      static_cast<int>(text.size()));
  const int padding = text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0;
  bytes.resize(static_cast<size_t>(std::max(0, size - padding)));
  return bytes;
}

}  // namespace screenproof::base
