#include "base/secrets.h"

#include <algorithm>
#include <cctype>
#include <mutex>
#include <vector>

#include "base/http.h"
#include "base/text.h"

namespace screenproof::base {

namespace {

constexpr std::string_view kMask = "••••••";

struct Secret {
  std::string text;
  bool only_as_word = false;
};

struct Secrets {
  std::mutex mutex;
  // The longest first, since one may hold another.
  std::vector<Secret> all;
};

Secrets& TheSecrets() {
  static auto* const secrets = new Secrets;
  return *secrets;
}

void Keep(const std::string& text, bool only_as_word) {
  Secrets& secrets = TheSecrets();
  const std::scoped_lock lock(secrets.mutex);
  for (const std::string& form : {text, UrlEscape(text)}) {
    if (!form.empty() &&
        std::ranges::count(secrets.all, form, &Secret::text) == 0)
      secrets.all.push_back({form, only_as_word});
  }
  std::ranges::stable_sort(secrets.all, std::greater(),
                           [](const Secret& s) { return s.text.size(); });
}

bool IsWordByte(unsigned char c) { return std::isalnum(c) != 0; }

// A theme may show the secret in capitals.
void MaskOne(const Secret& secret, std::string& text) {
  const auto alike = [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  };
  for (size_t at = 0;;) {
    at = std::search(text.begin() + at, text.end(), secret.text.begin(),
                     secret.text.end(), alike) -
         text.begin();
    if (at == text.size()) return;
    const size_t end = at + secret.text.size();
    if (secret.only_as_word && ((at > 0 && IsWordByte(text[at - 1])) ||
                                (end < text.size() && IsWordByte(text[end])))) {
      ++at;
      continue;
    }
    text.replace(at, secret.text.size(), kMask);
    at += kMask.size();
  }
}

// Beyond ASCII, capitals differ in length, so the line goes whole.
void MaskFolded(const Secret& secret, std::string& text) {
  if (CountCharacters(secret.text) == secret.text.size()) return;
  const std::string folded = Fold(secret.text);
  const std::string original = text;
  for (const std::string_view line : Lines(original)) {
    if (!folded.empty() && Contains(Fold(line), folded))
      text = ReplaceAll(text, line, kMask);
  }
}

}  // namespace

void AddSecret(const std::string& secret) { Keep(secret, false); }

void AddExtraValue(const std::string& value) {
  // No service issues a key that is shorter, or a plain word of this length.
  constexpr size_t kShortestKey = 4;
  constexpr size_t kLongestPlainWord = 7;
  const bool is_plain_word =
      value.size() <= kLongestPlainWord &&
      std::ranges::all_of(value, [](char c) { return c >= 'a' && c <= 'z'; });
  if (value.size() >= kShortestKey && !is_plain_word) Keep(value, true);
}

void ForgetSecrets() {
  const std::scoped_lock lock(TheSecrets().mutex);
  TheSecrets().all.clear();
}

std::string Mask(std::string_view text) {
  std::string masked(text);
  const std::scoped_lock lock(TheSecrets().mutex);
  for (const Secret& secret : TheSecrets().all) {
    MaskOne(secret, masked);
    MaskFolded(secret, masked);
  }
  return masked;
}

}  // namespace screenproof::base
