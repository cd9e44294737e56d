#include "ui/droidbot.h"

#include <fmt/core.h>
#include <tinyxml2.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "ui/hierarchy.h"

namespace screenproof::ui {
namespace {

using Json = nlohmann::json;

// The keys of a view, with the attributes of a dump that they stand for.
constexpr std::pair<const char*, const char*> kNames[] = {
    {"class", "class"},
    {"package", "package"},
    {"resource_id", "resource-id"},
    {"text", "text"},
    {"content_description", "content-desc"},
    {"visible", "visible-to-user"},
    {"checkable", "checkable"},
    {"checked", "checked"},
    {"clickable", "clickable"},
    {"long_clickable", "long-clickable"},
    {"editable", "editable"},
    {"enabled", "enabled"},
    {"focused", "focused"},
    {"is_password", "password"},
    {"scrollable", "scrollable"},
    {"selected", "selected"},
    {"drawing-order", "drawing-order"}};

void Open(const Json& view, tinyxml2::XMLPrinter& xml) {
  xml.OpenElement("node", /*compactMode=*/true);
  for (const auto& [key, attribute] : kNames) {
    const Json value = view.value(key, Json());
    if (!value.is_null())
      xml.PushAttribute(attribute,
                        base::Clean(value.is_string() ? value.get<std::string>()
                                                      : value.dump())
                            .c_str());
  }
  const Json& corners = view.at("bounds");
  xml.PushAttribute("bounds",
                    (corners.at(0).dump() + corners.at(1).dump()).c_str());
}

}  // namespace

// The views are listed in the hierarchy's order, each with its parent's index.
Screen ParseDroidBotState(const Json& state) {
  tinyxml2::XMLPrinter xml(nullptr, /*compact=*/true);
  xml.OpenElement("hierarchy");
  std::vector<Json> open;
  try {
    int index = 0;
    for (const Json& view : state.at("views")) {
      for (; !open.empty() && open.back() != view.at("parent"); open.pop_back())
        xml.CloseElement(true);
      Open(view, xml);
      open.emplace_back(index++);
    }
  } catch (const Json::exception& error) {
    throw base::Error(
        fmt::format("This is not a state of DroidBot's: {}. Give one of its "
                    "state files, or an .xml hierarchy.",
                    base::Quote(error.what(), 120)));
  }
  for (size_t i = 0; i <= open.size(); ++i) xml.CloseElement(true);
  return ParseHierarchy(xml.CStr());
}

}  // namespace screenproof::ui
