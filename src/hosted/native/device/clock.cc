// One time of day for the JVM, for `new Date()` and for native code.

#include <jni.h>
#include <sys/time.h>

#include <atomic>
#include <ctime>

#include "device/device.h"

namespace screenproof::hosted {
namespace {

constexpr int64_t kNanosInSecond = 1'000'000'000;
constexpr int64_t kNanosInMicrosecond = 1000;

std::atomic<int64_t> nanos_ahead = 0;

}  // namespace

SCREENPROOF_EXPORT int ReadClock(clockid_t clock,
                                 timespec* now) asm("clock_gettime");
int ReadClock(clockid_t clock, timespec* now) {
  static const auto next = reinterpret_cast<int (*)(clockid_t, timespec*)>(
      FindNext("clock_gettime"));
  const int result = next(clock, now);
  if (result == 0 &&
      (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) {
    const int64_t nanos =
        now->tv_sec * kNanosInSecond + now->tv_nsec + nanos_ahead;
    *now = {nanos / kNanosInSecond, nanos % kNanosInSecond};
  }
  return result;
}

SCREENPROOF_EXPORT int ReadTimeOfDay(timeval* result,
                                     void* zone) asm("gettimeofday");
int ReadTimeOfDay(timeval* result, void* /*zone*/) {
  timespec now{};
  ReadClock(CLOCK_REALTIME, &now);
  if (result != nullptr)
    *result = {now.tv_sec, now.tv_nsec / kNanosInMicrosecond};
  return 0;
}

SCREENPROOF_EXPORT time_t ReadTime(time_t* result) asm("time");
time_t ReadTime(time_t* result) {
  timespec now{};
  ReadClock(CLOCK_REALTIME, &now);
  if (result != nullptr) *result = now.tv_sec;
  return now.tv_sec;
}

SCREENPROOF_EXPORT void Java_screenproof_hosted_runtime_Kernel_setClockAhead(
    JNIEnv* /*env*/, jclass /*kernel*/, jlong nanos) {
  nanos_ahead = nanos;
}

}  // namespace screenproof::hosted

int64_t ScreenproofNanosAhead() { return screenproof::hosted::nanos_ahead; }
