// The probes' own native library.

#include <fcntl.h>
#include <jni.h>
#include <netinet/in.h>
#include <pthread.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace {

int calls = 0;

// Its key has a destructor, which must not run once the library has gone.
void* WaitForEver(void* /*unused*/) {
  pthread_key_t key;
  pthread_key_create(&key, [](void* /*value*/) { ++calls; });
  pthread_setspecific(key, &calls);
  while (true) pause();
}

}  // namespace

extern "C" {

JNIEXPORT jdouble Java_dev_screenproof_probes_NativeProbes_count(
    JNIEnv* /*env*/, jclass /*type*/, jdouble step) {
  return ++calls * step;
}

JNIEXPORT void Java_dev_screenproof_probes_NativeProbes_write(JNIEnv* /*env*/,
                                                              jclass /*type*/,
                                                              jlong address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  *reinterpret_cast<volatile int*>(address) = 1;
}

JNIEXPORT void Java_dev_screenproof_probes_NativeProbes_leaveThread(
    JNIEnv* /*env*/, jclass /*type*/) {
  pthread_t thread;
  pthread_create(&thread, nullptr, &WaitForEver, nullptr);
}

// It asks the kernel itself, so that no library can lead the path elsewhere.
// Returns errno.
JNIEXPORT jint Java_dev_screenproof_probes_NativeProbes_open(JNIEnv* env,
                                                             jclass /*type*/,
                                                             jstring path) {
  return syscall(SYS_openat, AT_FDCWD, env->GetStringUTFChars(path, nullptr),
                 O_RDONLY) < 0
             ? errno
             : 0;
}

// Connecting a datagram socket sends nothing, even if the guard broke. Returns
// errno.
JNIEXPORT jint Java_dev_screenproof_probes_NativeProbes_connect(JNIEnv* /*env*/,
                                                                jclass /*type*/,
                                                                jint host) {
  const sockaddr_in address{AF_INET, htons(9), {htonl(host)}, {}};
  return connect(socket(AF_INET, SOCK_DGRAM, 0),
                 reinterpret_cast<const sockaddr*>(&address),
                 sizeof address) < 0
             ? errno
             : 0;
}

}  // extern "C"
