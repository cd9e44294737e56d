// Little-endian numbers, as adb and Android's binary formats write them.

#ifndef SCREENPROOF_DEVICE_ADB_BYTES_H_
#define SCREENPROOF_DEVICE_ADB_BYTES_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace screenproof::device {

// Bytes beyond the end count as zero.
inline size_t NumberAt(std::string_view bytes, size_t at, size_t width) {
  size_t number = 0;
  for (size_t i = 0; i < width && at + i < bytes.size(); ++i)
    number |= size_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
  return number;
}

inline std::string FourBytes(size_t number) {
  return {static_cast<char>(number), static_cast<char>(number >> 8),
          static_cast<char>(number >> 16), static_cast<char>(number >> 24)};
}

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_BYTES_H_
