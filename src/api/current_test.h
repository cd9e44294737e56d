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
#include "screenproof/checks.h"
#include "session/evidence.h"
#include "session/session.h"

namespace screenproof::api {

// The environment first, then the fixture, then CMake, then the settings file.
device::Target ResolveTarget(const AppOptions& options);

// Makes the test's folder for pictures at the first call.
std::shared_ptr<session::Evidence> CurrentEvidence();

plan::FlowStore& CurrentFlows();
check::Ledger& CurrentLedger();
// The name of the test's fixture.
std::string CurrentSuite();

// The running app, whose picture goes with a failure of the test's own. Null
// once it has ended.
void SetCurrentSession(session::Session* session);

// Says that a failure with this result's message has its verdict and its
// picture.
void NoteResult(const CheckResult& result);

// Reports a result that is no pass at the caller's line.
void Report(Caller caller, const CheckResult& result);
[[noreturn]] void ReportAndEndTest(Caller caller, const CheckResult& result);

// A result for what kept a test from being made.
CheckResult Inconclusive(const std::string& reason);

}  // namespace screenproof::api

#endif  // SCREENPROOF_API_CURRENT_TEST_H_
