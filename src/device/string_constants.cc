#include "device/string_constants.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "device/adb/bytes.h"
#include "device/apk.h"

namespace screenproof::device {
namespace {

constexpr size_t kLargestEntry = 256 * base::kMiB;
// A longer text is no label.
constexpr size_t kLongestText = 400;

size_t HashOf(std::string_view text) {
  std::string lower(base::Trim(text));
  for (char& c : lower)
    c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return std::hash<std::string>()(lower);
}

}  // namespace

void StringConstants::AddApk(const base::Path& apk) {
  AddResources(ReadEntry(apk, "resources.arsc", kLargestEntry).value_or(""));
  for (int i = 1;; ++i) {
    const std::string dex =
        ReadEntry(apk, i == 1 ? "classes.dex" : fmt::format("classes{}.dex", i),
                  kLargestEntry)
            .value_or("");
    if (dex.empty()) break;
    AddCode(dex);
  }
}

// The values of all resources are in the pool that follows the table's header.
void StringConstants::AddResources(std::string_view table) {
  const std::string_view pool =
      table.substr(std::min(table.size(), NumberAt(table, 2, 2)));
  const size_t count = std::min(NumberAt(pool, 8, 4), pool.size() / 4);
  for (size_t i = 0; i < count; ++i)
    hashes_.insert(HashOf(PoolString(pool, i, kLongestText)));
}

// Each string is its length, as a LEB128, and then UTF-8 up to a zero.
void StringConstants::AddCode(std::string_view dex) {
  constexpr size_t kCountAt = 0x38;
  const size_t count = std::min(NumberAt(dex, kCountAt, 4), dex.size() / 4);
  const size_t offsets = NumberAt(dex, kCountAt + 4, 4);
  for (size_t i = 0; i < count; ++i) {
    size_t at = NumberAt(dex, offsets + 4 * i, 4);
    at += NumberAt(dex, at, 1) < 0x80 ? 1 : 2;
    const std::string_view rest =
        dex.substr(std::min(at, dex.size()), kLongestText);
    hashes_.insert(HashOf(rest.substr(0, rest.find('\0'))));
  }
}

bool StringConstants::Has(std::string_view text) {
  if (!unread_.empty()) AddApk(std::exchange(unread_, {}));
  return !base::Trim(text).empty() && hashes_.contains(HashOf(text));
}

}  // namespace screenproof::device
