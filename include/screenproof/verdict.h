#ifndef SCREENPROOF_VERDICT_H_
#define SCREENPROOF_VERDICT_H_

#include <ostream>

namespace screenproof {

// kInconclusive means that the check could not be made. It fails the test, as
// an error and not as the app's failure.
enum class Verdict { kPass, kFail, kInconclusive };

inline std::ostream& operator<<(std::ostream& out, Verdict verdict) {
  switch (verdict) {
    case Verdict::kPass:
      return out << "pass";
    case Verdict::kFail:
      return out << "fail";
    default:
      return out << "inconclusive";
  }
}

}  // namespace screenproof

#endif  // SCREENPROOF_VERDICT_H_
