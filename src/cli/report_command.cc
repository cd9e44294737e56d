#include <fmt/core.h>

#include "base/settings.h"
#include "cli/commands.h"
#include "device/hosted.h"
#include "report/report.h"
#include "report/shards.h"

namespace screenproof::cli {

int Report(const std::string& folder, bool end_of_run) {
  if (end_of_run) device::ReleaseHostedDevices();
  const report::Report report(folder,
                              end_of_run ? base::CurrentRun() : base::Run());
  const std::vector<report::Result> results = report.Results();
  const report::Totals totals(results);
  if (const auto shard =
          end_of_run ? report::Shard::OfThisRun() : std::nullopt) {
    report::NoteEnd(report.ClaimRecords(), *shard);
    // There may be more shards than tests. The merge asks whether any has run.
    if (totals.tests == totals.skipped) return kAllPassed;
  }
  if (totals.tests == totals.skipped) {
    fmt::print(
        "Inconclusive: {}, so nothing was tested. Check what the tests' set-up "
        "skips, and the output folder ({}).\n",
        totals.tests == 0 ? "no test has reported" : "every test was skipped",
        report.folder().string());
    return kInconclusive;
  }
  for (const report::Result& result : results) {
    if (result.flaky || result.is_red())
      fmt::print("{:<12} {}.{}: {}\n", result.word(), result.suite, result.name,
                 result.summary);
  }
  fmt::print("{}\nReport:   {}\nJUnit:    {}\nPictures: {}\n",
             totals.ToString(), report.page().string(), report.junit().string(),
             (report.folder() / "pictures").string());
  if (end_of_run) return kAllPassed;
  return totals.failures > 0 ? kSomeFailed
         : totals.errors > 0 ? kInconclusive
                             : kAllPassed;
}

}  // namespace screenproof::cli
