// Where Android's C library differs from glibc in a name, a constant or a
// layout.

#include <netdb.h>
#include <sys/select.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <random>
#include <utility>

#include "device/device.h"
#include "loader/java.h"
#include "loader/system_symbols.h"

// Bionic's jmp_buf has 88 bytes, and glibc's functions may write more.
asm(R"(
.pushsection .text
ScreenproofSetJump:
  mov %rbx, (%rdi); mov %rbp, 8(%rdi); mov %r12, 16(%rdi); mov %r13, 24(%rdi)
  mov %r14, 32(%rdi); mov %r15, 40(%rdi)
  lea 8(%rsp), %rax; mov %rax, 48(%rdi); mov (%rsp), %rax; mov %rax, 56(%rdi)
  xor %eax, %eax; ret
ScreenproofLongJump:
  mov (%rdi), %rbx; mov 8(%rdi), %rbp; mov 16(%rdi), %r12; mov 24(%rdi), %r13
  mov 32(%rdi), %r14; mov 40(%rdi), %r15; mov 48(%rdi), %rsp
  mov %esi, %eax; cmp $1, %eax; adc $0, %eax; jmp *56(%rdi)
.popsection
)");
extern "C" __attribute__((visibility("hidden"))) int ScreenproofSetJump(
    void* buffer);
extern "C" __attribute__((visibility("hidden"))) void ScreenproofLongJump(
    void* buffer, int value);

namespace screenproof::hosted {
namespace {

// Old libraries take the three standard streams for an array of structures of
// this size.
constexpr size_t kStreamSize = 152;
std::array<char, 3 * kStreamSize> standard_streams;

FILE* RealStream(void* stream) {
  const auto offset = reinterpret_cast<uintptr_t>(stream) -
                      reinterpret_cast<uintptr_t>(standard_streams.data());
  return offset >= standard_streams.size() ? static_cast<FILE*>(stream)
         : offset == 0                     ? stdin
                                           : stderr;
}

template <auto* kFunction, int kStream>
int64_t OnStream(int64_t a, int64_t b, int64_t c, int64_t d) {
  std::array words = {a, b, c, d};
  words[kStream] = reinterpret_cast<int64_t>(
      RealStream(reinterpret_cast<void*>(words[kStream])));
  return reinterpret_cast<Function>(reinterpret_cast<void (*)()>(kFunction))(
      words[0], words[1], words[2], words[3], 0, 0);
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): it is fprintf.
int PrintTo(void* stream, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int size = std::vfprintf(RealStream(stream), format, values);
  va_end(values);
  return size;
}

int64_t ReadConfiguration(int name) {
  // From bionic's bits/sysconf.h.
  constexpr std::pair<int, int> kNames[] = {
      {0x00, _SC_ARG_MAX},          {0x06, _SC_CLK_TCK},
      {0x0b, _SC_OPEN_MAX},         {0x26, _SC_IOV_MAX},
      {0x27, _SC_PAGESIZE},         {0x28, _SC_PAGESIZE},
      {0x48, _SC_GETPW_R_SIZE_MAX}, {0x4c, _SC_THREAD_STACK_MIN},
      {0x60, _SC_NPROCESSORS_CONF}, {0x61, _SC_NPROCESSORS_ONLN},
      {0x62, _SC_PHYS_PAGES},       {0x63, _SC_AVPHYS_PAGES},
      {0x64, _SC_MONOTONIC_CLOCK}};
  for (const auto& [bionic, glibc] : kNames) {
    if (bionic == name) return sysconf(glibc);
  }
  errno = EINVAL;
  return -1;
}

// Bionic has the name before the address.
addrinfo* Swapped(addrinfo* list) {
  for (addrinfo* entry = list; entry != nullptr; entry = entry->ai_next) {
    void* const address = entry->ai_addr;
    entry->ai_addr = reinterpret_cast<sockaddr*>(
        std::exchange(entry->ai_canonname, static_cast<char*>(address)));
  }
  return list;
}

int LookUpHost(const char* host, const char* service, const addrinfo* hints,
               addrinfo** result) {
  constexpr int kBionicsNoData = 7;
  addrinfo own{};
  if (hints != nullptr)
    own = {hints->ai_flags & (AI_PASSIVE | AI_CANONNAME | AI_NUMERICHOST),
           hints->ai_family,
           hints->ai_socktype,
           hints->ai_protocol,
           0,
           nullptr,
           nullptr,
           nullptr};
  if ((host != nullptr && !MayReach(host)) ||
      getaddrinfo(host, service, &own, result) != 0)
    return kBionicsNoData;
  Swapped(*result);
  return 0;
}

// A byte of classes for each character from -1 on.
const char* MakeCharacterClasses() {
  static std::array<char, 257> classes;
  for (int c = 0; c < 128; ++c) {
    const std::array<bool, 8> bits = {
        std::isupper(c) != 0,
        std::islower(c) != 0,
        std::isdigit(c) != 0,
        std::isspace(c) != 0,
        std::ispunct(c) != 0,
        std::iscntrl(c) != 0,
        std::isxdigit(c) != 0 && std::isdigit(c) == 0,
        c == ' '};
    for (size_t bit = 0; bit < bits.size(); ++bit)
      classes[c + 1] =
          static_cast<char>(classes[c + 1] | (bits[bit] ? 1 << bit : 0));
  }
  return classes.data();
}

size_t CopyText(char* into, const char* text, size_t size) {
  return std::snprintf(into, size, "%s", text);
}

size_t AppendText(char* into, const char* text, size_t size) {
  const size_t used = strnlen(into, size);
  return used + CopyText(into + used, text, size - used);
}

void AddStreamSymbols(SymbolTable& table) {
  table.Add("__sF", standard_streams.data());
  table.Add("fprintf", &PrintTo);
  table.Add("vfprintf", &OnStream<&vfprintf, 0>);
  table.Add("fflush", &OnStream<&fflush, 0>);
  table.Add("fileno", &OnStream<&fileno, 0>);
  table.Add("ferror", &OnStream<&ferror, 0>);
  table.Add("setvbuf", &OnStream<&setvbuf, 0>);
  table.Ignore({"setbuf"});
  table.Add({"getc", "fgetc"}, &OnStream<&fgetc, 0>);
  table.Add({"putc", "fputc"}, &OnStream<&fputc, 1>);
  table.Add("fputs", &OnStream<&fputs, 1>);
  table.Add({"fwrite", "__fwrite_chk"}, &OnStream<&fwrite, 3>);
  table.Add({"fread", "__fread_chk"}, &OnStream<&fread, 3>);
  table.Add("__fgets_chk", &OnStream<&fgets, 2>);
}

// The checked functions take the plain ones' arguments first.
void AddCheckedSymbols(SymbolTable& table) {
  for (const auto& [checked, plain] : {std::pair{"__strlen_chk", "strlen"},
                                       {"__strchr_chk", "strchr"},
                                       {"__strrchr_chk", "strrchr"},
                                       {"__strncpy_chk2", "strncpy"},
                                       {"__stpncpy_chk2", "stpncpy"},
                                       {"__memchr_chk", "memchr"},
                                       {"__memrchr_chk", "memrchr"},
                                       {"__write_chk", "write"},
                                       {"__pwrite_chk", "pwrite"},
                                       {"__pwrite64_chk", "pwrite"},
                                       {"__sendto_chk", "sendto"},
                                       {"__umask_chk", "umask"},
                                       {"__readlink_chk", "readlink"},
                                       {"__getcwd_chk", "getcwd"},
                                       {"__errno", "__errno_location"},
                                       {"__get_h_errno", "__h_errno_location"},
                                       {"strerror_r", "__xpg_strerror_r"},
                                       {"__gnu_strerror_r", "strerror_r"},
                                       {"basename", "__xpg_basename"},
                                       {"__isfinite", "__finite"},
                                       {"__isfinitef", "__finitef"},
                                       {"isfinite", "finite"}})
    table.Add(checked, static_cast<char*>(FindInGlibc(plain)));
  table.Add("__read_chk", static_cast<char*>(table.Find("read")));
  table.Add({"strlcpy", "__strlcpy_chk"}, &CopyText);
  table.Add({"strlcat", "__strlcat_chk"}, &AppendText);
  table.Add(
      "__FD_SET_chk", +[](int file, fd_set* set) { FD_SET(file, set); });
  table.Add(
      "__FD_CLR_chk", +[](int file, fd_set* set) { FD_CLR(file, set); });
  table.Add(
      "__FD_ISSET_chk",
      +[](int file, fd_set* set) { return FD_ISSET(file, set) ? 1 : 0; });
}

}  // namespace

void AddBionicSymbols(SymbolTable& table) {
  AddStreamSymbols(table);
  AddCheckedSymbols(table);
  static const char* character_classes = MakeCharacterClasses();
  table.Add("_ctype_", &character_classes);
  table.Add({"setjmp", "_setjmp", "sigsetjmp"}, &ScreenproofSetJump);
  table.Add({"longjmp", "_longjmp", "siglongjmp"}, &ScreenproofLongJump);
  table.Add("sysconf", &ReadConfiguration);
  table.Add("getaddrinfo", &LookUpHost);
  table.Add(
      "freeaddrinfo", +[](addrinfo* list) { freeaddrinfo(Swapped(list)); });
  table.Add(
      "getprogname", +[] { return "app_process64"; });
  table.Add(
      "getenv", +[](const char* name) {
        return std::strcmp(name, "LD_PRELOAD") == 0 ? nullptr
                                                    : std::getenv(name);
      });
  table.Add(
      "arc4random", +[] { return std::random_device()(); });
  table.Add(
      "arc4random_buf", +[](uint8_t* bytes, size_t size) {
        std::random_device random;
        std::generate_n(bytes, size,
                        [&] { return static_cast<uint8_t>(random()); });
      });
  // The locale is the JVM's too.
  table.Add(
      "setlocale", +[] { return "C.UTF-8"; });
  // For the few libraries that bring no C++ runtime.
  table.Add(
      "__cxa_guard_acquire",
      +[](const char* guard) { return *guard == 0 ? 1 : 0; });
  table.Add(
      "__cxa_guard_release", +[](char* guard) { *guard = 1; });
  table.Ignore({"__cxa_guard_abort", "openlog", "syslog", "closelog"});
}

}  // namespace screenproof::hosted
