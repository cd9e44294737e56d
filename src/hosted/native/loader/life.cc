#include "loader/life.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <thread>
#include <utility>

#include "loader/guarded.h"

namespace screenproof::hosted {
namespace {

// Never freed, since a finalizer may call into a life long after its end.
std::atomic<Life*> newest_life = nullptr;

}  // namespace

Life& Life::Current() {
  Life* const running = RunningLife();
  return running != nullptr ? *running : *newest_life;
}

void Life::Begin(std::string folder) {
  newest_life = new Life(std::move(folder));
}

bool Life::IsAppCode(const void* address) { return Library::IsInAny(address); }

Library* Life::Open(const std::string& name_or_path, std::string& error) {
  const std::lock_guard lock(loading_);
  const size_t slash = name_or_path.rfind('/');
  const std::string name = name_or_path.substr(slash + 1);
  for (const std::unique_ptr<Library>& library : libraries_) {
    if (library->name() == name) return library.get();
  }
  // A path may lead into the APK.
  const bool is_file =
      slash != std::string::npos && access(name_or_path.c_str(), R_OK) == 0;
  std::unique_ptr<Library> read =
      Library::Read(is_file ? name_or_path : folder_ + "/" + name, error);
  if (read == nullptr) return nullptr;
  Library* const library = read.get();
  {
    const std::lock_guard account(mutex);
    libraries_.push_back(std::move(read));
  }
  std::vector<Library*> needed;
  for (const std::string& other : library->NeededNames()) {
    const std::string beside =
        library->path().substr(0, library->path().rfind('/') + 1) + other;
    std::string ignored;
    // What the app does not bring is the system's.
    if (Library* const opened = Open(beside, ignored)) needed.push_back(opened);
  }
  library->Link(needed);
  return library;
}

std::vector<Library*> Life::libraries() {
  const std::lock_guard lock(mutex);
  std::vector<Library*> all;
  for (const std::unique_ptr<Library>& library : libraries_)
    all.push_back(library.get());
  return all;
}

void* Life::MakeStub(const void* function, const void* value) {
  constexpr size_t kStubSize = 32;
  constexpr size_t kPoolSize = size_t{64} << 10;
  const std::lock_guard lock(mutex);
  // Stubs stay, as the libraries' addresses do.
  if (next_stub_ == stubs_end_) {
    next_stub_ = static_cast<uint8_t*>(
        mmap(nullptr, kPoolSize, PROT_READ | PROT_WRITE | PROT_EXEC,
             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    stubs_end_ = next_stub_ + kPoolSize;
  }
  uint8_t* const stub = std::exchange(next_stub_, next_stub_ + kStubSize);
  uint8_t* at = stub;
  const auto emit = [&](std::initializer_list<uint8_t> opcode,
                        const void* operand, size_t size) {
    at = std::copy(opcode.begin(), opcode.end(), at);
    at = std::copy_n(static_cast<const uint8_t*>(operand), size, at);
  };
  const int32_t slot = StubValueOffset();
  emit({0x48, 0xb8}, static_cast<const void*>(&value),
       sizeof value);  // movabs rax, value
  emit({0x64, 0x48, 0x89, 0x04, 0x25}, &slot,
       sizeof slot);  // mov fs:[slot], rax
  emit({0x48, 0xb8}, static_cast<const void*>(&function),
       sizeof function);           // movabs rax, function
  emit({0xff, 0xe0}, nullptr, 0);  // jmp rax
  return stub;
}

void Life::NoteEntry(pid_t thread) {
  const std::lock_guard lock(mutex);
  ++threads_[thread];
}

void Life::NoteExit(pid_t thread) {
  const std::lock_guard lock(mutex);
  if (--threads_[thread] == 0) threads_.erase(thread);
}

bool Life::IsBusy() {
  std::unique_lock lock(mutex);
  const std::unordered_map<pid_t, int> threads = threads_;
  lock.unlock();
  for (const auto& [thread, entries] : threads) {
    // One that has yet to start is counted as 0.
    if (thread == 0) return true;
    std::string status;
    std::getline(
        std::ifstream("/proc/self/task/" + std::to_string(thread) + "/stat"),
        status);
    if (thread != gettid() && status.find(") R ") != std::string::npos)
      return true;
  }
  return false;
}

void Life::End(JNIEnv* env) {
  // A thread that is in Java code under a native call takes longer, and is
  // waited for at a later end.
  constexpr int kMostPauses = 50;
  constexpr std::chrono::milliseconds kPause(2);
  static auto* const unfreed = new std::vector<Life*>;
  if (is_over_.exchange(true)) return;
  {
    // The threads that end below would run the keys' destructors, which are the
    // app's code.
    const std::lock_guard lock(mutex);
    for (const pthread_key_t key : std::exchange(keys, {}))
      pthread_key_delete(key);
  }
  for (Library* const library : libraries()) library->ForbidRunning();
  for (int i = 0; i < kMostPauses; ++i) {
    {
      const std::lock_guard lock(mutex);
      if (threads_.size() == threads_.count(gettid())) break;
      for (const auto& [thread, entries] : threads_) Interrupt(thread);
    }
    std::this_thread::sleep_for(kPause);
  }
  unfreed->push_back(this);
  std::erase_if(*unfreed, [&](Life* life) { return life->Free(env); });
}

bool Life::Free(JNIEnv* env) {
  const std::lock_guard lock(mutex);

  if (!threads_.empty()) return false;
  for (FILE* const stream : std::exchange(streams, {})) std::fclose(stream);
  for (const auto& [descriptor, inode] : std::exchange(files, {})) {
    // Java code may have closed it, and the number may be another file's by
    // now.
    struct stat status {};
    if (fstat(descriptor, &status) == 0 && status.st_ino == inode)
      close(descriptor);
  }
  for (jobject reference : std::exchange(references, {}))
    env->DeleteGlobalRef(reference);
  for (jweak reference : std::exchange(weak_references, {}))
    env->DeleteWeakGlobalRef(reference);
  for (void* const block : std::exchange(blocks, {})) std::free(block);
  for (const auto& [start, end] : std::exchange(mapping_ends, {}))
    munmap(reinterpret_cast<void*>(start), end - start);
  libraries_.clear();
  return true;
}

}  // namespace screenproof::hosted
