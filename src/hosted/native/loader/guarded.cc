#include "loader/guarded.h"

#include <dlfcn.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

#include "loader/life.h"

namespace screenproof::hosted {
namespace {

struct Frame {
  sigjmp_buf back;
  Frame* outer;
  Life* life;
  Ending::Kind kind;
  std::array<char, 400> why;
  // Of a fault.
  int signal;
  void* instruction;
  void* address;
};

// A signal handler and the stubs reach these with no call.
#define SCREENPROOF_FIXED_TLS \
  __attribute__((tls_model("initial-exec"))) thread_local
SCREENPROOF_FIXED_TLS Frame* innermost = nullptr;
SCREENPROOF_FIXED_TLS volatile bool is_waiting = false;
SCREENPROOF_FIXED_TLS const void* volatile stub_value = nullptr;

std::array<struct sigaction, NSIG> jvm_handlers;

// The JVM and the JDK use the last few.
int InterruptSignal() { return SIGRTMIN + 4; }

// A handler needs a stack when the thread's own has overflowed.
class HandlerStack {
 public:
  HandlerStack() {
    const stack_t stack{bytes_.get(), 0, kSize};
    sigaltstack(&stack, nullptr);
  }
  HandlerStack(const HandlerStack&) = delete;
  HandlerStack& operator=(const HandlerStack&) = delete;
  ~HandlerStack() {
    const stack_t none{nullptr, SS_DISABLE, 0};
    sigaltstack(&none, nullptr);
  }

  const pid_t thread = gettid();

 private:
  static constexpr size_t kSize = size_t{128} << 10;
  std::unique_ptr<char[]> bytes_ =
      std::make_unique_for_overwrite<char[]>(kSize);
};

// The JVM's own code faults on purpose, for null checks and safepoints. Its
// compiled code is in no library.
bool IsFaultOfApp(void* instruction, const void* address) {
  Dl_info place{};
  return Life::IsAppCode(instruction) || instruction == address ||
         (dladdr(instruction, &place) != 0 &&
          std::strstr(place.dli_fname, "libjvm") == nullptr);
}

void OnFault(int signal, siginfo_t* fault, void* context) {
  void* const instruction = reinterpret_cast<void*>(
      static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP]);
  // A key's destructor runs outside a guard, as the last thing that its thread
  // does.
  if (innermost == nullptr && Life::IsAppCode(instruction))
    syscall(SYS_exit, 0);
  if (innermost == nullptr ||
      !IsFaultOfApp(instruction,
                    signal == SIGSEGV ? fault->si_addr : &signal)) {
    const struct sigaction& jvm = jvm_handlers[signal];
    if ((jvm.sa_flags & SA_SIGINFO) != 0)
      return jvm.sa_sigaction(signal, fault, context);
    sigaction(signal, &jvm, nullptr);
    raise(signal);
    return;
  }
  innermost->signal = signal;
  innermost->instruction = instruction;
  innermost->address = fault->si_addr;
  Leave(Ending::Kind::kCrashed, "");
}

void OnInterrupt(int /*signal*/) {
  if (is_waiting && innermost != nullptr && innermost->life->is_over())
    Leave(Ending::Kind::kLifeIsOver, "");
}

// As a tombstone has it.
std::string DescribeFault(const Frame& frame) {
  std::array<char, 400> text;
  std::string place = "the C library, which the app called";
  for (const Library* const library : frame.life->libraries()) {
    if (library->Holds(frame.instruction))
      place = library->Describe(frame.instruction);
  }
  std::snprintf(text.data(), text.size(),
                "signal %d (SIG%s), fault addr 0x%zx, in %s", frame.signal,
                sigabbrev_np(frame.signal),
                reinterpret_cast<size_t>(frame.address), place.c_str());
  return text.data();
}

}  // namespace

void WatchForFaults() {
  struct sigaction action {};
  action.sa_sigaction = &OnFault;
  // A long jump out of the handler must leave the signal unblocked.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
    sigaction(signal, &action, &jvm_handlers[signal]);
  action.sa_handler = &OnInterrupt;
  action.sa_flags = SA_NODEFER | SA_RESTART;
  sigaction(InterruptSignal(), &action, nullptr);
}

Ending RunGuarded(Life& life, const std::function<void()>& code) {
  thread_local const HandlerStack stack;
  // A signal handler writes to it, so it is read through a volatile pointer.
  Frame storage;
  Frame* volatile const frame = &storage;
  frame->outer = innermost;
  frame->life = &life;
  frame->kind = Ending::Kind::kReturned;
  frame->signal = 0;
  frame->why[0] = '\0';
  life.NoteEntry(stack.thread);
  innermost = frame;
  if (life.is_over()) {
    frame->kind = Ending::Kind::kLifeIsOver;
  } else if (sigsetjmp(frame->back, 0) == 0) {
    code();
  }
  is_waiting = false;
  innermost = frame->outer;
  Ending ending{frame->kind};
  if (ending.kind != Ending::Kind::kReturned && life.is_over())
    ending.kind = Ending::Kind::kLifeIsOver;
  if (ending.kind == Ending::Kind::kCrashed ||
      ending.kind == Ending::Kind::kMetLimit)
    ending.why = frame->signal == 0 ? frame->why.data() : DescribeFault(*frame);
  life.NoteExit(stack.thread);
  return ending;
}

void Leave(Ending::Kind kind, const char* why, const char* detail) {
  // Only the destructor of a thread's key runs outside a guard.
  if (innermost == nullptr) pthread_exit(nullptr);
  innermost->kind = kind;
  std::snprintf(innermost->why.data(), innermost->why.size(), "%s%s", why,
                detail == nullptr ? "" : detail);
  siglongjmp(innermost->back, 1);
}

Life* RunningLife() { return innermost == nullptr ? nullptr : innermost->life; }

Waiting::Waiting() {
  is_waiting = true;
  OnInterrupt(0);
}

Waiting::~Waiting() { is_waiting = false; }

void Interrupt(pid_t thread) {
  if (thread != 0 && thread != gettid())
    tgkill(getpid(), thread, InterruptSignal());
}

const void* StubValue() { return stub_value; }

int32_t StubValueOffset() {
  return static_cast<int32_t>(
      reinterpret_cast<intptr_t>(&stub_value) -
      reinterpret_cast<intptr_t>(__builtin_thread_pointer()));
}

}  // namespace screenproof::hosted
