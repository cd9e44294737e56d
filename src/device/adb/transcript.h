// What was said to a device and what it answered, for a bug report. Of long
// answers it keeps the lines that the driver reads, and of a screen no text.

#ifndef SCREENPROOF_DEVICE_ADB_TRANSCRIPT_H_
#define SCREENPROOF_DEVICE_ADB_TRANSCRIPT_H_

#include <string>
#include <string_view>

#include "device/adb/shell.h"

namespace screenproof::device {

class Transcript {
 public:
  void AddHeading(std::string_view heading);
  void Add(std::string_view command, const ShellResult& result);

  const std::string& text() const { return text_; }

 private:
  std::string text_;
  // A wait asks the same many times, and only changes are kept.
  std::string last_;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_ADB_TRANSCRIPT_H_
