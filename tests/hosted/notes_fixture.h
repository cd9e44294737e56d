#ifndef SCREENPROOF_TESTS_HOSTED_NOTES_FIXTURE_H_
#define SCREENPROOF_TESTS_HOSTED_NOTES_FIXTURE_H_

#include <gtest/gtest-spi.h>
#include <screenproof/screenproof.h>

#include <functional>
#include <string>

#include "../verdicts.h"

namespace screenproof::test {

// The sample app, with the faults that a test sets before it calls app().
class NotesWithFaults : public AppTest {
 protected:
  AppOptions Options() const override {
    return {"", "", {{"faults", faults_}}, false};
  }

  std::string faults_ = "none";
};

// "file:line: message" of the failure with which the steps end the test.
inline std::string EndingOf(const std::function<void()>& steps) {
  ::testing::TestPartResultArray results;
  try {
    const ::testing::ScopedFakeTestPartResultReporter reporter(&results);
    steps();
  } catch (const ::testing::AssertionException&) {
    const ::testing::TestPartResult& failure = results.GetTestPartResult(0);
    return std::string(failure.file_name()) + ":" +
           std::to_string(failure.line_number()) + ": " + failure.message();
  }
  return "the test went on";
}

}  // namespace screenproof::test

#endif  // SCREENPROOF_TESTS_HOSTED_NOTES_FIXTURE_H_
