#include "ui/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/stored_json.h"
#include "base/text.h"

namespace screenproof::ui {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr int kVersion = 2;
constexpr int kDeepest = 16;
constexpr size_t kLargestFile = 16 * base::kMiB;

OrderedJson ToJson(const Defect& defect) {
  return {{"id", defect.id},           {"app", defect.app},
          {"screen", defect.screen},   {"type", defect.type},
          {"widget", defect.widget},   {"test", defect.test},
          {"posture", defect.posture}, {"page", defect.page}};
}

Defect DefectIn(const OrderedJson& json) {
  return {json.at("id"),
          json.value("app", ""),
          json.value("screen", ""),
          json.value("type", ""),
          json.value("widget", ""),
          json.value("test", ""),
          json.value("posture", ""),
          json.value("page", "")};
}

const OrderedJson& ListAt(const OrderedJson& json, const char* key) {
  if (!json.at(key).is_array())
    throw base::Error(fmt::format("\"{}\" must be a list", key));
  return json.at(key);
}

template <typename Read>
void LoadJson(const base::Path& file, const char* fix, Read read) {
  const std::string text = base::ReadText(file, kLargestFile);
  const auto refuse = [&](std::string_view cause) {
    throw base::Error(fmt::format("{} cannot be read: {}. {}", file.string(),
                                  base::Shorten(base::Clean(cause), 200), fix));
  };
  try {
    read(base::ParseStoredJson(text, kVersion, kDeepest));
  } catch (const OrderedJson::exception& error) {
    const std::string_view cause = error.what();
    refuse(cause.substr(cause.find("] ") + 2));
  } catch (const base::Error& error) {
    refuse(error.what());
  }
}

void SaveJson(const base::Path& file, const OrderedJson& json) {
  base::WriteFile(
      file,
      json.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n");
}

}  // namespace

std::string DefectId(const Defect& defect) {
  // A control is out of reach for one reason, whichever posture shows it.
  const std::string kind =
      defect.type.ends_with("_mismatch") ? "mismatch" : defect.type;
  constexpr size_t kDigits = 10;
  return base::Sha256(
             base::Join({defect.app, defect.screen, kind, defect.widget},
                        "\n") +
             (defect.page.empty() ? "" : "\n" + defect.page))
      .substr(0, kDigits);
}

Baseline Baseline::Load(const base::Path& file) {
  Baseline baseline;
  std::error_code unreadable;
  if (!std::filesystem::exists(file, unreadable) && !unreadable)
    return baseline;
  LoadJson(
      file, "Correct it, or restore it from version control.",
      [&](const OrderedJson& json) {
        for (const OrderedJson& entry : ListAt(json, "findings"))
          baseline.decisions.push_back({DefectIn(entry), entry.at("reason"),
                                        entry.value("false_alarm", false)});
      });
  return baseline;
}

void Baseline::Save(const base::Path& file) const {
  std::vector<Decision> sorted = decisions;
  // In this order two branches seldom touch the same lines.
  std::ranges::sort(
      sorted, {}, [](const Decision& decision) { return decision.defect.id; });
  OrderedJson list = OrderedJson::array();
  for (const Decision& decision : sorted) {
    list.push_back(ToJson(decision.defect));
    list.back()["reason"] = decision.reason;
    list.back()["false_alarm"] = decision.false_alarm;
  }
  SaveJson(file, {{"version", kVersion}, {"findings", list}});
}

const Decision* Baseline::Find(const std::string& id) const {
  const auto found = std::ranges::find_if(
      decisions,
      [&](const Decision& decision) { return decision.defect.id == id; });
  return found == decisions.end() ? nullptr : &*found;
}

const Decision* Baseline::Covering(Defect defect) const {
  if (const Decision* const decision = Find(defect.id)) return decision;
  defect.page.clear();
  return Find(DefectId(defect));
}

Sightings Sightings::Load(const base::Path& file) {
  Sightings sightings;
  LoadJson(
      file, "Download the output folder again.", [&](const OrderedJson& json) {
        // A name must not lead out of the folder.
        const auto name_at = [](const OrderedJson& entry, const char* key) {
          return base::Path(entry.at(key).get<std::string>())
              .filename()
              .string();
        };
        for (const OrderedJson& entry : ListAt(json, "screens")) {
          Screen screen{name_at(entry, "picture"),
                        name_at(entry, "marked_picture"),
                        entry.at("table"),
                        {},
                        entry.value("drawn_by", "")};
          for (const OrderedJson& finding : ListAt(entry, "findings"))
            screen.findings.push_back(
                {DefectIn(finding), finding.at("severity") == "error",
                 finding.at("marks"), finding.at("evidence"),
                 finding.at("explanation")});
          sightings.screens.push_back(std::move(screen));
        }
        json.at("fixed").get_to(sightings.fixed);
      });
  return sightings;
}

void Sightings::Save(const base::Path& file) const {
  OrderedJson list = OrderedJson::array();
  for (const Screen& screen : screens) {
    OrderedJson findings = OrderedJson::array();
    for (const Sighting& finding : screen.findings) {
      findings.push_back(ToJson(finding.defect));
      findings.back().update(
          {{"severity", finding.is_error ? "error" : "warning"},
           {"marks", finding.marks},
           {"evidence", finding.evidence},
           {"explanation", finding.explanation}});
    }
    list.push_back({{"picture", screen.picture},
                    {"marked_picture", screen.marked_picture},
                    {"table", screen.table},
                    {"drawn_by", screen.drawn_by},
                    {"findings", findings}});
  }
  SaveJson(file, {{"version", kVersion}, {"screens", list}, {"fixed", fixed}});
}

}  // namespace screenproof::ui
