// Has the kernel ask here before any thread or child of the device reaches an
// address. See seccomp_unotify(2). That makes the network setting hold for code
// that the JVM does not run.

#include <jni.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <thread>

#include "device/device.h"

namespace screenproof::hosted {
namespace {

struct Policy {
  std::mutex mutex;
  bool loopback_only = false;
  bool may_look_up_names = false;
  // Beside loopback, each as its 4 or 16 bytes.
  std::set<std::string> admitted;
  bool was_used = false;
};

Policy& ThePolicy() {
  static auto* const policy = new Policy;
  return *policy;
}

bool ReadFrom(const seccomp_notif& call, uint64_t address, void* into,
              size_t size) {
  const iovec local{into, size};
  const iovec remote{reinterpret_cast<void*>(address), size};
  return process_vm_readv(static_cast<pid_t>(call.pid), &local, 1, &remote, 1,
                          0) == static_cast<ssize_t>(size);
}

// The error for a socket's address, or 0.
int Judge(const seccomp_notif& call, uint64_t address, size_t size) {
  constexpr uint16_t kNameService = 53;
  constexpr size_t kMappedPrefix = 12;
  constexpr char kLoopbackNet = 127;
  sockaddr_storage storage{};
  if (address == 0) return 0;
  if (!ReadFrom(call, address, &storage, std::min(size, sizeof storage)))
    return EFAULT;
  if (storage.ss_family == AF_UNSPEC || storage.ss_family == AF_NETLINK)
    return 0;
  // The machine's own services, such as Docker's, listen on Unix sockets.
  if (storage.ss_family != AF_INET && storage.ss_family != AF_INET6)
    return EACCES;
  const auto& four = reinterpret_cast<const sockaddr_in&>(storage);
  const in6_addr& six =
      reinterpret_cast<const sockaddr_in6&>(storage).sin6_addr;
  std::string host =
      storage.ss_family == AF_INET
          ? std::string(reinterpret_cast<const char*>(&four.sin_addr),
                        sizeof four.sin_addr)
          : std::string(reinterpret_cast<const char*>(&six), sizeof six);
  if (storage.ss_family == AF_INET6 && IN6_IS_ADDR_V4MAPPED(&six))
    host.erase(0, kMappedPrefix);
  const bool is_local =
      host.find_first_not_of('\0') == std::string::npos ||
      (host.size() == sizeof six ? IN6_IS_ADDR_LOOPBACK(&six)
                                 : host.front() == kLoopbackNet);
  Policy& policy = ThePolicy();
  const std::lock_guard lock(policy.mutex);
  // A name server on loopback passes the question on.
  if (ntohs(four.sin_port) == kNameService)
    return !policy.loopback_only || policy.may_look_up_names ? 0 : ENETUNREACH;
  if (policy.loopback_only && !is_local && !policy.admitted.contains(host))
    return ENETUNREACH;
  // A connection to port 0 only asks for the route.
  policy.was_used |= four.sin_port != 0;
  return 0;
}

int Judge(const seccomp_notif& call) {
  const auto& words = call.data.args;
  if (call.data.nr == SYS_connect) return Judge(call, words[1], words[2]);
  if (call.data.nr == SYS_sendto) return Judge(call, words[4], words[5]);
  const uint64_t count = call.data.nr == SYS_sendmsg
                             ? 1
                             : std::min<uint64_t>(words[2], UIO_MAXIOV);
  for (uint64_t i = 0; i < count; ++i) {
    msghdr message{};
    if (!ReadFrom(call, words[1] + i * sizeof(mmsghdr), &message,
                  sizeof message))
      return EFAULT;
    if (const int error =
            Judge(call, reinterpret_cast<uint64_t>(message.msg_name),
                  message.msg_namelen))
      return error;
  }
  return 0;
}

void Supervise(int listener) {
  while (true) {
    seccomp_notif call{};
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) {
      if (errno == EINTR || errno == ENOENT) continue;
      return;
    }
    const int error = Judge(call);
    seccomp_notif_resp answer{
        call.id, 0, -error,
        error == 0 ? uint32_t{SECCOMP_USER_NOTIF_FLAG_CONTINUE} : 0};
    ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
  }
}

constexpr sock_filter Load(size_t offset) {
  return {BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<uint32_t>(offset)};
}
// The two numbers say how many instructions to skip.
constexpr sock_filter IfIs(uint32_t value, uint8_t then, uint8_t otherwise) {
  return {BPF_JMP | BPF_JEQ | BPF_K, then, otherwise, value};
}
constexpr sock_filter Answer(uint32_t action) {
  return {BPF_RET | BPF_K, 0, 0, action};
}

}  // namespace

// Returns errno.
SCREENPROOF_EXPORT jint Java_screenproof_hosted_runtime_Kernel_filterNetwork(
    JNIEnv* /*env*/, jclass /*kernel*/) {
  std::array program = {
      Load(offsetof(seccomp_data, arch)), IfIs(AUDIT_ARCH_X86_64, 0, 2),
      Load(offsetof(seccomp_data, nr)),
      // It would connect with no system call.
      IfIs(SYS_io_uring_setup, 0, 1), Answer(SECCOMP_RET_ERRNO | ENOSYS),
      IfIs(SYS_connect, 5, 0), IfIs(SYS_sendmsg, 4, 0),
      IfIs(SYS_sendmmsg, 3, 0), IfIs(SYS_sendto, 0, 3),
      // Its address has no length when the socket is connected.
      Load(offsetof(seccomp_data, args) + 5 * sizeof(uint64_t)), IfIs(0, 1, 0),
      Answer(SECCOMP_RET_USER_NOTIF), Answer(SECCOMP_RET_ALLOW)};
  const sock_fprog filter{program.size(), program.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const auto listener = syscall(
      SYS_seccomp, SECCOMP_SET_MODE_FILTER,
      SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_TSYNC |
          SECCOMP_FILTER_FLAG_TSYNC_ESRCH | SECCOMP_FILTER_FLAG_SPEC_ALLOW,
      &filter);
  if (listener < 0) return errno;
  std::thread(&Supervise, static_cast<int>(listener)).detach();
  return 0;
}

SCREENPROOF_EXPORT void Java_screenproof_hosted_runtime_Kernel_limitNetwork(
    JNIEnv* /*env*/, jclass /*kernel*/, jboolean loopback_only,
    jboolean may_look_up_names) {
  Policy& policy = ThePolicy();
  const std::lock_guard lock(policy.mutex);
  policy.loopback_only = loopback_only != 0;
  policy.may_look_up_names = may_look_up_names != 0;
  policy.admitted.clear();
  policy.was_used = false;
}

SCREENPROOF_EXPORT void Java_screenproof_hosted_runtime_Kernel_admit(
    JNIEnv* env, jclass /*kernel*/, jbyteArray address) {
  std::string host(env->GetArrayLength(address), '\0');
  env->GetByteArrayRegion(address, 0, static_cast<jsize>(host.size()),
                          reinterpret_cast<jbyte*>(host.data()));
  const std::lock_guard lock(ThePolicy().mutex);
  ThePolicy().admitted.insert(std::move(host));
}

SCREENPROOF_EXPORT void Java_screenproof_hosted_runtime_Kernel_breakConnections(
    JNIEnv* /*env*/, jclass /*kernel*/) {
  // Far more than a device has open.
  constexpr int kMostDescriptors = 8192;
  // What came in at a listening port, such as adb's, stays.
  std::set<in_port_t> listening;
  std::map<int, in_port_t> connected;
  for (int descriptor = 0; descriptor < kMostDescriptors; ++descriptor) {
    // Both families keep their port at this place.
    sockaddr_in6 own{};
    socklen_t size = sizeof own;
    if (getsockname(descriptor, reinterpret_cast<sockaddr*>(&own), &size) !=
            0 ||
        (own.sin6_family != AF_INET && own.sin6_family != AF_INET6))
      continue;
    int listens = 0;
    size = sizeof listens;
    getsockopt(descriptor, SOL_SOCKET, SO_ACCEPTCONN, &listens, &size);
    if (listens != 0) listening.insert(own.sin6_port);
    connected[descriptor] = own.sin6_port;
  }
  for (const auto& [descriptor, port] : connected) {
    if (!listening.contains(port)) shutdown(descriptor, SHUT_RDWR);
  }
}

SCREENPROOF_EXPORT jboolean
Java_screenproof_hosted_runtime_Kernel_wasNetworkUsed(JNIEnv* /*env*/,
                                                      jclass /*kernel*/) {
  const std::lock_guard lock(ThePolicy().mutex);
  return static_cast<jboolean>(ThePolicy().was_used);
}

}  // namespace screenproof::hosted
