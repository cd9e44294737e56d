// The steps of a test's script. Each waits for its widget.

#ifndef SCREENPROOF_API_SCRIPT_H_
#define SCREENPROOF_API_SCRIPT_H_

#include <stdexcept>
#include <string>
#include <vector>

#include "check/app_run.h"
#include "screenproof/screen.h"
#include "screenproof/selector.h"

namespace screenproof::api {

// The screen is not as the script says, and nothing but the app explains it.
class ScriptFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// How long an action waits for what it needs.
constexpr base::Millis kWidgetTime{10'000};

// A file of this machine, of at most 256 MiB.
std::shared_ptr<const std::string> ReadForDevice(std::string_view local_path);

session::Taken Take(check::AppRun& run, const ui::Step& step);

// Waits for exactly one widget. To be acted on, it must also be enabled.
int Find(session::Session& session, const Selector& selector, bool to_act);
void AwaitGone(session::Session& session, const Selector& selector);
void ScrollTo(session::Session& session, const Selector& selector);

void ActOn(check::AppRun& run, ui::Step::Kind kind, const Selector& selector);
void TypeInto(check::AppRun& run, const Selector& selector,
              const std::string& text);

// The rows of the screen's main list, or of the list in `chosen`.
std::vector<Row> ReadRows(session::Session& session, const ui::Node* chosen);

// Why nothing can be said of what is in this widget.
std::string DescribeBlindSpot(const ui::Node& undrawn);

}  // namespace screenproof::api

#endif  // SCREENPROOF_API_SCRIPT_H_
