#include "device/webdriver/tab.h"

#include <map>
#include <nlohmann/json.hpp>

#include "device/webdriver/page_scripts.h"

namespace screenproof::device {
namespace {

std::string PageScripts() {
  std::string all;
  for (const char* const script : kPageScripts) all += script;
  return all;
}

}  // namespace

void Tab::Prepare() {
  try {
    DevTools("Page.addScriptToEvaluateOnNewDocument",
             {{"source", PageScripts()}});
    DevTools("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
    has_devtools_ = true;
  } catch (const WireError&) {
    has_devtools_ = false;
  }
}

Json Tab::DevTools(const char* command, const Json& parameters) const {
  return remote_.Post("/goog/cdp/execute",
                      {{"cmd", command}, {"params", parameters}});
}

Json Tab::Call(const char* method, const Json& arguments) const {
  // Without DevTools, the scripts come after the page's own.
  const std::string script =
      (has_devtools_ ? "" : PageScripts()) +
      "return window.screenproofWatch?.[arguments[0]](...arguments[1]);";
  return remote_.Post(
      "/execute/sync",
      {{"script", script}, {"args", Json::array({method, arguments})}});
}

void Tab::Touch(const Gesture& gesture, double divisor) const {
  const double x = gesture.from_x / divisor;
  const double y = gesture.from_y / divisor;
  if (gesture.comes_to_rest) {
    Call("scroll", {x, y, gesture.to_x / divisor, gesture.to_y / divisor});
    return;
  }
  if (!has_devtools_ || gesture.duration.count() > 0) {
    remote_.Post("/actions", TouchActions(gesture, divisor));
    return;
  }
  // The protocol's own actions take a frame for each step.
  for (int i = 0; i < (gesture.twice ? 2 : 1); ++i) {
    DevTools("Input.dispatchTouchEvent",
             {{"type", "touchStart"},
              {"touchPoints", Json::array({{{"x", x}, {"y", y}}})}});
    DevTools("Input.dispatchTouchEvent",
             {{"type", "touchEnd"}, {"touchPoints", Json::array()}});
  }
}

void Tab::Press(const std::string& key) const {
  const std::map<std::string, const char*> codes = {{"Enter", "\ue006"},
                                                    {"Escape", "\ue00c"},
                                                    {"Backspace", "\ue003"},
                                                    {"End", "\ue010"}};
  remote_.Post(
      "/actions",
      {{"actions",
        Json::array({{{"type", "key"},
                      {"id", "keys"},
                      {"actions",
                       {{{"type", "keyDown"}, {"value", codes.at(key)}},
                        {{"type", "keyUp"}, {"value", codes.at(key)}}}}}})}});
}

void Tab::Type(const std::string& text) const {
  if (Call("prepareTyping", Json::array({text})) == true) return;
  if (text.empty() || !has_devtools_) Press("Backspace");
  if (text.empty()) return;
  if (!has_devtools_) {
    const Json field = remote_.Get("/element/active");
    remote_.Post("/element/" + ElementIn(field) + "/value", {{"text", text}});
    return;
  }
  DevTools("Input.insertText", {{"text", text}});
  // Some pages listen only for keys.
  Press("End");
}

}  // namespace screenproof::device
