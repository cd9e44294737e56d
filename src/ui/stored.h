#ifndef SCREENPROOF_UI_STORED_H_
#define SCREENPROOF_UI_STORED_H_

#include <string>
#include <string_view>
#include <vector>

namespace screenproof::ui {

// What an app has in its databases, preferences and files.
struct Stored {
  // A row of a table, or a file.
  struct Record {
    // Such as "data/user/0/com.example/databases/main.db:notes".
    std::string place;
    std::string values;

    bool operator==(const Record&) const = default;
  };

  // Reads the answer of `cmd screenproof stored`.
  static Stored Parse(std::string_view answer);

  // The records that hold a text.
  std::vector<const Record*> Holding(std::string_view text) const;
  bool Holds(std::string_view text) const { return !Holding(text).empty(); }

  std::vector<Record> records;
  // False if something was too large to be read.
  bool is_whole = false;
};

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_STORED_H_
