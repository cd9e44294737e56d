#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "base/settings.h"
#include "base/text.h"
#include "cli/commands.h"
#include "report/report.h"
#include "report/shards.h"

namespace screenproof::cli {
namespace {

// ctest and GoogleTest name a typed test differently, and ctest drops the mark
// of a disabled one.
std::string Plain(const std::string& name) {
  static const std::regex decoration(R"(<.*>$|/\d+(?=\.))");
  return std::regex_replace(name, decoration, "");
}

}  // namespace

std::vector<std::string> AbsenteesOf(const report::Report& report,
                                     const std::vector<std::string>& tests) {
  std::vector<std::string> passed;
  for (const report::Result& result : report.Results()) {
    if (result.status == report::TestCase::Status::kPassed)
      passed.push_back(Plain(result.suite + "." + result.name));
  }
  std::vector<std::string> problems;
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
  return problems;
}

std::string RecordGateProblems(const report::Report& report,
                               const std::vector<std::string>& problems) {
  report::TestCase record;
  record.suite = "screenproof";
  record.name = "gate";
  record.status = report::TestCase::Status::kError;
  record.summary = record.details =
      "Inconclusive: " + base::Join(problems, ".\n") + ".";
  report.Record(record);
  return record.details;
}

int RollCall(const std::string& folder, const Roll& roll) {
  const report::Report report(folder, base::CurrentRun());
  std::vector<std::string> own = roll.tests;
  const bool is_shard = report::Shard::OfThisRun().has_value();
  if (is_shard) {
    report::NoteGate(report.ClaimRecords(), roll.tests);
    std::erase_if(own, [&](const std::string& test) {
      return std::ranges::count(roll.elsewhere, test) > 0;
    });
  }
  std::vector<std::string> problems = AbsenteesOf(report, own);
  for (const std::string& pattern : roll.unmatched)
    problems.insert(problems.begin(),
                    fmt::format("the GATE pattern {} matches no test. Correct "
                                "it, or bring the test back",
                                base::Quote(pattern)));
  if (!problems.empty()) {
    fmt::print("{}\n", RecordGateProblems(report, problems));
    return kInconclusive;
  }
  fmt::print("{}: {}\n",
             is_shard ? "`screenproof merge` decides on the gate. This shard's "
                        "tests of it have passed"
                      : "Every test of the gate has passed",
             base::Join(own, ", "));
  return kAllPassed;
}

}  // namespace screenproof::cli
