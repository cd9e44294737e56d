// One of the app's ELF libraries in memory. The system's linker cannot load
// these: it knows neither Android's packed relocations nor its C library, and
// would keep their state from life to life.

#ifndef SCREENPROOF_HOSTED_NATIVE_LOADER_LIBRARY_H_
#define SCREENPROOF_HOSTED_NATIVE_LOADER_LIBRARY_H_

#include <elf.h>
#include <link.h>
#include <pthread.h>

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace screenproof::hosted {

class Library {
 public:
  // Null, and `error` says why, unless the file is a library for x86-64.
  static std::unique_ptr<Library> Read(const std::string& path,
                                       std::string& error);
  // Also true of libraries that are gone. A signal handler may ask.
  static bool IsInAny(const void* address);

  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  // The addresses are never used again, so that code of a dead life can only
  // fault.
  ~Library();

  const std::string& path() const { return path_; }
  std::string name() const { return path_.substr(path_.rfind('/') + 1); }
  std::vector<std::string> NeededNames() const;

  // Relocates it, and runs its constructors.
  void Link(const std::vector<Library*>& needed);
  void ForbidRunning();

  // A symbol of its own, or of those that it needs too. Null if there is none.
  void* FindOwn(std::string_view symbol) const;
  void* Find(std::string_view symbol) const;

  bool Holds(const void* address) const {
    return address >= base_ && address < base_ + size_;
  }
  // Such as: libgame.so+0x1a2b (Java_com_example_Game_start)
  std::string Describe(const void* address) const;
  dl_phdr_info Headers() const;
  // The calling thread's copy of its thread-local variables.
  uint8_t* ThreadLocals();

 private:
  Library() = default;

  template <typename T>
  T* At(int64_t tag) const {
    const auto entry = dynamic_.find(tag);
    return entry == dynamic_.end()
               ? nullptr
               : reinterpret_cast<T*>(base_ + entry->second);
  }
  template <typename T>
  std::span<T> Table(int64_t tag, int64_t size_tag) const {
    return {At<T>(tag), dynamic_.contains(size_tag)
                            ? dynamic_.find(size_tag)->second / sizeof(T)
                            : 0};
  }
  size_t CountSymbols() const;
  uintptr_t Resolve(uint32_t index) const;
  void Relocate(const Elf64_Rela& relocation);
  void RelocateRelative(std::span<const uint64_t> table);
  void Protect(int mask);

  std::string path_;
  uint8_t* base_ = nullptr;
  size_t size_ = 0;
  std::vector<Elf64_Phdr> segments_;
  std::multimap<int64_t, uint64_t> dynamic_;
  std::unordered_map<std::string_view, const Elf64_Sym*> exports_;
  // Itself, and then those that it needs, breadth first.
  std::vector<Library*> scope_;
  pthread_key_t locals_key_ = 0;
};

// Android's APS2 format, which bionic's linker_reloc_iterators.h describes.
std::vector<Elf64_Rela> UnpackRelocations(std::span<const uint8_t> packed);

}  // namespace screenproof::hosted

#endif  // SCREENPROOF_HOSTED_NATIVE_LOADER_LIBRARY_H_
