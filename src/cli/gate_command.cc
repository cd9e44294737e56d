#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "base/settings.h"
#include "base/text.h"
#include "cli/commands.h"
#include "report/report.h"

namespace screenproof::cli {
namespace {

// ctest and GoogleTest name a typed test differently, and ctest drops the mark
// of a disabled one.
std::string Plain(const std::string& name) {
  static const std::regex decoration(R"(<.*>$|/\d+(?=\.))");
  return std::regex_replace(name, decoration, "");
}

}  // namespace

int RollCall(const std::string& folder, const std::vector<std::string>& tests,
             const std::vector<std::string>& unmatched) {
  const report::Report report(folder, base::CurrentRun());
  std::vector<std::string> passed;
  for (const report::Result& result : report.Results()) {
    if (result.status == report::TestCase::Status::kPassed)
      passed.push_back(Plain(result.suite + "." + result.name));
  }
  std::vector<std::string> problems;
  problems.reserve(unmatched.size());
  for (const std::string& pattern : unmatched)
    problems.push_back(
        fmt::format("the GATE pattern {} matches no test. Correct it, or bring "
                    "the test back",
                    base::Quote(pattern)));
  for (const std::string& test : tests) {
    const auto found = std::ranges::find(passed, Plain(test));
    if (found == passed.end()) {
      problems.push_back(
          test +
          " has not passed in this run. Enable it, and let ctest run it");
    } else {
      passed.erase(found);
    }
  }
  if (problems.empty()) {
    fmt::print("Every test of the gate has passed: {}\n",
               base::Join(tests, ", "));
    return kAllPassed;
  }
  report::TestCase record;
  record.suite = "screenproof";
  record.name = "gate";
  record.status = report::TestCase::Status::kError;
  record.summary = record.details =
      "Inconclusive: " + base::Join(problems, ".\n") + ".";
  report.Record(record);
  fmt::print("{}\n", record.details);
  return kInconclusive;
}

}  // namespace screenproof::cli
