// What the app exchanges with the system around it.

#ifndef SCREENPROOF_SYSTEM_H_
#define SCREENPROOF_SYSTEM_H_

#include <map>
#include <ostream>
#include <string>
#include <vector>

namespace screenproof {

struct Intent {
  // Such as "android.intent.action.SEND".
  std::string action;
  // Its URI and its MIME type. Either may be empty.
  std::string data = {};
  std::string type = {};
  // Each value as text. An intent that a test sends has string extras, and a
  // URI for "android.intent.extra.STREAM".
  std::map<std::string, std::string> extras = {};

  friend std::ostream& operator<<(std::ostream& out, const Intent& intent) {
    out << "{" << intent.action << " " << intent.data << " " << intent.type;
    for (const auto& [key, value] : intent.extras)
      out << " " << key << "=" << value;
    return out << "}";
  }
};

struct Notification {
  std::string title;
  std::string text;
  // The labels of its buttons.
  std::vector<std::string> actions = {};

  friend std::ostream& operator<<(std::ostream& out,
                                  const Notification& notification) {
    out << "{" << notification.title << ": " << notification.text;
    for (const std::string& action : notification.actions)
      out << " [" << action << "]";
    return out << "}";
  }
};

}  // namespace screenproof

#endif  // SCREENPROOF_SYSTEM_H_
