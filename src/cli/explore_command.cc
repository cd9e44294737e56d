#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <thread>

#include "base/http.h"
#include "base/secrets.h"
#include "base/settings.h"
#include "base/text.h"
#include "check/app_run.h"
#include "check/wording.h"
#include "cli/commands.h"
#include "device/hosted.h"
#include "device/open_device.h"
#include "explore/comparison.h"
#include "explore/explorer.h"
#include "explore/script.h"
#include "plan/flow_store.h"
#include "report/report.h"

namespace screenproof::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Status = report::TestCase::Status;

constexpr const char* kSuite = "Explored";

std::atomic<bool> interrupted = false;

void Interrupt(int signal) {
  interrupted = true;
  std::signal(signal, SIG_DFL);  // A second Ctrl-C does not wait.
}

// No output holds an extra's value, so what repeats a run takes it from here.
std::string VariableFor(const std::string& extra) {
  std::string name = "EXTRA_" + extra;
  for (char& c : name)
    c = std::isalnum(static_cast<unsigned char>(c)) != 0
            ? static_cast<char>(std::toupper(c))
            : '_';
  return name;
}

// A hosted app is kept off the network, unless all hosts are allowed.
device::Target TargetOf(const ExploreOptions& options) {
  device::Target target{.app = options.app,
                        .device = options.device,
                        .loopback_only = options.loopback_only,
                        .allowed_hosts = options.allowed_hosts};
  if (device::IsHosted(target)) {
    target.loopback_only |= std::ranges::count(options.allowed_hosts, "*") == 0;
  } else if (!options.allowed_hosts.empty()) {
    throw base::Error(
        "Only hosted Android can limit an app to some hosts. Leave "
        "--allow-host out.");
  }
  return target;
}

class Expedition {
 public:
  explicit Expedition(const ExploreOptions& options)
      : options_(options),
        target_(TargetOf(options)),
        report_(options.output, base::CurrentRun()) {}

  // Each device searches. One of them also tries the lists and checks the
  // screens.
  void RunTask(int task, bool does_all) {
    report::TestCase record;
    record.suite = Command();
    record.name = compares() ? "builds" : fmt::format("device{}", task + 1);
    record.rerun = Rerun();
    const Clock::time_point start = Clock::now();
    try {
      report_.Begin(record);
      Explore(task, does_all, record);
    } catch (const std::exception& error) {
      const bool died =
          dynamic_cast<const session::AppDied*>(&error) != nullptr;
      record.status = died ? Status::kFailed : Status::kError;
      record.summary = record.details = base::Mask(
          fmt::format("{}{}", died ? "At its launch, " : check::kInconclusive,
                      error.what()));
      Say(record.name, record.details);
    }
    record.seconds =
        std::chrono::duration<double>(Clock::now() - start).count();
    record.exchanges = model::TakeExchanges();
    try {
      report_.Record(record);
    } catch (const std::exception& error) {
      Say(record.name, error.what());
    }
  }

  int Finish() {
    WriteTests();
    const report::Totals totals(report_.Results());
    const std::string unreached = atlas_->DescribeUnreached();
    fmt::print("\nReached {}.\n{}", atlas_->DescribeReached(),
               unreached.empty()
                   ? ""
                   : "Not reached: " + base::Mask(unreached) + "\n");
    fmt::print("{} {}{}.\nReport: {}\nJUnit:  {}\nTests:  {}\n", bugs_,
               compares() ? "regression" : "bug", bugs_ == 1 ? "" : "s",
               report_.page().string(), report_.junit().string(),
               TestFile().string());
    return totals.failures > 0                      ? kSomeFailed
           : totals.errors > 0 || totals.tests == 0 ? kInconclusive
                                                    : kAllPassed;
  }

 private:
  bool compares() const { return !options_.old_app.empty(); }
  const char* Command() const { return compares() ? "compare" : "explore"; }
  base::Path TestFile() const { return report_.folder() / "explored_test.cc"; }

  std::string Rerun() const {
    const auto word = [](const std::string& text) {
      return base::ShellWord(base::Redact(text));
    };
    std::string command = fmt::format(
        "screenproof {} {}{} --seconds {} --seed {} --jobs {}", Command(),
        compares() ? word(options_.old_app) + " " : "", word(options_.app),
        options_.seconds, options_.seed, options_.jobs);
    if (options_.steps > 0)
      command += fmt::format(" --steps {}", options_.steps);
    if (!options_.device.empty())
      command += " --device " + word(options_.device);
    if (!options_.noun.empty()) command += " --noun " + word(options_.noun);
    for (const std::string& name : options_.avoided)
      command += " --avoid " + word(name);
    for (const auto& [key, value] : options_.extras)
      command +=
          fmt::format(" --extra {} \"${}\"", word(key), VariableFor(key));
    for (const std::string& host : options_.allowed_hosts)
      command += " --allow-host " + word(host);
    return options_.loopback_only ? command + " --loopback-only" : command;
  }

  void Say(const std::string& task, const std::string& text) const {
    const auto seconds =
        std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - start_)
            .count();
    fmt::print("{}:{:02} {:<8} {}\n", seconds / 60, seconds % 60, task,
               base::Mask(base::Defuse(base::Clean(text))));
    std::fflush(stdout);
  }

  void Explore(int task, bool does_all, report::TestCase& record) {
    const auto evidence = report_.NewEvidence(record);
    record.evidence = evidence;
    check::AppRun run(device::OpenDevice(target_), {options_.extras}, evidence);
    session::Session& session = run.session;
    // This removes what would outlive the run, also after an error.
    const std::unique_ptr<check::AppRun, void (*)(check::AppRun*)> at_exit(
        &run, [](check::AppRun* over) { over->End(); });
    internal::DisplayOptions options;
    // The search's own interruptions find these, with shorter steps.
    options.Add(IgnoringType("state_loss"));
    options.Add(IgnoringType("crash"));
    options.Add(SplitScreen(Pane::kTop, PaneSize::kSmall) | Unfolded() |
                FontScale(1.3));
    options.exploration = {
        std::chrono::seconds(options_.seconds),
        options_.steps > 0 ? std::optional(options_.steps) : std::nullopt,
        options_.seed,
        {}};
    options.exploration.dice = static_cast<uint32_t>(task);
    options.exploration.is_offline =
        device::IsHosted(target_) && options_.allowed_hosts.empty();
    for (const std::string& name : options_.avoided) {
      for (const auto selector : {&Text, &Description, &Id})
        options.Add(Avoiding(selector(name)));
    }
    base::Deadline next_word(base::Millis(0));
    const explore::Watcher watcher{
        [&](int steps) {
          if (!next_word.passed()) return;
          next_word = base::Deadline(std::chrono::seconds(10));
          Say(record.name, fmt::format("steps: {}", steps));
        },
        [&](explore::Bug& bug) { Keep(record.name, bug); },
        [&](const std::string& warning) {
          Say(record.name, "warning: " + warning);
        },
        [&](const std::string& change) {
          Say(record.name, "change: " + change);
        },
        nullptr,
        [] { return interrupted.load(); },
        atlas_};
    check::Ledger ledger(
        base::Setting("SCREENPROOF_BASELINE", "screenproof-baseline.json"),
        "explore.screens");
    run.target = target_;
    const std::unique_ptr<check::AppRun> old_run =
        compares()
            ? explore::LaunchOldBuild(run, options_.old_app,
                                      std::make_shared<session::Evidence>(
                                          evidence->folder() / "old-build"))
            : nullptr;
    explore::Outcome outcome =
        compares() ? explore::CompareBuilds(*old_run, run, ledger,
                                            options.exploration, watcher)
                   : explore::ExploreApp(run, does_all ? &ledger : nullptr,
                                         options_.noun, options, watcher);
    KeepFlows(session.traits().package, outcome.lists);
    // Each has a test case of its own.
    outcome.bugs.clear();
    if (const std::vector<std::string> hosts =
            session.device().ReadTraffic().refused_hosts;
        !hosts.empty() && atlas_->Claim("name the hosts")) {
      outcome.warnings.push_back(
          fmt::format("the app was kept off the network, and asked for {}. "
                      "--allow-host lets it reach one",
                      base::Quote(base::Join(hosts, ", "), 1000)));
      watcher.on_warning(outcome.warnings.back());
    }
    Say(record.name, outcome.judgement.summary());
    outcome.lines.emplace_back(
        "tests",
        TestFile().string() +
            " has a test for each bug, and for each operation that worked");

    const CheckResult result = explore::ResultOf(
        session, outcome,
        "a search that runs to its end. Each bug is a test of its own", kSuite);
    record.status =
        result.verdict() == Verdict::kPass ? Status::kPassed : Status::kError;
    record.details = result.message();
    record.summary = outcome.judgement.summary();
  }

  void Keep(const std::string& task, explore::Bug& bug) {
    const std::scoped_lock lock(mutex_);
    ++bugs_;
    report::TestCase record;
    record.suite = Command();
    record.name = bug.name;
    record.status = Status::kFailed;
    record.summary = base::Lines(bug.seen).front();
    record.rerun = Rerun();
    report_.Begin(record);
    const std::shared_ptr<session::Evidence> evidence =
        report_.NewEvidence(record);
    if (bug.panels.empty() && std::filesystem::exists(bug.picture)) {
      constexpr size_t kLargestPicture = 64 * base::kMiB;
      bug.panels = {
          {"",
           ui::Image::Decode(base::ReadFile(bug.picture, kLargestPicture)),
           {}}};
    }
    bug.picture = evidence->Save("bug", bug.panels, true);
    if (bug.incident) evidence->AddCrashLog(bug.incident->log);
    evidence->SetRecording({bug.trace, nullptr});
    for (const std::string& id : bug.findings) evidence->AddNewFinding(id);
    record.evidence = evidence;
    record.details =
        base::Mask(base::Defuse(base::Clean(explore::Describe(bug, kSuite))));
    report_.Record(record);
    Say(task, fmt::format("BUG in {} step{}: {}\n              {}", bug.steps,
                          bug.steps == 1 ? "" : "s",
                          base::Lines(bug.seen).front(), bug.picture));
    // A backslash at its end would join the next line to the comment.
    cases_ += fmt::format(
        "\n// {}.\n{}",
        base::Shorten(base::Clean(base::Lines(bug.seen).front()), 200),
        explore::TestCaseFor(kSuite, bug.name, bug.script));
    WriteTests();
  }

  // Each operation that worked becomes a test, with the flow that it replays.
  void KeepFlows(const std::string& package,
                 const std::vector<explore::KnownList>& lists) {
    const std::scoped_lock lock(mutex_);
    for (size_t i = 0; i < lists.size(); ++i) {
      const explore::KnownList& list = lists[i];
      for (const auto& [operation, route] : list.routes) {
        const std::string assertion(oracle::About(operation).name);
        std::string capitals = assertion;
        for (char& letter : capitals)
          letter = static_cast<char>(letter - 'a' + 'A');
        const std::string name = fmt::format(
            "{}{}sKind{}", capitals[0],
            assertion.substr(1) + (assertion == "search" ? "e" : ""), i + 1);
        plan::Flow flow{package,
                        fmt::format("{}.{}", kSuite, name),
                        assertion,
                        list.noun,
                        "",
                        "",
                        {{assertion, list.first_create}}};
        if (operation != oracle::Operation::kCreate &&
            list.routes.contains(oracle::Operation::kCreate))
          flow.stages = {{"bystander", list.first_create},
                         {"item", list.routes.at(oracle::Operation::kCreate)},
                         {assertion, route}};
        if (flow.stages.size() > 1 || operation == oracle::Operation::kCreate)
          base::WriteFile(
              plan::FlowStore(TestFile().parent_path() / "screenproof-flows",
                              flow.test)
                  .NextFile(flow),
              flow.ToJson());
        cases_ += "\n" + explore::TestCaseFor(
                             kSuite, name,
                             {fmt::format("EXPECT_DMF_{}(app(), {});", capitals,
                                          explore::Literal(list.noun))});
      }
    }
  }

  void WriteTests() const {
    std::string extras;
    for (const auto& [key, value] : options_.extras)
      extras += fmt::format("    options.extras[{}] = Variable(\"{}\");\n",
                            explore::Literal(key), VariableFor(key));
    const char* const variable = extras.empty() ? "" : R"(
// An extra may be a key, so its value is not in this file.
static std::string Variable(const std::string& name) {
  const char* const value = std::getenv(name.c_str());
  if (value == nullptr) throw std::runtime_error("Set " + name + " to the value that explore was given.");
  return value;
}
)";
    base::WriteFile(
        TestFile(),
        fmt::format(
            R"(// Written by `screenproof explore`, which replaces it at its next run.

#include <screenproof/screenproof.h>

#include <chrono>
#include <cstdlib>
#include <stdexcept>

using namespace screenproof;
{}
class {} : public AppTest {{
 protected:
  AppOptions Options() const override {{
    AppOptions options;
    options.loopback_only = {};
{}    return options;
  }}
}};

TEST_F({}, Launches) {{ EXPECT_NO_DISPLAY_DEFECT(app()); }}
{})",
            variable, kSuite,
            target_.loopback_only && target_.allowed_hosts.empty(), extras,
            kSuite, cases_));
  }

  const ExploreOptions& options_;
  const device::Target target_;

  report::Report report_;
  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  const std::shared_ptr<explore::Atlas> atlas_ =
      std::make_shared<explore::Atlas>();
  int bugs_ = 0;
  std::string cases_;
};

}  // namespace

int Explore(const ExploreOptions& options) {
  std::signal(SIGINT, &Interrupt);
  std::signal(SIGTERM, &Interrupt);
  Expedition expedition(options);
  const int devices =
      device::IsHosted(TargetOf(options)) && options.old_app.empty()
          ? options.jobs
          : 1;
  std::vector<std::thread> threads;
  threads.reserve(static_cast<size_t>(devices));
  for (int task = 0; task < devices; ++task)
    threads.emplace_back(
        [&, task] { expedition.RunTask(task, task == devices - 1); });
  for (std::thread& thread : threads) thread.join();
  device::ReleaseHostedDevices();
  return expedition.Finish();
}

}  // namespace screenproof::cli
