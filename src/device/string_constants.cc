#include "device/string_constants.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "device/adb/bytes.h"
#include "device/apk.h"

namespace screenproof::device {
namespace {

constexpr size_t kLargestEntry = 256 * base::kMiB;
// A longer text is no label.
constexpr size_t kLongestText = 400;

constexpr size_t kPackageChunk = 0x200;
constexpr size_t kTypeChunk = 0x201;

// The chunks of a type that follow a chunk's header.
std::vector<std::string_view> ChunksIn(std::string_view parent, size_t type) {
  constexpr size_t kHeaderSize = 8;
  std::vector<std::string_view> chunks;
  for (size_t at = NumberAt(parent, 2, 2); at < parent.size();) {
    const size_t size = std::max(kHeaderSize, NumberAt(parent, at + 4, 4));
    if (NumberAt(parent, at, 2) == type)
      chunks.push_back(parent.substr(at, size));
    at += size;
  }
  return chunks;
}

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
  for (size_t i = 0; i < count; ++i) {
    const std::string text = PoolString(pool, i, kLongestText);
    hashes_.insert(HashOf(text));
    // The paths of files are in this pool too.
    for (size_t at = 0, end = 0; at < text.size() && !text.starts_with("res/");
         at = end + 1) {
      end = std::min(text.size(), text.find_first_of(" .,:;!?\"'()\n", at));
      words_.insert(HashOf(std::string_view{text}.substr(at, end - at)));
    }
  }
  for (const std::string_view package : ChunksIn(table, kPackageChunk))
    AddNames(package, pool);
}

// The layout is that of ResTable_package, ResTable_type and ResTable_entry in
// Android's ResourceTypes.h.
void StringConstants::AddNames(std::string_view package,
                               std::string_view values) {
  constexpr size_t kKeysAt = 276;
  constexpr size_t kEntriesAt = 16;
  constexpr size_t kComplex = 1;
  constexpr size_t kCompact = 8;
  constexpr size_t kStringValue = 3;
  constexpr size_t kSmallestEntry = 8;
  constexpr size_t kMapSize = 12;
  const std::string_view keys =
      package.substr(std::min(package.size(), NumberAt(package, kKeysAt, 4)));
  for (const std::string_view type : ChunksIn(package, kTypeChunk)) {
    // The entries follow each other, so their index is not needed.
    for (size_t at = NumberAt(type, kEntriesAt, 4);
         at + kSmallestEntry <= type.size();) {
      const size_t flags = NumberAt(type, at + 2, 2);
      const size_t size = std::max(kSmallestEntry, NumberAt(type, at, 2));
      const bool compact = (flags & kCompact) != 0;
      if (!compact && (flags & kComplex) != 0) {
        at += size + kMapSize * NumberAt(type, at + 12, 4);
        continue;
      }
      const size_t value = compact ? at : at + size;
      if (NumberAt(type, value + 3, 1) == kStringValue)
        names_.emplace(HashOf(PoolString(values, NumberAt(type, value + 4, 4),
                                         kLongestText)),
                       PoolString(keys,
                                  compact ? NumberAt(type, at, 2)
                                          : NumberAt(type, at + 4, 4),
                                  kLongestText));
      at = value + kSmallestEntry;
    }
  }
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

std::optional<bool> StringConstants::HasWord(const std::string& word) {
  if (!unread_.empty()) AddApk(std::exchange(unread_, {}));
  if (words_.empty()) return std::nullopt;
  return words_.contains(HashOf(word)) || words_.contains(HashOf(word + "s"));
}

std::optional<std::string> StringConstants::Find(std::string_view text) {
  if (!unread_.empty()) AddApk(std::exchange(unread_, {}));
  const size_t hash = HashOf(text);
  if (base::Trim(text).empty() || !hashes_.contains(hash)) return std::nullopt;
  const auto name = names_.find(hash);
  return name == names_.end() ? "" : name->second;
}

}  // namespace screenproof::device
