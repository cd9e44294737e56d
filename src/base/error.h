#ifndef SCREENPROOF_BASE_ERROR_H_
#define SCREENPROOF_BASE_ERROR_H_

#include <stdexcept>

namespace screenproof::base {

// Something other than the app stands in the way: bad input, no device, a model
// that does not answer. The message names the cause and the fix. It ends a
// check as inconclusive.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace screenproof::base

#endif  // SCREENPROOF_BASE_ERROR_H_
