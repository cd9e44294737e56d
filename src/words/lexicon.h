// The words of all languages. They are read from share/screenproof/languages at
// the first use, which throws Error if that folder is missing or damaged.

#ifndef SCREENPROOF_WORDS_LEXICON_H_
#define SCREENPROOF_WORDS_LEXICON_H_

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "words/meaning.h"

namespace screenproof::words {

// Folded words, as base::Words gives them.
using Words = std::vector<std::string>;

// Whether a phrase of this meaning stands among the words.
bool Has(const Words& words, Meaning meaning);
bool Says(std::string_view text, Meaning meaning);
bool HasInEnglish(const Words& words, Meaning meaning);

// The words that are in no phrase of these meanings.
Words Without(const Words& words, std::initializer_list<Meaning> meanings);

// Whether a text says that the app is busy, as "Loading…" does and "Loading
// dock" does not.
bool SaysBusy(std::string_view text);

// Whether a text is a time of day or an age, and so changes by itself.
bool IsTime(std::string_view text);

// A kind of item, with its plural, its synonyms and its translations.
class Noun {
 public:
  explicit Noun(std::string_view noun = "");

  bool IsIn(const Words& words) const;
  // The same, but "Add to list" is not about a list.
  bool IsObjectOf(const Words& words) const;
  bool IsPluralIn(const Words& words) const;
  // The words that are no part of it.
  Words Without(const Words& words) const;

  // Whether its last word has a meaning, such as kSideKind.
  bool Is(Meaning meaning) const;
  // Whether the language files translate it.
  bool is_known() const { return is_known_; }
  const Words& words() const { return words_; }

 private:
  Words words_;
  std::vector<Words> forms_;
  bool is_known_ = false;
};

}  // namespace screenproof::words

#endif  // SCREENPROOF_WORDS_LEXICON_H_
