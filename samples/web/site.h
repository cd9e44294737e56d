// Serves a folder on loopback, for as long as it lives.

#ifndef SCREENPROOF_SAMPLES_WEB_SITE_H_
#define SCREENPROOF_SAMPLES_WEB_SITE_H_

#include <httplib.h>

#include <string>
#include <thread>

class Site {
 public:
  explicit Site(const std::string& folder) {
    server_.set_mount_point("/", folder);
    server_.set_keep_alive_max_count(1);
    port_ = server_.bind_to_any_port("127.0.0.1");
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    while (!server_.is_running()) std::this_thread::yield();
  }
  ~Site() {
    server_.stop();
    thread_.join();
  }

  std::string url() const {
    return "http://127.0.0.1:" + std::to_string(port_) + "/";
  }

 private:
  httplib::Server server_;
  int port_ = 0;
  std::thread thread_;
};

#endif  // SCREENPROOF_SAMPLES_WEB_SITE_H_
