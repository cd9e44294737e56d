#include "oracle/list/titles.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>
#include <string_view>

#include "base/text.h"

namespace screenproof::oracle {

namespace {

constexpr auto kFirstWords = std::to_array<std::string_view>(
    {"Amber", "Cedar", "Coral", "Maple", "Velvet", "Willow", "Copper", "Indigo",
     "Juniper", "Saffron", "Walnut", "Hazel"});
constexpr auto kSecondWords = std::to_array<std::string_view>(
    {"lantern", "harbor", "meadow", "kettle", "pebble", "orchard", "canyon",
     "ribbon", "falcon", "basket", "tunnel", "violin"});

// Numbers have two digits, so that no title holds another.
constexpr int kLeastNumber = 10;
constexpr int kNumbers = 90;

}  // namespace

std::vector<std::string> MakeTitles(size_t count,
                                    std::optional<uint32_t> seed) {
  auto first = kFirstWords;
  auto second = kSecondWords;
  std::mt19937 random(seed ? *seed : std::random_device{}());
  std::shuffle(first.begin(), first.end(), random);
  std::shuffle(second.begin(), second.end(), random);
  std::vector<std::string> titles;
  for (size_t i = 0; i < count; ++i)
    titles.push_back(fmt::format("{} {} {}", first.at(i), second.at(i),
                                 kLeastNumber + random() % kNumbers));
  return titles;
}

std::string Renumbered(const std::string& title, int attempt) {
  const size_t number = title.rfind(' ') + 1;
  return title.substr(0, number) +
         std::to_string(kLeastNumber + (std::stoi(title.substr(number)) -
                                        kLeastNumber + attempt) %
                                           kNumbers);
}

int NumberFor(const std::string& title) {
  constexpr int kLeast = 61;
  constexpr int kEachWord = 3;
  const auto* const word =
      std::ranges::find(kFirstWords, title.substr(0, title.find(' ')));
  return kLeast + kEachWord * static_cast<int>(word - kFirstWords.begin()) +
         (title.empty() ? 0 : title.back() % kEachWord);
}

bool IsTestTitle(const std::string& text) {
  const std::vector<std::string> words = base::Words(text);
  return std::ranges::adjacent_find(words, [](const std::string& first,
                                              const std::string& second) {
           return std::ranges::count(kSecondWords, second) > 0 &&
                  std::ranges::any_of(kFirstWords, [&](std::string_view word) {
                    return base::Fold(word) == first;
                  });
         }) != words.end();
}

}  // namespace screenproof::oracle
