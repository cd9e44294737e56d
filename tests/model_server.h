// A chat completions endpoint on loopback, for tests.

#ifndef SCREENPROOF_TESTS_MODEL_SERVER_H_
#define SCREENPROOF_TESTS_MODEL_SERVER_H_

#include <httplib.h>

#include <functional>
#include <iomanip>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

namespace screenproof::test {

class ModelServer {
 public:
  explicit ModelServer(const httplib::Server::Handler& answer) {
    server_.Post("/v1/(chat/completions|messages)",
                 [this, answer](const httplib::Request& request,
                                httplib::Response& response) {
                   requests.push_back(request);
                   answer(request, response);
                 });
    port_ = server_.bind_to_any_port("127.0.0.1");
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::yield();
  }
  ~ModelServer() {
    server_.stop();
    thread_.join();
  }

  std::string url() const {
    return "http://127.0.0.1:" + std::to_string(port_) + "/v1";
  }

  // The body of a completion whose content is one line.
  static std::string Completion(const std::string& content,
                                const std::string& finish = "stop") {
    std::ostringstream body;
    body << R"({"usage":{"total_tokens":10},"choices":[{"finish_reason":")"
         << finish << R"(","message":{"content":)" << std::quoted(content)
         << "}}]}";
    return body.str();
  }

  std::vector<httplib::Request> requests;

 private:
  httplib::Server server_;
  int port_ = 0;
  std::thread thread_;
};

}  // namespace screenproof::test

#endif  // SCREENPROOF_TESTS_MODEL_SERVER_H_
