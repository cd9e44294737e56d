#include "words/lexicon.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <regex>
#include <unordered_map>

#include "base/error.h"
#include "base/files.h"
#include "base/process.h"
#include "base/stored_json.h"
#include "base/text.h"

namespace screenproof::words {

namespace {

// In the order of Meaning.
constexpr std::array<std::string_view, 68> kKeys = {
    "create",      "save",      "submit",      "confirm",    "delete",
    "edit",        "open",      "search",      "more",       "drawer",
    "up",          "proceed",   "cancel",      "undo",       "load_more",
    "commit",      "harmless",  "wipe",        "every",      "many",
    "detour",      "place",     "settings",    "help",       "restart",
    "list_name",   "side_kind", "main_kind",   "any_kind",   "media",
    "filler",      "qualifier", "conjunction", "into",       "saved",
    "deleted",     "nothing",   "progress",    "time",       "network_trouble",
    "title",       "number",    "link",        "email",      "phone",
    "date",        "money",     "clock",       "month",      "year",
    "later",       "choice",    "choose",      "none",       "hides",
    "on_off",      "erase",     "next",        "sign_in",    "secret",
    "before_null", "widget",    "swipe",       "long_press", "double_tap",
    "left",        "right",     "down"};
static_assert(kKeys.size() == static_cast<size_t>(Meaning::kDown) + 1);

struct Phrase {
  Words words;
  bool is_english = false;
};

struct Phrases {
  std::unordered_multimap<std::string, Phrase> by_first_word;
  std::vector<std::string> unspaced;
};

struct Lexicon {
  std::array<Phrases, kKeys.size()> meanings;
  // Each kind of item, with all words for it.
  std::map<std::string, std::vector<Words>> kinds;
};

// Thai, and Chinese, Japanese and Korean from U+3000 on, put no space around a
// word or join its endings to it.
bool IsUnspaced(const std::string& word) {
  constexpr unsigned char kFirstCjkLeadByte = 0xE3;
  return static_cast<unsigned char>(word.front()) >= kFirstCjkLeadByte ||
         word.starts_with("\xE0\xB8") || word.starts_with("\xE0\xB9");
}

void AddLanguage(const base::Path& file, Lexicon& lexicon) {
  constexpr int kVersion = 1;
  constexpr int kDeepest = 4;
  const auto json = base::ParseStoredJson(base::ReadText(file, base::kMiB),
                                          kVersion, kDeepest);
  for (const auto& [key, list] : json.at("words").items()) {
    const auto* const known = std::ranges::find(kKeys, key);
    if (known == kKeys.end())
      throw base::Error("there is no meaning " + base::Quote(key));
    Phrases& phrases = lexicon.meanings[known - kKeys.begin()];
    for (const std::string text : list) {
      const Words words = base::Words(text);
      if (words.size() == 1 && IsUnspaced(words.front())) {
        phrases.unspaced.push_back(words.front());
      } else if (!words.empty()) {
        phrases.by_first_word.emplace(words.front(),
                                      Phrase{words, file.stem() == "en"});
      }
    }
  }
  if (!json.contains("kinds")) return;
  for (const auto& [kind, list] : json.at("kinds").items()) {
    for (const std::string text : list) {
      if (!base::Words(text).empty())
        lexicon.kinds[kind].push_back(base::Words(text));
    }
  }
}

const Lexicon& TheLexicon() {
  static const Lexicon* const lexicon = [] {
    const std::optional<base::Path> english =
        base::FindNearOwnBinary("share/screenproof/languages/en.json");
    if (!english)
      throw base::Error(
          "screenproof's words (share/screenproof/languages) are not near the "
          "library. Build or install screenproof again.");
    Lexicon all;
    for (const auto& file :
         std::filesystem::directory_iterator(english->parent_path())) {
      try {
        if (file.path().extension() == ".json") AddLanguage(file.path(), all);
      } catch (const std::exception& error) {
        throw base::Error(
            fmt::format("{} cannot be read: {}. Correct it, or remove it.",
                        file.path().string(), error.what()));
      }
    }
    return new Lexicon(std::move(all));
  }();
  return *lexicon;
}

bool IsPluralOf(const std::string& word, const std::string& noun) {
  // Shorter words and an ending make other words: "car" and "care".
  constexpr size_t kShortestInflected = 5;
  const bool inflects =
      noun.size() >= kShortestInflected &&
      (word == noun + "n" || word == noun + "e" || word == noun + "en");
  return word == noun + "s" || word == noun + "es" || inflects ||
         (noun.ends_with('y') &&
          word == noun.substr(0, noun.size() - 1) + "ies");
}

bool IsFormOf(const std::string& word, const std::string& noun) {
  return IsUnspaced(noun)
             ? base::Contains(word, noun)
             : word == noun || IsPluralOf(word, noun) || word + "s" == noun;
}

// How many words from a position on are a phrase of the meaning, or 0.
size_t PhraseAt(const Words& words, size_t at, Meaning meaning,
                bool only_english = false) {
  const Phrases& phrases = TheLexicon().meanings[static_cast<size_t>(meaning)];
  const std::string& word = words[at];
  size_t longest = 0;
  const auto try_from = [&](const std::string& first) {
    const auto [begin, end] = phrases.by_first_word.equal_range(first);
    for (auto entry = begin; entry != end; ++entry) {
      const auto& [rest, is_english] = entry->second;
      if ((is_english || !only_english) && at + rest.size() <= words.size() &&
          std::equal(rest.begin() + 1, rest.end(), words.begin() + at + 1))
        longest = std::max(longest, rest.size());
    }
  };
  try_from(word);
  if (meaning == Meaning::kSideKind && word.ends_with('s'))
    try_from(word.ends_with("ies") ? word.substr(0, word.size() - 3) + "y"
                                   : word.substr(0, word.size() - 1));
  const auto is_in_word = [&](const std::string& part) {
    return base::Contains(word, part);
  };
  if (longest == 0 && !only_english && !word.empty() &&
      static_cast<signed char>(word.back()) < 0 &&
      std::ranges::any_of(phrases.unspaced, is_in_word))
    return 1;
  return longest;
}

bool HasPhrase(const Words& words, Meaning meaning, bool only_english) {
  for (size_t at = 0; at < words.size(); ++at) {
    if (PhraseAt(words, at, meaning, only_english) > 0) return true;
  }
  return false;
}

Words::const_iterator FindForm(const Words& words, const Words& form) {
  return std::search(words.begin(), words.end(), form.begin(), form.end(),
                     &IsFormOf);
}

}  // namespace

bool Has(const Words& words, Meaning meaning) {
  return HasPhrase(words, meaning, false);
}

bool HasInEnglish(const Words& words, Meaning meaning) {
  return HasPhrase(words, meaning, true);
}

bool Says(std::string_view text, Meaning meaning) {
  return Has(base::Words(text), meaning);
}

Words Without(const Words& words, std::initializer_list<Meaning> meanings) {
  Words rest;
  for (size_t at = 0; at < words.size();) {
    size_t length = 0;
    for (const Meaning meaning : meanings)
      length = std::max(length, PhraseAt(words, at, meaning));
    if (length == 0) rest.push_back(words[at]);
    at += std::max<size_t>(length, 1);
  }
  return rest;
}

bool SaysBusy(std::string_view text) {
  // "Please wait while we load your notes" has seven.
  constexpr size_t kLongestNotice = 80;
  if (text.empty() || text.size() > kLongestNotice) return false;
  const Words words = base::Words(text);
  if (!Has(words, Meaning::kProgress)) return false;
  const Words rest = Without(words, {Meaning::kProgress});
  return rest.empty() || base::Contains(base::Fold(text), "...") ||
         text.ends_with('%') || rest.size() + 1 < words.size();
}

bool IsTime(std::string_view text) {
  // "Edited yesterday at 10:15" still is one.
  constexpr size_t kLongestTime = 48;
  constexpr size_t kMostOtherWords = 2;
  if (text.size() > kLongestTime) return false;
  static const std::regex clock(R"(\d:\d\d|\b\d+ ?[smh]\b)");
  Words words = base::Words(text);
  const size_t numbers = std::erase_if(words, [](const std::string& word) {
    return word.find_first_of("0123456789") != std::string::npos &&
           !Has({word}, Meaning::kTime);
  });
  const size_t others =
      Without(words, {Meaning::kTime, Meaning::kFiller}).size();
  if (numbers > 0 && std::regex_search(text.begin(), text.end(), clock))
    return true;
  return Has(words, Meaning::kTime) &&
         others <= (numbers > 0 ? kMostOtherWords : 1);
}

Noun::Noun(std::string_view noun) : words_(base::Words(noun)) {
  if (words_.empty()) return;
  // "to-do" is two words or one, and a "shopping list" is a list.
  forms_ = {words_, {base::Join(words_, "")}};
  const auto add_kind_of = [&](const Words& name) {
    for (const auto& [kind, forms] : TheLexicon().kinds) {
      if (std::ranges::none_of(forms, [&](const Words& form) {
            return form.size() == name.size() &&
                   FindForm(name, form) != name.end();
          }))
        continue;
      forms_.insert(forms_.end(), forms.begin(), forms.end());
      is_known_ = true;
    }
  };
  add_kind_of(words_);
  if (is_known_ || words_.size() == 1) return;
  forms_.push_back({words_.back()});
  add_kind_of({words_.back()});
}

bool Noun::IsIn(const Words& words) const {
  return std::ranges::any_of(forms_, [&](const Words& form) {
    return FindForm(words, form) != words.end();
  });
}

bool Noun::IsObjectOf(const Words& words) const {
  return std::ranges::any_of(forms_, [&](const Words& form) {
    const auto found = FindForm(words, form);
    return found != words.end() && !Has({words.begin(), found}, Meaning::kInto);
  });
}

bool Noun::IsPluralIn(const Words& words) const {
  return std::ranges::any_of(forms_, [&](const Words& form) {
    return std::ranges::any_of(words, [&](const std::string& word) {
      return IsPluralOf(word, form.back());
    });
  });
}

Words Noun::Without(const Words& words) const {
  Words rest = words;
  for (const Words& form : forms_) {
    for (auto found = FindForm(rest, form); found != rest.end();
         found = FindForm(rest, form))
      rest.erase(found, found + std::ssize(form));
  }
  return rest;
}

bool Noun::Is(Meaning meaning) const {
  return !words_.empty() && Has({words_.back()}, meaning);
}

}  // namespace screenproof::words
