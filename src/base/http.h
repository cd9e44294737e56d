#ifndef SCREENPROOF_BASE_HTTP_H_
#define SCREENPROOF_BASE_HTTP_H_

#include <map>
#include <string>
#include <vector>

#include "base/deadline.h"

namespace screenproof::base {

struct HttpResponse {
  // 0 if no answer came; `failure` then says why.
  int status = 0;
  std::string failure;
  bool timed_out = false;
  // Names are in lower case.
  std::map<std::string, std::string> headers;
  std::string body;
};

// Posts JSON. It follows no redirect, so a key reaches only the given host, and
// uses no proxy for loopback. A body over 8 MiB is a failure.
HttpResponse PostJson(const std::string& url,
                      const std::vector<std::string>& headers,
                      const std::string& body, Deadline deadline);

// A URL without its credentials and query, fit for a message.
std::string PublicUrl(const std::string& url);

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_HTTP_H_
