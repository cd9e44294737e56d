// The subcommands of `screenproof`. Each returns the exit status.

#ifndef SCREENPROOF_CLI_COMMANDS_H_
#define SCREENPROOF_CLI_COMMANDS_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "model/endpoint.h"
#include "report/report.h"

namespace screenproof::cli {

constexpr int kAllPassed = 0;
constexpr int kSomeFailed = 1;
constexpr int kInconclusive = 2;

struct CheckOptions {
  std::vector<std::string> paths;
  bool json = false;
  // A folder for a marked picture of each screen, or empty.
  std::string pictures;
  bool review = false;
};

// Judges captures.
int Check(const CheckOptions& options);

struct ExploreOptions {
  std::string app;
  // For `compare`, the last release.
  std::string old_app;
  std::string device;
  std::string output;
  std::string noun;
  std::vector<std::string> avoided;
  std::vector<std::string> allowed_hosts;
  std::map<std::string, std::string> extras;
  int seconds = 180;
  // 0 for no limit.
  int steps = 0;
  uint32_t seed = 1;
  int jobs = 2;
  bool loopback_only = false;
};

// Explores an app's lists and screens, and writes a report, flows and tests.
int Explore(const ExploreOptions& options);

struct InspectOptions {
  // An app, or a saved hierarchy.
  std::string app;
  std::string device;
  std::string output = "screenproof-inspect";
  // Each as a line of the open mode, such as: type Title Milk
  std::vector<std::string> steps;
  // Whether it goes on to take steps from standard input.
  bool stays_open = false;
  bool loopback_only = false;
};

// Prints a selector for each widget of a screen, and draws their numbers.
int Inspect(const InspectOptions& options);

struct InitOptions {
  std::string app;
  std::string folder = "ui-tests";
  std::string noun;
};

// Writes a test project for an app. It replaces no file.
int Init(const InitOptions& options);

struct AcceptOptions {
  std::string folder;
  std::vector<std::string> ids;
  bool all = false;
  std::string reason;
  bool false_alarm = false;
  std::string baseline;
  std::string flows;
};

// Lists the changes that a run proposes to the baseline and the flows, or
// applies the chosen ones.
int Accept(const AcceptOptions& options);

// Writes the screens whose findings are decided as examples for fine-tuning.
int Dataset(const std::vector<std::string>& inputs,
            const std::string& baseline_file, const std::string& target);

// What ctest knows of a gate.
struct Roll {
  std::vector<std::string> tests;
  // Those of them that other shards run.
  std::vector<std::string> elsewhere;
  // The patterns that match no test.
  std::vector<std::string> unmatched;
};

// As a test under ctest: fails unless each of a gate's tests has passed in this
// run, and each of its patterns has matched one.
int RollCall(const std::string& folder, const Roll& roll);

// A sentence for each of these tests that has not passed.
std::vector<std::string> AbsenteesOf(const report::Report& report,
                                     const std::vector<std::string>& tests);

// Adds an inconclusive test with these sentences. Returns its message.
std::string RecordGateProblems(const report::Report& report,
                               const std::vector<std::string>& problems);

// Joins the output folders of a run's shards, and decides on its gate.
int Merge(const std::vector<std::string>& folders, const std::string& output);

// Prints a run's totals. With `end_of_run`, as ctest's last step, it also stops
// the run's devices, and fails only if no test ran.
int Report(const std::string& folder, bool end_of_run);

// Says what this machine lacks, and how to get it.
int Doctor();

// Asks a model a few questions, and prints what it can do. Throws Error if it
// is of no use.
void TryModel(const model::Endpoint& endpoint);

// Tries each ability on a device, with an app or else with its Settings.
int CheckDevice(const std::string& device, const std::string& app);

// Lists what SCREENPROOF_DEVICE may name.
int Devices();

// Runs one hosted device for other adb clients, until this process is ended.
int Host(const std::string& socket_file, int port);

}  // namespace screenproof::cli

#endif  // SCREENPROOF_CLI_COMMANDS_H_
