#include "base/http.h"

#include <curl/curl.h>
#include <fcntl.h>

#include <memory>
#include <regex>

#include "base/files.h"
#include "base/settings.h"
#include "base/text.h"

namespace screenproof::base {
namespace {

// It covers the look-up of the name and the handshakes too.
constexpr Millis kConnectTime(15'000);
constexpr Millis kConnectTimeOnLoopback(4000);

struct Download {
  std::string& body;
  size_t limit;
};

size_t AppendBody(char* data, size_t /*one*/, size_t size, void* download) {
  const auto& [body, limit] = *static_cast<Download*>(download);
  body.append(data, size);
  return body.size() > limit ? 0 : size;
}

// libcurl closes the socket that it is given.
curl_socket_t CopySocket(void* request, curlsocktype /*purpose*/,
                         curl_sockaddr* /*address*/) {
  return fcntl(static_cast<const HttpRequest*>(request)->connection,
               F_DUPFD_CLOEXEC, 0);
}

int SayConnected(void* /*data*/, curl_socket_t /*socket*/,
                 curlsocktype /*purpose*/) {
  return CURL_SOCKOPT_ALREADY_CONNECTED;
}

size_t AppendHeader(char* data, size_t /*one*/, size_t size, void* response) {
  const std::string_view line(data, size);
  if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
    static_cast<HttpResponse*>(response)->headers[Fold(line.substr(0, colon))] =
        Trim(line.substr(colon + 1));
  }
  return size;
}

bool IsLoopback(const std::string& url) {
  static const std::regex loopback(
      R"(^\w+://(localhost|127\.[\d.]+|\[::1\])(:|/|$))");
  return std::regex_search(PublicUrl(url), loopback);
}

}  // namespace

HttpResponse Send(const HttpRequest& request, Deadline deadline) {
  static const CURLcode initialized = curl_global_init(CURL_GLOBAL_DEFAULT);
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> owner(
      curl_easy_init(), &curl_easy_cleanup);
  CURL* const curl = owner.get();
  curl_slist* list = curl_slist_append(
      curl_slist_append(nullptr, "Expect:"),
      request.names_charset ? "Content-Type: application/json; charset=utf-8"
                            : "Content-Type: application/json");
  for (const std::string& header : request.headers)
    list = curl_slist_append(list, header.c_str());
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> list_owner(
      list, &curl_slist_free_all);

  HttpResponse response;
  Download download{response.body, request.largest_body};
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, list);
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  if (request.method == "POST")
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.json.c_str());
  if (request.connection >= 0) {
    curl_easy_setopt(curl, CURLOPT_OPENSOCKETFUNCTION, &CopySocket);
    curl_easy_setopt(curl, CURLOPT_OPENSOCKETDATA, &request);
    curl_easy_setopt(curl, CURLOPT_SOCKOPTFUNCTION, &SayConnected);
  }
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(
      curl, CURLOPT_CONNECTTIMEOUT_MS,
      (IsLoopback(request.url) ? kConnectTimeOnLoopback : kConnectTime)
          .count());
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, deadline.left().count() + 1);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, &AppendBody);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &download);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, &AppendHeader);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &response);
  if (IsLoopback(request.url)) curl_easy_setopt(curl, CURLOPT_PROXY, "");
  // The curl program reads these variables, but the library does not.
  const std::string authorities =
      Environment("CURL_CA_BUNDLE", Environment("SSL_CERT_FILE"));
  if (!authorities.empty())
    curl_easy_setopt(curl, CURLOPT_CAINFO, authorities.c_str());

  const CURLcode result =
      initialized == CURLE_OK ? curl_easy_perform(curl) : initialized;
  long status = 0;  // NOLINT(google-runtime-int): libcurl's type.
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  if (result == CURLE_OK) {
    response.status = static_cast<int>(status);
  } else {
    response.failure = curl_easy_strerror(result);
    // The same code stands for a connection that was never made.
    response.timed_out =
        result == CURLE_OPERATION_TIMEDOUT && deadline.left() < Millis(100);
  }
  return response;
}

std::string UrlEscape(const std::string& text) {
  const std::unique_ptr<char, decltype(&curl_free)> escaped(
      curl_easy_escape(nullptr, text.c_str(), static_cast<int>(text.size())),
      &curl_free);
  return escaped == nullptr ? "" : escaped.get();
}

std::string PublicUrl(const std::string& url) {
  static const std::regex credentials("://[^/]*@");
  return std::regex_replace(url.substr(0, url.find('?')), credentials, "://");
}

std::string Redact(const std::string& place) {
  constexpr size_t kNone = std::string::npos;
  const size_t scheme = place.find("://");
  const size_t at = place.rfind('@');
  if (scheme == kNone && (at == kNone || place.find(':') > at)) return place;
  const size_t query = place.find('?');
  const std::string tail = query == kNone ? "" : "?REDACTED";
  if (at == kNone) return place.substr(0, query) + tail;
  return place.substr(0, scheme < at ? scheme + 3 : 0) + "REDACTED" +
         (query < at ? "" : place.substr(at, query - at) + tail);
}

}  // namespace screenproof::base
