// The texts that an APK holds, as opposed to those that its users made.

#ifndef SCREENPROOF_DEVICE_STRING_CONSTANTS_H_
#define SCREENPROOF_DEVICE_STRING_CONSTANTS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/files.h"

namespace screenproof::device {

class StringConstants {
 public:
  StringConstants() = default;
  // The APK's resources and code are read at the first question. What cannot be
  // read is left out.
  explicit StringConstants(base::Path apk) : unread_(std::move(apk)) {}

  void AddResources(std::string_view table);
  void AddCode(std::string_view dex);

  // The resource name of a text, which is empty for one in the code. ASCII case
  // does not count, since themes show labels in capitals.
  std::optional<std::string> Find(std::string_view text);

  // Whether a word is in any text of the resources, in the singular or with an
  // s. Nothing without an APK.
  std::optional<bool> HasWord(const std::string& word);

 private:
  void AddApk(const base::Path& apk);
  void AddNames(std::string_view package, std::string_view values);

  base::Path unread_;
  // A large app has a million strings, so only their hashes are kept.
  std::unordered_set<size_t> hashes_;
  std::unordered_map<size_t, std::string> names_;
  std::unordered_set<size_t> words_;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_STRING_CONSTANTS_H_
