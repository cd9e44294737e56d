#include "loader/library.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <tuple>

#include "loader/guarded.h"
#include "loader/life.h"
#include "loader/system_symbols.h"

namespace screenproof::hosted {
namespace {

// From bionic's elf.h.
constexpr int64_t kAndroidRela = 0x60000011;
constexpr int64_t kAndroidRelaSize = 0x60000012;
constexpr int64_t kAndroidRelr = 0x6fffe000;
constexpr int64_t kAndroidRelrSize = 0x6fffe001;
constexpr int64_t kRelr = 36;
constexpr int64_t kRelrSize = 35;

constexpr size_t kPage = 4096;
// Addresses for all libraries of all lives. They take no memory until they are
// used.
constexpr size_t kAddressSpace = size_t{256} << 30;
constexpr int kReserved = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

std::atomic<uint8_t*> address_space = nullptr;

size_t WholePages(size_t size) { return (size + kPage - 1) / kPage * kPage; }

uint8_t* TakeAddresses(size_t size) {
  static std::atomic<size_t> used = 0;
  static void* const start =
      mmap(nullptr, kAddressSpace, PROT_NONE, kReserved, -1, 0);
  if (start == MAP_FAILED || size > kAddressSpace) return nullptr;
  address_space = static_cast<uint8_t*>(start);
  const size_t offset = used.fetch_add(size);
  return offset + size > kAddressSpace ? nullptr : address_space + offset;
}

[[noreturn]] void CallMissing() {
  Leave(Ending::Kind::kMetLimit, "the app's native code calls the system's ",
        static_cast<const char*>(StubValue()));
}

}  // namespace

std::vector<Elf64_Rela> UnpackRelocations(std::span<const uint8_t> packed) {
  constexpr int64_t kSameInfo = 1;
  constexpr int64_t kSameStep = 2;
  constexpr int64_t kSameAddend = 4;
  constexpr int64_t kHasAddend = 8;
  size_t at = std::strlen("APS2");
  // Signed LEB128.
  const auto next = [&] {
    uint64_t value = 0;
    int shift = 0;
    uint8_t byte = 0;
    do {
      byte = at < packed.size() ? packed[at++] : 0;
      if (shift < 64) value |= static_cast<uint64_t>(byte & 0x7f) << shift;
      shift += 7;
    } while ((byte & 0x80) != 0);
    return static_cast<int64_t>(shift < 64 && (byte & 0x40) != 0
                                    ? value | ~uint64_t{0} << shift
                                    : value);
  };
  std::vector<Elf64_Rela> all;
  const int64_t count = next();
  Elf64_Rela one{static_cast<Elf64_Addr>(next()), 0, 0};
  while (std::ssize(all) < count && at < packed.size()) {
    const int64_t size = next();
    const int64_t flags = next();
    const int64_t step = (flags & kSameStep) != 0 ? next() : 0;
    if ((flags & kSameInfo) != 0) one.r_info = next();
    if ((flags & kHasAddend) == 0) {
      one.r_addend = 0;
    } else if ((flags & kSameAddend) != 0) {
      one.r_addend += next();
    }
    for (int64_t i = 0; i < size && std::ssize(all) < count; ++i) {
      one.r_offset += (flags & kSameStep) != 0 ? step : next();
      if ((flags & kSameInfo) == 0) one.r_info = next();
      if ((flags & (kHasAddend | kSameAddend)) == kHasAddend)
        one.r_addend += next();
      all.push_back(one);
    }
  }
  return all;
}

bool Library::IsInAny(const void* address) {
  const uint8_t* const start = address_space;
  return start != nullptr && address >= start &&
         address < start + kAddressSpace;
}

std::unique_ptr<Library> Library::Read(const std::string& path,
                                       std::string& error) {
  std::ifstream file(path, std::ios::binary);
  const auto read = [&](uint64_t offset, void* into, size_t size) {
    return file.seekg(static_cast<std::streamoff>(offset))
        .read(static_cast<char*>(into), static_cast<std::streamsize>(size))
        .good();
  };
  Elf64_Ehdr header{};
  error = "library \"" + path +
          (file ? "\" is not one for x86-64" : "\" not found");
  if (!read(0, &header, sizeof header) ||
      std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
      header.e_machine != EM_X86_64)
    return nullptr;
  std::unique_ptr<Library> library(new Library);
  library->path_ = path;
  std::vector<Elf64_Phdr>& segments = library->segments_;
  segments.resize(header.e_phnum);
  error = "library \"" + path + "\" is damaged";
  if (!read(header.e_phoff, segments.data(),
            segments.size() * sizeof(Elf64_Phdr)))
    return nullptr;
  size_t size = 0;
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type != PT_LOAD) continue;
    if (segment.p_filesz > segment.p_memsz || segment.p_vaddr > kAddressSpace ||
        segment.p_memsz > kAddressSpace)
      return nullptr;
    size = std::max(size, WholePages(segment.p_vaddr + segment.p_memsz));
  }
  library->base_ = TakeAddresses(size);
  if (library->base_ == nullptr ||
      mprotect(library->base_, size, PROT_READ | PROT_WRITE) != 0)
    return nullptr;
  library->size_ = size;
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type == PT_LOAD &&
        !read(segment.p_offset, library->base_ + segment.p_vaddr,
              segment.p_filesz))
      return nullptr;
  }
  const auto dynamic =
      std::ranges::find(segments, PT_DYNAMIC, &Elf64_Phdr::p_type);
  if (dynamic == segments.end() || dynamic->p_vaddr >= size) return nullptr;
  for (const auto* entry = reinterpret_cast<const Elf64_Dyn*>(library->base_ +
                                                              dynamic->p_vaddr);
       entry->d_tag != DT_NULL; ++entry)
    library->dynamic_.emplace(entry->d_tag, entry->d_un.d_val);
  const char* const names = library->At<const char>(DT_STRTAB);
  for (const Elf64_Sym& symbol : std::span(
           library->At<const Elf64_Sym>(DT_SYMTAB), library->CountSymbols())) {
    if (symbol.st_shndx != SHN_UNDEF &&
        ELF64_ST_BIND(symbol.st_info) != STB_LOCAL)
      library->exports_.emplace(names + symbol.st_name, &symbol);
  }
  library->scope_ = {library.get()};
  return library;
}

Library::~Library() {
  if (size_ > 0)
    std::ignore = mmap(base_, size_, PROT_NONE, kReserved | MAP_FIXED, -1, 0);
}

// No field has the number. The end of the last chain of hashes tells it.
size_t Library::CountSymbols() const {
  if (const auto* const hashes = At<const uint32_t>(DT_HASH)) return hashes[1];
  const auto* const header = At<const uint32_t>(DT_GNU_HASH);
  if (header == nullptr || header[0] == 0) return 0;
  const std::span buckets(header + 4 + size_t{2} * header[2], header[0]);
  uint32_t last = std::ranges::max(buckets);
  if (last < header[1]) return header[1];
  while ((buckets.data()[buckets.size() + last - header[1]] & 1) == 0) ++last;
  return last + 1;
}

std::vector<std::string> Library::NeededNames() const {
  std::vector<std::string> names;
  for (const auto& [tag, value] : dynamic_) {
    if (tag == DT_NEEDED) names.emplace_back(At<const char>(DT_STRTAB) + value);
  }
  return names;
}

void* Library::FindOwn(std::string_view symbol) const {
  const auto found = exports_.find(symbol);
  if (found == exports_.end()) return nullptr;
  void* const address = base_ + found->second->st_value;
  return ELF64_ST_TYPE(found->second->st_info) == STT_GNU_IFUNC
             ? reinterpret_cast<void* (*)()>(address)()
             : address;
}

void* Library::Find(std::string_view symbol) const {
  for (const Library* const library : scope_) {
    if (void* const address = library->FindOwn(symbol)) return address;
  }
  return nullptr;
}

// A function that the system lacks is a limit only once it is called.
uintptr_t Library::Resolve(uint32_t index) const {
  const Elf64_Sym& symbol = At<const Elf64_Sym>(DT_SYMTAB)[index];
  const char* const name = At<const char>(DT_STRTAB) + symbol.st_name;
  void* address =
      symbol.st_shndx != SHN_UNDEF ? base_ + symbol.st_value : Find(name);
  if (address == nullptr) address = FindSystemSymbol(name);
  if (address == nullptr && ELF64_ST_BIND(symbol.st_info) != STB_WEAK)
    address = Life::Current().MakeStub(
        reinterpret_cast<const void*>(&CallMissing), name);
  return reinterpret_cast<uintptr_t>(address);
}

void Library::Relocate(const Elf64_Rela& relocation) {
  auto* const place = reinterpret_cast<uint64_t*>(base_ + relocation.r_offset);
  const auto index = static_cast<uint32_t>(ELF64_R_SYM(relocation.r_info));
  const uint32_t type = ELF64_R_TYPE(relocation.r_info);
  switch (type) {
    case R_X86_64_NONE:
      return;
    case R_X86_64_RELATIVE:
      *place = reinterpret_cast<uintptr_t>(base_ + relocation.r_addend);
      return;
    case R_X86_64_64:
    case R_X86_64_GLOB_DAT:
    case R_X86_64_JUMP_SLOT:
      *place = Resolve(index) + relocation.r_addend;
      return;
    case R_X86_64_IRELATIVE:
      *place = reinterpret_cast<uint64_t (*)()>(base_ + relocation.r_addend)();
      return;
    case R_X86_64_DTPMOD64:
    case R_X86_64_DTPOFF64: {
      const Library* owner = this;
      const Elf64_Sym* symbol = At<const Elf64_Sym>(DT_SYMTAB) + index;
      const char* const name = At<const char>(DT_STRTAB) + symbol->st_name;
      for (const Library* const library : scope_) {
        if (index == 0 || symbol->st_shndx != SHN_UNDEF ||
            !library->exports_.contains(name))
          continue;
        owner = library;
        symbol = library->exports_.at(name);
      }
      *place = type == R_X86_64_DTPMOD64
                   ? reinterpret_cast<uintptr_t>(owner)
                   : symbol->st_value + relocation.r_addend;
      return;
    }
    default:
      Leave(Ending::Kind::kMetLimit, "an unknown kind of relocation is in ",
            path_.c_str());
  }
}

// An even entry is an address, and an odd one has a bit for each of the next 63
// words.
void Library::RelocateRelative(std::span<const uint64_t> table) {
  const auto bias = reinterpret_cast<uintptr_t>(base_);
  auto* next = reinterpret_cast<uint64_t*>(base_);
  for (const uint64_t entry : table) {
    if ((entry & 1) == 0) {
      next = reinterpret_cast<uint64_t*>(base_ + entry);
      *next++ += bias;
      continue;
    }
    for (int bit = 1; bit < 64; ++bit, ++next) {
      if ((entry >> bit & 1) != 0) *next += bias;
    }
  }
}

void Library::Protect(int mask) {
  for (const Elf64_Phdr& segment : segments_) {
    if (segment.p_type != PT_LOAD) continue;
    const size_t start = segment.p_vaddr / kPage * kPage;
    const int access = PROT_READ |
                       ((segment.p_flags & PF_W) != 0 ? PROT_WRITE : 0) |
                       ((segment.p_flags & PF_X) != 0 ? PROT_EXEC : 0);
    mprotect(base_ + start,
             WholePages(segment.p_vaddr + segment.p_memsz) - start,
             access & mask);
  }
}

void Library::Link(const std::vector<Library*>& needed) {
  scope_.insert(scope_.end(), needed.begin(), needed.end());
  for (const Library* const direct : needed) {
    for (Library* const further : direct->scope_) {
      if (std::ranges::count(scope_, further) == 0) scope_.push_back(further);
    }
  }
  if (std::ranges::count(segments_, PT_TLS, &Elf64_Phdr::p_type) > 0)
    CreateKey(&locals_key_, nullptr);
  Protect(PROT_READ | PROT_WRITE | PROT_EXEC);
  RelocateRelative(Table<const uint64_t>(kRelr, kRelrSize));
  RelocateRelative(Table<const uint64_t>(kAndroidRelr, kAndroidRelrSize));
  for (const Elf64_Rela& relocation :
       UnpackRelocations(Table<const uint8_t>(kAndroidRela, kAndroidRelaSize)))
    Relocate(relocation);
  for (const Elf64_Rela& relocation :
       Table<const Elf64_Rela>(DT_RELA, DT_RELASZ))
    Relocate(relocation);
  for (const Elf64_Rela& relocation :
       Table<const Elf64_Rela>(DT_JMPREL, DT_PLTRELSZ))
    Relocate(relocation);
  using Constructor = void (*)(int, char**, char**);
  if (void* const first = At<void>(DT_INIT))
    reinterpret_cast<Constructor>(first)(0, nullptr, environ);
  for (const intptr_t constructor :
       Table<const intptr_t>(DT_INIT_ARRAY, DT_INIT_ARRAYSZ)) {
    if (constructor != 0 && constructor != -1)
      reinterpret_cast<Constructor>(constructor)(0, nullptr, environ);
  }
}

// The JVM may still be reading a string of it.
void Library::ForbidRunning() { Protect(PROT_READ | PROT_WRITE); }

std::string Library::Describe(const void* address) const {
  const auto offset =
      static_cast<uint64_t>(static_cast<const uint8_t*>(address) - base_);
  std::array<char, 24> digits;
  std::snprintf(digits.data(), digits.size(), "+0x%zx", offset);
  for (const auto& [symbol, entry] : exports_) {
    if (offset - entry->st_value < entry->st_size)
      return name() + digits.data() + " (" + std::string(symbol) + ")";
  }
  return name() + digits.data();
}

dl_phdr_info Library::Headers() const {
  dl_phdr_info headers{};
  headers.dlpi_addr = reinterpret_cast<uintptr_t>(base_);
  headers.dlpi_name = path_.c_str();
  headers.dlpi_phdr = segments_.data();
  headers.dlpi_phnum = static_cast<Elf64_Half>(segments_.size());
  return headers;
}

uint8_t* Library::ThreadLocals() {
  if (void* const mine = pthread_getspecific(locals_key_))
    return static_cast<uint8_t*>(mine);
  const Elf64_Phdr& segment =
      *std::ranges::find(segments_, PT_TLS, &Elf64_Phdr::p_type);
  auto* const locals = static_cast<uint8_t*>(AllocateAligned(
      std::max(segment.p_align, sizeof(void*)), segment.p_memsz));
  std::memset(locals, 0, segment.p_memsz);
  std::memcpy(locals, base_ + segment.p_vaddr, segment.p_filesz);
  pthread_setspecific(locals_key_, locals);
  return locals;
}

}  // namespace screenproof::hosted
