// The parsers that are ours, for libFuzzer. The first byte chooses one. An
// Error is a right answer; any other exception, and any undefined step, is a
// fault.

#include <cstdint>
#include <cstdlib>
#include <string>

#include "base/error.h"
#include "base/settings_file.h"
#include "base/text.h"
#include "device/adb/incidents.h"
#include "device/adb/output.h"
#include "device/adb/windows.h"
#include "device/apk.h"
#include "device/string_constants.h"
#include "model/reply.h"
#include "plan/flow.h"
#include "ui/hierarchy.h"
#include "ui/lists.h"
#include "ui/marks.h"

namespace screenproof {
namespace {

void Require(bool holds) {
  if (!holds) std::abort();
}

void ReadHierarchy(const std::string& text) {
  const ui::Screen screen = ui::ParseHierarchy(base::DecodeFile(text));
  ui::FindDataLists(screen);
  Require(ui::Marks(screen).nodes().size() <= screen.nodes.size());
  Require(ui::ParseHierarchy(ui::WriteHierarchy(screen)).nodes.size() ==
          screen.nodes.size());
}

void ReadFlow(const std::string& text) {
  const std::string written = plan::Flow::FromJson(text).ToJson();
  Require(plan::Flow::FromJson(written).ToJson() == written);
}

void ReadAdbOutput(const std::string& text) {
  device::ParseDisplays(text).PartnerOf("app.test");
  device::ParseWindows(
      std::vector<std::string>(device::WindowQueries(26).size(), text));
  device::RefusesToResize(text, "app.test");
  device::ParseIncident(text, "app.test");
  device::ParseActiveDisplayId(text);
  device::ParseStartError(text);
  device::ParseComponents(text);
  device::ParseWmSize(text);
  device::ParseWmDensity(text);
  device::FindDeviceState(text, "name='CLOSED'");
  device::ParseAppLocales(text);
  device::ParseScreencap(text);
}

void ReadApkParts(const std::string& bytes) {
  device::PackageInManifest(bytes);
  device::StringConstants constants;
  constants.AddResources(bytes);
  constants.AddCode(bytes);
}

void ReadReply(const std::string& text) {
  constexpr const char* kSchema =
      R"({"type": "object", "required": ["mark", "text"], "properties": {
      "mark": {"type": "integer"}, "text": {"type": "string"}}})";
  model::ReadReply(text, kSchema);
  model::ReadAnswer(text, kSchema);
}

void ReadSettings(const std::string& text) {
  base::ParseSettings(base::DecodeFile(text), "/none/screenproof.json");
}

void ReadText(const std::string& text) {
  Require(base::Clean(base::Clean(text)) == base::Clean(text));
  Require(!base::Contains(base::Quote(text), "\n"));
  base::Words(text);
  base::FromBase64(text);
}

}  // namespace
}  // namespace screenproof

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace sp = screenproof;
  constexpr void (*kParsers[])(const std::string&) = {
      sp::ReadHierarchy, sp::ReadFlow,     sp::ReadAdbOutput, sp::ReadApkParts,
      sp::ReadReply,     sp::ReadSettings, sp::ReadText};
  try {
    if (size > 0)
      kParsers[data[0] % std::size(kParsers)]({data + 1, data + size});
  } catch (const sp::base::Error&) {
    // A refusal.
  }
  return 0;
}
