// Runs the app's native code so that a fault in it, or the end of its life,
// leads back to the caller.

#ifndef SCREENPROOF_HOSTED_NATIVE_LOADER_GUARDED_H_
#define SCREENPROOF_HOSTED_NATIVE_LOADER_GUARDED_H_

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <string>

namespace screenproof::hosted {

class Life;

struct Ending {
  enum class Kind {
    kReturned,
    kCrashed,
    // It called something that hosted Android lacks.
    kMetLimit,
    kExited,
    kLifeIsOver,
  };

  Kind kind = Kind::kReturned;
  std::string why = {};
};

// Goes before the JVM's signal handlers.
void WatchForFaults();

Ending RunGuarded(Life& life, const std::function<void()>& code);

// Leaves the innermost RunGuarded at once. `detail` may be null.
[[noreturn]] void Leave(Ending::Kind kind, const char* why,
                        const char* detail = nullptr);

// Null outside RunGuarded.
Life* RunningLife();

// While one exists, its thread only waits, and so may be taken out of the C
// library.
class Waiting {
 public:
  Waiting();
  Waiting(const Waiting&) = delete;
  Waiting& operator=(const Waiting&) = delete;
  ~Waiting();
};

// Ends a thread's wait, if its life is over.
void Interrupt(pid_t thread);

// See Life::MakeStub. The offset is from the thread pointer.
const void* StubValue();
int32_t StubValueOffset();

}  // namespace screenproof::hosted

#endif  // SCREENPROOF_HOSTED_NATIVE_LOADER_GUARDED_H_
