// The subcommands of `screenproof`. Each returns the exit status.

#ifndef SCREENPROOF_CLI_COMMANDS_H_
#define SCREENPROOF_CLI_COMMANDS_H_

#include <string>
#include <vector>

namespace screenproof::cli {

constexpr int kAllPassed = 0;
constexpr int kSomeFailed = 1;
constexpr int kInconclusive = 2;

// Judges captures. With a folder for `pictures`, it writes a marked one for
// each.
int Check(const std::vector<std::string>& paths, bool json,
          const std::string& pictures);

// Prints a run's totals. With `end_of_run`, as ctest's last step, it also stops
// the run's devices, and fails only if no test ran.
int Report(const std::string& folder, bool end_of_run);

// Runs one hosted device for other adb clients, until this process is ended.
int Host(const std::string& socket_file, int port);

}  // namespace screenproof::cli

#endif  // SCREENPROOF_CLI_COMMANDS_H_
