#include "ui/stored.h"

#include <cctype>

#include "base/text.h"

namespace screenproof::ui {

Stored Stored::Parse(std::string_view answer) {
  Stored stored;
  for (const std::string_view line : base::Lines(answer)) {
    const size_t tab = line.find('\t');
    stored.is_whole = line == "whole";
    if (tab != std::string_view::npos)
      stored.records.push_back({std::string(line.substr(0, tab)),
                                std::string(line.substr(tab + 1))});
  }
  return stored;
}

std::vector<const Stored::Record*> Stored::Holding(
    std::string_view text) const {
  // An app may keep a title in other capitals, or as a file's name.
  const auto plain = [](std::string_view value) {
    std::string letters;
    for (const unsigned char c : value) {
      if (c >= 0x80 || std::isalnum(c) != 0)
        letters += static_cast<char>(std::tolower(c));
    }
    return letters;
  };
  const std::string wanted = plain(text);
  std::vector<const Record*> found;
  for (const Record& record : records) {
    if (!wanted.empty() && base::Contains(plain(record.values), wanted))
      found.push_back(&record);
  }
  return found;
}

}  // namespace screenproof::ui
