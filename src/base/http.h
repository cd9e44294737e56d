#ifndef SCREENPROOF_BASE_HTTP_H_
#define SCREENPROOF_BASE_HTTP_H_

#include <map>
#include <string>
#include <vector>

#include "base/deadline.h"
#include "base/files.h"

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

struct HttpRequest {
  std::string method = "POST";
  std::string url;
  std::vector<std::string> headers = {};
  std::string json = {};
  // A larger reply is a failure.
  size_t largest_body = 8 * kMiB;
  // A socket that is connected to the server already, or -1.
  int connection = -1;
  // Selenium Grid refuses JSON without its charset, and some model servers
  // refuse it with one.
  bool names_charset = false;
};

// It follows no redirect, so a key reaches only the given host, and uses no
// proxy for loopback.
HttpResponse Send(const HttpRequest& request, Deadline deadline);

// For one part of a path or a query.
std::string UrlEscape(const std::string& text);

// A URL without its credentials and query, fit for a message.
std::string PublicUrl(const std::string& url);

// A URL, a path or a serial for a command that others will read. Whatever may
// be a credential, also in a malformed URL, becomes "REDACTED".
std::string Redact(const std::string& place);

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_HTTP_H_
