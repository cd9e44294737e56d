#ifndef SCREENPROOF_BASE_DEADLINE_H_
#define SCREENPROOF_BASE_DEADLINE_H_

#include <algorithm>
#include <chrono>

namespace screenproof::base {

using Millis = std::chrono::milliseconds;

// A point in real time after which a wait gives up.
class Deadline {
 public:
  explicit Deadline(Millis from_now)
      : end_(std::chrono::steady_clock::now() + from_now) {}

  Millis left() const {
    return std::max(Millis(0), std::chrono::ceil<Millis>(
                                   end_ - std::chrono::steady_clock::now()));
  }
  bool passed() const { return left().count() == 0; }

 private:
  std::chrono::steady_clock::time_point end_;
};

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_DEADLINE_H_
