#include "loader/system_symbols.h"

#include <dlfcn.h>

#include <array>
#include <cstring>
#include <string>
#include <utility>

#include "device/device.h"
#include "loader/life.h"

namespace screenproof::hosted {
namespace {

thread_local std::string linker_error;

// The handle of any of the system's libraries.
int system_handle;

void* OpenLibrary(const char* name) {
  constexpr std::array kSystemLibraries = {
      "libc.so",   "libm.so",       "libdl.so",         "libz.so",
      "liblog.so", "libandroid.so", "libjnigraphics.so"};
  if (name == nullptr) return &system_handle;
  for (const char* const system : kSystemLibraries) {
    if (std::string_view(name).ends_with(system) &&
        (name[0] == '/' || std::strcmp(name, system) == 0))
      return &system_handle;
  }
  std::string error;
  Library* const library = Life::Current().Open(name, error);
  if (library == nullptr) linker_error = "dlopen failed: " + error;
  return library;
}

void* FindSymbol(void* handle, const char* name) {
  void* address = nullptr;
  for (const Library* const library : Life::Current().libraries()) {
    if (address == nullptr && (handle == library || handle == RTLD_DEFAULT))
      address = library->Find(name);
  }
  if (address == nullptr) address = FindSystemSymbol(name);
  if (address == nullptr)
    linker_error = std::string("undefined symbol: ") + name;
  return address;
}

const char* TakeLinkerError() {
  thread_local std::string taken;
  taken = std::exchange(linker_error, "");
  return taken.empty() ? nullptr : taken.c_str();
}

int FindPlace(const void* address, Dl_info* place) {
  for (const Library* const library : Life::Current().libraries()) {
    if (!library->Holds(address)) continue;
    *place = {library->path().c_str(),
              reinterpret_cast<void*>(library->Headers().dlpi_addr), nullptr,
              nullptr};
    return 1;
  }
  return 0;
}

// This is how a C++ exception finds its handler.
int VisitLibraries(int (*visit)(dl_phdr_info*, size_t, void*), void* data) {
  for (const Library* const library : Life::Current().libraries()) {
    dl_phdr_info headers = library->Headers();
    if (const int result =
            visit(&headers, offsetof(dl_phdr_info, dlpi_adds), data))
      return result;
  }
  return 0;
}

struct ThreadLocal {
  Library* library;
  size_t offset;
};

void AddLinkerSymbols(SymbolTable& table) {
  table.Add({"dlopen", "android_dlopen_ext"}, &OpenLibrary);
  table.Add({"dlsym", "dlvsym"}, &FindSymbol);
  table.Add("dlerror", &TakeLinkerError);
  table.Add("dladdr", &FindPlace);
  table.Add("dl_iterate_phdr", &VisitLibraries);
  table.Add(
      "__tls_get_addr", +[](const ThreadLocal* local) {
        return local->library->ThreadLocals() + local->offset;
      });
  // Android ends a process without running any of these.
  table.Ignore({"dlclose", "atexit", "__cxa_atexit", "__cxa_finalize",
                "__cxa_thread_atexit_impl", "__register_atfork",
                "pthread_atfork"});
}

}  // namespace

// The device's library comes first, and has glibc behind it.
void* FindInGlibc(const char* name) {
  static const auto libraries = [] {
    Dl_info device{};
    dladdr(reinterpret_cast<void*>(&ScreenproofNanosAhead), &device);
    return std::array{dlopen(device.dli_fname, RTLD_LAZY),
                      dlopen("libm.so.6", RTLD_LAZY),
                      dlopen("libz.so.1", RTLD_LAZY)};
  }();
  for (void* const library : libraries) {
    if (void* const address =
            library == nullptr ? nullptr : dlsym(library, name))
      return address;
  }
  return nullptr;
}

void* FindSystemSymbol(const char* name) {
  static const SymbolTable* const table = [] {
    auto* const all = new SymbolTable;
    for (const auto add :
         {&AddLinkerSymbols, &AddResourceSymbols, &AddThreadSymbols,
          &AddBionicSymbols, &AddAndroidSymbols})
      add(*all);
    return all;
  }();
  if (void* const own = table->Find(name)) return own;
  // The host's own C++ runtime could not unwind the app's code.
  const std::string_view wanted = name;
  return wanted.starts_with("_Z") || wanted.starts_with("_Unwind") ||
                 wanted.starts_with("__cxa") || wanted.starts_with("__gxx")
             ? nullptr
             : FindInGlibc(name);
}

}  // namespace screenproof::hosted
