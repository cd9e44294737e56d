// `screenproof init`: a test project that builds and runs as it is.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/http.h"
#include "base/process.h"
#include "base/text.h"
#include "cli/commands.h"
#include "device/open_device.h"
#include "explore/script.h"

namespace screenproof::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCMakeLists = R"(cmake_minimum_required(VERSION 3.21)
project(ui_tests CXX)
enable_testing()

find_package(screenproof REQUIRED)

add_executable(app_test app_test.cc)
target_link_libraries(app_test PRIVATE screenproof::gtest_main)
# The app is named in screenproof.json. `ctest -L gate` runs the tests that GATE matches.
screenproof_discover_tests(app_test GATE "SplitScreen")
)";

constexpr const char* kDisplayTests = R"(#include <screenproof/screenproof.h>

#include <chrono>

using namespace screenproof;

// Each test gets a freshly launched app with empty data.
class MyApp : public AppTest {};

// `screenproof inspect` prints selectors for steps such as
// app().Tap(Text("Settings")), which lead to other screens.
TEST_F(MyApp, FirstScreenIsWhole) { EXPECT_NO_DISPLAY_DEFECT(app()); }

TEST_F(MyApp, SurvivesSplitScreen) {
  EXPECT_NO_DISPLAY_DEFECT(app(), SplitScreen());
}

)";

constexpr const char* kAnyListTest =
    R"(// This finds the app's lists by itself. With the app's word for an item, write
// EXPECT_DMF_CREATE(app(), "note"), or UPDATE, DELETE, READ or SEARCH.
TEST_F(MyApp, ListsHaveNoBug) {
  EXPECT_NO_DME(app(), Deadline(std::chrono::seconds(60)));
}
)";

constexpr const char* kListTests =
    R"(// Remove those that the app does not offer.
TEST_F(MyApp, Creates) {{ EXPECT_DMF_CREATE(app(), {0}); }}
TEST_F(MyApp, Reads) {{ EXPECT_DMF_READ(app(), {0}); }}
TEST_F(MyApp, Updates) {{ EXPECT_DMF_UPDATE(app(), {0}); }}
TEST_F(MyApp, Deletes) {{ EXPECT_DMF_DELETE(app(), {0}); }}
// TEST_F(MyApp, Searches) {{ EXPECT_DMF_SEARCH(app(), {0}); }}
)";

// A path is written from the project's folder, so that both can be committed.
std::string AppSetting(const std::string& app, const base::Path& folder) {
  device::ValidateApp(app);
  if (base::Contains(app, "://")) {
    if (base::Contains(app.substr(0, app.find('/', app.find("://") + 3)), "@"))
      throw base::Error(
          "The URL holds credentials, which do not belong in a file. Leave "
          "them out, and set SCREENPROOF_APP when you run the tests.");
    return app;
  }
  return fs::exists(app)
             ? fs::proximate(fs::absolute(app), fs::absolute(folder)).string()
             : app;
}

}  // namespace

int Init(const InitOptions& options) {
  const base::Path folder = options.folder;
  const nlohmann::ordered_json settings = {
      {"version", 1}, {"app", base::Clean(AppSetting(options.app, folder))}};
  const std::map<std::string, std::string> files = {
      {"CMakeLists.txt", kCMakeLists},
      {"app_test.cc",
       kDisplayTests +
           (options.noun.empty()
                ? kAnyListTest
                : fmt::format(kListTests, explore::Literal(options.noun)))},
      {"screenproof.json", settings.dump(2) + "\n"}};
  for (const auto& [name, text] : files) {
    if (fs::exists(fs::symlink_status(folder / name)))
      throw base::Error(fmt::format(
          "{} exists, and nothing was written. Name another folder.",
          (folder / name).string()));
  }
  for (const auto& [name, text] : files) base::WriteFile(folder / name, text);
  if (!fs::exists(fs::symlink_status(folder / ".gitignore")))
    base::WriteFile(folder / ".gitignore", "/build/\n");

  const std::optional<base::Path> own =
      base::FindNearOwnBinary("bin/screenproof");
  fmt::print(
      "Wrote a test project into {0}. To run it:\n\n"
      "  cmake -S {0} -B {1}{2}\n  cmake --build {1}\n  ctest --test-dir {1} "
      "-j2 --output-on-failure\n\n"
      "Then open {3}.\n",
      base::ShellWord(folder.string()),
      base::ShellWord((folder / "build").string()),
      own ? " -DCMAKE_PREFIX_PATH=" +
                base::ShellWord(own->parent_path().parent_path().string())
          : "",
      (folder / "build/screenproof-output/report.html").string());
  return kAllPassed;
}

}  // namespace screenproof::cli
