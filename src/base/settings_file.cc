#include "base/settings_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/stored_json.h"
#include "base/text.h"

namespace screenproof::base {
namespace {

using Json = nlohmann::json;

// A place is a path if it looks like one, and else a name or a URL.
enum class Type {
  kText,
  kPath,
  kPlace,
  kSwitch,
  kNumber,
  kObject,
  kObjectOrPath
};

struct Key {
  std::string_view name;
  Type type;
};

constexpr Key kKeys[] = {{"allow_reset", Type::kSwitch},
                         {"app", Type::kPlace},
                         {"baseline", Type::kPath},
                         {"cache", Type::kPath},
                         {"capabilities", Type::kObjectOrPath},
                         {"chromedriver", Type::kPlace},
                         {"chromium", Type::kPlace},
                         {"confine", Type::kSwitch},
                         {"device", Type::kText},
                         {"flow_mode", Type::kText},
                         {"flows", Type::kPath},
                         {"gate", Type::kSwitch},
                         {"java", Type::kPlace},
                         {"keep_warm", Type::kSwitch},
                         {"loopback_only", Type::kSwitch},
                         {"model", Type::kText},
                         {"model_api", Type::kText},
                         {"model_body", Type::kObject},
                         {"model_budget", Type::kNumber},
                         {"model_cache", Type::kSwitch},
                         {"model_url", Type::kText},
                         {"model_vision", Type::kSwitch},
                         {"output", Type::kPath},
                         {"plain_adb", Type::kSwitch},
                         {"planner", Type::kText},
                         {"uiautomator2", Type::kPlace}};

std::string VariableOf(std::string_view key) {
  std::string name = "SCREENPROOF_";
  for (const unsigned char letter : key)
    name += static_cast<char>(std::toupper(letter));
  return name;
}

std::string AdviceOn(const std::string& unknown) {
  const std::string plain =
      ReplaceAll(Join(Words(unknown), "_"), "screenproof_", "");
  if (plain == "model_key" || plain == "model_headers" ||
      plain.ends_with("api_key"))
    return fmt::format(
        "A key does not belong in a file: set the variable {}",
        VariableOf(plain == "model_headers" ? plain : "model_key"));
  // The ends count, so that two swapped letters leave a short word alike.
  const auto likeness = [&](const Key& key) {
    return Likeness(fmt::format("  {}  ", plain),
                    fmt::format("  {}  ", key.name));
  };
  const Key& nearest = *std::ranges::max_element(kKeys, {}, likeness);
  if (likeness(nearest) > 0.3)
    return fmt::format("Write \"{}\", if that is meant", nearest.name);
  std::vector<std::string> names;
  for (const Key& key : kKeys) names.emplace_back(key.name);
  return "The keys are " + Join(names, ", ");
}

std::string ValueOf(const Key& key, const Json& value, const Path& folder) {
  const auto require = [&](bool fits, const char* what) {
    if (!fits)
      throw Error(
          fmt::format("has another type for \"{}\". Give {}", key.name, what));
  };
  switch (key.type) {
    case Type::kSwitch:
      require(value.is_boolean(), "true or false, without quotes");
      return value.dump();
    case Type::kNumber:
      require(value.is_number_integer(), "a whole number, without quotes");
      return value.dump();
    case Type::kObject:
      require(value.is_object(), "an object in braces");
      return value.dump();
    case Type::kObjectOrPath:
      if (value.is_object()) return value.dump();
      require(value.is_string(), "an object in braces, or the path of one");
      break;
    default:
      require(value.is_string(), "a text in quotes");
  }
  std::string text = value;
  std::error_code error;
  const bool is_path = key.type == Type::kPath ||
                       key.type == Type::kObjectOrPath ||
                       (key.type == Type::kPlace && !Contains(text, "://") &&
                        (Contains(text, "/") || Fold(text).ends_with(".apk") ||
                         std::filesystem::exists(folder / text, error)));
  return is_path && !text.empty() ? (folder / text).lexically_normal().string()
                                  : text;
}

Json Parse(const std::string& text) {
  constexpr int kDeepest = 16;
  std::set<std::string> seen;
  const auto watch = [&](int depth, Json::parse_event_t event,
                         const Json& part) {
    if (depth > kDeepest) throw Error("is nested too deeply. Flatten it");
    if (depth == 1 && event == Json::parse_event_t::key &&
        !seen.insert(part.get<std::string>()).second)
      throw Error(fmt::format("has the key {} twice. Keep one",
                              Quote(part.get<std::string>())));
    return true;
  };
  try {
    return Json::parse(text, watch, true, /*ignore_comments=*/true);
  } catch (const Json::parse_error& error) {
    // The library's message quotes the text, which may hold a credential.
    const std::string_view read =
        std::string_view(text).substr(0, error.byte - 1);
    throw Error(
        fmt::format("is not JSON at line {}. Look there for a stray comma, a "
                    "single backslash or text that is not UTF-8",
                    std::ranges::count(read, '\n') + 1));
  } catch (const Json::exception&) {
    throw Error("has a number that is too large. Correct it");
  }
}

}  // namespace

std::map<std::string, std::string> ParseSettings(const std::string& text,
                                                 const Path& file) {
  std::map<std::string, std::string> values;
  if (Trim(text).empty()) return values;
  try {
    const Json json = Parse(text);
    if (!json.is_object())
      throw Error(R"(is not an object. Write it like {"app": "app.apk"})");
    try {
      RequireVersion(json.value("version", Json(1)), 1);
    } catch (const Error& error) {
      throw Error(fmt::format("cannot be read: {}", error.what()));
    }
    for (const auto& [name, value] : json.items()) {
      if (name == "version") continue;
      const Key* const key = std::ranges::find(kKeys, name, &Key::name);
      if (key == std::end(kKeys))
        throw Error(fmt::format("has the unknown key {}. {}", Quote(name),
                                AdviceOn(name)));
      if (std::string given = ValueOf(*key, value, file.parent_path());
          !given.empty())
        values[VariableOf(name)] = std::move(given);
    }
  } catch (const Error& error) {
    throw Error(fmt::format("{} {}.", file.string(), error.what()));
  }
  return values;
}

}  // namespace screenproof::base
