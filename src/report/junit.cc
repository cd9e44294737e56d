#include "report/junit.h"

#include <fmt/chrono.h>
#include <tinyxml2.h>

#include <ctime>
#include <map>

#include "base/settings.h"
#include "base/text.h"

namespace screenproof::report {
namespace {

using base::Path;
using Status = TestCase::Status;
using tinyxml2::XMLDocument;
using tinyxml2::XMLElement;

constexpr size_t kLongestText = 200'000;
constexpr const char* kAttachment = "[[ATTACHMENT|";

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

std::string TextIn(const XMLElement* element) {
  return element == nullptr || element->GetText() == nullptr
             ? ""
             : element->GetText();
}

std::string AttributeOf(const XMLElement& element, const char* name) {
  return element.Attribute(name) == nullptr ? "" : element.Attribute(name);
}

// Adds the earlier attempts as Maven Surefire does. Returns their attachments,
// since readers look for those only in the case's own output.
std::string AddReruns(const std::string& earlier, bool passed,
                      XMLElement& test) {
  XMLDocument document;
  if (document.Parse(earlier.c_str()) != tinyxml2::XML_SUCCESS) return "";
  const XMLElement& old = *document.RootElement();
  for (const XMLElement* child = old.FirstChildElement(); child != nullptr;
       child = child->NextSiblingElement()) {
    const std::string kind = base::Fold(child->Name());
    if (!kind.ends_with("failure") && !kind.ends_with("error")) continue;
    const bool failed = kind.ends_with("failure");
    XMLElement* const rerun = test.InsertNewChildElement(
        fmt::format("{}{}", passed ? "flaky" : "rerun",
                    failed ? "Failure" : "Error")
            .c_str());
    rerun->SetAttribute("type", failed ? "fail" : "inconclusive");
    rerun->SetAttribute("message", AttributeOf(*child, "message").c_str());
    const XMLElement* const text = child->FirstChildElement("stackTrace");
    rerun->InsertNewChildElement("stackTrace")
        ->SetText(TextIn(text == nullptr ? child : text).c_str());
  }
  const std::string output = TextIn(old.FirstChildElement("system-out"));
  std::string attachments;
  for (const std::string_view line : base::Lines(output)) {
    if (line.starts_with(kAttachment)) attachments += fmt::format("{}\n", line);
  }
  return attachments;
}

Result ResultOf(const XMLElement& test) {
  Result result{"",
                AttributeOf(test, "classname"),
                AttributeOf(test, "name"),
                Status::kPassed,
                test.DoubleAttribute("time"),
                "",
                false};
  std::string text;
  for (const auto& [name, status] : {std::pair{"flakyError", Status::kPassed},
                                     {"flakyFailure", Status::kPassed},
                                     {"skipped", Status::kSkipped},
                                     {"error", Status::kError},
                                     {"failure", Status::kFailed}}) {
    const XMLElement* const problem = test.FirstChildElement(name);
    if (problem == nullptr) continue;
    result.status = status;
    result.flaky = status == Status::kPassed;
    result.summary = AttributeOf(*problem, "message");
    text += TextIn(problem) + "\n";
  }
  text += TextIn(test.FirstChildElement("system-out"));
  result.warnings = static_cast<int>(WarningsIn(text).size());
  for (const std::string_view line : base::Lines(text)) {
    if (result.app.empty() && line.starts_with(session::Evidence::kAppNote))
      result.app = line.substr(session::Evidence::kAppNote.size());
  }
  return result;
}

Totals SetTotals(XMLElement& element, const std::vector<XMLElement*>& cases) {
  std::vector<Result> results;
  results.reserve(cases.size());
  for (const XMLElement* const test : cases) results.push_back(ResultOf(*test));
  const Totals totals(results);
  element.SetAttribute("tests", totals.tests);
  element.SetAttribute("failures", totals.failures);
  element.SetAttribute("errors", totals.errors);
  element.SetAttribute("time", fmt::format("{:.3f}", totals.seconds).c_str());
  return totals;
}

}  // namespace

std::string RecordOf(const TestCase& test, const std::string& earlier,
                     const Path& folder) {
  XMLDocument document;
  XMLElement* const element = document.NewElement("testcase");
  document.InsertEndChild(element);
  element->SetAttribute("classname", Safe(test.suite).c_str());
  element->SetAttribute("name", Safe(test.name).c_str());
  element->SetAttribute("time", fmt::format("{:.3f}", test.seconds).c_str());
  if (test.status != Status::kPassed) {
    // Readers show one failure for a case, so all of its failures are in it.
    XMLElement* const problem = element->InsertNewChildElement(
        test.status == Status::kFailed  ? "failure"
        : test.status == Status::kError ? "error"
                                        : "skipped");
    problem->SetAttribute("message",
                          Safe(base::Shorten(test.summary, 300)).c_str());
    problem->SetText(
        (Safe(test.details) + (test.is_red() && !test.rerun.empty()
                                   ? Safe("   rerun: " + test.rerun + "\n")
                                   : ""))
            .c_str());
  }
  std::string output =
      AddReruns(earlier, test.status == Status::kPassed, *element);
  if (test.evidence != nullptr) {
    std::string own;
    for (const Path& attachment : test.evidence->Attachments())
      own += kAttachment + base::Clean(LinkTo(attachment, folder)) + "]]\n";
    output = own + output + Safe(base::Join(test.evidence->notes(), "\n"));
  }
  if (!output.empty())
    element->InsertNewChildElement("system-out")->SetText(output.c_str());
  return Print(document);
}

std::optional<Result> ResultOf(const std::string& record) {
  XMLDocument document;
  if (document.Parse(record.c_str()) != tinyxml2::XML_SUCCESS ||
      document.RootElement() == nullptr)
    return std::nullopt;
  return ResultOf(*document.RootElement());
}

std::string JunitOf(const std::vector<std::string>& records) {
  XMLDocument document;
  document.InsertEndChild(document.NewDeclaration());
  XMLElement* const root = document.NewElement("testsuites");
  document.InsertEndChild(root);
  std::vector<XMLElement*> cases;
  std::map<std::string, std::vector<XMLElement*>> suites;
  for (const std::string& text : records) {
    XMLDocument record;
    record.Parse(text.c_str());
    cases.push_back(record.RootElement()->DeepClone(&document)->ToElement());
    suites[AttributeOf(*cases.back(), "classname")].push_back(cases.back());
  }
  SetTotals(*root, cases);
  for (const auto& [name, members] : suites) {
    XMLElement* const suite = root->InsertNewChildElement("testsuite");
    suite->SetAttribute("name", name.c_str());
    suite->SetAttribute("skipped", SetTotals(*suite, members).skipped);
    suite->SetAttribute(
        "timestamp",
        fmt::format("{:%Y-%m-%dT%H:%M:%S}", fmt::gmtime(std::time(nullptr)))
            .c_str());
    for (XMLElement* const test : members) suite->InsertEndChild(test);
  }
  return Print(document);
}

}  // namespace screenproof::report
