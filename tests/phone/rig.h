// Scripted phones (fake/phone.py) behind a real adb server. The program runs in
// a network namespace of its own, where adb finds no real emulator.

#ifndef SCREENPROOF_TESTS_PHONE_RIG_H_
#define SCREENPROOF_TESTS_PHONE_RIG_H_

#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <vector>

#include "check/app_run.h"
#include "device/adb/client.h"
#include "device/open_device.h"
#include "oracle/list/postcondition.h"
#include "screenproof/checks.h"
#include "unit/fixtures.h"

namespace screenproof::test {

inline const ui::WindowMode kFolded{
    .configuration = {.fold = ui::Fold::kClosed}};

class Rig : public ::testing::Test {
 protected:
  using Kind = ui::Step::Kind;

  Rig();
  ~Rig() override;

  // Connects one more phone, and returns its serial. The rest is for the first.
  std::string Plug(const std::string& profile);
  void Unplug(size_t index);
  std::string Ask(const std::string& command) const;
  // Sets one of state.py's knobs.
  void Set(const std::string& knob, const std::string& json) const;
  // The programs that ran since the last call, with their words.
  std::vector<std::string> Commands() const;
  // Settings, postures and files, which a test must leave as they were.
  std::string State() const { return Ask("fake state"); }
  void UseAutomator() const;

  std::unique_ptr<device::Device> Open(const std::string& app = "app.apk",
                                       const std::string& which = "") const;
  // A new session, in `app_`.
  void Begin();
  void End() { run_.reset(); }
  session::Taken Enter(const ui::WindowMode& mode) {
    return app_->Do({.kind = Kind::kPosture, .mode = mode}, session::ByTest());
  }
  const ui::Screen& Screen() const { return *app_->screen(); }
  // The widget with this id. Throws if there is none.
  const ui::Node& Widget(const std::string& id) const;
  std::optional<std::string> Do(Kind kind, const std::string& id,
                                const std::string& text = "");
  void AddNote(const std::string& title);
  CheckResult CheckList(oracle::Operation operation);
  CheckResult CheckDisplay(const std::vector<Posture>& postures = {});

  const base::Path folder_;
  std::unique_ptr<check::AppRun> run_;
  session::Session* app_ = nullptr;

 private:
  struct Child;

  std::vector<std::unique_ptr<Child>> children_;
  std::string serial_;
};

// A test that runs on each API level and on a foldable.
class EachProfile : public Rig,
                    public ::testing::WithParamInterface<std::string> {
 protected:
  EachProfile() { Plug(GetParam()); }
};

MATCHER_P(Is, verdict, "") {
  *result_listener << arg.message();
  return arg.verdict() == verdict;
}

}  // namespace screenproof::test

#endif  // SCREENPROOF_TESTS_PHONE_RIG_H_
