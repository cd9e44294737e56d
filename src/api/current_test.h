// What the public classes need to know of the test that is running.

#ifndef SCREENPROOF_API_CURRENT_TEST_H_
#define SCREENPROOF_API_CURRENT_TEST_H_

#include <functional>
#include <memory>
#include <string>

#include "check/ledger.h"
#include "device/open_device.h"
#include "plan/flow_store.h"
#include "screenproof/app.h"
#include "session/evidence.h"

namespace screenproof::api {

// The environment first, then the fixture, then CMake, then the settings file.
device::Target ResolveTarget(const AppOptions& options);

// Makes the test's folder for pictures at the first call.
std::shared_ptr<session::Evidence> CurrentEvidence();

plan::FlowStore& CurrentFlows();
check::Ledger& CurrentLedger();
// The name of the test's fixture.
std::string CurrentSuite();

// Reports a failure at the caller's line.
void Report(Caller caller, const std::string& message);
[[noreturn]] void ReportAndEndTest(Caller caller, const std::string& message);

}  // namespace screenproof::api

#endif  // SCREENPROOF_API_CURRENT_TEST_H_
