#include <CLI/CLI.hpp>
#include <iostream>

#include "base/settings.h"
#include "cli/commands.h"
#include "device/webdriver/remote.h"

namespace screenproof::cli {
namespace {

int Run(int argc, char** argv) {
  CLI::App program(
      "Judges Android apps' lists and displays. Exits with 0 if all pass, 1 if "
      "any fails, and else 2.",
      "screenproof");
  program.set_version_flag("--version", "screenproof " SCREENPROOF_VERSION);
  program.require_subcommand(1);

  CheckOptions checking;
  CLI::App* const check = program.add_subcommand(
      "check", "Judge saved screens and traces, with no device");
  check
      ->add_option("path", checking.paths,
                   "A hierarchy with an image beside it, an image, a trace "
                   "folder, or a folder of these")
      ->required();
  check->add_flag("--json", checking.json, "Print the results as JSON");
  check->add_option("--pictures", checking.pictures,
                    "Write a marked picture of each screen into this folder");
  check->add_flag("--review", checking.review,
                  "Also have the vision model look at each whole screen");
  check->footer("Example: screenproof check captures/ --json");

  std::string folder =
      base::Environment("SCREENPROOF_OUTPUT", "screenproof-output");
  bool end_of_run = false;
  CLI::App* const report =
      program.add_subcommand("report", "Print the totals of a test run");
  report->add_option("folder", folder, "The run's output folder");
  report->add_flag(
      "--end-of-run", end_of_run,
      "As ctest's last step: stop the devices, and fail only if no test ran");

  std::vector<std::string> gate_tests;
  std::vector<std::string> unmatched;
  // screenproof_discover_tests calls this.
  CLI::App* const roll_call = program.add_subcommand("roll-call")->group("");
  roll_call->add_option("folder", folder)->required();
  roll_call->add_option("--test", gate_tests);
  roll_call->add_option("--unmatched", unmatched);

  AcceptOptions accepting;
  accepting.baseline =
      base::Environment("SCREENPROOF_BASELINE", "screenproof-baseline.json");
  accepting.flows = base::Environment("SCREENPROOF_FLOWS", "screenproof-flows");
  CLI::App* const accept = program.add_subcommand(
      "accept",
      "List a run's new findings and healed flows, or take chosen ones over");
  accept->add_option("folder", accepting.folder, "The run's output folder")
      ->required();
  CLI::Option* const ids = accept->add_option(
      "id", accepting.ids, "What to apply. With none, nothing is changed");
  accept->add_flag("--all", accepting.all, "Apply all but the warnings")
      ->excludes(ids);
  accept->add_option("--reason", accepting.reason, "Why the findings may stay");
  accept->add_flag("--false-alarm", accepting.false_alarm,
                   "The findings are no defects");
  accept->add_option("--baseline", accepting.baseline, "The baseline file")
      ->capture_default_str();
  accept->add_option("--flows", accepting.flows, "The folder of flows")
      ->capture_default_str();
  accept->footer(
      R"(Example: screenproof accept ci-output 3fa9c2d1e0 --reason "APP-412")");

  std::vector<std::string> outputs;
  std::string target;
  CLI::App* const dataset = program.add_subcommand(
      "dataset",
      "Export screens with decided findings, to fine-tune a vision model");
  dataset->add_option("folder", outputs, "Runs' output folders")->required();
  dataset->add_option("--baseline", accepting.baseline, "The baseline file")
      ->capture_default_str();
  dataset->add_option("--to", target, "The folder to write")->required();
  dataset->footer("Example: screenproof dataset ci-output --to training");

  ExploreOptions exploring;
  exploring.output = folder;
  exploring.device = base::Environment("SCREENPROOF_DEVICE");
  exploring.loopback_only =
      base::EnvironmentFlag("SCREENPROOF_LOOPBACK_ONLY", false);
  std::vector<std::pair<std::string, std::string>> extras;
  CLI::App* const explore = program.add_subcommand(
      "explore", "Look for bugs in a whole app, with no test code");
  explore
      ->add_option("app", exploring.app,
                   "An APK, an installed package or a URL")
      ->required();
  explore->add_option("--seconds", exploring.seconds, "How long to explore")
      ->check(CLI::Range(1, 86400))
      ->capture_default_str();
  explore
      ->add_option("--steps", exploring.steps, "The most steps on each device")
      ->check(CLI::PositiveNumber);
  explore
      ->add_option("--seed", exploring.seed,
                   "The same seed takes the same steps")
      ->capture_default_str();
  explore
      ->add_option("--jobs", exploring.jobs, "How many hosted devices to use")
      ->check(CLI::Range(1, 16))
      ->capture_default_str();
  explore->add_option("--noun", exploring.noun, "The app's word for an item");
  explore
      ->add_option("--avoid", exploring.avoided,
                   "The text, description or id of a widget never to touch")
      ->allow_extra_args(false);
  explore
      ->add_option("--extra", extras, "A launch extra: its key and its value")
      ->allow_extra_args(false);
  explore->add_option("--device", exploring.device,
                      "hosted, attached, a serial or a WebDriver URL");
  explore->add_flag("--loopback-only", exploring.loopback_only,
                    "Keep the hosted app off the network");
  explore->add_option("--output", exploring.output, "The folder to write")
      ->capture_default_str();
  explore->footer(
      "Example: screenproof explore app.apk --seconds 300 --avoid \"Sync "
      "now\"");

  std::string serial;
  std::string app;
  CLI::App* const doctor = program.add_subcommand(
      "doctor", "Say what is missing and how to get it, or try out a device");
  CLI::Option* const patient = doctor->add_option(
      "--device", serial,
      "Try each ability on this device for under a minute, and restore it");
  doctor
      ->add_option(
          "--app", app,
          "An APK to try them with, whose data is erased. Without one, the "
          "device's Settings app is used and nothing is erased")
      ->needs(patient);
  doctor->footer("Example: screenproof doctor --device emulator-5554");
  CLI::App* const devices =
      program.add_subcommand("devices", "List the devices that tests can use");

  // A WebDriver device starts this.
  CLI::App* const reap = program.add_subcommand("reap")->group("");

  std::string socket_file;
  int port = 0;
  CLI::App* const host = program.add_subcommand(
      "host",
      "Run a hosted Android device for adb and other clients, until Ctrl-C");
  host->add_option("--socket-file", socket_file,
                   "Write the value for ADB_SERVER_SOCKET into this file once "
                   "the device is up");
  host->add_option("--port", port,
                   "Also listen on this loopback port. Any local user can then "
                   "run code as you")
      ->check(CLI::Range(1, 65535));

  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? kAllPassed : kInconclusive;
  }
  if (doctor->parsed())
    return serial.empty() ? Doctor() : CheckDevice(serial, app);
  if (reap->parsed()) {
    device::ReapSession(3);
    return kAllPassed;
  }
  if (devices->parsed()) return Devices();
  if (host->parsed()) return Host(socket_file, port);
  if (roll_call->parsed()) return RollCall(folder, gate_tests, unmatched);
  exploring.extras.insert(extras.begin(), extras.end());
  if (explore->parsed()) return Explore(exploring);
  if (accept->parsed()) return Accept(accepting);
  if (dataset->parsed()) return Dataset(outputs, accepting.baseline, target);
  return check->parsed() ? Check(checking) : Report(folder, end_of_run);
}

}  // namespace
}  // namespace screenproof::cli

int main(int argc, char** argv) {
  try {
    return screenproof::cli::Run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "screenproof: " << error.what() << '\n';
    return screenproof::cli::kInconclusive;
  }
}
