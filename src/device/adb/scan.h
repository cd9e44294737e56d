// Picks values out of what Android prints. What is missing is empty, or 0.

#ifndef SCREENPROOF_DEVICE_ADB_SCAN_H_
#define SCREENPROOF_DEVICE_ADB_SCAN_H_

#include <algorithm>
#include <charconv>
#include <string_view>

namespace screenproof::device {

inline std::string_view After(std::string_view text, std::string_view marker) {
  const size_t at = text.find(marker);
  return at == std::string_view::npos ? std::string_view()
                                      : text.substr(at + marker.size());
}

// Up to the first of these characters.
inline std::string_view Before(std::string_view text, std::string_view stops) {
  return text.substr(0, text.find_first_of(stops));
}

inline std::string_view ValueOf(std::string_view line, std::string_view key) {
  return Before(After(line, key), " }\r\n");
}

inline int Number(std::string_view text) {
  constexpr int kLargest = 1 << 24;
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::clamp(number, -kLargest, kLargest);
}

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_SCAN_H_
