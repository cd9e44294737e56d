#include "report/report.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.h"
#include "base/process.h"
#include "base/text.h"
#include "check/wording.h"
#include "report/junit.h"
#include "report/markdown.h"
#include "report/markup.h"
#include "report/page.h"
#include "report/section.h"

namespace screenproof::report {
namespace {

namespace fs = std::filesystem;
using base::Path;

// Marks the folders that this code made, and so may remove.
constexpr const char* kOwnerMark = Report::kRecords;

// Ends the names of the files of a run that has joined another.
std::string SuffixOf(size_t place) {
  return place == 0 ? "" : fmt::format("+{}", place + 1);
}

// A new run replaces the folder's results, unless a keeper of them still runs:
// a ctest, or else a test program. A shell that started the tests outlives
// their run, and so is none.
std::string KeeperOf(const base::Run& run) {
  const std::optional<base::Process> owner = base::FindProcess(run.owner_pid);
  return (owner && owner->program == "ctest"
              ? *owner
              : base::FindProcess(getpid()).value_or(base::Process()))
      .identity;
}

std::string LivingKeepers(const std::string& keepers) {
  std::string living;
  for (const std::string_view line : base::Lines(keepers)) {
    const std::optional<base::Process> process =
        base::FindProcess(std::atoi(std::string(line).c_str()));
    if (process && process->identity == line)
      living += process->identity + "\n";
  }
  return living;
}

}  // namespace

Report::Report(const Path& folder, base::Run run)
    : folder_(fs::absolute(folder).lexically_normal()),
      records_(folder_ / kOwnerMark),
      run_(std::move(run)) {}

std::string Report::Stored(const std::string& name) const {
  return fs::exists(records_ / name)
             ? base::ReadFile(records_ / name, 256 * base::kMiB)
             : "";
}

// Each line of the file is a run's id.
std::optional<size_t> Report::Place() const {
  const std::string runs = Stored("runs");
  const std::vector<std::string_view> lines = base::Lines(runs);
  const auto own = std::ranges::find(lines, run_.id);
  return own == lines.end() ? std::nullopt
                            : std::optional<size_t>(own - lines.begin());
}

std::string Report::KeyOf(const TestCase& test) const {
  constexpr size_t kHashDigits = 6;
  return base::FileNameFor(test.suite + "." + test.name) + "-" +
         base::Sha256(test.program + "\n" + test.suite + "\n" + test.name)
             .substr(0, kHashDigits) +
         SuffixOf(Place().value_or(0));
}

base::Descriptor Report::Claim() const {
  std::optional<base::Descriptor> lock =
      base::Lock(records_ / "lock", base::Deadline(std::chrono::seconds(60)));
  if (!lock)
    throw base::Error(
        fmt::format("Another process has locked {} for a minute. Give each run "
                    "its own SCREENPROOF_OUTPUT.",
                    folder_.string()));
  const std::string keepers = LivingKeepers(Stored("keepers"));
  if (const std::string own = KeeperOf(run_) + "\n";
      ("\n" + keepers).find("\n" + own) == std::string::npos)
    base::WriteFile(records_ / "keepers", keepers + own);
  if (Place()) return std::move(*lock);
  std::string runs = Stored("runs");
  if (keepers.empty()) {
    runs.clear();
    std::error_code error;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(records_, error)) {
      if (entry.path().filename() != "lock" &&
          entry.path().filename() != "keepers")
        fs::remove(entry.path(), error);
    }
    for (const fs::directory_entry& entry :
         fs::directory_iterator(folder_ / "pictures", error)) {
      if (fs::exists(entry.path() / kOwnerMark, error))
        fs::remove_all(entry.path(), error);
    }
  }
  base::WriteFile(records_ / "runs", runs + run_.id + "\n");
  return std::move(*lock);
}

std::shared_ptr<session::Evidence> Report::NewEvidence(
    const TestCase& test) const {
  const base::Descriptor lock = Claim();
  Path folder = folder_ / "pictures" / KeyOf(test);
  std::string prefix;
  for (int attempt = 2; fs::exists(folder); ++attempt) {
    folder.replace_filename(fmt::format("{}-attempt{}", KeyOf(test), attempt));
    prefix = fmt::format("attempt{}-", attempt);
  }
  base::WriteFile(folder / kOwnerMark, "");
  return std::make_shared<session::Evidence>(folder, prefix);
}

void Report::Begin(TestCase test) const {
  {
    const base::Descriptor lock = Claim();
    const std::string key = KeyOf(test);
    const std::string record = Stored(key + ".record");
    // An attempt that passed adds nothing to those before it.
    if (const std::optional<Result> last = ResultOf(record);
        last && last->is_red()) {
      base::WriteFile(records_ / (key + ".earlier-record"), record);
      base::WriteFile(records_ / (key + ".earlier-html"),
                      Stored(key + ".html"));
    }
  }
  // ctest ends a slow test with SIGKILL, after which nothing more is written.
  test.status = TestCase::Status::kError;
  test.summary = test.details = fmt::format(
      "{}the test did not finish. It crashed, or was killed, perhaps at "
      "ctest's TIMEOUT.\n",
      check::kInconclusive);
  test.summary.pop_back();
  Record(test);
}

void Report::Record(const TestCase& test) const {
  const std::string section = SectionOf(test, folder_);
  const base::Descriptor lock = Claim();
  const std::string key = KeyOf(test);
  const std::string html = AfterEarlier(section, Stored(key + ".earlier-html"));
  base::WriteFile(records_ / (key + ".html"), html);
  base::WriteFile(records_ / (key + ".brief"), WithoutPictures(html));
  base::WriteFile(records_ / (key + ".record"),
                  RecordOf(test, Stored(key + ".earlier-record"), folder_));
  Publish();
}

void Report::Publish() const {
  // The page is written anew for each test, and a browser has to open it.
  constexpr uintmax_t kRoomForRed = 100 * base::kMiB;
  constexpr uintmax_t kRoomForGreen = 24 * base::kMiB;
  std::vector<Result> results = AllResults();
  std::vector<std::string> parts;
  parts.reserve(results.size());
  for (const Result& result : results)
    parts.push_back(Stored(result.key + ".record"));
  base::WriteFile(junit(), JunitOf(parts));
  std::ranges::stable_sort(results, {}, &Result::rank);
  parts.clear();
  uintmax_t red = 0;
  uintmax_t green = 0;
  for (const Result& result : results) {
    uintmax_t& used = result.is_red() ? red : green;
    const bool fits = used < (result.is_red() ? kRoomForRed : kRoomForGreen);
    parts.push_back(Stored(result.key + (fits ? ".html" : ".brief")));
    used += parts.back().size();
  }
  base::WriteFile(page(), PageOf(results, parts));
  base::WriteFile(folder_ / "summary.md", MarkdownOf(results));
}

Path Report::ClaimRecords() const {
  Claim();
  return records_;
}

void Report::Absorb(const std::vector<Path>& folders) const {
  constexpr auto kHow = fs::copy_options::recursive |
                        fs::copy_options::overwrite_existing |
                        fs::copy_options::skip_symlinks;
  const base::Descriptor lock = Claim();
  for (const Path& folder : folders) {
    for (const Result& result : Report(folder, {}).Results()) {
      for (const char* const extension : {".record", ".html", ".brief"})
        fs::copy(folder / kRecords / (result.key + extension), records_, kHow);
    }
    if (fs::exists(folder / "pictures"))
      fs::copy(folder / "pictures", folder_ / "pictures", kHow);
  }
  Publish();
}

std::vector<Result> Report::Results() const {
  std::vector<Result> results = AllResults();
  if (run_.id.empty()) return results;
  const std::optional<size_t> place = Place();
  std::erase_if(results, [&](const Result& result) {
    return !place ||
           result.key.substr(std::min(
               result.key.size(), result.key.find('+'))) != SuffixOf(*place);
  });
  return results;
}

std::vector<Result> Report::AllResults() const {
  std::vector<Result> results;
  std::error_code error;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(records_, error)) {
    const Path& file = entry.path();
    if (file.extension() != ".record") continue;
    std::optional<Result> result = ResultOf(Stored(file.filename()));
    if (!result)
      throw base::Error(
          fmt::format("{} is damaged. Remove the output folder and run again.",
                      file.string()));
    result->key = file.stem();
    results.push_back(std::move(*result));
  }
  std::ranges::sort(results, {}, &Result::key);
  return results;
}

}  // namespace screenproof::report
