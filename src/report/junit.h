// The run's junit.xml. Each test is a process under ctest, so each writes its
// own record and then merges all of them, under a lock. The file is therefore
// whole and current at any moment, also after a kill.

#ifndef SCREENPROOF_REPORT_JUNIT_H_
#define SCREENPROOF_REPORT_JUNIT_H_

#include <string>
#include <vector>

#include "base/files.h"

namespace screenproof::report {

struct TestCase {
  enum class Status { kPassed, kFailed, kError, kSkipped };

  std::string program;
  std::string suite;
  std::string name;
  Status status = Status::kPassed;
  double seconds = 0;
  // One line, and the whole text.
  std::string summary;
  std::string details;
  std::vector<base::Path> attachments;
  std::string output;
};

struct Totals {
  int tests = 0;
  int failures = 0;
  int errors = 0;
  int skipped = 0;
};

class Report {
 public:
  // What an earlier run left in the folder goes at this run's first write.
  Report(const base::Path& folder, std::string run_id);

  base::Path file() const { return folder_ / "junit.xml"; }

  // An empty folder for a test's pictures; each attempt at it gets its own.
  base::Path NewEvidenceFolder(const TestCase& test) const;
  // Adds a test, or replaces its earlier record.
  void Record(const TestCase& test) const;
  // With an empty run id, of whichever run the folder holds.
  Totals Count() const;
  // As "Suite.Name".
  std::vector<std::string> PassedTests() const;

 private:
  // Locks the folder, and clears it if it holds another run.
  base::Descriptor Claim() const;
  bool HoldsThisRun() const;

  base::Path folder_;
  base::Path records_;
  std::string run_id_;
};

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_JUNIT_H_
