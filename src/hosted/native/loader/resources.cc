// Memory, mappings and files, each noted in the app's life as it is taken.

#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdarg>
#include <cstdlib>
#include <cstring>

#include "loader/life.h"
#include "loader/system_symbols.h"

namespace screenproof::hosted {
namespace {

bool Disown(void* block) {
  Life& life = Life::Current();
  const std::lock_guard lock(life.mutex);
  return life.blocks.erase(block) > 0;
}

void* Allocate(size_t size) { return Own(std::malloc(size)); }

void* Reallocate(void* block, size_t size) {
  Disown(block);
  const auto old = reinterpret_cast<uintptr_t>(block);
  void* const moved = std::realloc(block, std::max<size_t>(size, 1));
  Own(moved != nullptr ? moved : reinterpret_cast<void*>(old));
  return moved;
}

int FormatOwned(char** result, const char* format, va_list values) {
  const int size = vasprintf(result, format, values);
  if (size >= 0) Own(*result);
  return size;
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): it is asprintf.
int FormatOwnedFrom(char** result, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int size = FormatOwned(result, format, values);
  va_end(values);
  return size;
}

ssize_t ReadUntil(char** line, size_t* size, int delimiter, FILE* stream) {
  Disown(*line);
  const ssize_t count = getdelim(line, size, delimiter, stream);
  Own(*line);
  return count;
}

// A part of a mapping may be given back.
void NoteMapping(const void* address, size_t size, bool is_held) {
  constexpr uintptr_t kPageMask = 4095;
  const auto start = reinterpret_cast<uintptr_t>(address);
  const uintptr_t end = (start + size + kPageMask) & ~kPageMask;
  Life& life = Life::Current();
  const std::lock_guard lock(life.mutex);
  auto& ends = life.mapping_ends;
  for (auto next = ends.lower_bound(end);
       next != ends.begin() && std::prev(next)->second > start;
       next = ends.lower_bound(end)) {
    const auto [old_start, old_end] = *std::prev(next);
    ends.erase(old_start);
    if (old_start < start) ends[old_start] = start;
    if (old_end > end) ends[end] = old_end;
  }
  if (is_held) ends[start] = end;
}

void* MapMemory(void* address, size_t size, int access, int flags, int file,
                off_t offset) {
  void* const mapped = mmap(address, size, access, flags, file, offset);
  if (mapped != MAP_FAILED && !Life::IsAppCode(mapped))
    NoteMapping(mapped, size, true);
  return mapped;
}

int UnmapMemory(void* address, size_t size) {
  NoteMapping(address, size, false);
  return munmap(address, size);
}

void* RemapMemory(void* address, size_t size, size_t new_size, int flags,
                  void* target) {
  NoteMapping(address, size, false);
  void* const moved = mremap(address, size, new_size, flags, target);
  moved == MAP_FAILED ? NoteMapping(address, size, true)
                      : NoteMapping(moved, new_size, true);
  return moved;
}

int OpenFileAt(int folder, const char* path, int flags, mode_t mode) {
  const int file = openat(folder, path, flags, mode);
  struct stat status {};
  if (file >= 0 && fstat(file, &status) == 0) {
    const std::lock_guard lock(Life::Current().mutex);
    Life::Current().files[file] = status.st_ino;
  }
  return file;
}

int CloseFile(int file) {
  {
    const std::lock_guard lock(Life::Current().mutex);
    Life::Current().files.erase(file);
  }
  return close(file);
}

FILE* OpenStream(const char* path, const char* mode) {
  FILE* const stream = std::fopen(path, mode);
  const std::lock_guard lock(Life::Current().mutex);
  if (stream != nullptr) Life::Current().streams.insert(stream);
  return stream;
}

int CloseStream(FILE* stream) {
  {
    const std::lock_guard lock(Life::Current().mutex);
    Life::Current().streams.erase(stream);
  }
  return std::fclose(stream);
}

}  // namespace

void* Own(void* block) {
  Life& life = Life::Current();
  const std::lock_guard lock(life.mutex);
  if (block != nullptr) life.blocks.insert(block);
  return block;
}

// A second free would damage the JVM's heap.
void FreeOwned(void* block) {
  if (Disown(block)) std::free(block);
}

void* AllocateAligned(size_t alignment, size_t size) {
  return Own(memalign(alignment, size));
}

int CreateKey(pthread_key_t* key, void (*destructor)(void*)) {
  const int error = pthread_key_create(key, destructor);
  const std::lock_guard lock(Life::Current().mutex);
  if (error == 0) Life::Current().keys.insert(*key);
  return error;
}

void AddResourceSymbols(SymbolTable& table) {
  // Those with odd names are new and delete, from the system's libstdc++.so.
  table.Add({"malloc", "_Znwm", "_Znam", "_ZnwmRKSt9nothrow_t",
             "_ZnamRKSt9nothrow_t"},
            &Allocate);
  table.Add({"free", "_ZdlPv", "_ZdaPv", "_ZdlPvm", "_ZdaPvm"}, &FreeOwned);
  table.Add(
      "calloc",
      +[](size_t count, size_t size) { return Own(std::calloc(count, size)); });
  table.Add("realloc", &Reallocate);
  table.Add(
      "reallocarray", +[](void* block, size_t count, size_t size) {
        return Reallocate(block, count * size);
      });
  table.Add({"memalign", "aligned_alloc"}, &AllocateAligned);
  table.Add(
      "posix_memalign", +[](void** block, size_t alignment, size_t size) {
        *block = AllocateAligned(alignment, size);
        return *block == nullptr ? ENOMEM : 0;
      });
  table.Add(
      "strdup", +[](const char* text) { return Own(strdup(text)); });
  table.Add(
      "strndup",
      +[](const char* text, size_t size) { return Own(strndup(text, size)); });
  table.Add("vasprintf", &FormatOwned);
  table.Add("asprintf", &FormatOwnedFrom);
  table.Add("getdelim", &ReadUntil);
  table.Add(
      "getline", +[](char** line, size_t* size, FILE* stream) {
        return ReadUntil(line, size, '\n', stream);
      });
  table.Add({"mmap", "mmap64"}, &MapMemory);
  table.Add("munmap", &UnmapMemory);
  table.Add("mremap", &RemapMemory);
  table.Add({"openat", "openat64", "__openat_2"}, &OpenFileAt);
  table.Add(
      {"open", "open64", "__open_2"},
      +[](const char* path, int flags, mode_t mode) {
        return OpenFileAt(AT_FDCWD, path, flags, mode);
      });
  table.Add("close", &CloseFile);
  table.Add({"fopen", "fopen64"}, &OpenStream);
  table.Add("fclose", &CloseStream);
  table.Add("pthread_key_create", &CreateKey);
  table.Add(
      "pthread_key_delete", +[](pthread_key_t key) {
        const std::lock_guard lock(Life::Current().mutex);
        return Life::Current().keys.erase(key) == 0 ? EINVAL
                                                    : pthread_key_delete(key);
      });
  // The allocator and the working folder are the JVM's too.
  table.Ignore({"mallopt", "chdir"});
}

}  // namespace screenproof::hosted
