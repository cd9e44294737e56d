// A list app and its device in one, with a virtual clock. Sessions, checks and
// explorations run on it in milliseconds.

#ifndef SCREENPROOF_TESTS_UNIT_FAKE_APP_H_
#define SCREENPROOF_TESTS_UNIT_FAKE_APP_H_

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "check/app_run.h"
#include "device/device.h"
#include "screenproof/checks.h"

namespace screenproof::test {

struct Item {
  std::string title;
  std::string amount = "4.50";
  // Whether it is the user's, and no test may change it.
  bool seeded = false;

  bool operator==(const Item&) const = default;
};

// What a test sets up and looks at. It outlives the device.
struct World {
  // fake_app.cc says what each does.
  std::set<std::string> switches;
  std::vector<std::string> seeds = {"Rent", "Groceries", "Haircut"};
  // The app's words.
  std::string kind = "expense";
  std::string add = "Add expense";
  std::string save = "Save";
  // Buttons that must not be pressed, on the list's page and in the editor.
  std::vector<std::string> list_buttons;
  std::vector<std::string> editor_buttons;
  // How long a change takes to reach the list.
  base::Millis delay{0};
  // A phone tells neither how far a list is scrolled nor what is stored.
  bool is_phone = false;
  // With a server, a reset leaves the items.
  bool has_server = false;

  std::vector<Item> stored;
  std::vector<std::string> harm;
  int refreshes = 0;
  int resets = 0;
  int saves = 0;

  void Seed(int count);
  std::vector<std::string> Titles() const;
};

std::unique_ptr<device::Device> FakeDevice(World& world);

// The launched app, with a folder of its own for pictures and flows.
class FakeRun {
 public:
  explicit FakeRun(World& world, session::Session::Options options = {});
  ~FakeRun();

  CheckResult Check(const std::string& operation,
                    const std::string& noun = "expense",
                    const internal::ListOptions& options = {});
  // As a test's own line.
  void Tap(const std::string& text);
  void Type(const std::string& id, const std::string& text);

  const base::Path folder;
  check::AppRun run;
  session::Session& session = run.session;
};

}  // namespace screenproof::test

#endif  // SCREENPROOF_TESTS_UNIT_FAKE_APP_H_
