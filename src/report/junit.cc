#include "report/junit.h"

#include <fmt/chrono.h>
#include <tinyxml2.h>

#include <algorithm>
#include <ctime>
#include <map>

#include "base/error.h"
#include "base/settings.h"
#include "base/text.h"

namespace screenproof::report {
namespace {

namespace fs = std::filesystem;
using base::Path;
using tinyxml2::XMLDocument;
using tinyxml2::XMLElement;

constexpr size_t kLongestText = 200'000;
// Marks the folders that this code made, and so may remove.
constexpr const char* kOwnerMark = ".screenproof";

std::string KeyOf(const TestCase& test) {
  constexpr size_t kHashDigits = 6;
  return base::FileNameFor(test.suite + "." + test.name) + "-" +
         base::Sha256(test.program + "\n" + test.suite + "\n" + test.name)
             .substr(0, kHashDigits);
}

std::string Safe(std::string_view text) {
  return base::Defuse(base::Shorten(base::Clean(text), kLongestText));
}

// GitLab and Jenkins resolve attachments from the workspace, others from the
// XML.
std::string LinkTo(const Path& file, const Path& folder) {
  const std::string workspace = base::Environment(
      "CI_PROJECT_DIR", base::Environment("JENKINS_URL").empty()
                            ? ""
                            : base::Environment("WORKSPACE"));
  const Path from_workspace =
      workspace.empty() ? Path() : file.lexically_relative(workspace);
  return from_workspace.empty() || *from_workspace.begin() == ".."
             ? file.lexically_relative(folder)
             : from_workspace;
}

std::string Print(const XMLDocument& document) {
  tinyxml2::XMLPrinter printer;
  document.Print(&printer);
  return printer.CStr();
}

std::string RecordOf(const TestCase& test, const Path& folder) {
  XMLDocument document;
  XMLElement* const element = document.NewElement("testcase");
  document.InsertEndChild(element);
  element->SetAttribute("classname", Safe(test.suite).c_str());
  element->SetAttribute("name", Safe(test.name).c_str());
  element->SetAttribute("time", fmt::format("{:.3f}", test.seconds).c_str());
  if (test.status != TestCase::Status::kPassed) {
    // Readers show one failure for a case, so all of its failures are in it.
    XMLElement* const problem = element->InsertNewChildElement(
        test.status == TestCase::Status::kFailed  ? "failure"
        : test.status == TestCase::Status::kError ? "error"
                                                  : "skipped");
    problem->SetAttribute("message",
                          Safe(base::Shorten(test.summary, 300)).c_str());
    problem->SetText(Safe(test.details).c_str());
  }
  std::string output;
  for (const Path& attachment : test.attachments)
    output +=
        "[[ATTACHMENT|" + base::Clean(LinkTo(attachment, folder)) + "]]\n";
  output += Safe(test.output);
  if (!output.empty())
    element->InsertNewChildElement("system-out")->SetText(output.c_str());
  return Print(document);
}

Totals Total(const std::vector<const XMLElement*>& cases) {
  const auto having = [&](const char* child) {
    return static_cast<int>(
        std::ranges::count_if(cases, [&](const XMLElement* test) {
          return test->FirstChildElement(child) != nullptr;
        }));
  };
  return {static_cast<int>(cases.size()), having("failure"), having("error"),
          having("skipped")};
}

void SetTotals(XMLElement& element,
               const std::vector<const XMLElement*>& cases) {
  const Totals totals = Total(cases);
  double seconds = 0;
  for (const XMLElement* const test : cases)
    seconds += test->DoubleAttribute("time");
  element.SetAttribute("tests", totals.tests);
  element.SetAttribute("failures", totals.failures);
  element.SetAttribute("errors", totals.errors);
  element.SetAttribute("time", fmt::format("{:.3f}", seconds).c_str());
}

// Copies each record into `document`, without linking it in yet.
std::vector<XMLElement*> ReadRecords(const Path& records,
                                     XMLDocument& document) {
  std::vector<Path> files;
  std::error_code error;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(records, error)) {
    if (entry.path().extension() == ".record") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  std::vector<XMLElement*> cases;
  for (const Path& file : files) {
    XMLDocument record;
    if (record.LoadFile(file.c_str()) != tinyxml2::XML_SUCCESS)
      throw base::Error(
          fmt::format("{} is damaged. Remove the output folder and run again.",
                      file.string()));
    cases.push_back(record.RootElement()->DeepClone(&document)->ToElement());
  }
  return cases;
}

std::string Merge(const Path& records) {
  XMLDocument document;
  document.InsertEndChild(document.NewDeclaration());
  XMLElement* const root = document.NewElement("testsuites");
  document.InsertEndChild(root);
  const std::vector<XMLElement*> cases = ReadRecords(records, document);
  SetTotals(*root, {cases.begin(), cases.end()});
  std::map<std::string, std::vector<XMLElement*>> suites;
  for (XMLElement* const test : cases)
    suites[test->Attribute("classname")].push_back(test);
  for (const auto& [name, members] : suites) {
    XMLElement* const suite = root->InsertNewChildElement("testsuite");
    suite->SetAttribute("name", name.c_str());
    SetTotals(*suite, {members.begin(), members.end()});
    suite->SetAttribute("skipped",
                        Total({members.begin(), members.end()}).skipped);
    suite->SetAttribute(
        "timestamp",
        fmt::format("{:%Y-%m-%dT%H:%M:%S}", fmt::gmtime(std::time(nullptr)))
            .c_str());
    for (XMLElement* const test : members) suite->InsertEndChild(test);
  }
  return Print(document);
}

}  // namespace

Report::Report(const Path& folder, std::string run_id)
    : folder_(fs::absolute(folder).lexically_normal()),
      records_(folder_ / kOwnerMark),
      run_id_(std::move(run_id)) {}

bool Report::HoldsThisRun() const {
  return fs::exists(records_ / "run") &&
         base::ReadFile(records_ / "run", base::kMiB) == run_id_;
}

base::Descriptor Report::Claim() const {
  std::optional<base::Descriptor> lock =
      base::Lock(records_ / "lock", base::Deadline(std::chrono::seconds(60)));
  if (!lock)
    throw base::Error(
        fmt::format("Another process has locked {} for a minute. Give each run "
                    "its own SCREENPROOF_OUTPUT.",
                    folder_.string()));
  if (!HoldsThisRun()) {
    std::error_code error;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(records_, error)) {
      if (entry.path().filename() != "lock") fs::remove(entry.path(), error);
    }
    for (const fs::directory_entry& entry :
         fs::directory_iterator(folder_ / "pictures", error)) {
      if (fs::exists(entry.path() / kOwnerMark, error))
        fs::remove_all(entry.path(), error);
    }
    base::WriteFile(records_ / "run", run_id_);
  }
  return std::move(*lock);
}

Path Report::NewEvidenceFolder(const TestCase& test) const {
  const base::Descriptor lock = Claim();
  Path folder = folder_ / "pictures" / KeyOf(test);
  for (int attempt = 2; fs::exists(folder); ++attempt)
    folder.replace_filename(fmt::format("{}-attempt{}", KeyOf(test), attempt));
  base::WriteFile(folder / kOwnerMark, "");
  return folder;
}

void Report::Record(const TestCase& test) const {
  const base::Descriptor lock = Claim();
  base::WriteFile(records_ / (KeyOf(test) + ".record"),
                  RecordOf(test, folder_));
  base::WriteFile(file(), Merge(records_));
}

std::vector<std::string> Report::PassedTests() const {
  if (!HoldsThisRun()) return {};
  XMLDocument document;
  std::vector<std::string> names;
  for (const XMLElement* const test : ReadRecords(records_, document)) {
    const Totals one = Total({test});
    if (one.failures + one.errors + one.skipped == 0)
      names.push_back(fmt::format("{}.{}", test->Attribute("classname"),
                                  test->Attribute("name")));
  }
  return names;
}

Totals Report::Count() const {
  if (!run_id_.empty() && !HoldsThisRun()) return {};
  XMLDocument document;
  const std::vector<XMLElement*> cases = ReadRecords(records_, document);
  return Total({cases.begin(), cases.end()});
}

}  // namespace screenproof::report
