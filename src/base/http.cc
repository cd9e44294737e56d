#include "base/http.h"

#include <curl/curl.h>

#include <memory>
#include <regex>

#include "base/files.h"
#include "base/settings.h"
#include "base/text.h"

namespace screenproof::base {
namespace {

constexpr size_t kLargestBody = 8 * kMiB;
constexpr Millis kConnectTime(4000);

size_t AppendBody(char* data, size_t /*one*/, size_t size, void* response) {
  std::string& body = static_cast<HttpResponse*>(response)->body;
  body.append(data, size);
  return body.size() > kLargestBody ? 0 : size;
}

size_t AppendHeader(char* data, size_t /*one*/, size_t size, void* response) {
  const std::string_view line(data, size);
  if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
    static_cast<HttpResponse*>(response)->headers[Fold(line.substr(0, colon))] =
        Trim(line.substr(colon + 1));
  }
  return size;
}

}  // namespace

HttpResponse PostJson(const std::string& url,
                      const std::vector<std::string>& headers,
                      const std::string& body, Deadline deadline) {
  static const CURLcode initialized = curl_global_init(CURL_GLOBAL_DEFAULT);
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> owner(
      curl_easy_init(), &curl_easy_cleanup);
  CURL* const curl = owner.get();
  curl_slist* list = curl_slist_append(
      curl_slist_append(nullptr, "Content-Type: application/json"), "Expect:");
  for (const std::string& header : headers)
    list = curl_slist_append(list, header.c_str());
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> list_owner(
      list, &curl_slist_free_all);

  HttpResponse response;
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, list);
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.c_str());
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT_MS, kConnectTime.count());
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, deadline.left().count() + 1);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, &AppendBody);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, &AppendHeader);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &response);
  static const std::regex loopback(
      R"(^\w+://(localhost|127\.[\d.]+|\[::1\])(:|/|$))");
  if (std::regex_search(PublicUrl(url), loopback))
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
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
    response.timed_out = result == CURLE_OPERATION_TIMEDOUT;
  }
  return response;
}

std::string PublicUrl(const std::string& url) {
  static const std::regex credentials("://[^/]*@");
  return std::regex_replace(url.substr(0, url.find('?')), credentials, "://");
}

}  // namespace screenproof::base
