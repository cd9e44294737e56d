// The library that is preloaded into hosted Android and its child processes. It
// gives them the device's files and the device's clock, whichever code asks.

#ifndef SCREENPROOF_HOSTED_NATIVE_DEVICE_DEVICE_H_
#define SCREENPROOF_HOSTED_NATIVE_DEVICE_DEVICE_H_

#include <dlfcn.h>

#include <cstdint>
#include <initializer_list>

#define SCREENPROOF_EXPORT extern "C" __attribute__((visibility("default")))

namespace screenproof::hosted {

// Any function that takes and returns only integers and pointers, on x86-64.
using Function = int64_t (*)(int64_t, int64_t, int64_t, int64_t, int64_t,
                             int64_t);

// The C library's own function of a name that this library defines too.
inline void* FindNext(const char* name) {
  void* function = dlsym(RTLD_NEXT, name);
  // Those that only programs built for an older C library call have no default
  // version.
  for (const char* const version : {"GLIBC_2.2.5", "GLIBC_2.4"}) {
    if (function == nullptr) function = dlvsym(RTLD_NEXT, name, version);
  }
  return function;
}

}  // namespace screenproof::hosted

// How far the device's time of day is ahead of the machine's.
SCREENPROOF_EXPORT int64_t ScreenproofNanosAhead();

#endif  // SCREENPROOF_HOSTED_NATIVE_DEVICE_DEVICE_H_
