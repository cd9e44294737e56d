// The native half of one life of the app's process. The kernel would take back
// a dead process's threads, memory and files. Here the JVM lives on, so this
// keeps account of them.

#ifndef SCREENPROOF_HOSTED_NATIVE_LOADER_LIFE_H_
#define SCREENPROOF_HOSTED_NATIVE_LOADER_LIFE_H_

#include <jni.h>
#include <pthread.h>
#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "loader/library.h"

namespace screenproof::hosted {

class Life {
 public:
  // The life whose code the calling thread runs, or else the newest.
  static Life& Current();
  // `folder` holds the app's libraries.
  static void Begin(std::string folder);
  // Whether an address is in a library of any life. A signal handler may ask.
  static bool IsAppCode(const void* address);

  // Stops the threads, and frees what they had.
  void End(JNIEnv* env);
  bool is_over() const { return is_over_; }

  // Loads a library and those that it needs, unless that is done. Null, and
  // `error` says why, if it cannot.
  Library* Open(const std::string& name_or_path, std::string& error);
  // In the order of loading.
  std::vector<Library*> libraries();
  // Code that jumps to a function with its arguments as they are. There,
  // StubValue() is `value`.
  void* MakeStub(const void* function, const void* value);

  void NoteEntry(pid_t thread);
  void NoteExit(pid_t thread);
  // Whether another thread is at work in native code.
  bool IsBusy();

  // What the app holds. `mutex` guards these.
  std::mutex mutex;
  std::unordered_set<void*> blocks;
  std::map<uintptr_t, uintptr_t> mapping_ends;
  std::map<int, ino_t> files;
  std::set<FILE*> streams;
  std::set<pthread_key_t> keys;
  std::unordered_set<jobject> references;
  std::unordered_set<jweak> weak_references;

 private:
  explicit Life(std::string folder) : folder_(std::move(folder)) {}

  // False while a thread may still use it.
  bool Free(JNIEnv* env);

  std::string folder_;
  std::atomic<bool> is_over_ = false;
  // With how often each has entered.
  std::unordered_map<pid_t, int> threads_;
  std::recursive_mutex loading_;
  std::vector<std::unique_ptr<Library>> libraries_;
  uint8_t* next_stub_ = nullptr;
  uint8_t* stubs_end_ = nullptr;
};

}  // namespace screenproof::hosted

#endif  // SCREENPROOF_HOSTED_NATIVE_LOADER_LIFE_H_
