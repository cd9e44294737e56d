// A run's output folder. Each test is a process under ctest, so each writes its
// own record and then merges all of them, under a lock. The reports are
// therefore whole and current at any moment, also after a kill.

#ifndef SCREENPROOF_REPORT_REPORT_H_
#define SCREENPROOF_REPORT_REPORT_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/settings.h"
#include "report/test_case.h"

namespace screenproof::report {

class Report {
 public:
  // The folder, inside the output folder, of what the reports are made from.
  static constexpr const char* kRecords = ".screenproof";

  // What an earlier run left in the folder goes at this run's first write. A
  // run that is still going on is joined, and the reports hold the results of
  // both.
  Report(const base::Path& folder, base::Run run);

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
  // This run's. With an empty run id, all that the folder holds.
  std::vector<Result> Results() const;
  // Takes over the results and pictures of other output folders.
  void Absorb(const std::vector<base::Path>& folders) const;
  // The folder of records, cleared of earlier runs.
  base::Path ClaimRecords() const;

 private:
  // Locks the folder, and clears it if it holds only runs that have ended.
  base::Descriptor Claim() const;
  // Writes the reports from the records. The folder must be locked.
  void Publish() const;
  // This run's place among those that share the folder.
  std::optional<size_t> Place() const;
  std::string KeyOf(const TestCase& test) const;
  std::vector<Result> AllResults() const;
  // One of the files under `records_`, or an empty string.
  std::string Stored(const std::string& name) const;

  base::Path folder_;
  base::Path records_;
  base::Run run_;
};

}  // namespace screenproof::report

#endif  // SCREENPROOF_REPORT_REPORT_H_
