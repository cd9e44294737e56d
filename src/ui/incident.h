#ifndef SCREENPROOF_UI_INCIDENT_H_
#define SCREENPROOF_UI_INCIDENT_H_

#include <string>

namespace screenproof::ui {

// How the app's process ended or hung.
struct Incident {
  enum class Kind { kCrash, kNotResponding, kHostLimit };

  Kind kind = Kind::kCrash;
  std::string summary;
  std::string log;

  // The class of the exception, or the kind of hang.
  std::string Cause() const;
  // That and the app's own frame in the innermost cause, which hold no data.
  // Equal for one bug.
  std::string Signature() const;
  // One line, and that with the start of the stack.
  std::string Headline() const;
  std::string ToString() const;
};

}  // namespace screenproof::ui

#endif  // SCREENPROOF_UI_INCIDENT_H_
