// Threads, their waits and their ways to end.

#include <semaphore.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <ctime>
#include <memory>

#include "device/device.h"
#include "loader/guarded.h"
#include "loader/java.h"
#include "loader/life.h"
#include "loader/system_symbols.h"

namespace screenproof::hosted {
namespace {

struct Start {
  Life* life;
  void* (*function)(void*);
  void* argument;
};

thread_local void* thread_result = nullptr;
thread_local bool thread_has_exited = false;

void* RunThread(void* passed) {
  const Start start = *std::unique_ptr<Start>(static_cast<Start*>(passed));
  bool has_begun = false;
  const Ending ending = RunGuarded(*start.life, [&] {
    has_begun = true;
    start.life->NoteExit(0);
    thread_result = start.function(start.argument);
  });
  if (!has_begun) start.life->NoteExit(0);
  if (ending.kind != Ending::Kind::kReturned && !thread_has_exited) {
    // Nobody is left to join it.
    pthread_detach(pthread_self());
    ReportEndOfThread(ending);
  }
  return thread_result;
}

int CreateThread(pthread_t* thread, const pthread_attr_t* attributes,
                 void* (*function)(void*), void* argument) {
  // Bionic's default. The JVM keeps more of a stack for itself than a small one
  // has.
  constexpr size_t kLeastStack = size_t{1} << 20;
  size_t stack = 0;
  int detached = PTHREAD_CREATE_JOINABLE;
  if (attributes != nullptr) {
    pthread_attr_getstacksize(attributes, &stack);
    pthread_attr_getdetachstate(attributes, &detached);
  }
  pthread_attr_t own;
  pthread_attr_init(&own);
  pthread_attr_setstacksize(&own, stack + kLeastStack);
  pthread_attr_setdetachstate(&own, detached);
  Life& life = Life::Current();
  life.NoteEntry(0);
  const int error = pthread_create(thread, &own, &RunThread,
                                   new Start{&life, function, argument});
  if (error != 0) life.NoteExit(0);
  pthread_attr_destroy(&own);
  return error;
}

// Bionic's static initialisers keep a mutex's kind in the first word, where
// glibc's never has these.
pthread_mutex_t* Converted(pthread_mutex_t* mutex) {
  constexpr int kKindShift = 14;
  for (const int kind : {PTHREAD_MUTEX_RECURSIVE, PTHREAD_MUTEX_ERRORCHECK}) {
    int initialiser = kind << kKindShift;
    if (__atomic_load_n(&mutex->__data.__lock, __ATOMIC_RELAXED) != initialiser)
      continue;
    mutex->__data.__kind = kind;
    __atomic_compare_exchange_n(&mutex->__data.__lock, &initialiser, 0, false,
                                __ATOMIC_RELEASE, __ATOMIC_RELAXED);
  }
  return mutex;
}

// The kernel's time of day is the machine's. A smaller time is one since the
// boot.
timespec OnMachinesClock(const timespec* deadline) {
  constexpr int64_t kSecond = 1'000'000'000;
  if (deadline->tv_sec < kSecond || deadline->tv_sec > INT64_MAX / kSecond - 1)
    return *deadline;
  const int64_t nanos =
      deadline->tv_sec * kSecond + deadline->tv_nsec - ScreenproofNanosAhead();
  return {nanos / kSecond, nanos % kSecond};
}

template <size_t kSize>
struct Name {
  // A literal is to be a template's argument.
  // NOLINTNEXTLINE(google-explicit-constructor)
  constexpr Name(const char (&literal)[kSize]) {
    std::copy_n(literal, kSize, text);
  }
  char text[kSize]{};
};

// `kDeadline` counts the argument that is an absolute time from 0, or is -1.
template <Name kName, int kDeadline = -1>
int64_t Wait(int64_t a, int64_t b, int64_t c, int64_t d, int64_t e, int64_t f) {
  static const auto function =
      reinterpret_cast<Function>(FindInGlibc(kName.text));
  std::array words = {a, b, c, d};
  timespec deadline{};
  if constexpr (kDeadline >= 0) {
    deadline =
        OnMachinesClock(reinterpret_cast<const timespec*>(words[kDeadline]));
    words[kDeadline] = reinterpret_cast<int64_t>(&deadline);
  }
  const Waiting waiting;
  return function(words[0], words[1], words[2], words[3], e, f);
}

template <Name... kNames>
void AddWaits(SymbolTable& table) {
  (table.Add(kNames.text, &Wait<kNames>), ...);
}

thread_local const char* abort_message = nullptr;

[[noreturn]] void Abort() {
  Leave(Ending::Kind::kCrashed,
        abort_message == nullptr ? "signal 6 (SIGABRT)"
                                 : "signal 6 (SIGABRT), abort message: ",
        abort_message);
}

int Raise(int signal) {
  if (signal == SIGKILL || signal == SIGTERM) Leave(Ending::Kind::kExited, "");
  if (signal == SIGABRT) Abort();
  if (signal == SIGSEGV || signal == SIGBUS || signal == SIGILL ||
      signal == SIGFPE || signal == SIGTRAP)
    raise(signal);
  return 0;
}

}  // namespace

void AbortWith(const char* message) {
  abort_message = message;
  Abort();
}

void AddThreadSymbols(SymbolTable& table) {
  table.Add("pthread_create", &CreateThread);
  table.Add(
      "pthread_exit", +[](void* result) {
        thread_result = result;
        thread_has_exited = true;
        Leave(Ending::Kind::kExited, "");
      });
  table.Add(
      "pthread_gettid_np", +[](pthread_t thread) {
        return thread == pthread_self() ? gettid() : -1;
      });
  table.Add(
      "pthread_mutex_trylock", +[](pthread_mutex_t* mutex) {
        return pthread_mutex_trylock(Converted(mutex));
      });
  table.Add(
      "pthread_mutex_lock", +[](pthread_mutex_t* mutex) {
        const Waiting waiting;
        return pthread_mutex_lock(Converted(mutex));
      });
  AddWaits<"pthread_cond_wait", "pthread_join", "pthread_rwlock_rdlock",
           "pthread_rwlock_wrlock", "pthread_barrier_wait", "sem_wait",
           "nanosleep", "clock_nanosleep", "usleep", "sleep", "pause", "poll",
           "ppoll", "select", "epoll_wait", "read", "recv", "recvfrom",
           "recvmsg", "accept", "accept4", "connect", "waitpid", "flock",
           "syscall">(table);
  table.Add("pthread_cond_timedwait", &Wait<"pthread_cond_timedwait", 2>);
  table.Add("pthread_cond_clockwait", &Wait<"pthread_cond_clockwait", 3>);
  table.Add("sem_timedwait", &Wait<"sem_timedwait", 1>);

  table.Add({"abort", "__cxa_pure_virtual"}, &Abort);
  table.Add(
      "android_set_abort_message", +[](const char* message) {
        abort_message = static_cast<const char*>(Own(strdup(message)));
      });
  table.Add(
      "__stack_chk_fail", +[] { AbortWith("stack corruption detected"); });
  table.Add(
      "__assert", +[](const char* /*file*/, int /*line*/, const char* failed) {
        AbortWith(failed);
      });
  table.Add(
      "__assert2",
      +[](const char* /*file*/, int /*line*/, const char* /*function*/,
          const char* failed) { AbortWith(failed); });
  table.Add(
      {"exit", "_exit", "_Exit", "quick_exit"},
      +[] { Leave(Ending::Kind::kExited, ""); });
  table.Add("raise", &Raise);
  table.Add(
      "kill", +[](pid_t process, int signal) {
        return process == getpid() ? Raise(signal) : kill(process, signal);
      });
  // The JVM needs its handlers. A crash reporter's would only be in the way.
  table.Ignore(
      {"sigaction",    "sigaction64", "signal",          "bsd_signal",
       "sigaltstack",  "sigprocmask", "pthread_sigmask", "pthread_kill",
       "alarm",        "setitimer",   "sigemptyset",     "sigfillset",
       "sigaddset",    "sigdelset",   "sigismember",     "sigemptyset64",
       "sigfillset64", "sigaddset64", "sigprocmask64",   "pthread_sigmask64"});
}

}  // namespace screenproof::hosted
