#include <CLI/CLI.hpp>
#include <iostream>

#include "base/settings.h"
#include "cli/commands.h"

namespace screenproof::cli {
namespace {

int Run(int argc, char** argv) {
  CLI::App program(
      "Judges Android apps' lists and displays. Exits with 0 if all pass, 1 if "
      "any fails, and else 2.",
      "screenproof");
  program.set_version_flag("--version", "screenproof " SCREENPROOF_VERSION);
  program.require_subcommand(1);

  std::vector<std::string> paths;
  bool json = false;
  std::string pictures;
  CLI::App* const check = program.add_subcommand(
      "check", "Judge saved screens and traces, with no device");
  check
      ->add_option("path", paths,
                   "A hierarchy with an image beside it, an image, a trace "
                   "folder, or a folder of these")
      ->required();
  check->add_flag("--json", json, "Print the results as JSON");
  check->add_option("--pictures", pictures,
                    "Write a marked picture of each screen into this folder");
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
  if (host->parsed()) return Host(socket_file, port);
  return check->parsed() ? Check(paths, json, pictures)
                         : Report(folder, end_of_run);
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
