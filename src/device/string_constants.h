// The texts that an APK holds, as opposed to those that its users made.

#ifndef SCREENPROOF_DEVICE_STRING_CONSTANTS_H_
#define SCREENPROOF_DEVICE_STRING_CONSTANTS_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_set>

#include "base/files.h"

namespace screenproof::device {

class StringConstants {
 public:
  StringConstants() = default;
  // Reads the APK's resources and code. What cannot be read is left out.
  explicit StringConstants(const base::Path& apk);

  void AddResources(std::string_view table);
  void AddCode(std::string_view dex);

  // Without regard to ASCII case, since themes show labels in capitals.
  bool Has(std::string_view text) const;

 private:
  // A large app has a million strings, so only their hashes are kept.
  std::unordered_set<size_t> hashes_;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_STRING_CONSTANTS_H_
