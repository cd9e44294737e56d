// What Android's system libraries export. Most of it is glibc's function of the
// same name. Each file beside this one has the exceptions of one kind.

#ifndef SCREENPROOF_HOSTED_NATIVE_LOADER_SYSTEM_SYMBOLS_H_
#define SCREENPROOF_HOSTED_NATIVE_LOADER_SYSTEM_SYMBOLS_H_

#include <pthread.h>

#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <unordered_map>

namespace screenproof::hosted {

class SymbolTable {
 public:
  // A lambda needs a + before it.
  template <typename T>
  void Add(std::string_view name, T* address) {
    addresses_[name] = reinterpret_cast<void*>(address);
  }
  template <typename T>
  void Add(std::initializer_list<std::string_view> names, T* address) {
    for (const std::string_view name : names) Add(name, address);
  }
  // Functions that do nothing and return 0.
  void Ignore(std::initializer_list<std::string_view> names) {
    Add(
        names, +[] { return size_t{0}; });
  }

  void* Find(std::string_view name) const {
    const auto found = addresses_.find(name);
    return found == addresses_.end() ? nullptr : found->second;
  }

 private:
  std::unordered_map<std::string_view, void*> addresses_;
};

// Null if the host lacks it.
void* FindSystemSymbol(const char* name);
void* FindInGlibc(const char* name);

void AddResourceSymbols(SymbolTable& table);
void AddThreadSymbols(SymbolTable& table);
void AddBionicSymbols(SymbolTable& table);
void AddAndroidSymbols(SymbolTable& table);

// These are taken back at the end of the app's life.
void* AllocateAligned(size_t alignment, size_t size);
void* Own(void* block);
void FreeOwned(void* block);
int CreateKey(pthread_key_t* key, void (*destructor)(void*));

// Ends the app as abort() does.
[[noreturn]] void AbortWith(const char* message);

}  // namespace screenproof::hosted

#endif  // SCREENPROOF_HOSTED_NATIVE_LOADER_SYSTEM_SYMBOLS_H_
