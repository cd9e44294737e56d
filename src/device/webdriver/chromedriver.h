#ifndef SCREENPROOF_DEVICE_WEBDRIVER_CHROMEDRIVER_H_
#define SCREENPROOF_DEVICE_WEBDRIVER_CHROMEDRIVER_H_

#include <string>

#include "base/files.h"

namespace screenproof::device {

// A chromedriver on loopback. It, its browsers and their profiles go when this
// object does, or when this process dies.
class Chromedriver {
 public:
  // SCREENPROOF_CHROMEDRIVER, or the one on PATH. Throws Error if there is
  // none.
  static base::Path Find();

  Chromedriver();
  ~Chromedriver();

  const std::string& url() const { return url_; }

 private:
  // Sets `url_` if it came up. Returns what it printed.
  std::string Start(const base::Path& program);

  base::Descriptor keeper_;
  std::string url_;
};

}  // namespace screenproof::device

#endif  // SCREENPROOF_DEVICE_WEBDRIVER_CHROMEDRIVER_H_
