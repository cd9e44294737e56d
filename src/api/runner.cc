// Follows the running test, and keeps its record in the report current.

#include "screenproof/internal/runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <optional>
#include <regex>
#include <thread>

#include "api/current_test.h"
#include "base/error.h"
#include "base/http.h"
#include "base/secrets.h"
#include "base/settings.h"
#include "base/text.h"
#include "check/wording.h"
#include "device/hosted.h"
#include "report/headline.h"
#include "report/report.h"

namespace screenproof {
namespace {

using Status = report::TestCase::Status;
using Clock = std::chrono::steady_clock;

struct RunningTest {
  report::TestCase record;
  plan::FlowStore flows;
  check::Ledger ledger;
  Clock::time_point start = Clock::now();
  std::shared_ptr<session::Evidence> evidence = nullptr;
  session::Session* session = nullptr;
  std::thread::id thread = std::this_thread::get_id();
};

struct Places {
  std::string output;
  std::string flows;
  std::string baseline;
};

struct Program {
  std::string name;
  base::Path project;
  device::Target defaults;
  // What CMake was given, and what holds if nothing names another.
  Places given;
  Places fallback = {"screenproof-output", "screenproof-flows",
                     "screenproof-baseline.json"};
  internal::FailureHandler handler = nullptr;
  std::optional<RunningTest> test;
  // What the library has handed to GoogleTest, which hands back only the text.
  std::vector<CheckResult> results;
  // --gtest_repeat runs a test again in the same process.
  std::map<std::string, int> times_run;
};

// Static initialisers call into this file, so the state is made on first use.
Program& State() {
  static Program* const program = new Program;
  return *program;
}

// A bad settings file is reported by the test, which needs a place for that.
std::string PlaceOf(const char* variable, std::string Places::*place) {
  try {
    return base::SettingOrCode(variable, State().given.*place,
                               State().fallback.*place);
  } catch (const base::Error&) {
    return State().fallback.*place;
  }
}

const report::Report& TheReport() {
  static const auto* const report = new report::Report(
      PlaceOf("SCREENPROOF_OUTPUT", &Places::output), base::CurrentRun());
  return *report;
}

report::TestCase CaseNamed(const std::string& suite, const std::string& name) {
  report::TestCase record;
  record.program = State().name;
  record.project = State().project;
  record.suite = suite;
  record.name = name;
  return record;
}

// Returns what went wrong, or an empty string.
std::string Try(const std::function<void()>& task) {
  try {
    task();
    return "";
  } catch (const std::exception& error) {
    return api::Inconclusive(error.what()).message();
  }
}

std::string TryToRecord(const report::TestCase& record) {
  return Try([&] { TheReport().Record(record); });
}

// The variables that choose the app and the device go along, without
// credentials.
std::string RerunOf(const std::string& test) {
  std::string command;
  for (const char* const variable : {"SCREENPROOF_APP", "SCREENPROOF_DEVICE"}) {
    const std::string value = base::Environment(variable);
    if (!value.empty())
      command +=
          fmt::format("{}={} ", variable, base::ShellWord(base::Redact(value)));
  }
  return fmt::format("{}{} --gtest_filter={}", command,
                     base::ShellWord(State().name), test);
}

// The library's result that a failure quotes, or null.
const CheckResult* ResultIn(std::string_view message) {
  const std::vector<CheckResult>& results = State().results;
  const auto found = std::find_if(
      results.rbegin(), results.rend(), [&](const CheckResult& result) {
        return base::Contains(message, base::Trim(result.message()));
      });
  return found == results.rend() ? nullptr : &*found;
}

// A failed EXPECT_THAT has only words.
void TakePictureOfFailure(const RunningTest& test) {
  if (test.session == nullptr || test.thread != std::this_thread::get_id())
    return;
  try {
    test.evidence->Save(
        "failure",
        {{"",
          test.session->Look(session::Session::Detail::kWithPixels)->image,
          {}}},
        true);
  } catch (const std::runtime_error& error) {
    test.evidence->Warn(
        fmt::format("the failure has no picture, as {}", error.what()));
  }
}

// The app's failure outranks an error: it stands whatever else went wrong.
void AddFailure(report::TestCase& record, const char* file, int line,
                std::string_view message) {
  if (message.starts_with("Failed\n"))
    message.remove_prefix(message.find('\n') + 1);
  const CheckResult* const result = ResultIn(message);
  const Status status =
      result != nullptr && result->verdict() == Verdict::kInconclusive
          ? Status::kError
          : Status::kFailed;
  if (record.status != Status::kFailed && record.status != status) {
    record.status = status;
    record.summary = base::Mask(report::HeadlineOf(message));
  }
  record.details += fmt::format(
      "{}{}\n", file == nullptr ? "" : fmt::format("{}:{}\n", file, line),
      base::Mask(message));
}

}  // namespace

namespace api {

device::Target ResolveTarget(const AppOptions& options) {
  const device::Target& defaults = State().defaults;
  constexpr const char* kLoopbackOnly = "SCREENPROOF_LOOPBACK_ONLY";
  const bool code_forbids = (options.loopback_only || defaults.loopback_only) &&
                            base::Environment(kLoopbackOnly).empty();
  return {base::SettingOrCode("SCREENPROOF_APP",
                              options.app.empty() ? defaults.app : options.app),
          base::SettingOrCode("SCREENPROOF_DEVICE", options.device.empty()
                                                        ? defaults.device
                                                        : options.device),
          code_forbids || base::SettingFlag(kLoopbackOnly, false)};
}

std::shared_ptr<session::Evidence> CurrentEvidence() {
  std::optional<RunningTest>& test = State().test;
  if (!test)
    throw base::Error(
        "An App exists only inside a test. Derive the fixture from AppTest, "
        "and call app() in the test or its SetUp.");
  if (test->evidence == nullptr)
    test->evidence = TheReport().NewEvidence(test->record);
  return test->evidence;
}

plan::FlowStore& CurrentFlows() {
  CurrentEvidence();
  return State().test.value().flows;
}

std::string CurrentSuite() {
  CurrentEvidence();
  // A parameterized suite has its instantiation before it, and a typed one a
  // number after it.
  static const std::regex decoration(R"(/\d+$|^\w+/(?=\D))");
  return std::regex_replace(State().test.value().record.suite, decoration, "");
}

check::Ledger& CurrentLedger() {
  CurrentEvidence();
  return State().test.value().ledger;
}

void SetCurrentSession(session::Session* session) {
  if (State().test) State().test->session = session;
}

void NoteResult(const CheckResult& result) {
  if (result.verdict() != Verdict::kPass) State().results.push_back(result);
}

CheckResult Inconclusive(const std::string& reason) {
  CheckResult result(Verdict::kInconclusive,
                     base::Mask(base::Defuse(base::Clean(
                         fmt::format("{}{}", check::kInconclusive, reason)))));
  NoteResult(result);
  return result;
}

void Report(Caller caller, const CheckResult& result) {
  NoteResult(result);
  if (State().handler != nullptr)
    State().handler(caller.file, caller.line, result.message(), false);
}

void ReportAndEndTest(Caller caller, const CheckResult& result) {
  NoteResult(result);
  if (State().handler != nullptr)
    State().handler(caller.file, caller.line, result.message(), true);
  throw std::runtime_error(result.message());
}

}  // namespace api

namespace internal {

bool SetDefaults(const char* app, const char* device, const char* output,
                 bool loopback_only) {
  State().defaults = {app, device, loopback_only};
  State().given.output = output;
  return true;
}

bool SetDefaultFlows(const char* folder) {
  State().given.flows = folder;
  return true;
}

bool SetDefaultBaseline(const char* file) {
  State().given.baseline = file;
  return true;
}

bool SetProjectFolders(const char* source, const char* build) {
  const base::Path sources = State().project = source;
  State().fallback = {base::Path(build) / "screenproof-output",
                      sources / "screenproof-flows",
                      sources / "screenproof-baseline.json"};
  base::SetSettingsFile(sources / "screenproof.json");
  return true;
}

void SetFailureHandler(FailureHandler handler) { State().handler = handler; }

void BeginProgram(const std::string& path) { State().name = path; }

std::string BeginTest(const std::string& suite, const std::string& name) {
  base::ForgetSecrets();
  State().results.clear();
  const int times = ++State().times_run[suite + "." + name];
  report::TestCase record = CaseNamed(
      suite, times == 1 ? name : fmt::format("{} (run {})", name, times));
  const std::string test = suite + "." + name;
  record.rerun = RerunOf(test);
  State().test =
      RunningTest{record,
                  {PlaceOf("SCREENPROOF_FLOWS", &Places::flows), test},
                  {PlaceOf("SCREENPROOF_BASELINE", &Places::baseline), test}};
  return Try([&] {
    TheReport().Begin(record);
    base::CheckSettings();
  });
}

void RecordFailure(const char* file, int line, const std::string& message) {
  if (std::optional<RunningTest>& test = State().test) {
    AddFailure(test->record, file, line, message);
    if (ResultIn(message) == nullptr) TakePictureOfFailure(*test);
    return;
  }
  static report::TestCase* const outside = new report::TestCase(
      CaseNamed(base::Path(State().name).filename(), "outside any test"));
  AddFailure(*outside, file, line, message);
  TryToRecord(*outside);
}

void RecordThatNothingRan() {
  const CheckResult result = api::Inconclusive(
      "no test ran. Check the filter, the sharding variables and what the "
      "set-up skips.");
  fmt::print("{}\n", result.message());
  RecordFailure(nullptr, 0, result.message());
}

void RecordSkip(const std::string& message) {
  if (std::optional<RunningTest>& test = State().test;
      test && test->record.status == Status::kPassed) {
    test->record.status = Status::kSkipped;
    test->record.summary = test->record.details =
        base::Trim(message).empty() ? "Skipped" : base::Trim(message);
  }
}

std::string ProblemWithSkipping() {
  try {
    if (!base::IsGate()) return "";
    const std::optional<RunningTest>& test = State().test;
    return api::Inconclusive(
               fmt::format("a test of the release gate was skipped ({}). Let "
                           "it run, or take it out of the gate.",
                           base::Quote(test ? test->record.summary : "", 200)))
        .message();
  } catch (const base::Error& error) {
    return api::Inconclusive(error.what()).message();
  }
}

std::string EndTest() {
  std::optional<RunningTest> test = std::exchange(State().test, std::nullopt);
  if (!test) return "";
  report::TestCase& record = test->record;
  record.seconds =
      std::chrono::duration<double>(Clock::now() - test->start).count();
  if (test->evidence != nullptr) {
    try {
      test->ledger.Close(*test->evidence);
    } catch (const base::Error& error) {
      test->evidence->Warn(error.what());
    }
    record.evidence = test->evidence;
    for (const std::string& warning :
         report::WarningsIn(base::Join(test->evidence->notes(), "\n")))
      fmt::print("warning: {}\n", base::Defuse(warning));
    if (record.is_red()) fmt::print("   rerun: {}\n", record.rerun);
  }
  record.exchanges = model::TakeExchanges();
  return TryToRecord(record);
}

bool IsPartOfLargerRun() { return base::CurrentRun().is_ctest; }

void EndProgram() {
  fmt::print("Report: {}\nJUnit:  {}\n", TheReport().page().string(),
             TheReport().junit().string());
  try {
    if (!IsPartOfLargerRun()) device::ReleaseHostedDevices();
  } catch (const base::Error&) {
    // Then none was started either.
  }
}

}  // namespace internal
}  // namespace screenproof
