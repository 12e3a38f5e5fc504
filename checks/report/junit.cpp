#include "checks/report/junit.hpp"

#include <algorithm>

#include "checks/report/terminal.hpp"
#include "checks/report/xml.hpp"

namespace parseval {
namespace {

void add_counts(pugi::xml_node node, const Tally& tally) {
  node.append_attribute("tests") = tally.passed + tally.failed + tally.undecided + tally.errors;
  node.append_attribute("failures") = tally.failed;
  node.append_attribute("errors") = tally.undecided + tally.errors;
}

}  // namespace

std::string junit_report(const std::vector<CaseResult>& cases) {
  pugi::xml_document document;
  const auto suites = add(document, "testsuites", {{"name", "parseval"}});
  add_counts(suites, Tally(cases));
  for (const CaseResult& result : cases) {
    const auto suite = add(suites, "testsuite", {{"name", result.path}});
    add_counts(suite, Tally({result}));
    for (const Problem& problem : result.problems) {
      const auto test = add(
          suite, "testcase",
          {{"name", problem.position.empty() ? result.path : problem.position}, {"classname", result.path}});
      add(test, "error", {{"type", "error"}, {"message", problem.cause}}, problem_text(problem));
    }
    for (const ItemResult& item : result.items) {
      if (!item.is_claim() && item.verdict == Verdict::pass) continue;
      const auto test = add(suite, "testcase", {{"name", item.label}, {"classname", result.path}});
      const std::string text = item.statement + "\n" + findings_text(item);
      const auto worst =
          std::find_if(item.findings.begin(), item.findings.end(),
                       [&](const Finding& finding) { return finding.verdict == item.verdict; });
      if (item.verdict == Verdict::pass) {
        add(test, "system-out", {}, text);
      } else {
        add(test, item.verdict == Verdict::fail ? "failure" : "error",
            {{"type", std::string(name_of(item.verdict))},
             {"message", worst->problem ? worst->problem->cause : worst->summary}},
            text);
      }
    }
  }
  return markup_of(document);
}

bool is_junit_report(const std::string& content) {
  pugi::xml_document document;
  return document.load_buffer(content.data(), content.size()) &&
         std::string_view(document.child("testsuites").attribute("name").value()) == "parseval" &&
         markup_of(document) == content;
}

}  // namespace parseval
