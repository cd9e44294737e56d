// The command line: each subcommand's options, help and example.

#include <CLI/CLI.hpp>
#include <functional>
#include <iomanip>
#include <iostream>
#include <memory>
#include <sstream>

#include "base/error.h"
#include "base/settings.h"
#include "cli/commands.h"
#include "device/webdriver/remote.h"

namespace screenproof::cli {
namespace {

// Each subcommand with what it does once its options are read.
using Commands = std::map<const CLI::App*, std::function<int()>>;

// A bad settings file must not stand in the way of --help. It is reported once
// the command line is read.
std::string DefaultOf(const char* variable, const std::string& otherwise = "") {
  try {
    return base::Setting(variable, otherwise);
  } catch (const base::Error&) {
    return otherwise;
  }
}

std::string DefaultOutput() {
  return DefaultOf("SCREENPROOF_OUTPUT", "screenproof-output");
}
std::string DefaultBaseline() {
  return DefaultOf("SCREENPROOF_BASELINE", "screenproof-baseline.json");
}

template <typename Options>
void AddDeviceOptions(CLI::App& command, Options& options) {
  options.device = DefaultOf("SCREENPROOF_DEVICE");
  command.add_option("--device", options.device,
                     "hosted, attached, a serial or a WebDriver URL");
  command.add_flag("--loopback-only", options.loopback_only,
                   "Keep a hosted app or a local browser off the network");
  command.add_option("--output", options.output, "The folder to write")
      ->capture_default_str();
}

// The flag outranks the setting, also as --loopback-only=false.
bool IsLoopbackOnly(const CLI::App& command, bool flag) {
  return command.count("--loopback-only") > 0
             ? flag
             : base::SettingFlag("SCREENPROOF_LOOPBACK_ONLY", false);
}

void AddInit(CLI::App& program, Commands& commands) {
  const auto options = std::make_shared<InitOptions>();
  CLI::App* const init =
      program.add_subcommand("init", "Write a test project for an app");
  init->add_option("app", options->app, "An APK, an installed package or a URL")
      ->required();
  init->add_option("folder", options->folder, "Where to write it")
      ->capture_default_str();
  init->add_option("--noun", options->noun, "The app's word for an item");
  init->footer("Example: screenproof init app-debug.apk --noun note");
  commands[init] = [=] { return Init(*options); };
}

// `explore` and `compare` take the same options.
void AddExploring(CLI::App* explore,
                  const std::shared_ptr<ExploreOptions>& options,
                  Commands& commands) {
  options->output = DefaultOutput();
  const auto extras =
      std::make_shared<std::vector<std::pair<std::string, std::string>>>();
  explore->add_option("--seconds", options->seconds, "How long to explore")
      ->check(CLI::Range(1, 86400))
      ->capture_default_str();
  explore
      ->add_option("--steps", options->steps, "The most steps on each device")
      ->check(CLI::PositiveNumber);
  explore
      ->add_option("--seed", options->seed,
                   "The same seed takes the same steps")
      ->capture_default_str();
  explore->add_option("--jobs", options->jobs, "How many hosted devices to use")
      ->check(CLI::Range(1, 16))
      ->capture_default_str();
  explore->add_option("--noun", options->noun, "The app's word for an item");
  explore
      ->add_option("--allow-host", options->allowed_hosts,
                   "A host that a hosted app may reach, with its subdomains, "
                   "or * for all. By default it reaches only this machine")
      ->allow_extra_args(false);
  explore
      ->add_option("--avoid", options->avoided,
                   "The text, description or id of a widget never to touch")
      ->allow_extra_args(false);
  explore
      ->add_option("--extra", *extras, "A launch extra: its key and its value")
      ->allow_extra_args(false);
  AddDeviceOptions(*explore, *options);
  commands[explore] = [=] {
    options->extras.insert(extras->begin(), extras->end());
    options->loopback_only = IsLoopbackOnly(*explore, options->loopback_only);
    return Explore(*options);
  };
}

void AddExplore(CLI::App& program, Commands& commands) {
  const auto options = std::make_shared<ExploreOptions>();
  CLI::App* const explore = program.add_subcommand(
      "explore", "Look for bugs in a whole app, with no test code");
  explore
      ->add_option("app", options->app, "An APK, an installed package or a URL")
      ->required();
  explore->footer(
      "Example: screenproof explore app.apk --seconds 300 --avoid \"Sync "
      "now\"");
  AddExploring(explore, options, commands);
}

void AddCompare(CLI::App& program, Commands& commands) {
  const auto options = std::make_shared<ExploreOptions>();
  CLI::App* const compare = program.add_subcommand(
      "compare",
      "Find what has got worse since the last release, with no test code");
  compare->add_option("old", options->old_app, "The APK of the last release")
      ->required();
  compare->add_option("new", options->app, "The APK of the next")->required();
  compare->footer(
      "It always takes one hosted device for each build.\nExample: screenproof "
      "compare old.apk new.apk --seconds 60");
  AddExploring(compare, options, commands);
}

void AddInspect(CLI::App& program, Commands& commands) {
  const auto options = std::make_shared<InspectOptions>();
  CLI::App* const inspect = program.add_subcommand(
      "inspect", "Show a screen's widgets, with a selector for each");
  inspect
      ->add_option("app", options->app,
                   "An APK, an installed package, a URL or a saved hierarchy")
      ->required();
  inspect
      ->add_option_function<std::string>(
          "--tap",
          [=](const std::string& label) {
            std::ostringstream line;
            line << "tap " << std::quoted(label);
            options->steps.push_back(line.str());
          },
          "The text, description or id of a widget to tap first")
      ->trigger_on_parse();
  inspect
      ->add_option_function<std::string>(
          "--step",
          [=](const std::string& line) { options->steps.push_back(line); },
          "Any step to take first, such as 'type Title Milk', 'long_press 4' "
          "or 'back'")
      ->trigger_on_parse();
  inspect->add_flag(
      "--open", options->stays_open,
      "Stay open, take steps from the keyboard, and write them as a test");
  AddDeviceOptions(*inspect, *options);
  inspect->footer(
      "Example: screenproof inspect app.apk --tap Settings --tap Theme");
  commands[inspect] = [=] {
    options->loopback_only = IsLoopbackOnly(*inspect, options->loopback_only);
    return Inspect(*options);
  };
}

void AddCheck(CLI::App& program, Commands& commands) {
  const auto options = std::make_shared<CheckOptions>();
  CLI::App* const check = program.add_subcommand(
      "check", "Judge saved screens and traces, with no device");
  check
      ->add_option("path", options->paths,
                   "A hierarchy with an image beside it, an image, a trace "
                   "folder, or a folder of these")
      ->required();
  check->add_flag("--json", options->json, "Print the results as JSON");
  check->add_option("--pictures", options->pictures,
                    "Write a marked picture of each screen into this folder");
  check->add_flag("--review", options->review,
                  "Also have the vision model look at each whole screen");
  check->footer("Example: screenproof check captures/ --json");
  commands[check] = [=] { return Check(*options); };
}

// screenproof_discover_tests calls both, and names the settings file if that
// may choose the folder.
void AddReportAndRollCall(CLI::App& program, Commands& commands) {
  struct Options {
    std::string folder;
    std::string settings;
    bool end_of_run = false;
    Roll roll;

    std::string FolderOfRun() const {
      try {
        if (!settings.empty()) base::SetSettingsFile(settings);
        return base::SettingOrCode(
            "SCREENPROOF_OUTPUT", settings.empty() ? folder : "",
            folder.empty() ? "screenproof-output" : folder);
      } catch (const base::Error&) {
        if (folder.empty()) throw;
        return folder;  // Each test has reported that.
      }
    }
  };
  const auto options = std::make_shared<Options>();
  CLI::App* const report = program.add_subcommand(
      "report", "Print a run's totals and red tests, and exit as it did");
  report->add_option("folder", options->folder, "The run's output folder");
  report->add_flag(
      "--end-of-run", options->end_of_run,
      "As ctest's last step: stop the devices, and fail only if no test ran");
  report->footer("Example: screenproof report build/screenproof-output");
  commands[report] = [=] {
    return Report(options->end_of_run || options->folder.empty()
                      ? options->FolderOfRun()
                      : options->folder,
                  options->end_of_run);
  };
  CLI::App* const roll_call = program.add_subcommand("roll-call")->group("");
  roll_call->add_option("folder", options->folder)->required();
  roll_call->add_option("--test", options->roll.tests);
  roll_call->add_option("--elsewhere", options->roll.elsewhere);
  roll_call->add_option("--unmatched", options->roll.unmatched);
  commands[roll_call] = [=] {
    return RollCall(options->FolderOfRun(), options->roll);
  };
  for (CLI::App* const command : {report, roll_call})
    command->add_option("--settings", options->settings)->group("");
}

void AddMerge(CLI::App& program, Commands& commands) {
  const auto folders = std::make_shared<std::vector<std::string>>();
  const auto output = std::make_shared<std::string>(DefaultOutput());
  CLI::App* const merge = program.add_subcommand(
      "merge",
      "Join the shards of a run into one report, and decide on its gate");
  merge->add_option("folder", *folders, "The output folder of each shard")
      ->required();
  merge->add_option("--output", *output, "The folder to write")
      ->capture_default_str();
  merge->footer(
      "Example: screenproof merge shards/* --output screenproof-output");
  commands[merge] = [=] { return Merge(*folders, *output); };
}

void AddAccept(CLI::App& program, Commands& commands) {
  const auto options = std::make_shared<AcceptOptions>();
  options->baseline = DefaultBaseline();
  options->flows = DefaultOf("SCREENPROOF_FLOWS", "screenproof-flows");
  CLI::App* const accept = program.add_subcommand(
      "accept",
      "List a run's new findings and healed flows, or take chosen ones over");
  accept->add_option("folder", options->folder, "The run's output folder")
      ->required();
  CLI::Option* const ids = accept->add_option(
      "id", options->ids, "What to apply. With none, nothing is changed");
  accept->add_flag("--all", options->all, "Apply all but the warnings")
      ->excludes(ids);
  accept->add_option("--reason", options->reason, "Why the findings may stay");
  accept->add_flag("--false-alarm", options->false_alarm,
                   "The findings are no defects");
  accept->add_option("--baseline", options->baseline, "The baseline file")
      ->capture_default_str();
  accept->add_option("--flows", options->flows, "The folder of flows")
      ->capture_default_str();
  accept->footer(
      R"(Example: screenproof accept ci-output 3fa9c2d1e0 --reason "APP-412")");
  commands[accept] = [=] { return Accept(*options); };
}

void AddDataset(CLI::App& program, Commands& commands) {
  struct Options {
    std::vector<std::string> outputs;
    std::string baseline = DefaultBaseline();
    std::string target;
  };
  const auto options = std::make_shared<Options>();
  CLI::App* const dataset = program.add_subcommand(
      "dataset", "Export labelled screens, to fine-tune a vision model");
  dataset
      ->add_option("input", options->outputs,
                   "Runs' output folders, or saved captures")
      ->required();
  dataset->add_option("--baseline", options->baseline, "The baseline file")
      ->capture_default_str();
  dataset->add_option("--to", options->target, "The folder to write")
      ->required();
  dataset->footer("Example: screenproof dataset ci-output --to training");
  commands[dataset] = [=] {
    return Dataset(options->outputs, options->baseline, options->target);
  };
}

void AddDoctorAndDevices(CLI::App& program, Commands& commands) {
  const auto serial = std::make_shared<std::string>();
  const auto app = std::make_shared<std::string>();
  CLI::App* const doctor = program.add_subcommand(
      "doctor", "Say what is missing and how to get it, or try out a device");
  CLI::Option* const patient = doctor->add_option(
      "--device", *serial,
      "Try each ability on this device for under a minute, and restore it");
  doctor
      ->add_option(
          "--app", *app,
          "An APK to try them with, whose data is erased. Without one, the "
          "device's Settings app is used and nothing is erased")
      ->needs(patient);
  doctor->footer("Example: screenproof doctor --device emulator-5554");
  CLI::App* const devices =
      program.add_subcommand("devices", "List the devices that tests can use");
  devices->footer("Example: screenproof devices");
  commands[doctor] = [=] {
    return serial->empty() ? Doctor() : CheckDevice(*serial, *app);
  };
  commands[devices] = &Devices;
}

void AddHost(CLI::App& program, Commands& commands) {
  const auto socket_file = std::make_shared<std::string>();
  const auto port = std::make_shared<int>();
  CLI::App* const host = program.add_subcommand(
      "host",
      "Run a hosted Android device for adb and other clients, until Ctrl-C");
  host->add_option("--socket-file", *socket_file,
                   "Write the value for ADB_SERVER_SOCKET into this file once "
                   "the device is up");
  host->add_option("--port", *port,
                   "Also listen on this loopback port. Any local user can then "
                   "run code as you")
      ->check(CLI::Range(1, 65535));
  host->footer("Example: screenproof host --socket-file socket");
  commands[host] = [=] { return Host(*socket_file, *port); };
}

int Run(int argc, char** argv) {
  CLI::App program(
      "Judges Android apps' lists and displays. Exits with 0 if all pass, 1 if "
      "any fails, and else 2.",
      "screenproof");
  program.set_version_flag("--version", "screenproof " SCREENPROOF_VERSION);
  program.require_subcommand(1);
  program.footer(
      "Examples:\n"
      "  screenproof explore app.apk           Look for bugs, with no code\n"
      "  screenproof compare old.apk new.apk   Find what has got worse\n"
      "  screenproof init app.apk --noun note  Write a test project\n"
      "  screenproof doctor                    See what this machine lacks\n"
      "Each subcommand has a --help of its own.");
  Commands commands;
  for (const auto add :
       {&AddInit, &AddExplore, &AddCompare, &AddInspect, &AddCheck,
        &AddReportAndRollCall, &AddMerge, &AddAccept, &AddDataset,
        &AddDoctorAndDevices, &AddHost})
    add(program, commands);
  // A WebDriver device starts this.
  commands[program.add_subcommand("reap")->group("")] = [] {
    device::ReapSession(3);
    return kAllPassed;
  };
  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? kAllPassed : kInconclusive;
  }
  const CLI::App* const chosen = program.get_subcommands().front();
  if (!chosen->get_group().empty() && chosen->get_name() != "report")
    base::CheckSettings();
  return commands.at(chosen)();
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
