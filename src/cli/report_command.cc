#include <fmt/core.h>

#include "base/settings.h"
#include "cli/commands.h"
#include "device/hosted.h"
#include "report/junit.h"

namespace screenproof::cli {

int Report(const std::string& folder, bool end_of_run) {
  if (end_of_run) device::StopHostedDevices();
  const report::Report report(
      end_of_run ? base::Environment("SCREENPROOF_OUTPUT", folder) : folder,
      end_of_run ? base::CurrentRun().id : "");
  const report::Totals totals = report.Count();
  if (totals.tests == totals.skipped) {
    fmt::print(
        "Inconclusive: {}, so nothing was tested. Check what the tests' set-up "
        "skips, and the output folder ({}).\n",
        totals.tests == 0 ? "no test has reported" : "every test was skipped",
        report.file().parent_path().string());
    return kInconclusive;
  }
  fmt::print(
      "{} tests: {} passed, {} failed, {} inconclusive, {} skipped\nReport:   "
      "{}\nPictures: {}\n",
      totals.tests,
      totals.tests - totals.failures - totals.errors - totals.skipped,
      totals.failures, totals.errors, totals.skipped, report.file().string(),
      (report.file().parent_path() / "pictures").string());
  if (end_of_run) return kAllPassed;
  return totals.failures > 0 ? kSomeFailed
         : totals.errors > 0 ? kInconclusive
                             : kAllPassed;
}

}  // namespace screenproof::cli
