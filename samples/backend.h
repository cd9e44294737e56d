// The notes app's server, on loopback. A test can make it slow or take it down.

#ifndef SCREENPROOF_SAMPLES_BACKEND_H_
#define SCREENPROOF_SAMPLES_BACKEND_H_

#include <httplib.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <sstream>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace notes {

// Each request is lines of text, of which the first is the token. Each answer
// is the token, and then a line for each note of the account.
class Backend {
 public:
  static constexpr const char* kPassword = "correct horse";

  Backend() {
    server_.Post("/(.*)", [this](const httplib::Request& request,
                                 httplib::Response& response) {
      Answer(request, response);
    });
    port_ = server_.bind_to_any_port("127.0.0.1");
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::yield();
  }

  ~Backend() {
    SetDown(true);
    server_.stop();
    thread_.join();
  }

  std::string url() const {
    return "http://127.0.0.1:" + std::to_string(port_);
  }

  // A server that is down answers 503, also to the requests that are waiting.
  void SetDown(bool down) {
    const std::lock_guard lock(mutex_);
    down_ = down;
    changed_.notify_all();
  }

  // How long a change takes. Signing in and listing stay quick.
  void SetDelay(std::chrono::milliseconds delay) {
    const std::lock_guard lock(mutex_);
    delay_ = delay;
  }

  void Add(const std::string& user, const std::string& title) {
    const std::lock_guard lock(mutex_);
    accounts_[user][++last_id_] = {title, ""};
  }

  std::vector<std::string> TitlesOf(const std::string& user) {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> titles;
    for (const auto& [id, note] : accounts_[user]) titles.push_back(note.first);
    return titles;
  }

 private:
  void Answer(const httplib::Request& request, httplib::Response& response) {
    std::istringstream body(request.body);
    std::vector<std::string> lines(4);
    for (std::string& line : lines) std::getline(body, line);
    const std::string command = request.matches[1];
    const bool changes = command == "save" || command == "delete";

    std::unique_lock lock(mutex_);
    if (changes) changed_.wait_for(lock, delay_, [this] { return down_; });
    if (down_ || (command == "sign-in" && lines[2] != kPassword)) {
      response.status = down_ ? 503 : 401;
      return;
    }
    const std::string& user = lines[command == "sign-in" ? 1 : 0];
    auto& account = accounts_[user];
    const int id = changes ? std::stoi(lines[1]) : 0;
    if (command == "save")
      account[id < 0 ? ++last_id_ : id] = {lines[2], lines[3]};
    if (command == "delete") account.erase(id);
    response.body = user + "\n";
    for (const auto& [key, note] : account)
      response.body +=
          std::to_string(key) + "\t" + note.first + "\t" + note.second + "\n";
  }

  httplib::Server server_;
  int port_ = 0;
  std::thread thread_;

  std::mutex mutex_;
  std::condition_variable changed_;
  bool down_ = false;
  std::chrono::milliseconds delay_{0};
  int last_id_ = 0;
  // By user and id: a title and a body.
  std::map<std::string, std::map<int, std::pair<std::string, std::string>>>
      accounts_;
};

}  // namespace notes

#endif  // SCREENPROOF_SAMPLES_BACKEND_H_
