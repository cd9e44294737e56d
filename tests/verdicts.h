#ifndef SCREENPROOF_TESTS_VERDICTS_H_
#define SCREENPROOF_TESTS_VERDICTS_H_

#include <gmock/gmock.h>

#include <string>

#include "screenproof/checks.h"

namespace screenproof {

// A result with this verdict whose message has these words.
MATCHER_P2(Is, verdict, words,
           ::testing::PrintToString(verdict) + " with " +
               ::testing::PrintToString(words)) {
  *result_listener << "whose verdict is " << arg.verdict();
  return arg.verdict() == verdict &&
         arg.message().find(words) != std::string::npos;
}

}  // namespace screenproof

#endif  // SCREENPROOF_TESTS_VERDICTS_H_
