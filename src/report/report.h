// A run's output folder. Each test is a process under ctest, so each writes its
// own record and then merges all of them, under a lock. The reports are
// therefore whole and current at any moment, also after a kill.

#ifndef SCREENPROOF_REPORT_REPORT_H_
#define SCREENPROOF_REPORT_REPORT_H_

#include <memory>
#include <string>
#include <vector>

#include "base/files.h"
#include "report/test_case.h"

namespace screenproof::report {

class Report {
 public:
  // What an earlier run left in the folder goes at this run's first write.
  Report(const base::Path& folder, std::string run_id);

  const base::Path& folder() const { return folder_; }
  base::Path junit() const { return folder_ / "junit.xml"; }
  base::Path page() const { return folder_ / "report.html"; }

  // Records that an attempt at a test has begun and has not finished. What this
  // run has recorded of the test so far becomes an earlier attempt.
  void Begin(TestCase test) const;
  // With an empty folder for the pictures; each attempt gets its own.
  std::shared_ptr<session::Evidence> NewEvidence(const TestCase& test) const;
  // Adds an attempt, or replaces its record.
  void Record(const TestCase& test) const;
  // With an empty run id, of whichever run the folder holds.
  std::vector<Result> Results() const;

 private:
  // Locks the folder, and clears it if it holds another run.
  base::Descriptor Claim() const;
  bool HoldsThisRun() const;
  // One of the files under `records_`, or an empty string.
  std::string Stored(const std::string& name) const;

  base::Path folder_;
  base::Path records_;
  std::string run_id_;
};

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_REPORT_H_
