#ifndef SCREENPROOF_CHECK_APP_RUN_H_
#define SCREENPROOF_CHECK_APP_RUN_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "device/open_device.h"
#include "plan/planner.h"
#include "replay/replayer.h"
#include "session/session.h"

namespace screenproof::check {

// Items that a check has typed, and that may outlive the test.
struct Leftovers {
  plan::Goal goal;
  // Null until their list has been seen.
  ui::ScreenPtr list = nullptr;
  std::vector<std::string> titles = {};
  std::vector<ui::Query> avoided = {};
};

// The app during one test: what checks act through.
class AppRun {
 public:
  AppRun(std::unique_ptr<device::Device> device,
         session::Session::Options options,
         std::shared_ptr<session::Evidence> evidence,
         std::function<void()> sign_in = {})
      : session(std::move(device), std::move(options), std::move(evidence)),
        replayer(session, std::move(sign_in)) {}

  // The caller keeps it current.
  std::shared_ptr<Leftovers> NewLeftovers(plan::Goal goal);

  // Gives the evidence what was done, and removes what would outlive the test.
  // It does not throw.
  void End();

  session::Session session;
  replay::Replayer replayer;
  plan::Memory memory;
  // What its device was opened with.
  device::Target target;

 private:
  std::vector<std::shared_ptr<Leftovers>> leftovers_;
  bool has_ended_ = false;
};

}  // namespace screenproof::check

#endif  // SCREENPROOF_CHECK_APP_RUN_H_
