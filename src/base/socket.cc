#include "base/socket.h"

#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <cerrno>
#include <memory>

#include "base/error.h"

namespace screenproof::base {
namespace {

constexpr const char* kLost =
    "The connection to the device was lost. Check that it is still running and "
    "connected.";
constexpr const char* kSilent =
    "The device did not answer in time. Check that it is still running and "
    "connected.";

bool ShouldRetry() { return errno == EAGAIN || errno == EINTR; }

}  // namespace

std::optional<Socket> Socket::Connect(int family, const void* address,
                                      size_t size, Deadline deadline) {
  Socket stream{Descriptor(socket(family, SOCK_STREAM, 0))};
  const int fd = stream.fd_.get();
  if (fd < 0) return std::nullopt;
  fcntl(fd, F_SETFD, FD_CLOEXEC);
  fcntl(fd, F_SETFL, O_NONBLOCK);
  if (connect(fd, static_cast<const sockaddr*>(address),
              static_cast<socklen_t>(size)) == 0)
    return stream;
  int error = 0;
  socklen_t error_size = sizeof(error);
  if (errno != EINPROGRESS || !stream.Await(POLLOUT, deadline) ||
      getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &error_size) != 0 ||
      error != 0) {
    return std::nullopt;
  }
  return stream;
}

std::optional<Socket> Socket::ConnectTcp(const std::string& host,
                                         const std::string& port,
                                         Deadline deadline) {
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), port.c_str(), &hints, &found) != 0)
    return std::nullopt;
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found,
                                                                 &freeaddrinfo);
  for (const addrinfo* at = found; at != nullptr; at = at->ai_next) {
    if (auto stream =
            Connect(at->ai_family, at->ai_addr, at->ai_addrlen, deadline))
      return stream;
  }
  return std::nullopt;
}

std::optional<Socket> Socket::ConnectUnix(const std::string& path,
                                          Deadline deadline) {
  sockaddr_un address{};
  address.sun_family = AF_UNIX;
  if (path.size() >= sizeof(address.sun_path)) return std::nullopt;
  path.copy(address.sun_path, path.size());
  return Connect(AF_UNIX, &address,
                 offsetof(sockaddr_un, sun_path) + path.size() + 1, deadline);
}

bool Socket::Await(int event, Deadline deadline) const {
  pollfd request{fd_.get(), static_cast<decltype(pollfd::events)>(event), 0};
  int ready = 0;
  do {
    ready = poll(&request, 1, static_cast<int>(deadline.left().count()));
  } while (ready < 0 && errno == EINTR);
  return ready > 0;
}

void Socket::Write(std::string_view bytes, Deadline deadline) {
  while (!bytes.empty()) {
    if (!Await(POLLOUT, deadline)) throw Error(kSilent);
    const ssize_t sent =
        send(fd_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && !ShouldRetry()) throw Error(kLost);
    bytes.remove_prefix(sent < 0 ? 0 : static_cast<size_t>(sent));
  }
}

std::string Socket::Read(size_t size, Deadline deadline) {
  std::string bytes = ReadAtMost(size, deadline);
  if (bytes.size() < size) throw Error(kLost);
  return bytes;
}

std::string Socket::ReadAtMost(size_t limit, Deadline deadline) {
  std::string bytes;
  std::array<char, 1 << 16> buffer;  // NOLINT(*-member-init): recv fills it.
  while (bytes.size() < limit) {
    if (!Await(POLLIN, deadline)) throw Error(kSilent);
    const ssize_t received =
        recv(fd_.get(), buffer.data(),
             std::min(buffer.size(), limit - bytes.size()), 0);
    if (received == 0 || (received < 0 && !ShouldRetry())) break;
    bytes.append(buffer.data(),
                 received < 0 ? 0 : static_cast<size_t>(received));
  }
  return bytes;
}

}  // namespace screenproof::base
