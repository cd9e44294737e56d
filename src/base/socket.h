#ifndef SCREENPROOF_BASE_SOCKET_H_
#define SCREENPROOF_BASE_SOCKET_H_

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/deadline.h"
#include "base/files.h"

namespace screenproof::base {

// A connected stream. Calls throw Error when the deadline passes or the
// connection breaks.
class Socket {
 public:
  // Empty if nothing listens there.
  static std::optional<Socket> ConnectTcp(const std::string& host,
                                          const std::string& port,
                                          Deadline deadline);
  static std::optional<Socket> ConnectUnix(const std::string& path,
                                           Deadline deadline);

  void Write(std::string_view bytes, Deadline deadline);
  std::string Read(size_t size, Deadline deadline);
  // Everything up to the end of the stream, or up to the limit.
  std::string ReadAtMost(size_t limit, Deadline deadline);

  int descriptor() const { return fd_.get(); }

 private:
  explicit Socket(Descriptor fd) : fd_(std::move(fd)) {}
  static std::optional<Socket> Connect(int family, const void* address,
                                       size_t size, Deadline deadline);
  bool Await(int event, Deadline deadline) const;

  Descriptor fd_;
};

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_SOCKET_H_
